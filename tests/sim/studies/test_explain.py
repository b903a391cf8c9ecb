"""Explanations, where the cause is known."""

import numpy as np
import pytest
from coins import PLAIN
from commands import talus

import sim
from sim.batch.courses import play_courses
from sim.batch.game_loop import OUTCOME, TURNS, Match
from sim.batch.runner import Runner
from sim.batch.threads import Threads
from sim.lab.lineup import Opponents, line_up
from sim.stats.samples import fitted_chances, half_settled, mean_of, share
from sim.studies.explain.swaps import ENEMY, OWN, removals


def holds(row, value):
    return row.ci_low <= value <= row.ci_high


def test_replacing_cards_finds_their_true_worth(tmp_path, played):
    """Blue's Silver is worth 80 thousandths, and each of Red's two Coppers 20."""
    given = PLAIN | {"game": "coin-duel", "faction": "Red", "opponent": "Blue", "games": 1000}
    table = sim.explain(**given, out=tmp_path)
    found = table.set_index("subject")
    assert table.kind[0] == "result"
    assert holds(table.iloc[0], 0.36)
    assert holds(found.loc["without their Silver"], 0.08)
    assert holds(found.loc["without its Copper"], -0.04)
    assert table.clear.tolist() == sorted(table.clear, reverse=True)

    index = found.loc["without their Silver", "index"]
    watched = sim.replay(
        **{k: given[k] for k in ("game", "faction", "opponent", "policy")}, index=index
    )
    assert watched.lines[-1].endswith("a win." if index % 2 else "a loss.")  # for the first player
    assert "in place of their Silver" in sim.write_report(tmp_path).read_text()
    assert sim.explain(**given, out=tmp_path).finding.tolist() == table.finding.tolist()


def test_a_tweak_is_explained_on_the_same_deals():
    table = sim.explain(**PLAIN, tweak={"boost": 2}, games=1000).set_index("kind")
    assert holds(table.loc["result"], 0.2)
    assert table.loc["length"].effect == 0  # a coin's length does not depend on its odds


@pytest.mark.parametrize("games", [1, 40])
@pytest.mark.parametrize("chance", [0, 500, 1000])
def test_any_number_of_games_and_the_least_game_will_do(games, chance):
    words = "--game", "coin", "--policy", "idle", "--set", f"chance={chance}", "--games", games
    assert talus("explain", *words).stdout.startswith("Player: It wins")


@pytest.mark.parametrize(("game", "rival"), [("eternal", None), ("allure", "sylvan")])
def test_following_a_game_does_not_change_it(game, rival):
    faction = "gath" if rival else "open"
    (entry,) = line_up(game, None, None, faction, "learned", opponents=Opponents(rival))
    courses = play_courses(entry, range(3, 9), Runner(Threads(2), 5))
    logs = Match(*entry).play_logged(5, 3, 6)[1]
    by_index = [(log[n], seat) for n in range(6) for seat, log in enumerate(logs)]
    assert [(c.outcome == 0, c.turns) for c in courses] == [
        (line[OUTCOME] == 1 + seat, line[TURNS]) for line, seat in by_index
    ]
    if not rival:  # E5 and E10: both start with 25 health, at level 0
        assert courses[0].table[1, 1:4].tolist() == [25, 25, 0]


def test_the_deal_settles_all_of_a_game_that_has_no_other_luck(monkeypatch):
    """A coin's number is its deal. Dealt anew, as the player cannot see it, it settles nothing."""
    assert holds(sim.explain(**PLAIN, games=400).set_index("kind").loc["deal"], 0)
    monkeypatch.setattr(
        "sim.batch.courses.HasDice",
        type(line_up("coins", None, None, "Plain", "idle")[0].setup.game),
    )
    monkeypatch.setattr("coins.Coins.reroll", lambda *_: None, raising=False)
    assert sim.explain(**PLAIN, games=400).set_index("kind").effect["deal"] == 1


def test_a_game_that_is_revealed_on_turn_3_is_settled_then():
    wins, deals = np.arange(400) % 4 < 2, np.arange(400)
    noise = np.random.default_rng(0).normal(size=(400, 5))
    known = noise + 6 * wins[:, None] * (np.arange(5) >= 3)
    chances = np.column_stack([fitted_chances(known[:, [t]], wins, deals) for t in range(5)])
    assert half_settled(chances, wins, deals) == (3, 3, 3)


def test_games_of_one_deal_count_as_one():
    hits, every = np.arange(100) % 2 == 0, np.ones(200, bool)
    twice, deals = np.repeat(hits, 2), np.arange(200) // 2
    assert share(twice, every, deals) == pytest.approx(share(hits, every[:100], np.arange(100)))
    assert mean_of(10.0 * twice, deals).half_width == pytest.approx(1.984 * 5 / 99**0.5, abs=0.001)


@pytest.mark.parametrize("game", ["duel", "second-edition"])
def test_what_every_deck_holds_is_not_offered_as_a_cause(game):
    (entry,) = line_up(
        game, None, None, ["Vanguards"], "idle", opponents=Opponents(["Tundra Orcs"])
    )
    own, theirs = ({each.card for each in removals(entry, kind)} for kind in (OWN, ENEMY))
    assert "Jacob Eldwyn" in own or "Archangel" in own
    assert "Freeze" in theirs
    assert not {"Wall", "Gate", "Starting Gate"} & (own | theirs)
