"""Drawing cards (B3, B9)."""

from sim.games.summoner_wars.abilities.traits import side_total
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import bit
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import send
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Mark, Pile, Side
from sim.kernel.kernels import kernel


@kernel
def fill_hand(game: Game, side: Side) -> None:
    draw_up_to(game, side, game.rules.hand_size + side_total(game, side, Hook.EXTRA_CARDS))


@kernel
def draw_up_to(game: Game, side: Side, hand_size: int) -> None:
    for _ in range(hand_size - game.size[Pile.HAND + side]):
        if game.rules.reshuffle and not game.size[Pile.DRAW + side]:
            _reshuffle(game, side)
        card = game.top[Pile.DRAW + side]
        if not card:
            return
        game.pieces[card].side = side  # it may last have been the enemy's
        game.pieces[card].marks = 0
        note(game, Note.DRAWS, card, NO_CARD, 0)
        count(game, card, Count.DRAWN)
        send(game, card, Pile.HAND + side)


@kernel
def _reshuffle(game: Game, side: Side) -> None:
    for card in range(1, game.card_count + 1):
        if game.pieces[card].pile == Pile.DISCARD + side and game.printed[card].owner == side:
            send(game, card, Pile.DRAW + side)
    if game.size[Pile.DRAW + side]:
        shuffle(game, Pile.DRAW + side)
        note(game, Note.SHUFFLES, NO_CARD, NO_CARD, Pile.DISCARD + side)


@kernel
def distinct_in_hand(game: Game, first_rank: int, last_rank: int) -> int:
    """List one copy of each card of these ranks in `game.listed`; return how many there are."""
    ranks = (2 << last_rank) - (1 << first_rank)
    names = found = 0
    card = game.top[Pile.HAND + game.active]
    for _ in range(game.size[Pile.HAND + game.active]):
        printed = game.printed[card]
        game.listed[found] = card
        # Without branches, which a shuffled hand would mispredict.
        found += (~names >> printed.name) & (ranks >> printed.rank) & 1
        names |= bit(printed.name)
        card = game.pieces[card].next
    return found


@kernel
def turn_face_down(game: Game, card: Card, side: Side) -> None:
    """N9: it has gone from that side's hand to a discard pile."""
    if game.pieces[card].pile == Pile.DISCARD + side and not game.rules.second.open_discards:
        game.pieces[card].marks |= Mark.FACE_DOWN
