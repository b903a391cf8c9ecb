"""A result says when one stand-in decides it. Gold is worth 150 in 1,000, and Copper 20."""

from dataclasses import replace

import pytest
from coins import PLAIN, WORTH, Coins

import sim
from sim.contract.game import STAND_IN
from sim.findings.words import caveats


@pytest.fixture(autouse=True)
def all_are_stand_ins(monkeypatch):
    set_up = Coins.set_up
    cards = [{"name": name, "faction": "Mint", "basis": STAND_IN} for name in WORTH]
    monkeypatch.setattr(Coins, "cards", lambda game, pool=None: cards)
    monkeypatch.setattr(Coins, "set_up", lambda *a: replace(set_up(*a), stand_in_share=1.0))


@pytest.fixture
def rich(tmp_path):
    (tmp_path / "rich.txt").write_text("Plain Gold Gold Gold Copper Dud")
    return {"deck": tmp_path / "rich.txt", "allow_illegal": True, "games": 100}


def test_the_deciding_card_is_named_for_its_deck_alone(rich):
    table = sim.run(**PLAIN | rich | {"faction": "Blue", "knobs": {"chance": 530}})
    found = dict(zip(table.faction, table.rests_on, strict=True))
    assert found["Blue"] == []  # its Silver is worth 8 points
    (text,) = found["Plain"]
    assert "rests on one stand-in, Gold: played by idle, it won 100% of 400 other games" in text
    assert text in caveats(table.to_dict("records"))


def test_an_opponents_card_counts_too(rich):
    options = PLAIN | rich | {"game": "coin-duel", "deck": None, "opponent_deck": rich["deck"]}
    ((text,),) = sim.run(**options | {"faction": "Red"}).rests_on
    assert "Plain (own) rests on one stand-in, Gold: against Red," in text


def test_other_studies_say_so_too(rich):
    ((text,),) = sim.compare(tweak={"nudge": 1}, **PLAIN | rich | {"faction": None}).rests_on
    assert "stand-in, Gold" in text


def test_a_trial_says_that_it_did_not_check(rich):
    rows = sim.run(**PLAIN | rich | {"faction": None, "games": 99}).to_dict("records")
    assert rows[0]["rests_on"] is None
    assert "did not check" in " ".join(caveats(rows))


@pytest.mark.slow
@pytest.mark.thorough
def test_sylvan_rests_on_the_hunters_bow(monkeypatch):
    monkeypatch.undo()
    table = sim.run(game="allure", faction="Sylvan", opponent="Gath", games=100)
    assert any("Sylvan rests on one stand-in, Hunter's Bow" in text for text in table.rests_on[0])
