"""Tuning that is stopped goes on to the weights of an unbroken run."""

import json

import pytest

from sim import InputError
from sim.batch.threads import Threads
from sim.lab.lineup import line_up
from sim.tools import tune as tool
from sim.training import evolution

GENERATION = 16
BUDGET = 3 * GENERATION
SHORT = {"turn_limit": 4}


@pytest.fixture(autouse=True)
def small_generations(monkeypatch):
    monkeypatch.setattr(evolution, "_PAIRS", 4)
    monkeypatch.setattr(evolution, "_GAMES_A_CANDIDATE", 2)
    for module in (evolution, tool):
        monkeypatch.setattr(module, "GAMES_A_GENERATION", GENERATION)


def tune(out, stop_after=None, faction="Cloaks", policy="heuristic", knobs=SHORT, seed=0, **more):
    """Returns the generations played, and the rows."""
    played = []

    def on_progress(label, done, total):
        if label != "Checking":
            played.append((label, done))
        if len(played) == stop_after:
            raise KeyboardInterrupt

    lineup = line_up("solo", None, knobs, faction, policy)
    rows = tool.tune(lineup, out, BUDGET, seed, Threads(1), on_progress=on_progress, **more).rows
    return played, rows


def stop(*args, **kwargs):
    with pytest.raises(KeyboardInterrupt):
        tune(*args, **kwargs)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("is_killed", [False, True])
@pytest.mark.parametrize("generations", [1, 3, 5, 6])
def test_no_generation_is_lost_or_played_twice(tmp_path, generations, is_killed):
    both = ["Cloaks", "Filth"]
    whole, rows = tune(tmp_path / "whole", faction=both)
    stop(tmp_path / "broken", generations, both)
    if is_killed:  # a kill leaves the checkpoint, but no weights of the deck in hand
        max((tmp_path / "broken").glob("*.json")).unlink()
    assert tune(tmp_path / "broken", faction=both) == (whole[generations:], rows)
    assert files_in(tmp_path / "broken") == files_in(tmp_path / "whole")
    assert sorted(files_in(tmp_path / "broken")) == ["cloaks.json", "filth.json"]


def test_going_on_after_the_starting_file_was_overwritten(tmp_path):
    path, whole = tmp_path / "w.json", tmp_path / "whole.json"
    tune(path)
    first = json.loads(path.read_text())["weights"]
    tune(whole, policy=path)
    with pytest.raises(InputError, match=r"w\.json: not written by this tuning.*--force"):
        tune(path, policy=path)
    stop(path, 1, policy=path, force=True)
    assert json.loads(path.read_text())["weights"] != first
    tune(path, policy=path)
    assert path.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 1}, "--seed 0"),
        ({"knobs": {"turn_limit": 5}}, "the rules or cards"),
        ({"faction": "Filth"}, "the decks"),
    ],
)
def test_a_checkpoint_of_another_set_up_is_refused_and_kept(tmp_path, change, named):
    stop(tmp_path / "w.json", 1)
    kept = files_in(tmp_path)
    with pytest.raises(InputError, match=rf"w\.json\.checkpoint: .*{named}"):
        tune(tmp_path / "w.json", **change)
    assert files_in(tmp_path) == kept


def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path):
    (tmp_path / "w.json.checkpoint").write_text("{")
    with pytest.raises(InputError, match="Delete it"):
        tune(tmp_path / "w.json")
    assert files_in(tmp_path) == {"w.json.checkpoint": b"{"}


def test_a_finished_tuning_may_be_repeated_until_its_weights_are_edited(tmp_path):
    path = tmp_path / "w.json"
    tune(path)
    tuned = path.read_bytes()
    tune(path)
    assert files_in(tmp_path) == {"w.json": tuned}
    with pytest.raises(InputError, match="not written by this tuning"):
        tune(path, seed=1)
    file = json.loads(tuned)
    file["weights"][min(file["weights"])] += 1
    path.write_text(json.dumps(file))
    with pytest.raises(InputError, match="edited since"):
        tune(path)
    assert files_in(tmp_path) == {"w.json": json.dumps(file).encode()}


def test_a_users_file_in_the_folder_is_refused_before_any_game(tmp_path, played):
    (tmp_path / "filth.json").write_text("mine")
    with pytest.raises(InputError, match=r"filth\.json: not written"):
        tune(tmp_path, faction=["Cloaks", "Filth"])
    assert (played, files_in(tmp_path)) == ([], {"filth.json": b"mine"})


def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_tuning(tmp_path):
    path, lineup = tmp_path / "w.json", line_up("solo", None, SHORT, "Cloaks", "heuristic")
    with pytest.raises(InputError, match="The tuning is kept"):
        tool.tune(lineup, path, BUDGET, 0, Threads(1), on_progress=lambda *_: path.write_text("a"))
    assert path.read_text() == "a"
    assert tune(path, force=True)[0] == []


def test_force_starts_afresh_over_another_checkpoint(tmp_path):
    stop(tmp_path / "forced" / "w.json", 1, seed=1)
    assert tune(tmp_path / "forced" / "w.json", force=True) == tune(tmp_path / "new" / "w.json")
    assert files_in(tmp_path / "forced") == files_in(tmp_path / "new")
