"""Fits a policy's weights to some set-ups, within a budget of games.

Each generation nudges all weights at random, plays every nudge and its opposite on the same games,
and steps along the differences (an evolution strategy with mirrored samples).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sim.ai.players import Entry, Player
from sim.base.errors import InputError
from sim.batch.defaults import MOST_GAMES
from sim.batch.jobs import Arm, Job
from sim.batch.runner import Runner
from sim.contract.game import Setup
from sim.contract.policy import Parameter
from sim.stats.totals import NEITHER, PROGRESS_UNIT, Tally

_PAIRS = 48
_GAMES_A_CANDIDATE = 40
GAMES_A_GENERATION = 2 * _PAIRS * _GAMES_A_CANDIDATE
# In units of each weight's spread.
_NUDGE = 0.5
_FIRST_STEP = 0.2
_LAST_STEP = 0.04
_AVERAGED = 0.15  # the result is a running mean over about this share of the generations
_PROGRESS_WORTH = 2.0  # in wins
_DECIMALS = 4


class Search(NamedTuple):
    """All that the next generation takes from the earlier ones."""

    generations: int
    point: tuple[float, ...]
    settled: tuple[float, ...]


class Generation(NamedTuple):
    games: int  # played so far
    player: Player
    search: Search


def fitness_of(tally: Tally) -> float:
    """Progress tells candidates apart while none of them wins yet. A stall is worse than a loss."""
    stalls = sum(tally.outcomes[NEITHER:]) if tally.flat_pairs else 0
    return tally.wins + _PROGRESS_WORTH * tally.progress / PROGRESS_UNIT - stalls


def tunable(
    setup: Setup, player: Player, budget: int, shared: bool = False
) -> dict[str, Parameter]:
    """The weights to tune. Refuses a tuning that cannot start."""
    policy = player.policy
    parameters = policy.shared_parameters() if shared else policy.parameters(setup)
    if not parameters:
        mend = "Leave out --shared." if shared and policy.weight_names() else "Choose another."
        kind = "shared weights in this game" if shared and policy.weight_names() else "weights"
        raise InputError(f"the policy {policy.name} has no {kind}. {mend}")
    if budget < GAMES_A_GENERATION:
        raise InputError(f"{budget} games are too few. Give at least {GAMES_A_GENERATION}.")
    return parameters


def evolve(
    field: Sequence[Entry],
    start: Player,
    budget: int,
    runner: Runner,
    shared: bool = False,
    earlier: Search | None = None,
) -> Iterator[Generation]:
    """Each nudge plays one entry of the field, and only games beyond those of any run.

    `shared` tunes the weights that all decks share, and then every other rival plays the latest.
    `earlier` goes on from a generation of a call with the same arguments.
    """
    parameters = tunable(field[0].setup, start, budget, shared)
    origin = np.array([start.weights.get(name, p.default) for name, p in parameters.items()])
    spreads = np.array([parameter.spread for parameter in parameters.values()])

    def player_at(point: np.ndarray) -> Player:
        values = np.round(origin + spreads * point, _DECIMALS).tolist()
        tuned = dict(zip(parameters, values, strict=True))
        return replace(start, weights={**start.weights, **tuned})

    random = np.random.default_rng(runner.seed)
    order = np.random.default_rng([runner.seed, 1]).permutation(len(field))
    point = settled = np.zeros(len(parameters))
    if earlier:
        point, settled = np.array(earlier.point), np.array(earlier.settled)
    steps = np.linspace(_FIRST_STEP, _LAST_STEP, budget // GAMES_A_GENERATION)
    for generation, step in enumerate(steps):
        nudges = random.choice([-1.0, 1.0], (_PAIRS, len(parameters)))
        if earlier and generation < earlier.generations:
            continue  # drawing its nudges has brought the generator to where it was
        latest = player_at(point)
        jobs = []
        for pair, nudge in enumerate(nudges, start=generation * _PAIRS):
            setup, _, rival = field[order[pair % len(field)]]
            if rival and shared and (pair + pair // len(field)) % 2:
                rival = rival._replace(player=latest)
            players = (player_at(point + sign * _NUDGE * nudge) for sign in (1, -1))
            arms = tuple(Arm((Entry(setup, player, rival),)) for player in players)
            jobs.append(Job(arms, _games_for(pair, arms[0])))
        fitness = np.array([fitness_of(arm.tally) for job in runner.play(jobs) for arm in job])
        differences = fitness[0::2] - fitness[1::2]
        if differences.any():
            point = point + step * (differences @ nudges) / np.linalg.norm(differences)
        settled = settled + (point - settled) / (1 + _AVERAGED * generation)
        search = Search(generation + 1, tuple(point.tolist()), tuple(settled.tolist()))
        yield Generation(search.generations * GAMES_A_GENERATION, player_at(settled), search)


def _games_for(pair: int, arm: Arm) -> range:
    first = MOST_GAMES + pair * _GAMES_A_CANDIDATE
    return range(first, first + arm.indices_for(_GAMES_A_CANDIDATE))
