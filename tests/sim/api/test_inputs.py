"""Dicts and DataFrames in place of files, and the functions that are no studies."""

import tomllib
from pathlib import Path

import pandas as pd
import pytest
from coins import PLAIN
from commands import talus

import sim

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
QUICK = {"policy": "random", "games": 30, "threads": 1}


def games_of(**given):
    row = sim.run(**QUICK, **given).iloc[0]
    return row.faction, row.outcomes, row.mean_turns


def test_a_deck_is_the_same_in_every_form():
    frame = pd.read_csv(EXAMPLES / "deck.csv")
    for deck in (frame, frame.set_index(frame.columns[0]), dict(frame.to_numpy()), [frame]):
        assert games_of(deck=deck) == games_of(deck=EXAMPLES / "deck.csv")
    keys = tomllib.loads((EXAMPLES / "deck.toml").read_text())
    assert games_of(deck=keys) == games_of(deck=EXAMPLES / "deck.toml")


def test_cards_are_the_same_in_every_form():
    rows = [{"name": "Vlox", "life": 30}, {"name": "Gunner", "attack": 4}]
    knobs = {"cards.cloaks.vlox.life": 30, "cards.cloaks.gunner.attack": 4}
    expected = games_of(faction="cloaks", knobs=knobs)
    assert expected != games_of(faction="cloaks")
    for cards in (rows, pd.DataFrame(rows), {"Vlox": {"life": 30}, "Gunner": {"attack": 4}}):
        assert games_of(faction="cloaks", card_files=cards) == expected


def test_an_error_names_the_table_and_no_temporary_file():
    with pytest.raises(sim.InputError, match=r"^cards\.csv: row 2.*life"):
        sim.run(card_files=pd.DataFrame([{"name": "Vlox", "life": -3}]))


def test_a_replay_is_the_commands(tmp_path):
    game = sim.replay(
        game="eternal", faction="open", policy="random", index=3, html=tmp_path / "a.html"
    )
    words = "--game", "eternal", "--faction", "open", "--policy", "random", "--index", 3
    assert f"{game}\n" == talus("replay", *words).stdout
    assert 'id="recordings"' in (tmp_path / "a.html").read_text()


def test_tuning_writes_a_player_that_a_study_takes(tmp_path):
    """Boldness pays 300 thousandths, and the gambler starts bold in half of the games."""
    given = PLAIN | {"policy": "gambler", "knobs": {"reward": 300}}
    table = sim.tune(tmp_path / "bold.json", games="40k", **given).set_index("policy")
    assert table.win_rate[["before", "after"]].tolist() == pytest.approx([0.65, 0.8], abs=0.03)
    assert sim.run(**given | {"policy": tmp_path / "bold.json"}).ci_low[0] > 0.75
