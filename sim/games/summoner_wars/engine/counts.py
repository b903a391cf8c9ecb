"""Counts what happens to each card over a batch, where a run asks for that."""

from enum import auto

from sim.games.summoner_wars.engine.state import COUNTS, Card, Game
from sim.kernel.kernels import Codes, kernel


class Count(Codes):
    DRAWN = auto()  # into a hand, or by the horde
    PLAYED = auto()  # an event resolved, or a card put on the board
    BUILT = auto()
    KILLS = auto()
    LOST = auto()  # gone from the board, or to the other side for good
    OFFERED = auto()  # turns in which its ability could be used
    USED = auto()  # and those in which it was


@kernel
def count(game: Game, card: Card, what: int) -> None:
    if game.keeps_counts:
        game.counts[card * COUNTS + what] += 1


@kernel
def count_offer(game: Game, card: Card) -> None:
    if game.keeps_counts and game.offered_at[card] != game.count_stamp:
        game.offered_at[card] = game.count_stamp
        count(game, card, Count.OFFERED)


@kernel
def count_use(game: Game, card: Card) -> None:
    if game.keeps_counts and game.used_at[card] != game.count_stamp:
        game.used_at[card] = game.count_stamp
        count(game, card, Count.USED)
        count_offer(game, card)


@kernel
def count_mechanism(game: Game, card: Card, index: int, is_used: bool) -> None:
    """What a card was granted or has copied is not its own ability."""
    if game.keeps_counts and game.printed[card].abilities >> index & 1:
        count_offer(game, card)
        if is_used:
            count_use(game, card)
