"""What the file of your own game imports. docs/own-games.md describes it."""

from sim.own_games.declarations import (
    Array,
    Card,
    Hidden,
    PerSeat,
    Pile,
    Private,
    Seat,
    State,
    Token,
    actions,
    between,
    knob,
    metric,
)

__all__ = [
    "Array",
    "Card",
    "Hidden",
    "PerSeat",
    "Pile",
    "Private",
    "Seat",
    "State",
    "Token",
    "actions",
    "between",
    "knob",
    "metric",
]
