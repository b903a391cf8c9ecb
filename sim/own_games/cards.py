"""The cards of a user's game, as its sheet and the user's card files give them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from sim.base.errors import InputError, located
from sim.base.knobs import Choice, Domain, Flag, Integer, Knob, Value, show
from sim.base.names import Names, fold, letters, shorten
from sim.base.variants import Variant
from sim.cardkit.card_sheets import label_of, says_none
from sim.cardkit.deck_lists.items import Item
from sim.contract.game import BLANK
from sim.formats.cells import TOTAL, listed
from sim.formats.grids import Grid, Sheet, plain_number
from sim.formats.tables import Entry, Layout
from sim.kernel.states.cells import MOST_IN_A_DECK
from sim.kernel.states.shapes import Number
from sim.own_games.blueprint import Blueprint

SHARED = "Shared"  # the faction of the cards that are in no seat's deck
_HEADINGS = {
    "name": ("name", "card name", "card", "title"),
    "faction": ("faction", "deck"),
    "copies": ("copies", "count", "quantity", "qty"),
    "text": ("text", "rules text", "description", "notes"),
}
_TICKS = ("x", "y", "\u2713", "\u2714")


@dataclass(frozen=True)
class Design:
    name: str
    faction: str
    copies: int
    values: tuple[Value, ...]  # for each of the author's columns
    effect: str = ""  # its text, which only people read

    @property
    def knob_prefix(self) -> str:
        return f"cards.{fold(self.faction)}.{fold(self.name)}"


Pool = tuple[Design, ...]


class Columns:
    """The author's columns, and how a sheet's cells and a variant's knobs fill them."""

    def __init__(self, blueprint: Blueprint) -> None:
        assert blueprint.card is not None
        self.domains: dict[str, Domain] = {}
        self._codes: list[dict[Value, int]] = []
        blank: list[Value] = []
        for name, _, shape, _ in blueprint.card.fields:
            assert isinstance(shape, Number)
            self._codes.append(dict(shape.words))
            if shape.words:
                self.domains[name] = Choice(tuple(word for word, _ in shape.words))
                blank.append(shape.words[0][0])
            elif shape.kind == "flag":
                self.domains[name] = Flag()
                blank.append(False)
            else:
                low, high = blueprint.ranges[name]
                self.domains[name] = Integer(low, high)
                blank.append(min(max(0, low), high))
        self.blank = Design(BLANK, SHARED, 0, tuple(blank))

    def numbers(self, card: Design) -> list[int]:
        pairs = zip(self._codes, card.values, strict=True)
        return [codes[value] if codes else int(value) for codes, value in pairs]

    def knobs(self, card: Design) -> list[Knob]:
        return [
            Knob(f"{card.knob_prefix}.{name}", value, domain, f"the {card.name}'s {name}", True)
            for (name, domain), value in zip(self.domains.items(), card.values, strict=True)
        ]

    def as_played(self, card: Design, variant: Variant) -> Design:
        changed, own = variant.changes, zip(self.domains, card.values, strict=True)
        values = (changed.get(f"{card.knob_prefix}.{name}", value) for name, value in own)
        return replace(card, values=tuple(values))

    def facts(self, card: Design) -> list[str]:
        pairs = zip(self.domains, card.values, strict=True)
        return [
            name if v is True else f"{name} {v}"
            for name, v in pairs
            if v is not False and v != "none"
        ]

    def grid(self, pool: Pool) -> Grid:
        def cells(card: Design) -> list[str | int]:
            values = (show(value) if type(value) is bool else value for value in card.values)
            return [card.name, card.faction, card.copies, *values, card.effect]

        return [["name", "faction", "copies", *self.domains, "text"], *map(cells, pool)]

    def read(self, path: Path, known: Pool = ()) -> Pool:
        """A row that names a known card changes only the cells that it fills."""
        sheet, cards, seen = Sheet(path), {card.knob_prefix: card for card in known}, set()
        own = {fold(name) for name in self.domains}
        given = {k: [t for t in titles if fold(t) not in own] for k, titles in _HEADINGS.items()}
        layout = Layout({**given, **{name: (name,) for name in self.domains}}, ("name",), ("text",))
        rows = sheet.joined_tables(layout, telling=tuple(self.domains))
        if rows is None:
            wanted = ", ".join(["name", "faction", "copies", *self.domains])
            raise InputError(f"{path}: no row names the columns. Add a first row: {wanted}.")
        if skipped := [label_of(row) for row in rows if not _is_a_card(row)]:
            sheet.warn(f"rows that give no card, and are not read: {listed(skipped)}.")
        for row in filter(_is_a_card, rows):
            with located(f"{path}: {label_of(row)}"):
                card = self._card(row, cards.values(), known)
                if card.knob_prefix in seen:
                    raise InputError("an earlier row has this card. Keep one, with its copies.")
            seen.add(card.knob_prefix)
            cards[card.knob_prefix] = card
        with located(path):
            _check_sizes(cards.values())
        # In an order of their own, so that sorting the sheet changes no game.
        return tuple(cards[key] for key in sorted(cards))

    def _card(self, row: Entry, so_far: Iterable[Design], known: Pool) -> Design:
        cells = row.cells
        if "name" not in cells:
            raise InputError("the card has no name. Give it one.")
        name, faction = " ".join(cells["name"].split()), " ".join(cells.get("faction", "").split())
        if fold(name) == fold(BLANK):
            raise InputError(f"Talus keeps the name {BLANK} for itself. Choose another.")
        namesakes = [card for card in known if fold(card.name) == fold(name)]
        namesakes = [each for each in namesakes if fold(faction) in ("", fold(each.faction))]
        if len(namesakes) > 1:
            raise InputError(
                "several factions have this card. Add a column that names its faction."
            )
        faction = SHARED if says_none(faction or "-") or fold(faction) == fold(SHARED) else faction
        faction = next(
            (c.faction for c in so_far if letters(c.faction) == letters(faction)), faction
        )
        card = namesakes[0] if namesakes else Design(name, faction, 1, self.blank.values)
        values = list(card.values)
        for place, (column, domain) in enumerate(self.domains.items()):
            if column in cells:
                with located(column):
                    values[place] = _parsed(cells[column], domain, self.blank.values[place])
            elif not namesakes and column not in row.blanks:
                raise InputError(f"there is no column {column}, which the rules read. Add it.")
            elif not namesakes and isinstance(domain, Integer) and values[place]:
                raise InputError(f"{column} is empty. Give {domain.description}.")
        copies = Item("", name, cells["copies"]).copies if "copies" in cells else card.copies
        text = " ".join(cells.get("text", card.effect).split())
        return replace(card, copies=copies, values=tuple(values), effect=text)


