"""Makes a move, leg by leg (B12, B24), and all that reacts to it."""

from enum import auto

from sim.games.summoner_wars.abilities.filters import matches
from sim.games.summoner_wars.abilities.tables import UNLIMITED, Mechanisms, Step
from sim.games.summoner_wars.abilities.traits import applying, mechanisms_of, total
from sim.games.summoner_wars.abilities.triggers import (
    fire,
    fire_on,
    is_watched,
    open_window,
    queue_card,
    queue_watchers,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains, line_to
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    card_of,
    make_action,
    number_of,
    offer,
    square_of,
)
from sim.games.summoner_wars.engine.credit import credit_leg
from sim.games.summoner_wars.engine.dice import highest_face, roll_dice
from sim.games.summoner_wars.engine.frames import mark_seen, pop, push, was_seen
from sim.games.summoner_wars.engine.places import is_on_board, relocate
from sim.games.summoner_wars.engine.routes import (
    LONGEST_MOVE,
    SQUARE_BITS,
    held_squares,
    is_stuck,
    offer_route,
    onward,
    ordinary_steps,
    plan_granted_move,
    plan_phase_move,
    plan_rest,
    watched_squares,
    watchers_of,
)
from sim.games.summoner_wars.engine.snares import begin_tug, is_snared_by
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Die,
    Frame,
    Game,
    Mark,
    Operation,
    Side,
    enemy_of,
)
from sim.games.summoner_wars.engine.wounds import wound
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit, lowest_bit

_SQUARE = (1 << SQUARE_BITS) - 1


class Stage(Codes):
    NEW = auto()
    WARNED = auto()
    LEAVE = auto()
    TUGGED = auto()
    STEP = auto()
    CROSS = auto()
    TRAMPLE = auto()
    ARRIVE = auto()
    GATEWAY = auto()
    MAY_GO_ON = auto()
    DONE = auto()


@kernel
def offer_granted_move(game: Game, card: Card, step: Step, barred: Squares) -> None:
    side = game.pieces[card].side
    held = held_squares(game, side)
    if is_stuck(game, card, held):
        return
    is_noticed = mechanisms_of(game, card, Hook.AFTER_MOVED) or is_watched(game, Hook.CARD_MOVED)
    may_stay = step.may_stay or is_noticed or mechanisms_of(game, card, Hook.BEFORE_MOVED)
    if may_stay and not contains(barred, game.pieces[card].square):
        offer(game, make_action(Kind.MOVE, card, game.pieces[card].square, 0))
    plan_granted_move(game, card, step, barred)
    offer_route(game, card, held, watchers_of(game, side), False)


@kernel
def begin_granted_move(game: Game, action: Action, step: Step, side: Side, barred: Squares) -> None:
    plan_granted_move(game, card_of(action), step, barred)
    _begin(game, action, side)


@kernel
def begin_phase_move(game: Game, action: Action) -> None:
    card = card_of(action)
    plan_phase_move(game, card)
    frame = _begin(game, action, game.active)
    frame.in_phase = True
    if mechanisms_of(game, card, Hook.LONE_STEPS):
        frame.number = max(ordinary_steps(game, card), frame.straight)


@kernel
def _begin(game: Game, action: Action, side: Side) -> Frame:
    """The frame's `number` is how far the unit can go and still let others move."""
    frame = push(game, Operation.MOVE, card_of(action), NO_CARD, side)
    frame.leg = action
    frame.origin = game.pieces[frame.card].square
    frame.allowance = game.route.steps
    frame.straight = game.route.straight
    frame.squares, frame.barred = game.route.passable, game.route.barred
    frame.number = UNLIMITED
    game.pieces[frame.card].marks |= Mark.HAS_MOVED
    return frame


@kernel
def answer_move(frame: Frame, action: Action) -> None:
    frame.leg = action
    frame.stage = Stage.DONE if action == PASS else Stage.LEAVE


