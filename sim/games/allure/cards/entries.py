"""One card as a table of a TOML file or a row of a sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sim.base.errors import InputError, located
from sim.base.knobs import Choice, Integer
from sim.base.names import Names, fold, shorten
from sim.cardkit.card_sheets import CardSheet, Columns, find_or_ask
from sim.contract.game import BLANK, STAND_IN
from sim.formats import tables
from sim.formats.files import Record, check_card_count, matched_keys, validate_file
from sim.formats.grids import Sheet, plain_number
from sim.formats.syntax import parse_toml
from sim.games.allure.cards.facts import BODY, NEUTRAL, NUMBERS, STRUCTURES, Card
from sim.games.allure.cards.phrases import Effect, read_abilities, read_keywords
from sim.games.allure.vocabulary import FIRST_KEYWORD, MOST, Stat, Type, Verb

FORMAT = 1
COLUMNS = (
    *("name", "type", "faction", *NUMBERS),
    *("keywords", "abilities", "hero", "allows", "basis", "note"),
)
ERRATA = {("ursa-major", 11): 12, ("ursa-minor", 7): 8}  # L56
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
_TYPES = Choice(tuple(kind.name.lower() for kind in Type))
_BASES = Choice(("user", "listing", STAND_IN))
_OPTIONAL = {"range": 0, "mana": 0, "slots": 1}
_NOTHING = ("", "-", "none")
_LONGEST_NAME = 60
_SHEET = Columns(
    headings={key: (key, *_OTHER_HEADINGS.get(key, ())) for key in COLUMNS if key != "name"},
    kind="type",
    numbers=NUMBERS,
    counts=(),
    optional={key: str(default) for key, default in _OPTIONAL.items()}
    | dict.fromkeys(("keywords", "abilities", "allows"), ""),
    prose=("note",),
    source=("basis", "note"),
    export="talus cards export --game allure",
)
Entry = tuple[str, Card]  # with the place that errors name


class _CardFile(Record):
    format: Literal[1] = 1
    faction: str = ""
    card: list[dict[str, Any]] = Field(default=[])


def read_cards(path: Path, known: Iterable[Card] = ()) -> list[Entry]:
    """A sheet's rows are laid over the `known` cards."""
    sheet = Sheet(path)
    is_toml = sheet.is_toml(r"\[\[[ \t]*card")
    entries = list(_from_toml(sheet) if is_toml else _from_table(sheet, known))
    if not entries:
        raise InputError(
            f"{path}: it holds no cards. Start from `talus cards export --game allure`."
        )
    check_card_count(path, len(entries))
    return entries


def _from_toml(sheet: Sheet) -> Iterator[Entry]:
    file = validate_file(_CardFile, parse_toml(sheet.path, sheet.text), sheet.path, FORMAT)
    for number, table in enumerate(file.card, start=1):
        place = f"{sheet.path}: card {number}"
        with located(place):
            cells = {key: _as_text(value) for key, value in matched_keys(table, COLUMNS).items()}
        yield _entry(place, cells, file.faction.strip())


def _as_text(value: object) -> str:
    return "; ".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def _from_table(sheet: Sheet, known: Iterable[Card]) -> Iterator[Entry]:
    by_name = {card.name: card for card in known}
    cards = Names("card", by_name)
    rows = CardSheet(sheet, _SHEET, cards)
    for row in rows.rows:
        place, name = f"{sheet.path}: {row.place}", row.cells.get("name", "")
        if name not in cards and "type" not in row.cells:
            with located(place):
                find_or_ask(name, by_name, "a type")
        old = _what_can_stay(cards.find(name), row) if name in cards else {}
        yield _entry(place, rows.laid_over(row, old), "")
    rows.warn_of_empty_cells()


def _what_can_stay(old: Card, row: tables.Entry) -> dict[str, object]:
    """Without what a card of its new type cannot have."""
    cells = dict(zip(COLUMNS, row_of(old), strict=True))
    # An export has a held card's bonuses among its keywords; a sheet may have them as numbers.
    bonuses = [k for k in old.keywords if k.adds and k.word in BODY]
    gives_keywords = "keywords" in row.cells or ("keywords" in row.blanks and "type" in row.cells)
    if not gives_keywords:
        cells |= {bonus.word: bonus.amount for bonus in bonuses}
        cells["keywords"] = ", ".join(str(k) for k in old.keywords if k not in bonuses)
    if fold(row.cells.get("type", old.type.name)) == fold(old.type.name):
        return cells
    lost = (*BODY, "slots", "hero", *(["faction"] if old.faction == NEUTRAL else []))
    return {key: cell for key, cell in cells.items() if key not in lost}


