"""What a card file holds, and the checks on one card by itself."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from sim.base.errors import InputError, located
from sim.base.knobs import Choice, Domain, Flag
from sim.base.names import fold, shorten
from sim.formats.files import validate
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts, DeckFacts
from sim.games.summoner_wars.knobs import STATS

UNIT_CLASSES = ("summoner", "champion", "common", "mutation")
_LONGEST_NAME = 60
_DOMAINS: dict[str, Domain] = STATS | {
    "set": Choice(("retail", "reinforcement")),
    "wall": Flag(),
    "confirmed": Flag(),
}


class CardEntry(NamedTuple):
    place: str  # the file, and where in it
    card: CardFacts


class DeckEntry(NamedTuple):
    place: str
    faction: str
    deck: DeckFacts


class HordeEntry(NamedTuple):
    place: str
    faction: str  # where the name is looked up first
    name: str
    copies: int


Entry = CardEntry | DeckEntry | HordeEntry


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError("missing. Give a name, as text.")
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > _LONGEST_NAME or re.search(r"[/\\\x00-\x1f\x7f-\x9f]", name):
        raise InputError(
            f"{shorten(name)!r} is not allowed. "
            f"Give up to {_LONGEST_NAME} printable characters, without a slash."
        )
    return name


def card_entry(
    place: str, faction: str, table: Mapping[str, Any], classes: tuple[str, ...]
) -> CardEntry:
    """`classes` are those that the card may have; a single one need not be given."""
    with located(place):
        fields: dict[str, Any] = CardFacts.match_keys(dict(table))
        with located("name"):
            name = checked_name(fields.get("name"))
    place = f"{place}, {name}"
    with located(place):
        if fold(name) in (fold(WALL.name), fold(MAGIC_TOKEN.name)):
            raise InputError(
                "this name is taken. Choose another; the knob wall_life changes Walls."
            )
        if fold(str(fields.get("faction", faction))) != fold(faction):
            raise InputError(f"faction: this file is for the {faction}. Use a file for each.")
        if len(classes) == 1:
            fields.setdefault("class", classes[0])
        for key, domain in {"class": Choice(classes), **_DOMAINS}.items():
            with located(key):
                if key in fields:
                    fields[key] = domain.parse(fields[key])
                elif key == "class" or key in _needed(fields):
                    raise InputError(f"missing. Give {domain.description}.")
        if fields["class"] == "wall":
            fields["wall"] = True
        _check_unused(fields)
    if isinstance(fields.get("basis"), str):
        fields["basis"] = fold(fields["basis"])
    card = validate(CardFacts, fields | {"name": name, "faction": faction}, place)
    return CardEntry(place, card)


def _needed(fields: Mapping[str, Any]) -> tuple[str, ...]:
    if fields["class"] in UNIT_CLASSES:
        return tuple(key for key in STATS if (key, fields["class"]) != ("cost", "summoner"))
    is_wall = fields["class"] == "wall" or fold(str(fields.get("wall"))) in Flag.YES
    return ("life",) if is_wall else ()


def _check_unused(fields: Mapping[str, Any]) -> None:
    """Numbers that the game would never read."""
    is_unit = fields["class"] in UNIT_CLASSES
    unused = ["wall"] if is_unit else [key for key in STATS if key not in _needed(fields)]
    for key in unused:
        if fields.get(key):
            raise InputError(f"{key}: it means nothing for the class {fields['class']}. Remove it.")
