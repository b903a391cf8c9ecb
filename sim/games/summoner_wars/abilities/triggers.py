"""Queues the triggers that fall together; `windows` then resolves them (B17, B21)."""

from sim.base.errors import RunawayError
from sim.games.summoner_wars.abilities.effects import is_due
from sim.games.summoner_wars.abilities.filters import holds, matches
from sim.games.summoner_wars.abilities.tables import Mechanisms
from sim.games.summoner_wars.abilities.traits import cards_with, mechanisms_of, side_mechanisms
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Until
from sim.games.summoner_wars.board import Squares
from sim.games.summoner_wars.engine.frames import push, top_frame
from sim.games.summoner_wars.engine.places import cards_on
from sim.games.summoner_wars.engine.seats import as_seen, on_board
from sim.games.summoner_wars.engine.state import (
    HORDE,
    MOST_TRIGGERS,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Operation,
    Pile,
    Side,
    enemy_of,
    is_second,
)
from sim.games.summoner_wars.engine.watch import watch_condition
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@slow_kernel
def _queue(game: Game, mechanisms: Mechanisms, card: Card, other: Card, side: Side) -> None:
    for mechanism in each_bit(mechanisms):
        if is_second(game) and not _is_set_off(game, mechanism, card, other, side):
            continue
        if game.trigger_count == MOST_TRIGGERS:
            raise RunawayError("too many abilities trigger at once")
        trigger = game.triggers[game.trigger_count]
        game.trigger_count += 1
        trigger.card = card
        trigger.other = other
        trigger.mechanism = mechanism
        trigger.side = side
        trigger.specials = game.second.specials


@kernel
def _is_set_off(game: Game, index: int, card: Card, other: Card, side: Side) -> bool:
    """N66: the second edition reads a trigger's condition at its cause, and never again."""
    watch_condition(game, index, card, card, other, side)
    return holds(game, game.rules.mechanisms[index].condition, card, other, side)


@kernel
def queue_card(game: Game, card: Card, hook: int, other: Card) -> None:
    if mechanisms_of(game, card, hook):
        _queue(game, mechanisms_of(game, card, hook), card, other, game.pieces[card].side)


@kernel
def queue_side(game: Game, side: Side, hook: int) -> None:
    if game.rules.with_hook[side][hook] & game.fielded:
        _queue_side(game, side, hook)


@slow_kernel
def _queue_side(game: Game, side: Side, hook: int) -> None:
    """An ability that its cards share is queued once."""
    shared = 0
    for seen in each_bit(as_seen(game, cards_with(game, side, hook))):
        for card in cards_on(game, on_board(game, seen)):
            mechanisms = side_mechanisms(game, card, side, hook) & ~shared
            _queue(game, mechanisms, card, NO_CARD, side)
            for index in each_bit(mechanisms):
                shared |= 1 << index if game.rules.mechanisms[index].shared else 0
    card = game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        _queue(game, side_mechanisms(game, card, side, hook), card, NO_CARD, side)
        card = game.pieces[card].next


@kernel
def is_watched(game: Game, hook: int) -> bool:
    return game.rules.with_hook[PLAYER][hook] | game.rules.with_hook[HORDE][hook] != 0


@kernel
def queue_watchers(game: Game, hook: int, other: Card) -> None:
    """Queue whatever answers this happening to another card: on the board, then in the hands."""
    if is_watched(game, hook):
        _queue_watchers(game, game.active, hook, other)
        _queue_watchers(game, enemy_of(game.active), hook, other)


@slow_kernel
def _queue_watchers(game: Game, side: Side, hook: int, other: Card) -> None:
    mechanisms = game.rules.with_hook[side][hook]
    if not mechanisms:
        return
    for seen in each_bit(as_seen(game, cards_with(game, side, hook))):
        for card in cards_on(game, on_board(game, seen)):
            _queue_if_concerned(game, side_mechanisms(game, card, side, hook), card, other, side)
    card = game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        _queue_if_concerned(game, side_mechanisms(game, card, side, hook), card, other, side)
        card = game.pieces[card].next
    if is_second(game):  # N39
        return
    card = game.top[Pile.HAND + side]
    for _ in range(game.size[Pile.HAND + side]):
        if mechanisms & game.printed[card].abilities and game.printed[card].rank == Rank.EVENT:
            _queue_if_concerned(game, mechanisms & game.printed[card].abilities, card, other, side)
            mechanisms &= ~game.printed[card].abilities  # only one copy may answer
        card = game.pieces[card].next


@slow_kernel
def _queue_if_concerned(
    game: Game, mechanisms: Mechanisms, card: Card, other: Card, side: Side
) -> None:
    for index in each_bit(mechanisms if card != other else 0):
        if matches(game, game.rules.mechanisms[index].which, other, card, other, side):
            _queue(game, 1 << index, card, other, side)


@kernel
def queue_ending_effects(game: Game) -> None:
    """What happens to a card as an effect on it ends with the start of this turn."""
    for index in range(game.effect_count):
        effect = game.effects[index]
        if effect.card and is_due(game, effect, Until.NEXT_TURN, NO_CARD):
            endings = game.rules.with_hook[effect.side][Hook.EFFECT_ENDS]
            gives = game.rules.steps[effect.step].gives
            _queue(game, gives & endings, effect.card, effect.source, effect.side)


@kernel
def open_window(game: Game, first_trigger: int) -> None:
    """Resolve the triggers queued from this index on before anything else goes on."""
    if game.trigger_count > first_trigger:
        push(game, Operation.TRIGGERS, NO_CARD, NO_CARD, game.active).cursor = first_trigger


@kernel
def collect(game: Game) -> None:
    """N64: what the work that is pushed next sets off waits here until that work is done."""
    top = top_frame(game)
    if top.operation != Operation.TRIGGERS or top.cursor != game.trigger_count:
        push(game, Operation.TRIGGERS, NO_CARD, NO_CARD, game.active).cursor = game.trigger_count


@kernel
def fire(game: Game, card: Card, hook: int) -> None:
    first = game.trigger_count
    queue_card(game, card, hook, NO_CARD)
    open_window(game, first)


@kernel
def fire_on(game: Game, squares: Squares, side: Side, hook: int, other: Card) -> None:
    """Set off a hook for a side's cards on these squares."""
    first = game.trigger_count
    for seen in each_bit(as_seen(game, squares)):
        for card in cards_on(game, on_board(game, seen)):
            _queue(game, side_mechanisms(game, card, side, hook), card, other, side)
    open_window(game, first)


@kernel
def fire_any_time(game: Game, side: Side) -> None:
    """Let a side use what any card in play allows anyone at any time."""
    first = game.trigger_count
    mechanisms = game.rules.with_hook[side][Hook.ANY_TIME]
    for seen in each_bit(as_seen(game, game.occupied if mechanisms & game.fielded else 0)):
        for card in cards_on(game, on_board(game, seen)):
            _queue(game, game.pieces[card].abilities & mechanisms, card, NO_CARD, side)
    card = game.top[Pile.ATTACHED]
    for _ in range(game.size[Pile.ATTACHED]):
        _queue(game, game.printed[card].abilities & mechanisms, card, game.pieces[card].host, side)
        card = game.pieces[card].next
    open_window(game, first)
