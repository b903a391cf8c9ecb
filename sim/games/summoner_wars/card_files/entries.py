"""The checks on one card of a card file by itself."""

import unicodedata
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from sim.base.errors import InputError, gathering, located, tolerated
from sim.base.knobs import Choice, Domain, Flag
from sim.base.names import fold
from sim.cardkit.card_files import Keys, checked_name
from sim.formats.files import validate
from sim.games.summoner_wars.abilities.schema import Mechanism
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts
from sim.games.summoner_wars.knobs import STATS

UNIT_CLASSES = ("summoner", "champion", "common", "mutation")
NOT_IN_NAMES = "/\\"
_DOMAINS: dict[str, Domain] = {
    "class": Choice((*UNIT_CLASSES, "event", "wall")),
    **STATS,
    "set": Choice(("retail", "reinforcement")),
    "wall": Flag(),
    "confirmed": Flag(),
}
# In the place of a faulty mechanism: of a card on the board, and of an event.
_HARMLESS = [
    Mechanism.model_validate({"when": when, "steps": [{"do": "shuffle"}]})
    for when in ("turn_ends", "played")
]


def name_of(raw: object) -> str:
    return unicodedata.normalize("NFC", checked_name(raw, NOT_IN_NAMES))


def card_of(keys: Keys) -> CardFacts:
    with located("faction"):
        fields = keys | {"name": name_of(keys["name"]), "faction": name_of(keys["faction"])}
    if fold(fields["name"]) in (fold(WALL.name), fold(MAGIC_TOKEN.name)):
        raise InputError("this name is taken. Choose another; the knob wall_life changes Walls.")
    for key, domain in _DOMAINS.items():
        raw = fields.pop(key, None)
        with nullcontext() if key == "class" else tolerated(), located(key):
            if raw is not None:
                fields[key] = domain.parse(raw)
            elif key == "class" or key in _needed(fields):
                raise InputError(f"missing. Give {domain.description}.")
    if fields["class"] == "wall":
        fields["wall"] = True
    with tolerated():
        _check_unused(fields)
    if isinstance(fields.get("basis"), str):
        fields["basis"] = fold(fields["basis"])
    with tolerated():
        return validate(CardFacts, fields)
    return _stand_in(fields)


def _stand_in(fields: Keys) -> CardFacts:
    """For a faulty card, so that a check can go on to its other mechanisms and the other cards."""
    given, mechanisms = fields.get("mechanism"), []
    for table in given if isinstance(given, list) else ():
        with gathering():  # these are told already
            mechanisms.append(validate(Mechanism, table))
            continue
        mechanisms.append(_HARMLESS[fields["class"] == "event" and not fields.get("wall")])
    kept = {key: fields[key] for key in ("name", "faction", *_DOMAINS) if key in fields}
    fallback = [_HARMLESS[True]] * (fields["class"] == "event" and not fields.get("wall"))
    return validate(CardFacts, kept | {"mechanism": mechanisms or fallback})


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
