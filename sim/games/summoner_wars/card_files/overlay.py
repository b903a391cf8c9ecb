"""Lays users' card files over the built-in cards, each file over those before it."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sim.base import typos
from sim.base.errors import InputError, located
from sim.base.names import Names, fold, shorten
from sim.games.summoner_wars.abilities.grammar import check_bearer
from sim.games.summoner_wars.abilities.schema import references_of
from sim.games.summoner_wars.board import ROWS, SQUARES, row_of
from sim.games.summoner_wars.card_files.borrowed_abilities import with_ability
from sim.games.summoner_wars.card_files.entries import CardEntry, DeckEntry, HordeEntry
from sim.games.summoner_wars.card_files.toml_file import read_entries
from sim.games.summoner_wars.catalog import WALL, CardFacts, Catalog, Faction, built_in

log = logging.getLogger(__name__)


def load_catalog(paths: Sequence[Path]) -> Catalog:
    merger = _Merger()
    others: list[DeckEntry | HordeEntry] = []
    for path in paths:
        entries = read_entries(path, merger.catalog())
        merger.add_cards([entry for entry in entries if isinstance(entry, CardEntry)])
        others += [entry for entry in entries if not isinstance(entry, CardEntry)]
    # Last, since they may name the cards of any file.
    for entry in others:
        if isinstance(entry, DeckEntry):
            merger.set_deck(entry)
        else:
            merger.set_horde_count(entry)
    return merger.finish()


class _Merger:
    def __init__(self) -> None:
        self._factions = {
            fold(name): built_in().factions.find(name) for name in built_in().factions
        }
        self._changed: dict[str, CardEntry] = {}
        self._deck_places: dict[str, str] = {}

    def catalog(self) -> Catalog:
        return Catalog(Names("faction", {f.name: f for f in self._factions.values()}))

    def _faction(self, name: str) -> Faction:
        if fold(name) not in self._factions:
            typos.check_faction(name, [faction.name for faction in self._factions.values()])
        empty = Faction(name, Names(f"{name} card", {}), None, {})
        return self._factions.setdefault(fold(name), empty)

    def add_cards(self, entries: Sequence[CardEntry]) -> None:
        lenders = {card.path: card for card in self.catalog().all_cards()}
        changes = []
        seen = set()
        for place, card in entries:
            if card.path in seen:
                raise InputError(f"{place}: the file has this card twice. Keep one.")
            seen.add(card.path)
            with located(place):
                faction = self._faction(card.faction)
                typos.check_card(card.name, faction.cards, (e.card.name for e in entries))
            old = faction.cards.find(card.name) if card.name in faction.cards else None
            names = {"faction": faction.name, "name": (old or card).name}
            card = card.model_copy(update=names)
            if not old or _differs(card, old):
                changes.append((CardEntry(place, card), old))
        lenders |= {entry.card.path: entry.card for entry, _ in changes if entry.card.mechanisms}
        added: dict[str, dict[str, CardFacts]] = {}
        # In one order, however they were listed, since the horde's slots follow it.
        for entry, old in sorted(changes, key=lambda change: change[0].card.path):
            with located(entry.place):
                card = with_ability(entry, old, lenders.values())
            card = card.model_copy(update={"basis": "user", "confirmed": False})
            added.setdefault(card.faction, {})[card.name] = card
            self._changed[card.path] = CardEntry(entry.place, card)
        for name, cards in added.items():
            faction = self._faction(name)
            every = {card.name: card for card in faction.cards.values()} | cards
            self._factions[fold(name)] = replace(faction, cards=Names(f"{name} card", every))

    def set_deck(self, entry: DeckEntry) -> None:
        with located(entry.place):
            faction = self._faction(entry.faction)
        self._factions[fold(entry.faction)] = replace(faction, deck=entry.deck)
        self._deck_places[fold(entry.faction)] = entry.place

    def set_horde_count(self, entry: HordeEntry) -> None:
        catalog = self.catalog()
        with located(entry.place):
            first = catalog.factions.find(entry.faction)
            card = catalog.find_card(entry.name, first, catalog.horde_faction())
            if not card.is_unit:
                if not entry.copies:
                    return
                raise InputError(f"{card.name} is no unit, so it cannot join the horde. Remove it.")
        faction = self._faction(card.faction)
        known = list(built_in().horde_faction().horde)
        counts = faction.horde | {card.name: entry.copies}
        order = sorted(counts, key=lambda n: (known.index(n) if n in known else len(known), n))
        self._factions[fold(card.faction)] = replace(faction, horde={n: counts[n] for n in order})

    def finish(self) -> Catalog:
        catalog = self.catalog()
        for place, card in self._changed.values():
            with located(place):
                self._check_role(card)
                _check_mechanisms(card, catalog)
        for key, place in self._deck_places.items():
            with located(place):
                _check_deck(self._factions[key])
        for faction in self._factions.values():
            if not faction.deck and not faction.horde:
                self._warn_unused(faction)
        return catalog

    def _check_role(self, card: CardFacts) -> None:
        """A replaced card must still fit the deck or the horde that holds it."""
        faction = self._faction(card.faction)
        if card.name in faction.horde and not card.is_unit:
            raise InputError("the horde holds this card. Make it a unit.")
        if faction.deck and fold(faction.name) not in self._deck_places:
            for part, (rank, names) in _parts(faction).items():
                if card.name in names and card.rank != rank:
                    raise InputError(
                        f"the retail deck has it as one of its {part}. "
                        f"Make it a {rank}, or give the faction a new [deck]."
                    )

    def _warn_unused(self, faction: Faction) -> None:
        place = next(e.place for e in self._changed.values() if e.card.faction == faction.name)
        log.warning(
            f"{place}: the new faction {faction.name} has no [deck] and no cards in the horde."
        )


def _differs(card: CardFacts, old: CardFacts) -> bool:
    """Leaving aside how well it is sourced, and the punctuation that spreadsheets correct."""
    same: dict[str, object] = {"basis": old.basis, "confirmed": old.confirmed}
    for key in ("ability", "effect", "ruling"):
        if re.findall(r"\w+", getattr(card, key)) == re.findall(r"\w+", getattr(old, key)):
            same[key] = getattr(old, key)
    return card.model_copy(update=same) != old


def _check_mechanisms(card: CardFacts, catalog: Catalog) -> None:
    """The engine compares names letter for letter, and would never match another spelling."""
    for number, mechanism in enumerate(card.mechanisms, start=1):
        with located(f"mechanism, entry {number}"):
            check_bearer(
                mechanism.hook, "unit" if card.is_unit else "wall" if card.wall else "event"
            )
    for key, name in dict.fromkeys(references_of(card.mechanisms)):
        with located(f"mechanism, {key}"):
            if key == "faction":
                exact = catalog.factions.find(name).name
            elif key == "ability":
                abilities = {known.ability: known.ability for known in catalog.all_cards()}
                exact = Names("ability", abilities).find(name)
            else:
                exact = catalog.find_card(name, catalog.factions.find(card.faction)).full_name
            if name != exact:
                raise InputError(f'write {shorten(name)!r} as "{exact}".')


def _parts(faction: Faction) -> dict[str, tuple[str, Sequence[str]]]:
    deck = faction.deck
    assert deck is not None
    return {
        "summoner": ("summoner", [deck.summoner]),
        "champions": ("champion", deck.champions),
        "mutations": ("mutation", deck.mutations),
        "commons": ("common", list(deck.commons)),
        "events": ("event", list(deck.events)),
        "side_pile": ("wall", list(deck.side_pile)),
    }


def _check_deck(faction: Faction) -> None:
    for part, (rank, names) in _parts(faction).items():
        with located(part):
            for card in map(faction.cards.find, names):
                if card.rank != rank:
                    raise InputError(f"{card.name} is of the class {card.rank}. Name a {rank}.")
    assert faction.deck is not None
    free = {name for name, square in SQUARES.items() if row_of(square) < ROWS // 2}
    for number, placing in enumerate(faction.deck.setup, start=1):
        with located(f"setup, entry {number}"):
            is_wall = fold(placing.card) == fold(WALL.name)
            card = WALL if is_wall else faction.cards.find(placing.card)
            if not is_wall and card.rank not in ("summoner", "champion", "common"):
                raise InputError(f"{card.name} cannot start on the board. Name a unit or Wall.")
            if fold(placing.square) not in free:
                raise InputError(
                    f"{shorten(placing.square)!r} is no free square of its own half. "
                    "Give each card its own, from a1 to f4."
                )
            free.remove(fold(placing.square))
