"""Summoning in the second edition (N12): beside a gate, or where a card allows."""

from sim.games.summoner_wars.abilities.filters import holds, region
from sim.games.summoner_wars.abilities.sorts import fits
from sim.games.summoner_wars.abilities.traits import cards_with, mechanisms_of, named_squares
from sim.games.summoner_wars.abilities.triggers import queue_card, queue_watchers
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.counts import count_use
from sim.games.summoner_wars.engine.credit import credit, credit_cards
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import empty_squares, enter_play
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Got, Pile, Side
from sim.games.summoner_wars.engine.watch import watch_mechanism
from sim.games.summoner_wars.engine.wounds import begin_destruction, run_wounds
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def _printed(game: Game, card: Card, side: Side, hook: int) -> int:
    return game.printed[card].abilities & game.rules.with_hook[side][hook]


@kernel
def _beside_gates(game: Game, side: Side) -> Squares:
    return adjacent(cards_with(game, side, Hook.SUMMON_BESIDE))


@kernel
def arrival_squares(game: Game, card: Card, side: Side) -> Squares:
    replaces = _printed(game, card, side, Hook.SUMMON_REPLACES)
    if replaces:
        return named_squares(game, card, replaces, 0)
    squares = _beside_gates(game, side)
    if game.rules.with_hook[side][Hook.SUMMON_TO]:
        squares |= _offered_squares(game, card, side, 0)
    return squares & empty_squares(game)


@slow_kernel
def _offered_squares(game: Game, card: Card, side: Side, taken: Squares) -> Squares:
    """By the card itself, and by the cards in play. Those that offer the `taken` one get credit."""
    squares = 0
    for index in each_bit(_printed(game, card, side, Hook.SUMMON_TO)):
        if not game.rules.mechanisms[index].which:
            squares |= _squares_of(game, index, card, side, taken)
    is_fielded = game.rules.with_hook[side][Hook.SUMMON_TO] & game.fielded
    for holder in range(1, game.card_count + 1 if is_fielded else 0):
        piece = game.pieces[holder]
        if piece.side == side and piece.pile in (Pile.BOARD, Pile.ACTIVE):
            for index in each_bit(mechanisms_of(game, holder, Hook.SUMMON_TO)):
                which = game.rules.mechanisms[index].which
                if which and fits(game, game.rules.filters[which], card, holder, side):
                    squares |= _squares_of(game, index, holder, side, taken)
    return squares


@kernel
def _squares_of(game: Game, index: int, holder: Card, side: Side, taken: Squares) -> Squares:
    mechanism = game.rules.mechanisms[index]
    if not holds(game, mechanism.condition, holder, NO_CARD, side):
        return 0
    squares = region(game, game.rules.filters[mechanism.to], holder, NO_CARD, side)
    if squares & taken:
        count_use(game, holder)
        watch_mechanism(game, index, holder, Got.WORKED)
    return squares


@slow_kernel
def arrive(game: Game, card: Card, square: Square, side: Side) -> None:
    """It takes its square before anything that a destruction sets off (N64)."""
    if game.keeps_counts:
        credit_cards(game, adjacent(bit(square)), side, Hook.SUMMON_BESIDE)
        if not contains(_beside_gates(game, side), square):
            _offered_squares(game, card, side, bit(square))
    if game.board[square]:
        begin_destruction(game, game.board[square], card, side)
        run_wounds(game, top_frame(game))
    enter_play(game, card, square, side)
    if game.keeps_counts:
        credit(game, card, Hook.SUMMON_REPLACES, Hook.SUMMON_REPLACES, NO_CARD)
    queue_card(game, card, Hook.SUMMONED, NO_CARD)
    queue_watchers(game, Hook.CARD_SUMMONED, card)
