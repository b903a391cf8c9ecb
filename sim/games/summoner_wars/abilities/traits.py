"""Looks up the standing abilities of units on the board."""

from sim.core.kernels import kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.filters import condition_holds
from sim.games.summoner_wars.abilities.vocabulary import Mechanisms
from sim.games.summoner_wars.board import Squares, bit
from sim.games.summoner_wars.engine.state import Card, Game, Side


@kernel
def mechanisms_of(game: Game, card: Card, hook: int) -> Mechanisms:
    """A unit's mechanisms at a hook, less those that its side never uses (S19)."""
    piece = game.pieces[card]
    return (piece.abilities | game.hampered[piece.side]) & game.rules.with_hook[piece.side][hook]


@kernel
def has(game: Game, card: Card, hook: int) -> bool:
    """For traits that take no condition."""
    return mechanisms_of(game, card, hook) != 0


@kernel
def trait(game: Game, card: Card, hook: int, other: Card) -> int:
    """The total amount of a trait against another card: 0 if it is absent or does not apply."""
    mechanisms = mechanisms_of(game, card, hook)
    return _total(game, mechanisms, card, other) if mechanisms else 0


@kernel
def _total(game: Game, mechanisms: Mechanisms, card: Card, other: Card) -> int:
    total = 0
    for index in each_bit(mechanisms):
        mechanism = game.rules.mechanisms[index]
        if condition_holds(game, mechanism, card, other, game.pieces[card].side):
            total += mechanism.amount
    return total


@kernel
def units_with(game: Game, side: Side, hook: int) -> Squares:
    found = 0
    if game.rules.with_hook[side][hook]:
        for square in each_bit(game.units[side]):
            found |= bit(square) if has(game, game.board[square], hook) else 0
    return found
