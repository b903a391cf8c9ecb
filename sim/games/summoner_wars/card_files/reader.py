"""What is particular to this game in a card file: factions, their decks, and the horde."""

import logging
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

from sim.base import typos
from sim.base.errors import InputError, located, tolerated
from sim.base.knobs import Choice
from sim.base.limits import MOST_CARDS
from sim.base.names import Names, fold
from sim.cardkit.card_files import CardFile, CardReader, Keys, find_or_ask
from sim.formats.files import inline_toml, validate
from sim.formats.grids import Grid, Sheet
from sim.formats.syntax import parse_cell
from sim.formats.tables import Entry
from sim.games.summoner_wars.card_files import references
from sim.games.summoner_wars.card_files.borrowed_abilities import with_ability
from sim.games.summoner_wars.card_files.entries import NOT_IN_NAMES, UNIT_CLASSES, card_of, name_of
from sim.games.summoner_wars.card_files.sheet import COLUMNS, lasting_cells, row_of, settle_ability
from sim.games.summoner_wars.catalog import (
    CardFacts,
    Catalog,
    DeckFacts,
    Faction,
    OwnDeck,
    built_in,
)
from sim.games.summoner_wars.knobs import COPIES

log = logging.getLogger(__name__)


class FactionFile(CardFile):
    mark = r"faction[ \t]*=|" + CardFile.mark
    card_keys = (*(field.alias or key for key, field in CardFacts.model_fields.items()), "own_deck")

    faction: str
    deck: DeckFacts | None = None
    horde: dict[str, Any] = Field(default_factory=dict, max_length=MOST_CARDS)
    unit: list[Keys] = Field(default=[])
    event: list[Keys] = Field(default=[])
    wall: list[Keys] = Field(default=[])

    def completed(self, heading: str, keys: Keys) -> Keys:
        """The heading of an event or a wall gives its class."""
        if fold(str(keys.get("faction", self.faction))) != fold(self.faction):
            raise InputError(f"faction: this file is for the {self.faction}. Use a file for each.")
        if heading in ("event", "wall"):
            keys.setdefault("class", heading)
        if heading != "card" and "class" in keys:
            with located("class"):
                Choice(UNIT_CLASSES if heading == "unit" else (heading,)).parse(keys["class"])
        if "mechanism" in keys and "class" not in keys:  # it is read as a row
            keys["mechanisms"] = keys.pop("mechanism")
        return keys | {"faction": self.faction}


