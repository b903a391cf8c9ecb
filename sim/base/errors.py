"""The error that users are meant to read."""

import contextlib
import re
from collections.abc import Iterator
from contextvars import ContextVar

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


_places: ContextVar[tuple[object, ...]] = ContextVar("places", default=())
_gathered: ContextVar[list[str] | None] = ContextVar("gathered", default=None)


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place in front of any input error raised inside."""
    token = _places.set((*_places.get(), place))
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}" if place != "" else str(error)) from None
    finally:
        _places.reset(token)


@contextlib.contextmanager
def gathering() -> Iterator[list[str]]:
    """Collects the errors inside, in place of stopping at the first. See `tolerated`."""
    errors: list[str] = []
    tokens = _gathered.set(errors), _places.set(())
    try:
        with tolerated():
            yield errors
    finally:
        _gathered.reset(tokens[0])
        _places.reset(tokens[1])


@contextlib.contextmanager
def tolerated() -> Iterator[None]:
    """For a check that the ones after it do not need. Unless `gathering`, it changes nothing."""
    try:
        yield
    except InputError as error:
        if (errors := _gathered.get()) is None:
            raise
        errors.append("".join(f"{place}: " for place in _places.get() if place != "") + str(error))
