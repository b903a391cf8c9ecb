"""What a run of cells stands for."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Sight = Literal["all", "owner", "nobody"]


@dataclass(frozen=True)
class Number:
    kind: Literal["number", "flag", "seat"] = "number"
    words: tuple[tuple[str, int], ...] = ()  # of an enum
    size = 1


class Field(NamedTuple):
    name: str
    at: int  # from the start of what holds it
    shape: "Shape"
    sight: Sight = "all"


@dataclass(frozen=True)
class Group:
    name: str
    fields: tuple[Field, ...]
    size: int
    is_state: bool = False


@dataclass(frozen=True)
class CardShape:
    """Its cell holds the number of a card, whose fields are in the table of cards."""

    name: str
    fields: tuple[Field, ...]
    size = 1

    @property
    def width(self) -> int:
        return 1 + len(self.fields)


@dataclass(frozen=True)
class Row:
    item: "Shape"
    length: int
    is_per_seat: bool = False

    @property
    def size(self) -> int:
        return self.item.size * self.length


@dataclass(frozen=True)
class PileShape:
    """Its length, and then its items from the bottom up."""

    item: Number | CardShape
    room: int

    @property
    def size(self) -> int:
        return 1 + self.room


Shape = Number | Group | CardShape | Row | PileShape
