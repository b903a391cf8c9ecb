"""Every command with a reader that leaves, a full disk and a plain terminal."""

import contextlib
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from coins import ENV
from commands import TALUS, status_in_this_process, talus

from sim.cli import app

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
COINS = "--game coins --faction red --policy idle --threads 1"
ETERNAL = "--game eternal --faction fire --policy random --set turn_limit=1"
EXPERIMENT = """
[defaults]
game = "coins"
policy = "idle"
games = 10
[[study]]
name = "Caf\N{LATIN SMALL LETTER E WITH ACUTE} \N{SNOWMAN}"
kind = "run"
[[study]]
name = "Second"
kind = "run"
seed = 1
"""
COMMANDS = [
    "--help",
    f"run {COINS} --games 10 --out run",
    f"compare {COINS} --games 10 --tweak boost=1",
    f"sweep {COINS} --games 10 --vary boost=0,1",
    f"calibrate {COINS} --games 10 --vary boost=0,1",
    f"impact {COINS} --games 10",
    f"optimize {COINS} --games 100",
    f"explain {COINS} --games 100",
    "balance --game coin-duel --policy idle --threads 1 --games 100",
    "playtests log.csv --threads 1 --games 20",
    f"check-game {shlex.quote(str(EXAMPLES / 'pig.py'))} --games 5",
    "experiment studies.toml",
    "report stored",
    f"resolve {shlex.quote(str(EXAMPLES / 'position.toml'))}",
    f"replay {ETERNAL} --find turn_limit",
    f"play {ETERNAL} --index 0",
    "list knobs",
    "tune --game coins --faction red --policy gambler --games 4k --threads 1 --out w.json",
    f"bench {COINS} --seconds 0.01 --no-start",
    "deck export filth",
    f"deck check {shlex.quote(str(EXAMPLES / 'deck.txt'))}",
    "cards export",
]
each_command = pytest.mark.parametrize("line", COMMANDS, ids=lambda line: line.split()[0])


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_files(request, tmp_path, monkeypatch, no_charts):
    monkeypatch.chdir(tmp_path)
    Path("studies.toml").write_text(EXPERIMENT, encoding="utf-8")
    Path("log.csv").write_text("game,faction,result\neternal,fire,win\n")
    if "report" in request.node.name:
        talus(*f"run {COINS} --games 10 --out stored".split())


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        yield pipe


def status(line, stdout, stderr):
    return status_in_this_process(shlex.split(line), stdout, stderr)


def test_the_list_has_every_command():
    assert {line.split()[0] for line in COMMANDS} == {
        "--help",
        *typer.main.get_command(app).commands,
    }


@each_command
def test_a_reader_that_leaves_is_no_error(line, closed_pipe):
    assert status(line, closed_pipe, closed_pipe) == 0


@each_command
def test_ascii_is_enough(line):
    with Path("shown").open("w", encoding="ascii") as shown:
        assert status(line, shown, shown) == 0
    assert re.search(rb"\w", Path("shown").read_bytes())
    assert b"??" not in Path("shown").read_bytes()


@pytest.mark.parametrize("line", ["run --faction nobody", "run --no-such-option"])
def test_bad_input_keeps_its_status_without_a_reader(line, closed_pipe):
    assert status(line, closed_pipe, closed_pipe) == 2


def test_an_experiment_without_a_reader_goes_on_only_for_its_files(closed_pipe, played):
    status("experiment studies.toml", closed_pipe, closed_pipe)
    a_study = 3 * 10  # factions and games
    assert sum(map(len, played)) == a_study
    status("experiment studies.toml --out all", closed_pipe, closed_pipe)
    assert len(list(Path("all").glob("*/summary.csv"))) == 2


def test_play_asks_nothing_that_nobody_can_read(closed_pipe, monkeypatch):
    monkeypatch.setattr("builtins.input", pytest.fail)
    assert status(f"play {ETERNAL} --index 0", closed_pipe, closed_pipe) == 0


@pytest.mark.parametrize("stderr", ["closed pipe", None])
def test_results_stay_whole_without_standard_error(stderr, closed_pipe):
    with Path("rows").open("w") as rows:
        assert status(f"run {COINS} --games 10 --json --out run", rows, stderr and closed_pipe) == 0
    assert [row["games"] for row in json.loads(Path("rows").read_text())] == [10]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["list knobs", "list cards", "deck export filth"])
def test_a_full_disk_is_named(line):
    with Path("/dev/full").open("w") as full, Path("said").open("w") as said:
        assert status(line, full, said) == 2
    assert re.fullmatch(r"error: standard output: cannot write .*\n", Path("said").read_text())


def test_python_has_nothing_to_add_as_it_leaves(closed_pipe):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        [*TALUS, "deck", "export", "filth"],
        stdout=closed_pipe,
        stderr=subprocess.PIPE,
        env=buffered,
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "banned"),
    [
        ({"TERM": "dumb", "PYTHONIOENCODING": "ascii"}, rb"[\x1b\x80-\xff]|\\u2"),
        ({"TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C"}, rb"[\[;][349]\d(;\d+)*m"),
    ],
    ids=["no escapes or Unicode", "no colour"],
)
@pytest.mark.posix
def test_a_plain_terminal_gets_only_what_it_can_show(env, banned):
    screen, terminal = os.openpty()
    command = [*TALUS, *f"run {COINS} --games 10".split()]
    streams, shown = {"stdout": terminal, "stderr": terminal}, b""
    with subprocess.Popen(command, **streams, env=os.environ | ENV | env) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # which is how a terminal ends
            while part := os.read(screen, 4096):
                shown += part
    os.close(screen)
    assert (process.returncode, b"95% interval" in shown) == (0, True)
    assert re.search(banned, shown) is None
