"""The commands and options for users' decks and cards."""

import json
from pathlib import Path

from commands import talus, talus_json

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
GIANTS = ["--card-file", EXAMPLES / "bone-giants.toml"]


def test_export_edit_check(tmp_path):
    text = talus("deck", "export", "shadow-elves").stdout
    (tmp_path / "a.toml").write_text(text)
    assert "is legal" in talus("deck", "check", tmp_path / "a.toml").stdout
    (tmp_path / "a.toml").write_text(text.replace("Scout = 6", "Scout = 11"))
    (row,) = talus_json("deck", "check", tmp_path / "a.toml", status=2)
    assert [rule[:6] for rule in row["broken_rules"]] == ["K1: 23", "K2: 11"]
    assert "K2: 11" in talus("run", "--deck", tmp_path / "a.toml", status=2).stderr


def test_the_examples_are_legal():
    rows = talus_json("deck", "check", *EXAMPLES.glob("deck.*"))
    assert [row["legal"] for row in rows] == [True] * 3


def test_an_export_needs_a_known_ending(tmp_path):
    for command in (["deck", "export", "Filth"], ["cards", "export"]):
        assert ".xlsx" in talus(*command, "--out", tmp_path / "a.pdf", status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_only_the_given_decks_play_and_the_table_names_them():
    shown = talus("run", "--deck", EXAMPLES / "deck.toml", "--games", 2, *GIANTS).stdout
    assert "No Malidala" in shown
    assert "bone-giants.toml" in shown
    assert "Phoenix" not in shown


def test_a_replay_plays_the_deck_and_the_cards():
    knobs = ["--set", "horde.count.bone-giant=40"]
    told = talus("replay", "--deck", EXAMPLES / "deck.csv", *GIANTS, *knobs).stdout
    assert "Phoenix Elves (deck deck)" in told
    assert "Bone Giant" in told


def test_a_position_may_hold_a_users_card(tmp_path):
    (tmp_path / "p.toml").write_text(
        'faction = "Shadow Elves"\n'
        'board = [{ square = "a7", card = "Bone Giant", side = "horde" },'
        '{ square = "f1", card = "Selundar", side = "player" }]'
    )
    (result,) = talus_json("resolve", tmp_path / "p.toml", *GIANTS)
    assert {entry["card"]: entry["square"] for entry in result["board"]}["Bone Giant"] == "a5"


def test_tuning_keeps_two_decks_of_a_faction_apart(tmp_path):
    decks = ["--deck", EXAMPLES / "deck.txt", "--faction", "Shadow Elves", "--policy", "heuristic"]
    talus("tune", *decks, *GIANTS, "--games", 3840, "--set", "turn_limit=1", "--out", tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == {"shadow-elves", "shadow-elves-deck"}
    saved = json.loads((tmp_path / "shadow-elves-deck.json").read_text())
    assert "foe.fallen-kingdom.bone-giant" in saved["weights"]


def test_exported_cards_are_listed_again(tmp_path):
    talus("cards", "export", "--card-file", EXAMPLES / "cards.csv", "--out", tmp_path / "a.xlsx")
    shown = talus("list", "cards", "ember", "--card-file", tmp_path / "a.xlsx").stdout
    assert "Ember Knight (champion, attack 3, life 4, cost 5, melee)" in shown
    assert "source: from a card file" in shown


def test_list_cards_shows_effect_ruling_and_source():
    shown = " ".join(talus("list", "cards").stdout.split())
    (card,) = talus_json("list", "cards", "Dragos")
    assert (
        f"effect: {card['effect']} as played: {card['reads_as']} ruling: {card['ruling']}" in shown
    )
    assert f"{card['ruling']} source: read from the card" in shown


def test_openpyxl_is_loaded_only_for_a_workbook():
    done = talus("deck", "check", EXAMPLES / "deck.csv", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "pydantic" in done.stderr
    assert "openpyxl" not in done.stderr
    assert "numba" not in done.stderr
