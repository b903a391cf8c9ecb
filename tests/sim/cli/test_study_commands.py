"""Each study's command gives its function's rows, and says them in words and pictures."""

import csv
import json
import shlex

import pandas as pd
import pytest
from coins import PLAIN
from typer.testing import CliRunner

import sim
from sim.cli import app

SHARED = "--game coins --faction plain --policy idle --threads 1 --games 4k"
CASES = {
    "compare --tweak boost=1 --swap Dud=Gold": (
        {"tweak": {"boost": 1}, "swap": "Dud=Gold"},
        "The tweak raises the win rate from",
    ),
    "compare --tweak idle=true": ({"tweak": {"idle": True}}, "on none of these seeds"),
    "compare --tweak upset=900": ({"tweak": {"upset": 900}}, "Cannot tell whether the tweak"),
    "run --metric fine": ({"metric": "fine"}, "fine"),
    "sweep --vary boost=0..2": ({"vary": {"boost": range(3)}}, "95% interval"),
    "sweep --vary boost=0,1 --vary idle --metric turns": (
        {"vary": {"boost": [0, 1], "idle": None}, "metric": "turns"},
        "Plain: turns, with idle across",
    ),
    "calibrate --vary boost=0..2 --target 70% --target hard": (
        {"vary": "boost=0..2", "target": [0.7, "hard"]},
        "Plain, 70%: --set boost=2\n  Plain, hard: no change\n\nOut of reach",
    ),
    "impact --of knobs --of deck": ({"of": ["deck", "knobs"]}, "widened for 9 comparisons"),
    "optimize --budget 30k": ({"budget": 30_000}, "+1 Gold, +2 Silver, -4 Dud"),
}


def talus(line, *more):
    done = CliRunner().invoke(app, [*shlex.split(f"{line} {SHARED}"), *map(str, more)])
    assert done.exit_code == 0, done.exception
    return done.stdout


@pytest.mark.parametrize("line", CASES)
def test_a_command_is_its_function(line, tmp_path):
    (arguments, words), study = CASES[line], getattr(sim, line.split()[0])
    table = study(games=4000, **PLAIN | arguments)
    pd.testing.assert_frame_equal(pd.DataFrame(json.loads(talus(line, "--json"))), table)
    assert words in talus(line, "--out", tmp_path)
    assert next(tmp_path.glob("*.png")).read_bytes().startswith(b"\x89PNG")


def test_retuning_is_always_mentioned():
    line = "compare --tweak reward=100"
    said = CliRunner().invoke(app, shlex.split(f"{line} --game coins --policy gambler")).stdout
    assert "Weights were not retuned" in said
    more = "--game coins --policy gambler --faction red --retune-games 4k"
    assert "were retuned" in CliRunner().invoke(app, shlex.split(f"{line} {more}")).stdout


@pytest.mark.parametrize(
    "study", ["compare --tweak horde.wave=3", "sweep --vary hit_on=3", "calibrate --vary hit_on=3"]
)
def test_users_text_stays_text(study, tmp_path):
    name = r"=1+1 [red] $\nonsense{$ ../x"
    deck = tmp_path / "deck.toml"
    deck.write_text(f"name = '{name}'\nsummoner = 'Selundar'\ncommons = {{ Scout = 6 }}")
    options = ["--deck", deck, "--allow-illegal", "--policy", "idle", "--games", 5]
    done = CliRunner().invoke(app, [*study.split(), *map(str, [*options, "--out", tmp_path])])
    assert name in done.stdout
    with (tmp_path / "summary.csv").open() as file:
        assert next(csv.DictReader(file))["deck"] == f"'{name}"
    assert pd.read_parquet(tmp_path / "summary.parquet").deck[0] == name
