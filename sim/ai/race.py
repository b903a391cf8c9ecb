"""Picks the best of some candidates by rolling them forward, and drops the hopeless ones early.

All candidates of a heat meet the same cards and dice, so only their differences are noisy. Each
starts with a lead or a lag by its prior score, which counts as so many heats.
"""

from math import sqrt
from typing import Annotated

from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, struct

MOST_RUNNERS = 24
_SPREADS_TRUST = 3.0  # in heats

ByRunner = Annotated[Array[float], MOST_RUNNERS]


@struct
class Race(Struct):
    """Priors, results and spreads are chances of winning."""

    trust: float  # in the priors, in heats
    doubt: float  # standard errors by which a runner may lag and stay in
    indifference: float  # a gain that is not worth more heats
    spread: float  # of the difference between two results, until the heats tell
    runners: int  # a bit for each that is still in
    count: int
    heats: int
    priors: ByRunner
    results: ByRunner  # of the latest heat
    sums: ByRunner
    squares: Annotated[Array[ByRunner], MOST_RUNNERS]  # of the differences, for each pair


@kernel
def start_race(race: Race, count: int) -> None:
    """The priors and the spread come first."""
    race.count, race.runners, race.heats = count, (1 << count) - 1, 0
    for runner in range(count):
        race.sums[runner] = 0.0
        for rival in range(count):
            race.squares[runner][rival] = 0.0
    _drop_laggards(race)


@kernel
def end_heat(race: Race) -> None:
    """Once every runner that is still in has its result."""
    race.heats += 1
    for runner in range(race.count):
        race.sums[runner] += race.results[runner]
        for rival in range(race.count if race.runners >> runner & 1 else 0):
            race.squares[runner][rival] += (race.results[runner] - race.results[rival]) ** 2
    _drop_laggards(race)


@kernel
def _standing(race: Race, runner: int) -> float:
    return (race.trust * race.priors[runner] + race.sums[runner]) / (race.trust + race.heats)


@kernel
def leader(race: Race) -> int:
    best = -1
    for runner in range(race.count):
        is_better = best < 0 or _standing(race, runner) > _standing(race, best)
        if race.runners >> runner & 1 and is_better:
            best = runner
    return best


@kernel
def _drop_laggards(race: Race) -> None:
    best = leader(race)
    for runner in range(race.count):
        if runner == best or not race.runners >> runner & 1:
            continue
        scatter = race.squares[runner][best]
        scatter -= (race.sums[runner] - race.sums[best]) ** 2 / max(race.heats, 1)
        variance = (_SPREADS_TRUST * race.spread**2 + max(scatter, 0.0)) / (
            _SPREADS_TRUST + max(race.heats - 1, 0)
        )
        hope = race.doubt * sqrt(variance / (race.trust + race.heats))
        if _standing(race, runner) + hope < _standing(race, best) + race.indifference:
            race.runners ^= 1 << runner
