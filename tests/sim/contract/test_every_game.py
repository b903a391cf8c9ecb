"""What every game must do, and what a game with no capabilities can and cannot do."""

import random

import pytest
from commands import talus

import sim
from sim.contract.registry import find_game
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

COIN = {"game": "coin", "policy": "idle", "threads": 1}


def decision(record):
    return record.seat, record.turn, list(record.actions[: record.action_count])


@pytest.mark.parametrize("name", ["solo", "duel", "second-edition", "eternal", "allure", "coin"])
def test_determinizing_keeps_the_decision_and_draws_the_rest_from_its_key(name):
    game, chance = find_game(name), random.Random(0)
    setup = game.set_up(game.variant(), next(iter(game.factions())))
    deal, step, determinize = map(compiled, (game.deal, game.step, game.determinize))

    def ending(record, key):
        copy, moves, trail = clone(record), random.Random(0), []
        determinize(copy, record, key)
        assert decision(copy) == decision(record)
        while not copy.outcome:
            step(copy, moves.choice(decision(copy)[2]))
            trail.append((copy.outcome, *decision(copy)))
        return trail

    record = clone(setup.record)
    deal(record, 0, 0)
    for _ in range(0 if name == "coin" else 12):
        step(record, chance.choice(decision(record)[2]))
    before = bytes(record)
    assert ending(record, 1) == ending(record, 1)
    assert any(ending(record, key) != ending(record, 1) for key in range(2, 9))
    assert bytes(record) == before


def test_a_game_without_capabilities_is_measured_and_reported():
    assert sim.run(**COIN, knobs={"chance": 1000}, games=50, out="kept").wins[0] == 50
    assert "Player won 100.0%" in sim.write_report("kept").read_text()
    assert sim.compare(**COIN, knobs={"chance": 0}, tweak={"chance": 1000}, games=9).delta[0] == 1
    assert list(sim.sweep(**COIN, vary={"chance": [0, 1000]}, games=9).wins) == [0, 9]
    assert sim.calibrate(**COIN, vary="boost=0..4", target="70%").settings[0] == {"boost": "2"}
    assert sim.impact(**COIN, games=2000).name[0] == "boost"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "a.py"):
        (tmp_path / name).write_text("def choose(view, actions): ...")


@pytest.mark.parametrize(
    ("command", "lack"),
    [
        ("run --policy idle --deck a.txt", "has no cards or decks"),
        ("optimize --policy idle", "has no cards or decks"),
        ("compare --policy idle --faction player --swap A=B", "has no cards or decks"),
        ("list cards", "has no cards or decks"),
        ("deck export player", "has no cards or decks"),
        ("run --policy idle --card-file a.txt", "takes no card files"),
        ("cards export", "takes no card files"),
        ("run --policy idle --cards", "does not count"),
        ("replay --policy idle", "cannot show a game"),
        ("resolve a.txt", "has no position files"),
        ("run --policy a.py", "takes no policies in Python"),
    ],
)
def test_what_needs_a_capability_says_that_the_game_lacks_it(command, lack):
    assert f"the game coin {lack}" in talus(*command.split(), "--game", "coin", status=2).stderr
