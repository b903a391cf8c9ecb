"""The commands take a folder of decks, or a pattern, with or without quotes."""

import pytest
from commands import talus, talus_json

FACTIONS = ["Cloaks", "Filth"]


@pytest.fixture
def decks(tmp_path):
    for faction in FACTIONS:
        talus("deck", "export", faction, "--out", tmp_path / f"{faction}.toml")
    return tmp_path


@pytest.mark.parametrize("choice", [".", "*.toml"])
def test_deck_check(decks, choice):
    assert [row["faction"] for row in talus_json("deck", "check", choice, cwd=decks)] == FACTIONS


@pytest.mark.parametrize("words", [["."], ["*.toml"], ["Cloaks.toml", "Filth.toml"]])
def test_a_study(decks, words):
    rows = talus_json("run", "--deck", *words, "--policy", "idle", "--games", "1", cwd=decks)
    assert sorted(row["faction"] for row in rows) == FACTIONS
