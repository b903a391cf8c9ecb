"""The numbers and rulings that a run can change, of the rules and of each card."""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sim.base.knobs import Choice, Flag, Integer, Knob, ListOf
from sim.base.names import Names, fold
from sim.base.variants import Variant
from sim.games.eternal.catalog import Catalog
from sim.games.eternal.engine.state import MOST_LEVEL
from sim.games.eternal.schema import COPIES, NUMBER, STRENGTH, CardFacts, slug

PRESETS = {
    "standard": {"starting_level": 0},
    "legendary": {"starting_level": 1},
    "scion": {"starting_level": 2},
}
RANDOM, ANY = "random", "any"
_HEALTH, _HAND = Integer(1, 500), Integer(1, 20)
_RULES = (
    Knob("player_health", 25, _HEALTH, "your health at the start (E5)"),
    Knob("eremot_health", 25, _HEALTH, "Eremot's health at the start (E5)"),
    Knob("warp_tokens", 2, NUMBER, "your Warp tokens at the start and after Refresh (E6)"),
    Knob("forge_row_size", 6, Integer(1, 12), "cards face up in the forge row (E7)"),
    Knob("mercenary_count", 7, COPIES, "Veteran Mercenaries on sale (E7)"),
    Knob("seek_power_count", 3, COPIES, "Seek Power cards that cover the Throne (E8)"),
    Knob("opening_hand", 5, _HAND, "cards that you draw before your first turn (E9)"),
    Knob("starting_level", 0, Integer(0, MOST_LEVEL - 1), "Eremot's level at the start (E10)"),
    Knob(
        "forge_refill",
        "in-place",
        Choice(("in-place", "slide-left")),
        "a new card fills the row's gap, or the row closes up and it goes last (E16)",
    ),
    Knob("relic_influence", True, Flag(), "relics from earlier turns show their influence (E17)"),
    Knob("power_threshold", 7, Integer(1, 50), "the power that the power condition needs (E17)"),
    Knob("hand_size", 5, _HAND, "cards that you draw at clean-up (E20)"),
    Knob(
        "endurance_blocks", 1, Integer(1, 20, ANY), "blocks a turn of a unit with Endurance (E24)"
    ),
    Knob("berserk_multiplier", 2, Integer(1, 5), "multiplies a Berserk attacker's damage (E27)"),
    Knob(
        "extra_card_levels",
        (2, 4),
        ListOf(Integer(0, MOST_LEVEL), longest=12, repeats=True),
        "each gives Eremot one more card a turn, from that level on (E29)",
    ),
    Knob("losing_level", 7, Integer(1, MOST_LEVEL), "you lose when Eremot reaches it (E30)"),
    Knob("turn_limit", 100, Integer(1, 500), "your turns until the game is called off (E31)"),
    Knob(
        "tie_break",
        "player",
        Choice(("player", "leftmost")),
        "who settles a tie in Eremot's targets and blocks (E46)",
    ),
    Knob("power_surge", False, Flag(), "Eremot meets the power condition more easily (E54)"),
    Knob("surge_cards", 2, Integer(1, 10), "its cards that must generate power for that (E54)"),
)


class _CardKnob(NamedTuple):
    knob: Knob
    key: str  # of the card, or of its ability
    ability: int | None = None


@functools.lru_cache(maxsize=8)
def knobs_of(catalog: Catalog) -> Names[Knob]:
    units = tuple(fold(card.name) for card in catalog.in_pool("starter_unit"))
    choice = Choice((RANDOM, *units), f"{RANDOM}, or a starter unit's name, such as {units[0]}")
    starter = Knob("starter_unit", RANDOM, choice, "the unit in your starting deck (E6)")
    of_cards = (each.knob for card in catalog.cards for each in _card_knobs(card))
    return Names("knob", {knob.name: knob for knob in (*_RULES, starter, *of_cards)})


def _card_knobs(card: CardFacts) -> Iterator[_CardKnob]:
    """An ability's amount goes by its effect: `power`, and `power2` if the card has another."""

    def knob(name: str, default: object, domain: Integer | Flag, meaning: str) -> Knob:
        return Knob(f"cards.{slug(card.name)}.{name}", default, domain, meaning, is_per_card=True)

    if card.pool in ("forge", "throne", "mercenary"):
        yield _CardKnob(knob("cost", card.cost, NUMBER, f"the cost of {card.name}"), "cost")
    if card.is_unit:
        meaning = f"the strength of {card.name}"
        yield _CardKnob(knob("strength", card.strength, STRENGTH, meaning), "strength")
    if card.is_unit and card.pool != "token":
        meaning = f"the Defense of {card.name}"
        yield _CardKnob(knob("defense", card.defense, NUMBER, meaning), "defense")
    if card.pool in ("forge", "starter"):
        yield _CardKnob(knob("copies", card.copies, COPIES, f"copies of {card.name}"), "copies")
    if card.pool == "forge":
        yield _CardKnob(knob("warp", card.warp, Flag(), f"{card.name} may be warped"), "warp")
    seen: Counter[str] = Counter()
    for index, ability in enumerate(card.abilities):
        for key in ("amount", "up_to", "at_least"):
            if (value := getattr(ability, key)) is not None:
                name = ability.do if key == "amount" else key
                seen[name] += 1
                name += str(seen[name]) if seen[name] > 1 else ""
                meaning = f"`{key}` in ability {index + 1} ({ability.do}) of {card.name}"
                yield _CardKnob(knob(name, value, NUMBER, meaning), key, index)


def tweaked(card: CardFacts, variant: Variant) -> CardFacts:
    """The card with the variant's knobs applied."""
    if not variant.changes_under(f"cards.{slug(card.name)}"):
        return card
    changes, abilities = {}, list(card.abilities)
    for knob, key, index in _card_knobs(card):
        if index is None:
            changes[key] = variant[knob.name]
        else:
            abilities[index] = abilities[index].model_copy(update={key: variant[knob.name]})
    return card.model_copy(update={**changes, "abilities": tuple(abilities)})


def numbers_of(variant: Variant, cards: list[CardFacts]) -> dict[str, int]:
    """The whole numbers of the rules and of these cards, less the Defense that a unit lacks."""
    knobs = [*_RULES, *(each.knob for card in cards for each in _card_knobs(card))]
    values = {k.name: variant[k.name] for k in knobs if isinstance(k.domain, Integer)}
    return {
        name: value
        for name, value in values.items()
        if value != ANY and (value or not name.endswith(".defense"))
    }
