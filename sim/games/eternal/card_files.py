"""Users' card files, as TOML or as a sheet, each laid over the cards before it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sim.core import slips
from sim.core.contract import STAND_IN
from sim.core.errors import InputError, located
from sim.core.files import (
    Record,
    check_card_count,
    inline_toml,
    matched_keys,
    validate,
    validate_file,
)
from sim.core.grids import Grid, Sheet, plain_number
from sim.core.knobs import show
from sim.core.names import Names, shorten
from sim.core.parsing import parse_cell, parse_toml
from sim.games.eternal.catalog import ANY_STARTER, BLANK_CARD, Catalog, built_in
from sim.games.eternal.engine.state import MOST_DESIGNS
from sim.games.eternal.schema import CardFacts, slug
from sim.games.eternal.text.wording import effect_text

FORMAT = 1
_MOST_KINDS = MOST_DESIGNS - 2  # less the blank, and the design of no card
_KEYS = (*CardFacts.model_fields, "replaces")
_HEADINGS = {key: (key,) for key in _KEYS} | {
    "name": ("name", "card"),
    "defense": ("defense", "defence"),
    "influence": ("influence", "influences"),
    "skills": ("skills", "skill"),
    "abilities": ("abilities", "ability"),
}
_NUMBERS = ("cost", "strength", "defense", "copies")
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
        known, entries = [card.name for card in cards.values()], list(_entries(path))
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
                slips.check_card(name, known, (cards[key].name for key in seen & cards.keys()))
    catalog = Catalog(cards.values())
    _check_tokens(catalog, places, paths[-1])
    return catalog


def _entries(path: Path) -> Iterator[_Entry]:
    sheet = Sheet(path)
    if sheet.is_toml(r"\[\[[ \t]*card"):
        file = validate_file(_CardFile, parse_toml(path, sheet.text), path, FORMAT)
        for number, table in enumerate(file.card, start=1):
            yield f"{path}: card {number}", table
        return
    rows = sheet.card_table(_HEADINGS, ("name", "type"), "talus cards export --game eternal")
    for row, cells in rows:
        keys: dict[str, Any] = {
            k: plain_number(v) if k in _NUMBERS else v for k, v in cells.items()
        }
        if text := cells.get("abilities"):
            keys["abilities"] = parse_cell(f"{path}: {row}: abilities", text)
        is_total = re.fullmatch(r"(grand |sub)?total\W*|sum\W*", cells.get("name", ""), re.I)
        if "type" in cells or ("name" in cells and len(cells) > 1 and not is_total):
            yield f"{path}: {row}", keys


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
        mend = "Check the name." if replaced else "A new card needs a type."
        return Names("card", {c.name: c for c in cards.values()}, mend).find(str(replaced or name))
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
