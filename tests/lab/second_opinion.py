"""A check's distribution by general dice libraries, which know only the charts' faces."""

from fractions import Fraction

import dyce
import icepool

from lwf_lab.rules.charts import encounter_key, encounter_list
from lwf_lab.rules.checks import exact_odds

NOTHING = -1


def plain_charts(place, rules):
    """(Trouble, [(faces of the Key, the Tract's own Trouble or None, [(faces of the d10, {row: faces})])])."""
    rows = {odds.entry.content.id: row for row, odds in enumerate(exact_odds(place, rules))}

    def charts(encounters):
        return [
            (len(chart.faces), {rows[each.content.id]: each.high - each.low + 1 for each in chart.entries})
            for chart in encounters.charts
            if chart.faces and (chart.entries or rules.encounters.empty_category == "nothing")
        ]

    if place.kind == "tract":
        encounters = encounter_list(place, rules)
        return encounters.trouble, [(1, None, charts(encounters))]
    key, twice = encounter_key(place, rules), rules.encounters.second_trouble_roll
    return key.trouble, [
        (row.high - row.low + 1, row.encounters.trouble if twice else None, charts(row.encounters))
        for row in key.rows
    ]


def _check(trouble, tracts, die, mixture):
    def troubled(face, then):
        return mixture([(then, 11 - face), (die({NOTHING: 1}), face - 1)])

    def in_tract(own, charts):
        found = mixture([(die(rows or {NOTHING: 1}), faces) for faces, rows in charts or [(1, {})]])
        return found if own is None else troubled(own, found)

    return troubled(trouble, mixture([(in_tract(own, charts), faces) for faces, own, charts in tracts]))


def by_icepool(trouble, tracts):
    def mixture(parts):
        return icepool.Die([die for die, _ in parts], times=[faces for _, faces in parts])

    found = _check(trouble, tracts, icepool.Die, mixture)
    return {row: Fraction(ways, found.denominator()) for row, ways in found.items() if ways}


def by_dyce(trouble, tracts):
    found = _check(trouble, tracts, dyce.H, lambda parts: dyce.h.aggregate_weighted(parts))
    total = found.total
    return {row: Fraction(ways, total) for row, ways in found.items() if ways}


def from_frame(frame):
    rows = [*range(len(frame) - 1), NOTHING]
    return {row: Fraction(text) for row, text in zip(rows, frame.exact, strict=True) if text != "0"}
