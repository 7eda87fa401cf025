"""The ground of a map whose regions have floor plans: squares, walls, corridors and doors."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from math import floor

import shapely

from lwf_lab.errors import LabError
from lwf_lab.render import symbols
from lwf_lab.render.cells import Shape
from lwf_lab.render.map_ground import PASSABLE, Ground, Pair, fitted, outline, ways_between
from lwf_lab.render.svg import CREAM, INK, PAPER, XY, Box, mixed, path, placed, stroke, tag
from lwf_lab.world import Field, Tract, Way
from lwf_lab.world.places import Rect, WayKind

MAX_SQUARES = 250_000
LARGEST_SQUARE = 30
CORRIDOR = "#e9dfc8"

Square = tuple[int, int]


def plan_ground(mapped: Tract | Field, page: Box, players: bool) -> Ground:
    plans = _plans(mapped)
    if (
        sum(abs(w * h) for _, _, w, h in (*mapped.corridors, *(r for plan in plans for r in plan)))
        > MAX_SQUARES
    ):
        raise LabError(f"The floor plan of {mapped.name!r} has more than {MAX_SQUARES:,} squares.")
    rooms, ways = [_squares(plan) for plan in plans], ways_between(mapped)
    indoors = set().union(*rooms)
    doorways = {square for way in mapped.ways for square in _door_squares(way)}
    corridors = (_squares(mapped.corridors) | doorways) - indoors
    walks = {
        (pair, way.id): _walk(rooms[pair[0]], rooms[pair[1]], _door_squares(way), corridors)
        for pair, through in ways.items()
        for way in through
    }
    if players:
        corridors = {square for walk in walks.values() for square in walk or ()}
    floors = [_shape(plan) for plan in plans]
    passages = _shape(_strips(corridors))
    whole = shapely.union_all([*floors, passages])
    scale, shift = fitted(whole.bounds, page, LARGEST_SQUARE)
    land, passages, *shapes = shapely.transform(
        [whole, passages, *floors], lambda points: points * scale + shift
    )

    def on_page(x: float, y: float) -> XY:
        return x * scale + float(shift[0]), y * scale + float(shift[1])

    passes: dict[Pair, list[XY]] = {}
    doors: dict[XY, WayKind] = {
        spot: "barrier" for way in mapped.ways if way.kind == "barrier" for spot in _doors(way)
    }
    for pair, through in ways.items():
        for way in through:
            if (walk := walks[pair, way.id]) is None:
                continue
            middles = [(x + 0.5, y + 0.5) for x, y in walk]
            passes.setdefault(pair, [on_page(*middle) for middle in middles])
            for spot in _doors(way) or middles[:1] or _threshold(floors[pair[0]], floors[pair[1]]):
                # A door that several ways share is only as hard to pass as the easiest of them.
                doors[spot] = min(way.kind, doors.get(spot, "barrier"), key=(*PASSABLE, "barrier").index)
    wall, edge = max(0.9, min(scale * 0.17, 2.8)), outline(land)
    marks = [stroke(edge + _party_walls(shapes), INK, wall, stroke_linejoin="miter")]
    for (x, y), kind in doors.items():
        sign = symbols.door(kind) if x % 1 and y % 1 else stroke("M0-5V5", CREAM, 5) + symbols.door(kind)
        if sign:
            marks.append(placed(sign, *on_page(x, y), max(scale / 14, 0.42), _turn(x, y, indoors, corridors)))
    grid = stroke(f"M0 0H{scale:.3f}M0 0V{scale:.3f}", INK, min(1.2, scale / 12), stroke_opacity=0.25)
    tile = {"x": f"{shift[0]:.3f}", "y": f"{shift[1]:.3f}", "width": f"{scale:.4f}", "height": f"{scale:.4f}"}
    pattern = tag("pattern", grid, id="squares", patternUnits="userSpaceOnUse", **tile)
    under = stroke(edge, mixed(PAPER, INK, 0.2), max(scale * 0.8, 3)) + _floor(passages, CORRIDOR)
    signs = [
        (
            stroke("M-9-6H9M-9 6H9", INK, 1.3) + symbols.door(kind),
            "Secret door" if kind == "secret" else title,
        )
        for kind, title in symbols.WAY_TITLES.items()
        if kind != "open" and kind in doors.values()
    ]
    span = float(sorted(shapely.area(shapes))[len(shapes) // 2]) ** 0.5
    fills, over = [_floor(shape, CREAM) for shape in shapes], tag("g", "".join(marks), pointer_events="none")
    clear = list(shapely.buffer(shapes, -wall / 2, join_style="mitre"))
    return Ground(shapes, clear, fills, under, over, pattern, land, max(span * 1.6, 24), passes, signs)


def _plans(mapped: Tract | Field) -> list[Sequence[Rect]]:
    """Each region's floor. One that was added with none gets a small room below the rest."""
    given = [[rect for rect in region.plan if min(rect[2:]) > 0] for region in mapped.regions]
    rects = [rect for plan in given for rect in plan] + list(mapped.corridors) or [(0, 0, 1, 1)]
    left, right = min(x for x, _, _, _ in rects), max(x + w for x, _, w, _ in rects)
    bottom, across = max(y + h for _, y, _, h in rects), max((right - left) // 5, 4)
    spare = ((left + n % across * 5, bottom + 2 + n // across * 5, 4, 3) for n in range(len(given)))
    return [plan or [next(spare)] for plan in given]


def _squares(rects: Iterable[Rect]) -> set[Square]:
    return {(x + i, y + j) for x, y, w, h in rects if min(w, h) > 0 for i in range(w) for j in range(h)}


def _strips(squares: Iterable[Square]) -> list[Rect]:
    """Squares joined into upright strips, which are far quicker to unite."""
    strips: list[Rect] = []
    for x, y in sorted(squares):
        if strips and (last := strips[-1])[0] == x and last[1] + last[3] == y:
            strips[-1] = (x, last[1], 1, last[3] + 1)
        else:
            strips.append((x, y, 1, 1))
    return strips


def _shape(rects: Iterable[Rect]) -> Shape:
    return shapely.union_all([shapely.box(x, y, x + w, y + h) for x, y, w, h in rects]).simplify(0)


def _floor(shape: Shape, colour: str) -> str:
    data = outline(shape)
    return "".join(
        tag("path", d=data, fill=fill, fill_rule="evenodd") for fill in (colour, "url(#squares)") if data
    )


def _doors(way: Way) -> list[XY]:
    """A door at whole coordinates stands in the middle of that square."""
    return [(x, y) if x % 1 or y % 1 else (x + 0.5, y + 0.5) for x, y in way.doors]


def _door_squares(way: Way) -> set[Square]:
    return {(floor(x), floor(y)) for x, y in _doors(way) if x % 1 and y % 1}


def _beside(square: Square) -> Iterator[Square]:
    x, y = square
    return iter(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))


def _walk(
    start: set[Square], end: set[Square], doors: set[Square], corridors: set[Square]
) -> list[Square] | None:
    """The corridor squares from one room to another by way of these doors, or None if none joins them."""
    walk: list[Square] = []
    here, ahead = start, doors & corridors
    while ahead and (leg := _shortest(here, ahead, corridors)):
        walk += leg
        here, ahead = {leg[-1]}, ahead - set(leg)
    last = _shortest(here, end, corridors)
    return None if last is None else walk + last[:-1]


def _shortest(start: set[Square], goals: set[Square], corridors: set[Square]) -> list[Square] | None:
    """The fewest steps from `start` through corridors, ending on a goal."""
    came: dict[Square, Square] = {}
    queue = deque(sorted(start))
    while queue:
        square = queue.popleft()
        for step in _beside(square):
            if step in goals:
                steps = [step]
                while square in came:
                    steps.append(square)
                    square = came[square]
                return steps[::-1]
            if step in corridors and step not in came and step not in start:
                came[step] = square
                queue.append(step)
    return None


def _threshold(one: Shape, other: Shape) -> list[XY]:
    """The middle of a square's side in the wall that two rooms share."""
    for part in shapely.get_parts(shapely.line_merge(one.boundary.intersection(other.boundary))):
        if part.length:
            spot = part.interpolate(part.length // 2 + 0.5)
            return [(spot.x, spot.y)]
    return []


def _party_walls(shapes: list[Shape]) -> str:
    """Path data for the walls between rooms that touch."""
    pairs = shapely.STRtree(shapes).query(shapes, predicate="intersects").T.tolist()
    shared = [shapes[a].boundary.intersection(shapes[b].boundary) for a, b in pairs if a < b]
    return "".join(path(line.coords) for each in shared for line in shapely.get_parts(each) if line.length)


def _turn(x: float, y: float, indoors: set[Square], corridors: set[Square]) -> int:
    """0 for a door that is passed going east or west, 90 for north or south."""
    if not (x % 1 and y % 1):
        return 90 if x % 1 else 0
    east, west, south, north = (
        2 * (side in indoors) + (side in corridors) for side in _beside((floor(x), floor(y)))
    )
    return 0 if (min(east, west), east + west) >= (min(south, north), south + north) else 90
