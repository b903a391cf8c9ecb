"""A state as a flat list of numbers, cards and piles, as the seat to decide has them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sim.kernel.states.shapes import CardShape, Field, Group, Number, PileShape, Row, Shape, Sight

NEITHER, MINE, THEIRS = range(3)


class Leaf(NamedTuple):
    path: tuple[str, ...]  # the field, and what leads to this inside it, apart from the seat
    shape: Number | CardShape | PileShape
    cells: tuple[int, int]  # for either seat as the one that looks
    owner: int = NEITHER
    sight: Sight = "all"

    @property
    def is_seen(self) -> bool:
        return self.sight == "all" or (self.sight == "owner" and self.owner == MINE)

    @property
    def holds_cards(self) -> bool:
        return isinstance(getattr(self.shape, "item", self.shape), CardShape)

    @property
    def name(self) -> str:
        return " ".join([*[("", "my", "their")[self.owner]] * bool(self.owner), *self.path])


def leaves_of(fields: Iterable[Field], around: Leaf | None = None) -> Iterator[Leaf]:
    for field in fields:
        outer = around or Leaf((), Number(), (0, 0))
        sight = field.sight if outer.sight == "all" or field.sight == "nobody" else outer.sight
        inner = _moved(outer, field.at, field.at)._replace(sight=sight)
        yield from _leaves(field.shape, inner._replace(path=(*outer.path, field.name)))


def _moved(leaf: Leaf, first: int, second: int) -> Leaf:
    return leaf._replace(cells=(leaf.cells[0] + first, leaf.cells[1] + second))


def _leaves(shape: Shape, here: Leaf) -> Iterator[Leaf]:
    if isinstance(shape, Group):
        yield from leaves_of(shape.fields, here)
    elif not isinstance(shape, Row):
        yield here._replace(shape=shape)
    else:
        for index in range(shape.length):
            other = shape.length - 1 - index if shape.is_per_seat else index
            item = _moved(here, index * shape.item.size, other * shape.item.size)
            if shape.is_per_seat and not here.owner:
                item = item._replace(owner=MINE + index)
            else:
                item = item._replace(path=(*here.path, str(index)))
            yield from _leaves(shape.item, item)
