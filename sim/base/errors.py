"""The error that users are meant to read."""

import contextlib
import re
from collections.abc import Iterator

_CONTROL_CODE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the mend."""

    def __str__(self) -> str:
        """It may quote a file, whose control codes must not reach the terminal."""
        return _CONTROL_CODE.sub(lambda code: repr(code[0])[1:-1], super().__str__())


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
