"""Tracts, Fields, Populaces and Nodes as DataFrames."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from lwf_lab.errors import unknown
from lwf_lab.rules import Ruleset, nodes, zui
from lwf_lab.rules.checks import danger, exact_odds
from lwf_lab.rules.ruleset import in_force
from lwf_lab.world import Place, Populace, plain

_Rows = Iterator[tuple[Any, ...]]


def _tracts(place: Place, rules: Ruleset) -> _Rows:
    for tract in place.tracts:
        people = sum(who.number for _, who in tract.inhabitants() if isinstance(who, Populace))
        counts = len(tract.fields), len(list(tract.inhabitants())), people, len(list(tract.nodes()))
        yield tract.number, tract.name, tract.terrain, tract.barbary, *counts, float(danger(tract, rules))


def _fields(place: Place, rules: Ruleset) -> _Rows:
    for tract in place.tracts:
        graph = tract.graph()
        for field in tract.fields:
            who = ", ".join(each.name for area in field.areas for each in area.inhabitants)
            prose = map(plain, (field.description, field.ground, field.secrets))
            yield (
                tract.name,
                field.number,
                field.name,
                *prose,
                who,
                len(field.rooms),
                graph.degree[field.number],
            )


def _populaces(place: Place, rules: Ruleset) -> _Rows:
    for tract in place.tracts:
        for field, who in tract.inhabitants():
            if isinstance(who, Populace):
                numbers = who.number, who.loyalty, who.stats.effort, who.group.size, zui.cost(who, rules)
                yield tract.name, field.number, who.name, who.archetype, *numbers


def _nodes(place: Place, rules: Ruleset) -> _Rows:
    for tract, field, node, output in nodes.tally(place, rules):
        amounts = (None, node.deposit) if node.supply == "deposit" else (nodes.limit(node, rules), None)
        nature = node.resource, node.scale, node.material, node.supply
        controller = node.controller.name if node.controller else "unclaimed"
        yield tract.name, field.number, node.name, *nature, *amounts, node.labourers, output, controller


FRAMES: dict[str, tuple[Callable[[Place, Ruleset], _Rows], str]] = {
    "tracts": (_tracts, "number name terrain barbary fields inhabitants population nodes danger"),
    "fields": (_fields, "tract number name description terrain secrets inhabitants rooms ways"),
    "populaces": (_populaces, "tract field name archetype number loyalty effort group_size zui"),
    "nodes": (
        _nodes,
        "tract field name resource scale material supply limit deposit labourers output controller",
    ),
}


def frame(place: Place, of: str, rules: Ruleset | None = None) -> pd.DataFrame:
    """A row for each of a place's `tracts`, `fields`, `populaces` or `nodes` (the Resource Output Tally)."""
    if of not in FRAMES:
        raise unknown("frame", of, FRAMES)
    rows, columns = FRAMES[of]
    made = pd.DataFrame(rows(place, in_force(rules)), columns=columns.split())
    return made.astype({"limit": "Int64", "deposit": "Int64"}) if of == "nodes" else made


def odds_moved(before: Place, rules_before: Ruleset, after: Place, rules_after: Ruleset) -> pd.DataFrame:
    """The entries whose chance or Zui cost differs between two states of a place, largest change first."""
    names: dict[str, str] = {"": "No encounter"}
    sides = []
    for place, rules in ((before, rules_before), (after, rules_after)):
        odds = exact_odds(place, rules)
        names |= {each.entry.content.id: each.entry.content.name for each in odds}
        side: dict[str, tuple[Any, Any]] = {
            each.entry.content.id: (each.chance, each.entry.zui) for each in odds
        }
        sides.append(side | {"": (1 - sum(each.chance for each in odds), None)})
    pairs = {key: [side.get(key, (0, None)) for side in sides] for key in names}
    rows = [
        (names[key], float(old[0]), float(new[0]), float(new[0] - old[0]), old[1], new[1])
        for key, (old, new) in pairs.items()
        if old != new
    ]
    rows.sort(key=lambda row: -abs(row[3]))
    return pd.DataFrame(rows, columns=["entry", "before", "after", "change", "zui_before", "zui_after"])
