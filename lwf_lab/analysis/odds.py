"""Exact encounter odds as a DataFrame."""

from decimal import Decimal
from math import gcd, lcm
from numbers import Rational
from typing import Any

import numpy as np
import pandas as pd

from lwf_lab.errors import LabError, whole
from lwf_lab.rules import Ruleset
from lwf_lab.rules.checks import exact_odds
from lwf_lab.rules.ruleset import in_force
from lwf_lab.world import Domain, Place, Tract

NO_ENCOUNTER = "none"
MAX_CHECKS = 1_000_000
WHOLE_COLUMNS = ("low", "high", "zui")
_TEXT = pd.api.types.pandas_dtype("str")

Columns = dict[str, list[Any]]
"""Rows by column, as plain lists. A sweep joins thousands of these, and builds one frame."""


def encounter_odds(place: Place, rules: Ruleset | None = None, checks: int = 1) -> pd.DataFrame:
    """A row for each chart entry, and one of category `none` for no encounter.

    `probability` and `exact` are per check, and `exact` sums to exactly 1. `at_least_once` is the chance
    of that row in `checks` checks; for the last row, that is at least one quiet check, not all quiet.
    """
    check_place(place)
    return odds_frame(odds_columns(place, in_force(rules), whole("checks", checks, 1, MAX_CHECKS)))


def odds_columns(place: Place, rules: Ruleset, checks: int) -> Columns:
    odds = exact_odds(place, rules)
    outcomes = lcm(*{row.outcomes for row in odds})
    ways = [row.ways * (outcomes // row.outcomes) for row in odds]
    ways.append(outcomes - sum(ways))
    exact = {count: _fraction(count, outcomes) for count in set(ways)}
    probability = [count / outcomes for count in ways]
    entries = [row.entry for row in odds]
    return {
        "tract": [row.tract.name for row in odds] + [""],
        "category": [entry.content.kind for entry in entries] + [NO_ENCOUNTER],
        "entry": [entry.content.name for entry in entries] + [""],
        "low": [entry.low for entry in entries] + [None],
        "high": [entry.high for entry in entries] + [None],
        "zui": [entry.zui for entry in entries] + [None],
        "probability": probability,
        "exact": [exact[count] for count in ways],
        "at_least_once": [1 - (1 - chance) ** checks for chance in probability],
    }


def odds_frame(columns: Columns) -> pd.DataFrame:
    """One place's `odds_columns` as a frame. Typed arrays spare pandas from inferring each column."""
    missing = np.arange(len(columns["entry"])) == len(columns["entry"]) - 1

    def array(name: str, values: list[Any]) -> Any:
        if name in WHOLE_COLUMNS:
            return pd.arrays.IntegerArray(np.array([*values[:-1], 0], dtype=np.int64), missing.copy())
        return pd.array(values, dtype=_TEXT) if isinstance(values[0], str) else np.array(values)

    return pd.DataFrame({name: array(name, values) for name, values in columns.items()}, copy=False)


def check_place(place: object) -> None:
    if not isinstance(place, Tract | Domain):
        raise LabError(f"Odds need a Tract or a Domain, not a {type(place).__name__}.")


def fraction_text(number: Rational) -> str:
    """Through Decimal, since Python refuses to write a very long int."""
    top, bottom = (Decimal(int(part)) for part in (number.numerator, number.denominator))
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"


def _fraction(ways: int, outcomes: int) -> str:
    common = gcd(ways, outcomes)
    return f"{ways // common}/{outcomes // common}" if outcomes != common else str(ways // common)
