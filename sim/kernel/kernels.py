"""Marks the functions that `sim.kernel.jit` may compile. Importing this does not load numba."""

from collections.abc import Callable
from enum import EnumType, IntEnum
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Let compiled code call this function, with the types of its annotations.

    The function itself stays plain Python. Kernels allocate nothing and never recurse.
    """
    function.is_kernel = True  # type: ignore[attr-defined]
    return function


def slow_kernel(function: Function) -> Function:
    """A kernel that is never inlined, so that the quick test that guards it can be."""
    function.is_slow = True  # type: ignore[attr-defined]
    return kernel(function)


def is_slow(value: object) -> bool:
    return getattr(value, "is_slow", False) is True


def is_kernel(value: object) -> bool:
    return getattr(value, "is_kernel", False) is True


class CodesType(EnumType):
    """The metaclass by which the compiler recognises Codes."""


class Codes(IntEnum, metaclass=CodesType):
    """Named integers, counted from 0, that are plain integer constants inside kernels."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> int:
        return count
