"""Finds the card that a name in a deck list means."""

from sim.base.errors import InputError
from sim.base.names import Names
from sim.cardkit import spellings
from sim.games.summoner_wars.catalog import MERCENARIES, CardFacts, Catalog, Faction


class Spellings(spellings.Spellings[CardFacts]):
    needed_groups = frozenset(["summoner", "champion", "common"])

    def __init__(self, catalog: Catalog) -> None:
        walls = (card for card in catalog.plain if card.wall)
        super().__init__([*catalog.all_cards(), *walls], catalog.factions)
        self.catalog = catalog

    def needs_count(self, card: CardFacts) -> bool:
        return not self.is_single(card)

    def is_single(self, card: CardFacts) -> bool:
        return card.rank in ("summoner", "champion", "mutation")

    def is_leader(self, card: CardFacts) -> bool:
        return card.rank == "summoner"

    def groups(self, card: CardFacts) -> set[str]:
        others = {"unit": card.is_unit, "mercenary": card.faction == MERCENARIES}
        return {card.rank, *(group for group, holds in others.items() if holds)}

    def find(self, name: str, faction: Faction) -> CardFacts:
        """In the deck's faction, then among its allies and the mercenaries, then anywhere."""
        cards = self.matches(name)
        for home in (faction.name, *(ally.name for ally in faction.allies), MERCENARIES):
            for card in cards:
                if card.faction == home:
                    return card
        if len(cards) > 1:
            raise InputError(
                f"no {faction.name} card is called {cards[0].name}, and several others are. "
                f"Write {' or '.join(card.full_name for card in cards)}."
            )
        if cards:
            return cards[0]
        if "/" in name:
            return self.catalog.find_card(name)
        every = {card.name: card for card in self.catalog.all_cards()}
        hint = "`talus list cards` shows what exists; --card-file adds your own."
        return Names("card", every, hint).find(name)
