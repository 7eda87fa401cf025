"""A document that knows no format. Sheets are built of these once, then written as HTML, Markdown or print.

Every string is a world `Text`: unescaped, and perhaps holding mentions. A writer reads it through `runs`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from lwf_lab.world import MENTION, plain

ORIGIN_TITLES = {"printed": "printed rule", "reading": "our reading", "house": "house rule"}

_NUMBER = re.compile(r"[-−+]?[\d,./]*%?")


@dataclass(frozen=True)
class Heading:
    """A title. `id` is the record that it introduces, and `kicker` a short line that says what that is."""

    text: str
    level: int = 1
    id: str = ""
    kicker: str = ""
    new_page: bool = False


@dataclass(frozen=True)
class Paragraph:
    """Prose after a run-in `label`. A `secret` is set apart; `flavour` is a line to read aloud."""

    text: str
    label: str = ""
    secret: bool = False
    flavour: bool = False


@dataclass(frozen=True)
class Facts:
    """A stat line of (label, value) pairs."""

    pairs: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Items:
    """A bulleted list under a `label`."""

    items: tuple[str, ...]
    label: str = ""


@dataclass(frozen=True)
class Table:
    """Rows of text. With `dice`, the first column holds ranges. `origin` is a key of `ORIGIN_TITLES`."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""
    dice: str = ""
    origin: str = ""

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds only numbers, and so is set flush right."""
        return [
            not (self.dice and index == 0) and all(_NUMBER.fullmatch(plain(row[index])) for row in self.rows)
            for index in range(len(self.columns))
        ]


@dataclass(frozen=True)
class Picture:
    """A standalone SVG of our own making. It is the one string that writers do not escape."""

    svg: str
    caption: str = ""


@dataclass(frozen=True)
class Columns:
    """Runs of blocks that stand side by side where there is room."""

    columns: tuple[tuple["Block", ...], ...]


Block = Heading | Paragraph | Facts | Items | Table | Picture | Columns


class Run(NamedTuple):
    """A stretch of text, and the id of the record that it names, if any."""

    text: str
    id: str = ""


def runs(text: str) -> Iterator[Run]:
    """Text cut at its mentions."""
    done = 0
    for match in MENTION.finditer(text):
        if match.start() > done:
            yield Run(text[done : match.start()])
        yield Run(match[1], match[2])
        done = match.end()
    if done < len(text):
        yield Run(text[done:])


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks in reading order, for a format that has no columns."""
    for block in blocks:
        if isinstance(block, Columns):
            for column in block.columns:
                yield from flattened(column)
        else:
            yield block


def sections(blocks: Iterable[Block], level: int) -> list[tuple[Heading, list[Block]]]:
    """Blocks that open with a heading, cut at each heading of this level or above."""
    found: list[tuple[Heading, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Heading) and (block.level <= level or not found):
            found.append((block, []))
        else:
            found[-1][1].append(block)
    return found


def demoted(blocks: Iterable[Block], levels: int = 1) -> list[Block]:
    """A sheet as a section of a larger one."""
    return [
        replace(each, level=each.level + levels) if isinstance(each, Heading) else each for each in blocks
    ]


def filled(*blocks: Block | None) -> list[Block]:
    """The blocks that have something to say, so that a sheet can list every part and print only those."""
    return [block for block in blocks if block and _content(block)]


def _content(block: Block) -> object:
    match block:
        case Paragraph():
            return block.text.strip()
        case Facts():
            return block.pairs
        case Items():
            return block.items
        case Table():
            return block.rows
    return block


def facts(*pairs: tuple[str, object]) -> Facts:
    """A stat line without the pairs whose value is None or blank."""
    return Facts(tuple((label, _cell(value)) for label, value in pairs if value not in (None, "")))


def items(label: str, texts: Iterable[str]) -> Items:
    return Items(tuple(filter(None, texts)), label)


def table(
    columns: Iterable[str],
    rows: Iterable[Iterable[object]],
    caption: str = "",
    dice: str = "",
    origin: str = "",
) -> Table:
    """A table of any values. With `dice`, they head the first column, so `columns` names only the others."""
    heads = (dice, *columns) if dice else tuple(columns)
    return Table(heads, tuple(tuple(map(_cell, row)) for row in rows), caption, dice, origin)


def _cell(value: object) -> str:
    return "" if value is None else f"{value:,}" if type(value) is int else str(value)