def _entry(place: str, cells: Mapping[str, str], faction: str) -> Entry:
    given = {key: text for key, text in cells.items() if fold(text) not in _NOTHING}
    with located(f"{place}: name"):
        name = _checked_name(given.get("name", ""))
    place += f" ({name})"
    with located(place):
        return place, _card(name, given, faction)


def _checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise InputError("missing. Add it.")
    if len(name) > _LONGEST_NAME or not name.isprintable() or re.search("[/:;,]", name):
        raise InputError(
            f"{shorten(name)!r} is not allowed. "
            f"Use at most {_LONGEST_NAME} characters, and none of / : ; or a comma."
        )
    if fold(name) == fold(BLANK):
        raise InputError(f"{BLANK} is the card that `talus impact` swaps in. Choose another.")
    return name


def _card(name: str, given: Mapping[str, str], faction: str) -> Card:
    with located("type"):
        kind = Type[_TYPES.parse(given.get("type", "")).upper()]
    if kind == Type.STRUCTURE:
        name = Names("structure", {each: each for each in STRUCTURES}).find(name)
    is_neutral = kind in (Type.ITEM, Type.STRUCTURE)
    with located("faction"):
        faction = NEUTRAL if is_neutral else given.get("faction", faction)
        if faction or kind != Type.ABILITY:  # an ability's follows from its hero
            faction = _checked_name(faction)
    with located("basis"):
        card = Card(name, faction, kind, _BASES.parse(given.get("basis", "user")))
    with located("keywords"):
        keywords = read_keywords(given.get("keywords", ""))
    with located("abilities"):
        abilities = read_abilities(given.get("abilities", ""), name)
    numbers, bonuses = _numbers(card, given)
    gold = numbers.pop("gold", 0)
    card = replace(
        card,
        printed_gold=gold,
        gold=ERRATA.get((fold(name), gold), gold),
        keywords=bonuses + keywords,
        abilities=abilities,
        hero=given.get("hero", ""),
        allows=given.get("allows", ""),
        note=" ".join(given.get("note", "").split()),
        **numbers,
    )
    _check(card)
    return card


def _numbers(card: Card, given: Mapping[str, str]) -> tuple[dict[str, Any], tuple[Effect, ...]]:
    """An item's or an ability's power, health and the like are bonuses for the hero."""
    numbers, bonuses = {}, []
    for key, domain in NUMBERS.items():
        text = plain_number(given.get(key, ""))
        text = "0" if (key, fold(text)) == ("range", "melee") else text
        with located(key):
            if key in card.numbers:
                if not text and key not in _OPTIONAL:
                    raise InputError("missing. Add it.")
                numbers[key] = domain.parse(text or _OPTIONAL[key])
            elif card.is_held and key in BODY:
                if amount := Integer(-MOST, MOST).parse(text or 0):
                    bonuses.append(Effect(Verb.GIVE, amount, Stat[key.upper()], adds=True))
            elif text not in ("", "0"):
                raise InputError(f"this {card.type.name.lower()} has none. Leave it out.")
    return numbers, tuple(bonuses)


def _check(card: Card) -> None:
    if (card.type == Type.ABILITY) != bool(card.hero):
        raise InputError("hero: an ability names its hero, and no other card does. Mend it.")
    stats = [keyword.stat for keyword in card.keywords]
    for keyword in card.keywords:
        if stats.count(keyword.stat) > 1:
            raise InputError(f"keywords: {keyword.word} is given twice. Keep one.")
        if not card.is_held and keyword.stat < FIRST_KEYWORD:
            raise InputError(f"keywords: a unit's {keyword.word} is no keyword. Give it by itself.")
    if card.type in (Type.HERO, Type.TOKEN, Type.STRUCTURE) and any(
        ability.is_at_start for ability in card.abilities
    ):
        raise InputError("abilities: only a card that is bought has a start of battle. Drop it.")


def row_of(card: Card) -> list[object]:
    """By COLUMNS."""
    cells: dict[str, object] = {key: getattr(card, key) for key in card.numbers}
    cells |= {key: getattr(card, key) for key in ("name", "faction", "hero", "allows", "basis")}
    cells |= {"gold": card.printed_gold} if "gold" in cells else {}
    cells |= {
        "type": card.type.name.lower(),
        "keywords": ", ".join(map(str, card.keywords)),
        "abilities": "; ".join(map(str, card.abilities)),
        "note": card.note,
    }
    return [cells.get(column, "") for column in COLUMNS]
