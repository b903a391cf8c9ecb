"""Whole games of any kind, with the invariants checked in compiled code after every action."""

from collections.abc import Callable
from typing import TypeVar

import allure_invariants
import eternal_invariants
import invariants

from sim.base.errors import RunawayError
from sim.contract.game import Machine
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import clone

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")
_CHECKS = {
    "solo": invariants.check,
    "duel": invariants.check,
    "second-edition": invariants.check_second,
    "eternal": eternal_invariants.check_record,
    "allure": allure_invariants.check_record,
}


@kernel
def play_checked(
    game: Record,
    memory: Memory,
    other_memory: Memory,
    deal: Callable[[Record, int, int], None],
    step: Callable[[Record, int], None],
    choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    check: Callable[[Record], None],
    seed: int,
    games: int,
) -> int:
    finished = 0
    for index in range(games):
        deal(game, seed, index)
        for _ in range(1_000_000):
            game.decisions += 1
            own = other_memory if game.seat else memory
            choice = choose(game, own, step) if game.action_count > 1 else 0
            step(game, game.actions[choice])
            check(game)
            if game.outcome:
                finished += 1
                break
        if not game.outcome:
            raise RunawayError("the game does not end")
    return finished


def games_finished(match, games, seed=0, step=None):
    setup, policy = match.setup, match.player.policy
    game, kind = setup.game, type(setup.record)
    kernels = compiled(game.deal), compiled(step or game.step), policy.ready_to_choose(kind)
    memory = other = policy.memory(setup, match.player.weights)
    if match.rival:
        other = policy.memory(setup.other_side(), match.rival.player.weights)
    play = compiled(play_checked, Record=kind, Memory=policy.memory_hint(kind))
    check = compiled(_CHECKS[game.name])
    return play(clone(setup.record), memory, other, *kernels, check, seed, games)
