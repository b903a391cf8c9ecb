"""Cards as a table, one a row."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from sim.base import typos
from sim.base.errors import InputError, located
from sim.base.knobs import Flag, show
from sim.base.names import Names, fold
from sim.cardkit.card_sheets import CardSheet, Columns, find_or_ask, says_none
from sim.formats.files import inline_toml
from sim.formats.grids import Grid, Sheet
from sim.formats.syntax import parse_cell
from sim.games.summoner_wars.card_files.entries import (
    UNIT_CLASSES,
    Entry,
    HordeEntry,
    card_entry,
    checked_name,
)
from sim.games.summoner_wars.catalog import CardFacts, Catalog
from sim.games.summoner_wars.knobs import COPIES, STATS

_COLUMNS = (
    *("faction", "name", "class", *STATS, "horde", "wall", "ability", "mechanisms"),
    *("effect", "ruling", "set", "basis", "confirmed"),
)
_OTHER_HEADINGS = {
    "faction": ("faction name",),
    "class": ("unit class", "card class", "unit type", "card type", "rank", "type", "kind"),
    "attack": ("attack value", "attack dice", "atk", "att", "av", "dice", "strength", "power"),
    "life": ("life points", "hit points", "health points", "health", "hp", "lp"),
    "cost": ("summon cost", "summoning cost", "magic cost", "unit cost", "magic"),
    "range": ("attack range", "attack type", "range type", "melee or ranged", "melee/ranged"),
    "horde": ("horde copies", "horde count", "copies in horde", "copies in the horde", "in horde"),
    "wall": ("is wall",),
    "ability": ("ability name", "special ability", "abilities", "special abilities", "special"),
    "mechanisms": ("mechanism",),
    "effect": ("effect text", "effects"),
    "ruling": ("rulings",),
}
_SHEET = Columns(
    headings={key: (key, *_OTHER_HEADINGS.get(key, ())) for key in _COLUMNS if key != "name"},
    kind="class",
    numbers=("attack", "life", "cost"),
    counts=("horde",),
    optional=dict.fromkeys(("wall", "ability", "mechanisms"), ""),
    prose=("effect", "ruling"),
    source=("basis", "confirmed"),
    export="talus cards export",
)


def card_grid(catalog: Catalog) -> Grid:
    rows = (
        _row(card) | {"horde": faction.horde.get(card.name, "")}
        for faction in catalog.factions.values()
        for card in faction.cards.values()
    )
    return [_COLUMNS, *([row.get(column, "") for column in _COLUMNS] for row in rows)]


def _row(card: CardFacts) -> dict[str, object]:
    unused = set() if card.is_unit else set(STATS) - ({"life"} if card.wall else set())
    mechanisms = [
        mechanism.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for mechanism in card.mechanisms
    ]
    return card.model_dump(by_alias=True, exclude={"mechanisms", *unused}) | {
        "wall": show(True) if card.wall else "",
        "confirmed": show(card.confirmed),
        "mechanisms": inline_toml(mechanisms) if mechanisms else "",
    }


def sheet_entries(sheet: Sheet, catalog: Catalog) -> Iterator[Entry]:
    namesakes: dict[str, list[CardFacts]] = {}
    for card in catalog.all_cards():
        for name in (card.name, card.full_name):
            namesakes.setdefault(fold(name), []).append(card)
    cards = CardSheet(sheet, _SHEET, Names("card", namesakes))
    for row in cards.rows:
        place, given = f"{sheet.path}: {row.place}", row.cells
        with located(place):
            old = _known_card(given, namesakes, catalog)
        cells = cards.laid_over(row, _what_can_stay(old, given, row.blanks) if old else {})
        if old:
            cells |= {"name": old.name, "faction": old.faction}
            _settle_ability(cells, given, old)
        yield from _entries(place, cells)
    cards.warn_of_empty_cells()


def _known_card(
    given: Mapping[str, str], namesakes: Mapping[str, list[CardFacts]], catalog: Catalog
) -> CardFacts | None:
    with located("name"):
        name = given.get("name") or checked_name(None)
    faction = given.get("faction", "")
    cards = [c for c in namesakes.get(fold(name), []) if fold(faction) in ("", fold(c.faction))]
    if cards[1:]:
        factions = " or ".join(card.faction for card in cards)
        raise InputError(f"several cards are called {name}. Give its faction: {factions}.")
    if cards or (faction and "class" in given):
        return cards[0] if cards else None
    typos.check_faction(faction, list(catalog.factions))
    likely = [c for c in catalog.all_cards() if fold(faction) in ("", fold(c.faction))]
    return find_or_ask(name, {card.name: card for card in likely}, "a faction and a class")


def _what_can_stay(
    old: CardFacts, given: Mapping[str, str], blanks: Collection[str]
) -> dict[str, object]:
    """Without what a card of its new class cannot have."""
    rank = fold(given.get("class", old.rank))
    if (rank in UNIT_CLASSES) != old.is_unit:
        return {"set": old.set}
    loses_wall = ("wall" in blanks and "class" in given) or (
        "wall" in given and fold(given["wall"]) not in Flag.YES
    )
    lost = {"cost": rank == "summoner" != old.rank, "life": rank == "event" and loses_wall}
    return {key: cell for key, cell in _row(old).items() if not lost.get(key)}


def _settle_ability(cells: dict[str, str], given: Mapping[str, str], old: CardFacts) -> None:
    """An ability's name, mechanisms and text go together, whichever of them the row changes."""
    if says_none(given.get("mechanisms", "")) and "ability" not in given:
        cells.pop("ability", None)
    name = cells.get("ability", "")
    is_taken_away = old.is_unit and says_none(given.get("ability", ""))
    is_renamed = fold(name) != fold(old.ability) or is_taken_away
    if "mechanisms" in given:
        is_changed = given["mechanisms"] != _row(old)["mechanisms"]
        if old.ability and not name and not is_changed:
            cells["ability"] = "none"  # and so refused, like any new name beside old mechanisms
    else:
        is_changed = is_renamed
        if is_renamed or ("ability" in given and name):
            cells.pop("mechanisms", None)  # it borrows those of the ability that it names
    if is_changed:
        for key in _SHEET.prose:
            if key not in given:
                cells.pop(key, None)


def _entries(place: str, cells: dict[str, Any]) -> Iterator[Entry]:
    with located(f"{place}: faction"):
        faction = checked_name(cells.pop("faction", None))
    copies = cells.pop("horde", None)
    if text := cells.pop("mechanisms", None):
        cells["mechanism"] = parse_cell(f"{place}: mechanisms", text)
    entry = card_entry(place, faction, cells, (*UNIT_CLASSES, "event", "wall"))
    yield entry
    if copies is not None:
        with located(f"{entry.place}: horde"):
            copies = COPIES.parse(copies)
        yield HordeEntry(entry.place, faction, entry.card.name, copies)
