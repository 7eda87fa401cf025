"""The records of solo and sandbox play."""

from lwf_lab.world.solo.characters import CityGod, Shock, Status, Theurge, Tracker, Traveller
from lwf_lab.world.solo.hexes import Adventure, Cell, Day, Discovery, Hex

__all__ = [
    "Adventure", "Cell", "CityGod", "Day", "Discovery", "Hex", "Shock", "Status", "Theurge", "Tracker",
    "Traveller",
]  # fmt: skip
