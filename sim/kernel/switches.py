"""A switch is a question about a record whose answer is fixed when an entry point is compiled.

So two games can share their kernels, and neither compiles the other's branches. Plain Python asks
the record each time. Compiled code gets False, unless its entry point was `switched_on`.
"""

from types import FunctionType
from typing import cast

from sim.kernel.kernels import Function


def switch(question: Function) -> Function:
    question.is_switch = True  # type: ignore[attr-defined]
    return question


def is_switch(value: object) -> bool:
    return getattr(value, "is_switch", False) is True


def switched_on(entry: Function) -> Function:
    # Machine code is found by name, and both forms may be loaded at once.
    copy = FunctionType(entry.__code__, entry.__globals__, f"{entry.__name__}_switched_on")
    copy.__qualname__, copy.__annotations__ = copy.__name__, entry.__annotations__
    vars(copy).update(vars(entry), has_switches_on=True)
    return cast(Function, copy)


def has_switches_on(entry: object) -> bool:
    return getattr(entry, "has_switches_on", False) is True
