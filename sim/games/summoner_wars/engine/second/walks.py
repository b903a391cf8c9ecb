"""Takes a card along the path of a move or a force, step by step (N15, N53, N55).

A walk's frame holds the steps to come in `tally`, the square reached in `cursor` and those passed
in `squares`. Its `other` is the card that forces it, if any; then `number` wounds go to `barred`.
"""

from sim.games.summoner_wars.abilities.traits import total
from sim.games.summoner_wars.abilities.triggers import fire_on, queue_card, queue_watchers
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import LINES, NO_SQUARE, Square, Squares, bit, contains, next_to
from sim.games.summoner_wars.engine.actions import (
    Action,
    argument_of,
    card_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.credit import credit_leg
from sim.games.summoner_wars.engine.frames import pop, push
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import empty_squares, is_on_board, relocate
from sim.games.summoner_wars.engine.routes import LONGEST_MOVE, onward
from sim.games.summoner_wars.engine.second.ways import (
    PATH_SHIFT,
    WITH_PATH,
    engagers_of,
    left_behind,
    trampled_squares,
)
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Frame,
    Game,
    Mark,
    Operation,
    Side,
    enemy_of,
)
from sim.games.summoner_wars.engine.wounds import add_victims, begin_wounds
from sim.kernel.kernels import kernel, slow_kernel

_EVERY_STEP = sum(1 << 2 * step for step in range(8))


@kernel
def _begin(game: Game, card: Card, side: Side, path: int, steps: int) -> Frame:
    frame = push(game, Operation.MOVE, card, NO_CARD, side)
    frame.tally = frame.leg = path
    frame.allowance = steps
    frame.origin = frame.cursor = game.pieces[card].square
    return frame


@kernel
def begin_move(game: Game, action: Action, side: Side, in_phase: bool) -> None:
    card, end, steps = card_of(action), square_of(action), number_of(action)
    origin, has_path = game.pieces[card].square, argument_of(action) & WITH_PATH != 0
    if game.keeps_counts:
        credit_leg(game, card, end, has_path)
    if has_path:
        _begin(game, card, side, argument_of(action) >> PATH_SHIFT, steps).in_phase = in_phase
        return
    if end != origin:
        relocate(game, card, end)
    run = steps if onward(origin, end, steps) else 0
    _after_move(game, card, origin, steps, run, side, in_phase)


@kernel
def begin_slide(game: Game, forcing: Frame, card: Card, direction: int, spaces: int) -> Frame:
    turn = 0
    for index in range(len(LINES)):
        turn = index if LINES[index] == direction else turn
    frame = _begin(game, card, forcing.side, turn * _EVERY_STEP, spaces)
    frame.other = forcing.card
    return frame


@slow_kernel
def run_walk(game: Game, frame: Frame) -> None:
    """While it passes through a card it stays on the last square that it had."""
    card, depth = frame.card, game.depth
    for _ in range(frame.allowance - frame.count):
        if not is_on_board(game, card):
            break
        left, square = frame.cursor, next_to(frame.cursor, LINES[frame.tally & 3])
        frame.cursor, frame.tally, frame.count = square, frame.tally >> 2, frame.count + 1
        if contains(empty_squares(game), square):
            relocate(game, card, square)
        is_passing = game.pieces[card].square != square
        frame.squares |= is_passing << square
        game.second.passer, game.second.passed = card * is_passing, square
        if frame.other and frame.count == frame.allowance:
            note(game, Note.FORCED, card, NO_CARD, frame.origin)
        engagers = left_behind(engagers_of(game, card), left, square)
        if engagers:
            fire_on(game, engagers, enemy_of(game.pieces[card].side), Hook.ENEMY_STEPS_AWAY, card)
            if game.depth != depth:
                return
    game.second.passer, game.second.passed = NO_CARD, NO_SQUARE
    pop(game)
    if frame.other:
        _end_slide(game, frame)
    elif is_on_board(game, card):
        _end_move(game, frame)


@kernel
def _end_slide(game: Game, frame: Frame) -> None:
    is_whole = is_on_board(game, frame.card)
    if is_whole and frame.allowance:
        game.pieces[frame.card].vacated = frame.origin
        queue_watchers(game, Hook.CARD_FORCED, frame.card)
    _wound(game, frame.barred if is_whole else frame.squares, frame.number, frame.other, frame.side)


@kernel
def _end_move(game: Game, frame: Frame) -> None:
    card, run, longest = frame.card, 0, 0
    for step in range(frame.allowance):
        is_onward = step > 0 and (frame.leg >> 2 * step ^ frame.leg >> 2 * (step - 1)) & 3 == 0
        run = run + 1 if is_onward else 1
        longest = max(longest, run)
    _after_move(game, card, frame.origin, frame.allowance, longest, frame.side, frame.in_phase)
    trampled = frame.squares & trampled_squares(game, card) & ~bit(game.pieces[card].square)
    _wound(game, trampled, total(game, card, Hook.TRAMPLES, NO_CARD), card, game.pieces[card].side)


@kernel
def _wound(game: Game, squares: Squares, wounds: int, source: Card, side: Side) -> None:
    """N67."""
    first = game.victim_count
    add_victims(game, squares & game.occupied if wounds else 0, 0)
    for index in range(first, game.victim_count):
        game.pieces[game.victims[index]].incoming += wounds
    if game.victim_count > first:
        begin_wounds(game, first, source, side, NO_CARD)


@kernel
def _after_move(
    game: Game, card: Card, origin: Square, steps: int, run: int, side: Side, in_phase: bool
) -> None:
    piece = game.pieces[card]
    piece.marks |= Mark.HAS_MOVED
    piece.steps, piece.run = min(piece.steps + steps, LONGEST_MOVE), max(piece.run, run)
    piece.vacated = origin
    if in_phase:
        piece.phase_steps = steps
        queue_card(game, card, Hook.AFTER_MOVING, NO_CARD)
    if side == piece.side:
        queue_card(game, card, Hook.AFTER_MOVED, NO_CARD)
    queue_watchers(game, Hook.CARD_MOVED, card)
