"""The things that a view is made of, and how Python reads them from an `Observation`.

Their numba types come from the same declarations, so one policy reads alike with and without @njit.
"""

import collections.abc
import ctypes
import functools
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.kernel import observation as cells
from sim.kernel.chance import derive
from sim.kernel.kernels import Codes
from sim.kernel.observation import Observation

FRACTIONS = 1 << 53  # that a float can tell apart


class Field(NamedTuple):
    place: int
    kind: type  # int, bool, str or a Thing
    is_list: bool
    is_optional: bool


class Thing:
    """Annotate fields as int, bool, str, a Thing, `Thing | None` or `Sequence[Thing]`.

    Public methods must be code that numba compiles.
    """

    _decision: "Decision"
    _start: int

    if not TYPE_CHECKING:  # mypy would take any name for a field

        def __getattr__(self, name: str) -> Any:
            field = fields_of(type(self)).get(name)
            if field is None:
                raise AttributeError(no_such_field(type(self), name))
            value = self.__dict__[name] = self._decision.read(self._start + field.place, field)
            return value

        def __setattr__(self, name: str, value: Any) -> None:
            raise AttributeError(READ_ONLY)

        def __delattr__(self, name: str) -> None:
            raise AttributeError(READ_ONLY)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            raise TypeError("this never equals a text. Compare its name or kind, or str(action)")
        return self is other

    def __hash__(self) -> int:
        return self._start  # unlike an address, it puts a set in the same order in every run

    def __dir__(self) -> list[str]:
        return _names_of(type(self))

    def __repr__(self) -> str:
        thing: type = type(self)
        fields = fields_of(thing).items()
        plain = (name for name, field in fields if not issubclass(field.kind, Thing))
        return f"{thing.__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in plain)})"


class BaseView(Thing):
    def random(self) -> float:
        """A new number from 0 up to 1 at each call, the same whenever this game is played."""
        numbers = self._decision.cells
        numbers[cells.RANDOM_DRAWS] += 1
        word = derive(numbers[cells.RANDOM_KEY], numbers[cells.RANDOM_DRAWS])
        return (word & FRACTIONS - 1) / FRACTIONS


class BaseAction(Thing):
    def __repr__(self) -> str:
        return self._decision.notation(self._decision.actions.index(self))


READ_ONLY = "the view is read-only. Keep the value in a variable of your own"


def _names_of(thing: Any) -> list[str]:
    return [*fields_of(thing), *methods_of(thing)]


def no_such_field(thing: Any, name: str) -> str:
    return f"{thing.__name__} has no {name!r}. It has {', '.join(_names_of(thing))}"


@functools.cache
def fields_of(thing: Any) -> dict[str, Field]:
    hints = {name: hint for name, hint in typing.get_type_hints(thing).items() if name[0] != "_"}
    fields = {}
    for place, (name, hint) in enumerate(hints.items()):
        kind, *rest = typing.get_args(hint) or [hint]
        is_list = typing.get_origin(hint) is collections.abc.Sequence
        fields[name] = Field(place, kind, is_list, bool(rest))
    return fields


def methods_of(thing: Any) -> dict[str, Callable[..., Any]]:
    return {name: getattr(thing, name) for name in dir(thing) if name[0] != "_"}


def cells_of(thing: Any) -> Any:
    """The place of each field, by its name in capitals, for the kernel that writes it."""
    places = {name.upper(): field.place for name, field in fields_of(thing).items()}
    return Codes(f"{thing.__name__}Cell", places)  # type: ignore[call-arg, arg-type]


class Decision:
    """One decision as Python objects, read from a copy of the observation as they are asked for."""

    def __init__(
        self, observation: Observation, view: type, action: type, notation: Callable[[int], str]
    ) -> None:
        data = ctypes.string_at(
            cells.address_of(observation, 0), observation.used * cells.CELL_BYTES
        )
        self.cells = memoryview(bytearray(data)).cast("q")
        self.cells[cells.RANDOM_DRAWS] = 0
        self.notation = notation
        self._known: dict[int, Any] = {}
        self.view = self._thing(cells.VIEW, view)
        self.actions = self.read(cells.ACTIONS, Field(0, action, True, False))

    def read(self, cell: int, field: Field) -> Any:
        value, kind = self.cells[cell], field.kind
        if kind is int or kind is bool:
            return kind(value)
        if not value:
            return None
        start = cell + value
        if field.is_list:
            links = range(start + 1, start + 1 + self.cells[start])
            return tuple([self._thing(item + self.cells[item], kind) for item in links])
        if start not in self._known and kind is str:
            self._known[start] = self._text(start)
        return self._thing(start, kind)

    def _thing(self, start: int, kind: type) -> Any:
        thing = self._known.get(start)
        if thing is None:
            thing = self._known[start] = kind()
            thing.__dict__.update(_decision=self, _start=start)
        return thing

    def _text(self, start: int) -> str:
        length, width = self.cells[start], self.cells[start + 1]
        data = self.cells[start + cells.TEXT_HEAD :].cast("B")[: length * width]
        return str(data, cells.ENCODINGS[width], "surrogatepass")
