"""Writes a variant's knobs into the record that the engine reads."""

from collections.abc import Sequence

from sim.base.errors import InputError
from sim.base.variants import Variant
from sim.games.summoner_wars.board import (
    BOARD,
    FIRST_ROWS,
    RAYS,
    ROWS,
    SQUARE_NAMES,
    Direction,
    Squares,
    bit,
    row_of,
    squares_called,
)
from sim.games.summoner_wars.engine.aim import AT_NOTHING, AT_SUMMONER
from sim.games.summoner_wars.engine.state import (
    CARD_SLOTS,
    HORDE,
    HORDE_DIRECTIONS,
    PLAYER,
    Movement,
    Rules,
    Victory,
)
from sim.games.summoner_wars.knobs import ANY
from sim.kernel.primitives import each_bit, highest_bit, lowest_bit

# Knobs that are fields of the same name.
_BASE_KNOBS = (
    "hand_size moves_per_turn move_range attacks_per_turn fire_range hit_on turn_limit "
    "reshuffle diagonal_fire friendly_fire opening_hand mulligans"
)
_SOLO_KNOBS = (
    "breaches_allowed horde.reserve horde.steps horde.entry_steps horde.wave horde.late_wave "
    "horde.flank_blocks horde.attacks_walls horde.possessed_count horde.possess_on_entry "
    "horde.optional_abilities survive_turns"
)
_DUEL_KNOBS = "opening_handicap opening_moves"


def write_rules(rules: Rules, variant: Variant) -> None:
    is_solo = rules.automaton == HORDE
    for knob in f"{_BASE_KNOBS} {_SOLO_KNOBS if is_solo else _DUEL_KNOBS}".split():
        setattr(rules, knob.replace(".", "_"), variant[knob])
    for knob in ("events_per_turn", "magic_per_turn"):
        setattr(rules, knob, CARD_SLOTS if variant[knob] == ANY else variant[knob])
    rules.blocked = squares_called(variant["blocked_squares"])
    room = BOARD & ~rules.blocked
    bottom, top = (row_of(end(room)) if room else 0 for end in (lowest_bit, highest_bit))
    if bottom == top:
        raise InputError("blocked_squares leaves fewer than two rows open. Block fewer.")
    for side, row in ((PLAYER, bottom), (HORDE, top)):
        rules.back_rows[side] = FIRST_ROWS[row + 1] & ~FIRST_ROWS[row] & room
    home_rows = min(bottom + variant["home_rows"], top) if is_solo else ROWS // 2
    rules.halves[PLAYER] = FIRST_ROWS[home_rows]
    rules.halves[HORDE] = BOARD & ~FIRST_ROWS[home_rows]
    if is_solo:
        _write_squares(rules, variant)
        _write_horde(rules, variant)


def named(squares: Squares) -> str:
    return ", ".join(SQUARE_NAMES[square] for square in each_bit(squares))


def _write_squares(rules: Rules, variant: Variant) -> None:
    """S35: on a smaller board they move in with its edges."""
    home, start = rules.halves[PLAYER] & ~rules.blocked, variant["start_square"]
    rules.start_squares = home if start == ANY else home & squares_called([start])
    if start in variant["blocked_squares"]:
        raise InputError(f"start_square: {start} is one of the blocked_squares. Name another.")
    if not rules.start_squares:
        raise InputError(
            f"start_square: {start} is outside the player's half. Give a square of rows "
            f"{row_of(lowest_bit(home)) + 1} to {row_of(highest_bit(home)) + 1}."
        )
    rules.summon_squares = squares_called(variant["summon_squares"])
    if "summon_squares" not in variant.changes:
        back_row = rules.back_rows[PLAYER]
        rules.summon_squares = bit(lowest_bit(back_row)) | bit(highest_bit(back_row))
    if lost := rules.summon_squares & rules.blocked:
        raise InputError(f"summon_squares: blocked_squares has {named(lost)} too. Name others.")
    feet = each_bit(squares_called(f"{column}1" for column in variant["horde.entry_columns"]))
    rules.entry_squares = sum(RAYS[foot][Direction.UP] for foot in feet) & rules.back_rows[HORDE]
    if not rules.entry_squares:
        raise InputError("horde.entry_columns: the top of each is blocked. Name other columns.")


def _write_horde(rules: Rules, variant: Variant) -> None:
    rules.victory = Victory[variant["victory"].upper()]
    rules.horde_movement = Movement[variant["horde.movement"].upper()]
    rules.horde_wave_count = len(variant["horde.waves"])
    for turn, size in enumerate(variant["horde.waves"]):
        rules.horde_waves[turn] = size
    for half, (middle, edge) in enumerate([("RIGHT", "LEFT"), ("LEFT", "RIGHT")]):
        for index, aim in enumerate(_aims(variant["horde.target_order"], middle, edge)):
            rules.horde_aims[half][index] = aim


def _aims(order: Sequence[str], middle: str, edge: str) -> list[int]:
    """S15, for one half of the columns."""
    straight: dict[str, int] = {
        "summoner": AT_SUMMONER,
        "below": Direction.DOWN,
        "middle": Direction[middle],
        "edge": Direction[edge],
        "above": Direction.UP,
    }
    diagonals = [Direction[f"{way}_{side}"] for way in ("DOWN", "UP") for side in (middle, edge)]
    aims = [*(straight[name] for name in order), *diagonals]
    return aims + [AT_NOTHING] * (HORDE_DIRECTIONS - len(aims))
