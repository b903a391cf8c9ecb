"""Compiles the plain functions of a user's game, with every index checked."""

from collections.abc import Callable, Iterable
from typing import Any

import numba

from sim.kernel import chance
from sim.kernel.jit import compiler  # noqa: F401 (it registers)
from sim.kernel.jit.lowering import declare
from sim.kernel.user_code import part_types

Function = Callable[..., Any]
address, whole = part_types.address, part_types.whole
state_reader, card_reader = part_types.state_reader, part_types.card_reader

declare(chance.derive)
declare(chance.uniform_below)


def is_jit_off() -> bool:
    return bool(numba.config.DISABLE_JIT)


def jitted(function: Function, mark: str) -> Function:
    """`mark` changes with all that its code depends on: the compile cache reads it in the name."""
    function.__module__, function.__qualname__ = __name__, f"{function.__name__}_{mark}"
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": True}
    return numba.njit(boundscheck=True, error_model="python", **options)(function)


def _any(items: Iterable[object]) -> bool:
    for item in items:
        if item:
            return True
    return False


def _all(items: Iterable[object]) -> bool:
    for item in items:
        if not item:
            return False
    return True


def _sum(items: Iterable[Any], start: Any = 0) -> Any:
    for item in items:
        start += item
    return start


# numba lacks these, or has them only for its own sequences.
BUILT_INS = {each.__name__[1:]: jitted(each, "of") for each in (_any, _all, _sum)}
