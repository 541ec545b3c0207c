"""Par: the misses that a perfect house can force on a perfect player."""

from typing import NamedTuple

PAR_FOR_A_SPARE_LIFE = 3


class Par(NamedTuple):
    """What has been proved: par is at least `low` and at most `high`."""

    low: int
    high: int

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def fair_lives(self) -> int:
        """Enough to be sure of a win, and a spare life for every three of par."""
        return self.high + 1 + self.high // PAR_FOR_A_SPARE_LIFE

    def within(self, other: "Par") -> "Par":
        """What two proofs show together."""
        return Par(max(self.low, other.low), min(self.high, other.high))

    def __str__(self) -> str:
        return str(self.high) if self.exact else f"{self.low}-{self.high}"
