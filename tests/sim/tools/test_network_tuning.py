"""`talus tune` for the learned player."""

import io
import json
import shutil
import zipfile

import numpy as np
import pytest
from commands import talus, talus_json

from sim.batch.threads import Threads
from sim.lab.lineup import line_up
from sim.tools.tune import tune

ETERNAL = ["--game", "eternal", "--faction", "open"]
TUNE = ["tune", *ETERNAL, "--games", 1000, "--out", "mine.json"]


@pytest.fixture
def tuned(adapting, tmp_path):
    return talus_json(*TUNE, cwd=tmp_path)


def test_it_writes_weights_that_play_as_it_measured_and_a_learning_curve(tuned, tmp_path):
    before, after = (next(row for row in tuned if row["policy"] == p) for p in ("before", "after"))
    (row,) = talus_json("run", *ETERNAL, "--policy", "mine.json", "--games", 100, cwd=tmp_path)
    assert (row["wins"], row["weights"]) == (after["wins"], after["weights"])
    assert (before["weights_source"], row["weights_source"]) == ("shipped", "user's file")
    assert before["weights"] != after["weights"]
    curve = json.loads((tmp_path / "mine.json").read_text())["tuned_for"]["curve"]
    assert list(curve) == ["0", "200", "400", "600", "800", "1000"]
    assert (tmp_path / "mine.png").read_bytes().startswith(b"\x89PNG")
    searching = ["--policy", "mine.json:budget=4", "--games", 1]
    assert talus_json("run", *ETERNAL, *searching, cwd=tmp_path)[0]["weights"] != row["weights"]


def test_a_users_network_is_not_adapted_unasked(tuned, adapting, tmp_path):
    options = ["--policy", "mine.json", "--set", "losing_level=4", "--games", 1]
    (row,) = talus_json("run", *ETERNAL, *options, cwd=tmp_path)
    assert (row["weights_source"], len(adapting)) == ("user's file", 5)


def test_after_ctrl_c_it_goes_on_to_the_same_network(tuned, adapting, tmp_path):
    whole = (tmp_path / "mine.json").read_bytes()
    shutil.rmtree(tmp_path / "cache")
    for path in tmp_path.glob("mine.*"):
        path.unlink()
    adapting.clear()

    def press_ctrl_c(label, done, total):
        if len(adapting) == 3:
            raise KeyboardInterrupt

    lineup = line_up("eternal", None, None, "open", "learned")
    with pytest.raises(KeyboardInterrupt):
        tune(lineup, tmp_path / "mine.json", 1000, 0, Threads(1), on_progress=press_ctrl_c)
    talus(*TUNE, cwd=tmp_path)
    assert (len(adapting), (tmp_path / "mine.json").read_bytes()) == (6, whole)


@pytest.mark.parametrize("name", ["mine.json", "mine.npz", "mine.png"])
def test_it_replaces_only_its_own_files(tuned, tmp_path, name):
    talus(*TUNE, cwd=tmp_path)
    (tmp_path / name).write_text("precious")
    assert f"{name}: not written by this tuning" in talus(*TUNE, cwd=tmp_path, status=2).stderr
    assert (tmp_path / name).read_text() == "precious"


def archive(**arrays):
    data = io.BytesIO()
    np.savez(data, **arrays)
    return data.getvalue()


def swollen():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("rows.npy", bytes(30_000_000))
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        lambda: b"",
        swollen,
        lambda: archive(names=["a"]),
        lambda: archive(names=["a"], rows=np.zeros((1, 3))),
        lambda: archive(names=["a"], rows=np.full((1, 64), np.nan)),
        lambda: archive(names=[{}], rows=np.zeros((1, 64))),
    ],
)
def test_a_damaged_network_is_refused(tmp_path, data):
    file = {"format": 1, "game": "eternal", "policy": "learned", "policy_version": 1}
    (tmp_path / "w.json").write_text(json.dumps(file | {"weights": {}, "network": "w.npz"}))
    (tmp_path / "w.npz").write_bytes(data())
    told = talus("run", *ETERNAL, "--policy", "w.json", cwd=tmp_path, status=2).stderr
    assert "w.npz: not a network that Talus wrote" in told


def test_with_two_seats_it_trains_against_the_opponent_from_either_seat(adapting, tmp_path):
    pairing = [
        "--game",
        "duel",
        "--faction",
        "cloaks",
        "--opponent",
        "filth",
        "--set",
        "turn_limit=2",
    ]
    talus("tune", *pairing, "--games", 1000, "--out", "mine.json", cwd=tmp_path)
    assert [(setup.faction, setup.seat) for setup in adapting[0][0]] == [
        ("Cloaks", 0),
        ("Cloaks", 1),
    ]
