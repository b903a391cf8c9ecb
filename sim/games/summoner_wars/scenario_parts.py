"""What a rules file may add to the solo scenario: pieces, waves and rules (S37-S39)."""

import functools
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from sim.base.errors import InputError, located, tolerated
from sim.base.knobs import Domain, Value
from sim.base.limits import MOST_NAMED
from sim.base.names import fold, shorten
from sim.cardkit.card_files import checked_name
from sim.formats.files import Record, inline_toml, validate
from sim.formats.syntax import parse_cell
from sim.games.summoner_wars.abilities.schema import Mechanism
from sim.games.summoner_wars.abilities.tables import MOST_COUNTERS
from sim.games.summoner_wars.board import SQUARES
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.checks.abilities import check_rule

NONE = "none"
Part = TypeVar("Part", bound=Record)


def _folded(text: object) -> object:
    return fold(text) if isinstance(text, str) else text


def _square(text: object) -> object:
    if isinstance(text, str) and fold(text) not in SQUARES:
        raise ValueError(f"there is no square {shorten(text)!r}. Give one from a1 to f8.")
    return _folded(text)


SquareName = Annotated[str, BeforeValidator(_square)]
SideName = Annotated[Literal["player", "horde"], BeforeValidator(_folded)]
_Counters = Annotated[StrictInt, Field(ge=0, le=MOST_COUNTERS)]


class Standing(Record):
    """A card on the board, here and in a position."""

    square: SquareName
    card: str
    side: SideName
    wounds: Annotated[StrictInt, Field(ge=0, le=1000)] = 0
    under: list[str] = Field(default=[])
    attached: list[str] = Field(default=[])
    counters: dict[str, _Counters] | _Counters = 0  # a number alone is of the kind without a name


class Wave(Record):
    turn: Annotated[StrictInt, Field(ge=1, le=1000)]
    card: str
    squares: list[SquareName] = Field(default=[], max_length=len(SQUARES))
    count: Annotated[StrictInt, Field(ge=1, le=40)] | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if len(set(self.squares)) < len(self.squares):
            raise ValueError("`squares` has one twice. Give each unit its own.")
        if self.count and self.count < len(self.squares):
            raise ValueError(
                f"{self.count} units cannot fill `squares`. Raise `count`, or remove it."
            )
        return self


class Rule(Mechanism):
    """A mechanism that belongs to no card. It is read from the point of view of its `side`."""

    name: str = ""
    side: SideName = "player"

    @classmethod
    def match_keys(cls, data: Any) -> Any:
        data = super().match_keys(data)
        if not isinstance(data, dict):
            return data
        own = "horde" if _folded(data.get("side")) == "horde" else "player"
        return {key: _seen_by(own, value) for key, value in data.items()}

    @property
    def given_keys(self) -> set[str]:
        return super().given_keys - {"name", "side"}

    @model_validator(mode="after")
    def _can_work(self) -> Self:
        if self.used_by:
            raise ValueError("`used_by` does nothing in a rule. Say whose it is with `side`.")
        if self.name:
            with located("name"):
                checked_name(self.name)
        check_rule(self.as_card(0).mechanisms)
        return self

    def as_card(self, number: int) -> CardFacts:
        keys = {key: getattr(self, key) for key in Mechanism.model_fields}
        keys["used_by"] = "horde" if self.side == "horde" else None
        name, mechanisms = self.name or f"Rule {number}", (Mechanism.model_construct(**keys),)
        update = {"rank": "token", "basis": "user", "mechanisms": mechanisms}
        return CardFacts.model_construct(name=name).model_copy(update=update)


def _seen_by(own: str, part: object) -> object:
    """In a rule, a description may name the `player` or the `horde` for a friend or an enemy."""
    if isinstance(part, list):
        return [_seen_by(own, each) for each in part]
    if not isinstance(part, dict):
        return part
    sides = {"player": "enemy", "horde": "enemy"} | {own: "friend"}
    return {
        key: sides.get(fold(value), value)
        if fold(key) == "side" and isinstance(value, str)
        else _seen_by(own, value)
        for key, value in part.items()
    }


class Tables(Domain, Generic[Part]):
    """A list of tables. Its value is that list as one line of TOML."""

    description = "none, or a list of tables"

    def __init__(self, part: type[Part]) -> None:
        self._part = part

    def parse(self, raw: object) -> Value:
        if isinstance(raw, str) and fold(raw) in ("", NONE):
            return NONE
        tables = parse_cell("tables", raw) if isinstance(raw, str) and "{" in raw else raw
        if not isinstance(tables, (list, tuple)):
            raise self.refusal(raw)
        if len(tables) > MOST_NAMED:
            raise InputError(f"more than {MOST_NAMED:,} entries. Give fewer.")
        good = []
        for number, table in enumerate(tables, start=1):
            with tolerated():
                validate(self._part, table, f"entry {number}")
                good.append(table)
        return inline_toml(good) if good else NONE


@functools.lru_cache(maxsize=32)
def parts_in(part: type[Part], value: str) -> list[Part]:
    """Of a knob whose domain is `Tables`."""
    return [] if value == NONE else [validate(part, each) for each in parse_cell("tables", value)]
