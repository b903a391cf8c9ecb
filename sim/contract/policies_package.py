"""Keeps Talus's package `policies` apart from a user's file or folder of that name."""

import contextlib
import importlib.util
import sys
import threading
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

HOME = Path(__file__).parents[2]  # holds Talus's two packages
_PLAYERS = "policies"
_ours: dict[str, ModuleType] = {}
_swapping = threading.RLock()


@contextlib.contextmanager
def own_policies() -> Iterator[None]:
    """Inside, `policies` is Talus's package, though a user has a file or a folder of that name."""
    with _swapping:
        ours, first = PathFinder.find_spec(_PLAYERS, [str(HOME)]), _first_found()
        assert ours is not None
        assert ours.loader is not None
        if first and first.origin and Path(first.origin).samefile(str(ours.origin)):
            yield
            return
        theirs = {n: m for n, m in _taken_out().items() if _ours.get(n) is not m}
        if not _ours:
            _ours[_PLAYERS] = importlib.util.module_from_spec(ours)
            ours.loader.exec_module(_ours[_PLAYERS])
        sys.modules.update(_ours)
        try:
            yield
        finally:
            _ours.update(_taken_out())
            # numba looks up a kernel's module by name, so those stay that hide none of the user's.
            folders = list(first.submodule_search_locations or []) if first else []
            inner = (name for name in _ours if name != _PLAYERS)
            free = (n for n in inner if not PathFinder.find_spec(n.split(".")[1], folders))
            sys.modules.update({name: _ours[name] for name in free} | theirs)


def _first_found() -> ModuleSpec | None:
    module = sys.modules.get(_PLAYERS)
    return module.__spec__ if module else importlib.util.find_spec(_PLAYERS)


def _taken_out() -> dict[str, ModuleType]:
    names = [name for name in list(sys.modules) if name.partition(".")[0] == _PLAYERS]
    return {name: sys.modules.pop(name) for name in names}
