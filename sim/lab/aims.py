"""What a search for settings aims at, and whether fresh games bear it out."""

from typing import Annotated, NamedTuple

from sim.base.errors import InputError
from sim.base.names import fold, parse_count, shorten
from sim.contract.game import WINS
from sim.lab.amounts import amount
from sim.lab.option_types import One, Option
from sim.stats.estimates import CANNOT_TELL, Estimate

LEVELS = {"easy": "75%", "normal": "50%", "hard": "25%"}
TOLERANCE = 0.05  # in wins, or else as a share of the target
ON_TARGET, TOO_LONG, OUT_OF_REACH = "on target", "too long", "out of reach"
VERDICTS = {
    CANNOT_TELL: "the interval crosses the edge of the tolerance, or another setting's does. "
    "More games narrow it.",
    "not confirmed": "it was on target in the search, but not on fresh games.",
    OUT_OF_REACH: "no setting that the search tried is on target, and the nearest is shown. "
    "Allow other knobs or wider ranges, or raise --tolerance.",
    "budget spent": "the search ended early, and the nearest setting so far is shown. "
    "Raise --budget, or narrow the ranges.",
    TOO_LONG: "its games last longer than --max-turns, so it is not accepted. "
    "Allow a knob that shortens them.",
}
Tolerance = Annotated[One, Option("How near is near enough. Default: 5%.", "MARGIN")]
MaxTurns = Annotated[One, Option("Accept only settings whose mean length is within this.", "N")]


class Aim(NamedTuple):
    target: float
    tolerance: float
    max_turns: int | None = None

    def excess(self, turns: float) -> float:
        return max(turns - self.max_turns, 0.0) if self.max_turns else 0.0


class Search(NamedTuple):
    """How one ended."""

    is_on_target: bool
    is_exhaustive: bool  # the budget did not end it
    is_sure: bool = True  # every other setting that it played is clearly off target


def max_turns_of(raw: object) -> int | None:
    return None if raw is None else parse_count("max turns", raw, 1, 1_000_000)


def verdict(fresh: Estimate, turns: float, aim: Aim, search: Search) -> str:
    low, high = aim.target - aim.tolerance, aim.target + aim.tolerance
    if aim.excess(turns):
        return TOO_LONG
    if low <= fresh.low and fresh.high <= high:
        return ON_TARGET
    if fresh.high >= low and fresh.low <= high:
        return CANNOT_TELL
    if search.is_on_target:
        return "not confirmed"
    if not search.is_exhaustive:
        return "budget spent"
    return OUT_OF_REACH if search.is_sure else CANNOT_TELL


def read_targets(given: list[str] | None, metric: str) -> dict[str, float]:
    """By name; one without a name is called by its value."""
    if given is None and metric != WINS:
        raise InputError(f"there is no target for {metric}. Give one with --target.")
    targets: dict[str, float] = {}
    for text in ["50%"] if given is None else given:
        name, _, raw = (part.strip() for part in text.rpartition("="))
        if not name and fold(raw) in LEVELS and metric == WINS:
            name, raw = fold(raw), LEVELS[fold(raw)]
        value = amount("target", raw, metric)
        name = name or (f"{100 * value:g}%" if metric == WINS else f"{value:g}")
        if name in targets:
            raise InputError(f"the target {shorten(name)} is given twice. Keep one.")
        targets[name] = value
    if not targets:
        raise InputError("there is no target. Give one, such as 50%.")
    return targets
