from collections import Counter

import pytest
from games import FACTIONS

from sim.games.summoner_wars import catalog


@pytest.mark.parametrize("faction", FACTIONS)
def test_k1_k2_retail_decks_are_legal(faction):
    cards = catalog.built_in().factions.find(faction).retail_cards()
    ranks = Counter(card.rank for card in cards)
    assert ranks == {"summoner": 1, "champion": 3, "common": 18, "event": 9}
    assert max(Counter(card.name for card in cards).values()) <= 10


def test_no_card_is_a_blank():
    assert [
        card.name for card in catalog.built_in().all_cards() if not (card.mechanisms or card.wall)
    ] == []
