"""The Import page: a GM's own places and tables."""

from lwf_lab.ui.import_places import PlacesTab
from lwf_lab.ui.import_tables import TablesTab
from lwf_lab.ui.kit import LazyTabs
from lwf_lab.ui.state import State


class ImportPage(LazyTabs):
    def __init__(self, state: State) -> None:
        super().__init__(state, {"Places": PlacesTab, "Tables": TablesTab})
