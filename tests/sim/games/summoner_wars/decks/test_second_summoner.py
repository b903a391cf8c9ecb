"""A summoner whom no `[deck]` names plays with the events and set-up of the one that it does."""

import pytest
from commands import talus

CARDS = """faction = "Shadow Elves"
unit = [{ name = "Night Queen", class = "summoner", attack = 2, life = 6, range = "ranged" }]
event = [{ name = "Moonfire", ability = "Burn" }]
"""
UNITS = "Hydrake, Malidala, Xaserbane\n6 Swordsman, 6 Ranger, 6 Scout\n"
LENT = "Night Queen is lent the events and starting set-up of Selundar"


@pytest.fixture
def files(tmp_path):
    def files(deck):
        (tmp_path / "cards.toml").write_text(CARDS)
        (tmp_path / "deck.txt").write_text(deck)
        return tmp_path / "deck.txt", "--card-file", tmp_path / "cards.toml"

    return files


def test_the_check_and_a_run_say_whose_events_are_lent(files):
    queen = files(f"Night Queen\n{UNITS}")
    assert LENT in talus("deck", "check", *queen).stderr
    assert LENT in talus("run", "--deck", *queen, "--games", 1, "--policy", "idle").stderr
    assert "lent" not in talus("deck", "check", *files(f"Selundar\n{UNITS}")).stderr


def test_k1_says_whose_events_and_set_up_it_expects(files):
    deck = f"Night Queen\n{UNITS.replace('6 Swordsman', '2 Swordsman, 4 Hunter')}9 Moonfire"
    shown = " ".join(talus("deck", "check", *files(deck), status=2).stdout.split())
    assert "K1: the events are not those of Selundar (lacking 3 Shadows" in shown
    assert "since the [deck] of the Shadow Elves gives no others" in shown
    assert "2 Swordsman, but Night Queen, in Selundar's set-up, starts with 3" in shown
