"""The error that users are meant to read."""

import contextlib
from collections.abc import Iterator


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the mend."""


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
