"""The verbs that put cards on squares, move them, and attack with them."""

from sim.games.summoner_wars.abilities.destinations import barred_ends
from sim.games.summoner_wars.abilities.filters import matching_squares
from sim.games.summoner_wars.abilities.prices import summon_discount
from sim.games.summoner_wars.abilities.subjects import partner_of
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.verbs.force import perform_force
from sim.games.summoner_wars.abilities.verbs.piles import shuffle_if_searched
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.board import BOARD, Square
from sim.games.summoner_wars.engine.actions import Action, card_of, square_of
from sim.games.summoner_wars.engine.combat import begin_attack
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.movement import begin_granted_move
from sim.games.summoner_wars.engine.places import (
    enter_play,
    is_on_board,
    lift,
    put_on_board,
    relocate,
    vine_in_stock,
)
from sim.games.summoner_wars.engine.second.walks import begin_move
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, is_second
from sim.games.summoner_wars.engine.summons import summon
from sim.games.summoner_wars.engine.targets import target_of
from sim.kernel.kernels import kernel


@kernel
def perform_on_field(game: Game, frame: Frame, step: Step, action: Action) -> None:
    card = card_of(action)
    square = square_of(action)
    verb = step.verb
    if verb == Verb.ATTACK:
        begin_attack(game, card, target_of(game, action))
        if is_second(game) and step.targets:
            partner = partner_of(game, frame, step.targets, card)
            allowed = matching_squares(game, step.targets, frame.card, partner, frame.side)
            top_frame(game).barred = BOARD & ~allowed
    elif verb == Verb.MOVE:
        if is_second(game):
            begin_move(game, action, frame.side, False)
            return
        begin_granted_move(game, action, step, frame.side, barred_ends(game, frame, step, card))
    elif verb == Verb.FORCE:
        perform_force(game, frame, step, action)
    elif verb == Verb.SUMMON:
        summon(game, card, square, frame.side, summon_discount(frame, step))
    elif verb == Verb.SWAP:
        _swap(game, card, game.board[square])
    else:
        _place(
            game,
            frame,
            step,
            vine_in_stock(game, frame.side) if verb == Verb.GROW else card,
            square,
        )


@kernel
def _swap(game: Game, first: Card, second: Card) -> None:
    square = game.pieces[first].square
    lift(game, first)
    other_square = game.pieces[second].square
    relocate(game, second, square)
    put_on_board(game, first, other_square, game.pieces[first].side)
    note(game, Note.PLACED, first, NO_CARD, 0)
    note(game, Note.PLACED, second, NO_CARD, 0)


@kernel
def _place(game: Game, frame: Frame, step: Step, card: Card, square: Square) -> None:
    """B26: a placement is no move."""
    piece = game.pieces[card]
    pile = piece.pile
    if is_on_board(game, card):
        relocate(game, card, square)
        note(game, Note.PLACED, card, NO_CARD, 0)
        return
    if (
        card == frame.card
        and game.rules.mechanisms[frame.mechanism].hook == Hook.DESTROYED
        and not is_second(game)
    ):
        lift(game, card)  # it returns as the same unit, with this turn's marks
        put_on_board(game, card, square, frame.side)
    else:
        enter_play(game, card, square, frame.side)
    piece.wounds = min(step.amount.base, game.printed[card].life - 1)
    note(game, Note.PLACED, card, NO_CARD, piece.wounds)
    shuffle_if_searched(game, pile)
