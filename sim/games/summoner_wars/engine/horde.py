"""The horde's turn: move, enter, attack (S9-S15)."""

from enum import auto

from sim.games.summoner_wars.abilities.pay_offs import pays_off
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of
from sim.games.summoner_wars.abilities.triggers import fire
from sim.games.summoner_wars.abilities.uses import can_use, use
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import (
    LONGEST_LINE,
    SQUARE_SLOTS,
    STRIDE,
    Square,
    Squares,
    adjacent,
    below,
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
from sim.games.summoner_wars.engine.marches import flanked_squares, quarry_of, walk_end
from sim.games.summoner_wars.engine.movement import alert_watchers, end_move, shift
from sim.games.summoner_wars.engine.outcomes import finish, horde_in_piles
from sim.games.summoner_wars.engine.places import (
    blockers_of,
    empty_squares,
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
    ARRIVED = auto()  # beside the unit that it hunts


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
        if game.depth != depth or game.units[HORDE] & game.rules.back_rows[PLAYER]:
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
    if is_warned and steps and _next_square(game, frame.origin, 0)[1] == Bar.NONE:
        fire(game, card, Hook.BEFORE_MOVED)
    else:
        run_march(game, frame)


@kernel
def _next_square(game: Game, square: Square, held: Squares) -> tuple[Square, int]:
    """S10, S33: where one step leads, or why there is none."""
    rules, foes = game.rules, game.units[PLAYER]
    quarry = quarry_of(rules.horde_movement, foes, game.pieces[summoner_of(game, PLAYER)].square)
    following = walk_end(square, 1, blockers_of(game), 0, quarry)
    if following == square:
        return square, Bar.ARRIVED if contains(adjacent(quarry), square) else Bar.BLOCKED
    if contains(flanked_squares(rules, foes), square):
        return square, Bar.FLANKED
    return following, Bar.HELD if contains(held, square) else Bar.NONE


@kernel
def run_march(game: Game, frame: Frame) -> None:
    """Step a horde unit until something bars it, pausing for anything that reacts."""
    card = frame.card
    piece = game.pieces[card]
    if not is_on_board(game, card) or piece.side != HORDE:
        pop(game)
        return
    held = holding(game, card, held_squares(game, HORDE))
    for _ in range(frame.allowance - frame.count):
        left = piece.square
        if contains(game.rules.back_rows[PLAYER], left):
            break
        following, bar = _next_square(game, left, held)
        if bar != Bar.NONE:
            note(game, Note.BARRED, card, NO_CARD, bar)
            break
        tugs = piece.ground != NO_CARD and begin_tug(game, card)
        if tugs and is_snared_by(game, frame, roll(game, Die.ABILITY, card)):
            return  # and it tries no Possess (S24)
        frame.count += 1
        shift(game, card, following, 1, frame.in_phase)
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
    return min(size, horde_in_piles(game))


@kernel
def run_wave(game: Game, frame: Frame) -> None:
    """S13. The frame's `card` is one that has entered, and has yet to step."""
    if frame.card:
        _step_in(game, frame)
        return
    card = _due_now(game) if game.size[Pile.WAITING] else NO_CARD
    if not card and frame.count == frame.allowance:
        pop(game)
        return
    frame.count += card == NO_CARD
    return_revealed(game)
    named = bit(game.printed[card].starts_on) & empty_squares(game)
    room = game.rules.entry_squares & ~game.occupied
    if not room | named:
        finish(game, Outcome.TOP_ROW_FULL)
        return
    card = card or game.top[Pile.DRAW + HORDE] or game.top[Pile.RESERVE + HORDE]
    if not card:
        return  # an ability of this wave has emptied the piles
    note(game, Note.DRAWS, card, NO_CARD, 0)
    count(game, card, Count.DRAWN)
    enter_play(game, card, lowest_bit(named) if named else _spawn_square(game, card, room), HORDE)
    note(game, Note.ENTERS, card, NO_CARD, 0)
    frame.card = card
    if mechanisms_of(game, card, Hook.SUMMONED):
        fire(game, card, Hook.SUMMONED)
    else:
        _step_in(game, frame)


@slow_kernel
def _due_now(game: Game) -> Card:
    """S31, S38: the boss and then the scripted units, in the order of their slots."""
    for card in range(1, game.card_count + 1):
        if (
            game.pieces[card].pile == Pile.WAITING
            and game.printed[card].enters_on_turn <= game.turn
        ):
            return card
    return NO_CARD


@kernel
def _step_in(game: Game, frame: Frame) -> None:
    card = frame.card
    frame.card = NO_CARD
    if is_on_board(game, card):
        _begin_march(game, card, game.rules.horde_entry_steps, game.rules.horde_possess_on_entry)


@kernel
def _spawn_square(game: Game, card: Card, room: Squares) -> Square:
    for _ in range(_MOST_SPAWN_ROLLS):
        square = row_of(lowest_bit(room)) * STRIDE + roll(game, Die.SPAWN, card)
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
        if game.rules.horde_optional_abilities and _attacks_otherwise(game, card, target):
            return
        if target:
            begin_attack(game, card, target)
            return
        note(game, Note.NO_TARGET, card, NO_CARD, 0)


@slow_kernel
def _attacks_otherwise(game: Game, card: Card, target: Card) -> bool:
    """S36: another way to attack its target, or with none what it can do instead."""
    hook = Hook.AS_IT_ATTACKS if target else Hook.INSTEAD_OF_ATTACKING
    for index in each_bit(mechanisms_of(game, card, hook)):
        if can_use(game, index, card, NO_CARD, HORDE):
            use(game, index, card, NO_CARD, HORDE)
            return True
    return False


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
