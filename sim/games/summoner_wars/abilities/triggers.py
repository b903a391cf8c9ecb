"""Queues the triggers that fall together; `windows` then resolves them (B17, B21)."""

from sim.core.kernels import kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.traits import mechanisms_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Mechanisms
from sim.games.summoner_wars.board import Squares
from sim.games.summoner_wars.engine.frames import push
from sim.games.summoner_wars.engine.state import (
    MOST_TRIGGERS,
    NO_CARD,
    Card,
    Game,
    Operation,
    Pile,
    Side,
)


@kernel
def _queue(game: Game, mechanisms: Mechanisms, card: Card, other: Card, side: Side) -> None:
    for mechanism in each_bit(mechanisms):
        if game.trigger_count == MOST_TRIGGERS:
            raise RuntimeError("too many abilities trigger at once")
        trigger = game.triggers[game.trigger_count]
        game.trigger_count += 1
        trigger.card = card
        trigger.other = other
        trigger.mechanism = mechanism
        trigger.side = side


@kernel
def queue_unit(game: Game, card: Card, hook: int, other: Card) -> None:
    _queue(game, mechanisms_of(game, card, hook), card, other, game.pieces[card].side)


@kernel
def queue_reactions(game: Game, side: Side, hook: int, other: Card) -> None:
    """Queue the events in a hand that answer this hook, one copy of each."""
    mechanisms = game.rules.with_hook[side][hook]
    card = game.top[Pile.HAND + side]
    for _ in range(game.size[Pile.HAND + side] if mechanisms else 0):
        _queue(game, mechanisms & game.printed[card].abilities, card, other, side)
        mechanisms &= ~game.printed[card].abilities
        card = game.pieces[card].next


@kernel
def open_window(game: Game, first_trigger: int) -> None:
    """Resolve the triggers queued from this index on before anything else goes on."""
    if game.trigger_count > first_trigger:
        push(game, Operation.TRIGGERS, NO_CARD, NO_CARD, game.active).cursor = first_trigger


@kernel
def fire(game: Game, squares: Squares, hook: int, other: Card) -> None:
    """Set off a hook for the cards on these squares."""
    first = game.trigger_count
    for square in each_bit(squares):
        queue_unit(game, game.board[square], hook, other)
    open_window(game, first)


@kernel
def fire_any_time(game: Game, side: Side) -> None:
    """Let a side use what attached cards allow at any time."""
    first = game.trigger_count
    card = game.top[Pile.ATTACHED]
    for _ in range(game.size[Pile.ATTACHED]):
        mechanisms = game.printed[card].abilities & game.rules.with_hook[side][Hook.ANY_TIME]
        _queue(game, mechanisms, card, game.pieces[card].host, side)
        card = game.pieces[card].next
    open_window(game, first)
