"""Talus: a Monte Carlo balance simulator for tabletop games.

docs/api.md lists the public API. Everything in the subpackages may change.
"""

import importlib

TYPE_CHECKING = False  # `typing` takes long to import, and `talus` has yet to take charge of Ctrl-C
if TYPE_CHECKING:
    from typing import Any

    from sim.api.frames import Interrupted, load
    from sim.api.functions import calibrate, compare, experiment, impact, optimize, run, sweep
    from sim.api.reports import charts, write_report
    from sim.base.errors import InputError

__all__ = [
    "InputError",
    "Interrupted",
    "calibrate",
    "charts",
    "compare",
    "experiment",
    "impact",
    "load",
    "optimize",
    "run",
    "sweep",
    "write_report",
]

_HOMES = dict.fromkeys(__all__, "sim.api.functions") | {
    "InputError": "sim.base.errors",
    "Interrupted": "sim.api.frames",
    "charts": "sim.api.reports",
    "load": "sim.api.frames",
    "write_report": "sim.api.reports",
}


def __getattr__(name: str) -> "Any":
    """Import on first use, so that `talus --help` need not wait for numba and pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
