"""Talus: a Monte Carlo balance simulator for tabletop games.

docs/api.md lists the public API. Everything in the subpackages may change.
"""

import importlib

from sim.studies import STUDIES

TYPE_CHECKING = False  # `typing` takes long to import, and `talus` has yet to take charge of Ctrl-C
if TYPE_CHECKING:
    from typing import Any

_HOMES = {
    "InputError": "sim.base.errors",
    "Interrupted": "sim.api.frames",
    "charts": "sim.api.reports",
    "check_cards": "sim.api.functions",
    "check_game": "sim.api.functions",
    "experiment": "sim.api.functions",
    "load": "sim.api.frames",
    "replay": "sim.api.tools",
    "tune": "sim.api.tools",
    "write_report": "sim.api.reports",
}
__all__ = [*STUDIES, *_HOMES]


def __getattr__(name: str) -> "Any":
    """Import on first use, so that `talus --help` need not wait for numba and pandas."""
    if name in STUDIES:
        return importlib.import_module("sim.api.functions").study_function(name)
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
