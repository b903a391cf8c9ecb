"""What a side can spend, and what abilities and events cost it."""

from sim.games.summoner_wars.abilities.costs import changed_cost
from sim.games.summoner_wars.abilities.tables import UNLIMITED, Step
from sim.games.summoner_wars.abilities.traits import side_total
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Subject, Verb
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Frame,
    Game,
    Pile,
    Side,
    enemy_of,
    is_second,
    magic_held,
)
from sim.kernel.kernels import kernel


@kernel
def spendable(game: Game, side: Side) -> int:
    return 0 if side_total(game, side, Hook.CANNOT_PAY) else magic_held(game, side)


@kernel
def magic_of(game: Game, side: Side) -> int:
    """The horde pays for no ability (S23)."""
    return 0 if side == game.rules.automaton else spendable(game, side)


@kernel
def _discounted(game: Game, magic: int, card: Card) -> int:
    if magic and game.printed[card].rank <= Rank.COMMON:
        return max(magic - side_total(game, game.active, Hook.ABILITY_DISCOUNT), 0)
    return magic


@kernel
def price_of(game: Game, index: int, card: Card, side: Side) -> int:
    magic = game.rules.mechanisms[index].magic
    piece = game.pieces[card]
    if game.printed[card].rank != Rank.EVENT:
        return _discounted(game, magic, card)
    if is_second(game):
        return magic + (event_cost(game, card, side) if piece.pile == Pile.HAND + side else 0)
    if piece.pile == Pile.ATTACHED:
        return magic + (side_total(game, piece.side, Hook.REMOVAL_TAX) if magic else 0)
    return changed_cost(game, card, side, magic + side_total(game, side, Hook.EVENT_TAX))


@kernel
def event_cost(game: Game, card: Card, side: Side) -> int:
    """N39."""
    cost = game.printed[card].cost + side_total(game, side, Hook.EVENT_TAX)
    return changed_cost(game, card, side, cost)


@kernel
def chooser_of(frame: Frame, step: Step) -> Side:
    return enemy_of(frame.side) if step.by_enemy else frame.side


@kernel
def step_price(game: Game, frame: Frame, step: Step, card: Card) -> int:
    magic = step.magic
    if step.pays_cost:
        names_no_card = step.subject == Subject.SELF and frame.picked != NO_CARD
        magic = game.printed[frame.picked if names_no_card else card].cost
    return _discounted(game, magic, frame.card)


@kernel
def _least_boosts(step: Step) -> int:
    return 1 if step.spend == UNLIMITED else step.spend


@kernel
def can_afford(game: Game, frame: Frame, step: Step, card: Card) -> bool:
    if is_second(game) and game.counters[frame.card][0] < _least_boosts(step):
        return False
    price = step_price(game, frame, step, card)
    return price == 0 or price <= magic_of(game, chooser_of(frame, step))


@kernel
def summon_discount(frame: Frame, step: Step) -> int:
    """A script's allowance is the discount that it was granted or its sacrifices earned."""
    if step.free:
        return UNLIMITED
    return frame.allowance + (step.amount.base if step.verb == Verb.SUMMON else 0)
