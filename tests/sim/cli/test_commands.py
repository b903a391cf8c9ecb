"""The commands, as a user runs them."""

import csv
import json
import os
import select
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
from commands import TALUS, heed_ctrl_c, talus, talus_json
from games import FACTIONS

import sim

pytestmark = pytest.mark.slow
EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
POLICIES = {"idle", "random", "novice", "learned", "heuristic", "lookahead", "expert"}
ELVES = ("--faction", "shadow_elves")
NO_JIT = {"NUMBA_DISABLE_JIT": "1"}


def test_the_version_is_the_projects():
    project = tomllib.loads((EXAMPLES.parents[1] / "pyproject.toml").read_text())["project"]
    assert talus("--version").stdout == f"Talus {project['version']}\n"


def test_run_in_another_process_plays_the_same_games():
    options = ("--games", "20", "--seed", "7", "--threads", "3", "--set", "Horde.Wave=3")
    options += ("--retune-games", "64")
    expected = sim.run(
        games=20, seed=7, threads=1, knobs={"horde.wave": 3}, retune_games=64, faction="Filth"
    )
    assert talus_json("run", *options, "--faction", "filth", env={}) == expected.to_dict("records")


def test_run_prints_a_table_and_writes_only_where_asked(tmp_path):
    done = talus("run", "--games", "10", "--rules", EXAMPLES / "gentle.toml", cwd=tmp_path)
    assert all(
        word in done.stdout for word in [*FACTIONS, "Gentle start", "95% interval", "breach"]
    )
    assert list(tmp_path.iterdir()) == []
    rows = talus_json("run", "--games", "10", "--out", "a/b", cwd=tmp_path)
    with (tmp_path / "a/b/summary.csv").open() as file:
        written = [(row["faction"], int(row["outcome_win"])) for row in csv.DictReader(file)]
    assert written == [(row["faction"], row["wins"]) for row in rows]
    assert (tmp_path / "a/b/win_rates.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("policy", "run"),
    [
        ("random", ["--games", 10]),
        ("heuristic", ["--games", 1, "--faction", "benders", "--faction", "swamp-orcs"]),
        ("learned", ["--games", 1, "--faction", "benders"]),
    ],
)
def test_the_jit_changes_no_game(policy, run):
    for command in (["run", *run], ["replay", *ELVES]):
        options = (*command, "--policy", policy, "--set", "starting_magic=5")
        options += ("--retune-games", 0, *["--set", "turn_limit=4"] * (policy == "learned"))
        assert talus_json(*options, env=NO_JIT) == talus_json(*options)


@pytest.mark.posix
def test_a_cold_cache_then_a_warm_one_on_which_no_knob_recompiles(tmp_path):
    env = {"TALUS_CACHE_DIR": str(tmp_path), "NUMBA_BOUNDSCHECK": "0"}
    run = ["run", "--game", "eternal", "--games", "10", "--policy", "random"]
    cold, warm = (talus(*run, "--json", env=env) for _ in range(2))
    assert ("Compiling" in cold.stderr, warm.stderr) == (True, "")
    expected = sim.run(game="eternal", games=10, policy="random").to_dict("records")
    assert json.loads(cold.stdout) == json.loads(warm.stdout) == expected
    assert talus(*run, "--rules", "legendary", "--set", "losing_level=4", env=env).stderr == ""


def interrupted(args, cue, times=1, env=None):
    """Run on a terminal, and press Ctrl-C once the cue has shown on standard error."""
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*TALUS, *args],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"} | (env or {}),
        preexec_fn=heed_ctrl_c,
    )
    os.close(terminal)
    try:
        shown = b""
        deadline = time.monotonic() + 600
        while shown.count(cue) < times:
            assert select.select([screen], [], [], max(0, deadline - time.monotonic()))[0], shown
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        output = process.communicate(timeout=10)[0]
    finally:
        process.kill()  # these runs would go on for days
        process.wait()
        os.close(screen)
    assert process.returncode == 130
    return output


def test_ctrl_c_prints_what_was_finished():
    options = (*ELVES, "--policy", "heuristic", "--policy", "random", "--threads", "1")
    rows = json.loads(interrupted(["run", *options, "--games", "1e9", "--json"], b"left", 10))
    assert sorted(row["policy"] for row in rows) == ["heuristic", "random"]
    for row in rows:
        again = sim.run(faction=row["faction"], policy=row["policy"], games=row["games"])
        assert again.to_dict("records") == [row]


