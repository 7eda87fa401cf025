"""Laying a freshly generated record under the GM's work, so that a slider takes nothing that was kept."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from lwf_lab.world import WHOLE, Domain, Node, Record, Tract, Way
from lwf_lab.world.geography import REGIONS_PART, spaced
from lwf_lab.world.references import mentions
from lwf_lab.world.tree import every, mapped, nests, walk

R = TypeVar("R", bound=Record)


def merged(old: R, fresh: R, dropped: Collection[str], needed: Iterable[str] = (), freed: str = "") -> R:
    """`fresh`, except for what is locked, what the GM added, and what those name; less what was `dropped`.

    `needed` are ids that must go on existing, such as the party's Field. `freed` is the record that the GM
    is tuning or rerolling, which being named elsewhere does not protect.
    """
    gone = set(dropped)
    if gone:
        fresh = mapped(fresh, lambda record: None if record.id in gone else record)

    made = {record.id for record in walk(fresh)}

    def is_own(record: Record) -> bool:
        return record.id in gone or (record is not old and not _made_by(old, record))

    held = _held(old, [record for record in walk(old) if is_own(record)]) - {freed}
    staying = {*held, *needed, *mentions(tuple(way for way in every(old, Way) if way.locks))}

    def survivor(record: Record) -> Record | None:
        """A record that the generator no longer makes stays if anything in it must."""
        kept = any(each.locks or each.id in staying or is_own(each) for each in walk(record))
        return record if kept else None

    def merge(before: Record, after: Record) -> Record:
        if WHOLE in before.locks:
            return before
        inner = nests(type(before))
        kept = {*before.locks, "locks", "known"}
        if before.id in held:
            kept |= {"name"} if isinstance(before, Tract | Domain) else before.__dict__.keys() - set(inner)
        parts = {name: value for name, value in before.__dict__.items() if name in kept}
        for name in (name for name in inner if name not in kept):
            earlier = {record.id: record for record in getattr(before, name)}
            later = [
                merge(earlier.pop(new.id), new) if new.id in earlier else new for new in getattr(after, name)
            ]
            parts[name] = (*later, *filter(None, map(survivor, earlier.values())))
            if name == REGIONS_PART.get(type(before)):
                parts[name] = spaced(parts[name], lambda region: region.is_locked() or region.id not in made)
        return after.but(**parts)

    result = merge(old, fresh)
    assert isinstance(result, type(old))
    return result


def _made_by(root: Record, record: Record) -> bool:
    return all(end.startswith(f"{root.id}.") for end in record.id.split("~"))


def _held(root: Record, own: list[Record]) -> set[str]:
    """What locked or hand-made text names, and what that names in turn; and a locked people's Nodes."""
    records = {record.id: record for record in walk(root)}
    named = [key for record in own if not isinstance(record, Way) for key in mentions(record)]
    for record in records.values():
        if record.locks and not isinstance(record, Way):
            named += mentions(
                record if WHOLE in record.locks else tuple(getattr(record, part) for part in record.locks)
            )
        if isinstance(record, Node) and record.controller:
            owner = records.get(record.controller.id)
            named += [record.id] if owner and WHOLE in owner.locks else []
    held: set[str] = set()
    while named:
        key = named.pop()
        if key not in held and key in records:
            held.add(key)
            if not isinstance(record := records[key], Tract | Domain):
                inner = nests(type(record))
                named += mentions(
                    tuple(value for name, value in record.__dict__.items() if name not in inner)
                )
    return held
