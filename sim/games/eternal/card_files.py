"""What is particular to this game in a card file: its columns, its pools and `replaces`."""

from sim.base.errors import InputError, located, tolerated
from sim.base.knobs import show
from sim.base.names import Names, fold
from sim.cardkit.card_files import CardFile, CardReader, Keys
from sim.cardkit.card_sheets import Columns, label_of
from sim.contract.game import STAND_IN
from sim.formats.files import (
    inline_toml,
    validate,
)
from sim.formats.syntax import parse_cell
from sim.formats.tables import Entry
from sim.games.eternal.catalog import ANY_STARTER, BLANK_CARD, Catalog
from sim.games.eternal.engine.state import MOST_DESIGNS
from sim.games.eternal.schema import CardFacts, slug
from sim.games.eternal.text.words import effect_text

_MOST_KINDS = MOST_DESIGNS - 2  # less the blank, and the design of no card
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
    "replaces": (),
}
_OF_UNITS = ("strength", "defense", "skills")
_PILES = ("throne", "mercenary")


class _File(CardFile):
    card_keys = (*CardFacts.model_fields, "replaces")


class Reader(CardReader[CardFacts]):
    toml = _File
    columns = Columns(
        exported=(*CardFacts.model_fields, "effect"),  # which is only for reading
        other_headings=_OTHER_HEADINGS,
        kind="type",
        numbers=("cost", "strength", "defense"),
        counts=("copies",),
        optional={"defense": "0"} | dict.fromkeys(("influence", "skills", "warp", "abilities"), ""),
        prose=("effect",),
        source=("basis",),
        export="talus cards export --game eternal",
    )

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog.cards)

    def key_of(self, card: CardFacts) -> str:
        return slug(card.name)

    def row_of(self, card: CardFacts) -> Keys:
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

    def known_card(self, cells: Keys) -> CardFacts | None:
        """With a type, it is a card of its own in the place of the one that it replaces."""
        return self._forerunner(cells["name"], None if "type" in cells else cells.get("replaces"))

    def lasting_cells(self, old: CardFacts, row: Entry) -> Keys:
        is_unit = fold(row.cells.get("type", old.type)) == "unit"
        return {k: cell for k, cell in self.row_of(old).items() if is_unit or k not in _OF_UNITS}

    def changed(self, old: CardFacts | None, row: Entry) -> Keys:
        keys, was = super().changed(old, row), self.row_of(old) if old else {}
        if "cost" not in keys and fold(keys.get("pool", "forge")) == "forge":
            self.note("a new card without a cost is free: {}. Give one, or 0.", label_of(row))
        is_reworded = slug(keys.pop("effect", "")) not in ("", slug(was.get("effect", "")))
        if keys.get("abilities", "") == was.get("abilities", ""):
            keys["abilities"] = old.abilities if old else ()
            if is_reworded:
                warning = "`effect` is only text, and changes no game: {}. Use abilities."
                self.note(warning, label_of(row))
        return keys

    def add(self, place: str, keys: Keys) -> CardFacts:
        if slug(keys["name"]) in (slug(BLANK_CARD.name), slug(ANY_STARTER.name)):
            raise InputError("this name is taken. Choose another.")
        old = self._forerunner(keys["name"], keys.pop("replaces", None))
        if isinstance(keys.get("abilities"), str):
            keys["abilities"] = parse_cell("abilities", keys["abilities"])
        card = validate(CardFacts, ({"pool": old.pool, "copies": old.copies} if old else {}) | keys)
        _check_pool(card, old)
        key = slug(card.name)
        if old and slug(old.name) == key:
            card = card.model_copy(update={"name": old.name})
        elif old:
            self.cards = {key if kept is old else k: kept for k, kept in self.cards.items()}
        if card.basis != STAND_IN:
            same = old and card.model_copy(update={"basis": "listing", "copies": old.copies})
            card = card.model_copy(update={"basis": "listing" if old and same == old else "user"})
        self.cards[key] = card
        if len(self.cards) > _MOST_KINDS:
            raise InputError(f"more than {_MOST_KINDS} different cards. Remove some.")
        return card

    def _forerunner(self, name: str, replaced: object) -> CardFacts | None:
        """The card that it takes the place of."""
        old = self.cards.get(slug(str(replaced or name)))
        if replaced and not old:
            by_name = {card.name: card for card in self.cards.values()}
            return Names("card", by_name, "Check the name.").find(str(replaced))
        if self.cards.get(slug(name), old) is not old:
            raise InputError("another card has this name already. Leave out `replaces`.")
        return old

    def pool(self) -> Catalog:
        catalog = Catalog(self.cards.values())
        tokens = Names("token", {card.name: card for card in catalog.in_pool("token")})
        for key, card in self.cards.items():
            with tolerated(), located(self.places.get(key, f"{self.path}: {card.name}")):
                for ability in card.abilities:
                    if ability.token:
                        tokens.find(ability.token)
        return catalog


def _check_pool(card: CardFacts, old: CardFacts | None) -> None:
    if card.pool in _PILES and not old:
        raise InputError(
            f"the {card.pool} pile holds one kind of card. Add `replaces` to change it."
        )
    if old and card.pool != old.pool:
        raise InputError(f"{old.name} is in the pool {old.pool}. Give that pool, or another name.")
    if card.pool in _PILES and old and card.copies != old.copies:
        raise InputError("a knob sets this pile's size. Use seek_power_count or mercenary_count.")
