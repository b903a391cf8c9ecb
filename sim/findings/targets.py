"""The band of win rates that a designer aims for."""

from typing import NamedTuple

from sim.contract.game import Row

BELOW, WITHIN, ABOVE, UNSURE = "below", "within", "above", "cannot tell"


class Band(NamedTuple):
    target: float = 0.5
    tolerance: float = 0.05

    @property
    def low(self) -> float:
        return max(self.target - self.tolerance, 0.0)

    @property
    def high(self) -> float:
        return min(self.target + self.tolerance, 1.0)

    def __str__(self) -> str:
        return f"{100 * self.low:.4g}-{100 * self.high:.4g}%"

    def place_of(self, row: Row) -> str:
        """Only the whole interval counts."""
        if row["ci_low"] is None:
            return UNSURE
        if row["ci_high"] < self.low:
            return BELOW
        if row["ci_low"] > self.high:
            return ABOVE
        return WITHIN if self.low <= row["ci_low"] and row["ci_high"] <= self.high else UNSURE
