"""Wounds and destruction (B15, B16, B25)."""

from enum import auto

from sim.core.kernels import Codes, kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.triggers import (
    fire,
    open_window,
    queue_reactions,
    queue_unit,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Squares, bit
from sim.games.summoner_wars.engine.frames import pop, push
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import is_on_board, life_left, send
from sim.games.summoner_wars.engine.state import Card, Frame, Game, Mark, Operation, Pile, Side


class Stage(Codes):
    PLACE = auto()
    SETTLED = auto()


@kernel
def begin_wounds(game: Game, victims: Squares, source: Card, side: Side, by_attack: bool) -> None:
    """Deal the incoming wounds of the cards on these squares, once they have had their say."""
    frame = push(game, Operation.WOUNDS, source, source, side)
    frame.squares = victims
    frame.by_attack = by_attack
    threatened = 0
    for square in each_bit(victims):
        if game.pieces[game.board[square]].incoming:
            threatened |= bit(square)
    fire(game, threatened, Hook.ABOUT_TO_BE_WOUNDED, source)


@kernel
def run_wounds(game: Game, frame: Frame) -> None:
    if frame.stage == Stage.SETTLED:
        game.open_destructions -= 1
        pop(game)
        return
    doomed = _place_wounds(game, frame.squares & game.occupied)
    if not doomed:
        pop(game)
        return
    frame.stage = Stage.SETTLED
    game.open_destructions += 1
    first_trigger = game.trigger_count
    for square in each_bit(doomed):
        _destroy(game, frame, game.board[square])
    open_window(game, first_trigger)


@kernel
def _place_wounds(game: Game, victims: Squares) -> Squares:
    doomed = 0
    for square in each_bit(victims):
        card = game.board[square]
        piece = game.pieces[card]
        note(game, Note.WOUNDED, card, card, piece.incoming)
        piece.wounds += piece.incoming
        piece.incoming = 0
        if life_left(game, card) <= 0:
            doomed |= bit(square)
    return doomed


@kernel
def _destroy(game: Game, frame: Frame, victim: Card) -> None:
    piece = game.pieces[victim]
    piece.marks &= ~Mark.FELL_TO_ATTACK
    piece.marks |= Mark.FELL | (Mark.FELL_TO_ATTACK if frame.by_attack else 0)
    queue_unit(game, victim, Hook.DESTROYED, frame.card)
    if is_on_board(game, frame.card):
        queue_unit(game, frame.card, Hook.DESTROYS, victim)
    queue_reactions(game, piece.side, Hook.FRIEND_DESTROYED, victim)
    note(game, Note.DESTROYED, victim, frame.card, Pile.MAGIC + frame.side)
    send(game, victim, Pile.MAGIC + frame.side)
    if victim == game.rules.summoner:
        game.summoner_fell = True
