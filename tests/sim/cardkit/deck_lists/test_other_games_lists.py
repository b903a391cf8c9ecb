"""Eternal and Legacy's Allure read the same kinds of list."""

import pytest

from sim import InputError
from sim.games.allure import ALLURE
from sim.games.eternal import ETERNAL

KINGDOM = {"Kaar'thul": 1, "Grunt": 3, "Cave Troll": 2, "Chain Lightning 1": 1, "Essence Charm": 2}
KINGDOMS = [
    "# Kaar'thul\n## Units (5)\n3 Gath Grunts & 2 Cave Trolls\n## Abilities\nChain Lightning 1\n"
    "## Maybe\nChain Lightning 2\n## Items\n2x Essence Charm (4 gold each)\nTotal: 160 gold",
    "Kaar\u2019thul - Hero\nGrunt #3\nCave Troll #2\n~~Warg Rider #3~~\nChain Lightning 1 x1\n"
    "Essence Charm #2\nTotal Card Count: 9",
    "card,count,status\nKaar'thul,,\nGrunt,3,\nCave Troll,2,\nChain Lightning 1,1,\n"
    "Essence Charm,2,in\nLongsword,1,out",
]


@pytest.fixture
def read(tmp_path):
    def read(game, text, cards=""):
        (tmp_path / "deck.txt").write_text(text)
        (tmp_path / "cards.toml").write_text(cards)
        pool = game.card_pool([tmp_path / "cards.toml"] if cards else [])
        return game.deck_counts(game.read_deck(tmp_path / "deck.txt", pool))

    return read


@pytest.mark.parametrize("text", KINGDOMS)
def test_a_kingdom(read, caplog, text):
    assert read(ALLURE, text) == KINGDOM
    assert "left out" in caplog.text
    assert " says " not in caplog.text


def test_a_kingdom_that_is_legal_either_way_is_not_guessed_at(read):
    with pytest.raises(InputError, match="line 6: is 2 Cave Troll in the deck"):
        read(ALLURE, "Kaar'thul\n3 Grunt\nCut:\nWarg Rider\n\n2 Cave Troll")


def test_a_total_shows_that_a_legal_kingdom_lacks_a_card(read, caplog):
    read(ALLURE, "Kaar'thul\n3 Grunt\nMossback\nTotal: 5 cards")
    assert "'Mossback' names no card" in caplog.text
    assert "says 5, but the deck as read has 4 cards" in caplog.text


def test_an_eternal_deck(read):
    text = (
        "[b]Main deck[/b]\n6 Diplomacy (Set1 #12)\nSecret Pages x2 and 1 Refresh\n# 1 Levitate\n"
        "2 Kaleb, Uncrowned Prince (Set1 #3)\nChampion of Progress - Unit\n"
        "--------------MARKET---------------\n1 Bolster (Set1 #9)"
    )
    assert read(ETERNAL, text) == {
        **{"Diplomacy": 6, "Secret Pages": 2, "Refresh": 1},
        **{"Kaleb, Uncrowned Prince": 2, "Champion of Progress": 1},
    }


def test_a_users_card_may_be_called_anything(read):
    names = ["Cut", "Maybe Later", "Bolster 2", "Bolster (Elite)", "Unit #7", "X-23", "Rock & Roll"]
    names += ["Total", "Seven Sins", "Oath: Sworn", "\u706b\u7403", "3 Wishes"]
    cards = "".join(f'[[card]]\nname = "{name}"\ntype = "spell"\n' for name in [*names, "Bolster"])
    for form in ("2x {}\n", "{} x2\n", "{}\t2\n"):
        assert read(ETERNAL, "".join(map(form.format, names)), cards) == dict.fromkeys(names, 2)
    with pytest.raises(InputError, match="is 'Bolster 2' one card, or 2 copies of Bolster"):
        read(ETERNAL, "Refresh\nBolster 2", cards)
