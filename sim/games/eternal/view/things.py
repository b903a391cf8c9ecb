"""The names that users' policies read. They are public: docs/eternal.md describes them."""

from __future__ import annotations

from collections.abc import Sequence

from sim.kernel.things import BaseAction, BaseView, Thing


class Card(Thing):
    name: str
    type: str
    cost: int
    strength: int
    defense: int
    can_warp: bool
    is_mine: bool
    is_attacker: bool
    fire: bool
    time: bool
    justice: bool
    primal: bool
    shadow: bool
    flying: bool
    unblockable: bool
    endurance: bool
    berserk: bool
    lifesteal: bool
    cant_block: bool

    def __repr__(self) -> str:
        return self.name


class View(BaseView):
    turn: int
    is_my_turn: bool
    level: int
    health: int
    eremot_health: int
    power: int
    warp_tokens: int
    seek_powers: int
    mercenaries: int
    forge_size: int
    asking: Card | None
    attacker: Card | None
    hand: Sequence[Card]
    deck: Sequence[Card]
    discard: Sequence[Card]
    row: Sequence[Card]
    banished: Sequence[Card]
    in_play: Sequence[Card]
    eremot_in_play: Sequence[Card]


class Action(BaseAction):
    kind: str
    card: Card | None
    effect: str
    choice: str
