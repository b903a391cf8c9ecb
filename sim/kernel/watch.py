"""Looks at a record in the middle of a step, which a compiled step does not allow.

Kernels are plain Python too, so a replay runs the engine's own `step` on a watched record.
"""

import functools
from collections.abc import Callable
from typing import Any

from sim.kernel.structs import AnyStruct


def watched(record: AnyStruct, fields: tuple[str, ...], on_change: Callable[[], None]) -> AnyStruct:
    """The same memory, calling `on_change` just before one of these fields is written."""
    base: Any = type(record)
    twin = _watched_type(base, fields).from_buffer(record)
    twin.on_change = on_change
    return twin  # type: ignore[no-any-return]


@functools.cache
def _watched_type(base: Any, fields: tuple[str, ...]) -> Any:
    def watching(field: Any) -> property:
        def write(record: Any, value: int) -> None:
            record.on_change()
            field.__set__(record, value)

        return property(field.__get__, write)

    return type(base.__name__, (base,), {name: watching(getattr(base, name)) for name in fields})
