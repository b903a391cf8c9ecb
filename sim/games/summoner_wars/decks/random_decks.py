"""Legal decks drawn at random from a faction's whole pool."""

from collections.abc import Sequence
from random import Random

from sim.contract.game import Deck
from sim.games.summoner_wars.catalog import MERCENARIES, WALL, CardFacts, Faction, built_in
from sim.games.summoner_wars.decks.legality import WALLS, broken_rules

_UNIT_SLOTS = 21


def _draft(faction: Faction, chance: Random, wanted: Sequence[CardFacts]) -> list[CardFacts]:
    assert faction.deck
    pool = [*faction.cards.values(), *built_in().factions.find(MERCENARIES).cards.values()]
    pool = [card for card in dict.fromkeys(pool) if card.is_unit and card.rank != "summoner"]
    units = faction.starting_commons()
    units += [
        card for card in wanted if card in pool for _ in range(3 if card.rank == "common" else 1)
    ]
    champions = [card for card in pool if card.rank == "champion" and card not in units]
    units += chance.sample(champions, 3 - sum(card.rank == "champion" for card in units))
    mutations = [card for card in pool if card.rank == "mutation" and card not in units]
    units += chance.sample(mutations, min(len(mutations), 0 if wanted else chance.randint(3, 9)))
    commons = [card for card in pool if card.rank == "common"]
    own = [card for card in commons if card.faction == faction.name]
    units += chance.choices(commons, k=chance.randint(0, 4))
    units += chance.choices(own, k=_UNIT_SLOTS - len(units))
    fixed = [card for card in faction.retail_cards() if card.rank in ("summoner", "event")]
    return [*fixed, *units, *[WALL] * WALLS]


def random_deck(name: str, chance: Random, wanted: Sequence[CardFacts] = ()) -> Deck:
    faction = built_in().factions.find(name)
    while True:
        cards = _draft(faction, chance, wanted)
        if not broken_rules(faction, cards):
            return Deck("random", faction.name, tuple(cards), {"commons": "card"})
