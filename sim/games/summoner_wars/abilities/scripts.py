"""Runs the steps of one ability or event, asking its user wherever a step leaves a choice."""

from enum import auto

from sim.core.kernels import Codes, kernel
from sim.core.primitives import clear_bytes
from sim.core.structs import size_of
from sim.games.summoner_wars.abilities.effects import perform
from sim.games.summoner_wars.abilities.filters import condition_holds
from sim.games.summoner_wars.abilities.options import mark_seen, may_decline, offer_step
from sim.games.summoner_wars.abilities.vocabulary import MOST_STEPS, Rank, Verb
from sim.games.summoner_wars.board import NO_SQUARE
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    card_of,
    make_action,
    offer,
    square_of,
)
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.frames import pop, push, reset
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import magic_of, pay, send
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    Card,
    Die,
    Frame,
    Game,
    Operation,
    Pile,
    Side,
)

_SEEN_BYTES = size_of(Frame().seen)


class Stage(Codes):
    STEPS = auto()
    OFFERED = auto()


@kernel
def can_use(game: Game, index: int, card: Card, other: Card, side: Side) -> bool:
    """Whether a mechanism's condition holds, its price can be paid and it has something to do."""
    mechanism = game.rules.mechanisms[index]
    if mechanism.magic > magic_of(game, side):
        return False
    if mechanism.once_a_turn and game.pieces[card].used >> index & 1:
        return False
    if not condition_holds(game, mechanism, card, other, side):
        return False
    step = game.rules.steps[mechanism.first_step]
    if step.optional or step.verb == Verb.ROLL:
        return True
    listed = game.action_count
    reset(game.trial, Operation.SCRIPT, card, other, side)
    offer_step(game, game.trial, step)
    has_options = game.action_count > listed
    game.action_count = listed
    return has_options


@kernel
def use(game: Game, index: int, card: Card, other: Card, side: Side) -> None:
    mechanism = game.rules.mechanisms[index]
    note(game, Note.USES, card, other, index)
    game.pieces[card].used |= 1 << index
    pay(game, side, mechanism.magic)
    if game.printed[card].rank == Rank.EVENT and game.pieces[card].pile == Pile.HAND + side:
        send(game, card, Pile.BEING_PLAYED)
        push(game, Operation.DISCARD_EVENT, card, NO_CARD, side)
    push(game, Operation.SCRIPT, card, other, side).cursor = mechanism.first_step


@kernel
def propose(game: Game, index: int, card: Card, other: Card, side: Side) -> None:
    """Ask a side whether it wants to use a mechanism."""
    frame = push(game, Operation.SCRIPT, card, other, side)
    frame.stage = Stage.OFFERED
    frame.mechanism = index


@kernel
def run_discard_event(game: Game, frame: Frame) -> None:
    """B11."""
    if game.pieces[frame.card].pile == Pile.BEING_PLAYED:
        send(game, frame.card, Pile.DISCARD + frame.side)
    pop(game)


@kernel
def run_script(game: Game, frame: Frame) -> None:
    game.seat = frame.side
    if frame.stage == Stage.OFFERED:
        offer(game, PASS)
        offer(game, make_action(Kind.USE, frame.card, NO_SQUARE, frame.mechanism))
        return
    # Steps between two rolls or choices are one act: the game cannot end halfway through them.
    depth = game.depth
    for _ in range(MOST_STEPS):
        _run_step(game, frame)
        if game.action_count or game.depth != depth or frame.operation != Operation.SCRIPT:
            return
        if game.rules.steps[frame.cursor].verb == Verb.ROLL:
            return


@kernel
def _run_step(game: Game, frame: Frame) -> None:
    step = game.rules.steps[frame.cursor]
    if step.verb == Verb.ROLL:
        if roll(game, Die.ABILITY, frame.card) >= step.amount:
            _next_step(game, frame)
        else:
            note(game, Note.FAILS, frame.card, NO_CARD, 0)
            pop(game)
        return
    optional = may_decline(game, frame, step)
    if optional:
        offer(game, PASS)
    if frame.count < step.times:
        offer_step(game, frame, step)
    if game.action_count == (1 if optional else 0):
        game.action_count = 0
        if optional or frame.count:
            _next_step(game, frame)
        else:
            pop(game)  # a step that cannot happen ends the ability
    elif not step.asks or frame.side == HORDE:  # the horde takes the first option (S23)
        game.action_count = 0
        answer_script(game, frame, game.actions[0])


@kernel
def answer_script(game: Game, frame: Frame, action: Action) -> None:
    if frame.stage == Stage.OFFERED:
        pop(game)
        if action != PASS:
            use(game, frame.mechanism, frame.card, frame.other, frame.side)
        return
    if action == PASS:
        _next_step(game, frame)
        return
    step = game.rules.steps[frame.cursor]
    pay(game, frame.side, step.magic)
    frame.picked = game.board[square_of(action)] if step.verb == Verb.ATTACK else card_of(action)
    frame.count += 1
    mark_seen(frame, frame.picked)
    if frame.count == step.times:
        # Leaving the stack before the last step's work starts keeps a chain of Furies shallow.
        _next_step(game, frame)
    perform(game, frame, step, action)


@kernel
def _next_step(game: Game, frame: Frame) -> None:
    frame.cursor += 1
    frame.count = 0
    clear_bytes(frame.seen, _SEEN_BYTES)
    if game.rules.steps[frame.cursor].verb == Verb.END:
        pop(game)
