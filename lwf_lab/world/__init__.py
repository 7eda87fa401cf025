"""The frozen records that a world is made of."""

from lwf_lab.world.base import MENTION, WHOLE, Frozen, Link, Name, Recipe, Record, Text, keyed_id, part, plain
from lwf_lab.world.dharmas import Consequence, Dharma
from lwf_lab.world.inhabitants import (
    NPC,
    Caste,
    Content,
    Creature,
    Dweller,
    Group,
    Hazard,
    Inhabitant,
    Populace,
    Power,
    Relation,
    Stats,
    Tradition,
)
from lwf_lab.world.nodes import Node
from lwf_lab.world.places import (
    Area,
    Domain,
    Element,
    Exit,
    Field,
    Mapped,
    Place,
    Region,
    Room,
    Rumour,
    Tract,
    Way,
)

__all__ = [
    "MENTION", "NPC", "WHOLE", "Area", "Caste", "Consequence", "Content", "Creature", "Dharma", "Domain",
    "Dweller", "Element", "Exit", "Field", "Frozen", "Group", "Hazard", "Inhabitant", "Link", "Mapped",
    "Name", "Node", "Place", "Populace", "Power", "Recipe", "Record", "Region", "Relation", "Room",
    "Rumour", "Stats", "Text", "Tract", "Tradition", "Way", "keyed_id", "part", "plain",
]  # fmt: skip
