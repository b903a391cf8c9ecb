"""Applies a variant's knobs to the printed cards. `dead_knobs` tells which have no effect."""

from sim.base.variants import Variant
from sim.contract.game import Setup
from sim.games.summoner_wars.abilities.numbers import numbers_of, with_numbers
from sim.games.summoner_wars.catalog import WALL, CardFacts
from sim.games.summoner_wars.engine.state import NOBODY
from sim.games.summoner_wars.knobs import STATS, horde_prefix
from sim.games.summoner_wars.second.cards import SecondCard


def tweaked(card: CardFacts, variant: Variant, for_horde: bool) -> CardFacts:
    if card is WALL:
        return card.model_copy(update={"life": variant["wall_life"]})
    changes = variant.changes_under(f"cards.{card.path}")
    if isinstance(card, SecondCard):
        card = card.under(variant)
        changes = {"attack" if part == "strength" else part: new for part, new in changes.items()}
    if for_horde:
        changes |= variant.changes_under(horde_prefix(card))
    if not changes:
        return card
    update: dict[str, object] = {stat: changes.pop(stat) for stat in STATS if stat in changes}
    source = changes.pop("ability", card.full_name)
    if source == card.full_name:
        parts = numbers_of(card.mechanisms)
        update["mechanisms"] = with_numbers(
            card.mechanisms, lambda key, value: changes.get(parts[key, value], value)
        )
    elif source == "none":
        update |= {"ability": "", "mechanisms": ()}
    else:
        lender = variant.cards.find_card(source)
        lender = lender.under(variant) if isinstance(lender, SecondCard) else lender
        update |= {"ability": lender.ability, "mechanisms": lender.mechanisms}
    return card.model_copy(update=update)


def numbers_in_play(setup: Setup) -> dict[str, int]:
    """Those of the rules, of the deck's cards and of the horde's, but not of an opponent's."""
    variant = setup.variant
    values = {k.name: variant[k.name] for k in variant.knobs.values() if not k.is_per_card}
    for slot, card in setup.cards.items():
        owner = setup.record.printed[slot].owner
        is_hordes = owner == setup.record.rules.automaton != NOBODY
        if owner != setup.seat and not is_hordes:
            continue
        shared = f"cards.{card.path}"
        prefix = horde_prefix(card) if is_hordes else shared
        parts = ["life", "attack"] + ([] if is_hordes or card.rank == "summoner" else ["cost"])
        if not any("ability" in variant.changes_under(each) for each in (shared, prefix)):
            printed = variant.cards.find_card(card.full_name) if card.faction else card
            parts += numbers_of(printed.mechanisms).values()
        for part in [*parts, "count"]:
            if (name := f"{prefix}.{part}") in variant.knobs:
                values[name] = variant.changes.get(name, variant[f"{shared}.{part}"])
    return {name: value for name, value in values.items() if type(value) is int}
