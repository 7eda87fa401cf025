"""The tabs of an evening: what is happening now, routes, Zui and the log."""

from typing import Any

import panel_material_ui as pmui

from lwf_lab.campaign.play import ahead, zui
from lwf_lab.campaign.solo.oracle import note
from lwf_lab.campaign.tuning import pack_of
from lwf_lab.errors import LabError
from lwf_lab.files import File, slug
from lwf_lab.render.blocks import Block, Paragraph, demoted, filled
from lwf_lab.render.cards import card
from lwf_lab.render.markdown import to_markdown
from lwf_lab.render.play_sheets import meetings_table, route_sheet
from lwf_lab.render.sheets import log_sheet
from lwf_lab.ui.controls import choice_title
from lwf_lab.ui.forms import model_form
from lwf_lab.ui.kit import Sheet, button, column, download, menu, on_change, row, set_items
from lwf_lab.ui.play.parts import SCROLLS, Tab, Table, chosen, number, offer, rows, select, text
from lwf_lab.ui.sheet import act_button
from lwf_lab.ui.state import State
from lwf_lab.world import Dharma
from lwf_lab.world.tree import trail

LOG_LENGTH = 100


class NowTab(Tab):
    """The last move, check or purchase, with its dice and the card of what it brought."""

    def __init__(self, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.layout = self.sheet(styles=SCROLLS)

    def refresh(self) -> None:
        campaign, here = self.state.campaign, self.table.here
        entry = next(
            (each for each in reversed(campaign.log) if each.topic in ("party", "check", "zui")), None
        )
        path = trail(campaign, entry.about.id) if entry and entry.about else []
        about = path[-1] if path else here.field if here else None
        blocks = self.latest("party", "check", "zui")
        if about:
            blocks += demoted(card(about, campaign.rules, within=path[0] if path else None))
        if blocks:
            self.layout.show(blocks)
        else:
            self.layout.hint(
                "Set the party down on the map. Each Field entered, and each encounter, shows here."
            )


class RoutesTab(Tab):
    def __init__(self, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.start, self.goal = select("From", width=300), select("To", width=300)
        self.shown = select("On the map", ("shortest", "safest"))
        self.secret = pmui.Switch(label="Use secret ways", size="small")
        for widget in (self.start, self.goal, self.shown, self.secret):
            on_change(state, widget, lambda _: state.update())
        self.result = self.sheet(styles=SCROLLS | {"max-height": "470px"})
        self.layout = column(row(self.start, self.goal, self.shown, self.secret), self.result)

    def lead_to(self, key: str) -> None:
        if key in self.goal.options.values():
            self.goal.value = key

    def refresh(self) -> None:
        place = self.table.place
        options = self.table.destinations([place] if place else [])
        offer(self.start, ({"The party": "-"} if self.table.here else {}) | options)
        offer(self.goal, {"(choose)": "-"} | options)
        if not (goal := chosen(self.goal)):
            self.result.hint("Choose where to go, to see the shortest and the safest way with their odds.")
            return
        try:
            found = ahead.routes(self.state.campaign, goal, chosen(self.start), self.secret.value)
        except LabError as error:
            self.result.hint(str(error))
            return
        route = found[self.shown.value]
        self.table.route = [each.id for stop in route.stops for each in stop]
        blocks: list[Block] = route_sheet("shortest", found["shortest"])
        if found["safest"].stops == found["shortest"].stops:
            blocks.append(Paragraph("The same way.", "Safest"))
        else:
            blocks += route_sheet("safest", found["safest"])
        self.result.show(filled(*blocks, meetings_table(self.shown.value, route)))


class ZuiTab(Tab):
    def __init__(self, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.amount, self.hero = number("Zui", 5, 110), text("Hero (optional)", 150)
        self.take = menu(state, "Take on a Dharma", self._dharmas)
        self.last, self.dharmas = self.sheet(), Sheet(self._lose)
        self.offers = Sheet(self._spend, styles=SCROLLS | {"max-height": "400px"})
        self._listed: list[zui.Offer] = []
        self.layout = column(
            row(
                self.amount,
                button(
                    state,
                    "Add to the pool",
                    lambda: state.act(zui.add_zui, self.amount.value),
                    "A negative number takes some off.",
                    variant="contained",
                ),
                self.hero,
                self.take,
            ),
            self.last,
            self.dharmas,
            self.offers,
        )

    def refresh(self) -> None:
        play = self.state.campaign.play
        set_items(self.take, self._dharmas())
        self.last.show(self.latest("zui")[:1])
        self.dharmas.html = rows(
            ("Dharma in force", "Duty"),
            (
                ((each.name, each.description), act_button(each.name, "Lose", "End this Dharma"))
                for each in play.dharmas
            ),
        )
        self._listed = zui.offers(self.state.campaign)
        self.offers.html = rows(
            ("Zui", f"What a pool of {play.zui} buys here", "From"),
            (
                (
                    (each.zui, each.name, choice_title(each.source)),
                    act_button(str(index), "Spend", "Bring it in with no roll")
                    if each.zui <= play.zui
                    else f"{each.zui - play.zui} short",
                )
                for index, each in enumerate(self._listed)
            ),
        )
        if not self._listed:
            self.offers.hint("Set the party down on the map, to see what Zui can buy there.")

    def _dharmas(self) -> dict[str, Any]:
        def taking(dharma: Dharma) -> Any:
            return lambda: self.state.act(zui.take_dharma, dharma, self.hero.value)

        return {"Write your own…": self._write} | {
            each.name: taking(each) for each in pack_of(self.state.campaign).dharmas
        }

    def _write(self) -> None:
        form = model_form(self.state, Dharma)
        self.state.ask(
            "A Dharma of your own",
            form.layout,
            lambda: self.state.act(zui.take_dharma, Dharma.model_validate(form.read()), self.hero.value),
            "Take it on",
        )

    def _lose(self, name: str) -> None:
        self.state.act(zui.lose_dharma, name)

    def _spend(self, key: str) -> None:
        for index, each in enumerate(self._listed):
            if str(index) == key:
                self.state.act(zui.spend_zui, each)
                return


class LogTab(Tab):
    def __init__(self, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.note, self.entries = (
            text("A note of your own", 330),
            self.sheet(styles=SCROLLS | {"max-height": "520px"}),
        )
        self.layout = column(
            row(
                self.note,
                button(state, "Add to the log", self._write),
                download(state, "Markdown", self._file, "The whole log, oldest first."),
            ),
            self.entries,
        )

    def refresh(self) -> None:
        self.entries.show(log_sheet(reversed(self.state.campaign.log[-LOG_LENGTH:]))[1:])

    def _write(self) -> None:
        if self.state.act(note, self.note.value):
            self.note.value = ""

    def _file(self) -> File:
        campaign = self.state.campaign
        return File(f"{slug(campaign.name)}-log.md", to_markdown(log_sheet(campaign.log)).encode())
