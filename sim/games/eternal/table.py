"""Lays out the record of a game: its rules, its designs and where each card starts."""

import functools
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.names import fold
from sim.base.variants import Variant
from sim.cardkit.card_knobs import tweaked
from sim.contract.game import STAND_IN, Deck, Setup
from sim.games.eternal.catalog import ANY_STARTER, BLANK_CARD, Catalog
from sim.games.eternal.decks import OPEN
from sim.games.eternal.designs import design_of
from sim.games.eternal.engine.state import (
    EREMOT,
    MOST_CARDS,
    MOST_DESIGNS,
    MOST_LEVEL,
    RANDOM_STARTER,
    SLOTS,
    YOU,
    Card,
    Game,
    Rules,
    Zone,
)
from sim.games.eternal.knobs import ANY, RANDOM
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.vocabulary import Influence

_COPY_BITS = 16


class Slot(NamedTuple):
    name: str
    zone: Zone
    dealt_as: str = ""  # the card whose luck it has, if not its own


@dataclass(frozen=True)
class Table:
    game: Game
    designs: dict[int, CardFacts]  # with the knobs applied

    def facts_of(self, card: Card) -> CardFacts:
        return self.designs[self.game.pieces[card].design]

    def name_of(self, card: Card) -> str:
        return self.facts_of(card).name

    def cards_in(self, zone: int) -> list[Card]:
        cards = self.game.zones[zone]
        return [cards[place] for place in range(self.game.sizes[zone]) if cards[place]]

    def names_in(self, zone: int) -> list[str]:
        return list(map(self.name_of, self.cards_in(zone)))

    @functools.cached_property
    def design_named(self) -> dict[str, int]:
        return {card.name: design for design, card in self.designs.items()}


def copies_in(table: Table) -> dict[int, float]:
    """Of each design that takes part. A random starter unit is a share of each."""
    game, rules = table.game, table.game.rules
    copies: dict[int, float] = defaultdict(float)
    for card in range(1, rules.first_token):
        copies[game.origins[card].design] += 1
    if unknown := copies.pop(RANDOM_STARTER, 0):
        for place in range(rules.starter_unit_count):
            copies[rules.starter_units[place]] += unknown / rules.starter_unit_count
    return dict(sorted(copies.items()))


def table_of(setup: Setup) -> Table:
    return Table(setup.record, dict(setup.cards))


def cards_in_play(setup: Setup) -> list[CardFacts]:
    return [setup.cards[design] for design in copies_in(table_of(setup))]


def stand_in_share(table: Table) -> float:
    copies = copies_in(table)
    invented = sum(n for design, n in copies.items() if table.designs[design].basis == STAND_IN)
    return invented / (table.game.rules.first_token - 1)


def forge_slots(variant: Variant) -> list[Slot]:
    """A swapped card takes the last copy's slot."""
    catalog: Catalog = variant.cards
    cards = (tweaked(card, variant) for card in catalog.in_pool("forge"))
    slots = [Slot(card.name, Zone.FORGE, card.name) for card in cards for _ in range(card.copies)]
    for old, new in variant.swaps:
        places = [place for place, slot in enumerate(slots) if slot.name == old]
        card = catalog.names.find(new)
        if card.pool == "token" or card is ANY_STARTER:
            raise InputError(f"{card.name} is no card that the forge can hold. Name another.")
        if not places:
            raise InputError(f"the forge has no {old} to replace. Give it a copy.")
        slots[places[-1]] = slots[places[-1]]._replace(name=card.name)
    return slots


def pile_slots(variant: Variant, seek_powers: int, mercenaries: int) -> list[Slot]:
    (seek_power,), (mercenary,) = map(variant.cards.in_pool, ("throne", "mercenary"))
    return [
        *[Slot(seek_power.name, Zone.SEEK_POWERS)] * seek_powers,
        *[Slot(mercenary.name, Zone.MERCENARIES)] * mercenaries,
    ]


