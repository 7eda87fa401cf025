"""The Lab page."""

from functools import partial

from lwf_lab.analysis.grids import as_typed
from lwf_lab.rules.ruleset import settings
from lwf_lab.ui.kit import LazyTabs, Sheet, View, button, column, row
from lwf_lab.ui.lab.census_tab import CensusTab
from lwf_lab.ui.lab.compare_tab import CompareTab
from lwf_lab.ui.lab.draft import Draft
from lwf_lab.ui.lab.rules_tab import RulesTab
from lwf_lab.ui.lab.simulate_tab import SimulateTab
from lwf_lab.ui.lab.sweep_tab import SweepTab
from lwf_lab.ui.lab.tune_tab import TuneTab
from lwf_lab.ui.state import State

TABS = {
    "Rules": RulesTab,
    "Compare": CompareTab,
    "Sweep": SweepTab,
    "Tune": TuneTab,
    "Census": CensusTab,
    "Simulate": SimulateTab,
}
CHANGES_SHOWN = 4


class LabPage(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.draft = Draft(state)
        self.tabs = LazyTabs(state, {title: partial(tab, draft=self.draft) for title, tab in TABS.items()})
        self._summary = Sheet()
        self._adopt = button(
            state, "Adopt", self.draft.adopt, "Play this campaign by the draft.", variant="contained"
        )
        self._discard = button(state, "Discard", self.draft.discard, "Go back to the campaign's rules.")
        bar = row(self._summary, self._discard, self._adopt, flex_wrap="nowrap", margin=(4, 6, 0, 0))
        self._open = [bar, self.tabs.layout]
        self._closed = [Sheet().hint("The Lab is for the GM. Leave the player view to use it.")]
        self.layout = column()

    def refresh(self) -> None:
        shown = self._closed if self.state.players else self._open
        if not self.state.players:
            self._summarise()
            self.tabs.refresh()
        if not self.layout.objects or self.layout.objects[0] is not shown[0]:
            self.layout.objects = list(shown)

    def _summarise(self) -> None:
        changes = [f"{settings()[name].title}: {as_typed([to])}" for name, to in self.draft.changes.items()]
        more = f"; and {len(changes) - CHANGES_SHOWN} more" if len(changes) > CHANGES_SHOWN else ""
        self._summary.hint(
            f"Draft rules, not yet adopted. {'; '.join(changes[:CHANGES_SHOWN])}{more}."
            if changes
            else "Changes under Rules make a draft. Every tab uses it; the campaign does once you adopt it."
        )
        self._adopt.disabled = not changes
        self._discard.disabled = not (changes or self.draft.unfinished)
