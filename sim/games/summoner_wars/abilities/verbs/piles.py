"""The verbs that send cards to piles."""

from sim.games.summoner_wars.abilities.filters import pile_of
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.vocabulary import Verb, Zone
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.hands import turn_face_down
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import (
    is_on_board,
    lift,
    put_at_bottom,
    put_beneath,
    send,
    shed_all,
)
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    Card,
    Frame,
    Game,
    Mark,
    Pile,
    is_duel,
    is_second,
)
from sim.kernel.kernels import kernel


@kernel
def perform_on_piles(game: Game, frame: Frame, step: Step, card: Card, amount: int) -> None:
    verb = step.verb
    if verb == Verb.SEND:
        searched = game.pieces[card].pile
        _send(game, frame, card, step.zone)
        if is_second(game) and searched & ~1 == Pile.HAND and not step.shown:
            turn_face_down(game, card, searched & 1)
        if step.cards:
            shuffle_if_searched(game, searched)
    elif verb == Verb.SACRIFICE:
        _send(game, frame, card, Zone.DISCARD)
    elif verb == Verb.SHUFFLE:
        shuffle_if_searched(game, Pile.DRAW + frame.side)
    else:
        source = pile_of(game, step.source, frame.side)
        if verb == Verb.REVEAL:
            game.revealed_from = source
        for _ in range(min(amount, game.size[source])):
            game.pieces[game.top[source]].side = source & 1
            _send(
                game, frame, game.top[source], Zone.REVEALED if verb == Verb.REVEAL else step.zone
            )


@kernel
def shuffle_if_searched(game: Game, pile: int) -> None:
    """Whoever has looked through a draw pile shuffles it."""
    is_the_reserve = pile == Pile.RESERVE + HORDE and not is_duel(game)
    if pile in (Pile.DRAW, Pile.DRAW + HORDE) or is_the_reserve:
        shuffle(game, pile)
        note(game, Note.SHUFFLES, NO_CARD, NO_CARD, Pile.DRAW + (pile & 1))


@kernel
def _pile_for(game: Game, frame: Frame, card: Card, zone: int) -> int:
    side = game.pieces[card].side
    if zone in (Zone.TOP, Zone.BOTTOM):
        return game.revealed_from
    if zone >= Zone.THEIR_HAND:
        pile = Pile.HAND + 2 * (zone - Zone.THEIR_HAND) + side
    else:
        pile = pile_of(game, zone, frame.side)
    if is_second(game) and (pile & ~1 == Pile.DISCARD or zone == Zone.THEIR_HAND):  # N60
        return pile & ~1 | game.printed[card].owner
    has_no_hand = game.rules.automaton == HORDE  # S22
    return Pile.GONE if has_no_hand and pile in (Pile.HAND + HORDE, Pile.NOWHERE) else pile


@kernel
def _send(game: Game, frame: Frame, card: Card, zone: int) -> None:
    piece = game.pieces[card]
    pile = _pile_for(game, frame, card, zone)
    is_unseen = piece.pile in (Pile.DRAW + (pile & 1), Pile.HAND + (pile & 1), Pile.REVEALED)
    is_to_a_hand = zone in (Zone.HAND, Zone.ENEMY_HAND, Zone.THEIR_HAND)
    note(game, Note.SENT_UNDER if zone == Zone.BOTTOM else Note.SENT, card, frame.card, pile)
    if is_on_board(game, card) and (is_to_a_hand or pile == Pile.BENEATH):
        if not is_second(game):
            shed_all(game, card, Pile.DISCARD + frame.side)
    elif is_to_a_hand:
        count(game, card, Count.DRAWN)
    if zone == Zone.BOTTOM:
        lift(game, card)
        put_at_bottom(game, card, pile)
    elif pile == Pile.BENEATH:
        put_beneath(game, card, frame.card)
    else:
        send(game, card, pile)
    piece.side = pile & 1 if is_to_a_hand and pile != Pile.GONE else piece.side
    piece.marks &= ~(Mark.KNOWN_TO_ANY | Mark.FACE_DOWN)
    piece.marks |= Mark.FACE_DOWN if is_unseen and pile & ~1 == Pile.MAGIC else 0
    piece.marks |= Mark.KNOWN << frame.side if zone == Zone.TOP else 0
