"""The error that users are meant to read."""

import contextlib
from collections.abc import Iterator


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the mend."""


class RunawayError(InputError):
    """Cards or knobs set each other off without end. Kernels raise it with the symptom."""

    def __str__(self) -> str:
        where = "".join(f"{note}: " for note in getattr(self, "__notes__", []))
        return f"{where}{self.args[0]}. Limit the ability that repeats, e.g. by once_a_turn."


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
