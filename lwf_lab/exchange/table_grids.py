"""Finding random tables in rows of cells, from a sheet or from Markdown."""

import re
import warnings
from collections.abc import Iterator
from itertools import groupby, pairwise

from lwf_lab.errors import LabError, LabWarning, blaming
from lwf_lab.exchange.grids import Line, is_date
from lwf_lab.exchange.table_ranges import (
    Draft,
    Entry,
    Span,
    counted,
    dice_in,
    required_span,
    span_in,
    weighted,
)

MAX_COLUMNS = 200

_ROLES = {
    "roll": r"rolls?|range|dice roll|die roll|roll range|die|dice|d|#|no|nr|num|number|faces?",
    "low": r"low|min|minimum|from|start|range (?:low|min|start)",
    "high": r"high|max|maximum|to|end|range (?:high|max|end)",
    "weight": r"weights?|weighting|frequency|freq|chance|odds|probability|exact|percent|%",
    "table": r"table|table name",
}
_NOT_RANDOM = re.compile(
    r"level|lvl|year|day|rank|tier|cr|age|page|step|round|score|size|cost|price|field|room|id"
)


def role(cell: str) -> str | None:
    """What a header cell says of its column. Dice, with at most a few words, head a column of ranges."""
    word = " ".join(re.sub(r"[_.:]|\(%\)", " ", cell[:80].casefold()).split())
    named = next((name for name, pattern in _ROLES.items() if re.fullmatch(pattern, word)), None)
    dice = dice_in(word)
    return named or ("roll" if dice and len(word.replace(dice, " ").split()) <= 3 else None)


def landmark(cell: str) -> object:
    return span_in(cell) or role(cell) or is_date(cell)


def sheet_tables(source: str, name: str, lines: list[Line]) -> list[Draft]:
    """The tables of a sheet. One is named after the sheet; several, after their titles."""
    lines = [
        line for line in lines if not (len(line.filled) == 1 and line.cells[0].startswith("# "))
    ] or lines
    blocks = list(_blocks(lines))
    drafts = []
    for titles, block in blocks:
        hints = tuple(filter(None, map(dice_in, (*titles, name))))
        found = block_tables(source, titles[-1] if titles and len(blocks) > 1 else name, block, hints)
        if not found and len(blocks) == 1 and not any(map(span_in, (line.cells[0] for line in block))):
            found = _columns(source, name, block)
        if not found:
            not_random(source, block[0].number)
        drafts += found
    return drafts


def not_random(source: str, number: int) -> None:
    warnings.warn(f"{source}, row {number}: this is not a random table, and is left out.", LabWarning, 2)


def _has_figure(line: Line) -> bool:
    return any(span_in(cell) or is_date(cell) or re.fullmatch(r"[\d.,/ ]+%?", cell) for cell in line.filled)


def _blocks(lines: list[Line]) -> Iterator[tuple[list[str], list[Line]]]:
    """Tables that stand one under another, each with the titles above it."""
    titles: list[str] = []
    block: list[Line] = []
    runs = [(data, list(run)) for data, run in groupby(lines, _has_figure)]
    for index, (data, run) in enumerate(runs):
        following = runs[index + 1][1][0] if index + 1 < len(runs) else None
        if data or following is None or (block and not _starts_anew(block, run, following)):
            block += [line for line in run if not block or line.cells != block[0].cells]
            continue
        if block:
            yield titles, block
        headed = len(run[-1].filled) > 1 or role(run[-1].filled[0])
        block = [run.pop()] if headed else []
        titles = [" ".join(line.filled) for line in run]
    yield titles, block


def _starts_anew(block: list[Line], between: list[Line], following: Line) -> bool:
    """Whether lines with no numbers open another table, and are not a faulty row or a repeated header."""
    if (
        len(between[-1].filled) > 1
        and any(map(role, between[-1].filled))
        and between[-1].cells != block[0].cells
    ):
        return True
    before, after = (next(filter(None, map(span_in, line.filled)), None) for line in (block[-1], following))
    if any(role(cell) == "weight" for cell in block[0].filled):
        return len(between) > 1
    return bool(before and after and int(after.low or 0) <= int(before.low or 0) and after.low != "00")


def block_tables(source: str, name: str, lines: list[Line], hints: tuple[str, ...]) -> list[Draft]:
    """The tables in a header, if there is one, and its rows. None if nothing in them can be rolled."""
    width = max(len(line.cells) for line in lines)
    if width > MAX_COLUMNS:
        raise LabError(f"{source}, row {lines[0].number}: a table is limited to {MAX_COLUMNS} columns.")
    header, body = (
        (Line(0, ()), lines) if _has_figure(lines[0]) and not _is_header(lines) else (lines[0], lines[1:])
    )
    while (
        len(body) > 1 and len(body[-1].filled) == 1 and not body[-1].filled[0][0].isdigit() and _footed(body)
    ):
        warnings.warn(f"{source}, row {body[-1].number}: it has no range, and is left out.", LabWarning, 2)
        body = body[:-1]
    roles = {column: role(header.at(column)) for column in range(width)}
    if not body:
        return []
    if "table" in roles.values() and len(roles) > 2:
        return _by_name(source, name, header, body, list(roles.values()).index("table"), hints)
    numeric = [column for column in roles if _is_numeric(body, column)]
    keys = {kind: [column for column in numeric if roles[column] == kind] for kind in _ROLES}
    stated = [c for c in roles if roles[c] == "roll" and c not in numeric and dice_in(body[0].at(c))]
    stated = [column for column in stated if header.at(column).casefold() in ("dice", "die")]
    spare = {*stated, *keys["weight"], *keys["roll"], *keys["low"], *keys["high"]}
    texts = [column for column in roles if column not in spare and any(line.at(column) for line in body)]
    first = texts[0] if texts else 0
    texts.sort(key=lambda column: header.at(column).casefold() not in ("result", "text", "entry"))
    draft = Draft(source, name, [], dice_in(body[0].at(stated[0])) if stated else "", hints)
    if keys["low"] and keys["high"]:
        return [_ranged(draft, header, body, keys["low"][0], keys["high"][0], texts)]
    if rolls := [column for column in keys["roll"] if dice_in(header.at(column))] or keys["roll"][:1]:
        extra = [column for column in keys["roll"] if column not in rolls]
        return _side_by_side(draft, header, body, rolls, texts + extra)
    if keys["weight"] and texts:
        rows = [(line.number, line.at(keys["weight"][-1]), _text(header, line, texts)) for line in body]
        entries, dice = weighted(source, rows)
        return [draft._replace(entries=entries, dice=dice, column=header.at(texts[0]))]
    if numeric and len(texts) > 1 and _looks_rolled(header, body, numeric[0], first, hints):
        high = (
            numeric[1]
            if not header.cells and numeric[1:2] == [numeric[0] + 1] and len(texts) > 2
            else numeric[0]
        )
        return [
            _ranged(draft, header, body, numeric[0], high, [c for c in texts if c not in (numeric[0], high)])
        ]
    return []


