"""Generating for places that no recipe made: typed by a GM, or imported."""

from typing import TypeVar

from lwf_lab.errors import LabError
from lwf_lab.generate.draw import Draw, turned
from lwf_lab.generate.fields import any_secret, describe, field_deck, make_room, populate, trap_text
from lwf_lab.generate.generators import Packs, Seed, seed_text
from lwf_lab.generate.inhabitants import make_creature, make_hazard, make_npc
from lwf_lab.generate.knobs import TractKnobs
from lwf_lab.generate.nodes import make_node
from lwf_lab.generate.packs import load_pack
from lwf_lab.generate.populaces import choose_people, make_populace
from lwf_lab.generate.setting import Setting
from lwf_lab.generate.slots import PLACEHOLDER
from lwf_lab.generate.stories import TRACT_STORY, told_domain, told_tract
from lwf_lab.generate.tracts import make_tract, presences, terrain_encounters
from lwf_lab.rules import DEFAULT_RULES, Ruleset
from lwf_lab.world import (
    NPC,
    Creature,
    Domain,
    Field,
    Hazard,
    Node,
    Populace,
    Recipe,
    Record,
    Room,
    Tract,
    keyed_id,
)
from lwf_lab.world.geography import connected
from lwf_lab.world.tree import walk

R = TypeVar("R", bound=Record)

_FIELD_PROSE = ("description", "ground", "elements", "situation", "secrets", "anchors", "rumour")
_PROSE: dict[type[Record], tuple[str, ...]] = {
    NPC: ("description", "habit", "style", "want", "weakness"),
    Populace: ("fashions", "norms", "traditions"),
}
"""What can be added to a GM's own inhabitant without contradicting its name."""


def stock(
    tract: Tract, seed: Seed = 0, *, pack: Packs = None, rules: Ruleset | None = None, **knobs: float
) -> Tract:
    """The Tract with what is missing filled in. Nothing that is there, or locked, changes."""
    if tract.is_locked():
        return tract
    draw = _one_off(seed, tract.id, pack, rules)
    setting = _setting(tract, draw, turned(TractKnobs, dict(knobs)))
    fields = []
    for place, (field, present) in enumerate(zip(tract.fields, presences(draw, setting), strict=False)):
        each = draw.child(f"f{place + 1}")
        setting.position += 1
        if not field.is_locked():
            field = field.but(inhabitants=tuple(_fleshed_out(who, each) for who in field.inhabitants))
            if not any(area.inhabitants or area.nodes for area in field.areas):
                inhabitants, nodes = populate(each, setting, present)
                field = _filled(
                    field, field.but(inhabitants=inhabitants, nodes=nodes), "inhabitants", "nodes"
                )
            field = _described(field, each, setting)
        setting.meet("other_field", field)
        fields.append(field)
    tract = tract.but(fields=tuple(fields))
    tract = tract if tract.is_locked("ways") else connected(tract)
    tract = _filled(tract, tract.but(hazards=terrain_encounters(tract, draw, setting)), "hazards")
    return _filled(tract, told_tract(tract, draw), *TRACT_STORY)


def invent(like: R | type[R], around: Tract | None, seed: Seed, pack: Packs, rules: Ruleset) -> R:
    """A new record that suits the Tract `around` it: one of a class, or a stand-in for a record to reroll."""
    draw = _one_off(seed, "", pack, rules)
    setting = _setting(around, draw, TractKnobs()) if around else Setting()
    kind = like if isinstance(like, type) else type(like)
    record: Record
    if isinstance(like, Domain):
        record = told_domain(like.but(name=f"{draw.word('place')} {draw.word('realm')}"), draw)
    elif isinstance(like, Tract):
        land = make_tract(draw, TractKnobs(terrain=like.terrain, fields=1))
        record = told_tract(like.but(name=land.name, description=land.description), draw)
    elif kind is Field:
        deck = field_deck(draw, setting)
        record = describe(
            draw, setting, next((row for row in deck if row.name not in setting.used), deck[0]), 0
        )
    elif kind is Populace:
        record = make_populace(draw, setting, choose_people(draw, setting))
    elif kind is Hazard:
        record = make_hazard(draw, setting, 0)
    elif maker := {Room: make_room, Creature: make_creature, NPC: make_npc, Node: make_node}.get(kind):
        record = maker(draw, setting)  # type: ignore[operator]
    else:
        raise LabError(f"There are no tables to roll a {kind.__name__} from.")
    assert isinstance(record, kind)
    return record


def _one_off(seed: Seed, owner: str, pack: Packs, rules: Ruleset | None) -> Draw:
    recipe = Recipe(kind="stock", seed=seed_text(seed))
    return Draw.root(
        keyed_id("stock", seed, owner), f"stock {owner}", recipe, load_pack(pack), rules or DEFAULT_RULES
    )


def _setting(tract: Tract, draw: Draw, knobs: TractKnobs) -> Setting:
    """The Tract as it stands, so that what is added neither repeats nor ignores it."""
    setting = Setting(tract.terrain, tract.barbary, knobs, tract.link)
    setting.used = {record.name for record in walk(tract)}
    setting.used |= {row.name for row in field_deck(draw, setting) if setting.used.intersection(row.names)}
    for _, record in (*tract.inhabitants(), *tract.nodes()):
        setting.meet(record.kind, record)
    return setting


def _described(field: Field, draw: Draw, setting: Setting) -> Field:
    """A nameless, blank Field takes a whole idea. Any other gets only what cannot contradict it."""
    if PLACEHOLDER.fullmatch(field.name) and not field.description and not field.is_locked("name"):
        idea: Field | Room
        if field.plan:
            idea = make_room(draw, setting, ("underground",))
        else:
            deck = field_deck(draw, setting)
            row = next(
                (row for row in deck if row.name not in setting.used), deck[setting.position % len(deck)]
            )
            idea = describe(draw, setting, row, setting.position * (row.name in setting.used))
            idea = idea.but(rumour=idea.rumour.replace(idea.id, field.id))
            setting.used.add(row.name)
        return _filled(field.but(name=idea.name), idea, *_FIELD_PROSE)
    secret = any_secret(draw, setting.cast(draw.detail)) if draw.idea.chance(0.7) else trap_text(draw)
    neutral = field.but(
        description=draw.dealt("variation", setting.position),
        ground=draw.dealt("ground", setting.position),
        secrets=secret if (draw.idea / "secret").chance(setting.knobs.secrets) else "",
    )
    return _filled(field, neutral, "description", "ground", "secrets")


def _fleshed_out(who: R, draw: Draw) -> R:
    if type(who) not in _PROSE:
        return who
    return _filled(
        who, invent(who, None, draw.child(who.id).idea.key, draw.pack, draw.rules), *_PROSE[type(who)]
    )


def _filled(record: R, source: Record, *parts: str) -> R:
    blank = [name for name in parts if not getattr(record, name) and not record.is_locked(name)]
    return record.but(**{name: getattr(source, name) for name in blank})