@kernel
def run_move(game: Game, frame: Frame) -> None:
    """Each stage runs into the next, unless it asks or leaves work."""
    depth = game.depth
    if frame.stage < Stage.STEP and is_on_board(game, frame.card):
        _set_out(game, frame)
        if game.depth != depth or frame.operation != Operation.MOVE:
            return
    if not is_on_board(game, frame.card):
        pop(game)
        return
    if frame.stage == Stage.STEP:
        _step(game, frame)
    if frame.stage == Stage.ARRIVE:
        _arrive(game, frame)
    elif Stage.STEP < frame.stage < Stage.DONE:
        _settle(game, frame)
    if frame.stage == Stage.DONE and game.depth == depth:
        end_move(game, frame, True)


@kernel
def _set_out(game: Game, frame: Frame) -> None:
    card = frame.card
    piece = game.pieces[card]
    warnings = mechanisms_of(game, card, Hook.BEFORE_MOVED)
    if frame.stage == Stage.NEW and warnings:
        frame.stage = Stage.WARNED
        piece.used &= ~warnings
        fire(game, card, Hook.BEFORE_MOVED)
    elif frame.stage == Stage.WARNED and piece.used & warnings:
        frame.stage = Stage.MAY_GO_ON  # the board may have changed, so the leg is chosen anew
    elif frame.stage == Stage.TUGGED:
        frame.stage = Stage.STEP
        is_snared_by(game, frame, highest_face(frame.tally))
    elif number_of(frame.leg) == 0:
        frame.stage = Stage.DONE
    elif piece.ground and begin_tug(game, card):
        frame.stage = Stage.TUGGED
        roll_dice(game, frame, Die.ABILITY, card, 1)
    else:
        frame.stage = Stage.STEP


@kernel
def shift(game: Game, card: Card, square: Square, steps: int, in_phase: bool) -> None:
    """Put a moving unit on the square that it reaches."""
    piece = game.pieces[card]
    left_a_vine = piece.ground != NO_CARD
    relocate(game, card, square)
    piece.marks |= Mark.HAS_MOVED | (Mark.CROSSED_VINE if left_a_vine or piece.ground else 0)
    piece.steps = min(piece.steps + steps, LONGEST_MOVE)
    piece.phase_steps += steps if in_phase else 0


@kernel
def _step(game: Game, frame: Frame) -> None:
    """The mover stands at the leg's end while what it crossed is settled; at a gateway it waits."""
    end = square_of(frame.leg)
    steps = number_of(frame.leg)
    frame.tally = argument_of(frame.leg) >> 8  # the crossed squares still to be settled
    frame.count += steps
    if frame.count > frame.number:
        game.moves_left = 0
    if game.keeps_counts:
        credit_leg(game, frame.card, end, frame.tally != 0)
    holder = game.board[end]
    is_gateway = holder not in (NO_CARD, frame.card) and not game.printed[holder].is_vine
    frame.other = holder if is_gateway else NO_CARD
    shift(
        game,
        frame.card,
        game.pieces[frame.card].square if is_gateway else end,
        steps,
        frame.in_phase,
    )
    frame.stage = Stage.CROSS if frame.tally else Stage.ARRIVE


@kernel
def alert_watchers(game: Game, card: Card, square: Square) -> bool:
    """Return whether an enemy reacts to a step onto this square."""
    enemy = enemy_of(game.pieces[card].side)
    neighbours = adjacent(bit(square)) & (game.units[enemy] | game.walls[enemy])
    may_react = game.rules.with_hook[enemy][Hook.ENEMY_STEPS_BESIDE] & game.fielded != 0
    return may_react and neighbours != 0 and _alert(game, card, neighbours)


@slow_kernel
def _alert(game: Game, card: Card, neighbours: Squares) -> bool:
    if not watched_squares(game, card, neighbours):
        return False
    fire_on(game, neighbours, enemy_of(game.pieces[card].side), Hook.ENEMY_STEPS_BESIDE, card)
    return True


@kernel
def usable_in_mid_move(game: Game, frame: Frame) -> Mechanisms:
    """A mover's own abilities for any moment of the turn, where its square matters to them."""
    piece = game.pieces[frame.card]
    mechanisms = mechanisms_of(game, frame.card, Hook.OWN_TURN) & ~piece.used
    for index in each_bit(mechanisms):
        step = game.rules.steps[game.rules.mechanisms[index].first_step]
        if not game.rules.filters[step.cards].is_positional or piece.side != game.active:
            mechanisms ^= 1 << index
    return mechanisms


