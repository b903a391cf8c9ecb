"""Runs a user's @njit functions under Talus's options instead of their own."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

from numba.core.dispatcher import Dispatcher
from numba.extending import is_jitted

Function = Callable[..., Any]


@contextlib.contextmanager
def uncached() -> Iterator[None]:
    """numba's `cache=True` would miss an edit in another module, and name another package."""
    kind: Any = Dispatcher
    usual = kind.enable_caching, sys.dont_write_bytecode
    kind.enable_caching, sys.dont_write_bytecode = lambda dispatcher: None, True
    try:
        yield
    finally:
        kind.enable_caching, sys.dont_write_bytecode = usual


def as_plain_python(function: Function) -> Function:
    """It can tell the line of an error, which machine code cannot."""
    return rebuilt(function, lambda plain: plain, {})


def rebuilt(jitted: Any, wrap: Callable[[Function], Function], done: dict[Any, Any]) -> Function:
    """The function and the jitted ones that it names, each wrapped anew."""
    if jitted not in done:
        old = jitted.py_func
        names, closure = dict(old.__globals__), tuple(CellType() for _ in old.__closure__ or ())
        new = FunctionType(old.__code__, names, old.__name__, old.__defaults__, closure)
        done[jitted] = wrap(new)

        def ours(value: Any) -> Any:
            return rebuilt(value, wrap, done) if is_jitted(value) else value

        names |= {name: ours(names[name]) for name in _names_in(old.__code__) if name in names}
        for cell, original in zip(closure, old.__closure__ or (), strict=True):
            cell.cell_contents = ours(original.cell_contents)
    return done[jitted]


def _names_in(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]
