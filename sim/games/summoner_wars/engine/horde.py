"""The horde's turn: move, enter, attack (S9-S15)."""

from enum import auto

from sim.games.summoner_wars.abilities.pay_offs import pays_off
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of
from sim.games.summoner_wars.abilities.triggers import fire
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import (
    BOTTOM_ROW,
    LONGEST_LINE,
    SQUARE_SLOTS,
    TOP_ROW_START,
    Square,
    Squares,
    below,
    beside,
    bit,
    contains,
    row_of,
    sight,
)
from sim.games.summoner_wars.engine.aim import first_out_of_line, nearest_in_line, preferred
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.combat import begin_attack
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.credit import credit_holders, credit_restraints
from sim.games.summoner_wars.engine.frames import pop, push
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.movement import alert_watchers, end_move, shift
from sim.games.summoner_wars.engine.outcomes import finish, horde_to_come
from sim.games.summoner_wars.engine.places import (
    enter_play,
    is_on_board,
    return_revealed,
    summoner_of,
)
from sim.games.summoner_wars.engine.routes import capped_steps, held_squares, holding, moves_plainly
from sim.games.summoner_wars.engine.snares import begin_tug, is_snared_by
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
    Rules,
)
from sim.games.summoner_wars.engine.targets import aims_plainly, ground_targets, targets_of
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit, lowest_bit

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
    """S9: the next horde unit without the `done` mark, which it then gets. None ends the sweep."""
    for square in each_bit(game.units[HORDE] & -bit(frame.cursor)):
        piece = game.pieces[game.board[square]]
        if not piece.marks & done:
            piece.marks |= done
            frame.cursor = square + 1
            return game.board[square]
    pop(game)
    return NO_CARD


@kernel
def run_move_sweep(game: Game, frame: Frame) -> None:
    """S11."""
    depth = game.depth
    for _ in range(SQUARE_SLOTS):
        card = NO_CARD if pays_off(game) else _sweep_on(game, frame, Mark.MOVED)
        if not card:
            return
        _begin_march(game, card, capped_steps(game, card, game.rules.horde_steps), True)
        if game.depth != depth or game.units[HORDE] & BOTTOM_ROW:
            return


@slow_kernel
def _is_kept_back(game: Game, card: Card, in_phase: bool) -> bool:
    """S24."""
    if has(game, card, Hook.IMMOBILE, NO_CARD):
        return True
    if in_phase and has(game, card, Hook.NO_PHASE_MOVE, NO_CARD):
        return True
    return contains(holding(game, card, 0), game.pieces[card].square)


@kernel
def _begin_march(game: Game, card: Card, steps: int, in_phase: bool) -> None:
    is_held = contains(held_squares(game, HORDE), game.pieces[card].square)
    if is_held or (not moves_plainly(game, card) and _is_kept_back(game, card, in_phase)):
        if game.keeps_counts:
            credit_holders(game, card)
        note(game, Note.BARRED, card, NO_CARD, Bar.HELD)  # and it tries no Possess (S24)
        return
    frame = push(game, Operation.MARCH, card, NO_CARD, HORDE)
    frame.allowance = steps
    frame.in_phase = in_phase
    frame.origin = game.pieces[card].square
    is_warned = mechanisms_of(game, card, Hook.BEFORE_MOVED) != 0
    if is_warned and steps and _bar(game, frame.origin, 0) == Bar.NONE:
        fire(game, card, Hook.BEFORE_MOVED)
    else:
        run_march(game, frame)


@kernel
def _bar(game: Game, square: Square, held: Squares) -> int:
    return bar_at(game.rules, square, game.occupied, game.units[PLAYER], held)


@kernel
def bar_at(rules: Rules, square: Square, occupied: Squares, foes: Squares, held: Squares) -> int:
    """S10. `foes` are the player's units."""
    if contains(occupied, below(square)):
        return Bar.BLOCKED
    if rules.horde_flank_blocks and beside(bit(square)) & foes:
        return Bar.FLANKED
    return Bar.HELD if contains(held, square) else Bar.NONE


