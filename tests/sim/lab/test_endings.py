"""The tally of how games end agrees with the games themselves."""

import re
from collections import Counter

import pytest
from coins import PLAIN

import sim
from sim.lab.lineup import line_up
from sim.lab.replays import replay

pytestmark = pytest.mark.usefixtures("no_charts")


def by_turn(ending):
    turns = ending["turns"].items()
    return {(name, turn): n for name, counts in turns for turn, n in enumerate(counts) if n}


def test_a_coin_game_ends_on_the_turn_that_its_number_gives():
    """A number below 300 wins, and each hundred is a turn."""
    table = sim.compare(knobs={"chance": 300}, tweak={"boost": 2}, games=2000, **PLAIN)
    for ending, last_win in zip(table.attrs["endings"], (3, 5), strict=True):
        expected = {("win" if turn <= last_win else "loss", turn) for turn in range(1, 11)}
        assert set(by_turn(ending)) == expected
        assert sum(by_turn(ending).values()) == ending["games"] == 2000
    assert [ending["variant"] for ending in table.attrs["endings"]] == ["baseline", "tweaked"]


def test_with_two_seats_a_deck_has_its_own_side_of_every_game(tmp_path):
    duel = PLAIN | {"game": "coin-duel", "faction": ["Red", "Blue"], "opponent": ["Red", "Blue"]}
    table = sim.run(games=600, out=tmp_path, per_game=True, **duel)
    games = sim.load(tmp_path, per_game=True)
    for ending in table.attrs["endings"]:
        own = games[games.faction == ending["faction"]]
        met = games[(games.faction != ending["faction"]) & (games.opponent == ending["faction"])]
        turned = met.outcome.astype(str).map({"win": "loss", "loss": "win"})
        expected = Counter(zip(own.outcome, own.turns, strict=True))
        assert by_turn(ending) == expected + Counter(zip(turned, met.turns, strict=True))


def test_a_breach_is_told_by_its_square_and_its_unit():
    knobs = {"breaches_allowed": 1}
    table = sim.run(faction="Cloaks", policy="idle", knobs=knobs, games=20, threads=1)
    ((setup, player, _),) = line_up("solo", None, knobs, "Cloaks", "idle")
    told = ("\n".join(replay(setup, player, 0, index)) for index in range(20))
    last = [re.findall(r"(\w[\w ]*) on (\w1) has reached row 1", text)[-1] for text in told]
    ((_, squares), (_, units)) = table.attrs["endings"][0]["circumstances"].items()
    assert list(squares["games"]) == ["a1", "b1", "c1", "d1", "e1", "f1"]
    assert +Counter(squares["games"]) == Counter(square for _, square in last)
    assert units["games"] == Counter(unit for unit, _ in last)
