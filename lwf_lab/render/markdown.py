"""Blocks as Markdown, escaped so that users' text stays text in CommonMark, GitHub and Obsidian."""

import re
from collections.abc import Callable, Iterable

from lwf_lab.render.blocks import (
    ORIGIN_TITLES,
    Block,
    Facts,
    Heading,
    Items,
    Paragraph,
    Picture,
    Run,
    Table,
    flattened,
    runs,
)

# A Zui cost such as [6] is left as it is, wherever it cannot become a link.
_MARKUP = re.compile(r"(?P<cost>(?<= )\[\d+\](?![(\[:]))|[\\`*_\[\]<>|#~&$^]|=(?==)|%(?=%)|!$")
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=:]))")


def escaped(text: str) -> str:
    """Plain text as Markdown that shows just that text, anywhere but at the start of a line."""
    return _MARKUP.sub(lambda match: match["cost"] or f"\\{match[0]}", text)


def to_markdown(
    blocks: Iterable[Block],
    mention: Callable[[Run], str] = lambda run: escaped(run.text),
    picture: Callable[[Picture], str] = lambda picture: "",
) -> str:
    """A Markdown document. Mentions are plain names and pictures are left out, unless these say otherwise."""

    def lines(text: str) -> list[str]:
        whole = "".join(mention(run) if run.id else escaped(run.text) for run in runs(text))
        return [line.strip() for line in whole.splitlines() if line.strip()]

    def line(text: str) -> str:
        return " ".join(lines(text))

    def prose(text: str, indent: str = "") -> str:
        return f"\\\n{indent}".join(_OPENS_BLOCK.sub(r"\1\\", each) for each in lines(text))

    def bold(label: str) -> str:
        return f"**{line(label)}** " if label.strip() else ""

    def written(block: Block) -> str:
        match block:
            case Heading():
                kicker = f"\n\n*{line(block.kicker)}*" if block.kicker else ""
                return f"{'#' * min(block.level, 6)} {line(block.text)}{kicker}"
            case Paragraph():
                quote = "> " if block.secret else ""
                return quote + bold(block.label and f"{block.label}:") + prose(block.text, quote)
            case Facts():
                return " · ".join(bold(label) + line(value) for label, value in block.pairs)
            case Items():
                bullets = "\n".join(f"- {prose(item, '  ')}" for item in block.items)
                return f"{bold(block.label).strip()}\n\n{bullets}".strip()
            case Table():
                badge = f"({ORIGIN_TITLES[block.origin]})" if block.origin else ""
                rule = ["--:" if numeric else "---" for numeric in block.numeric]
                rows = [map(line, block.columns), rule, *(map(line, row) for row in block.rows)]
                grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
                return f"{(bold(block.caption) + badge).strip()}\n\n{grid}".strip()
        return picture(block) if isinstance(block, Picture) else ""

    return "\n\n".join(filter(None, map(written, flattened(blocks)))) + "\n"
