"""Floor plans square by square: where doors stand, and which corridors lead where."""

from collections import deque
from collections.abc import Iterable
from math import floor

from lwf_lab.errors import LabError
from lwf_lab.world.places import Field, Point, Rect, Tract, Way

MAX_SQUARES = 250_000

Square = tuple[int, int]

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""North, east, south and west."""


def refuse_vast(mapped: Tract | Field) -> None:
    plans = (mapped.corridors, *(region.plan for region in mapped.regions))
    if sum(abs(w * h) for plan in plans for _, _, w, h in plan) > MAX_SQUARES:
        raise LabError(f"The floor plan of {mapped.name!r} has more than {MAX_SQUARES:,} squares.")


def squares_of(rects: Iterable[Rect]) -> set[Square]:
    return {(x + i, y + j) for x, y, w, h in rects if min(w, h) > 0 for i in range(w) for j in range(h)}


def strips(squares: Iterable[Square]) -> list[Rect]:
    """Squares joined into upright strips, which are far quicker to unite."""
    found: list[Rect] = []
    for x, y in sorted(squares):
        if found and (last := found[-1])[0] == x and last[1] + last[3] == y:
            found[-1] = (x, last[1], 1, last[3] + 1)
        else:
            found.append((x, y, 1, 1))
    return found


def beside(square: Square) -> list[Square]:
    return [(square[0] + east, square[1] + south) for east, south in STEPS]


def door_spots(way: Way) -> list[Point]:
    """A door at whole coordinates stands in the middle of that square."""
    return [(x, y) if x % 1 or y % 1 else (x + 0.5, y + 0.5) for x, y in way.doors]


def door_squares(way: Way) -> list[Square]:
    """The squares that its doors fill. A door in a wall between two squares fills none."""
    return [(floor(x), floor(y)) for x, y in door_spots(way) if x % 1 and y % 1]


def walks(start: set[Square], end: set[Square], way: Way, corridors: set[Square]) -> list[list[Square]]:
    """The corridor squares from one room to another, once by way of each door. Empty if none joins them."""
    found = []
    for door in door_squares(way):
        if door in corridors and (there := shortest(start, {door}, corridors)):
            found += [there + on[:-1]] if (on := shortest({door}, end, corridors)) else []
    if not found and (direct := shortest(start, end, corridors)):
        found.append(direct[:-1])
    return found


def corridors_of(mapped: Tract | Field, ways: list[Way]) -> tuple[Rect, ...]:
    """The corridors that some of a plan's ways pass through, with secret doors and barriers shut."""
    refuse_vast(mapped)
    rooms = {region.id: squares_of(region.plan) for region in mapped.regions}
    doors = set[Square]().union(*map(door_squares, ways))
    shut = set[Square]().union(
        *(door_squares(way) for way in mapped.ways if way.kind in ("secret", "barrier"))
    )
    passable = (squares_of(mapped.corridors) - shut | doors).difference(*rooms.values())
    trails = (walks(rooms.get(way.a, set()), rooms.get(way.b, set()), way, passable) for way in ways)
    return tuple(strips({square for found in trails for trail in found for square in trail}))


def shortest(start: set[Square], goals: set[Square], corridors: set[Square]) -> list[Square]:
    """The fewest steps from `start` through corridors, ending on a goal. Empty if none can be reached."""
    came: dict[Square, Square] = {}
    queue = deque(sorted(start))
    while queue:
        square = queue.popleft()
        for step in beside(square):
            if step in goals:
                steps = [step]
                while square in came:
                    steps.append(square)
                    square = came[square]
                return steps[::-1]
            if step in corridors and step not in came and step not in start:
                came[step] = square
                queue.append(step)
    return []


def dead_ends(corridors: set[Square], indoors: set[Square], side: int) -> set[Square]:
    """The corridor squares that end in a wall towards one of `STEPS`, with floor only behind them."""
    behind = [turn == (side + 2) % len(STEPS) for turn in range(len(STEPS))]
    ground = corridors | indoors
    return {square for square in corridors if [each in ground for each in beside(square)] == behind}
