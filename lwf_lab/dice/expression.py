"""Dice expressions such as `2d10 + 3`, and their exact distributions."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from lwf_lab.errors import LabError

MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_EXACT_SPAN = 2_000

Distribution = dict[int, Fraction]

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)|([0-9]+))")


@dataclass(frozen=True)
class Dice:
    """A sum of dice and a bonus. A term is (count, sides); a negative count subtracts."""

    terms: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    @staticmethod
    def parse(text: str) -> "Dice":
        """Read `d100`, `2D6`, `d%`, `3d10 - 1d4 + 2` or a plain number."""
        tidy = re.sub(r"\s*([-+d])\s*", r"\1", text[:201].strip().lower().replace("−", "-"))
        signed = tidy if tidy.startswith(("+", "-")) else f"+{tidy}"
        if len(text) > 200 or _TERM.sub("", signed):
            raise LabError(f"{text[:40]!r} is not a dice expression. Write it like 2d10+3.")
        terms, bonus = [], 0
        for sign, count, sides, number in _TERM.findall(signed):
            if number:
                bonus += int(sign + number)
            else:
                terms.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
        if sum(abs(count) for count, _ in terms) > MAX_DICE:
            raise LabError(f"{text!r} is over the limit of {MAX_DICE:,} dice.")
        if not all(1 <= sides <= MAX_SIDES for _, sides in terms):
            raise LabError(f"{text!r}: a die has from 1 to {MAX_SIDES:,} sides.")
        return Dice(tuple(term for term in terms if term[0]), bonus)

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.terms)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(count, count * sides) for count, sides in self.terms)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(count, count * sides) for count, sides in self.terms)

    @property
    def mean(self) -> Fraction:
        return self.bonus + Fraction(sum(count * (sides + 1) for count, sides in self.terms), 2)

    def distribution(self) -> Distribution:
        """The exact chance of each total, lowest first."""
        return dict(_distribution(self))

    def chance(self, low: int, high: int) -> Fraction:
        """The exact chance of a total from `low` to `high`, both included."""
        low, high = max(low, self.lowest), min(high, self.highest)
        if self.flat:
            return Fraction(max(0, high - low + 1), self.highest - self.lowest + 1)
        chances = _distribution(self)
        return sum((chances[total] for total in range(low, high + 1)), Fraction(0))

    @property
    def flat(self) -> bool:
        return sum(abs(count) for count, _ in self.terms) <= 1


@lru_cache(maxsize=64)
def _distribution(dice: Dice) -> Distribution:
    totals = range(dice.lowest, dice.highest + 1)
    if dice.flat:
        return dict.fromkeys(totals, Fraction(1, len(totals)))
    if len(totals) > MAX_EXACT_SPAN:
        raise LabError(f"{dice} has {len(totals):,} totals; exact odds stop at {MAX_EXACT_SPAN:,}.")
    from dyce import H  # half a second to import, and most work needs only single dice

    total = H({dice.bonus: 1})
    for count, sides in dice.terms:
        total = total + count @ H(sides) if count > 0 else total - -count @ H(sides)
    ways = total.total
    return {outcome: Fraction(count, ways) for outcome, count in sorted(total.items())}
