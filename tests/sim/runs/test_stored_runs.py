"""A stored run goes on from wherever it was stopped, to the result of an unbroken one."""

import csv
import itertools
import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
from coins import ENV, PLAIN
from commands import TALUS, heed_ctrl_c, talus, talus_json
from pandas.testing import assert_frame_equal

import sim
from sim.batch import folders, per_game, runner, store

pytestmark = pytest.mark.usefixtures("no_charts")
EVERY = PLAIN | {"faction": None}
COMMAND = ["run", "--game", "coins", "--faction", "Plain", "--policy", "idle", "--threads", "1"]
STUDIES = {
    "run": (sim.run, {"games": 3000}),
    "duel": (sim.run, {"game": "coin-duel", "games": 1500}),
    "precision": (sim.compare, {"tweak": {"upset": 500}, "precision": "2%"}),
    "retune": (sim.run, {"policy": "gambler", "knobs": {"reward": 99}, "retune_games": 3840}),
    "sweep": (sim.sweep, {"vary": "boost=0..2", "games": 1000}),
    "calibrate": (sim.calibrate, {"vary": "boost", "target": ["70%", "20%"], "games": 1000}),
    "impact": (sim.impact, {"games": 1000}),
    "optimize": (sim.optimize, {"games": 500, "budget": "6k"}),
}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(runner, "_MOST_GAMES_A_BLOCK", 500)
    monkeypatch.setattr(store, "FLUSH_SECONDS", 0)
    monkeypatch.setattr(per_game, "ROWS_A_FILE", 1000)
    monkeypatch.setattr("sim.studies.run.findings.RunFindings.sheets", lambda findings: ())


def count(played):
    games = sum(map(len, played))
    played.clear()
    return games


def stop_after(calls):
    counter = itertools.count(1)

    def on_progress(done, total):
        if next(counter) == calls:
            raise KeyboardInterrupt

    return on_progress


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def games_in(folder):
    return sim.load(folder, per_game=True)


