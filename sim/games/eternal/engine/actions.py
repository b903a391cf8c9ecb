"""An action is one integer: its kind, a card, an ability of that card or of the one that aims."""

from enum import auto

from sim.games.eternal.engine.state import Card, Game, Piece
from sim.kernel.kernels import Codes, kernel

Action = int
_ABILITY_SHIFT, _NUMBER_SHIFT, _CARD_SHIFT = 4, 8, 12
_FIELD = 15


class Kind(Codes):
    PASS = auto()
    PLAY = auto()
    USE = auto()
    BUY = auto()
    WARP = auto()
    TARGET = auto()
    BLOCK = auto()
    SEND = auto()  # which of Eremot's tied units blocks next
    LOSE = auto()  # which of your tied attackers it blocks


@kernel
def action_of(kind: int, card: Card, ability: int, number: int) -> Action:
    return kind | ability << _ABILITY_SHIFT | number << _NUMBER_SHIFT | card << _CARD_SHIFT


@kernel
def kind_of(action: Action) -> int:
    return action & _FIELD


@kernel
def ability_of(action: Action) -> int:
    return action >> _ABILITY_SHIFT & _FIELD


@kernel
def number_of(action: Action) -> int:
    return action >> _NUMBER_SHIFT & _FIELD


@kernel
def card_of(action: Action) -> Card:
    return action >> _CARD_SHIFT


@kernel
def offer(game: Game, action: Action) -> None:
    game.actions[game.action_count] = action
    game.action_count += 1


@kernel
def offer_ranked(game: Game, action: Action, rank: int) -> None:
    """Only the actions of the highest rank stay listed, and of cards that are alike the first."""
    if not game.action_count or rank > game.best_rank:
        game.action_count, game.best_rank = 0, rank
    if rank < game.best_rank:
        return
    piece = game.pieces[card_of(action)]
    for place in range(game.action_count):
        listed = game.actions[place]
        is_same_deed = not (listed ^ action) & (1 << _CARD_SHIFT) - 1
        if is_same_deed and _are_alike(game.pieces[card_of(listed)], piece):
            return
    offer(game, action)


@kernel
def _are_alike(one: Piece, other: Piece) -> bool:
    return one.design == other.design and not (
        one.zone ^ other.zone
        | one.strength ^ other.strength
        | one.defense ^ other.defense
        | one.skills ^ other.skills
        | one.influence ^ other.influence
        | one.dormant ^ other.dormant
        | one.ready ^ other.ready
        | one.blocks ^ other.blocks
        | one.is_attacker ^ other.is_attacker
    )