def _deck_slots(variant: Variant, deck: Deck) -> list[Slot]:
    """A starter's `copies` knob adds or removes as many as it differs by."""
    slots = [Slot(card.name, Zone.DECK, dealt_as.name) for card, dealt_as in deck.dealt_cards()]
    for card in variant.cards.in_pool("starter"):
        more = tweaked(card, variant).copies - card.copies
        slots += [Slot(card.name, Zone.DECK)] * more
        places = [place for place, slot in enumerate(slots) if slot.name == card.name]
        for place in places[::-1][: max(-more, 0)]:
            del slots[place]
    return slots


def starting_table(variant: Variant, deck: Deck) -> Table:
    piles = pile_slots(variant, variant["seek_power_count"], variant["mercenary_count"])
    slots = [*_deck_slots(variant, deck), *piles, *forge_slots(variant)]
    return lay_table(variant, deck.faction, slots)


def lay_table(variant: Variant, plan: str, slots: list[Slot]) -> Table:
    if len(slots) > MOST_CARDS:
        raise InputError(f"{len(slots)} cards are more than {MOST_CARDS}. Lower some copies.")
    catalog: Catalog = variant.cards
    cards = sorted([*catalog.cards, BLANK_CARD], key=lambda card: card.pool != "token")
    table = Table(Game(), {n: tweaked(card, variant) for n, card in enumerate(cards, start=1)})
    game, tokens = table.game, tuple(fold(card.name) for card in catalog.in_pool("token"))
    for design, card in table.designs.items():
        game.designs[design] = design_of(card, tokens)
    _write_rules(game.rules, variant)
    game.rules.plan = 0 if plan == OPEN else 1 << Influence[plan.upper()]
    game.rules.first_token = 1 + len(slots)
    starters = _starter_units(variant)
    game.rules.starter_unit_count = len(starters)
    for place, card in enumerate(starters):
        game.rules.starter_units[place] = table.design_named[card.name]
    for place, (slot, luck) in enumerate(zip(slots, _lucks(slots), strict=True), start=1):
        origin = game.origins[place]
        origin.design = table.design_named.get(slot.name, RANDOM_STARTER)
        origin.zone, origin.luck = slot.zone, luck
    return table


def _starter_units(variant: Variant) -> list[CardFacts]:
    """The pile that one is picked from (E6)."""
    units, wanted = variant.cards.in_pool("starter_unit"), variant["starter_unit"]
    pile = [card for card in units if fold(card.name) == wanted]
    if wanted == RANDOM:
        pile = [card for card in units for _ in range(card.copies)]
    if not pile:
        raise InputError("no starter unit is left to pick. Give one a copy in the card file.")
    if len(pile) > MOST_DESIGNS:
        raise InputError(f"{len(pile)} starter units are more than {MOST_DESIGNS}. Lower copies.")
    return pile


def _lucks(slots: Iterable[Slot]) -> Iterator[int]:
    copies: Counter[int] = Counter()
    for slot in slots:
        key = zlib.crc32(f"{slot.zone.name} {slot.dealt_as or slot.name}".encode())
        copies[key] += 1
        yield key << _COPY_BITS | copies[key]


def _write_rules(rules: Rules, variant: Variant) -> None:
    if variant["starting_level"] >= variant["losing_level"]:
        raise InputError(
            f"starting_level={variant['starting_level']} has lost already at "
            f"losing_level={variant['losing_level']}. Lower the one or raise the other."
        )
    for knob in (
        *("warp_tokens", "opening_hand", "hand_size", "relic_influence", "power_threshold"),
        *("power_surge", "surge_cards", "berserk_multiplier", "turn_limit"),
        *("starting_level", "losing_level"),
    ):
        setattr(rules, knob, variant[knob])
    rules.starting_health[YOU] = variant["player_health"]
    rules.starting_health[EREMOT] = variant["eremot_health"]
    rules.row_size = variant["forge_row_size"]
    rules.slides_left = variant["forge_refill"] == "slide-left"
    rules.you_break_ties = variant["tie_break"] == "player"
    blocks, levels = variant["endurance_blocks"], variant["extra_card_levels"]
    rules.endurance_blocks = SLOTS if blocks == ANY else blocks
    for level in range(MOST_LEVEL + 1):
        rules.extra_cards[level] = sum(first <= level for first in levels)
