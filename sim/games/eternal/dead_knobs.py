"""The knobs that another knob, or the choice of cards, leaves with no effect."""

from collections.abc import Iterable, Iterator

from sim.base.knobs import ABSENT, Dead, lacking
from sim.base.names import fold
from sim.base.variants import Variant
from sim.cardkit.card_knobs import dead_among
from sim.contract.game import Setup
from sim.games.eternal.catalog import ANY_STARTER
from sim.games.eternal.knobs import RANDOM
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.table import cards_in_play, forge_slots, table_of

_PILE_SIZES = {"throne": "seek_power_count", "mercenary": "mercenary_count"}


def dead_knobs(setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
    variant, table, cards = setup.variant, table_of(setup), cards_in_play(setup)
    made = {fold(a.token) for card in cards for a in card.abilities if a.token and a.amount}
    cards += [card for card in table.designs.values() if fold(card.name) in made]
    forge = [table.designs[table.design_named[slot.name]] for slot in forge_slots(variant)]
    rules = dict(_of_rules(setup, cards, forge))
    by_prefix = {card.knob_prefix: card for card in table.designs.values()}
    playing = {card.name for card in cards}

    def of_card(name: str) -> Dead | None:
        prefix, _, part = name.rpartition(".")
        card = by_prefix.get(prefix)
        if card is None or part == "copies":
            return None
        if card.name not in playing:
            return _left_out(variant, card)
        if part == "warp" and not variant["warp_tokens"]:
            return variant.killer("warp_tokens", "lets nothing be warped")
        return None

    return dead_among(names, rules, of_card)


def _left_out(variant: Variant, card: CardFacts) -> Dead:
    if card.pool == "starter_unit" and variant["starter_unit"] not in (RANDOM, fold(card.name)):
        return variant.killer("starter_unit", f"keeps {card.name} out", f"Set {{}}={RANDOM}.")
    count = _PILE_SIZES.get(card.pool, f"{card.knob_prefix}.copies")
    if count in variant.knobs and not variant[count]:
        return variant.killer(count, f"keeps {card.name} out")
    return lacking(f"a card that makes a {card.name}") if card.pool == "token" else ABSENT


def _of_rules(
    setup: Setup, cards: list[CardFacts], forge: list[CardFacts]
) -> Iterator[tuple[str, Dead]]:
    """Of two reasons for one knob, the later is given."""
    variant = setup.variant
    abilities = [ability for card in cards for ability in card.abilities]
    skills = {skill for card in cards for skill in card.skills}
    skills |= {ability.skill for ability in abilities if ability.do == "grant" and ability.skill}
    for knob, skill in (("endurance_blocks", "endurance"), ("berserk_multiplier", "berserk")):
        if skill not in skills:
            yield knob, lacking(f"a unit with {skill.title()}")
    if not any(card.warp for card in forge):
        yield "warp_tokens", lacking("a forge card with Warp")
    if not any(card.type == "relic" and card.influence for card in cards) and not any(
        ability.do == "show_influence"
        for c in cards
        if c.type == "relic"
        for ability in c.abilities
    ):
        yield "relic_influence", lacking("a relic that shows an influence")
    if not any(ability.condition == "power" for ability in abilities):
        yield "power_threshold", lacking("a card with the power condition")
    if not any(a.condition == "power" and not a.eremot_skips for c in forge for a in c.abilities):
        dead = lacking("a card with the power condition that Eremot uses")
        yield from ((name, dead) for name in ("power_surge", "surge_cards"))
    elif not variant["power_surge"]:
        dead = variant.killer("power_surge", "turns that rule off", "Set {}=true.")
        yield "surge_cards", dead.everywhere()
    if variant["forge_row_size"] == 1:
        dead = variant.killer("forge_row_size", "leaves nothing to slide")
        yield "forge_refill", dead.everywhere()
    if not any(card is ANY_STARTER for card in setup.deck.cards):
        mend = f"List the card {ANY_STARTER.name} in the deck."
        yield "starter_unit", Dead("", "the deck names all its cards itself", mend)
    yield "extra_card_levels", _out_of_reach(variant)
    if variant["turn_limit"] == 1:
        dead = variant.killer("turn_limit", "gives Eremot no turn")
        of_eremot = ("extra_card_levels", "tie_break", "power_surge", "surge_cards")
        yield from ((name, dead) for name in (*of_eremot, "endurance_blocks"))


def _out_of_reach(variant: Variant) -> Dead:
    first, last = variant["starting_level"], variant["losing_level"]
    return variant.killer(
        "losing_level",
        f"and starting_level={first} leave only the levels {first} to {last - 1}",
        "Change one of those levels.",
        lambda levels: tuple(sorted(max(level, first) for level in levels if level < last)),
    )
