"""How a card file describes an ability: a list of mechanisms, each a trait or a trigger."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from sim.core.files import Record
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb

Pile = Literal["draw", "hand", "magic", "discard", "enemy_magic", "enemy_discard"]
Node = TypeVar("Node")


class Number(NamedTuple):
    low: int
    high: int
    meaning: str


# Every number in an ability has one of these keys, and each becomes a knob of its card.
NUMBERS = {
    "cards": Number(0, 20, "cards that it takes"),
    "dice": Number(0, 20, "dice that it adds or cancels"),
    "discount": Number(0, 30, "magic saved for each unit given up"),
    "magic": Number(0, 30, "magic that it costs to use"),
    "max_cost": Number(0, 30, "the highest summon cost that it can pick"),
    "moves": Number(0, 20, "extra units that may move"),
    "roll": Number(1, 7, "the lowest face that counts (7: none does)"),
    "spaces": Number(0, 12, "its number of spaces"),
    "times": Number(1, 20, "cards that it acts on, at most"),
    "within": Number(1, 12, "how many spaces it reaches"),
    "wounds": Number(0, 30, "its number of wounds"),
}


class Cards(Record):
    """Which cards are meant: on the board, unless `in` names piles."""

    side: Literal["friend", "enemy"] | None = None
    ranks: tuple[Literal["summoner", "champion", "common", "unit", "wall"], ...] = Field(
        (), alias="is"
    )
    faction: str | None = None
    name: str | None = None
    max_cost: int | None = None
    adjacent: bool = False
    within: int | None = None
    line: Literal["clear", "any"] | None = None
    beside: Literal["wall", "own_wall"] | None = None
    in_enemy_half: bool = False
    sturdiest: bool = False
    piles: tuple[Pile, ...] = Field((), alias="in", max_length=2)


class Condition(Record):
    itself: Cards | None = Field(None, alias="self")
    other: Cards | None = None
    none: Cards | None = None
    outnumbered: bool = False
    by_attack: bool = False
    other_survived: bool = False


class Amounts(Record):
    """The names that a trait's or a step's main number can have."""

    cards: int | None = None
    dice: int | None = None
    discount: int | None = None
    moves: int | None = None
    spaces: int | None = None
    within: int | None = None
    wounds: int | None = None
    roll: int | None = None  # last: beside another number it is a chance, not the amount

    @property
    def amount(self) -> int | None:
        given = (getattr(self, key) for key in Amounts.model_fields)
        return next((number for number in given if number is not None), None)


class Step(Amounts):
    do: str
    card: Literal["self", "other", "picked"] = "self"
    pick: Cards | None = None
    all: Cards | None = None
    times: int | Literal["all"] | None = None
    optional: bool = False
    magic: int | None = None
    free: bool = False
    through: bool = False
    to: Literal["beside_wall", "vacated", "beside_other", "below_other"] | None = None
    pile: Pile | None = None
    gives: tuple["Mechanism", ...] = ()

    @property
    def verb(self) -> Verb:
        return Verb[self.do.upper()]

    @property
    def asks(self) -> bool:
        """Whether its user has something to choose."""
        picks_square = self.to in ("beside_wall", "beside_other")
        aims = self.verb in (Verb.MOVE, Verb.ATTACK)
        return self.optional or self.pick is not None or picks_square or aims

    @model_validator(mode="after")
    def _verb_exists(self) -> Self:
        if self.do.upper() not in Verb.__members__:
            raise ValueError(f"no step is called {self.do!r}")
        return self


class Mechanism(Amounts):
    trait: str | None = None
    when: str | None = None
    condition: Condition | None = Field(None, alias="if")
    steps: tuple[Step, ...] = ()
    optional: bool = False
    once_a_turn: bool = False
    at_once: bool = False
    magic: int | None = None
    used_by: Literal["player", "horde", "both"] | None = None

    @property
    def hook(self) -> Hook:
        return Hook[(self.trait or self.when or "").upper()]

    @property
    def works_for_player(self) -> bool:
        return self.used_by != "horde"

    @property
    def works_for_horde(self) -> bool:
        """S19: no movement ability, and nothing that needs a choice or a payment."""
        if self.used_by:
            return self.used_by != "player"
        needs_a_mind = self.optional or self.magic or any(s.asks or s.magic for s in self.steps)
        return not needs_a_mind and self.hook not in (Hook.EXTRA_STEPS, Hook.LONE_STEPS)

    @model_validator(mode="after")
    def _is_a_trait_or_a_trigger(self) -> Self:
        hook = Hook.__members__.get((self.trait or self.when or "").upper())
        if hook is None or (hook >= Hook.PLAYED) != bool(self.when and self.steps):
            raise ValueError("give either a known `trait`, or a known `when` with its `steps`")
        return self


Step.model_rebuild()
Ability = tuple[Mechanism, ...]


def _walk(node: Any) -> Iterator[tuple[str, int]]:
    if isinstance(node, tuple):
        for item in node:
            yield from _walk(item)
    elif isinstance(node, Record):
        for key, value in node:
            if key in NUMBERS and isinstance(value, int):
                yield key, value
            else:
                yield from _walk(value)


def numbers_of(ability: Ability) -> dict[tuple[str, int], str]:
    """A name for each number in an ability: its key, counted if the key has several values."""
    names: dict[tuple[str, int], str] = {}
    for key, value in _walk(ability):
        earlier = sum(known == key for known, _ in names)
        names.setdefault((key, value), f"{key}_{earlier + 1}" if earlier else key)
    return names


def with_numbers(node: Node, new_value: Callable[[str, int], int]) -> Node:
    """A copy of an ability with each number replaced."""
    if isinstance(node, tuple):
        return tuple(with_numbers(item, new_value) for item in node)  # type: ignore[return-value]
    if not isinstance(node, Record):
        return node
    return node.model_copy(
        update={
            key: new_value(key, value)
            if key in NUMBERS and isinstance(value, int)
            else with_numbers(value, new_value)
            for key, value in node
        }
    )
