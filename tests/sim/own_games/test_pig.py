"""Pig has an exact solution, which Talus must match."""

import re

import numpy as np
import pytest
from commands import talus
from own_games import EXAMPLES, FORDS, PIG

import sim
from scripts.pig_solution import exact_rate, perfect, solve, write_policy

ONE = {"game": PIG, "threads": 1}


def holding_at(pot):
    return np.indices((100,) * 3)[2] < pot


def test_the_examples_are_short():
    assert len(PIG.read_text().splitlines()) <= 60
    assert len(FORDS.read_text().splitlines()) <= 200


def test_the_tutorial_has_every_line_of_its_game():
    blocks = re.findall(r"(?s)```python\n(.*?)```", (EXAMPLES.parent / "tutorial.md").read_text())
    written, whole = (
        sorted(filter(None, text.splitlines())) for text in ("".join(blocks), FORDS.read_text())
    )
    assert written == [line for line in whole if not line.startswith('"""')]


def test_value_iteration_gives_the_chances_that_can_be_worked_out_by_hand():
    """To 2, any roll but a 1 wins: p = 5/6 + (1 - p)/6.

    To 3, a 2 is rolled on, as holding leaves the other the same race: p = 29/36 + 7(1 - p)/36.
    """
    assert solve(2)[0, 0, 0, 0] == pytest.approx(6 / 7)
    assert solve(3)[0, 0, 0, 0] == pytest.approx(36 / 43)


def test_the_interval_of_a_fixed_strategy_covers_its_exact_rate(tmp_path):
    bold = write_policy(tmp_path / "bold.py", holding_at(25))
    timid = write_policy(tmp_path / "timid.py", holding_at(10))
    exact = exact_rate(100, holding_at(25), holding_at(10))
    row = sim.run(**ONE, policy=bold, opponent_policy=timid, games="200k").iloc[0]
    assert row.ci_low < exact < row.ci_high < row.ci_low + 0.005
    assert exact > 0.6


@pytest.mark.slow
def test_the_learned_player_comes_near_perfect_play(tmp_path):
    """On a small part of its usual training. `scripts/pig.py` measures the whole."""
    path = tmp_path / "pig.py"
    path.write_text(PIG.read_text().replace("seats = 2", "training_games = 32_000"))
    best = write_policy(tmp_path / "perfect.py", perfect(100))
    row = sim.run(game=path, opponent_policy=best, games="20k", threads=1).iloc[0]
    assert 0.46 < row.win_rate < 0.51
    assert row.weights_source.startswith("self-taught in 32,000 games, ")


def test_a_replay_tells_the_game_that_a_run_plays(tmp_path):
    sim.run(**ONE, policy="random", games=6, out=tmp_path / "run", per_game=True)
    for _, game in sim.load(tmp_path / "run", per_game=True).iterrows():
        told = talus("replay", "--game", PIG, "--policy", "random", "--index", game["index"]).stdout
        winner = "First" if (game.outcome == "win") == game.plays_first else "Second"
        assert told.endswith(f"{winner} player wins on turn {game.turns}.\n")
        assert "A 1, which loses" in told


def test_it_plays_the_same_games_without_the_compiler():
    command = "run", "--game", PIG, "--policy", "random", "--games", 20, "--json"
    assert talus(*command, env={"NUMBA_DISABLE_JIT": "1"}).stdout == talus(*command).stdout