@kernel
def _arrive(game: Game, frame: Frame) -> None:
    has_paused = argument_of(frame.leg) >> 8 != 0 or game.pieces[frame.card].ground != NO_CARD
    has_paused = has_paused or (
        frame.count < frame.allowance and usable_in_mid_move(game, frame) != 0
    )
    has_paused = alert_watchers(game, frame.card, square_of(frame.leg)) or has_paused
    frame.stage = Stage.GATEWAY if frame.other else Stage.MAY_GO_ON if has_paused else Stage.DONE


@slow_kernel
def _settle(game: Game, frame: Frame) -> None:
    card = frame.card
    if frame.stage == Stage.CROSS:
        frame.stage = Stage.TRAMPLE
        alert_watchers(game, card, frame.tally & _SQUARE)
    elif frame.stage == Stage.TRAMPLE:
        victim = game.board[frame.tally & _SQUARE]
        frame.tally >>= SQUARE_BITS
        frame.stage = Stage.CROSS if frame.tally else Stage.ARRIVE
        _trample(game, frame, victim)
    elif frame.stage == Stage.GATEWAY:
        frame.stage = Stage.DONE
        first = game.trigger_count
        queue_card(game, frame.other, Hook.STOPPED_ON, card)
        open_window(game, first)
    else:
        _offer_rest(game, frame)


@kernel
def _trample(game: Game, frame: Frame, victim: Card) -> None:
    """Each unit once in a move."""
    tramples = applying(game, frame.card, Hook.TRAMPLES, NO_CARD)
    if tramples and not was_seen(frame, victim):
        side = game.pieces[frame.card].side
        which = game.rules.mechanisms[lowest_bit(tramples)].which
        if victim != frame.card and matches(game, which, victim, frame.card, NO_CARD, side):
            mark_seen(frame, victim)
            wound(game, victim, total(game, frame.card, Hook.TRAMPLES, NO_CARD), frame.card, side)


@kernel
def _offer_rest(game: Game, frame: Frame) -> None:
    side = game.pieces[frame.card].side
    held = held_squares(game, side)
    offer(game, PASS)
    if not is_stuck(game, frame.card, held):
        plan_rest(game, frame)
        offer_route(game, frame.card, held, watchers_of(game, side), frame.in_phase)
    game.seat = frame.side
    if game.action_count == 1 or frame.side == game.rules.automaton:
        game.action_count = 0
        frame.stage = Stage.DONE


@kernel
def _note_run(game: Game, frame: Frame) -> None:
    piece = game.pieces[frame.card]
    if frame.count > piece.run and onward(frame.origin, piece.square, frame.count):
        is_clear = line_to(frame.origin, piece.square) & game.occupied == bit(piece.square)
        piece.run = frame.count if is_clear else piece.run


@kernel
def end_move(game: Game, frame: Frame, has_moved: bool) -> None:
    """B24."""
    card = frame.card
    if game.rules.minds_runs:
        _note_run(game, frame)
    pop(game)
    own = mechanisms_of(game, card, Hook.AFTER_MOVING) | mechanisms_of(game, card, Hook.AFTER_MOVED)
    if own or is_watched(game, Hook.CARD_MOVED):
        _set_off_by_move(game, frame, has_moved)


@slow_kernel
def _set_off_by_move(game: Game, frame: Frame, has_moved: bool) -> None:
    first = game.trigger_count
    game.pieces[frame.card].vacated = frame.origin
    if frame.in_phase:
        queue_card(game, frame.card, Hook.AFTER_MOVING, NO_CARD)
    if has_moved:
        if frame.side == game.pieces[frame.card].side:
            queue_card(game, frame.card, Hook.AFTER_MOVED, NO_CARD)
        queue_watchers(game, Hook.CARD_MOVED, frame.card)
    open_window(game, first)
