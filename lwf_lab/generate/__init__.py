"""Seed + knobs + content pack -> records."""

from lwf_lab.generate.dungeon import generate_dungeon
from lwf_lab.generate.generators import (
    GENERATORS,
    generate_domain,
    generate_node,
    generate_populace,
    generate_tract,
    regrow,
)
from lwf_lab.generate.pack import Pack
from lwf_lab.generate.packs import core_pack, load_pack
from lwf_lab.generate.solo.hexes import generate_hex

__all__ = [
    "GENERATORS",
    "Pack",
    "core_pack",
    "generate_domain",
    "generate_dungeon",
    "generate_hex",
    "generate_node",
    "generate_populace",
    "generate_tract",
    "load_pack",
    "regrow",
]
