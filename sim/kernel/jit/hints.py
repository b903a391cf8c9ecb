"""The numba types that a kernel's annotations stand for."""

import collections.abc
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numba import types

from sim.kernel.jit import layout
from sim.kernel.structs import ctype_of


def entry_signature(function: Callable[..., Any], structs: Mapping[str, type]) -> Any:
    hints = dict(function.__annotations__)
    returns = _numba_type(hints.pop("return"), structs)
    return returns(*(_numba_type(hint, structs) for hint in hints.values()))


def call_signature(function: Callable[..., Any], given: Sequence[Any]) -> Any:
    """A parameter whose annotation holds a type variable takes the type that it is called with."""
    *hints, returns = function.__annotations__.values()
    pairs = zip(hints, given, strict=True)
    return _numba_type(returns, {})(
        *(kind if _is_generic(hint) else _numba_type(hint, {}) for hint, kind in pairs)
    )


def _is_generic(hint: Any) -> bool:
    return isinstance(hint, typing.TypeVar) or bool(getattr(hint, "__parameters__", ()))


def _numba_type(hint: Any, structs: Mapping[str, Any]) -> Any:
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if origin is collections.abc.Callable:
        parameters = [_numba_type(parameter, structs) for parameter in args[0]]
        return types.FunctionType(_numba_type(args[1], structs)(*parameters))
    if origin is tuple:
        return types.Tuple([_numba_type(item, structs) for item in args])
    if origin is not None and hasattr(origin, "_fields"):  # a generic named tuple
        names = (parameter.__name__ for parameter in origin.__parameters__)
        own = {name: _numba_type(arg, structs) for name, arg in zip(names, args, strict=True)}
        fields = [_numba_type(field, own) for field in origin.__annotations__.values()]
        return layout.TupleType(fields, origin)
    if isinstance(hint, typing.TypeVar):
        return _numba_type(structs[hint.__name__], {})
    if isinstance(hint, types.Type):
        return hint
    return types.none if hint in (None, type(None)) else layout.type_of(ctype_of(hint))
