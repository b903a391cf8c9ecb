"""The parts of a state as Python objects. `user_code.part_types` gives them to numba.

Their public methods are compiled as they stand, so rules play alike with and without the JIT.
"""

import operator
from collections.abc import Iterator, Sequence
from typing import Any

from sim.base.names import nearest
from sim.kernel.chance import derive, uniform_below
from sim.kernel.states import cells as at
from sim.kernel.states.shapes import CardShape, Field, Group, Number, PileShape, Row, Shape

READ_ONLY = "knobs, cards, `decks` and `turn` cannot be changed. Keep the value in a field"
_MOST_SIDES = 1 << 31
_NO_PART = -(1 << 62)


class MistakeError(Exception):
    """The rules asked for something impossible. Its text has the cause and the mend."""


class Surroundings:
    """What the parts of one state share."""

    def __init__(self, cells: Any, card_names: Sequence[str] = ()) -> None:
        self.cells, self.card_names = cells, card_names
        self.said: list[str] = []


class Part:
    _around: Surroundings
    _start: int
    _shape: Any

    def __init__(self, around: Surroundings, start: int, shape: Shape) -> None:
        vars(self).update(_around=around, _start=start, _shape=shape)


# These four have compiled twins.
def cell(part: Part, place: int) -> int:
    return int(part._around.cells[place])


def set_cell(part: Part, place: int, value: int) -> None:
    part._around.cells[place] = value


def extent(part: Part) -> tuple[int, int]:
    """Of a pile: the cell of its length, and its room."""
    return part._start, part._shape.room


def coded(value: Any) -> tuple[int, bool]:
    """The number of a card or a whole number, and whether it is a card."""
    return (cell(value, value._start), True) if isinstance(value, Card) else (_whole(value), False)


def _whole(value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        mend = "Divide with //, or use int()" if isinstance(value, float) else "Give one"
        raise MistakeError(f"{value!r} is not a whole number. {mend}") from None


def read(around: Surroundings, place: int, shape: Shape) -> Any:
    if isinstance(shape, Number):
        return bool(around.cells[place]) if shape.kind == "flag" else around.cells[place]
    if isinstance(shape, CardShape):
        return Card(around, at.CARDS + around.cells[place] * shape.width, shape)
    if isinstance(shape, Group):
        return (State if shape.is_state else Fields)(around, place, shape)
    return (Items if isinstance(shape, Row) else Pile)(around, place, shape)


def _write(around: Surroundings, place: int, shape: Shape, value: Any) -> None:
    if not at.TURN < place < at.FIXED:
        raise MistakeError(READ_ONLY)
    if isinstance(shape, Number):
        around.cells[place] = bool(_whole(value)) if shape.kind == "flag" else _whole(value)
    elif not isinstance(shape, CardShape):
        raise MistakeError("an array or a pile cannot be replaced whole. Change what it holds")
    elif value is None or isinstance(value, Card):
        around.cells[place] = 0 if value is None else coded(value)[0]
    else:
        raise MistakeError(f"{value!r} is not a card. Give one, or None")


class Fields(Part):
    def _field(self, name: str) -> Field:
        fields: tuple[Field, ...] = self._shape.fields
        for field in fields:
            if field.name == name:
                return field
        near = nearest(name, dir(self), likeness=60)
        mend = f"Did you mean {near[0]}?" if near else "Declare it in the class"
        raise AttributeError(f"{self._shape.name} has no {name!r}. {mend}")

    def __getattr__(self, name: str) -> Any:
        field = self._field(name)
        return read(self._around, self._start + field.at, field.shape)

    def __setattr__(self, name: str, value: Any) -> None:
        field = self._field(name)
        _write(self._around, self._start + field.at, field.shape, value)

    def __dir__(self) -> list[str]:
        return [*(field.name for field in self._shape.fields), *methods_of(type(self))]

    def __repr__(self) -> str:
        values = (f"{field.name}={getattr(self, field.name)!r}" for field in self._shape.fields)
        return f"{self._shape.name}({', '.join(values)})"


class Card(Fields):
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            raise MistakeError("a card equals only a card. Compare one of its columns")
        return self._start == other._start

    def __hash__(self) -> int:
        return self._start

    def __bool__(self) -> bool:
        return self._start != at.CARDS

    def __repr__(self) -> str:
        number, names = coded(self)[0], self._around.card_names
        return names[number] if number < len(names) else f"card {number}"


class _Sequence(Part):
    def _place(self, index: int) -> int:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, index: int) -> Any:
        return read(self._around, self._place(_whole(index)), self._shape.item)

    def __setitem__(self, index: int, value: Any) -> None:
        _write(self._around, self._place(_whole(index)), self._shape.item, value)

    def __iter__(self) -> Iterator[Any]:
        index = 0
        while index < len(self):
            yield self[index]
            index += 1

    def __contains__(self, item: Any) -> bool:
        return self.count(item) > 0

    def __repr__(self) -> str:
        return repr(list(self))

    def count(self, item: Any) -> int:
        found = 0
        for each in self:
            found += each == item
        return found

    def index(self, item: Any) -> int:
        for place in range(len(self)):
            if self[place] == item:
                return place
        raise MistakeError("it does not hold that. Ask with `in` first")


class Items(_Sequence):
    def __len__(self) -> int:
        return int(self._shape.length)

    def _place(self, index: int) -> int:
        if not 0 <= index < len(self):
            raise MistakeError(f"index {index} is out of bounds. Keep it from 0 to {len(self) - 1}")
        return self._start + index * int(self._shape.item.size)