@pytest.mark.parametrize("name", STUDIES)
def test_any_study_resumes_and_loads(name, tmp_path, played):
    study, own = STUDIES[name]
    calls = []
    kept = EVERY | own | {"per_game": True}
    whole = study(**kept, out=tmp_path / "whole", on_progress=lambda *now: calls.append(now))
    needed = count(played)
    assert_frame_equal(whole, study(**EVERY | own | {"threads": 3}))
    with pytest.raises(sim.Interrupted):
        study(**kept, out=tmp_path / "broken", on_progress=stop_after(2 * len(calls) // 3))
    assert not json.loads((tmp_path / "broken/manifest.json").read_text())["complete"]
    count(played)
    assert_frame_equal(study(**kept, out=tmp_path / "broken"), whole)
    assert 0 < count(played) < 0.8 * needed
    assert_frame_equal(study(**kept, out=tmp_path / "broken"), whole)
    assert count(played) == 0
    loaded = sim.load(tmp_path / "broken")
    assert_frame_equal(loaded, whole)
    assert loaded.attrs.pop("manifest")["complete"]
    assert loaded.attrs == whole.attrs
    assert_frame_equal(games_in(tmp_path / "broken"), games_in(tmp_path / "whole"))
    assert list(pd.read_parquet(tmp_path / "broken/summary.parquet").games) == list(whole.games)


def test_more_games_extend_a_run_and_fewer_lose_none(tmp_path, played):
    kept = PLAIN | {"out": tmp_path, "per_game": True}
    sim.run(games=2000, **kept)
    count(played)
    longer = sim.run(games=5000, **kept)
    assert count(played) == 3000
    assert_frame_equal(longer, sim.run(games=5000, **PLAIN))
    assert_frame_equal(sim.run(games=3100, **kept), sim.run(games=3100, **PLAIN))
    count(played)
    assert_frame_equal(sim.run(games=5000, **kept), longer)
    assert count(played) == 0
    games = pd.read_parquet(tmp_path / "games")
    assert sorted(games["index"]) == list(range(5000))
    assert (games.wins.sum(), games.turns.mean()) == (longer.wins[0], longer.mean_turns[0])


def test_a_finer_precision_extends_a_run(tmp_path, played):
    coarse = sim.run(precision="3%", out=tmp_path, **PLAIN)
    count(played)
    fine = sim.run(precision="1%", out=tmp_path, **PLAIN)
    assert count(played) == fine.games[0] - coarse.games[0]
    assert_frame_equal(fine, sim.run(precision="1%", **PLAIN))


def test_rows_can_be_added_to_a_run_that_had_none(tmp_path):
    table = sim.run(games=1200, out=tmp_path, **PLAIN)
    with pytest.raises(sim.InputError, match="no per-game rows"):
        games_in(tmp_path)
    assert_frame_equal(sim.run(games=1200, out=tmp_path, per_game=True, **PLAIN), table)
    assert len(games_in(tmp_path)) == 1200


@pytest.mark.parametrize("damage", ["cut", "flipped", "emptied"])
def test_any_torn_file_is_noticed_and_mended(tmp_path, damage):
    kept = EVERY | {"games": 700, "out": tmp_path, "per_game": True}
    table, games = sim.run(**kept), games_in(tmp_path)
    names = ["blocks.journal", "manifest.json", "results.json", "summary.csv", "games/part-*"]
    for name in names:
        path = next(tmp_path.glob(name))
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 0x80
        path.write_bytes({"cut": data[: len(data) // 2], "flipped": data, "emptied": b""}[damage])
        if name not in ("blocks.journal", "summary.csv"):
            with pytest.raises(sim.InputError, match="damaged"):
                sim.load(tmp_path, per_game="part" in name)
        assert_frame_equal(sim.run(**kept), table)
        assert_frame_equal(sim.load(tmp_path), table)
        assert_frame_equal(games_in(tmp_path), games)


def test_only_the_torn_block_is_played_again(tmp_path, played, caplog):
    table = sim.run(games=4000, out=tmp_path, **PLAIN)
    blocks = list(played)
    journal = tmp_path / "blocks.journal"
    _, *lines = journal.read_bytes().splitlines(keepends=True)
    assert len(lines) == len(blocks)
    lines[-3] = lines[-3].replace(b"false", b"true ")
    journal.write_bytes(b"".join(lines))
    count(played)
    assert_frame_equal(sim.run(games=4000, out=tmp_path, **PLAIN), table)
    assert [index for span in played for index in span] == list(blocks[-3])
    assert "damaged" in caplog.text


@pytest.mark.parametrize(
    ("other", "part"),
    [
        ({"seed": 1}, "seed"),
        ({"knobs": {"boost": 1}}, "rules"),
        ({"faction": "Red"}, "decks"),
        ({"policy": "random"}, "policies"),
        ({"metric": "turns"}, "metric"),
        ({"tweak": {"nudge": 2}}, "question"),
    ],
)
def test_another_set_up_is_refused_and_the_folder_untouched(tmp_path, other, part):
    kept = PLAIN | {"tweak": {"nudge": 1}, "games": 100, "out": tmp_path}
    sim.compare(**kept)
    before = contents(tmp_path)
    with pytest.raises(sim.InputError, match=f"What differs: {part}.*made by: talus compare"):
        sim.compare(**kept | other)
    with pytest.raises(sim.InputError, match="What differs: study"):
        sim.run(out=tmp_path, **PLAIN)
    assert contents(tmp_path) == before


def test_an_edited_card_file_is_another_set_up(tmp_path):
    cards = tmp_path / "cards.csv"
    kept = {"faction": "Cloaks", "policy": "idle", "games": 5, "card_files": cards}
    cards.write_text("faction,name,class,attack,cost,range,life\nCloaks,Thief,common,1,1,melee,2\n")
    sim.run(out=tmp_path / "run", **kept)
    cards.write_text("faction,name,class,attack,cost,range,life\nCloaks,Thief,common,1,1,melee,3\n")
    with pytest.raises(sim.InputError, match="What differs: cards"):
        sim.run(out=tmp_path / "run", **kept)


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"name": "my app"}', "not written by Talus"), ('{"talus": "9", "format": 2}', "Upgrade")],
)
def test_a_foreign_or_newer_manifest_is_left_alone(tmp_path, text, message):
    (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(sim.InputError, match=message):
        sim.run(out=tmp_path, **PLAIN)
    assert contents(tmp_path) == {tmp_path / "manifest.json": text.encode()}


def test_a_function_is_never_taken_for_an_earlier_one(tmp_path):
    def choosing(place):
        return lambda view, actions: actions[place]

    kept = {"faction": "Cloaks", "games": 2, "out": tmp_path}
    sim.run(policy=choosing(0), **kept)
    with pytest.raises(sim.InputError, match="What differs: policies"):
        sim.run(policy=choosing(-1), **kept)


def test_the_manifest_and_its_command(tmp_path):
    arguments = {"rules": "kind", "knobs": {"nudge": 1}, "vary": {"chance": [1, 2]}, "games": 50}
    table = sim.sweep(out=tmp_path, seed=4, **PLAIN | arguments)
    manifest = sim.load(tmp_path).attrs["manifest"]
    (setup,) = manifest["setups"]
    assert (manifest["format"], manifest["study"], manifest["seed"]) == (folders.FORMAT, "sweep", 4)
    assert [(k["name"], k["value"], k["default"], k["in_preset"]) for k in setup["knobs"]] == [
        ("boost", "2", "0", "2"),
        ("nudge", "1", "0", "0"),
    ]
    assert setup["cards"] == {"Dud": 4}
    assert list(setup["fingerprints"]) == ["rules", "cards", "deck", "policy"]
    assert talus_json(*shlex.split(manifest["command"])[1:], env=ENV) == table.to_dict("records")
    with (tmp_path / "summary.csv").open() as file:
        assert [row["chance"] for row in csv.DictReader(file)] == ["1", "2"]


@pytest.mark.slow
@pytest.mark.parametrize("how", [getattr(signal, "SIGKILL", None), signal.SIGINT])
@pytest.mark.posix
def test_a_second_writer_is_refused_until_the_first_is_killed(tmp_path, how, played, monkeypatch):
    monkeypatch.setattr(runner, "_MOST_GAMES_A_BLOCK", 65_536)
    command = [*TALUS, *COMMAND, "--games", "1e11", "--out", tmp_path]
    journal = tmp_path / "blocks.journal"
    with subprocess.Popen(
        command, env=os.environ | ENV, stdout=subprocess.DEVNULL, preexec_fn=heed_ctrl_c
    ) as first:
        try:
            while not (journal.exists() and journal.read_bytes().count(b"\n") > 1):
                assert first.poll() is None
                time.sleep(0.05)
            manifest = (tmp_path / "manifest.json").read_bytes()
            with pytest.raises(sim.InputError, match="another process is writing"):
                sim.run(games=10, out=tmp_path, **PLAIN)
            assert (tmp_path / "manifest.json").read_bytes() == manifest
            first.send_signal(how)
            first.wait(timeout=120)
        finally:
            first.kill()  # this run would go on for days
    assert first.returncode == (130 if how == signal.SIGINT else -how)
    lines = journal.read_bytes().split(b"\n")[1:-1]
    reached = max(json.loads(line[9:])[2] for line in lines)
    resumed = sim.run(games=reached + 1000, out=tmp_path, **PLAIN)
    assert count(played) == 1000
    assert_frame_equal(resumed, sim.run(games=reached + 1000, **PLAIN))


@pytest.mark.slow
@pytest.mark.posix
def test_a_full_disk(tmp_path):
    """The system refuses to let any file pass 4,000 bytes, which tears the journal."""
    options = ["--precision", "0.25%", "--out", tmp_path]
    talus(*COMMAND, "--games", "1", env=ENV)  # so that nothing is left to compile
    program = f"""
import resource, sim, sim.cli
sim.run(games=1, **{PLAIN!r})  # unpacks the compiled code while there is room
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
sim.cli.main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program, *COMMAND, *options],
        env=os.environ | ENV,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "blocks.journal: cannot write it" in done.stderr
    assert "Make room" in done.stderr
    resumed = sim.run(precision="0.25%", out=tmp_path, **PLAIN)
    assert_frame_equal(resumed, sim.run(precision="0.25%", **PLAIN))
