"""A switch is a question about a record whose answer is fixed when an entry point is compiled.

So two games can share their kernels, and neither compiles the other's branches. Plain Python asks
the record each time. Compiled code gets False, unless its entry point was `switched_on`.
"""

import dis
import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, cast

from sim.kernel.kernels import Function, is_kernel

_Kernel = Callable[..., Any]


def switch(question: Function) -> Function:
    question.is_switch = True  # type: ignore[attr-defined]
    return question


def switched_on(entry: Function) -> Function:
    copy = _copy(entry, entry.__globals__)
    copy.has_switches_on = True  # type: ignore[attr-defined]
    # Machine code is found by name, and both forms may be loaded at once.
    copy.__name__ = copy.__qualname__ = f"{entry.__name__}_switched_on"
    return cast(Function, copy)


def with_answers(entry: _Kernel, no: _Kernel, yes: _Kernel) -> _Kernel:
    """The entry point, with one of these in the place of each switch under it."""
    return _answered(entry, yes if getattr(entry, "has_switches_on", False) else no)


@functools.cache
def _answered(function: _Kernel, answer: _Kernel) -> _Kernel:
    """Kernels never recurse, so this ends. One without a switch under it stays as it is."""
    changed = {}
    for name in {op.argval for op in dis.get_instructions(function) if op.opname == "LOAD_GLOBAL"}:
        value = function.__globals__.get(name)
        if getattr(value, "is_switch", False) is True:
            changed[name] = answer
        elif is_kernel(value) and (callee := _answered(value, answer)) is not value:
            changed[name] = callee
    return _copy(function, function.__globals__ | changed) if changed else function


def _copy(function: _Kernel, names: dict[str, Any]) -> _Kernel:
    copy = FunctionType(function.__code__, names, function.__name__)
    copy.__qualname__, copy.__annotations__ = function.__qualname__, function.__annotations__
    vars(copy).update(vars(function))
    return copy
