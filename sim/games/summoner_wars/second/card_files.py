"""What differs in a card file of the second edition: its keys, and the abilities that it names."""

import re
from typing import Any

from sim.base.errors import InputError, located, tolerated
from sim.base.knobs import Choice, Domain, Flag, ListOf
from sim.base.names import Names, fold
from sim.cardkit.card_files import Keys
from sim.formats.files import validate
from sim.games.summoner_wars.abilities.schema import Ability
from sim.games.summoner_wars.card_files import reader, sheet
from sim.games.summoner_wars.card_files.entries import name_of
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.knobs import STATS
from sim.games.summoner_wars.second.cards import GATE, PHASES, STARTING_GATE, SYMBOLS, SecondCard

_UNITS = ("summoner", "champion", "common")
_FLAGS = ("structure", "active", "epic", "limited")
_DOMAINS: dict[str, Domain] = {
    "strength": STATS["attack"],
    **{key: STATS[key] for key in ("life", "cost", "range")},
    "phase": Choice((*PHASES, "any")),
    "symbols": ListOf(Choice(SYMBOLS)),
    **dict.fromkeys((*_FLAGS, "confirmed"), Flag()),
}
_KEYS = (
    *("faction", "name", "class", "strength", "life", "cost", "range", "phase", "symbols", *_FLAGS),
    *("ability", "mechanisms", "effect", "ruling", "basis", "confirmed", "own_deck"),
)
_HEADINGS = dict(sheet.COLUMNS.other_headings)
_HEADINGS["strength"] = tuple({"attack", *_HEADINGS["attack"]} - {"strength"})


class _File(reader.FactionFile):
    card_keys = tuple("mechanism" if key == "mechanisms" else key for key in _KEYS)


class Reader(reader.Reader):
    toml = _File
    columns = sheet.COLUMNS._replace(
        exported=_KEYS,
        other_headings={key: sorted(_HEADINGS[key]) for key in _KEYS if key in _HEADINGS},
        numbers=("strength", "life", "cost"),
        counts=(),
        optional=dict.fromkeys((*_FLAGS, "symbols", "ability", "mechanisms", "own_deck"), ""),
        export="talus cards export --game second-edition",
    )

    def row_of(self, card: CardFacts) -> Keys:
        assert isinstance(card, SecondCard)
        cells = super().row_of(card) | {flag: "true" * getattr(card, flag) for flag in _FLAGS}
        cells |= {"symbols": ", ".join(card.symbols), "cost": card.cost}
        unused = _DOMAINS.keys() - _keys_of(card.rank, card.structure)
        return {key: cells[key] for key in _KEYS if key in cells and key not in unused}

    def read_toml(self, sheet: Any) -> reader.FactionFile:
        file = super().read_toml(sheet)
        if file.horde:
            raise InputError(f"{self.path}: horde: the second edition has none. Remove it.")
        return file

    def card_of(self, keys: Keys) -> CardFacts:
        card = _checked(keys)
        if card.ability and not card.mechanisms and card.is_unit:
            card = card.model_copy(update={"mechanisms": self._called(card.ability)})
        card, old = card.completed(), self.cards.get(card.path)
        if isinstance(old, SecondCard) and old.adjusted:
            # N72: an adjustment holds wherever the file leaves the printed value.
            later = {key: new for key, new in old.adjusted if new != getattr(old, key)}
            kept = {k: v for k, v in later.items() if getattr(card, k) == getattr(old, k)}
            if card.mechanisms != old.mechanisms:
                kept = {k: v for k, v in kept.items() if k not in ("ability", "effect")}
            return card.model_copy(update={"adjusted": card.model_copy(update=kept)})
        return card

    def _called(self, names: str) -> Ability:
        """Abilities by their own names. A card's name is left to the first edition's way."""
        known: dict[str, Ability] = {}
        for card in self.cards.values():
            for name in {mechanism.ability for mechanism in card.mechanisms} - {""} - set(known):
                known[name] = tuple(each for each in card.mechanisms if each.ability == name)
        abilities, wanted = Names("ability", known), re.split(r"\s*[,;]\s*", names)
        if not wanted[1:] and names not in abilities:
            return ()
        return tuple(each for name in wanted for each in abilities.find(name))


def _keys_of(rank: str, is_structure: bool) -> set[str]:
    """Of those in `_DOMAINS`."""
    shared = {"symbols", "limited", "structure", "confirmed"}
    if rank in _UNITS:
        return shared | {"strength", "life", "cost", "range"}
    return shared | ({"life", "cost"} if is_structure else {"cost", "phase", "active"}) | {"epic"}


def _checked(keys: Keys) -> SecondCard:
    with located("faction"):
        fields = keys | {"name": name_of(keys["name"]), "faction": name_of(keys["faction"])}
    if fold(fields["name"]) in (fold(GATE.name), fold(STARTING_GATE.name)):
        raise InputError(
            "this name is taken. Choose another; knobs such as gate_life change gates."
        )
    with located("class"):
        rank = fields["class"] = Choice((*_UNITS, "event", "wall")).parse(fields.get("class", ""))
    is_structure = rank == "wall" or fold(str(fields.get("structure"))) in Flag.YES
    allowed = _keys_of(rank, is_structure)
    needed = allowed & {"strength", "life", "range", "phase", "cost"}
    needed -= {"cost"} if rank in ("summoner", "wall") else set()
    for key, domain in _DOMAINS.items():
        raw = fields.pop(key, None)
        with tolerated(), located(key):
            if raw is None and key in needed:
                raise InputError(f"missing. Give {domain.description}.")
            if raw is not None and (value := domain.parse(raw)):
                if key not in allowed:
                    raise InputError(f"it means nothing for this {rank}. Remove it.")
                fields[key] = value
    if isinstance(fields.get("basis"), str):
        fields["basis"] = fold(fields["basis"])
    return validate(SecondCard, fields)
