"""Deck files of the second edition, and the cards that a summoner may take."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from pydantic import Field

from sim.cardkit.deck_files import DeckFile
from sim.cardkit.deck_lists.items import Built, CardCounts, Item
from sim.contract.game import Deck
from sim.games.summoner_wars.catalog import CardFacts, Catalog
from sim.games.summoner_wars.decks import lists
from sim.games.summoner_wars.decks.deck import layout_basis, sorted_deck
from sim.games.summoner_wars.second.legality import (
    CHOSEN,
    Building,
    epic_events,
    kind_of,
    symbols_of,
)


class _File(DeckFile):
    mark = r"(summoner|champions|commons)[ \t]*="
    summoner: CardCounts = Field(default=[])
    champions: CardCounts = Field(default=[])
    commons: CardCounts = Field(default=[])
    events: CardCounts = Field(default=[])


class Reader(lists.Reader):
    toml = _File  # type: ignore[assignment]
    example, export = "4x Wind Mage", "talus deck export FACTION --game second-edition"

    def build(self, items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        """What follows from the summoner may be left out: starting units, epic events and gates."""
        faction = self._faction = lists.faction_of(items, self.spellings)
        assert faction.deck
        assert isinstance(faction.rules, Building)
        cards, bases = self.cards_of(items), {"units": "user"} | layout_basis(faction)
        kinds, starters = Counter(map(kind_of, cards)), faction.starting_commons()
        # Lists of the wrong length are taken as the nearer of the two ways to write them.
        if 2 * (kinds["common"] - faction.rules.commons) < len(starters):
            cards += starters
        if not kinds["epic event"]:
            cards += epic_events(faction)
        if not kinds["standard event"]:
            cards += [card for card in faction.events() if kind_of(card) == "standard event"]
            bases["events"] = faction.deck.events_basis
        gates = Counter(card for card in cards if kind_of(card) == "gate")
        cards += [gate for gate in faction.rules.walls if gate not in gates]
        deck = sorted_deck("built", faction, cards, bases)
        size, walls = len(deck.cards), len(faction.rules.walls)
        drawn = size - len(starters) - 2
        return Built(deck, [], {size, size - 1, size - walls, drawn, sum(kinds.values())})


def deck_keys(deck: Deck) -> dict[str, Any]:
    def names(rank: str) -> list[str]:
        return [card.name_in(deck.faction) for card in deck.cards if card.rank == rank]

    return {
        "summoner": next(iter(names("summoner")), ""),
        "champions": names("champion"),
        "commons": Counter(names("common")),
        "events": Counter(names("event")),
    }


def allowed_cards(deck: Deck, pool: Catalog) -> list[CardFacts]:
    """N71."""
    symbols = symbols_of(pool.home_of(deck.faction, deck.cards).summoner())
    return [c for c in pool.all_cards() if kind_of(c) in CHOSEN and symbols_of(c) & symbols]


def random_deck(retail: Deck, pool: Catalog, chance: Random) -> Deck:
    """A legal one, with a few of its cards exchanged for others of their kind."""
    faction, allowed = pool.home_of(retail.faction, retail.cards), allowed_cards(retail, pool)
    deck = retail
    for _ in range(chance.randint(4, 24)):
        cards, new = list(deck.cards), chance.choice(allowed)
        cards[chance.choice([n for n, c in enumerate(cards) if kind_of(c) == kind_of(new)])] = new
        changed = sorted_deck("random", faction, cards, {"units": "user"})
        deck = deck if changed.broken_rules else changed
    return deck
