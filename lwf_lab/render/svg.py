"""What every drawing shares: the frame, text that is measured and escaped, and the legend.

Drawings use presentation attributes only and bring their own ground, so they look the same in a browser of
either theme and in Typst.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import combinations, pairwise
from typing import NamedTuple, Protocol
from unicodedata import east_asian_width

from lwf_lab.world import keyed_id, plain

PAPER, INK, FAINT, RUST, CREAM = "#f4ecd8", "#2e2620", "#75695a", "#b5402a", "#fffaf0"
# These share their widths, or nearly, so that `text_width` holds on every system.
FONT = "'Times New Roman', 'Liberation Serif', Times, 'Libertinus Serif', serif"
LEADING = 1.08
LEGEND_SIZE, LEGEND_ROW, SWATCH = 11.5, 18, 22

XY = tuple[float, float]

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NEEDS_ESCAPE = re.compile('[&<>"]')
_EMS = {
    letter: width
    for letters, width in (
        (" .,'’il", 0.29), ("fjt-:;!()[]/", 0.35), ("sIcerz", 0.45), ("agovxyJ0123456789–", 0.51),
        ("bdhknpquS", 0.57), ("BEFLPTZ", 0.68), ("m&", 0.85), ("MW%@…—", 1.0),
    )
    for letter in letters
}  # fmt: skip


class Svg(str):
    """SVG text that shows itself in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: "_Printer", cycle: bool) -> None:
        printer.text("<SVG drawing>")


class _Printer(Protocol):
    def text(self, words: str) -> None: ...


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def safe(words: str) -> str:
    """A world text as XML shows it: mentions reduced to names, markup escaped."""
    return escape(NOT_XML.sub("", plain(words)))


def tag(name: str, inside: str = "", /, **attributes: object) -> str:
    """An element around finished markup. `stroke_width` is written `stroke-width`, and None is left out."""
    written = "".join([_attribute(key, value) for key, value in attributes.items() if value is not None])
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def _attribute(key: str, value: object) -> str:
    if isinstance(value, float):
        value = f"{round(value, 2):g}"
    elif _NEEDS_ESCAPE.search(value := str(value)):
        value = escape(value)
    return f' {key.rstrip("_").replace("_", "-")}="{value}"'


def path(points: Iterable[Sequence[float]], closed: bool = False) -> str:
    """Path data through these points."""
    return "M" + " ".join([f"{x:.1f},{y:.1f}" for x, y in points]) + "Z" * closed


def stroke(data: str, colour: str, width: float, **attributes: object) -> str:
    """A line along path data."""
    return tag("path", d=data, fill="none", stroke=colour, stroke_width=width, **attributes) if data else ""


