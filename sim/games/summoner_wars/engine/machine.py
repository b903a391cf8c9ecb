"""The step machine: apply one action, then play on to the next decision."""

from sim.base.errors import RunawayError
from sim.games.summoner_wars.abilities.scripts import answer_script, run_discard_event, run_script
from sim.games.summoner_wars.abilities.uses import offer_uses, use
from sim.games.summoner_wars.abilities.windows import answer_window, run_window
from sim.games.summoner_wars.engine.actions import Action, Kind, kind_of, number_of
from sim.games.summoner_wars.engine.combat import run_attack
from sim.games.summoner_wars.engine.dice import answer_reroll, run_reroll
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.horde import (
    run_attack_sweep,
    run_march,
    run_move_sweep,
    run_wave,
)
from sim.games.summoner_wars.engine.life import refresh_life, settle_life
from sim.games.summoner_wars.engine.movement import answer_move, run_move, usable_in_mid_move
from sim.games.summoner_wars.engine.outcomes import check_end
from sim.games.summoner_wars.engine.second.attacks import answer_target, run_second_attack
from sim.games.summoner_wars.engine.second.walks import run_walk
from sim.games.summoner_wars.engine.state import NO_CARD, Frame, Game, Operation, is_second
from sim.games.summoner_wars.engine.turn import answer_turn, run_turn
from sim.games.summoner_wars.engine.wounds import run_wounds
from sim.kernel.kernels import kernel
from sim.kernel.switches import switched_on

_MOST_OPERATIONS = 100_000  # between two decisions


@kernel
def step(game: Game, action: Action) -> None:
    """Take one of the listed actions. Afterwards the game is over or lists the next ones."""
    if game.rules.is_second != is_second(game):
        raise ValueError("this step was compiled for the other edition")
    game.action_count = 0
    _apply(game, top_frame(game), action)
    _play_on(game)


@kernel
def _apply(game: Game, frame: Frame, action: Action) -> None:
    if frame.operation == Operation.TURN:
        answer_turn(game, frame, action)
    elif frame.operation == Operation.SCRIPT:
        answer_script(game, frame, action)
    elif frame.operation == Operation.TRIGGERS:
        answer_window(game, frame, action)
    elif frame.operation == Operation.REROLL:
        answer_reroll(game, frame, action)
    elif is_second(game):
        answer_target(game, frame, action)
    elif kind_of(action) == Kind.USE:
        use(game, number_of(action), frame.card, NO_CARD, frame.side)
    else:
        answer_move(frame, action)


@kernel
def _play_on(game: Game) -> None:
    for _ in range(_MOST_OPERATIONS):
        if not game.outcome:
            check_end(game)
        if game.rules.minds_life and not game.outcome:
            settle_life(game)
        if game.outcome or game.depth <= game.floor:
            return
        frame = top_frame(game)
        if frame.operation == Operation.TURN:
            run_turn(game, frame)
        elif Operation.ATTACK < frame.operation < Operation.MOVE_SWEEP:
            _run_ability(game, frame)
        elif is_second(game):
            _run_second(game, frame)
        elif frame.operation == Operation.MOVE:
            run_move(game, frame)
            if game.action_count:
                offer_uses(game, frame.card, usable_in_mid_move(game, frame), frame.side)
        elif frame.operation == Operation.ATTACK:
            run_attack(game, frame)
        else:
            _run_horde(game, frame)
        if game.action_count:
            if not game.rules.minds_life or not refresh_life(game):
                return
            game.action_count = 0  # they are listed again once that is settled
    raise RunawayError("the game is going round in circles")


@kernel
def _run_second(game: Game, frame: Frame) -> None:
    if frame.operation == Operation.MOVE:
        run_walk(game, frame)
    else:
        run_second_attack(game, frame)


@kernel
def _run_horde(game: Game, frame: Frame) -> None:
    if frame.operation == Operation.MOVE_SWEEP:
        run_move_sweep(game, frame)
    elif frame.operation == Operation.MARCH:
        run_march(game, frame)
    elif frame.operation == Operation.WAVE:
        run_wave(game, frame)
    else:
        run_attack_sweep(game, frame)


@kernel
def _run_ability(game: Game, frame: Frame) -> None:
    if frame.operation == Operation.WOUNDS:
        run_wounds(game, frame)
    elif frame.operation == Operation.TRIGGERS:
        run_window(game, frame)
    elif frame.operation == Operation.SCRIPT:
        run_script(game, frame)
    elif frame.operation == Operation.REROLL:
        run_reroll(game, frame)
    else:
        run_discard_event(game, frame)


second_step = switched_on(step)
