"""The game's closed lists of words."""

from typing import Literal, get_args

Terrain = Literal[
    "desert", "ruins", "shanty town", "toxic mire", "primordial jungle", "poisoned ocean", "cursed city"
]
Barbary = Literal["savage", "conflicted", "civilized"]
Category = Literal["terrain", "creature", "populace", "npc"]
Threat = Literal["inconvenience", "risk", "deadly"]
Archetype = Literal["scavenger", "farmer", "harvester", "builder", "acolyte", "soldier"]
Nature = Literal["monster", "beast", "mutant", "demon", "spirit", "ghost", "machine"]
Scale = Literal["big", "room", "field", "tract", "domain"]
Material = Literal["scrap", "wood", "stone", "metal", "mystical"]
Supply = Literal["limit", "deposit", "factory"]
Scene = Literal["action", "real-time", "montage"]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
BARBARIES: tuple[Barbary, ...] = get_args(Barbary)
CATEGORIES: tuple[Category, ...] = get_args(Category)
THREATS: tuple[Threat, ...] = get_args(Threat)
ARCHETYPES: tuple[Archetype, ...] = get_args(Archetype)
SCALES: tuple[Scale, ...] = get_args(Scale)
MATERIALS: tuple[Material, ...] = get_args(Material)

FOOD = "food"
CATEGORY_TITLES: dict[Category, str] = {
    "terrain": "Terrain",
    "creature": "Creatures",
    "populace": "Populaces",
    "npc": "NPCs",
}
