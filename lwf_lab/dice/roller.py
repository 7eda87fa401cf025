"""Rolling at the table: each die is shown, and real dice can be typed in."""

from collections.abc import Iterable
from typing import NamedTuple

from lwf_lab.dice.expression import Dice
from lwf_lab.dice.streams import Stream
from lwf_lab.errors import LabError

TypedDice = str | Iterable[int]
"""Faces from real dice, in the order asked for, such as "7 3 42". The rest are rolled."""


class Roll(NamedTuple):
    """One die as it fell, and what it was rolled for."""

    purpose: str
    sides: int
    face: int

    def __str__(self) -> str:
        return f"{self.purpose} d{self.sides}: {self.face}".strip()


class Roller:
    """Uses the typed faces in order, then the stream, and remembers every die in `rolls`.

    Faces may be typed as text, such as "7, 3 00". As on real dice, zeros are the top face of a d10 or d100.
    """

    def __init__(self, stream: Stream, typed: TypedDice = ()) -> None:
        self.stream = stream
        self.rolls: list[Roll] = []
        words = typed.replace(",", " ").split() if isinstance(typed, str) else map(str, typed)
        self._typed = list(words)

    def die(self, sides: int, purpose: str = "") -> int:
        face = _face(self._typed.pop(0), sides, purpose) if self._typed else self.stream.die(sides)
        self.rolls.append(Roll(purpose, sides, face))
        return face

    def roll(self, dice: Dice | str, purpose: str = "") -> int:
        """The total of an expression."""
        dice = Dice.parse(dice) if isinstance(dice, str) else dice
        return dice.bonus + sum(
            self.die(sides, purpose) * (1 if count > 0 else -1)
            for count, sides in dice.terms
            for _ in range(abs(count))
        )


def _face(word: str, sides: int, purpose: str) -> int:
    if set(word) == {"0"} and str(sides).rstrip("0") == "1":
        return sides
    if not (word.isdecimal() and len(word) < 10 and 1 <= int(word) <= sides):
        raise LabError(f"A d{sides} cannot show {word[:20]}" + (f" ({purpose})." if purpose else "."))
    return int(word)
