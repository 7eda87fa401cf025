from fractions import Fraction

import pytest

from lwf_lab import Ruleset
from lwf_lab.rules import nodes, peoples
from lwf_lab.world import Node, Populace, Stats
from lwf_lab.world.terms import MATERIALS, SCALES

RULES = Ruleset()


def test_a_hundred_people_in_groups_of_twelve():
    assert peoples.mobilise(100, 12) == (8, 4)


def test_one_scavenger_in_ten_is_found_dead():
    assert peoples.found_dead(Stats(effort=1), RULES) == Fraction(1, 10)


def test_health_defaults_to_a_box_per_effort():
    assert [peoples.health_boxes(Stats(effort=2, health=health), RULES) for health in (None, 1)] == [2, 1]


def test_each_open_chakra_brings_a_slumbering_one_up_to_seven():
    assert [peoples.slumbering_chakra(Stats(chakra=n), RULES) for n in range(8)] == [0, 1, 2, 3, 3, 2, 1, 0]


@pytest.mark.parametrize(("held", "after"), [(("a",), ("a", "new")), (("a", "b"), ("b", "new"))])
def test_a_new_fashion_pushes_out_the_oldest_only_when_full(held, after):
    people = Populace(name="p", slots=2, fashions=held)
    assert peoples.with_custom(people, "fashions", "new", RULES).fashions == after


def test_limits_and_deposits():
    assert [nodes.limit(Node(name="n", material=each), RULES) for each in MATERIALS] == [1, 2, 3, 4, 5]
    assert [nodes.deposit_dice(scale, RULES).mean for scale in SCALES] == [5.5, 27.5, 50.5, 500.5, 5000.5]
    assert nodes.deposit_dice("room", RULES).chance(25, 50) == Fraction(33753, 50000)


@pytest.mark.parametrize(
    ("parts", "units"),
    [
        ({"material": "stone", "labourers": 29}, 2),
        ({"material": "stone", "labourers": 500}, 3),
        ({"supply": "deposit", "deposit": 40, "labourers": 70}, 7),
        ({"supply": "deposit", "deposit": 4, "labourers": 70}, 4),
    ],
)
def test_output_is_the_least_of_labour_and_supply(parts, units):
    assert nodes.output(Node(name="n", **parts), RULES) == units
