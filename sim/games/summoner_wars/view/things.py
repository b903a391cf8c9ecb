"""The names that users' policies read. They are public: docs/own-policies.md describes them."""

from __future__ import annotations

from collections.abc import Sequence

from sim.games.summoner_wars.board import COLUMNS, ROWS
from sim.kernel.things import BaseAction, BaseView, Thing


class Square(Thing):
    name: str
    column: int
    row: int
    my_row: int
    is_blocked: bool
    card: Card | None

    def distance_to(self, other: Square) -> int:
        """In orthogonal steps, whatever stands between."""
        return abs(self.column - other.column) + abs(self.row - other.row)

    def __repr__(self) -> str:
        return self.name


class Card(Thing):
    name: str
    faction: str
    kind: str
    ability: str
    attack: int
    life: int
    cost: int
    is_ranged: bool
    is_unit: bool
    is_mine: bool
    square: Square | None
    life_left: int
    counters: int
    is_boss: bool
    has_moved: bool
    has_attacked: bool
    beneath: Sequence[Card]
    attached: Sequence[Card]

    def __repr__(self) -> str:
        return f"{self.name} on {self.square}" if self.square else self.name


class Side(Thing):
    summoner: Card | None
    units: Sequence[Card]
    walls: Sequence[Card]
    magic: int
    hand_size: int
    draw_size: int
    reserve_size: int
    hand: Sequence[Card]
    magic_pile: Sequence[Card]
    discard_pile: Sequence[Card]
    stash: Sequence[Card]
    next_draws: Sequence[Card]
    active_events: Sequence[Card]


class View(BaseView):
    me: Side
    foe: Side
    squares: Sequence[Square]
    is_duel: bool
    turn: int
    is_my_turn: bool
    phase: str
    moves_left: int
    attacks_left: int
    breaches: int
    asking: Card | None
    step: str
    revealed: Sequence[Card]

    def square_at(self, column: int, row: int) -> Square | None:
        """None if that is off the board."""
        if 1 <= column <= COLUMNS and 1 <= row <= ROWS:
            return self.squares[(row - 1) * COLUMNS + column - 1]
        return None


class Action(BaseAction):
    kind: str
    card: Card | None
    square: Square | None
    target: Card | None
    number: int
