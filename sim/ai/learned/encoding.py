"""A decision as the network reads it: its pieces, the rest of the position, and each action.

Each of those is a *group* of terms, and a term is a row of the network times an amount. A game
adds the terms of a group and then closes it: first the pieces, then the position, then the actions.
A game that can work out consequences may list only the actions worth a choice, each with a *hint*.
The network then learns a correction to the hints.
"""

from collections.abc import Iterable
from enum import Enum
from typing import Annotated

from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Float32, Int8, Int16, Struct, struct

MOST_ROWS = 16_384
MOST_FEATURES = 2048  # the first rows, which a kernel adds by number
MOST_BUNDLES = 4096
FIRST_BUNDLE = MOST_FEATURES  # a bundle is the sum of some later rows, such as a card's traits
RULES_BUNDLE = MOST_BUNDLES - 1  # the changed rules that a model was adapted to
MOST_PIECES = 62  # any more take the last one's place
MOST_ACTIONS = 1024  # any more are never chosen
MOST_TERMS = 12_288
PLACES = 64
NO_PIECE, NO_PLACE = 0, PLACES - 1


@struct
class Term(Struct):
    row: Int16
    amount: Float32


@struct
class Group(Struct):
    first: Int16
    end: Int16
    place: Int8
    hint: Float32  # added to an action's score, or to the position's log-odds
    # Of an action only.
    index: Int16  # among the legal actions
    actor: Int8
    target: Int8
    head: Int16
    sort: Int16  # neighbours of one sort are one idea, which training goes on trying


@struct
class Encoding(Struct):
    wants_value: bool  # if not, a game may spare itself the position's hint
    piece_count: int
    action_count: int
    term_count: int
    closed: int  # terms that belong to a group
    position: Group
    pieces: Annotated[Array[Group], 1 + MOST_PIECES]
    actions: Annotated[Array[Group], MOST_ACTIONS]
    terms: Annotated[Array[Term], MOST_TERMS]


class Features:
    """Gives names to consecutive rows. A file finds its rows by name, so their order is free."""

    def __init__(self, after: "Features | None" = None) -> None:
        self.spreads: dict[str, float] = dict(after.spreads) if after else {}  # of untrained rows

    def take(self, name: str, labels: int | Iterable[object] = 1, spread: float = 0.1) -> int:
        """The first of some rows, one for each label."""
        first = len(self.spreads)
        for label in range(labels) if isinstance(labels, int) else labels:
            key = f"{name}.{word_for(label)}"
            assert key not in self.spreads, key
            self.spreads[key] = spread
        assert len(self.spreads) <= MOST_FEATURES
        return first

    def take_heads(self, labels: Iterable[object]) -> int:
        """Each kind of action has two rows that turn what is known of it into its score."""
        return self.take("head", (f"{word_for(k)}.{row}" for k in labels for row in "ab"), 0.03)


def word_for(label: object) -> str:
    if isinstance(label, tuple):
        return ".".join(map(word_for, label))
    return label.name.lower() if isinstance(label, Enum) else str(label)


@kernel
def begin(encoding: Encoding) -> None:
    encoding.piece_count = encoding.action_count = encoding.term_count = encoding.closed = 0


@kernel
def add(encoding: Encoding, row: int, amount: float) -> None:
    """Without a branch: a term of no amount is written and not counted."""
    count = encoding.term_count
    term = encoding.terms[count]
    term.row, term.amount = row, amount
    encoding.term_count = min(count + (amount != 0.0), MOST_TERMS - 1)


@kernel
def add_one_of(encoding: Encoding, first: int, count: int, value: int) -> None:
    """The row for this value among `count`, or else the nearest."""
    add(encoding, first + min(max(value, 0), count - 1), 1.0)


@kernel
def add_on_scale(encoding: Encoding, first: int, count: int, value: float) -> None:
    """Shared between the two nearest of `count` rows, which stand for 0, 1, 2 and so on."""
    value = min(max(value, 0.0), count - 1.0)
    lower = min(int(value), count - 2)
    add(encoding, first + lower, lower + 1 - value)
    add(encoding, first + lower + 1, value - lower)


@kernel
def _close(encoding: Encoding, group: Group, place: int) -> None:
    group.first, group.end, group.place = encoding.closed, encoding.term_count, place
    group.hint = 0.0
    encoding.closed = encoding.term_count


@kernel
def close_piece(encoding: Encoding, place: int) -> int:
    """Returns its number, for the actions that name it."""
    encoding.piece_count = min(encoding.piece_count + 1, MOST_PIECES)
    _close(encoding, encoding.pieces[encoding.piece_count], place)
    return encoding.piece_count


@kernel
def close_position(encoding: Encoding) -> None:
    add(encoding, FIRST_BUNDLE + RULES_BUNDLE, 1.0)
    _close(encoding, encoding.position, NO_PLACE)


@kernel
def close_action(
    encoding: Encoding, heads: int, kind: int, actor: int, target: int, place: int
) -> None:
    """`actor` and `target` are pieces, and `place` is where the action ends."""
    if encoding.action_count < MOST_ACTIONS:
        action = encoding.actions[encoding.action_count]
        action.index = encoding.action_count
        encoding.action_count += 1
        _close(encoding, action, place)
        action.head, action.actor, action.target = heads + 2 * kind, actor, target
        action.sort = kind


@kernel
def set_apart(encoding: Encoding, number: int) -> None:
    """The latest action is of another sort than its kind's others, unless they have its number."""
    encoding.actions[encoding.action_count - 1].sort += 256 * (1 + number % 100)


@kernel
def hint_at(encoding: Encoding, index: int, hint: float) -> None:
    """Says which of the legal actions the latest is, and how good it looks."""
    action = encoding.actions[encoding.action_count - 1]
    action.index, action.hint = index, hint


@kernel
def force(encoding: Encoding, index: int) -> None:
    """The whole encoding of a decision that needs no thought."""
    begin(encoding)
    close_position(encoding)
    encoding.action_count = 1
    hint_at(encoding, index, 0.0)