def placed(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    """A drawing made around (0, 0), moved to a point. `turn` is in degrees clockwise."""
    return tag("g", drawing, transform=f"translate({x:.1f} {y:.1f}) rotate({turn:.0f}) scale({scale:.2f})")


def clickable(record_id: str, title: str, drawing: str) -> str:
    """A group that a page can select by its `data-id`, with the mouse or the keyboard."""
    inside = tag("title", safe(title)) + drawing
    return tag("g", inside, data_id=record_id, tabindex=0, role="button", cursor="pointer")


def text(
    x: float,
    y: float,
    words: str,
    size: float = 12,
    *,
    anchor: str = "middle",
    fill: str = INK,
    bold: bool = False,
    italic: bool = False,
    halo: str | None = None,
) -> str:
    """One line, centred on `y`. A `halo` of the ground's colour keeps it clear of a texture."""
    edge = {"stroke": halo, "stroke_width": size / 3.6, "paint_order": "stroke"} if halo else {}
    face = {"font_weight": "bold" if bold else None, "font_style": "italic" if italic else None}
    baseline = y + size * 0.33
    return tag(
        "text", safe(words), x=x, y=baseline, font_size=size, text_anchor=anchor, fill=fill, **face, **edge
    )


def text_width(words: str, size: float) -> float:
    """How wide a line is at most, even in bold."""
    return size * sum(
        [_EMS.get(letter) or (1.05 if east_asian_width(letter) in "WF" else 0.78) for letter in words]
    )


def shortened(words: str, size: float, width: float) -> str:
    """A text as one line no wider than `width`, cut with an ellipsis if need be."""
    line = " ".join(plain(words).split())
    if text_width(line, size) <= width:
        return line
    line = line[: int(width / size * 4)]
    while line and text_width(f"{line}…", size) > width:
        line = line[:-1]
    return f"{line.rstrip()}…"


@lru_cache(maxsize=4096)
def wrappings(words: str, most: int = 3) -> tuple[tuple[str, ...], ...]:
    """A name as one line, as two and so on, each time broken where the widest line is narrowest."""
    pieces = re.findall(r"[^\s-]*-\s?|[^\s-]+\s?", shortened(words, 1, 9 * most))

    def lines(cuts: tuple[int, ...]) -> tuple[str, ...]:
        return tuple("".join(pieces[start:end]).strip() for start, end in pairwise((0, *cuts, len(pieces))))

    return tuple(
        min(
            map(lines, combinations(range(1, len(pieces)), breaks)),
            key=lambda option: max(text_width(line, 1) for line in option),
        )
        for breaks in range(min(most, len(pieces)))
    )


def mixed(colour: str, other: str, share: float) -> str:
    """`colour` moved a share of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def swatch(colour: str, texture: str = "") -> str:
    """A legend's sample of a fill, and of a pattern over it."""
    shape = {"x": -10, "y": -7, "width": 20, "height": 14, "rx": 2}
    over = tag("rect", **shape, fill=f"url(#{texture})") if texture else ""
    return tag("rect", **shape, fill=colour, stroke=FAINT, stroke_width=0.7) + over


def legend(
    entries: Iterable[tuple[str, str]], width: float, top: float, title: str = ""
) -> tuple[str, float]:
    """A strip of (symbol, meaning) pairs that starts at `top`, and its height.

    Each symbol is a drawing made around (0, 0), at most `SWATCH` wide.
    """
    margin, entries = 14, list(entries)
    if not (entries or title):
        return "", 0
    x, y = float(margin), top + 5 + LEGEND_ROW / 2
    parts = [stroke(path([(margin, top), (width - margin, top)]), FAINT, 0.6)]
    if title := shortened(title, 14, width - 2 * margin):
        parts.append(text(x, y, title, 14, anchor="start", fill=RUST, bold=True))
        x += text_width(title, 14) + 12
    for symbol, meaning in entries:
        words = shortened(meaning, LEGEND_SIZE, width / 2)
        needs = SWATCH + 3 + text_width(words, LEGEND_SIZE)
        if x + needs > width - margin:
            x, y = margin, y + LEGEND_ROW
        parts += [
            placed(symbol, x + SWATCH / 2, y),
            text(x + SWATCH + 3, y, words, LEGEND_SIZE, anchor="start"),
        ]
        x += needs + 5
    return tag("g", "".join(parts), class_="legend"), y + LEGEND_ROW / 2 + 6 - top


def frame(width: float, height: float, drawing: str, label: str, definitions: str = "") -> Svg:
    """A standalone SVG on parchment, which fills the width that it is given.

    Ids, and the `url(#id)`s that point at them, get a prefix that only this drawing has.
    """
    ground = tag("rect", x=0.5, y=0.5, width=width - 1, height=height - 1, rx=6, fill=PAPER, stroke="#c9bc9f")
    inside = (tag("defs", definitions) if definitions else "") + ground + drawing
    prefix = f"m{keyed_id(inside)}-"
    inside = inside.replace(' id="', f' id="{prefix}').replace('="url(#', f'="url(#{prefix}')
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" '
        f'height="{height:.0f}" role="group" aria-label="{safe(label)}" style="font-family:{FONT}" '
        f'stroke-linejoin="round">{inside}</svg>'
    )
