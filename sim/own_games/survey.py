"""Plays a few random games, to learn which values a game's numbers take."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.batch.defaults import ASIDE
from sim.contract.game import Setup
from sim.kernel.chance import derive, uniform_below
from sim.kernel.jit import compiled
from sim.kernel.states import cells as at
from sim.kernel.structs import clone
from sim.own_games.record import LIST_FEATURES, part_of

_GAMES, _STEPS, _MOST_SETUPS = 60, 6000, 30


class Survey(NamedTuple):
    """By cell. A pile's cells above its top count as 0."""

    lowest: NDArray[np.int64]
    highest: NDArray[np.int64]
    features: int
    highest_parts: dict[tuple[int, int], int]  # by the kind of action and the place of the part


def survey(setups: Sequence[Setup], has_features: bool) -> Survey:
    game, setups = setups[0].game, setups[:: -(-len(setups) // _MOST_SETUPS)]
    deal, step = compiled(game.deal), compiled(game.step)
    lowest, highest = np.zeros((2, at.CELLS), np.int64)
    features = steps = 0
    actions: set[int] = set()
    for index in range(_GAMES):
        if steps > _STEPS and index >= len(setups):
            break
        table: Any = clone(setups[index % len(setups)].record)
        cells, end = np.ctypeslib.as_array(table.cells), steps + _STEPS
        deal(table, 0, ASIDE + index)
        while not table.outcome and steps < end:
            if has_features:
                step(table, LIST_FEATURES)
                features = max(features, table.cells[at.FEATURE_COUNT])
            np.minimum(lowest, cells, out=lowest)
            np.maximum(highest, cells, out=highest)
            actions.update(table.actions[: table.action_count])
            steps += 1
            step(table, table.actions[uniform_below(derive(0, steps), table.action_count)])
    parts: dict[tuple[int, int], int] = {}
    for action in actions:
        for place in range(1, 1 + at.MOST_PARTS):
            key = part_of(action, 0), place
            parts[key] = max(parts.get(key, 0), part_of(action, place))
    return Survey(lowest, highest, features, parts)
