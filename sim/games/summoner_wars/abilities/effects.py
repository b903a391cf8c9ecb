"""What each verb of an ability does."""

from sim.core.kernels import kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.filters import matching_squares, pile_of
from sim.games.summoner_wars.abilities.options import summon_price
from sim.games.summoner_wars.abilities.vocabulary import Step, Subject, Verb
from sim.games.summoner_wars.board import Square, bit, line_to
from sim.games.summoner_wars.engine.actions import Action, argument_of, card_of, square_of
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.combat import begin_attack
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.movement import begin_move
from sim.games.summoner_wars.engine.places import (
    change_side,
    enter_play,
    is_on_board,
    lift,
    pay,
    put_on_board,
    refresh_abilities,
    relocate,
    send,
)
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Mark, Pile, enemy_of
from sim.games.summoner_wars.engine.wounds import begin_wounds


@kernel
def perform(game: Game, frame: Frame, step: Step, action: Action) -> None:
    """Carry out one option of a step. Verbs that start more work read the frame first."""
    card = card_of(action)
    verb = step.verb
    if verb == Verb.WOUND:
        _wound(game, frame, step, card)
    elif verb == Verb.ATTACK:
        begin_attack(game, card, game.board[square_of(action)])
    elif verb == Verb.MOVE:
        begin_move(game, action, step.amount, False)
    elif verb == Verb.PLACE:
        _place(game, frame, step, card, square_of(action))
    elif verb == Verb.SUMMON:
        pay(game, frame.side, summon_price(game, frame, step, card))
        enter_play(game, card, square_of(action), frame.side)
    elif verb == Verb.DRAIN:
        for _ in range(argument_of(action)):
            _send(game, game.top[Pile.MAGIC + enemy_of(frame.side)], Pile.MAGIC + frame.side)
    elif verb == Verb.SHUFFLE:
        shuffle(game, Pile.DRAW + frame.side)
        note(game, Note.SHUFFLES, NO_CARD, NO_CARD, Pile.DRAW + frame.side)
    elif verb == Verb.HAMPER:
        game.hampered[enemy_of(frame.side)] |= step.gives
    elif verb == Verb.EXTRA_MOVES:
        game.moves_left += step.amount
    else:
        _alter(game, frame, step, card)


@kernel
def _alter(game: Game, frame: Frame, step: Step, card: Card) -> None:
    piece = game.pieces[card]
    verb = step.verb
    if verb == Verb.SEND:
        _send(game, card, pile_of(step.zone, frame.side))
    elif verb == Verb.SACRIFICE:
        _send(game, card, Pile.DISCARD + frame.side)
        frame.allowance += step.amount
    elif verb == Verb.STORE:
        piece.host = frame.card
        _send(game, card, Pile.BENEATH)
        game.pieces[frame.card].cards_beneath += 1
    elif verb == Verb.ATTACH:
        game.pieces[frame.card].host = card
        game.pieces[frame.card].granted = step.gives
        _send(game, frame.card, Pile.ATTACHED)
        refresh_abilities(game, card)
    elif verb == Verb.GRANT:
        piece.granted |= step.gives
        refresh_abilities(game, card)
    elif verb == Verb.BOOST:
        piece.boost += step.amount
    elif verb == Verb.HEAL:
        note(game, Note.HEALED, card, NO_CARD, min(step.amount, piece.wounds))
        piece.wounds = max(0, piece.wounds - step.amount)
    elif verb == Verb.PREVENT:
        piece.incoming = max(0, piece.incoming - step.amount)
    elif verb in (Verb.CONTROL, Verb.BORROW) and piece.side != frame.side:
        piece.marks &= ~Mark.BORROWED
        piece.marks |= Mark.BORROWED if verb == Verb.BORROW else 0
        change_side(game, card, frame.side)


@kernel
def _send(game: Game, card: Card, pile: int) -> None:
    note(game, Note.SENT, card, game.pieces[card].host, pile)
    send(game, card, pile)


@kernel
def _wound(game: Game, frame: Frame, step: Step, card: Card) -> None:
    victims = bit(game.pieces[card].square)
    if step.subject == Subject.ALL:
        victims = matching_squares(game, step.cards, frame.card, frame.side)
    elif step.through:
        victims = line_to(game.pieces[frame.card].square, game.pieces[card].square) & game.occupied
    for square in each_bit(victims):
        game.pieces[game.board[square]].incoming += step.amount
    begin_wounds(game, victims, frame.card, frame.side, False)


@kernel
def _place(game: Game, frame: Frame, step: Step, card: Card, square: Square) -> None:
    """B26: a placement is no move."""
    if is_on_board(game, card):
        relocate(game, card, square)
    elif card == frame.card:  # it returns as the same unit, with this turn's marks
        lift(game, card)
        put_on_board(game, card, square, frame.side)
        game.pieces[card].wounds = min(step.amount, game.printed[card].life - 1)
    else:
        enter_play(game, card, square, frame.side)
    note(game, Note.PLACED, card, NO_CARD, game.pieces[card].wounds)