def test_ctrl_c_during_the_first_compile(tmp_path):
    assert interrupted(["run"], b"Compiling", env={"TALUS_CACHE_DIR": str(tmp_path)}) == b""


def test_ctrl_c_keeps_the_weights_tuned_so_far(tmp_path):
    args = ["tune", *ELVES, "--set", "turn_limit=3", "--games", "1e8", "--out", tmp_path / "w.json"]
    args += ["--policy", "heuristic"]
    interrupted(args, b"left")
    assert json.loads((tmp_path / "w.json").read_text())["tuned_for"]["games"] > 0
    other = talus(*args, "--seed", "1", status=2).stderr
    assert "w.json.checkpoint: an unfinished tuning with another set-up (--seed 0)" in other


def test_resolve():
    position = EXAMPLES / "position.toml"
    first, second = talus_json("resolve", position, position)
    assert first == second
    assert first.keys() >= {"outcome", "board", "magic", "discard", "horde_magic"}
    text = talus("resolve", position).stdout
    assert all(
        s in text for s in ["[Dragos 3]", "Dragos on a5 steps to a4, then a3", "Undying, rolls 5"]
    )


def test_tune_writes_weights_that_run_takes(tmp_path):
    options = (*ELVES, "--set", "turn_limit=5")
    rows = talus_json("tune", *options, "--policy", "heuristic", "--games", "4k", "--out", tmp_path)
    after = next(row for row in rows if row["policy"] == "after")
    policy = tmp_path / "shadow-elves.json"
    (row,) = talus_json("run", *options, "--policy", policy, "--games", after["games"])
    assert row == after | {"policy": policy.name}


def test_bench_reports_each_policy_and_thread_count():
    quick = ("--seconds", "0.01", "--no-start", "--set", "turn_limit=3")
    result = talus_json("bench", *ELVES, "--threads", "2", *quick)
    cases = [(row["policy"], row["threads"]) for row in result["speeds"]]
    assert cases == [(policy, n) for policy in sorted(POLICIES) for n in (1, 2)]
    assert all(
        row["decisions_per_second"] > row["games_per_second"] > 0 for row in result["speeds"]
    )


def test_list():
    assert [row["name"] for row in talus_json("list", "factions")] == FACTIONS
    assert {row["name"] for row in talus_json("list", "policies")} == POLICIES
    (card,) = talus_json("list", "cards", "malidala")
    assert [card[key] for key in ("faction", "attack", "life", "cost", "range")] == [
        "Shadow Elves",
        2,
        3,
        5,
        "ranged",
    ]
    assert all(knob["range"] and knob["meaning"] for knob in talus_json("list", "knobs"))
    assert "cards.fallen-kingdom.zombie-warrior.life" in talus("list", "knobs", "zombie").stdout


@pytest.mark.parametrize(
    "args",
    [
        ["--help"],
        ["run", "--help"],
        *(["list", t] for t in ("factions", "cards", "policies", "knobs")),
    ],
)
def test_help_and_list_do_not_load_numba(args):
    command = [sys.executable, "-X", "importtime", "-m", "sim", *args]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert "numba" not in imports


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "--faction", "shadow elfs"], "Did you mean Shadow Elves"),
        (["run", "--policy", "heuristc"], "Did you mean heuristic"),
        (["run", "--game", "chess"], "eternal, second-edition, solo"),
        (["run", "--set", "horde.wave=99"], "from 0 to 12"),
        (["run", "--set", "horde.wave"], "Write KNOB=VALUE"),
        (["run", "--games", "0"], "from 1 to"),
        (["run", "--threads", "none"], "threads cannot be"),
        (["run", "--out", EXAMPLES / "gentle.toml"], "not a folder"),
        (["resolve", EXAMPLES / "position.toml", "missing.toml"], "missing.toml: cannot read it"),
        (["replay"], "Give either --deck or --faction"),
        (["replay", *ELVES, "--html", "deck.toml"], "End its name in .html"),
        (["replay", *ELVES, "--games", "5"], "Add --find"),
        (["replay", *ELVES, "--policy", "idle", "--find", "win", "--games", "5"], "games 0 to 4"),
        (["report", "nowhere"], "nowhere: no stored run"),
        (["tune", "--out", "w.json"], "a file holds one faction"),
        (["list", "card"], "Did you mean cards"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(args, message):
    done = talus(*args, "--json", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert message in done.stderr
