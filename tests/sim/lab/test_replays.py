"""Finding a game. A toss is won if its number is below the odds, so the numbers tell the answer."""

import json

import pytest
from coins import Toss, deal

from sim.base.errors import InputError
from sim.lab.arms import reseated
from sim.lab.lineup import Opponents, line_up
from sim.lab.replays import find_index, recording

SEED = 7


def first_toss(low, high, first=0):
    toss = Toss()
    for index in range(first, 10_000):
        deal(toss, SEED, index)
        if low <= toss.number < high:
            return index
    raise AssertionError


def coins(chance):
    return line_up("coins", None, {"chance": chance}, "Plain", "idle")[0]


def test_it_finds_the_first_game_with_an_outcome():
    win = first_toss(0, 5)
    assert win > 10
    assert find_index(coins(5), SEED, "Win") == win
    assert find_index(coins(5), SEED, "win", first=win + 1) == first_toss(0, 5, win + 1)
    assert find_index(coins(995), SEED, "loss") == first_toss(995, 1000)


def test_it_looks_no_further_than_it_is_told():
    win = first_toss(0, 5)
    assert find_index(coins(5), SEED, "win", games=win) is None
    assert find_index(coins(5), SEED, "win", games=win + 1) == win


@pytest.mark.parametrize(
    ("chance", "found"), [(510, ["changed", "better", "win"]), (490, ["changed", "worse", "loss"])]
)
def test_it_finds_the_game_that_a_tweak_changes(chance, found):
    for wanted in ("changed", "better", "worse", "win", "loss"):
        expected = first_toss(*sorted([500, chance])) if wanted in found else None
        assert find_index(coins(500), SEED, wanted, coins(chance)) == expected


def test_with_two_seats_an_outcome_is_the_players_from_either_seat():
    (entry,) = line_up("coin-duel", None, None, "Plain", "idle", opponents=Opponents("Plain"))
    first_wins = reseated(entry, entry.setup.variant.with_knobs({"chance": 1000}))
    # The player goes first in the games of even index.
    assert [find_index(first_wins, SEED, "win", first=n) for n in range(4)] == [0, 2, 2, 4]
    assert [find_index(first_wins, SEED, "loss", first=n) for n in range(4)] == [1, 1, 3, 3]


@pytest.mark.parametrize(
    ("wanted", "message"),
    [("better", "Add --tweak"), ("wim", "Did you mean win"), ("x", "Choose from win, loss")],
)
def test_what_cannot_be_found_is_refused(wanted, message):
    with pytest.raises(InputError, match=message):
        find_index(coins(500), SEED, wanted)


def test_a_game_without_scenes_is_recorded_from_its_narration(monkeypatch):
    entry = coins(400)
    monkeypatch.setattr(entry.setup.game, "narrate", lambda *_: iter(["A toss", "", "Heads"]))
    recorded = recording(entry, SEED, 3, "First")
    assert json.loads(json.dumps(recorded)) == recorded
    assert (recorded["label"], recorded["ending"]) == ("First", "Heads")
    assert len(recorded["scenes"][-1]) == 2
    assert recorded["details"] == ["Rules: fair, chance=400. Seed 7, game 3."]
