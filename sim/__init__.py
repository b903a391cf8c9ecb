"""Talus: a Monte Carlo balance simulator for tabletop games.

The names in `__all__` are the public API. Everything in the subpackages may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sim.core.errors import InputError
    from sim.studies.win_rates import Interrupted, run

__all__ = ["InputError", "Interrupted", "run"]

_HOMES = {
    "InputError": "sim.core.errors",
    "Interrupted": "sim.studies.win_rates",
    "run": "sim.studies.win_rates",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `talus --help` need not wait for numba and pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
