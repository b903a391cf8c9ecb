"""Applies a variant's knobs to the printed cards."""

from sim.core.errors import InputError
from sim.core.variants import Variant
from sim.games.summoner_wars.abilities.numbers import numbers_of, with_numbers
from sim.games.summoner_wars.catalog import WALL, CardFacts
from sim.games.summoner_wars.knobs import STATS, horde_prefix


def tweaked(card: CardFacts, variant: Variant, for_horde: bool) -> CardFacts:
    if card is WALL:
        return card.model_copy(update={"life": variant["wall_life"]})
    changes = variant.changes_under(f"cards.{card.path}")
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
    elif changes:
        raise InputError(
            f"{card.name}'s ability is replaced, so its `{next(iter(changes))}` would change "
            "nothing. Set one of the two knobs."
        )
    elif source == "none":
        update |= {"ability": "", "mechanisms": ()}
    else:
        lender = variant.cards.find_card(source)
        update |= {"ability": lender.ability, "mechanisms": lender.mechanisms}
    return card.model_copy(update=update)