class Reader(CardReader[CardFacts]):
    toml: type[CardFile] = FactionFile
    columns = COLUMNS
    not_in_names = NOT_IN_NAMES

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog.all_cards())
        self._start = catalog
        self._factions = {fold(faction.name): faction for faction in catalog.factions.values()}
        # These two wait for the last file, since they may name the cards of any.
        self._decks: dict[str, tuple[str, str, DeckFacts]] = {}  # place, faction, deck
        self._horde: list[tuple[str, str, str, int]] = []  # place, faction, card, copies

    def key_of(self, card: CardFacts) -> str:
        return card.path

    def share_names(self, card: CardFacts, other: CardFacts) -> bool:
        return card.faction == other.faction

    def row_of(self, card: CardFacts) -> Keys:
        faction = self._faction(card.faction)
        own = faction.own_decks.get(card.name)
        own_deck = inline_toml(own.model_dump(mode="json", exclude_none=True)) if own else ""
        return row_of(card) | {"horde": faction.horde.get(card.name, ""), "own_deck": own_deck}

    def grid(self) -> Grid:
        """Without its last column while no summoner has a deck of their own."""
        rows = list(super().grid())
        return rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows]

    def known_card(self, cells: Keys) -> CardFacts | None:
        name, faction = cells["name"], cells.get("faction", "")
        likely = [c for c in self.cards.values() if fold(faction) in ("", fold(c.faction))]
        cards = [c for c in likely if fold(name) in (fold(c.name), fold(c.full_name))]
        if cards[1:]:
            factions = " or ".join(card.faction for card in cards)
            raise InputError(f"several cards are called {name}. Give its faction: {factions}.")
        if cards or (faction and "class" in cells):
            return cards[0] if cards else None
        typos.check_faction(faction, [each.name for each in self._factions.values()])
        return find_or_ask(name, likely, "a faction and a class")

    def lasting_cells(self, old: CardFacts, row: Entry) -> Keys:
        return lasting_cells(old, self.row_of(old), row)

    def changed(self, old: CardFacts | None, row: Entry) -> Keys:
        keys = super().changed(old, row)
        if old:
            keys |= {"name": old.name, "faction": old.faction}
            settle_ability(keys, row.cells, old)
        return keys

    def read_toml(self, sheet: Sheet) -> FactionFile:
        file: FactionFile = super().read_toml(sheet)
        with located(f"{self.path}: faction"):
            faction = name_of(file.faction)
        if file.deck:
            unsourced = {key for key in DeckFacts.model_fields if key.endswith("_basis")}
            bases = dict.fromkeys(unsourced - file.deck.model_fields_set, "user")
            deck = file.deck.model_copy(update=bases)
            self._decks[fold(faction)] = f"{self.path}: deck", faction, deck
        if len(set(map(fold, file.horde))) < len(file.horde):
            raise InputError(
                f"{self.path}: horde: a card is given twice, in two spellings. Keep one."
            )
        for name, count in file.horde.items():
            place = f"{self.path}: horde, {name}"
            with tolerated(), located(place):
                self._horde.append((place, faction, name, COPIES.parse(count)))
        return file

    def add(self, place: str, keys: Keys) -> CardFacts:
        copies, own_deck = keys.pop("horde", None), keys.pop("own_deck", None)
        if cell := keys.pop("mechanisms", None):
            keys["mechanism"] = parse_cell("mechanisms", cell) if isinstance(cell, str) else cell
        card = self.card_of(keys)
        old = self.cards.get(card.path)
        names = {"faction": self._faction(card.faction).name, "name": (old or card).name}
        card = card.model_copy(update=names)
        had = self._faction(card.faction).own_decks.get(card.name)
        with tolerated(), located("own_deck"):
            self._set_own_deck(card, own_deck)
        if (
            not old
            or _differs(card, old)
            or had != self._faction(card.faction).own_decks.get(card.name)
        ):
            self.cards[card.path] = card
        if copies is not None:
            with located("horde"):
                self._horde.append((place, card.faction, card.name, COPIES.parse(copies)))
        return card

    def card_of(self, keys: Keys) -> CardFacts:
        return card_of(keys)

    def _set_own_deck(self, card: CardFacts, given: object) -> None:
        decks = dict(self._faction(card.faction).own_decks)
        decks.pop(card.name, None)
        if given and card.rank != "summoner":
            raise InputError("only a summoner has one. Remove it.")
        if given:
            tables = parse_cell("own_deck", given) if isinstance(given, str) else [given]
            decks[card.name] = validate(OwnDeck, tables[0] if len(tables) == 1 else tables)
        self._change(card.faction, own_decks=decks)

    def read(self, path: Path) -> None:
        """Abilities are lent once the whole file is read, so its cards may borrow in any order."""
        before = dict(self.cards)
        super().read(path)
        changed = {key: card for key, card in self.cards.items() if card is not before.get(key)}
        lenders = before | {key: card for key, card in changed.items() if card.mechanisms}
        self.cards = before
        for key in sorted(changed):  # however they were listed, since the horde's slots follow it
            card = changed[key]
            with tolerated(), located(place := self.places[key]):
                card = with_ability(place, card, before.get(key), lenders.values())
            self.cards[key] = card.model_copy(update={"basis": "user", "confirmed": False})

    def pool(self) -> Catalog:
        self._sort_cards()
        catalog = self._catalog()
        for key, place in self.places.items():
            if self.cards[key].basis == "user":
                with tolerated(), located(place):
                    self.cards[key] = references.respelled(self.cards[key], catalog)
        self._sort_cards()
        for place, name, deck in self._decks.values():
            with located(place):
                self._change(name, deck=deck)
        for place, name, card_name, copies in self._horde:
            with tolerated(), located(place):
                self._set_horde_count(name, card_name, copies)
        catalog = self._catalog()
        changed = {
            at: c for key, at in self.places.items() if (c := self.cards[key]).basis == "user"
        }
        for place, card in changed.items():
            with tolerated(), located(place):
                has_new_deck = fold(card.faction) in self._decks
                references.check_role(card, self._faction(card.faction), has_new_deck)
        for place, name, deck in self._decks.values():
            with tolerated(), located(place):
                with located("summoner"):
                    self._faction(name).cards.find(deck.summoner)
                with located("factions"):
                    faction = catalog.led(name)
                references.check_deck(faction)
        for place, card in changed.items():
            if card.name in self._faction(card.faction).own_decks:
                with tolerated(), located(f"{place}: own_deck"):
                    if not self._faction(card.faction).deck:
                        raise InputError("its faction has no [deck] to start from. Add one.")
                    references.check_deck(catalog.led(card.faction, card))
        for name in (f.name for f in self._factions.values() if not f.deck and not f.horde):
            places = (at for at, card in changed.items() if card.faction == name)
            place = next(places, str(self.path))
            log.warning(f"{place}: the new faction {name} has no [deck] and no cards in the horde.")
        return catalog

    def _sort_cards(self) -> None:
        """Into their factions."""
        for faction in list(self._factions.values()):
            cards = {c.name: c for c in self.cards.values() if c.faction == faction.name}
            self._change(faction.name, cards=Names(f"{faction.name} card", cards))

    def _catalog(self) -> Catalog:
        factions = {f.name: f for f in self._factions.values()}
        return replace(self._start, factions=Names("faction", factions))

    def _faction(self, name: str) -> Faction:
        if fold(name) not in self._factions:
            typos.check_faction(name, [faction.name for faction in self._factions.values()])
            rules = next(iter(self._factions.values())).rules
            self._factions[fold(name)] = Faction(
                name, Names(f"{name} card", {}), None, {}, rules=rules
            )
        return self._factions[fold(name)]

    def _change(self, faction: str, **parts: Any) -> None:
        self._factions[fold(faction)] = replace(self._faction(faction), **parts)

    def _set_horde_count(self, faction: str, name: str, copies: int) -> None:
        """The name is looked up in that faction first."""
        catalog = self._catalog()
        card = catalog.find_card(name, catalog.factions.find(faction), catalog.horde_faction())
        if card.is_unit:
            known = list(built_in().horde_faction().horde)
            counts = self._faction(card.faction).horde | {card.name: copies}
            order = sorted(counts, key=lambda n: (known.index(n) if n in known else len(known), n))
            self._change(card.faction, horde={n: counts[n] for n in order})
        elif copies:
            raise InputError(f"{card.name} is no unit, so it cannot join the horde. Remove it.")


def _differs(card: CardFacts, old: CardFacts) -> bool:
    """Leaving aside how well it is sourced, and the punctuation that spreadsheets correct."""
    same: dict[str, object] = {"basis": old.basis, "confirmed": old.confirmed}
    for key in ("ability", "effect", "ruling"):
        if re.findall(r"\w+", getattr(card, key)) == re.findall(r"\w+", getattr(old, key)):
            same[key] = getattr(old, key)
    return card.model_copy(update=same) != old
