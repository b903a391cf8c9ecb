"""The exact solution of Pig, and strategies for it as tables."""

from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Int8, Struct, struct

Rolls = NDArray[np.bool_]  # by my score, the other's and the pot: whether to roll
_POLICY = """from pathlib import Path

import numpy as np
from numba import njit

ROLLS = np.load(Path(__file__).with_name("{table}"))


@njit
def choose(view, actions):
    return actions[len(actions) - 1 if ROLLS[view.me.score, view.foe.score, view.pot] else 0]
"""
_MOST, _BEST, _SETTLED = 100, 2, 1e-12
_ByPot = Annotated[Array[float], _MOST]
_Choices = Annotated[Array[Int8], _MOST]  # 0 holds, 1 rolls


@struct
class _Solution(Struct):
    """By the seat to move, its score, the other's and the pot."""

    chances: Annotated[Array[Annotated[Array[Annotated[Array[_ByPot], _MOST]], _MOST]], 2]
    choices: Annotated[Array[Annotated[Array[Annotated[Array[_Choices], _MOST]], _MOST]], 2]


@kernel
def _sweep(solution: _Solution, target: int, seat: int, mine: int, theirs: int) -> float:
    """Values each pot of one turn, and returns how much the turn's start has changed."""
    own, others = solution.chances[seat][mine][theirs], solution.chances[1 - seat][theirs]
    before = own[0]
    for pot in range(target - 1 - mine, -1, -1):
        roll = 1 - others[mine][0]
        for face in range(2, 7):
            roll += own[pot + face] if mine + pot + face < target else 1.0
        hold = 1 - others[mine + pot][0] if pot else roll / 6
        choice = solution.choices[seat][mine][theirs][pot]
        own[pot] = max(roll / 6, hold) if choice == _BEST else roll / 6 if choice else hold
    return abs(own[0] - before)


@kernel
def _iterate(solution: _Solution, target: int) -> None:
    """Scores never fall, so each pair of them is settled after all the higher ones."""
    for first in range(target - 1, -1, -1):
        for second in range(target - 1, -1, -1):
            change = 1.0
            while change > _SETTLED:
                change = _sweep(solution, target, 0, first, second)
                change += _sweep(solution, target, 1, second, first)


def solve(target: int, *strategies: Rolls | None) -> NDArray[np.float64]:
    """The chances of `_Solution`, by value iteration. A seat without a strategy plays its best."""
    solution = _Solution()
    choices = np.ctypeslib.as_array(solution.choices)[:, :target, :target, :target]
    choices[:] = _BEST
    for seat, rolls in enumerate(strategies):
        choices[seat] = _BEST if rolls is None else rolls
    compiled(_iterate)(solution, target)
    return np.array(np.ctypeslib.as_array(solution.chances)[:, :target, :target, :target])


def exact_rate(target: int, strategy: Rolls, other: Rolls | None = None) -> float:
    """From both seats alike. By default against the best reply to it."""
    chances = solve(target, strategy, other)[:, 0, 0, 0]
    return float(chances[0] + 1 - chances[1]) / 2


def perfect(target: int) -> Rolls:
    chances = solve(target)[0]
    mine, theirs, pot = np.indices((target,) * 3)
    hold = 1 - chances[theirs, np.minimum(mine + pot, target - 1), 0]
    rolls: Rolls = (chances > hold + 1e-9) | (pot == 0)
    return rolls


def write_policy(path: Path, rolls: Rolls) -> Path:
    """As a user's compiled policy."""
    np.save(path.with_suffix(".npy"), rolls)
    path.write_text(_POLICY.format(table=path.with_suffix(".npy").name))
    return path
