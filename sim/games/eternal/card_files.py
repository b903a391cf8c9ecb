"""Users' card files, as TOML or as a sheet, each laid over the cards before it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sim.base import typos
from sim.base.errors import InputError, located
from sim.base.knobs import show
from sim.base.names import Names, fold, shorten
from sim.cardkit.card_sheets import CardSheet, Columns, find_or_ask
from sim.contract.game import STAND_IN
from sim.formats.cells import listed
from sim.formats.files import (
    Record,
    check_card_count,
    inline_toml,
    matched_keys,
    validate,
    validate_file,
)
from sim.formats.grids import Grid, Sheet
from sim.formats.syntax import parse_cell, parse_toml
from sim.games.eternal.catalog import ANY_STARTER, BLANK_CARD, Catalog, built_in
from sim.games.eternal.engine.state import MOST_DESIGNS
from sim.games.eternal.schema import CardFacts, slug
from sim.games.eternal.text.words import effect_text

FORMAT = 1
_MOST_KINDS = MOST_DESIGNS - 2  # less the blank, and the design of no card
_KEYS = (*CardFacts.model_fields, "replaces")
_OTHER_HEADINGS = {
    "type": ("card type", "class", "kind"),
    "cost": ("power cost", "card cost", "price"),
    "strength": ("str", "attack", "atk"),
    "defense": ("defence", "def"),
    "influence": ("influences", "color", "colour", "colors", "colours"),
    "skills": ("skill", "battle skills", "keywords", "keyword"),
    "warp": ("can warp", "has warp"),
    "copies": ("count", "quantity", "qty", "number of copies"),
    "abilities": ("ability", "special ability", "special abilities"),
}
_SHEET = Columns(
    headings={k: (k, *_OTHER_HEADINGS.get(k, ())) for k in (*_KEYS, "effect") if k != "name"},
    kind="type",
    numbers=("cost", "strength", "defense"),
    counts=("copies",),
    optional={"defense": "0"} | dict.fromkeys(("influence", "skills", "warp", "abilities"), ""),
    prose=("effect",),
    source=("basis",),
    export="talus cards export --game eternal",
)
_OF_UNITS = ("strength", "defense", "skills")
_PILES = ("throne", "mercenary")

_Entry = tuple[str, dict[str, Any]]  # its place, and its keys


class _CardFile(Record):
    format: Literal[1] = 1
    card: list[dict[str, Any]] = Field(default=[])


def load_catalog(paths: Sequence[Path]) -> Catalog:
    cards = {slug(card.name): card for card in built_in().cards}
    places: dict[str, str] = {}
    for path in paths:
        seen: set[str] = set()
        known, entries = [card.name for card in cards.values()], list(_entries(path, cards))
        check_card_count(path, len(entries))
        new: dict[str, str] = {}
        for place, keys in entries:
            card, old = _read_card(place, keys, cards)
            if not old:
                new[card.name] = place
            key = slug(card.name)
            if key in seen:
                raise InputError(f"{place}: the file has {card.name} twice. Keep one.")
            seen.add(key)
            places[key] = place
            if old and slug(old.name) != key:
                cards = {key if k == slug(old.name) else k: kept for k, kept in cards.items()}
            cards[key] = card
        if not seen:
            raise InputError(f"{path}: it holds no cards. Add a [[card]], or a row.")
        if len(cards) > _MOST_KINDS:
            raise InputError(f"{path}: more than {_MOST_KINDS} different cards. Remove some.")
        for name, place in new.items():
            with located(place):
                typos.check_card(name, known, (cards[key].name for key in seen & cards.keys()))
    catalog = Catalog(cards.values())
    _check_tokens(catalog, places, paths[-1])
    return catalog


def _entries(path: Path, cards: dict[str, CardFacts]) -> Iterator[_Entry]:
    sheet = Sheet(path)
    if sheet.is_toml(r"\[\[[ \t]*card"):
        file = validate_file(_CardFile, parse_toml(path, sheet.text), path, FORMAT)
        for number, table in enumerate(file.card, start=1):
            yield f"{path}: card {number}", table
    else:
        yield from _sheet_entries(sheet, cards)


def _sheet_entries(sheet: Sheet, cards: dict[str, CardFacts]) -> Iterator[_Entry]:
    rows = CardSheet(sheet, _SHEET, Names("card", {card.name: card for card in cards.values()}))
    free, only_text = [], []
    for row in rows.rows:
        place, name = f"{sheet.path}: {row.place}", row.cells.get("name", "")
        # With a type, it is a card of its own in the place of the one that it replaces.
        source = name if "type" in row.cells else row.cells.get("replaces", name)
        old = cards.get(slug(source))
        cells = rows.laid_over(row, _what_can_stay(old, row.cells) if old else {})
        keys: dict[str, Any] = {key: cell for key, cell in cells.items() if key != "effect"}
        if text := cells.get("abilities"):
            keys["abilities"] = parse_cell(f"{place}: abilities", text)
        label = f"{row.place} ({shorten(name)!r})"
        if "type" in cells and "cost" not in cells and fold(cells.get("pool", "forge")) == "forge":
            free.append(label)
        if _is_only_text(row.cells.get("effect", ""), cells.get("abilities", ""), old):
            only_text.append(label)
        yield place, keys
    rows.warn_of_empty_cells()
    if free:
        sheet.warn(f"a new card without a cost is free: {listed(free)}. Give one, or 0.")
    if only_text:
        sheet.warn(
            f"`effect` is only text, and changes no game: {listed(only_text)}. Use abilities."
        )


def _what_can_stay(old: CardFacts, given: dict[str, str]) -> dict[str, object]:
    is_unit = fold(given.get("type", old.type)) == "unit"
    return {key: cell for key, cell in _row(old).items() if is_unit or key not in _OF_UNITS}


def _is_only_text(effect: str, abilities: str, old: CardFacts | None) -> bool:
    """Whether the row says something new in words, and not in its abilities."""
    was = _row(old) if old else {"effect": "", "abilities": ""}
    is_reworded = slug(effect) not in ("", slug(str(was["effect"])))
    return is_reworded and abilities == was["abilities"]


def _read_card(
    place: str, table: dict[str, Any], cards: dict[str, CardFacts]
) -> tuple[CardFacts, CardFacts | None]:
    """The card, and the one that it takes the place of. Without a type it only changes that one."""
    with located(place):
        keys = matched_keys(table, _KEYS)
        if "name" not in keys:
            raise InputError("name: missing. Add it.")
    place = f"{place} ({shorten(keys['name'])})"
    with located(place):
        old = _forerunner(keys, cards)
    kept = old.model_dump(by_alias=True, exclude_defaults=True) if old else {}
    if "type" in keys:
        kept = {key: kept[key] for key in ("pool", "copies") if key in kept}
    card = validate(CardFacts, kept | keys, place)
    with located(place):
        _check_pool(card, old)
    if old and slug(old.name) == slug(card.name):
        card = card.model_copy(update={"name": old.name})
    is_same = old and card.model_copy(update={"basis": old.basis, "copies": old.copies}) == old
    if card.basis != STAND_IN:
        is_listed = is_same and old and old.basis == "listing"
        card = card.model_copy(update={"basis": "listing" if is_listed else "user"})
    return card, old


def _forerunner(keys: dict[str, Any], cards: dict[str, CardFacts]) -> CardFacts | None:
    name, replaced = str(keys["name"]), keys.pop("replaces", None)
    if slug(name) in (slug(BLANK_CARD.name), slug(ANY_STARTER.name)):
        raise InputError("Talus uses this name itself. Choose another.")
    old = cards.get(slug(str(replaced or name)))
    if replaced and old and slug(name) in cards and slug(name) != slug(old.name):
        raise InputError("another card has this name already. Leave out `replaces`.")
    if not old and (replaced or "type" not in keys):
        by_name = {card.name: card for card in cards.values()}
        if replaced:
            return Names("card", by_name, "Check the name.").find(str(replaced))
        return find_or_ask(name, by_name, "a type")
    return old


def _check_pool(card: CardFacts, old: CardFacts | None) -> None:
    if card.pool in _PILES and not old:
        raise InputError(
            f"the {card.pool} pile holds one kind of card. Add `replaces` to change it."
        )
    if old and card.pool != old.pool:
        raise InputError(f"{old.name} is in the pool {old.pool}. Give that pool, or another name.")
    if card.pool in _PILES and old and card.copies != old.copies:
        raise InputError("a knob sets this pile's size. Use seek_power_count or mercenary_count.")


def _check_tokens(catalog: Catalog, places: dict[str, str], last_file: Path) -> None:
    tokens = Names("token", {card.name: card for card in catalog.in_pool("token")})
    for card in catalog.cards:
        with located(f"{places.get(slug(card.name), last_file)} ({card.name})"):
            for ability in card.abilities:
                if ability.token:
                    tokens.find(ability.token)


def card_grid(catalog: Catalog) -> Grid:
    """The column `effect` is only for reading."""
    columns = [*CardFacts.model_fields, "effect"]
    return [columns, *([_row(card).get(key, "") for key in columns] for card in catalog.cards)]


def _row(card: CardFacts) -> dict[str, object]:
    abilities = [a.model_dump(by_alias=True, exclude_defaults=True) for a in card.abilities]
    row = card.model_dump(exclude_none=True) | {
        "defense": card.defense or "",
        "influence": ", ".join(card.influence),
        "skills": ", ".join(card.skills),
        "warp": show(True) if card.warp else "",
        "abilities": inline_toml(abilities) if abilities else "",
        "effect": effect_text(card),
    }
    return row | ({"copies": ""} if card.pool in (*_PILES, "token") else {})
