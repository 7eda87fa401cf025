"""The roller, the exact odds and the simulation are one procedure."""

from collections import Counter
from math import comb
from threading import Event

import numpy as np
import pytest

import lwf_lab as lwf
from lwf_lab.analysis.runs import Cancelled
from lwf_lab.dice import Roller, Stream
from lwf_lab.rules.checks import exact_odds, roll_check
from lwf_lab.world import Creature, Domain, Field, Hazard, Tract
from tests.lab.second_opinion import by_dyce, by_icepool, from_frame, plain_charts

READINGS = [
    {},
    {"encounters.empty_category": "nothing", "encounters.chart_split": "even"},
    {"encounters.second_trouble_roll": True, "encounters.categories_savage": (0, 7, 0, 3)},
]


def agrees(counts, chances):
    """Every count is within 4.5 standard errors, and what cannot happen never does."""
    counts, chances = np.asarray(counts), np.asarray(chances)
    means = counts.sum() * chances
    return (abs(counts - means) <= 4.5 * np.sqrt(means * (1 - chances)) + (chances > 0)).all()


@pytest.mark.parametrize("changes", READINGS)
def test_roller_odds_and_simulation_agree(savage, tract, changes):
    rules = lwf.Ruleset().changed(changes)
    for place in (savage, Domain(name="Realm", tracts=(savage, tract, Tract(name="Void", barbary="savage")))):
        odds, roller = lwf.encounter_odds(place, rules), Roller(Stream("agree"))
        assert (
            from_frame(odds)
            == by_icepool(*plain_charts(place, rules))
            == by_dyce(*plain_charts(place, rules))
        )
        assert agrees(lwf.simulate(place, 1_500_000, rules=rules)["count"], odds.probability)
        rolled = (roll_check(place, rules, roller) for _ in range(2_500))
        met = Counter(each and each.entry.content.id for each in rolled)
        rows = [each.entry.content.id for each in exact_odds(place, rules)]
        assert agrees([met[row] for row in (*rows, None)], odds.probability)


def test_the_worked_example(savage):
    rolled = lwf.simulate(savage, checks=1_000_000)
    assert rolled.drop(columns="count").equals(lwf.encounter_odds(savage, checks=1_000_000))
    assert rolled["count"].sum() == 1_000_000
    assert agrees(
        rolled["count"], [8 / 45] * 2 + [136 / 1125, 136 / 1125, 128 / 1125] + [1 / 45] * 4 + [1 / 5]
    )


def test_long_weighted_and_empty_charts():
    crowd = Field(name="Pit", inhabitants=tuple(Creature(name=f"Rat {n}") for n in range(150)))
    hazards = (Hazard(name="Fog", weight=70_000), Hazard(name="Hail", weight=30_001))
    for place in (
        Tract(name="Full", fields=(crowd,), hazards=hazards),
        Tract(name="Void"),
        Domain(name="None"),
    ):
        rolled = lwf.simulate(place, 300_000)
        assert agrees(rolled["count"], rolled.probability)


def test_a_seed_repeats(domain):
    first, again, other = (lwf.simulate(domain, 1_000, seed)["count"].tolist() for seed in (7, "7", "ash"))
    assert first == again != other


def test_evenings_are_binomial(savage):
    evenings = lwf.simulate_evenings(savage, 200_000, checks=6)
    assert agrees(np.bincount(evenings.encounters), [comb(6, n) * 0.8**n * 0.2 ** (6 - n) for n in range(7)])
    per_check = 2 * (16 / 45 + 4 / 45) + (2 * 136 + 4 * 136 + 6 * 128) / 1125
    assert evenings.zui.mean() == pytest.approx(6 * per_check, rel=0.005)
    assert set(evenings.worst) == {0, 2, 4, 6}


def test_progress_and_cancel(savage):
    stop, seen = Event(), []
    with pytest.raises(Cancelled):
        lwf.simulate(
            savage, 10**9, progress=lambda done, _: (seen.append(done), done and stop.set()), cancel=stop
        )
    assert seen == [0, 1_000_000]


@pytest.mark.parametrize("checks", [0, -1, 1.5, "many", 10**9 + 1])
def test_bad_counts_are_refused(savage, checks):
    with pytest.raises(lwf.LabError, match="whole number from 1 to"):
        lwf.simulate(savage, checks)


def test_rules_must_be_a_ruleset():
    tract = lwf.generate_tract(seed=1)
    for call in (lwf.encounter_odds, lwf.simulate, lwf.simulate_evenings):
        with pytest.raises(lwf.LabError, match="rules should be a Ruleset, not a str"):
            call(tract, rules="gentle")
    with pytest.raises(lwf.LabError, match="rules should be a Ruleset"):
        lwf.measures.trouble(rules="gentle")
