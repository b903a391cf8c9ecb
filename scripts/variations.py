"""Set-ups such as users will try: other numbers, other rules, other decks and other abilities."""

import contextlib
from collections.abc import Iterator
from random import Random

from sim.base.errors import InputError
from sim.base.knobs import Flag
from sim.contract.game import Deck, GameType, Setup
from sim.games.summoner_wars.base import SummonerWars
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.games.summoner_wars.second import decks as second_decks
from sim.games.summoner_wars.second.game import SECOND

_TURNS = {
    "solo": 40,
    "duel": 50,
    "eternal": 40,
    "allure": 30,
    "second-edition": 40,
}  # a stand-off teaches nothing
_AS_SHIPPED = 0.55
_DEFAULT_PRESET = 0.5  # and the rest evenly


def varied_course(game: GameType, size: int, seed: int, boldness: int = 1) -> Iterator[Setup]:
    """Every faction gets the same share. A set-up as shipped is the same object each time."""
    chance, factions = Random(seed), list(game.factions())
    variants = [game.variant(name, {"turn_limit": _TURNS[game.name]}) for name in game.presets]
    shipped: dict[object, Setup] = {}
    for number in range(size):
        variant = variants[0] if chance.random() < _DEFAULT_PRESET else chance.choice(variants)
        if game.name == "duel":  # both of its presets are in common use
            variant = chance.choice(variants)
        names = [factions[number % len(factions)], *chance.choices(factions, k=game.seats - 1)]
        if game is SECOND:  # all 64 pairings in turn, with a quarter of them adjusted
            names[1] = factions[number // len(factions) % len(factions)]
            version = "adjusted" if number // len(factions) ** 2 % 4 == 3 else "printed"
            variant = variant.with_knobs({"card_version": version})
        key = variant.preset, *variant.changes.values(), *names
        if key not in shipped:
            shipped[key] = game.set_up(variant, *names)
        yield (
            shipped[key]
            if chance.random() < _AS_SHIPPED
            else _varied(shipped[key], chance, boldness)
        )


def _varied(setup: Setup, chance: Random, boldness: int) -> Setup:
    game, decks = setup.game, list(filter(None, (setup.deck, setup.opponent)))
    while True:
        with contextlib.suppress(InputError):  # a value out of range, or changes that clash
            own = [_deck(game, deck, chance) for deck in decks]
            plain = game.set_up(setup.variant, *own) if own != decks else setup
            return game.set_up(setup.variant.with_knobs(_changes(plain, chance, boldness)), *own)


def _deck(game: GameType, deck: Deck, chance: Random) -> Deck:
    is_drafted = isinstance(game, SummonerWars) and chance.random() < 0.4
    if is_drafted and game is SECOND:
        return second_decks.random_deck(deck, SECOND.built_in(), chance)
    return random_deck(deck.faction, chance) if is_drafted else deck


def _changes(setup: Setup, chance: Random, boldness: int) -> dict[str, object]:
    """A rule or two, and a few numbers on cards."""
    variant, numbers = setup.variant, setup.game.numbers_in_play(setup)
    numbers.pop("turn_limit", None)
    of_cards = [name for name in numbers if variant.knobs.find(name).is_per_card]
    flags = [k for k in variant.knobs.values() if isinstance(k.domain, Flag) and not k.is_per_card]
    rules = [name for name in numbers if name not in of_cards]
    picked = chance.sample(of_cards, chance.randint(0, 5)) + chance.sample(
        rules, chance.randint(0, 2)
    )
    steps = [step * times for times in range(1, boldness + 1) for step in (-1, 1, 1, 2)]
    changes: dict[str, object] = {
        name: numbers[name] + chance.choice(steps) * max(numbers[name] // 6, 1) for name in picked
    }
    if chance.random() < 0.3:
        flag = chance.choice(flags).name
        changes[flag] = not variant[flag]
    if setup.game is SECOND:
        changes |= {"card_version": chance.choice(["printed", "adjusted"])}
    elif isinstance(setup.game, SummonerWars):
        changes |= _wars_changes(setup, chance)
        if boldness > 2 and chance.random() < 0.5:
            changes |= _stronger_common(setup, chance)
    return {name: value for name, value in changes.items() if _is_allowed(setup, name, value)}


def _wars_changes(setup: Setup, chance: Random) -> dict[str, object]:
    """A head start lets a weak deck see wins."""
    changes: dict[str, object] = {}
    if chance.random() < 0.3:
        changes["starting_magic"] = chance.randint(2, 10)
    if chance.random() < 0.3:
        units = [card for card in built_in().all_cards() if card.is_unit and card.mechanisms]
        taker = chance.choice([card for card in setup.deck.cards if card.is_unit])
        changes[f"cards.{taker.path}.ability"] = chance.choice(units).full_name
    return changes


def _stronger_common(setup: Setup, chance: Random) -> dict[str, object]:
    """A designer's first draft is often a bargain, as few built-in cards are."""
    card = chance.choice([card for card in setup.deck.cards if card.rank == "common"])
    gains = {
        "attack": chance.randint(0, 3),
        "life": chance.randint(0, 2),
        "cost": -chance.randint(0, 1),
    }
    return {f"cards.{card.path}.{key}": getattr(card, key) + gain for key, gain in gains.items()}


def _is_allowed(setup: Setup, name: str, value: object) -> bool:
    with contextlib.suppress(InputError):
        setup.variant.knobs.find(name).parse(value)
        return True
    return False