@kernel
def run_march(game: Game, frame: Frame) -> None:
    """Step a horde unit down until something bars it, pausing for anything that reacts."""
    card = frame.card
    piece = game.pieces[card]
    if not is_on_board(game, card) or piece.side != HORDE:
        pop(game)
        return
    held = holding(game, card, held_squares(game, HORDE))
    for _ in range(min(frame.allowance - frame.count, row_of(piece.square))):
        left = piece.square
        bar = _bar(game, left, held)
        if bar != Bar.NONE:
            note(game, Note.BARRED, card, NO_CARD, bar)
            break
        tugs = piece.ground != NO_CARD and begin_tug(game, card)
        if tugs and is_snared_by(game, frame, roll(game, Die.ABILITY, card)):
            return  # and it tries no Possess (S24)
        frame.count += 1
        shift(game, card, below(left), 1, frame.in_phase)
        note(game, Note.MARCHES, card, NO_CARD, left)
        if alert_watchers(game, card, piece.square):
            return
    end_move(game, frame, frame.count > 0)


@kernel
def wave_size(game: Game) -> int:
    """S12: how many units will enter in this turn's wave, or before the game in the first."""
    rules = game.rules
    if rules.horde_wave_count:
        size = rules.horde_waves[min(max(game.turn, 1), rules.horde_wave_count) - 1]
    else:
        size = rules.horde_wave if game.size[Pile.DRAW + HORDE] else rules.horde_late_wave
    return min(size, horde_to_come(game))


@kernel
def run_wave(game: Game, frame: Frame) -> None:
    """S13. The frame's `card` is one that has entered, and has yet to step."""
    if frame.card:
        _step_in(game, frame)
        return
    if frame.count == frame.allowance:
        pop(game)
        return
    frame.count += 1
    return_revealed(game)
    room = game.rules.entry_squares & ~game.occupied
    if not room:
        finish(game, Outcome.TOP_ROW_FULL)
        return
    card = game.top[Pile.DRAW + HORDE]
    if not card:
        card = game.top[Pile.RESERVE + HORDE]
    if not card:
        return  # an ability of this wave has emptied the piles
    note(game, Note.DRAWS, card, NO_CARD, 0)
    count(game, card, Count.DRAWN)
    enter_play(game, card, _spawn_square(game, card, room), HORDE)
    note(game, Note.ENTERS, card, NO_CARD, 0)
    frame.card = card
    if mechanisms_of(game, card, Hook.SUMMONED):
        fire(game, card, Hook.SUMMONED)
    else:
        _step_in(game, frame)


@kernel
def _step_in(game: Game, frame: Frame) -> None:
    card = frame.card
    frame.card = NO_CARD
    if is_on_board(game, card):
        _begin_march(game, card, game.rules.horde_entry_steps, game.rules.horde_possess_on_entry)


@kernel
def _spawn_square(game: Game, card: Card, room: Squares) -> Square:
    for _ in range(_MOST_SPAWN_ROLLS):
        square = TOP_ROW_START + roll(game, Die.SPAWN, card) - 1
        if contains(room, square):
            return square
    return lowest_bit(room)


@kernel
def run_attack_sweep(game: Game, frame: Frame) -> None:
    """S14."""
    for _ in range(SQUARE_SLOTS):
        card = NO_CARD if pays_off(game) else _sweep_on(game, frame, Mark.ATTACKED)
        if not card:
            return
        if game.keeps_counts:
            credit_restraints(game, card)
        target = NO_CARD if has(game, card, Hook.NO_PHASE_ATTACK, NO_CARD) else _target(game, card)
        if target:
            begin_attack(game, card, target)
            return
        note(game, Note.NO_TARGET, card, NO_CARD, 0)


@kernel
def _target(game: Game, card: Card) -> Card:
    """S15. A unit that lies in none of its directions comes last (S23)."""
    origin = game.pieces[card].square
    reachable = targets_of(game, card, False)
    units = reachable & game.units[PLAYER]
    if units:
        summoner = game.pieces[summoner_of(game, PLAYER)].square
        in_front = units
        if not aims_plainly(game, card):
            in_front = nearest_in_line(origin, units) | units & bit(summoner)
        target = preferred(game.rules, origin, in_front, summoner)
        if target:
            return game.board[target]
        units &= ~sight(origin, LONGEST_LINE, True, 0)
        if units:
            return game.board[first_out_of_line(origin, units)]
    if not game.rules.horde_attacks_walls or not contains(game.walls[PLAYER], below(origin)):
        return NO_CARD
    topmost = game.board[below(origin)]
    if game.pieces[topmost].ground:
        is_in_reach = contains(ground_targets(game, card), below(origin))
        return game.pieces[topmost].ground if is_in_reach else NO_CARD
    return topmost if contains(reachable, below(origin)) else NO_CARD
