import pandas as pd
import pytest
from games import FACTIONS, match
from scipy.stats import binomtest

import sim
from sim.stats.intervals import wilson

STUDIES = ["run", "compare", "sweep", "calibrate", "impact", "optimize"]


@pytest.mark.parametrize(
    ("wins", "games"), [(0, 1), (0, 50), (1, 50), (300, 1000), (49, 49), (3, 10**6)]
)
def test_wilson_agrees_with_scipy(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins, games) == pytest.approx(tuple(expected), abs=1e-12)


def test_run_returns_a_row_for_each_faction_and_policy_best_first():
    table = sim.run(policy=["heuristic", "IDLE"], games="0.02k", seed=2)
    assert isinstance(table, pd.DataFrame)
    assert sorted(table.faction) == sorted(FACTIONS * 2)
    assert table.win_rate.is_monotonic_decreasing
    for row in table.itertuples():
        tally = match(row.faction, row.policy).play(2, 0, 20)
        assert (row.games, row.wins, row.mean_turns) == (20, tally.wins, tally.turns / 20)
        assert (sum(row.outcomes.values()), row.outcomes["win"]) == (20, row.wins)
        assert (row.ci_low, row.ci_high) == wilson(row.wins, 20)


def test_the_last_turn_counts():
    """A unit enters on row 7 in turn 1, and reaches row 1 three turns of two steps later."""
    knobs = {"horde.entry_columns": "f", "horde.wave": 1}
    (row,) = sim.run(faction="tundra orcs", policy="idle", knobs=knobs, games=50).itertuples()
    assert (row.mean_turns, row.outcomes["breach"]) == (4, 50)
    assert row.knobs == {"horde.entry_columns": "f", "horde.wave": "1"}


def test_an_interrupted_run_keeps_what_was_finished():
    def interrupt(done, total):
        if done > 1000:
            raise KeyboardInterrupt

    with pytest.raises(sim.Interrupted) as caught:
        sim.run(faction="Shadow Elves", policy="random", games="1e9", on_progress=interrupt)
    partial = caught.value.table
    assert partial.equals(sim.run(faction="Shadow Elves", policy="random", games=partial.games[0]))


def test_the_public_names():
    others = "InputError", "Interrupted", "load", "experiment", "charts", "write_report"
    newer = "check_cards", "check_game", "replay", "tune", "explain", "balance", "playtests"
    assert dir(sim) == sorted([*others, *newer, *STUDIES])
    with pytest.raises(sim.InputError, match="nothing to play"):
        sim.run(faction=[])
