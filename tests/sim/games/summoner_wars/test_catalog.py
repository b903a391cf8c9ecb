from collections import Counter
from pathlib import Path

from sim.games.summoner_wars import catalog


def test_every_card_is_there():
    cards = catalog.built_in().all_cards()
    kinds = Counter("unit" if card.is_unit else card.rank for card in cards)
    assert kinds == {"unit": 218, "event": 72, "wall": 1}


def test_every_card_has_a_test():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("abilities/*.py"))
    assert [card.name for card in catalog.built_in().all_cards() if card.name not in tests] == []


def test_no_card_is_a_blank():
    assert [
        card.name for card in catalog.built_in().all_cards() if not (card.mechanisms or card.wall)
    ] == []
