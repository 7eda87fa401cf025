"""Exact encounter odds as a DataFrame."""

from math import gcd, lcm

import numpy as np
import pandas as pd

from lwf_lab.errors import LabError
from lwf_lab.rules import DEFAULT_RULES, Ruleset
from lwf_lab.rules.checks import exact_odds
from lwf_lab.world import Domain, Place, Tract

NO_ENCOUNTER = "none"
MAX_CHECKS = 1_000_000


def encounter_odds(place: Place, rules: Ruleset | None = None, checks: int = 1) -> pd.DataFrame:
    """A row for each chart entry, and one of category `none` for no encounter.

    `probability` and `exact` are per check, and `exact` sums to exactly 1. `at_least_once` is the chance
    of that row in `checks` checks; for the last row, that is at least one quiet check, not all quiet.
    """
    if not isinstance(place, Tract | Domain):
        raise LabError(f"Odds need a Tract or a Domain, not a {type(place).__name__}.")
    if not isinstance(checks, int | np.integer) or not 1 <= checks <= MAX_CHECKS:
        raise LabError(f"checks should be a whole number from 1 to {MAX_CHECKS:,}, not {checks!r}.")
    odds = exact_odds(place, rules or DEFAULT_RULES)
    whole = lcm(*{row.outcomes for row in odds})
    ways = [row.ways * (whole // row.outcomes) for row in odds]
    ways.append(whole - sum(ways))
    probability = np.array([count / whole for count in ways])
    entries = [row.entry for row in odds]
    missing = np.arange(len(ways)) == len(odds)

    def numbers(values: list[int]) -> pd.arrays.IntegerArray:
        return pd.arrays.IntegerArray(np.array([*values, 0], dtype=np.int64), missing.copy())

    return pd.DataFrame(
        {
            "tract": [row.tract.name for row in odds] + [""],
            "category": [entry.content.kind for entry in entries] + [NO_ENCOUNTER],
            "entry": [entry.content.name for entry in entries] + [""],
            "low": numbers([entry.low for entry in entries]),
            "high": numbers([entry.high for entry in entries]),
            "zui": numbers([entry.zui for entry in entries]),
            "probability": probability,
            "exact": [_fraction(count, whole) for count in ways],
            "at_least_once": 1 - (1 - probability) ** checks,
        },
        copy=False,
    )


def _fraction(ways: int, whole: int) -> str:
    common = gcd(ways, whole)
    return f"{ways // common}/{whole // common}" if whole != common else str(ways // common)
