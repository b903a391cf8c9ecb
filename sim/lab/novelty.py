"""Tells what in a set-up is unlike those that the players were shipped for. A name is no change."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from pydantic import BaseModel

from sim.contract.game import Deck, GameType, Setup

_NAMES = ("name", "faction", "ability", "hero", "allows", "token", "counter", "marker")
_PROSE = ("effect", "ruling", "note", "basis", "confirmed", "set")
_Cards = frozenset[tuple[Hashable, int]]  # each with its copies


def has_new_deck(setup: Setup) -> bool:
    """In its list, or in the numbers or mechanisms of a card."""
    if _is_plain(setup) and setup.deck.cards == _retail(setup).cards:
        return False
    return _deck(setup) not in {_deck(each) for each in _shipped(setup.game, setup.variant.preset)}


def has_new_rules(setup: Setup) -> bool:
    """Or new cards that are no deck's own: the automaton's, or those that all decks hold."""
    if _is_plain(setup):
        return False
    variant = setup.variant
    for name, value in variant.changes.items():
        knob = variant.knobs.find(name)
        if not knob.is_per_card and value != variant.preset_values.get(name, knob.default):
            return True
    known = {_others(each) for each in _shipped(setup.game, variant.preset)}
    if setup.game.seats == 1:
        return _others(setup) not in known
    # Each faction may bring tokens of its own.
    return not dict(_others(setup)).keys() <= {card for cards in known for card, _ in cards}


def _is_plain(setup: Setup) -> bool:
    return not (setup.variant.changes or setup.variant.card_files or setup.variant.swaps)


def _retail(setup: Setup) -> Deck:
    return setup.game.retail_deck(setup.faction, setup.variant.cards)


@functools.cache
def _shipped(game: GameType, preset: str) -> list[Setup]:
    variant = game.variant(preset)
    return [game.set_up(variant, *[name] * game.seats) for name in game.factions(variant.cards)]


@functools.lru_cache(maxsize=256)
def _deck(setup: Setup) -> _Cards:
    as_played = {_name(card): card for card in setup.cards.values() if card.faction}
    return _counted(as_played.get(_name(card), card) for card in setup.deck.cards)


@functools.lru_cache(maxsize=256)
def _others(setup: Setup) -> _Cards:
    decks = filter(None, (setup.deck, setup.opponent))
    held = {_name(card) for deck in decks for card in deck.cards if card.faction}
    return _counted(card for card in setup.cards.values() if _name(card) not in held)


def _name(card: Any) -> tuple[str, str]:
    return card.faction, card.name


def _counted(cards: Iterable[Any]) -> _Cards:
    return frozenset(Counter(map(_nameless, cards)).items())


@functools.lru_cache(maxsize=4096)
def _nameless(card: Any) -> Hashable:
    return tuple(_bare(value) for key, value in _fields(card) if key not in _NAMES + _PROSE)


def _bare(part: Any) -> Hashable:
    """Of a name inside an ability, only that there is one."""
    if isinstance(part, tuple):
        return tuple(map(_bare, part))
    if isinstance(part, BaseModel) or dataclasses.is_dataclass(part):
        return tuple(bool(v) if key in _NAMES else _bare(v) for key, v in _fields(part))
    return part  # type: ignore[no-any-return]


def _fields(part: Any) -> list[tuple[str, Any]]:
    if isinstance(part, BaseModel):
        return list(part)
    return [(field.name, getattr(part, field.name)) for field in dataclasses.fields(part)]
