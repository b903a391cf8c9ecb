"""What is particular to this game in a deck file: its TOML, and what players leave unsaid."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from sim.base.names import letters
from sim.cardkit.deck_lists.items import CardCounts, Item, whole_number
from sim.contract.game import Deck
from sim.formats.files import Record, validate_file
from sim.formats.grids import Sheet
from sim.formats.syntax import parse_toml
from sim.games.summoner_wars.catalog import CardFacts, Faction
from sim.games.summoner_wars.decks.legality import CHAMPIONS, COMMONS, WALLS, listed

FORMAT = 1


class _DeckFile(Record):
    format: Literal[1] = 1
    name: str = Field("", max_length=80)
    summoner: CardCounts = Field(default=[])
    champions: CardCounts = Field(default=[])
    mutations: CardCounts = Field(default=[])
    commons: CardCounts = Field(default=[])
    events: CardCounts = Field(default=[])
    walls: int | None = None


class DeckList(NamedTuple):
    name: str
    items: list[Item]


def toml_list(sheet: Sheet) -> DeckList | None:
    if not sheet.is_toml(r"(summoner|champions|commons)[ \t]*="):
        return None
    path = sheet.path
    file = validate_file(_DeckFile, parse_toml(path, sheet.text), path, FORMAT)
    items = [Item(key, *pair) for key, value in file if isinstance(value, list) for pair in value]
    if file.walls is not None:
        items.append(Item("walls", "Wall", str(file.walls)))
    return DeckList(file.name.strip() or path.stem, items)


def completed(
    faction: Faction,
    cards: list[CardFacts],
    items: Sequence[Item],
    taken_out: Sequence[tuple[CardFacts, Item]],
) -> tuple[list[CardFacts], list[str]]:
    """With the cards that go without saying, and a note on each kind."""
    notes = []
    if starters := _unlisted_starters(faction, cards, taken_out):
        cards = cards + starters
        notes.append(
            f"the list is short by just the starting units of {faction.summoner().name}, "
            f"so they are added: {listed(Counter(card.name for card in starters))}."
        )
    events, named = Counter(faction.events()), Counter(c for c in cards if c.rank == "event")
    names = {letters(card.name) for card in events}
    is_counted = any(item.count_text and letters(item.name) in names for item in items)
    if named == Counter(set(events)) != events and not is_counted:
        cards = cards + list((events - named).elements())
        counts = Counter(card.name for card in events.elements())
        notes.append(f"the events have no counts, so they get their usual ones: {listed(counts)}.")
    return cards, notes


def _unlisted_starters(
    faction: Faction, cards: Sequence[CardFacts], taken_out: Sequence[tuple[CardFacts, Item]]
) -> list[CardFacts]:
    """Unless the writer took out one of them, or just as many other commons."""
    starters = faction.starting_commons()
    ranks = Counter(card.rank for card in cards)
    others = ranks["champion"] + ranks["mutation"]
    slots = ranks["common"] + len(starters) + (others - CHAMPIONS if ranks["mutation"] else 0)
    gone = {item: card for card, item in taken_out if card.rank == "common"}
    copies = sum(whole_number(item.count_text or "1") or 0 for item in gone)
    is_cut = copies == len(starters) or any(card in starters for card, _ in taken_out)
    return starters if slots == COMMONS and ranks["summoner"] == 1 and not is_cut else []


def usual_totals(faction: Faction, deck: Deck) -> set[int]:
    """Players count the units alone, or leave out the summoner, or add the reference card."""
    size, units = len(deck.cards), sum(card.is_unit for card in deck.cards)
    totals = {size, units, size - WALLS, size + len(faction.side_pile())}
    if deck.broken_rules:  # a card more or less is then no way of counting
        return totals
    return {
        *totals,
        *(total - 1 for total in totals),
        size + 1,
        size + len(faction.side_pile()) + 1,
    }
