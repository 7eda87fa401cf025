"""The Solo page: a tab for each system, and the log beside them."""

from functools import partial
from typing import Any

import panel_material_ui as pmui

from lwf_lab.campaign.solo import hexes, oracle
from lwf_lab.render.sheets import log_sheet
from lwf_lab.ui.kit import LazyTabs, Sheet, View, button, column, columns, row
from lwf_lab.ui.solo.dungeons import DungeonsTab
from lwf_lab.ui.solo.hex_tab import HexTab
from lwf_lab.ui.solo.journey_tab import JourneyTab
from lwf_lab.ui.solo.oracle_tab import OracleTab
from lwf_lab.ui.solo.tension_tab import TensionTab
from lwf_lab.ui.solo.theurgy_tab import TheurgyTab
from lwf_lab.ui.state import State
from lwf_lab.world.solo import Discovery, Hex
from lwf_lab.world.tree import trail

LOG_LENGTH = 100


class SoloPage(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.tabs = LazyTabs(
            state,
            {
                "Hex": partial(HexTab, enter=self._enter),
                "Dungeons": DungeonsTab,
                "Oracle": OracleTab,
                "Journey": JourneyTab,
                "Fatigue and Tension": TensionTab,
                "Theurgy": TheurgyTab,
            },
        )
        self._note = pmui.TextAreaInput(
            label="Your notes", rows=2, auto_grow=True, sizing_mode="stretch_width"
        )
        self._log = Sheet(self._follow, styles={"max-height": "640px", "overflow-y": "auto", "zoom": "0.9"})
        self._log.css_classes = ["log"]
        log = column(self._note, row(button(state, "Add to the log", self._write), margin=(0, 6)), self._log)
        self.layout = columns((self.tabs, 940, 12), (log, 270, 1))

    def refresh(self) -> None:
        self.tabs.refresh()
        campaign = self.state.campaign
        entries = hexes.players_log(campaign) if self.state.players else campaign.log
        self._log.show(log_sheet(reversed(entries[-LOG_LENGTH:]))[1:])

    def subject(self) -> Any:
        return self.tabs.view.subject()

    def _write(self) -> None:
        if self.state.act(oracle.note, self._note.value_input or self._note.value):
            self._note.param.update(value="", value_input="")

    def _enter(self, found: Discovery) -> None:
        if self.state.act(hexes.enter, found) and (dungeon := self.state.campaign.log[-1].about):
            self.tabs.title = "Dungeons"
            self.state.select(dungeon.id)

    def _follow(self, key: str) -> None:
        """A name in the log leads to the record."""
        if any(isinstance(each, Hex) for each in trail(self.state.campaign, key)):
            self.tabs.title = "Hex"
            tab = self.tabs.view
            assert isinstance(tab, HexTab)
            tab.select(key)
        else:
            self.state.select(key, page="Prep")
