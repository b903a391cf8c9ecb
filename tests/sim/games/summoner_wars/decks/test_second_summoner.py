"""A second summoner plays with what her `own_deck` gives, and is lent the rest."""

import pytest
from commands import talus

from sim.games.summoner_wars import DUEL
from sim.games.summoner_wars.board import SQUARES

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
    assert "since the card file gives no others" in shown
    assert "2 Swordsman, but Night Queen, in Selundar's set-up, starts with 3" in shown


OWN = """own_deck.events = { Moonfire = 9 }
own_deck.factions = ["Cloaks"]
own_deck.commons = { Swordsman = 10, Gunner = 8 }
own_deck.setup = [{ card = "Night Queen", square = "b2" }, { card = "Gunner", square = "b3" }]
"""


@pytest.fixture
def queen(tmp_path):
    unit = (
        '[[unit]]\nname = "Night Queen"\nclass = "summoner"\nattack = 2\nlife = 6\nrange = "ranged"'
    )
    lines = CARDS.splitlines()
    (tmp_path / "queen.toml").write_text("\n".join([lines[0], lines[2], unit, OWN]))
    return tmp_path / "queen.toml"


def test_a_summoner_names_a_deck_with_her_own_events_set_up_and_allies(queen):
    variant = DUEL.variant("classic", None, [queen])
    setup = DUEL.set_up(variant, "night queen", "Selundar")
    counts = DUEL.deck_counts(setup.deck)
    assert (counts["Moonfire"], counts["Cloaks/Gunner"], counts["Hydrake"]) == (9, 8, 1)
    assert (setup.deck.name, setup.deck.broken_rules, setup.opponent.name) == (
        "Night Queen",
        (),
        "retail",
    )
    game = setup.dealt(0, 0)
    standing = [setup.cards[game.board[SQUARES[at]]].name for at in ("b2", "b3")]
    assert standing == ["Night Queen", "Gunner"]


def test_k4_an_allys_units_are_legal_for_her_alone(queen, tmp_path):
    units = "Hydrake, Malidala, Xaserbane\n6 Swordsman, 4 Ranger, 4 Scout, 4 Gunner"
    for summoner, status in (("Night Queen", 0), ("Selundar", 2)):
        (tmp_path / "deck.txt").write_text(f"{summoner}\n{units}")
        result = talus("deck", "check", tmp_path / "deck.txt", "--card-file", queen, status=status)
        assert ("K2: Cloaks/Gunner" in result.stdout, "lent" in result.stderr) == (
            bool(status),
            False,
        )


def test_her_deck_survives_an_export_as_a_sheet(queen, tmp_path):
    talus("cards", "export", "--card-file", queen, "--out", tmp_path / "sheet.csv")
    before, after = (DUEL.card_pool([path]) for path in (queen, tmp_path / "sheet.csv"))
    own = before.factions.find("Shadow Elves").own_decks
    assert list(own) == ["Night Queen"]
    assert after.factions.find("Shadow Elves").own_decks == own
