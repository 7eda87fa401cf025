"""Small static charts for notebooks. Plain sequences go in; values that are not finite are left out."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from math import ceil, floor, isfinite, log10, nan
from numbers import Real
from typing import Any, NamedTuple

from lwf_lab.errors import LabError
from lwf_lab.render import svg
from lwf_lab.render.svg import CREAM, FAINT, INK, RUST, Box, Svg, mixed, path, shortened, stroke, tag, text

WIDTH, SIZE = 640, 12.5
MAX_POINTS = 20_000
GRID = "#ddd2b8"
COLOURS = (RUST, "#2b5590", "#2d7350", "#946a12", "#74459b", INK, "#1f7f8c")
DASHES = (None, "7 3", "2 3", "9 3 2 3")


class _Axis(NamedTuple):
    """Round ticks that cover some values, between two places on the page."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def covering(cls, values: Iterable[float], start: float, end: float, whole: bool = False) -> "_Axis":
        finite = [value for value in values if isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        rough = (high - low or abs(high) or 1) / 6
        power = 10.0 ** floor(log10(rough))
        step = max(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough), whole)
        first = floor(low / step + 1e-9)
        return cls([n * step for n in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)], start, end)

    def at(self, value: float) -> float:
        return self.start + (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]) * (
            self.end - self.start
        )


def _numbers(values: Iterable[Any], count: int, what: str) -> list[float]:
    try:
        numbers = [nan if value is None else float(value) for value in values]
    except (TypeError, ValueError) as error:
        raise LabError(f"A chart's values should be numbers: {error}.") from None
    if len(numbers) != count:
        raise LabError(f"A chart has {count} {what} but {len(numbers)} values.")
    return numbers


def _limit(points: int) -> None:
    if not 0 < points <= MAX_POINTS:
        raise LabError(f"A chart takes 1 to {MAX_POINTS:,} values, not {points:,}.")


def _figure(value: float, percent: bool) -> str:
    if not isfinite(value):
        return "∞" if value > 0 else "–"
    value *= 100 if percent else 1
    return (f"{value:,.0f}" if 100 <= abs(value) < 1e7 else f"{value:.3g}") + "%" * percent


def _framed(title: str, height: float, parts: list[str]) -> Svg:
    heading = text(16, 20, shortened(title, 15, WIDTH - 32), 15, anchor="start", fill=RUST, bold=True)
    return svg.frame(WIDTH, height, heading * bool(title) + "".join(parts), title or "Chart")


def _column(labels: list[str]) -> tuple[list[str], float]:
    """Labels for the left edge, and where that edge ends."""
    lines = [shortened(label, SIZE, 220) for label in labels]
    return lines, max(svg.text_width(line, SIZE) for line in lines) + 20


def bar_chart(labels: Iterable[object], values: Iterable[Any], title: str = "", percent: bool = False) -> Svg:
    """A bar for each label, top to bottom. With `percent`, the values are chances from 0 to 1."""
    names = list(map(str, labels))
    _limit(len(names))
    numbers, (names, left), top = _numbers(values, len(names), "labels"), _column(names), 38 if title else 12
    axis, row = _Axis.covering([0, *numbers], left, WIDTH - 64), 20
    zero, bottom = axis.at(0), top + row * len(names)
    parts = []
    for index, (name, value) in enumerate(zip(names, numbers, strict=True)):
        y, x = top + (index + 0.5) * row, axis.at(value) if isfinite(value) else zero
        parts += [
            text(left - 7, y, name, SIZE, anchor="end"),
            tag("rect", x=min(x, zero), y=y - 7, width=abs(x - zero), height=14, fill=COLOURS[value < 0]),
            text(max(x, zero) + 5, y, _figure(value, percent), SIZE, anchor="start"),
        ]
    return _framed(title, bottom + 12, [*parts, stroke(path([(zero, top), (zero, bottom)]), INK, 1)])


