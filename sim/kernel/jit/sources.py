"""Finds everything that an entry point's machine code depends on."""

import ctypes
import functools
import hashlib
import sys
import typing
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import llvmlite
import numba

from sim.kernel.kernels import CodesType, is_kernel, is_slow
from sim.kernel.structs import fields_of


def _globals_used(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    for name in function.__code__.co_names:
        if name in function.__globals__:
            yield name, function.__globals__[name]


def kernels_under(entry: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The entry point and every kernel that it can reach."""
    found, known = [entry], {entry}
    for function in found:
        for _, value in _globals_used(function):
            if is_kernel(value) and value not in known:
                known.add(value)
                found.append(value)
    return found


def fingerprint(entry: Callable[..., Any], bound_types: Iterable[type]) -> str:
    """Changes with any kernel, constant, struct layout, tool version or flag under the entry."""
    parts: list[Any] = [sys.version, numba.__version__, llvmlite.__version__]
    parts += [numba.config.BOUNDSCHECK, int(numba.config.OPT)]
    parts += [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    parts.append(bound_types := list(bound_types))
    layouts = dict.fromkeys(structs_in(bound_types))
    for function in kernels_under(entry):
        code = function.__code__
        parts += [function.__module__, code.co_qualname, code.co_code, code.co_names]
        parts += [code.co_consts, function.__annotations__, is_slow(function)]
        parts += [(name, _describe(value)) for name, value in _globals_used(function)]
        layouts.update(dict.fromkeys(structs_in(function.__annotations__.values())))
    parts += map(_describe, layouts)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def structs_in(hints: Iterable[Any]) -> Iterator[type]:
    """And the generic named tuples that hold some."""
    for hint in hints:
        origin: Any = typing.get_origin(hint)
        if isinstance(hint, type) and issubclass(hint, ctypes.Structure):
            yield hint
        elif hasattr(origin, "_fields"):
            yield origin
            yield from structs_in([*typing.get_args(hint), *origin.__annotations__.values()])
        else:
            yield from structs_in(hint if isinstance(hint, list) else typing.get_args(hint))


def _describe(value: Any) -> Any:
    return _describe_type(value) if isinstance(value, type) else _described(value)


@functools.cache
def _describe_type(kind: type) -> str:
    return hashlib.sha256(repr(_described(kind)).encode()).hexdigest()


def _described(value: Any) -> Any:
    if isinstance(value, CodesType):
        return [(code.name, code.value) for code in value]  # type: ignore[var-annotated]
    if isinstance(value, ctypes.Array):
        return _describe(type(value)), bytes(value)
    if isinstance(value, type) and issubclass(value, ctypes.Structure):
        return value.__name__, [(name, _describe(kind)) for name, kind in fields_of(value).items()]
    if isinstance(value, type) and issubclass(value, ctypes.Array):
        return value._length_, _describe(value._type_)
    if isinstance(value, type) and issubclass(value, ctypes._Pointer):
        return "pointer", _describe(value._type_)
    if isinstance(value, type) and issubclass(value, tuple):
        return value.__module__, value.__name__, value.__annotations__
    if isinstance(value, (int, float, tuple)):
        return value
    if callable(value):
        return value.__module__, value.__qualname__
    raise TypeError(f"a kernel uses {value!r}, whose changes the compile cache cannot track")
