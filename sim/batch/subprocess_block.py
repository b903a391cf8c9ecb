"""Plays a block in a process of its own, where a crash spares the worker."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from sim.base.errors import InputError
from sim.batch.jobs import Block

_TRIES = 2  # the first end may have come from outside


def play_apart(play: Callable[[], Block]) -> Block:
    with tempfile.TemporaryDirectory(prefix="talus-") as folder:
        task, answer = Path(folder, "task"), Path(folder, "answer")
        task.write_bytes(pickle.dumps(play))
        command = [sys.executable, "-P", "-m", __name__, str(task), str(answer)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": folder}
        for _ in range(_TRIES):
            status = subprocess.run(command, env=environment, check=False).returncode
            if answer.exists():
                played: Block | Exception = pickle.loads(answer.read_bytes())
                if isinstance(played, Exception):
                    raise played
                return played
    raise InputError(
        f"on a worker: some games end every process that plays them (exit status {status}). "
        "Look for an exit, a crash or a great use of memory in your policy."
    )


def _serve(task: Path, answer: Path) -> None:
    try:
        played = pickle.loads(task.read_bytes())()
    except Exception as error:
        played = error
    task.with_suffix(".part").write_bytes(pickle.dumps(played))
    task.with_suffix(".part").replace(answer)


if __name__ == "__main__":
    _serve(*map(Path, sys.argv[1:]))
