"""The horde's turn: move, enter, attack (S9-S15)."""

from enum import auto

from sim.core.kernels import Codes, kernel
from sim.core.primitives import lowest_bit
from sim.games.summoner_wars.abilities.triggers import fire
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import (
    NO_SQUARE,
    TOP_ROW_START,
    Square,
    below,
    beside,
    bit,
    contains,
)
from sim.games.summoner_wars.engine.aiming import preferred
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.combat import begin_attack, targets_of
from sim.games.summoner_wars.engine.ending import finish, horde_to_come
from sim.games.summoner_wars.engine.frames import pop, push
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.movement import capped_steps, held_squares, is_stuck, step_onto
from sim.games.summoner_wars.engine.places import enter_play, is_on_board
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Die,
    Frame,
    Game,
    Mark,
    Operation,
    Outcome,
    Pile,
)

# With one column open, this many rolls all miss it once in 1e79 times.
_MOST_SPAWN_ROLLS = 1000


class Bar(Codes):
    """Why a horde unit cannot step."""

    NONE = auto()
    BLOCKED = auto()
    FLANKED = auto()
    HELD = auto()


@kernel
def _sweep_on(game: Game, frame: Frame, done: int) -> Card:
    """S9: the next horde unit that the sweep finds without the `done` mark, which it then gets."""
    ahead = game.units[HORDE] & -bit(frame.cursor)
    if not ahead:
        pop(game)
        return NO_CARD
    frame.cursor = lowest_bit(ahead) + 1
    card = game.board[lowest_bit(ahead)]
    if game.pieces[card].marks & done:
        return NO_CARD
    game.pieces[card].marks |= done
    return card


@kernel
def run_move_sweep(game: Game, frame: Frame) -> None:
    """S11."""
    card = _sweep_on(game, frame, Mark.MOVED)
    if card:
        _begin_march(game, card, capped_steps(game, card, game.rules.horde_steps), True)


@kernel
def _begin_march(game: Game, card: Card, steps: int, in_phase: bool) -> None:
    if is_stuck(game, card, held_squares(game, HORDE)):
        note(game, Note.BARRED, card, NO_CARD, Bar.HELD)  # and it tries no Possess (S24)
        return
    frame = push(game, Operation.MARCH, card, NO_CARD, HORDE)
    frame.allowance = steps
    frame.in_phase = in_phase


@kernel
def _bar(game: Game, card: Card) -> int:
    """S10."""
    square = game.pieces[card].square
    if below(square) == NO_SQUARE or contains(game.occupied, below(square)):
        return Bar.BLOCKED
    if game.rules.horde_flank_blocks and beside(bit(square)) & game.units[PLAYER]:
        return Bar.FLANKED
    return Bar.HELD if is_stuck(game, card, held_squares(game, HORDE)) else Bar.NONE


@kernel
def run_march(game: Game, frame: Frame) -> None:
    """Step a horde unit down until something bars it."""
    card = frame.card
    piece = game.pieces[card]
    if not is_on_board(game, card) or piece.side != HORDE:
        pop(game)
        return
    if frame.count < frame.allowance:
        frame.count += 1
        bar = _bar(game, card)
        if bar == Bar.NONE:
            left = piece.square
            step_onto(game, card, below(left))
            note(game, Note.MARCHES, card, NO_CARD, left)
            return
        note(game, Note.BARRED, card, game.board[below(piece.square)], bar)
    pop(game)
    if frame.in_phase:
        fire(game, bit(piece.square), Hook.AFTER_MOVING, NO_CARD)


@kernel
def wave_size(game: Game) -> int:
    """S12: how many units will enter in this turn's wave."""
    rules = game.rules
    if rules.horde_wave_count:
        size = rules.horde_waves[min(game.turn, rules.horde_wave_count) - 1]
    else:
        size = rules.horde_wave if game.size[Pile.DRAW + HORDE] else rules.horde_late_wave
    return min(size, horde_to_come(game))


@kernel
def run_wave(game: Game, frame: Frame) -> None:
    """S13."""
    if frame.count == frame.allowance:
        pop(game)
        return
    frame.count += 1
    room = game.rules.entry_squares & ~game.occupied
    if not room:
        finish(game, Outcome.TOP_ROW_FULL)
        return
    card = game.top[Pile.DRAW + HORDE]
    if not card:
        card = game.top[Pile.RESERVE + HORDE]
    note(game, Note.DRAWS, card, NO_CARD, 0)
    enter_play(game, card, _spawn_square(game, card, room), HORDE)
    note(game, Note.ENTERS, card, NO_CARD, 0)
    _begin_march(game, card, game.rules.horde_entry_steps, game.rules.horde_possess_on_entry)


@kernel
def _spawn_square(game: Game, card: Card, room: int) -> Square:
    for _ in range(_MOST_SPAWN_ROLLS):
        square = TOP_ROW_START + roll(game, Die.SPAWN, card) - 1
        if contains(room, square):
            return square
    return lowest_bit(room)


@kernel
def run_attack_sweep(game: Game, frame: Frame) -> None:
    """S14."""
    card = _sweep_on(game, frame, Mark.ATTACKED)
    if not card:
        return
    target = _target(game, card)
    if target:
        begin_attack(game, card, game.board[target])
    else:
        note(game, Note.NO_TARGET, card, NO_CARD, 0)


@kernel
def _target(game: Game, card: Card) -> Square:
    """S15."""
    origin = game.pieces[card].square
    reachable = targets_of(game, card)
    units = reachable & game.units[PLAYER]
    if units:
        target = preferred(game.rules, origin, units, game.pieces[game.rules.summoner].square)
        if target:
            return target
    if game.rules.horde_attacks_walls and contains(reachable & game.walls[PLAYER], below(origin)):
        return below(origin)
    return NO_SQUARE
