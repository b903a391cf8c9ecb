"""A run outlives its workers' losses, and a policy's own files travel. Dask is a stand-in here."""

import operator
import os
import pickle
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import distributed
import pytest
from coins import PLAIN

import sim
from sim.batch import cluster
from sim.batch.subprocess_block import play_apart

ADDRESS = "tcp://127.0.0.1:1"  # nothing connects to it
RUN = PLAIN | {"games": 50}


class Client:
    """Plays each task at once, after giving up `losses` of them."""

    status, losses, workers = "running", 0, 1

    def submit(self, task, pure):
        future = Future()
        if not self.workers:
            return future
        self.losses -= 1
        if self.losses >= 0:
            future.status = "error"
            future.set_exception(distributed.KilledWorker("block", SimpleNamespace(address=""), 3))
        else:
            future.status = "finished"
            future.set_result(pickle.loads(pickle.dumps(task))())
        return future

    def nthreads(self):
        return dict.fromkeys(range(self.workers), 1)

    def run(self, *arguments, **keywords):
        return {}

    def close(self, timeout):
        pass


@pytest.fixture
def client(monkeypatch):
    client = Client()
    monkeypatch.setattr(distributed, "Client", lambda *arguments, **keywords: client)
    monkeypatch.setattr(cluster, "play_apart", operator.call)
    return client


def test_a_block_that_dask_gives_up_is_played_again(client):
    client.losses = 20
    assert sim.run(**RUN, scheduler=ADDRESS).equals(sim.run(**RUN))
    assert client.losses < 0


def test_but_not_for_ever(client):
    client.losses = 10**9
    with pytest.raises(sim.InputError, match="its workers keep ending"):
        sim.run(**RUN, scheduler=ADDRESS)


def test_a_run_ends_when_no_worker_comes_back(client, monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 0)
    monkeypatch.setattr(cluster, "_COUNT_SECONDS", 0)
    monkeypatch.setattr("sim.batch.runner._SECONDS_UNWATCHED", 0.01)

    def lose_them(done, total):
        client.workers = 0

    with pytest.raises(sim.InputError, match="no worker is left"):
        sim.run(**RUN | {"games": "1e9"}, scheduler=ADDRESS, on_progress=lose_them)


@pytest.mark.slow
def test_a_block_that_ends_its_process_is_found_out():
    assert play_apart(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        play_apart(partial(int, "x"))
    with pytest.raises(sim.InputError, match=r"end every process .*exit status 7"):
        play_apart(partial(os._exit, 7))


def test_a_policys_modules_and_data_travel(client, tmp_path, monkeypatch):
    files = {
        "bots/bot.py": "import sys, os\nsys.path.append(os.path.dirname(__file__) + '/../lib')\n"
        "def choose(view, actions):\n    from taste.fine import n\n    return actions[n]",
        "lib/taste/fine.py": "import pathlib, sign\n"
        "n = sign.n * int(pathlib.Path(__file__).with_name('n.txt').read_text())",
        "lib/taste/n.txt": "1",
        "elsewhere/sign.py": "n = -1",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")
    run = {"faction": "Cloaks", "games": 3, "threads": 1, "policy": tmp_path / "bots/bot.py"}
    local, submit = sim.run(**run), client.submit

    def without_the_files(task, pure):
        for name in files:
            Path(tmp_path, name).unlink(missing_ok=True)
        return submit(task, pure)

    client.submit = without_the_files
    assert sim.run(**run, scheduler=ADDRESS).equals(local)


def test_a_worker_names_a_policy_by_its_file_alone(client, tmp_path):
    (tmp_path / "bad.py").write_text("def choose(view, actions):\n    return 1 / 0")
    with pytest.raises(sim.InputError, match=r"^on a worker: bad\.py, line 2"):
        sim.run(faction="Cloaks", games=1, policy=tmp_path / "bad.py", scheduler=ADDRESS)
