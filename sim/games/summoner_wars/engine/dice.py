"""Rolls of several dice, and rolling one of them again.

A roll is summed up in one word, its tally: for each face, how many dice show at least that.
"""

from enum import auto

from sim.games.summoner_wars.abilities.traits import cards_with, mechanisms_of, side_mechanisms
from sim.games.summoner_wars.abilities.triggers import open_window, queue_card, queue_watchers
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import NO_SQUARE
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    make_action,
    offer,
)
from sim.games.summoner_wars.engine.chance import FACES, roll
from sim.games.summoner_wars.engine.counts import count_offer
from sim.games.summoner_wars.engine.credit import credit_card
from sim.games.summoner_wars.engine.frames import pop, push, top_frame
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import cards_on
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Die,
    Frame,
    Game,
    Operation,
    is_second,
)
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit
from sim.kernel.structs import table

MOST_DICE = 500
_BITS = 10
_FIELD = (1 << _BITS) - 1
_TALLY_OF = table([sum(1 << _BITS * n for n in range(face)) for face in range(FACES + 1)])


@kernel
def showing(tally: int, face: int) -> int:
    """How many dice show this face or more."""
    return tally >> (_BITS * max(face - 1, 0)) & _FIELD if face <= FACES else 0


class Symbols(Codes):
    """N23. A tally counts these as it does the faces of a plain die."""

    NONE = auto()
    MELEE = auto()
    MELEE_RANGED = auto()
    RANGED_SPECIAL = auto()
    MELEE_SPECIAL = auto()


@kernel
def specials_in(tally: int) -> int:
    return showing(tally, Symbols.RANGED_SPECIAL)


@kernel
def hits_in(tally: int, is_ranged: bool) -> int:
    """N22."""
    melee_special = showing(tally, Symbols.MELEE_SPECIAL)
    if is_ranged:
        return showing(tally, Symbols.MELEE_RANGED) - melee_special
    return showing(tally, Symbols.MELEE) - specials_in(tally) + melee_special


@kernel
def highest_face(tally: int) -> int:
    face = 0
    for lower in range(FACES):
        face += 1 if tally >> (_BITS * lower) else 0
    return face


@kernel
def throw_dice(game: Game, frame: Frame, die: int, card: Card, count: int) -> None:
    frame.tally = 0
    for _ in range(count):
        frame.tally += _TALLY_OF[roll(game, die, card)]


@kernel
def roll_dice(game: Game, frame: Frame, die: int, card: Card, count: int) -> bool:
    """Roll into the top frame's tally. Returns whether a chance to change the dice comes first."""
    throw_dice(game, frame, die, card, count)
    return pause_on_roll(game, frame, die, card)


@kernel
def pause_on_roll(game: Game, frame: Frame, die: int, card: Card) -> bool:
    """The frame that it pushes has the roller as `other`, and as `card` one with `rerolls`."""
    holder = NO_CARD
    for square in each_bit(cards_with(game, frame.side, Hook.REROLLS)):
        for lucky in cards_on(game, square):
            rerolls = side_mechanisms(game, lucky, frame.side, Hook.REROLLS)
            if not holder and rerolls & ~game.pieces[lucky].used and frame.side == game.active:
                holder = lucky
    first = game.trigger_count
    if game.rules.minds_rolls and frame.tally:
        _queue_answers(game, frame, die, card)
    if not frame.tally or not (holder or game.trigger_count > first):
        return False
    push(game, Operation.REROLL, holder, card, frame.side).number = die
    open_window(game, first)
    return True


@slow_kernel
def _queue_answers(game: Game, frame: Frame, die: int, card: Card) -> None:
    """B30: to an attack or a `roll` step, unless that itself answers a roll."""
    if (die == Die.ATTACK or frame.operation == Operation.SCRIPT) and not open_roll(game):
        _queue_rolled(game, card)


@kernel
def _queue_rolled(game: Game, card: Card) -> None:
    queue_card(game, card, Hook.ROLLED, NO_CARD)
    queue_watchers(game, Hook.CARD_ROLLED, card)


@kernel
def open_roll(game: Game) -> int:
    """The depth of the frame that lies on a roll which may still change, or 0."""
    for depth in range(game.depth - 1, 0, -1):
        if game.frames[depth].operation == Operation.REROLL:
            return depth
    return 0


@kernel
def turn_die(rolling: Frame, face: int, new_face: int) -> None:
    rolling.tally += _TALLY_OF[new_face] - _TALLY_OF[face]


@kernel
def roll_again(game: Game, rolling: Frame, pause: Frame, user: Card, face: int) -> None:
    note(game, Note.REROLLS, user, NO_CARD, face)
    turn_die(rolling, face, roll(game, pause.number, pause.other))


@kernel
def run_reroll(game: Game, frame: Frame) -> None:
    if is_second(game) and frame.cursor < frame.count < game.rules.second.rerolls_per_roll:
        first, frame.cursor = game.trigger_count, frame.count  # N25: it may be answered anew
        _queue_rolled(game, frame.other)
        open_window(game, first)
        return
    if not frame.card:
        pop(game)
        return
    tally = game.frames[game.depth - 2].tally
    game.seat = frame.side
    count_offer(game, frame.card)
    offer(game, PASS)
    for face in range(1, FACES + 1):
        if showing(tally, face) > showing(tally, face + 1):
            offer(game, make_action(Kind.CHOOSE, frame.card, NO_SQUARE, face))


@kernel
def answer_reroll(game: Game, frame: Frame, action: Action) -> None:
    pop(game)
    if action != PASS:
        credit_card(game, frame.card, Hook.REROLLS)
        game.pieces[frame.card].used |= mechanisms_of(game, frame.card, Hook.REROLLS)
        roll_again(game, top_frame(game), frame, frame.card, argument_of(action))
