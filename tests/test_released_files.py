"""What users stored with a release opens whole. `released/` has a file of each format."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from commands import talus, talus_json

import sim

RELEASED = Path(__file__).parent / "released"
RESULTS = json.loads((RELEASED / "results.json").read_text())
FIGURES = ["games", "wins", "win_rate", "mean_turns", "baseline", "tweaked"]
OLD_DEFAULT = ["--policy", "heuristic"]  # the changelog's step


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    shutil.unpack_archive(RELEASED / "stored-runs.zip", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def figures(table):
    return table.filter(FIGURES).fillna(-1).to_dict("records")


def test_every_stored_format_has_a_file():
    page = (RELEASED.parents[1] / "docs/api.md").read_text()
    formats = set(re.findall(r"(?m)^\| ([\w ]+) \| \d+ \|", page))
    assert formats - set(RESULTS) == {"stored run", "experiment"}


@pytest.mark.parametrize("name", RESULTS)
def test_a_file_gives_what_it_gave(name):
    command = RESULTS[name]["command"].split()
    policy = OLD_DEFAULT if command[0] == "run" and "--policy" not in command else []
    done = talus(*command, *policy, "--json", cwd=RELEASED)
    both = zip(json.loads(done.stdout), RESULTS[name]["rows"], strict=True)
    assert [{key: row[key] for key in old} for row, old in both] == RESULTS[name]["rows"]
    assert [line for line in done.stderr.splitlines() if "Compiling" not in line] == []


def test_a_run_loads_with_its_games(stored):
    rows = json.loads((stored / "run/results.json").read_text())["rows"]
    assert sim.load("run").to_dict("records") == rows
    games = sim.load("run", per_game=True)
    assert games.groupby("faction").wins.sum().to_dict() == {r["faction"]: r["wins"] for r in rows}


def test_a_run_goes_on_without_playing_its_games_again(stored, played, no_charts):
    command = shlex.split(sim.load("run").attrs["manifest"]["command"])[1:]
    with pytest.raises(sim.InputError, match="To go on with it, name its policy: heuristic"):
        sim.run(cards=True, faction="cloaks", deck="solo-deck.toml", games=30, out="run")
    command += OLD_DEFAULT
    more = talus_json(*command, "--games", 30, "--per-game", "--out", "run")
    # Version 2 changed what a possessed unit of the Cloaks shoots at, so they start again.
    indices = sorted(index for span in played for index in span)
    assert indices == sorted([*range(20, 30), *range(30)])
    assert len(sim.load("run", per_game=True)) == 60
    assert more == talus_json(*command, "--games", 30)


def test_an_experiment_is_answered_from_its_store(stored, played, no_charts):
    before, file = figures(sim.load("experiment")), stored / "experiment.toml"
    file.write_text(file.read_text().replace("[defaults]", '[defaults]\npolicy = "heuristic"'))
    assert figures(sim.experiment("experiment.toml", out="experiment")) == before
    assert played == []
    assert figures(sim.experiment("experiment.toml")) == before


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["run", "experiment"])
def test_a_stored_run_becomes_a_report_whose_games_open(stored, visit, folder):
    page = visit(sim.write_report(stored / folder))
    assert "Shadow Elves" in page.locator("#findings").inner_text()
    page.get_by_role("link", name="(game ").last.click()
    viewer = page.frame_locator("iframe")
    viewer.locator("#next").click()
    assert viewer.locator("#place").inner_text().startswith("2 /")
