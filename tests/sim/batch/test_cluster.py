"""A real `dask scheduler` and `dask worker`s, started here on loopback, give local results."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from coins import ENV, PLAIN
from own_games import CAVES
from pandas.testing import assert_frame_equal

import sim
from sim.batch import cluster

pytestmark = pytest.mark.slow
EXAMPLES = Path(__file__).parents[3] / "docs/examples"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        self.wait_for(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, *arguments, env=ENV):
        """In an empty folder, where none of the user's files is."""
        command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | env | {"TMPDIR": str(self.folder)}
        process = subprocess.Popen(command, cwd=self.folder, env=environment, **quiet)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def wait_for(self, condition):
        for _ in range(2400):
            if condition():
                return
            time.sleep(0.05)
        pytest.fail("the cluster did not start")

    def add_worker(self, env=ENV):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            known = set(client.nthreads())
            worker = self.start("worker", self.address, "--nthreads", "1", "--no-nanny", env=env)
            self.wait_for(lambda: set(client.nthreads()) - known)
        return worker


@pytest.fixture
def dask(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("cluster"), stack)


def same_on_both(dask, study, on_progress=None, **arguments):
    local = study(**arguments | {"threads": 1})
    assert_frame_equal(study(**arguments, scheduler=dask.address, on_progress=on_progress), local)


def test_the_same_results_with_a_worker_killed_and_users_files(
    dask, tmp_path, monkeypatch, no_charts
):
    doomed, _ = dask.add_worker(), dask.add_worker()
    left_at_the_kill = []

    def kill_one(done, total):
        if done > total // 4 and not left_at_the_kill:
            doomed.kill()
            left_at_the_kill.append(total - done)

    same_on_both(dask, sim.compare, kill_one, tweak={"upset": 300}, games="1M", **PLAIN)
    assert left_at_the_kill[0] > 500_000
    assert doomed.poll() is not None

    gambler = PLAIN | {"policy": "gambler", "knobs": {"reward": 50}, "retune_games": 3840}
    same_on_both(dask, sim.optimize, budget=2000, precision="5%", **gambler)

    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES, "mine")
    weights = {"format": 1, "game": "solo", "policy": "heuristic", "policy_version": 1}
    Path("mine/timid.json").write_text(json.dumps(weights | {"weights": {"breach": 1}}))
    files = {"deck": "mine/stormcaller-deck.toml", "card_files": "mine/stormcaller.toml"}
    files |= {"rules": "mine/gentle.toml", "metric": "turns", "games": 30}
    swaps = ["Archer=Warrior", "horde:Dragos=blank"]
    same_on_both(dask, sim.compare, policy="mine/timid.json", swap=swaps, **files)

    adapted = {"faction": "Cloaks", "metric": "turns", "games": 30, "retune_games": 64}
    same_on_both(dask, sim.run, **adapted)

    bot = {"faction": "Cloaks", "metric": "turns", "games": 6}
    same_on_both(dask, sim.run, policy="mine/my_bot.py", **bot)
    Path("mine/bad.py").write_text("def choose(view, actions):\n    return 1 / 0")
    with pytest.raises(sim.InputError, match=r"^on a worker: bad\.py, line 2"):
        sim.run(policy="mine/bad.py", scheduler=dask.address, **bot)
    with pytest.raises(sim.InputError, match="cannot travel"):
        sim.run(policy=lambda view, actions: actions[0], scheduler=dask.address, **bot)

    duel = {"game": "duel", "faction": "Filth", "opponent": "Cloaks", "policy": "random"}
    duel |= {"games": 40, "cards": True, "per_game": True}
    local, remote = sim.run(out="a", **duel), sim.run(out="b", scheduler=dask.address, **duel)
    assert_frame_equal(local, remote)
    assert_frame_equal(sim.load("a", per_game=True), sim.load("b", per_game=True))


def test_another_version_is_refused_and_a_lost_scheduler_loses_no_games(dask, tmp_path, no_charts):
    """The old worker joins in mid-run, and is there from the start of the next."""
    info = tmp_path / "old/talus_sim-0.0.1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: talus-sim\nVersion: 0.0.1\n")
    old = {"PYTHONPATH": os.pathsep.join([str(info.parent), ENV["PYTHONPATH"]])}
    dask.add_worker()
    joined = []

    def join(done, total):
        joined[:] = joined or [dask.add_worker(old)]

    endless = PLAIN | {"games": "1e11", "scheduler": dask.address}
    with pytest.raises(sim.InputError, match=r"a worker has Talus 0\.0\.1, and this machine has"):
        sim.run(on_progress=join, **endless)
    with pytest.raises(sim.InputError, match=r"the worker tcp://127\S+ has Talus 0\.0\.1"):
        sim.run(**endless)
    joined[0].kill()
    joined[0].wait()

    def pull_the_plug(done, total):
        if done > 1000:
            dask.scheduler.kill()

    with pytest.raises(sim.InputError, match="the cluster failed"):
        sim.run(on_progress=pull_the_plug, out=tmp_path / "run", **endless)
    assert (tmp_path / "run/blocks.journal").read_bytes().count(b"\n") > 1


def test_no_scheduler_at_the_address(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that nobody else listens there
        with pytest.raises(sim.InputError, match="cannot reach it"):
            sim.run(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}", **PLAIN)


@pytest.mark.parametrize("address", ["", "no-port", "nonsense://x"])
def test_what_is_no_address_gets_no_client(address, monkeypatch):
    monkeypatch.delattr("distributed.Client")
    with pytest.raises(sim.InputError, match="Give the address"):
        sim.run(scheduler=address, **PLAIN)


def test_without_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(sim.InputError, match=r'pip install "\.\[cluster\]"'):
        sim.run(scheduler="unused", **PLAIN)


@pytest.mark.thorough
def test_a_users_game_travels_with_its_sheet_and_its_player(dask):
    dask.add_worker()
    same_on_both(dask, sim.run, game=EXAMPLES / "fords.py", policy="random", games=20)
    same_on_both(dask, sim.compare, game=CAVES, tweak={"goal": 3}, games=50, retune_games=0)
