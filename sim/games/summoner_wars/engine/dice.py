"""Rolls of several dice, and rolling one of them again.

A roll is summed up in one word, its tally: for each face, how many dice show at least that.
"""

from sim.games.summoner_wars.abilities.traits import cards_with, mechanisms_of, side_mechanisms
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
from sim.games.summoner_wars.engine.counts import count_offer, count_use
from sim.games.summoner_wars.engine.frames import pop, push, top_frame
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import cards_on
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Operation
from sim.kernel.kernels import kernel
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


@kernel
def highest_face(tally: int) -> int:
    face = 0
    for lower in range(FACES):
        face += 1 if tally >> (_BITS * lower) else 0
    return face


@kernel
def roll_dice(game: Game, frame: Frame, die: int, card: Card, count: int) -> bool:
    """Roll into the top frame's tally. Returns whether a choice to roll again now comes first."""
    frame.tally = 0
    for _ in range(count):
        frame.tally += _TALLY_OF[roll(game, die, card)]
    for square in each_bit(cards_with(game, frame.side, Hook.REROLLS)):
        for lucky in cards_on(game, square):
            rerolls = side_mechanisms(game, lucky, frame.side, Hook.REROLLS)
            if count and rerolls & ~game.pieces[lucky].used and frame.side == game.active:
                push(game, Operation.REROLL, lucky, card, frame.side).number = die
                return True
    return False


@kernel
def run_reroll(game: Game, frame: Frame) -> None:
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
        count_use(game, frame.card)
        game.pieces[frame.card].used |= mechanisms_of(game, frame.card, Hook.REROLLS)
        note(game, Note.REROLLS, frame.card, NO_CARD, argument_of(action))
        new_face = roll(game, frame.number, frame.other)
        top_frame(game).tally += _TALLY_OF[new_face] - _TALLY_OF[argument_of(action)]
