"""Random tables in Markdown: pipe tables and numbered lists."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from lwf_lab.errors import LabError
from lwf_lab.exchange.grids import Line
from lwf_lab.exchange.table_grids import block_tables, not_random
from lwf_lab.exchange.table_ranges import MAX_ROW_TEXT, Draft, Entry, counted, dice_in, span_in
from lwf_lab.files import File

MAX_MARKDOWN_CHARACTERS = 2_000_000

_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "code", "lheading"])
_INLINE = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_BULLET = re.compile(r"^[-*+]\s+")
_ITEM = re.compile(
    r"[*_]{0,2}(\d{1,9}(?: ?[-–—] ?\d{1,9}|\+)?)[*_]{0,2}[.:)]?[*_]{0,2}(?:\s+[-–—:])?(?:\s+|$)"
)
_REFERENCE = re.compile(r"`dice: ?([^`]{1,300})`")
_SHORTEST_LIST = 4
"""A shorter numbered list that names no dice is taken to be steps, not results."""


def plain_text(markdown: str) -> str:
    """A cell as it reads. Dice Roller's `dice: ...` is reduced to its dice or its link."""
    markdown = re.sub(r"(?<!\\)<br ?/?>", " ", _REFERENCE.sub(r"`\1`", markdown.strip()))
    if len(markdown) > MAX_ROW_TEXT or not re.search(r"[\\*_`&\[<~]", markdown):
        return markdown
    tokens = _INLINE.parseInline(markdown)[0].children or []
    return "".join(token.content or " " * token.type.endswith("break") for token in tokens).strip()


def markdown_tables(file: File) -> list[Draft]:
    text = file.text()
    if len(text) > MAX_MARKDOWN_CHARACTERS:
        raise LabError(
            f"{file.name} is over the limit of {MAX_MARKDOWN_CHARACTERS:,} characters of Markdown."
        )
    lines = [re.sub(r"^(?: ?>)+ ?", "", line) for line in re.split(r"\r\n?|\n", text.lstrip("\ufeff"))]
    if lines[0].strip() == "---" and "---" in lines[1:]:
        end = lines.index("---", 1) + 1
        lines[:end] = [""] * end
    drafts: list[Draft] = []
    short: list[Draft] = []
    anchors: dict[str, str] = {}
    name, said, title = file.stem, "", ""
    for kind, block in _blocks(lines):
        first = block[0][1].strip()
        caption = len(block) == 1 and re.fullmatch(r"(\*\*|__)[^*]{1,120}\1:?|Table\b.{1,120}", first)
        if kind == "heading_open" or (caption and not re.match(r"\W*roll\b", first, re.IGNORECASE)):
            label = plain_text(first.strip("# ")).rstrip(":")
            if not (title and re.match(r"(?:category|type|source|tags?):", label, re.IGNORECASE)):
                name = title = label or name
            said = ""
            continue
        stated, hints = dice_in(name), tuple(filter(None, [dice_in(said), dice_in(name)]))
        if kind == "table_open":
            found = _pipe_table(file.name, name, block, hints)
        elif entries := _list(block, kind, rolled=bool(stated or re.search(r"\b[Rr]oll\b", said) and hints)):
            found = [Draft(file.name, name, entries, hints=hints)]
            if not hints and len(entries) < _SHORTEST_LIST:
                short, found = short + found, []
        else:
            found, said = [], f"{said[-200:]} {plain_text(first)}" if first[:1] != "^" else ""
        drafts += [_with_dice(draft, stated) for draft in found]
        if drafts and (anchor := re.fullmatch(r"\^([\w-]+)", block[-1][1].strip())):
            anchors[anchor[1]] = drafts[-1].name
    for draft in short if drafts else ():
        not_random(file.name, draft.entries[0].number)
    return [_linked(draft, anchors) for draft in drafts or short]


