"""Structures (N16), discards for magic (N35) and events (N39-N42) in the second edition."""

from sim.games.summoner_wars.abilities.costs import changed_cost, credit_cost
from sim.games.summoner_wars.abilities.prices import event_cost, magic_of
from sim.games.summoner_wars.abilities.triggers import queue_watchers
from sim.games.summoner_wars.abilities.uses import offer_uses, put_in_play
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import NO_SQUARE, Square, adjacent, bit
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer, offer_squares
from sim.games.summoner_wars.engine.hands import distinct_in_hand, turn_face_down
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import (
    discard_of,
    empty_squares,
    enter_play,
    gain_magic,
    pay,
    send,
    summoner_of,
)
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Mark, Pile
from sim.kernel.kernels import kernel, slow_kernel


@kernel
def offer_structures(game: Game) -> None:
    side = game.active
    near = adjacent(bit(game.pieces[summoner_of(game, side)].square))
    room = (game.rules.second.building_squares[side] | near) & empty_squares(game)
    for index in range(distinct_in_hand(game, Rank.CHAMPION, Rank.WALL)):
        card = game.listed[index]
        printed = game.printed[card]
        is_structure = printed.rank == Rank.WALL or printed.is_structure
        if is_structure and changed_cost(game, card, side, printed.cost) <= magic_of(game, side):
            offer_squares(game, Kind.BUILD_WALL, card, room, 0)


@kernel
def offer_events(game: Game) -> None:
    """One that does nothing as it is played goes into play like a structure, on no square."""
    side = game.active
    for index in range(distinct_in_hand(game, Rank.EVENT, Rank.EVENT)):
        card = game.listed[index]
        printed = game.printed[card]
        if not printed.phases >> game.phase & 1 or _is_there_already(game, card):
            continue
        played = printed.abilities & game.rules.with_hook[side][Hook.PLAYED]
        if played:
            offer_uses(game, card, played, side)
        elif event_cost(game, card, side) <= magic_of(game, side):
            offer(game, make_action(Kind.BUILD_WALL, card, NO_SQUARE, 0))


@kernel
def _is_there_already(game: Game, event: Card) -> bool:
    """N42."""
    card = game.top[Pile.ACTIVE]
    for _ in range(0 if game.rules.second.duplicate_active_events else game.size[Pile.ACTIVE]):
        is_a_copy = game.printed[card].name == game.printed[event].name
        if is_a_copy and game.pieces[card].side == game.active:
            return True
        card = game.pieces[card].next
    return False


@kernel
def play_from_hand(game: Game, card: Card, square: Square) -> None:
    side = game.active
    credit_cost(game, card, side)
    if square:
        pay(game, side, changed_cost(game, card, side, game.printed[card].cost))
        enter_play(game, card, square, side)
    else:
        game.events_played += 1
        pay(game, side, event_cost(game, card, side))
        put_in_play(game, card, side)
        queue_watchers(game, Hook.EVENT_PLAYED, card)


@kernel
def discard_for_magic(game: Game, card: Card) -> None:
    send(game, card, discard_of(game, card))
    turn_face_down(game, card, game.active)
    gain_magic(game, game.active, game.rules.second.magic_per_discard)


@slow_kernel
def discard_active_events(game: Game) -> None:
    """N41: once the effects of the start of the turn are over."""
    card = game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        piece, following = game.pieces[card], game.pieces[card].next
        if piece.side == game.active and game.printed[card].is_active:
            if not piece.marks & Mark.KEPT:
                note(game, Note.SENT, card, NO_CARD, discard_of(game, card))
                send(game, card, discard_of(game, card))
            piece.marks &= ~Mark.KEPT
        card = following