def _is_header(lines: list[Line]) -> bool:
    """Whether a first line with numbers in it is a header all the same, as in `d6 | 1 | 2`."""
    return (
        role(lines[0].filled[0]) == "roll"
        and not span_in(lines[0].filled[0])
        and not span_in(lines[0].filled[-1])
    )


def _footed(body: list[Line]) -> bool:
    return _has_figure(body[0]) and not _has_figure(body[-1])


def _is_numeric(body: list[Line], column: int) -> bool:
    cells = [cell for line in body[:200] if (cell := line.at(column))]
    return bool(cells) and 2 * sum(_has_figure(Line(0, (cell,))) for cell in cells) >= len(cells)


def _looks_rolled(header: Line, body: list[Line], column: int, first: int, hints: tuple[str, ...]) -> bool:
    """Whether numbers under a header that we do not know, or under none, are a die's faces."""
    if not header.cells or (hints and column == first):
        return True
    spans = [span for line in body if (span := span_in(line.at(column))) and span.high != "00"]
    steps = [int(b.low or 0) - int(a.high or 0) for a, b in pairwise(spans)]
    return (
        not _NOT_RANDOM.fullmatch(header.at(column).casefold().removesuffix("s"))
        and bool(spans)
        and int(spans[0].low or 0) <= 4
        and 2 * steps.count(1) > len(steps)
    ) or any(is_date(line.at(column)) for line in body if "date" not in header.at(column).casefold())


def _text(header: Line, line: Line, columns: list[int]) -> str:
    """The first column's cell, then each other one under its header."""
    cells = [line.at(column) for column in columns[:1]] + [
        f"{header.at(column)}: {line.at(column)}".removeprefix(": ")
        for column in columns[1:]
        if line.at(column)
    ]
    return "; ".join(filter(None, cells))


def _ranged(draft: Draft, header: Line, body: list[Line], low: int, high: int, texts: list[int]) -> Draft:
    entries = []
    for line in body:
        text = _text(header, line, texts)
        if text or line.at(low):
            with blaming(f"{draft.source}, row {line.number}"):
                span = Span(
                    required_span(line.at(low)).low, required_span(line.at(high) or line.at(low)).high
                )
            entries.append(Entry(line.number, span, text))
    dice = draft.dice or dice_in(header.at(low))
    return draft._replace(entries=entries, dice=dice, column=header.at(texts[0]) if texts else "")


def _side_by_side(
    draft: Draft, header: Line, body: list[Line], rolls: list[int], texts: list[int]
) -> list[Draft]:
    """A table for each column of ranges, unless its numbers go on from the one before."""
    drafts: list[Draft] = []
    for index, column in enumerate(rolls):
        start, end = column if index else -1, [*rolls, MAX_COLUMNS][index + 1]
        new = _ranged(draft, header, body, column, column, [each for each in texts if start < each < end])
        old = drafts[-1] if drafts else None
        if (
            old
            and old.dice == new.dice
            and int(new.entries[0].span.low or 0) > int(old.entries[0].span.low or 0)
        ):
            drafts[-1] = old._replace(entries=old.entries + new.entries)
        else:
            drafts.append(new)
    return drafts


def _by_name(
    source: str, name: str, header: Line, body: list[Line], column: int, hints: tuple[str, ...]
) -> list[Draft]:
    """Tables told apart by a Table column, in which a blank means as above."""
    tables: dict[str, list[Line]] = {}
    for line in (header, *body):
        rest = Line(
            line.number, tuple("" if index == column else cell for index, cell in enumerate(line.cells))
        )
        if line is header:
            first = rest
        else:
            name = line.at(column) or name
            tables.setdefault(name, [first]).extend([rest] if rest.filled else [])
    return [draft for name, lines in tables.items() for draft in block_tables(source, name, lines, hints)]


def _columns(source: str, name: str, lines: list[Line]) -> list[Draft]:
    """A sheet with no numbers to roll: each column is a list under its name."""
    start = next((index for index, line in enumerate(lines) if len(line.filled) > 1), 0)
    header, *body = lines[start:]
    drafts = []
    for column in range(max(len(line.cells) for line in lines)):
        if rows := [(line.number, line.at(column)) for line in body if line.at(column)]:
            title = header.at(column) or name
            drafts.append(Draft(source, title, counted(rows), dice_in(title)))
    return drafts