def _blocks(lines: list[str]) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """The outermost blocks, as their numbered lines."""
    for token in _BLOCKS.parse("\n".join(lines)):
        if token.level == 0 and token.map and token.type not in ("fence", "hr"):
            block = [(index + 1, lines[index]) for index in range(*token.map) if lines[index].strip()]
            if block:
                yield token.type, block


def _with_dice(draft: Draft, stated: str) -> Draft:
    """A heading's single die is the table's, unless the table outgrows it ("1d4 things, from these 20")."""
    match = re.fullmatch(r"1?d(\d+)", stated.casefold())
    highest = max(int(entry.span.high or 0) for entry in draft.entries) if draft.entries else 0
    if match and not draft.dice and draft.hints == (stated,) and highest <= int(match[1]):
        return draft._replace(dice=stated)
    return draft


def _pipe_table(source: str, name: str, block: list[tuple[int, str]], hints: tuple[str, ...]) -> list[Draft]:
    # Split here, because the Markdown parser drops the cells of a row that is longer than its header.
    lines = []
    for number, text in (block[0], *block[2:]):
        inner = re.sub(r"^\||(?<!\\)\|$", "", text.strip())
        inner = re.sub(r"\[\[[^\[\]]{1,200}\]\]", lambda link: re.sub(r"\\?\|", r"\\|", link[0]), inner)
        cells = tuple(plain_text(cell.replace("\\|", "|")) for cell in re.split(r"(?<!\\)\|", inner))
        if any(cells) and not re.fullmatch(r"\^[\w-]+", inner):
            lines.append(Line(number, cells))
    found = block_tables(source, name, lines, hints) if lines else []
    if not found:
        not_random(source, block[0][0])
    return found


def _list(block: list[tuple[int, str]], kind: str, rolled: bool) -> list[Entry]:
    """The items of a numbered list, of lines that start with ranges, or of bullets that are `rolled`."""
    items: list[tuple[int, str]] = []
    margin = len(block[0][1]) - len(block[0][1].lstrip())
    for number, line in block:
        starts = len(line) - len(line.lstrip()) <= margin + 1
        if starts and (_ITEM.match(text := line.strip()) or _BULLET.match(text)):
            items.append((number, _BULLET.sub("", text)))
        elif not items:
            return []
        elif not line.startswith("^") and len(items[-1][1]) <= MAX_ROW_TEXT:
            items[-1] = (items[-1][0], f"{items[-1][1]} {line.strip()}")
    entries = [
        Entry(number, span, plain_text(text[match.end() :]))
        for number, text in items
        if (match := _ITEM.match(text)) and (span := span_in(match[1]))
    ]
    if len(entries) < max(2, len(items)):
        plain = [(number, plain_text(text)) for number, text in items]
        return counted(plain) if rolled and kind == "bullet_list_open" else []
    if kind == "ordered_list_open" and len({entry.span for entry in entries}) == 1:  # "1." on every line
        return counted([(entry.number, entry.text) for entry in entries])
    rising = all(
        int(a.span.low or 0) < int(b.span.low or 0) or b.span.low == "00" for a, b in pairwise(entries)
    )
    return entries if kind == "ordered_list_open" or (rising and (rolled or _starts_low(entries))) else []


def _starts_low(entries: list[Entry]) -> bool:
    return (
        int(entries[0].span.low or 0) <= 3
        and int(entries[1].span.low or 0) == int(entries[0].span.high or 0) + 1
    )


def _linked(draft: Draft, anchors: dict[str, str]) -> Draft:
    """Links to a block of this file, made links to the table's name."""

    def named(link: re.Match[str]) -> str:
        return f"[[{anchors[link[1]]}]]" if link[1] in anchors else link[0]

    pattern = re.compile(r"\[\[[^\[\]^]{0,200}\^([\w-]+)\]\]")
    return draft._replace(
        entries=[each._replace(text=pattern.sub(named, each.text)) for each in draft.entries]
    )
