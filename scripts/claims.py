"""Verdicts on the three claims of the solo scenario's author. Each rests on whole intervals."""

import statistics
from collections.abc import Sequence

from sim.contract.game import Row
from sim.stats.estimates import CANNOT_TELL

HOLDS, FAILS = "holds", "does not hold"
FIRST_DECK = "Shadow Elves"
_EVEN = 0.5
_MANY = 0.25  # of the factions


def good_first_deck(rows: Sequence[Row]) -> str:
    """It wins more than the median of the other factions."""
    (own,) = (row for row in rows if row["faction"] == FIRST_DECK)
    median = statistics.median(row["win_rate"] for row in rows if row is not own)
    return HOLDS if own["ci_low"] > median else FAILS if own["ci_high"] < median else CANNOT_TELL


def harder_without_malidala(swaps: Sequence[Row]) -> str:
    """Every champion in her place lowers the win rate."""
    lower = sum(swap["ci_high"] < 0 for swap in swaps)
    higher = sum(swap["ci_low"] > 0 for swap in swaps)
    if lower == len(swaps):
        return HOLDS
    if lower:
        return f"holds for {lower} of the {len(swaps)} champions that can replace her"
    return FAILS if higher else CANNOT_TELL


def hard_pressed(rows: Sequence[Row]) -> list[Row]:
    """The factions that clearly lose most of their games."""
    return [row for row in rows if row["ci_high"] < _EVEN]


def hard_for_many(plain: Sequence[Row], strong: Sequence[Row]) -> str:
    """A quarter of the factions lose most of their games, with either of two players."""

    def are_many(rows: Sequence[Row]) -> bool:
        return len(hard_pressed(rows)) >= _MANY * len(rows)

    if are_many(plain):
        return HOLDS if are_many(strong) else "holds only for the plainer player"
    may_be_hard = sum(row["ci_low"] < _EVEN for row in plain)
    return CANNOT_TELL if may_be_hard >= _MANY * len(plain) else FAILS
