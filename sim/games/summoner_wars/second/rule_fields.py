"""Writes the second edition's knobs into the record that the engine reads."""

from itertools import accumulate

from sim.base.errors import InputError
from sim.base.variants import Variant
from sim.games.summoner_wars.board import (
    BOARD,
    FIRST_ROWS,
    SQUARE_NAMES,
    Squares,
    column_of,
    row_of,
)
from sim.games.summoner_wars.engine.state import BOTTOM, CARD_SLOTS, TOP, Rules

FACES = {"melee": 1, "melee_ranged": 3, "ranged_special": 1, "melee_special": 1}  # as `Symbols`
_SHARED = (
    "hand_size moves_per_turn move_range attacks_per_turn fire_range turn_limit reshuffle "
    "friendly_fire opening_hand"
)
_OWN = (
    "magic_cap magic_per_kill magic_per_discard rerolls_per_roll duplicate_active_events "
    "open_discards draw_is_phase"
)


def beyond_the_board(variant: Variant) -> Squares:
    """N1: a smaller board keeps the corner a1."""
    columns, rows = variant["board_columns"], variant["board_rows"]
    return sum(1 << at for at in SQUARE_NAMES if column_of(at) >= columns or row_of(at) >= rows)


def write_second_rules(rules: Rules, variant: Variant) -> None:
    rules.is_second = rules.tracks_all_uses = True
    rules.events_per_turn = rules.magic_per_turn = CARD_SLOTS
    for fields, knobs in ((rules, _SHARED), (rules.second, _OWN)):
        for knob in knobs.split():
            setattr(fields, knob, variant[knob])
    for seat, name in enumerate(("first", "second")):
        magic = min(variant[f"starting_magic_{name}"], variant["magic_cap"])
        rules.second.starting_magic[seat ^ rules.first_side] = magic
    for kind, faces in enumerate(accumulate(variant[f"die.{face}"] for face in FACES), start=1):
        rules.second.faces_up_to[kind] = faces
    if not rules.second.faces_up_to[len(FACES)]:
        raise InputError("the die has no faces. Raise one of the knobs die.*.")
    rules.blocked, rows = beyond_the_board(variant), variant["board_rows"]

    def nearest(side: int, count: int) -> Squares:
        count = min(count, rows)
        return (
            (~FIRST_ROWS[rows - count] if side == TOP else FIRST_ROWS[count])
            & BOARD
            & ~rules.blocked
        )

    for side in (BOTTOM, TOP):
        rules.back_rows[side], rules.halves[side] = nearest(side, 1), nearest(side, rows // 2)
        rules.second.building_squares[side] = nearest(side, variant["build_rows"])
