"""What a side can spend, and what abilities and events cost it."""

from sim.core.kernels import kernel
from sim.games.summoner_wars.abilities.tables import UNLIMITED, Step
from sim.games.summoner_wars.abilities.traits import side_total
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Verb
from sim.games.summoner_wars.engine.state import Card, Frame, Game, Pile, Side, enemy_of


@kernel
def magic_of(game: Game, side: Side) -> int:
    """The horde never pays (S23)."""
    if side == game.rules.automaton or side_total(game, side, Hook.CANNOT_PAY):
        return 0
    return game.size[Pile.MAGIC + side]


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
    if piece.pile == Pile.ATTACHED:
        return magic + (side_total(game, piece.side, Hook.REMOVAL_TAX) if magic else 0)
    return magic + side_total(game, side, Hook.EVENT_TAX)


@kernel
def chooser_of(frame: Frame, step: Step) -> Side:
    return enemy_of(frame.side) if step.by_enemy else frame.side


@kernel
def step_price(game: Game, frame: Frame, step: Step, card: Card) -> int:
    return _discounted(game, game.printed[card].cost if step.pays_cost else step.magic, frame.card)


@kernel
def summon_discount(frame: Frame, step: Step) -> int:
    """A script's allowance is the discount that it was granted or its sacrifices earned."""
    if step.free:
        return UNLIMITED
    return frame.allowance + (step.amount.base if step.verb == Verb.SUMMON else 0)
