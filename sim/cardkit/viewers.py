"""What the games' viewers share."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sim.contract.views import Notation
from sim.kernel.observation import Observation, append, link, new_list, new_text, take_cells
from sim.kernel.structs import size_of
from sim.kernel.things import fields_of


class FixedCells:
    """Writes the part of an observation that is the same at every decision of a set-up."""

    def __init__(self, reserved: int) -> None:
        self._observation = Observation()
        self._observation.used = reserved
        self._text = functools.cache(functools.partial(new_text, self._observation))

    def table(self, start: int, items: Iterable[int | str]) -> None:
        """For a kernel to look up where things or words are."""
        for cell, item in enumerate(items, start):
            self._observation.cells[cell] = self._text(item) if isinstance(item, str) else item

    def write(self, thing: type, start: int = 0, **values: int | str | Sequence[int]) -> int:
        """Some fields of the thing at `start`, or of a new one. Other things go by their starts."""
        observation, fields = self._observation, fields_of(thing)
        start = start or take_cells(observation, len(fields))
        for name, value in values.items():
            cell = start + fields[name].place
            if isinstance(value, str):
                link(observation, cell, self._text(value))
            elif not isinstance(value, int):
                items = new_list(observation, cell, len(value))
                for item in value:
                    append(observation, items, item)
            elif fields[name].kind in (int, bool):
                observation.cells[cell] = value
            else:
                link(observation, cell, value)
        return start

    def finish(self) -> Observation:
        self._observation.fixed = self._observation.used
        return self._observation


def lazy_notation(
    record: Any, state: bytes | bytearray, read: Callable[[Any], Notation]
) -> Notation:
    """Keeps the first bytes of a record of this type, and reads them only if a policy asks."""

    @functools.cache
    def notation() -> Notation:
        return read(record.from_buffer_copy(state.ljust(size_of(record), b"\0")))

    return lambda place: notation()(place)