def _is_a_card(row: Entry) -> bool:
    """And not a label or a total."""
    name = row.cells.get("name", "")
    is_a_total = TOTAL.fullmatch(name or row.cells.get("faction", "")) and not (
        name and "faction" in row.cells
    )
    return len(row.cells) > 1 and not is_a_total and not name.startswith("~~")


def _parsed(cell: str, domain: Domain, blank: Value) -> Value:
    if isinstance(domain, Flag) and fold(cell) in (*_TICKS, "n"):
        return fold(cell) != "n"
    if says_none(cell) and fold(cell) not in getattr(domain, "words", ()):
        return domain.parse(0 if isinstance(domain, Integer) else blank)
    return domain.parse(plain_number(cell).replace("\u2212", "-"))


def _check_sizes(cards: Iterable[Design]) -> None:
    sizes: dict[str, int] = {}
    for card in cards:
        sizes[card.faction] = sizes.get(card.faction, 0) + card.copies
    if not sizes:
        raise InputError("it lists no cards. Add a row for each.")
    for faction, size in sizes.items():
        if size > MOST_IN_A_DECK:
            cause = f"{shorten(faction)} has {size} cards"
            raise InputError(f"{cause}. A deck holds at most {MOST_IN_A_DECK}.")


def find_card(pool: Pool, name: str, faction: str) -> Design:
    """Of namesakes, the faction's own."""
    ordered = sorted(pool, key=lambda card: card.faction == faction)
    return Names("card", {card.name: card for card in ordered}).find(name)
