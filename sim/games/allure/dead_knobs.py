"""The knobs that another knob, or the choice of cards, leaves with no effect."""

from collections.abc import Iterable, Iterator

from sim.base.knobs import ABSENT, Dead, lacking
from sim.base.variants import Variant
from sim.cardkit.card_knobs import card_knobs, dead_among
from sim.contract.game import Setup
from sim.games.allure.cards.facts import Card
from sim.games.allure.engine.wounds import reward_for
from sim.games.allure.knobs import faction_gold
from sim.games.allure.setups import cards_of
from sim.games.allure.vocabulary import Type


def dead_knobs(setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
    variant, rules = setup.variant, dict(_of_rules(setup))
    sides = [dict(_of_side(setup, cards_of(setup, side))) for side in range(2)]

    def of_card(name: str) -> Dead | None:
        holders = [side[name] for side in sides if name in side]
        if not holders:
            return ABSENT if variant.knobs.find(name).is_per_card else None
        return holders[0] if all(holders) else None

    return dead_among(names, rules, of_card)


def _of_rules(setup: Setup) -> Iterator[tuple[str, Dead]]:
    """Of two reasons for one knob, the later is given."""
    variant, cards, rounds = setup.variant, setup.cards.values(), setup.variant["turn_limit"]
    mend = "Compare two kingdoms with --tweak-deck."
    yield "kingdom_gold", Dead("", "it only says which kingdoms are legal", mend, judges_decks=True)
    for faction in {*variant.cards.factions} - {setup.faction, setup.other_side().faction}:
        yield faction_gold(faction), lacking(f"a kingdom of {faction}")
    if not any(card.slots and not card.is_one_off for card in cards):
        yield "item_slots", lacking("an item that takes a slot")
    if not any(ability.mana for card in cards for ability in card.abilities):
        yield "mana_regen", lacking("an ability that costs mana")
    if not variant["gold_hexes"]:
        dead = variant.killer("gold_hexes", "leaves no die and no gold hex", "Name some in {}.")
        yield from ((name, dead) for name in ("gold_die_start", "gold_die_max", "hex_income"))
    if rounds == 1:
        dead = variant.killer("turn_limit", "allows no second round")
        later = ("round_income", "hex_income", "gold_die_max", "mana_regen")
        yield from ((name, dead) for name in later)
    ends = "ends the game sooner"
    yield "early_round", variant.killer("turn_limit", ends, plays_as=lambda n: min(n, rounds + 1))
    yield "hero_summon_delay", variant.killer("turn_limit", ends, plays_as=lambda n: min(n, rounds))
    if variant["hero_summon_delay"] >= rounds:
        dead = variant.killer("hero_summon_delay", f"outlasts turn_limit={rounds}", "Lower {}.")
        yield from ((name, dead) for name in ("hero_summon_cost", "hero_summon_ready"))
    most = max(kingdom.size for kingdom in setup.record.kingdoms)
    whole = Dead("", f"no kingdom has more than {most} cards to buy", "Give a lower number.")
    yield "market_size", whole._replace(plays_as=lambda size: min(size, most))
    if variant["market_size"] >= most:
        yield "return_to", variant.killer("market_size", "leaves no market deck", "Lower {}.")


def _of_side(setup: Setup, cards: list[Card]) -> Iterator[tuple[str, Dead | None]]:
    """Every knob of its cards, dead or not. The hero comes first."""
    for card in cards:
        prefix = f"{card.knob_prefix}."
        for knob in card_knobs(card):
            yield knob.name, _of_part(setup, cards, card, knob.name.removeprefix(prefix))


def _of_part(setup: Setup, cards: list[Card], card: Card, part: str) -> Dead | None:
    variant, hero = setup.variant, cards[0]
    if card.slots > variant["item_slots"] and not card.is_one_off and part != "slots":
        return variant.killer("item_slots", f"leaves no room for {card.name}")
    if part == "slots" and card.is_one_off:
        return Dead("", f"{card.name} is gone once it is bought (L57)", "Name another knob.")
    if part == "range" and card.is_held and not hero.range:
        return variant.killer(f"{hero.knob_prefix}.range", "keeps the hero in melee")
    if part == "mana":
        is_heros = card is hero or card.is_held
        return _unspent(
            variant, [c for c in cards if c is hero or c.is_held] if is_heros else [card]
        )
    if part == "gold" and card.type == Type.STRUCTURE:
        does, mend = "pays the same for a tower of either cost", "Take a larger step, or change {}."
        return variant.killer("bounty_table", does, mend, lambda n: reward_for(setup.record, n))
    return None


def _unspent(variant: Variant, cards: list[Card]) -> Dead | None:
    """The mana of a unit that has the abilities of these cards."""
    if any(ability.mana for card in cards for ability in card.abilities):
        return None
    costs = (k.name for card in cards for k in card_knobs(card) if k.name.endswith(".cost"))
    if cost := next(costs, None):
        return variant.killer(cost, "leaves nothing to spend mana on")
    return Dead("", f"{cards[0].name} has no ability to spend mana on", "Name another knob.")
