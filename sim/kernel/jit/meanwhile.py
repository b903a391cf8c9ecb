"""Fills the cache from a second process, since numba compiles one thing at a time."""

import atexit
import contextlib
import os
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from sim.kernel.switches import has_switches_on

_running: dict[Callable[..., Any], subprocess.Popen[bytes]] = {}


def start(entry: Callable[..., Any]) -> None:
    """If another process can find it by name. Whatever goes wrong there, this one compiles it."""
    module = sys.modules.get(entry.__module__)
    if entry in _running or module is None or vars(module) is not entry.__globals__:
        return
    job = [entry.__module__, entry.__code__.co_name, *["switched on"] * has_switches_on(entry)]
    quiet = subprocess.DEVNULL
    with contextlib.suppress(OSError):
        _running[entry] = subprocess.Popen(
            [sys.executable, "-P", "-m", str(__package__), *job],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
        )
        atexit.register(_running[entry].kill)


def wait_for(entry: Callable[..., Any]) -> None:
    if entry in _running:
        _running[entry].wait()
