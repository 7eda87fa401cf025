"""Random tables: dice, and rows that each take a range of totals."""

from fractions import Fraction
from itertools import accumulate

from pydantic import BaseModel, ConfigDict, Field, field_validator

from lwf_lab.dice.expression import Dice

MAX_ROWS = 10_000


class Row(BaseModel):
    """The result for the totals from `low` to `high`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    low: int
    high: int
    text: str


class RollTable(BaseModel):
    """A GM's table, kept as written: it may have gaps and overlaps."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    dice: str
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)

    @field_validator("dice")
    @classmethod
    def _spelled_one_way(cls, text: str) -> str:
        return str(Dice.parse(text))

    def chances(self) -> list[Fraction]:
        """For each row, the chance that one roll lands in its range."""
        dice = Dice.parse(self.dice)
        if dice.flat:
            return [dice.chance(row.low, row.high) for row in self.rows]
        below = [Fraction(0), *accumulate(dice.distribution().values())]

        def under(total: int) -> Fraction:
            return below[max(0, min(total - dice.lowest, len(below) - 1))]

        return [under(max(row.high + 1, row.low)) - under(row.low) for row in self.rows]

    def rows_at(self, total: int) -> list[Row]:
        """The rows for a total: none in a gap, several in an overlap."""
        return [row for row in self.rows if row.low <= total <= row.high]
