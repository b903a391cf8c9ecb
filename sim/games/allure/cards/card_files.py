"""What is particular to this game in a card file: its columns, and new factions."""

import logging
from collections.abc import Collection
from dataclasses import replace

from sim.base import typos
from sim.base.errors import InputError
from sim.base.names import fold
from sim.cardkit.card_files import CardReader, Keys
from sim.cardkit.card_sheets import Columns
from sim.contract.game import STAND_IN
from sim.formats.tables import Entry
from sim.games.allure.cards.entries import COLUMNS, NOT_IN_NAMES, OPTIONAL, File, card_of
from sim.games.allure.cards.facts import BODY, NEUTRAL, NUMBERS, Card
from sim.games.allure.cards.pool import FACTIONS, IN_KINGDOMS, Pool, built_in, linked
from sim.games.allure.vocabulary import Type

log = logging.getLogger(__name__)
_SHORT = 3
_OTHER_HEADINGS = {
    "type": ("card type", "class", "kind"),
    "faction": ("faction name", "kingdom"),
    "gold": ("cost", "gold cost", "gold value", "price"),
    "power": ("attack power", "attack", "atk", "pow", "strength", "damage"),
    "range": ("attack range", "rng"),
    "movement": ("move", "movement points", "mov", "speed"),
    "health": ("health points", "hit points", "life points", "max health", "hp", "life"),
    "mana": ("mana points", "max mana"),
    "slots": ("slot", "item slots"),
    "keywords": ("keyword",),
    "abilities": ("ability", "special ability", "special abilities", "active abilities"),
    "note": ("notes",),
}


class Reader(CardReader[Card]):
    toml = File
    not_in_names = NOT_IN_NAMES
    columns = Columns(
        exported=COLUMNS,
        other_headings=_OTHER_HEADINGS,
        kind="type",
        numbers=tuple(NUMBERS),
        counts=(),
        optional={key: str(default) for key, default in OPTIONAL.items()}
        | dict.fromkeys(("keywords", "abilities", "allows"), ""),
        prose=("note",),
        source=("basis", "note"),
        export="talus cards export --game allure",
    )

    def __init__(self, pool: Pool) -> None:
        super().__init__(pool.cards.values())
        self._factions = dict.fromkeys((*FACTIONS, NEUTRAL), "")  # a new one with its first place

    def row_of(self, card: Card) -> Keys:
        keys = (*card.numbers, "name", "faction", "hero", "allows", "basis", "note")
        return {key: getattr(card, "printed_gold" if key == "gold" else key) for key in keys} | {
            "type": card.type.name.lower(),
            "keywords": ", ".join(map(str, card.keywords)),
            "abilities": "; ".join(map(str, card.abilities)),
        }

    def lasting_cells(self, old: Card, row: Entry) -> Keys:
        """Without what a card of its new type cannot have."""
        cells, given = self.row_of(old), row.cells
        # An export has a held card's bonuses among its keywords; a sheet may have them as numbers.
        bonuses = [k for k in old.keywords if k.adds and k.word in BODY]
        gives_keywords = "keywords" in given or ("keywords" in row.blanks and "type" in given)
        if not gives_keywords:
            cells |= {bonus.word: bonus.amount for bonus in bonuses}
            cells["keywords"] = ", ".join(str(k) for k in old.keywords if k not in bonuses)
        if fold(given.get("type", old.type.name)) == fold(old.type.name):
            return cells
        lost = (*BODY, "slots", "hero", *(["faction"] if old.faction == NEUTRAL else []))
        return {key: cell for key, cell in cells.items() if key not in lost}

    def add(self, place: str, keys: Keys) -> Card:
        card = card_of(keys)
        _check_faction(card.faction, self._factions)
        if card.faction:
            self._factions.setdefault(card.faction, place)
        self.cards[self.key_of(card)] = _over_built_in(card)
        return card

    def pool(self) -> Pool:
        pool = linked([(self.places.get(key, c.name), c) for key, c in self.cards.items()])
        # A new faction may be a known one under a wrong name.
        for faction in dict.fromkeys(card.faction for card in pool.cards.values()):
            if self._factions.get(faction) and (oddity := _oddity(pool, faction)):
                log.warning(f"{self._factions[faction]}: the new faction {faction} {oddity}.")
        return pool


def _check_faction(name: str, known: Collection[str]) -> None:
    typos.check_faction(name, known)
    # Too short to count as a typo in general, but one of the game's own is hardly longer.
    for other in known if len(name) == _SHORT else ():
        if fold(name) in (fold(other[:at] + other[at + 1 :]) for at in range(len(other))):
            raise InputError(
                f"unknown faction {name!r}. Did you mean {other}? "
                "A new faction needs a name that differs more."
            )


def _oddity(pool: Pool, faction: str) -> str:
    cards = [card for card in pool.cards.values() if card.faction == faction]
    if faction not in pool.factions and all(c.allows != faction for c in pool.cards.values()):
        return "has no hero, and no card allows it"
    for card in cards:
        if card.name in built_in().cards:
            return f"takes {card.name} away from {built_in().cards.find(card.name).faction}"
    return "" if any(card.type == Type.UNIT or card.allows for card in cards) else "has no units"


def _over_built_in(card: Card) -> Card:
    """Only what is still the built-in card keeps the mark of a source."""
    known = built_in().cards
    old = known.find(card.name) if card.name in known else None
    if old and old.type != card.type and {old.type, card.type} - set(IN_KINGDOMS[1:]):
        raise InputError(
            f"the built-in card is a {old.type.name.lower()}. Keep that, or rename it."
        )
    card = replace(card, name=old.name) if old else card
    if old and replace(card, basis=old.basis, note=old.note) == old:
        return replace(card, basis="user" if old.basis == STAND_IN != card.basis else old.basis)
    return card if card.basis == STAND_IN else replace(card, basis="user")
