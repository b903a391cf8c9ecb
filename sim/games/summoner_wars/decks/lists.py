"""What is particular to this game in a deck file: its TOML, and what players leave unsaid."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from sim.base.errors import InputError
from sim.base.names import letters
from sim.cardkit.deck_files import DeckFile, DeckReader
from sim.cardkit.deck_lists.items import Built, CardCounts, Item, whole_number
from sim.contract.game import Deck
from sim.games.summoner_wars.catalog import CardFacts, Catalog, Faction
from sim.games.summoner_wars.decks.deck import sorted_deck
from sim.games.summoner_wars.decks.legality import CHAMPIONS, COMMONS, WALLS, lent_parts, listed
from sim.games.summoner_wars.decks.spellings import Spellings
from sim.games.summoner_wars.engine.state import CARD_SLOTS


class _File(DeckFile):
    mark = r"(summoner|champions|commons)[ \t]*="

    summoner: CardCounts = Field(default=[])
    champions: CardCounts = Field(default=[])
    mutations: CardCounts = Field(default=[])
    commons: CardCounts = Field(default=[])
    events: CardCounts = Field(default=[])
    walls: int | None = None

    def listed(self) -> list[Item]:
        walls = [] if self.walls is None else [Item("walls", "Wall", str(self.walls))]
        return super().listed() + walls


class Reader(DeckReader[CardFacts]):
    toml = _File
    most_cards = CARD_SLOTS - 1
    example, export = "7x Swordsman", "talus deck export FACTION"
    spellings: Spellings

    def spellings_of(self, pool: Catalog) -> Spellings:
        return Spellings(pool)

    def find(self, name: str) -> CardFacts:
        return self.spellings.find(name, self._faction)

    def build(self, items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        faction = self._faction = faction_of(items, self.spellings)
        cards = self.cards_of(items)
        gone = [(card, item) for item in taken_out for card in self.spellings.matches(item.name)]
        cards, notes = (cards, []) if self.file else _completed(faction, cards, items, gone)
        deck = _own_deck(faction, cards)
        return Built(deck, notes, _usual_totals(faction, deck))

    def read(self) -> Deck:
        deck = super().read()
        if note := lent_parts(self.pool.home_of(deck.faction, deck.cards), deck.cards):
            self.sheet.warn(note)
        return deck


def deck_keys(deck: Deck) -> dict[str, Any]:
    """Events and walls follow from the summoner, and are left out."""

    def names(rank: str) -> list[str]:
        return [card.name_in(deck.faction) for card in deck.cards if card.rank == rank]

    return {
        "summoner": next(iter(names("summoner")), ""),
        "champions": names("champion"),
        "mutations": names("mutation"),
        "commons": Counter(names("common")),
    }


def faction_of(items: Sequence[Item], spellings: Spellings) -> Faction:
    """The summoner's. Without just one summoner, the likeliest, so that the rest can be checked."""
    named = [
        card for item in items if item.count_text != "0" for card in spellings.matches(item.name)
    ]
    led = {card.faction for card in named if card.rank == "summoner"}
    playable = spellings.catalog.playable_factions().values()
    candidates = [faction for faction in playable if faction.name in led or not led]
    if not candidates:
        raise InputError(f"the faction {min(led)} has no events. Add a [deck] to its card file.")
    likeliest = max(candidates, key=lambda faction: sum(c.faction == faction.name for c in named))
    own = {card for card in named if card.faction == likeliest.name}
    return spellings.catalog.home_of(likeliest.name, own)


def _own_deck(faction: Faction, cards: list[CardFacts]) -> Deck:
    assert faction.deck is not None
    bases = {"units": "user"}
    if not any(card.rank == "event" for card in cards):
        cards = cards + faction.events()
        bases["events"] = faction.deck.events_basis
    side_pile = faction.side_pile()
    if all(cards.count(card) == side_pile.count(card) for card in side_pile):
        cards = [card for card in cards if card not in side_pile]
    return sorted_deck("built", faction, cards, bases)


def _completed(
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


def _usual_totals(faction: Faction, deck: Deck) -> set[int]:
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
