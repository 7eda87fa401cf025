"""Reading an SVG back as shapes and words."""

import re
from functools import cache
from xml.etree import ElementTree

import shapely

# Liberation Serif has the widths of Times New Roman. Without either, a rough width will do.
FONTS = ("LiberationSerif-{}.ttf", "Times New Roman {}.ttf")


@cache
def parsed(drawing):
    return ElementTree.fromstring(drawing)


def classed(drawing, name):
    return parsed(drawing).findall(f".//*[@class='{name}']")


def words_of(drawing):
    return [each.text for each in parsed(drawing).iterfind(".//{*}text")]


def points_of(path):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path.get("d"))]


def regions_of(drawing):
    groups = parsed(drawing).iterfind(".//{*}g[@data-id][@tabindex='0'][@role='button']")
    return {group.get("data-id"): shapely.Polygon(points_of(group.find("{*}path"))) for group in groups}


@cache
def numbers(drawing):
    """Each number's centre and radius."""
    return {
        int(label.text): (shapely.Point(float(disc.get("cx")), float(disc.get("cy"))), float(disc.get("r")))
        for disc, label in classed(drawing, "number")
    }


@cache
def _font(face):
    from PIL import ImageFont

    for name in FONTS:
        try:
            return ImageFont.truetype(name.format(face), 100)
        except OSError:
            continue
    return None


def _box(label):
    x, y, size = (float(label.get(name)) for name in ("x", "y", "font-size"))
    font = _font("Bold" if label.get("font-weight") else "Italic" if label.get("font-style") else "Regular")
    width = size * (font.getlength(label.text) / 100 if font else 0.4 * len(label.text))
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[label.get("text-anchor")]
    return shapely.box(left, y - 0.7 * size, left + width, y + 0.2 * size)


def clashes(drawing):
    """The texts that overlap each other or leave the page, measured in the real font."""
    labels = [each for each in parsed(drawing).iterfind(".//{*}text") if each.get("x") != "0"]
    boxes, page = (
        [_box(label) for label in labels],
        shapely.box(*map(float, parsed(drawing).get("viewBox").split())),
    )
    pairs = shapely.STRtree(boxes).query(boxes, predicate="intersects").T
    outside = [label.text for label, box in zip(labels, boxes, strict=True) if not page.contains(box)]
    return outside + [(labels[a].text, labels[b].text) for a, b in pairs if a < b]