class Pile(_Sequence):
    _shape: PileShape

    def __len__(self) -> int:
        return cell(self, self._start)

    def _place(self, index: int) -> int:
        if not -len(self) <= index < len(self):
            raise MistakeError(
                f"index {index} is out of bounds, in a pile of {len(self)}. Ask len() first"
            )
        return self._start + 1 + index % len(self)

    def append(self, item: Any) -> None:
        start, room = extent(self)
        if start >= at.FIXED:
            raise MistakeError(READ_ONLY)
        if len(self) == room:
            raise MistakeError("the pile is full. Give it more room, as in Pile[int, 200]")
        set_cell(self, start, len(self) + 1)
        self[-1] = item

    def extend(self, items: Any) -> None:
        for item in items:
            self.append(item)

    def pop(self, index: int = -1) -> Any:
        if len(self) == 0:
            raise MistakeError("the pile is empty. Ask len() first")
        start, item = extent(self)[0], self[index]
        for place in range(index % len(self), len(self) - 1):
            self[place] = self[place + 1]
        if start >= at.FIXED:
            raise MistakeError(READ_ONLY)
        set_cell(self, start + len(self), 0)
        set_cell(self, start, len(self) - 1)
        return item

    def remove(self, item: Any) -> None:
        self.pop(self.index(item))

    def clear(self) -> None:
        for _ in range(len(self)):
            self.pop(len(self) - 1)

    def shuffle(self) -> None:
        """A card's luck goes by its place, so a swapped card lands where its forerunner did."""
        key = derive(derive(cell(self, at.LUCK), ~cell(self, at.TURN)), cell(self, at.SHUFFLES))
        set_cell(self, at.SHUFFLES, cell(self, at.SHUFFLES) + 1)
        set_cell(self, at.USES_OF_LUCK, cell(self, at.USES_OF_LUCK) + 1)
        for place in range(1, len(self)):
            other = uniform_below(derive(key, place), place + 1)
            self[place], self[other] = self[other], self[place]


class State(Fields):
    def roll(self, sides: int) -> int:
        """Keyed by the turn, so that one roll more or less changes no later turn's dice."""
        if not 0 < coded(sides)[0] < _MOST_SIDES:
            raise MistakeError("a die needs at least one side. Give a number from 1 up")
        key = derive(derive(cell(self, at.LUCK), cell(self, at.TURN)), cell(self, at.ROLLS))
        set_cell(self, at.ROLLS, cell(self, at.ROLLS) + 1)
        set_cell(self, at.USES_OF_LUCK, cell(self, at.USES_OF_LUCK) + 1)
        return 1 + uniform_below(key, sides)

    def end_turn(self) -> None:
        if cell(self, at.VERDICT) == 0:
            set_cell(self, at.TURN, cell(self, at.TURN) + 1)
            set_cell(self, at.SEAT, cell(self, at.SEATS) - 1 - cell(self, at.SEAT))
            set_cell(self, at.ROLLS, 0)
            set_cell(self, at.SHUFFLES, 0)
            set_cell(self, at.STEPS, 0)

    def win(self, seat: int) -> None:
        if not 0 <= coded(seat)[0] < cell(self, at.SEATS):
            raise MistakeError("there is no such seat. The first is 0")
        if cell(self, at.VERDICT) == 0:
            set_cell(self, at.VERDICT, at.LOSS if seat else at.WIN)

    def lose(self, seat: int) -> None:
        if not 0 <= coded(seat)[0] < cell(self, at.SEATS):
            raise MistakeError("there is no such seat. The first is 0")
        if cell(self, at.VERDICT) == 0:
            set_cell(self, at.VERDICT, at.WIN if seat else at.LOSS)

    def tie(self) -> None:
        if cell(self, at.VERDICT) == 0:
            set_cell(self, at.VERDICT, at.DRAW)

    def offer(
        self, action: int, first: Any = _NO_PART, second: Any = _NO_PART, third: Any = _NO_PART
    ) -> None:
        word, parts, cards = coded(action)[0], 0, 0
        for number, is_card in (coded(first), coded(second), coded(third)):
            if number != _NO_PART:
                if not 0 <= number <= at.PART_MASK:
                    raise MistakeError("an action's number is out of bounds. Give 0 to 32767")
                cards |= is_card << parts
                parts += 1
                word |= number << parts * at.PART_BITS
        is_known = 0 <= action < at.MOST_KINDS
        if not is_known or cell(self, at.PART_COUNTS + action) != 1 + parts + 8 * cards:
            raise MistakeError(
                "this fits none of the `actions`. Give one, and then a card or a number for each "
                "of its {braces}, in their order"
            )
        count = cell(self, at.OFFER_COUNT)
        for place in range(count):
            if cell(self, at.OFFERS + place) == word:
                return
        if count == at.MOST_OFFERS:
            raise MistakeError("more than 512 actions are legal. Split the decision in two")
        set_cell(self, at.OFFERS + count, word)
        set_cell(self, at.OFFER_COUNT, count + 1)

    def feature(self, value: int) -> None:
        count = cell(self, at.FEATURE_COUNT)
        if count == at.MOST_FEATURES:
            raise MistakeError("there are more than 32 features. Give fewer")
        set_cell(self, at.FEATURES + count, coded(value)[0])
        set_cell(self, at.FEATURE_COUNT, count + 1)

    def say(self, text: object) -> None:
        """Compiled rules leave the call out."""
        self._around.said.append(str(text))


def methods_of(kind: type) -> dict[str, Any]:
    return {name: getattr(kind, name) for name in dir(kind) if not name.startswith("_")}
