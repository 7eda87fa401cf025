from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lwf_lab import LabError
from lwf_lab.dice import Dice, Roller, Stream


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("2D6", 2 @ icepool.d6),
        ("d%", icepool.d100),
        ("3d10 - 1d4 + 2", 3 @ icepool.d10 - icepool.d4 + 2),
        ("10 - d6", 10 - icepool.d6),
        ("7", icepool.Die([7])),
    ],
)
def test_distributions_agree_with_icepool(text, reference):
    dice = Dice.parse(text)
    assert dice.distribution() == {total: reference.probability(total) for total in reference}
    assert dice.mean == reference.mean()


def test_the_chance_of_a_range_ignores_totals_that_cannot_be_rolled():
    assert Dice.parse("2d6").chance(10, 99) == Fraction(6, 36)
    assert Dice.parse("d20").chance(21, 30) == 0


@pytest.mark.parametrize("text", ["", "d", "2d", "d0", "1 2", "2d6+", "999999999d999999999", "1001d6", "2x6"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(LabError):
        Dice.parse(text)


@given(st.text("0123456789dD+-% −x", max_size=14) | st.text(max_size=10))
def test_any_text_gives_dice_within_their_bounds_or_a_lab_error(text):
    with suppress(LabError):
        dice = Dice.parse(text)
        assert dice.lowest <= Roller(Stream(text)).roll(dice) <= dice.highest
        assert Dice.parse(str(dice)) == dice


def test_typed_dice_come_first_and_zeros_are_the_top_face():
    roller = Roller(Stream(1), "7, 0 00")
    assert [roller.die(10), roller.die(10), roller.die(100)] == [7, 10, 100]
    with pytest.raises(LabError, match="A d10 cannot show 11"):
        Roller(Stream(1), "11").die(10)


def test_a_ranking_keeps_its_order_when_a_row_is_added():
    rows = list("abcdefgh")
    assert [row for row in Stream("k").ranked([*rows, "z"]) if row != "z"] == Stream("k").ranked(rows)
