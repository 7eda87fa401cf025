"""What all records share: they are frozen, declared once, and refer to each other by id."""

import re
from collections.abc import Callable
from secrets import token_hex
from typing import Annotated, Any, ClassVar, Self

import pydantic
from pydantic import BaseModel, ConfigDict, StringConstraints

from lwf_lab.dice import digest
from lwf_lab.errors import blaming, unknown

WHOLE = "*"
"""In `Record.locks`: the record and all that it holds."""

Id = Annotated[str, StringConstraints(pattern=r"^[\w.~-]{1,200}$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Text = Annotated[str, StringConstraints(max_length=50_000)]
"""Prose. It may mention records as `⟦Name|id⟧`; show it through `plain`."""
Value = bool | int | float | str

MENTION = re.compile(r"⟦([^⟦⟧]*)\|([\w.~-]+)⟧")


def part(default: Any, title: str, help: str = "", **bounds: Any) -> Any:
    """Declare a record's part, a knob or a setting. Forms, sliders, validation and docs follow from it.

    `bounds` are pydantic's (`ge`, `le`), and `origin`, `step` and `reach` as `Declared` describes them.
    """
    extra: dict[str, Any] = {key: bounds.pop(key) for key in ("origin", "step", "reach") if key in bounds}
    return pydantic.Field(default, title=title, description=help or None, json_schema_extra=extra, **bounds)


class Frozen(BaseModel):
    """An immutable value."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **parts: Any) -> Self:
        """A copy with some parts replaced, unchecked. For users' input, use `checked`."""
        return self.model_copy(update=parts)

    def checked(self, /, **parts: Any) -> Self:
        """A copy with some parts replaced, or a `LabError` that names the bad one."""
        for name in parts.keys() - type(self).model_fields.keys():
            raise unknown(f"part of a {type(self).__name__}", name, type(self).model_fields)
        with blaming():
            return self.model_validate({**self.__dict__, **parts})


class Link(Frozen):
    """A pointer to a record. It carries the name, so that its holder can be shown alone."""

    id: Id
    name: str

    def __str__(self) -> str:
        return f"⟦{self.name.replace('⟦', '[').replace('⟧', ']')}|{self.id}⟧"


class Recipe(Frozen):
    """What a generator needs to make a record again."""

    kind: str
    """Which generator."""
    seed: str
    knobs: dict[str, Value] = {}
    tunings: dict[str, dict[str, Value]] = {}
    """Knobs set by hand on the records inside, by id."""
    rerolls: dict[str, int] = {}
    """Which take is in use, for each record ("id") or part ("id part") that was rerolled."""
    maps: dict[str, int] = {}
    """Maps, by their owner's id, that keep their shape through rerolls because a region on them is locked."""
    dropped: tuple[str, ...] = ()
    """Ids that were deleted or moved, which the generator must not make again."""


class Record(Frozen):
    """Something with an identity, which can be pointed at, edited and locked.

    An id starts with eight hex digits. A generator extends its parent's id with a dot for what it makes,
    so an id without a dot is the GM's own.
    """

    as_html: ClassVar[Callable[["Record"], str] | None] = None
    """How notebooks show a record. The package sets it, since records know no views."""

    id: Id = pydantic.Field(default_factory=lambda: token_hex(4))
    name: Name = part(..., "Name")
    locks: tuple[str, ...] = ()

    @property
    def link(self) -> Link:
        return Link(id=self.id, name=self.name)

    def is_locked(self, name: str = WHOLE) -> bool:
        return WHOLE in self.locks or name in self.locks

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def _repr_html_(self) -> str | None:
        return Record.as_html(self) if Record.as_html else None


def keyed_id(*key: object) -> str:
    """An id that is the same each time, for what is generated or imported."""
    return f"{digest(*key):016x}"[:8]


def plain(text: str) -> str:
    """Prose as a reader sees it, each mention reduced to its name."""
    return MENTION.sub(r"\1", text)
