"""The words in which an author declares a game. `blueprint` makes sense of them."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from sim.kernel.states.parts import MistakeError

Function = TypeVar("Function", bound=Callable[..., Any])
_LARGEST = 10**9 - 1


class State:
    """Subclass it once, with an annotated line for each field and knob of the game."""

    seats = 2
    title = ""
    seats_alike = False  # the rules treat both seats the same, once the game is dealt
    training_games = 200_000
    board_size = (0, 0)  # the columns and rows of the squares that `draw_board` fills


class Card:
    """Subclass it once, with an annotated line for each column that the rules read."""

    sheet = ""  # a CSV or .xlsx file, from the folder of the game's file
    most_copies = 0  # of one card in a legal deck; by default the most that the sheet has


class Hint(NamedTuple):
    kind: type
    arguments: tuple[Any, ...]


class _Generic:
    def __class_getitem__(cls, arguments: Any) -> Hint:
        return Hint(cls, arguments if type(arguments) is tuple else (arguments,))


class Array(_Generic):
    """`Array[int, 9]`: always so many items."""


class PerSeat(_Generic):
    """`PerSeat[int]`: one for each seat."""


class Pile(_Generic):
    """`Pile[MyCard]` or `Pile[int, 200]`: cards or numbers, and the most that it holds."""


class Hidden(_Generic):
    """`Hidden[Pile[MyCard]]`: nobody sees it. All see how many cards a pile holds."""


class Private(_Generic):
    """`Private[Pile[MyCard]]`: one for each seat, which only that seat sees."""


class Seat:
    """A field that holds the number of a seat, or -1 for neither."""


class Range(NamedTuple):
    low: int
    high: int


class KnobLine(NamedTuple):
    default: int
    range: Range
    meaning: str


def between(low: int, high: int) -> Any:
    """The values that a column of the sheet may have."""
    if not (type(low) is type(high) is int and -_LARGEST <= low <= high <= _LARGEST):
        raise MistakeError("a range needs two whole numbers. Give the lowest, and then the highest")
    return Range(low, high)


def knob(default: int, low: int = 0, high: int = 1, meaning: str = "") -> Any:
    """A rule that a study can change: a whole number in a range, or True or False."""
    limits = between(low, high)
    if not isinstance(default, int) or not low <= default <= high:
        raise MistakeError(
            f"the default {default!r} is no whole number from {low} to {high}. "
            "Write knob(default, lowest, highest, meaning)"
        )
    return KnobLine(default, limits, str(meaning))


class Action(int):
    text: str


def actions(*texts: str) -> Any:
    """A constant for each kind of action. A text names its parts, as in "play {card} on {lane}"."""
    if not texts or not all(isinstance(text, str) for text in texts):
        raise MistakeError('each action needs a text. Write ROLL, HOLD = actions("roll", "hold")')
    kinds = [Action(number) for number in range(len(texts))]
    for kind, text in zip(kinds, texts, strict=True):
        kind.text = text
    return kinds[0] if len(kinds) == 1 else tuple(kinds)


def metric(function: Function) -> Function:
    """Marks a function of (game, seat) that gives a whole number. Its docstring is its meaning."""
    function.is_metric = True  # type: ignore[attr-defined]
    return function


class Token(NamedTuple):
    """Something that `draw_board` puts on a square. Columns and rows count from 0."""

    name: object
    column: int
    row: int
    seat: int | None = None
