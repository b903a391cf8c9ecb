"""Fits a policy's weights to one set-up by CMA-ES, within a budget of games."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from cmaes import CMA

from sim.batch.chunks import PROGRESS_UNIT, Match, Tally
from sim.batch.pool import play_all
from sim.core.contract import Setup
from sim.core.errors import InputError
from sim.core.players import Player
from sim.studies.limits import MOST_GAMES

POPULATION = 48
_WANTED_GENERATIONS = 120
_FEWEST_GAMES = 20  # for one candidate
_DECIMALS = 4


class Generation(NamedTuple):
    games: int  # played in this generation
    win_rate: float  # of its candidates, which scatter around the player
    player: Player


def _fitness(tally: Tally) -> float:
    """Progress tells candidates apart while none of them wins yet."""
    return (tally.wins + tally.progress / PROGRESS_UNIT) / tally.games


def evolve(
    setup: Setup, start: Player, budget: int, seed: int, threads: int
) -> Iterator[Generation]:
    """Each generation plays new games, the same for all candidates, that no run can reach."""
    parameters = start.policy.parameters(setup)
    if not parameters:
        raise InputError(f"the policy {start.name} has no weights to tune. Choose heuristic.")
    if budget < POPULATION * _FEWEST_GAMES:
        raise InputError(
            f"{budget} games are too few to tune on. Give {POPULATION * _FEWEST_GAMES}+."
        )
    origin = np.array([start.weights.get(name, p.default) for name, p in parameters.items()])
    spreads = np.array([parameter.spread for parameter in parameters.values()])

    def player_at(point: np.ndarray) -> Player:
        values = np.round(origin + spreads * point, _DECIMALS).tolist()
        return replace(
            start, weights={**start.weights, **dict(zip(parameters, values, strict=True))}
        )

    games = max(_FEWEST_GAMES, budget // (POPULATION * _WANTED_GENERATIONS))
    search = CMA(np.zeros(len(parameters)), 1.0, seed=seed % 2**32, population_size=POPULATION)
    for generation in range(budget // (POPULATION * games)):
        points = [search.ask() for _ in range(POPULATION)]
        matches = [Match(setup, player_at(point)) for point in points]
        first = MOST_GAMES + generation * games
        tallies = play_all(matches, seed, range(first, first + games), threads)
        search.tell([(point, -_fitness(t)) for point, t in zip(points, tallies, strict=True)])
        played = POPULATION * games
        yield Generation(played, sum(t.wins for t in tallies) / played, player_at(search.mean))
