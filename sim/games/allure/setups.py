"""Lays two kingdoms and a variant out as the engine's record."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sim.base.errors import InputError
from sim.base.names import fold
from sim.base.variants import Variant
from sim.cardkit.card_knobs import tweaked
from sim.contract.game import STAND_IN, Deck, Setup
from sim.games.allure.cards.facts import BODY, STRUCTURES, Card
from sim.games.allure.cards.grammar import idle_in_kingdom
from sim.games.allure.cards.phrases import Ability
from sim.games.allure.engine import state
from sim.games.allure.engine.state import (
    FOUNTAIN,
    HEAVY_TOWER,
    KINDS,
    LIGHT_TOWER,
    NOBODY,
    STATE_BYTES,
    Game,
    Kingdom,
    Rules,
    Side,
)
from sim.games.allure.engine.units import enter
from sim.games.allure.hexes import NOWHERE, hex_called, set_of, turned
from sim.games.allure.knobs import SEAT_GOLD, faction_gold
from sim.games.allure.vocabulary import Stat, Type, Verb
from sim.kernel.primitives import copy_bytes
from sim.kernel.structs import fields_of

# L32, for side 0.
_SITES = {
    "E1": FOUNTAIN,
    "B2": LIGHT_TOWER,
    "H2": LIGHT_TOWER,
    "D2": HEAVY_TOWER,
    "F2": HEAVY_TOWER,
}


def cards_of(setup: Setup, side: Side) -> list[Card]:
    """By the side's own numbers for them."""
    return [card for slot, card in setup.cards.items() if slot // KINDS == side]


def abilities_of(cards: Iterable[Card]) -> list[Ability]:
    """By the side's own numbers for them, which start at 1."""
    return [Ability("", ()), *(ability for card in cards for ability in card.abilities)]


def lay_out(variant: Variant, decks: Sequence[Deck]) -> tuple[Game, dict[int, Card]]:
    game = Game()
    slots: dict[int, Card] = {}
    set_rules(game.rules, variant)
    game.rested = NOBODY
    for name in variant["gold_hexes"]:
        game.dice[hex_called(name)] = variant["gold_die_start"]
    for side, deck in enumerate(decks):
        cards = [tweaked(card, variant) for card in _different_cards(variant, deck)]
        slots |= dict(enumerate(cards, start=side * KINDS))
        _print_cards(game.kingdoms[side], cards)
        _list_copies(game.kingdoms[side], deck, [card.name for card in cards])
        handicap = faction_gold(deck.faction)
        extra = variant[SEAT_GOLD[side]] + variant.changes.get(handicap, 0)
        game.players[side].gold = max(variant["starting_gold"] + extra, 0)
        game.players[side].hero = NOWHERE
        for name, card in _SITES.items():
            enter(game, side, card, turned(hex_called(name)) if side else hex_called(name), True)
    copy_bytes(game.opening, game, STATE_BYTES)
    return game, slots


def idle_cards(setup: Setup) -> Iterator[str]:
    """Warnings of what a user's card cannot do in the kingdom that holds it."""
    variant, slots = setup.variant, setup.variant["item_slots"]
    for cards in (cards_of(setup, side) for side in range(2)) if variant.card_files else ():
        yield from idle_in_kingdom(cards)
        for card in cards if "item_slots" not in variant.changes else ():
            if card.slots > slots and not card.is_one_off:
                yield f"{card.name} is never bought: it takes {card.slots} of item_slots={slots}."


def stand_in_share(variant: Variant, decks: Sequence[Deck]) -> float:
    structures = [variant.cards.find(STRUCTURES[card - FOUNTAIN]) for card in _SITES.values()]
    cards = [card for deck in decks for card in (*deck.cards, *structures)]
    return sum(card.basis == STAND_IN for card in cards) / len(cards)


def set_rules(rules: Rules, variant: Variant) -> None:
    derived = {
        "may_stay": variant["melee_advance"] == "may",
        "returns_to_bottom": variant["return_to"] == "bottom",
        "gold_hexes": set_of(map(hex_called, variant["gold_hexes"])),
    }
    for name in fields_of(Rules):
        setattr(rules, name, derived[name] if name in derived else variant[name])


def _different_cards(variant: Variant, deck: Deck) -> list[Card]:
    """The hero, the structures, the kingdom's cards and the tokens that any of them make."""
    heroes = [card for card in deck.cards if card.type == Type.HERO]
    if len(heroes) != 1:
        raise InputError(
            f"a game needs one hero in a kingdom, and not {len(heroes)}. Mend the list."
        )
    cards = list(dict.fromkeys([*heroes, *map(variant.cards.find, STRUCTURES), *deck.cards]))
    for card in cards:
        for effect in (effect for ability in card.abilities for effect in ability.effects):
            if effect.token and variant.cards.find(effect.token) not in cards:
                cards.append(variant.cards.find(effect.token))
    if max(len(cards), len(abilities_of(cards))) > KINDS:
        raise InputError(
            f"a side holds at most {KINDS} different cards, with its structures and tokens, "
            f"and {KINDS - 1} abilities. List fewer."
        )
    return cards


def _print_cards(kingdom: Kingdom, cards: Sequence[Card]) -> None:
    names, families, index = [card.name for card in cards], [""], 0
    for number, card in enumerate(cards):
        printed = kingdom.cards[number]
        printed.type, printed.gold, printed.is_one_off = card.type, card.gold, card.is_one_off
        printed.slots = 0 if card.is_one_off else card.slots
        if card.type == Type.ABILITY:
            family, printed.level = card.family_and_level
            families.append(family)
            printed.family = families.index(family)
        for part in BODY:
            printed.stats[Stat[part.upper()]] = getattr(card, part)
        for keyword in card.keywords:
            printed.stats[keyword.stat] = keyword.amount if card.is_held else max(keyword.amount, 0)
            printed.adds |= keyword.adds << keyword.stat
        for ability in card.abilities:
            index += 1
            _print_ability(kingdom.abilities[index], ability, number, names)
            if ability.is_at_start:
                printed.on_purchase = index
            else:
                printed.abilities |= 1 << index


def _print_ability(target: state.Ability, ability: Ability, card: int, names: list[str]) -> None:
    target.card, target.mana, target.aim = card, ability.mana, ability.aim
    target.reach, target.is_combinable = ability.reach, ability.is_combinable
    target.length = len(ability.effects)
    for printed, effect in zip(target.effects, ability.effects, strict=False):
        printed.verb, printed.whom, printed.amount = effect.verb, effect.whom, effect.amount
        printed.what = effect.stat if effect.verb == Verb.GIVE else effect.damage
        if effect.token:
            printed.what = names.index(effect.token)
        printed.adds, printed.lasts = effect.adds, effect.lasts or ability.is_at_start


def _list_copies(kingdom: Kingdom, deck: Deck, names: list[str]) -> None:
    """A copy's luck comes from its name, or from that of the card whose place it took."""
    seen: Counter[str] = Counter()
    for card, forerunner in deck.dealt_cards():
        seen[forerunner.name] += 1
        if card.type != Type.HERO:
            label = f"{fold(forerunner.name)} {seen[forerunner.name]}"
            kingdom.copies[kingdom.size] = names.index(card.name)
            kingdom.luck[kingdom.size] = zlib.crc32(label.encode())
            kingdom.size += 1
