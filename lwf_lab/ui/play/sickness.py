"""The Sickness tab: poisons, diseases, and those who carry them."""

from functools import partial

from lwf_lab.campaign.play import sickness
from lwf_lab.campaign.tuning import pack_of
from lwf_lab.render.play_sheets import affliction_sheet
from lwf_lab.ui.kit import Sheet, button, column, on_change, row
from lwf_lab.ui.play.parts import Tab, Table, chosen, number, offer, rows, select, text
from lwf_lab.ui.sheet import act_button
from lwf_lab.ui.state import State
from lwf_lab.world.events import TURN


class SicknessTab(Tab):
    def __init__(self, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.who, self.endurance = text("Who", value="Our hero"), number("Endurance Rank", 2, 150)
        self.disease, self.poison = select("Disease", width=240), select("Poison", width=240)
        self.vector = select("By", width=170)
        for widget in (self.disease, self.poison):
            on_change(state, widget, lambda _: state.update())
        self.patients, self.last, self.cards = Sheet(self._pressed), Sheet(), [Sheet(), Sheet()]
        self._scenes = row(
            *(
                button(state, f"End {scene.title()} scene", partial(table.roll, sickness.end_scene, scene))
                for scene in TURN
                if scene != "montage"
            ),
            margin=(0, 6),
        )
        self.layout = column(
            self.patients,
            self._scenes,
            self.last,
            row(self.who, self.endurance),
            row(self.disease, button(state, "Expose", self._expose, variant="contained")),
            self.cards[0],
            row(self.poison, self.vector, button(state, "Give a dose", self._dose, variant="contained")),
            self.cards[1],
        )

    def refresh(self) -> None:
        campaign = self.state.campaign
        pack, patients = pack_of(campaign), campaign.play.patients
        for widget, known, card in zip(
            (self.disease, self.poison), (pack.diseases, pack.poisons), self.cards, strict=True
        ):
            offer(widget, {each.name: each.name for each in known})
            card.show(
                [block for each in known if each.name == widget.value for block in affliction_sheet(each)]
            )
        offer(
            self.vector,
            {"Its own Vector": "-"} | {each.vector.capitalize(): each.vector for each in pack.poisons},
        )
        self.patients.html = rows(
            ("Sick", "With", "Starting Rank", "Aggravation", "Scenes"),
            (
                (
                    (
                        each.name,
                        each.disease.name + " (cured)" * each.cured,
                        each.rank,
                        each.aggravation,
                        each.scenes,
                    ),
                    act_button(f"cure {index}", "Cure", each.disease.cure)
                    * bool(each.disease.cure and not each.cured)
                    + act_button(f"drop {index}", "Stop following", "They died, or left"),
                )
                for index, each in enumerate(patients)
            ),
        )
        self._scenes.visible = bool(patients)
        self.last.show(self.latest("sickness"))

    def _expose(self) -> None:
        self.table.roll(sickness.expose, self.who.value, self.disease.value or "", self.endurance.value)

    def _dose(self) -> None:
        self.state.act(
            sickness.poison,
            self.who.value,
            self.poison.value or "",
            self.endurance.value,
            chosen(self.vector) or "",
        )

    def _pressed(self, key: str) -> None:
        for index, each in enumerate(self.state.campaign.play.patients):
            if key == f"cure {index}":
                self.state.act(sickness.cure, each.name, each.disease.name)
            elif key == f"drop {index}":
                self.state.act(sickness.discharge, each.name)
