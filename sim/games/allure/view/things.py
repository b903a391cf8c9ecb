"""The names that users' policies read. They are public: docs/allure.md describes them."""

from __future__ import annotations

from collections.abc import Sequence

from sim.kernel.things import BaseAction, BaseView, Thing


class Hex(Thing):
    name: str
    column: int
    height: int
    is_gold: bool
    die: int
    unit: Unit | None

    def distance_to(self, other: Hex) -> int:
        across, up = abs(self.column - other.column), abs(self.height - other.height)
        return across + max(0, (up - across) // 2)

    def __repr__(self) -> str:
        return self.name


class Card(Thing):
    name: str
    kind: str
    gold: int
    power: int
    range: int
    movement: int
    health: int
    mana: int

    def __repr__(self) -> str:
        return self.name


class Keyword(Thing):
    name: str
    number: int


class Unit(Thing):
    card: Card
    hex: Hex
    is_mine: bool
    is_ready: bool
    health_left: int
    mana_left: int
    power: int
    range: int
    movement: int
    health: int
    mana: int
    keywords: Sequence[Keyword]

    def keyword(self, name: str) -> int:
        for keyword in self.keywords:
            if keyword.name == name:
                return keyword.number
        return 0

    def __repr__(self) -> str:
        return f"{self.card} on {self.hex}"


class Side(Thing):
    gold: int
    deck_size: int
    hero: Unit | None
    fountain: Unit
    units: Sequence[Unit]
    market: Sequence[Card]
    held: Sequence[Card]
    graveyard: Sequence[Card]


class View(BaseView):
    round: int
    me: Side
    foe: Side
    hexes: Sequence[Hex]


class Action(BaseAction):
    kind: str
    unit: Unit | None
    hex: Hex | None
    target: Unit | None
    card: Card | None
    ability: str
