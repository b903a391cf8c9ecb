"""Encodes a decision of any user's game, by the tables that `encoder` makes for it.

It reads a copy whose hidden things are dealt anew by a fixed key, as do the author's features and
the trial of each action. So nothing hidden can reach the network, whatever the rules do.
"""

from collections.abc import Callable
from typing import Annotated

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
    NO_PIECE,
    NO_PLACE,
    Encoding,
    Features,
    add,
    add_on_scale,
    begin,
    close_action,
    close_position,
)
from sim.ai.learned.network import LAYERS
from sim.kernel.kernels import Codes, kernel
from sim.kernel.states.cells import (
    DRAW,
    MOST_KINDS,
    MOST_PARTS,
    SEAT,
    TURN,
    USES_OF_LUCK,
    VERDICT,
)
from sim.kernel.structs import Array, Struct, struct
from sim.own_games.record import LIST_FEATURES, REDEAL, Table, copy_game, forget_unseen, part_of

MOST_READINGS, MOST_BAGS = 600, 128
SEAT_BUNDLES = 2  # the first: what each seat knows of both decks
_FULL_WEIGHT = 4  # a longer pile counts as much as so many cards
_LARGEST_CHANGE = 3.0


class Result(Codes):
    """Of trying an action."""

    CHANCE = 0
    WINS = 1
    LOSES = 2
    DRAWS = 3
    PASSES = 4
    GOES_ON = 5


COMMON = Features(LAYERS)
SEAT_ROWS = COMMON.take("seat", 2)
RESULT_ROWS = COMMON.take("result", Result)
BySeat = Annotated[Array[int], 2]


@struct
class Reading(Struct):
    """A number that a seat sees. Its rows: the number, its change, and the steps of its scale."""

    cells: BySeat
    is_a_seat: bool
    changes: bool
    low: int
    per_unit: float  # makes its usual values about 1 in size
    steps: int
    steps_a_unit: float
    row: int


@struct
class Bag(Struct):
    """A card or a number, or a pile of them: a bundle for each value."""

    cells: BySeat
    is_a_pile: bool
    is_its_top: bool
    first: int
    width: int  # 0 if there are no bundles left for it


@struct
class Notes(Struct):
    has_features: bool
    redeals: bool
    heads: int
    kinds: int
    reading_count: int
    bag_count: int
    readings: Annotated[Array[Reading], MOST_READINGS]
    bags: Annotated[Array[Bag], MOST_BAGS]
    parts: Annotated[Array[Annotated[Array[Bag], MOST_PARTS]], MOST_KINDS]
    values: Annotated[Array[int], MOST_READINGS]
    seen: Table
    trial: Table


@kernel
def _value(table: Table, reading: Reading, seat: int) -> int:
    value = table.cells[reading.cells[seat]]
    return value ^ seat if reading.is_a_seat and 0 <= value <= 1 else value


@kernel
def _add_item(encoding: Encoding, bag: Bag, item: int, amount: float) -> None:
    if bag.width:
        add(encoding, FIRST_BUNDLE + bag.first + min(max(item, 0), bag.width - 1), amount)


@kernel
def _add_bag(encoding: Encoding, table: Table, bag: Bag, seat: int) -> None:
    cell = bag.cells[seat]
    count = table.cells[cell]
    if not bag.is_a_pile:
        _add_item(encoding, bag, count, 1.0)
    elif count and bag.is_its_top:
        _add_item(encoding, bag, table.cells[cell + count], 1.0)
    else:
        for place in range(cell + 1, cell + 1 + count):
            _add_item(encoding, bag, table.cells[place], min(_FULL_WEIGHT / count, 1.0))


@kernel
def _add_trial(
    encoding: Encoding, notes: Notes, action: int, step: Callable[[Table, int], None]
) -> None:
    """What the action does, unless that is up to a die or a shuffle."""
    seen, trial, seat = notes.seen, notes.trial, notes.seen.cells[SEAT]
    copy_game(trial, seen)
    step(trial, action)
    verdict = trial.cells[VERDICT]
    if trial.cells[USES_OF_LUCK] != seen.cells[USES_OF_LUCK]:
        add(encoding, RESULT_ROWS + Result.CHANCE, 1.0)
        return
    if verdict:
        result = Result.WINS if verdict == 1 + seat else Result.LOSES
        add(encoding, RESULT_ROWS + (Result.DRAWS if verdict == DRAW else result), 1.0)
        return
    goes_on = trial.cells[SEAT] == seat and trial.cells[TURN] == seen.cells[TURN]
    add(encoding, RESULT_ROWS + (Result.GOES_ON if goes_on else Result.PASSES), 1.0)
    if notes.has_features:
        trial.cells[SEAT] = seat
        step(trial, LIST_FEATURES)
    for place in range(notes.reading_count):
        reading = notes.readings[place]
        if reading.changes:
            change = (_value(trial, reading, seat) - notes.values[place]) * reading.per_unit * 2
            add(encoding, reading.row + 1, min(max(change, -_LARGEST_CHANGE), _LARGEST_CHANGE))


@kernel
def encode(
    table: Table, notes: Notes, encoding: Encoding, step: Callable[[Table, int], None]
) -> None:
    seen, seat = notes.seen, table.seat
    copy_game(seen, table)
    forget_unseen(seen, 0)
    if notes.redeals:
        step(seen, REDEAL)
    if notes.has_features:
        step(seen, LIST_FEATURES)
    begin(encoding)
    add(encoding, SEAT_ROWS + seat, 1.0)
    add(encoding, FIRST_BUNDLE + seat, 1.0)
    for place in range(notes.reading_count):
        reading = notes.readings[place]
        value = notes.values[place] = _value(seen, reading, seat)
        add(encoding, reading.row, min(max(value * reading.per_unit, -8.0), 8.0))
        if reading.steps:
            on_scale = (value - reading.low) * reading.steps_a_unit
            add_on_scale(encoding, reading.row + 2, reading.steps, on_scale)
    for place in range(notes.bag_count):
        _add_bag(encoding, seen, notes.bags[place], seat)
    close_position(encoding)
    for place in range(table.action_count):
        action = table.actions[place]
        kind = part_of(action, 0)
        add(encoding, notes.kinds + kind, 1.0)
        for part in range(MOST_PARTS):
            _add_item(encoding, notes.parts[kind][part], part_of(action, 1 + part), 1.0)
        _add_trial(encoding, notes, action, step)
        close_action(encoding, notes.heads, kind, NO_PIECE, NO_PIECE, NO_PLACE)