def line_chart(
    xs: Iterable[Any],
    series: Mapping[Any, Iterable[Any]] | Iterable[Any],
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
) -> Svg:
    """One line, or a named line for each item of a mapping. `xs` are numbers, or words evenly spaced."""
    across = list(xs)
    named = dict(series) if isinstance(series, Mapping) else {"": series}
    _limit(len(across) * len(named))
    lines = {str(name): _numbers(values, len(across), "x values") for name, values in named.items()}
    plot = Box(72 if y_label else 56, 42 if title else 16, WIDTH - 30, 280)
    up = _Axis.covering([0, *(value for line in lines.values() for value in line)], plot.bottom, plot.top)
    if all(isinstance(x, Real) and not isinstance(x, bool) and isfinite(x) for x in across):
        places = [float(x) for x in across]
        along = _Axis.covering(places, plot.left, plot.right, all(x.is_integer() for x in places))
        ticks = [(tick, f"{tick:,.7g}") for tick in along.ticks]
    else:
        places = [float(index) for index in range(len(across))]
        along, skip = _Axis([-0.5, len(across) - 0.5], plot.left, plot.right), ceil(len(across) / 10)
        ticks = list(zip(places, map(str, across), strict=True))[::skip]
    parts = []
    for tick in up.ticks:
        y = up.at(tick)
        parts.append(stroke(path([(plot.left, y), (plot.right, y)]), GRID if tick else INK, 1))
        parts.append(text(plot.left - 7, y, _figure(tick, percent), SIZE, anchor="end"))
    room = (plot.right - plot.left) / len(ticks) - 4
    parts += [
        text(along.at(tick), plot.bottom + 13, shortened(words, SIZE, room), SIZE) for tick, words in ticks
    ]
    signs = []
    for index, (name, values) in enumerate(lines.items()):
        colour, dashes = COLOURS[index % len(COLOURS)], DASHES[index % len(DASHES)]
        for finite, run in groupby(zip(places, values, strict=True), key=lambda point: isfinite(point[1])):
            points = [(along.at(x), up.at(y)) for x, y in run if finite]
            parts.append(stroke(path(points), colour, 2, stroke_dasharray=dashes) if points[1:] else "")
            if len(across) <= 30 or len(points) == 1:
                parts += [tag("circle", cx=x, cy=y, r=2.8, fill=colour) for x, y in points]
        signs += [(stroke("M-10 0H10", colour, 2, stroke_dasharray=dashes), name)] * bool(name)
    bottom = plot.bottom + (44 if x_label else 28)
    legend, more = svg.legend(signs, WIDTH, bottom)
    return _framed(title, bottom + more, [*parts, _captions(plot, x_label, y_label), legend])


def heat_map(
    rows: Iterable[object],
    columns: Iterable[object],
    values: Iterable[Iterable[Any]],
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
) -> Svg:
    """A grid with a sequence of `values` for each row. Darker is more."""
    names, heads = list(map(str, rows)), list(map(str, columns))
    _limit(len(names) * len(heads))
    grid = [_numbers(row, len(heads), "columns") for row in values]
    if len(grid) != len(names):
        raise LabError(f"A heat map has {len(names)} rows but values for {len(grid)}.")
    finite = [value for row in grid for value in row if isfinite(value)] or [0.0]
    low, high = min(finite), max(finite)
    (names, left), top, tall = _column(names), 40 if title else 14, 26 if len(names) <= 20 else 15
    plot = Box(left + 18 * bool(y_label), top, WIDTH - 20, top + tall * len(names))
    wide = (plot.right - plot.left) / len(heads)

    def shade(share: float) -> str:
        return (
            mixed(CREAM, "#e0a15e", share * 2) if share < 0.5 else mixed("#e0a15e", "#7d2114", share * 2 - 1)
        )

    parts = []
    for down, (name, row) in enumerate(zip(names, grid, strict=True)):
        y = top + down * tall
        parts.append(text(plot.left - 7, y + tall / 2, name, SIZE, anchor="end"))
        for along, value in enumerate(row):
            share, x = (value - low) / (high - low or 1) if isfinite(value) else 0, plot.left + along * wide
            fill = shade(share) if isfinite(value) else GRID
            parts.append(tag("rect", x=x, y=y, width=wide - min(1, wide / 9), height=tall - 1, fill=fill))
            if svg.text_width(figure := _figure(value, percent), SIZE) < wide:
                parts.append(
                    text(x + wide / 2, y + tall / 2, figure, SIZE, fill=CREAM if share > 0.7 else INK)
                )
    skip = ceil(36 / wide)
    parts += [
        text(plot.left + (along + 0.5) * wide, plot.bottom + 12, shortened(head, SIZE, wide * skip - 2), SIZE)
        for along, head in list(enumerate(heads))[::skip]
    ]
    bottom = plot.bottom + (44 if x_label else 28)
    scale = {
        _figure(low + (high - low) * step / 4, percent): svg.swatch(shade(step / 4))
        for step in (4, 3, 2, 1, 0)
    }
    legend, more = svg.legend(((symbol, words) for words, symbol in reversed(scale.items())), WIDTH, bottom)
    return _framed(title, bottom + more, [*parts, _captions(plot, x_label, y_label), legend])


def _captions(plot: Box, x_label: str, y_label: str) -> str:
    x, y = plot.centre
    below = text(
        x, plot.bottom + 31, shortened(x_label, SIZE, plot.right - plot.left), SIZE, fill=FAINT, italic=True
    )
    beside = text(0, 0, shortened(y_label, SIZE, 2 * y), SIZE, fill=FAINT, italic=True)
    return below * bool(x_label) + svg.placed(beside, 16, y, turn=-90) * bool(y_label)
