"""Consequences that are cheap to work out and hard to learn: odds, reach and the horde's march."""

import math
from typing import Annotated

from sim.games.summoner_wars.abilities.traits import has
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import (
    BOARD,
    FIRST_ROWS,
    NO_SQUARE,
    SQUARE_SLOTS,
    STRIDE,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    row_of,
    sight,
)
from sim.games.summoner_wars.engine.aim import preferred
from sim.games.summoner_wars.engine.combat import attack_dice, hit_face
from sim.games.summoner_wars.engine.marches import flanked_squares, quarry_of, walk_end
from sim.games.summoner_wars.engine.places import blockers_of, life_left
from sim.games.summoner_wars.engine.routes import held_squares
from sim.games.summoner_wars.engine.second.ways import phase_steps
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Mark,
    Phase,
    Side,
    is_duel,
    is_second,
)
from sim.games.summoner_wars.engine.targets import fire_range
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, count_bits, each_bit
from sim.kernel.structs import Array, Float32, Int8, Struct, grid, struct

_FACES = 6
_MOST_DICE = _MOST_LIFE = 12
_CERTAIN = 10_000
_FACE_SLOTS = _FACES + 2


def _at_least(face: int, dice: int, hits: int) -> int:
    good = min(max(_FACES + 1 - face, 0), _FACES)
    ways = (
        math.comb(dice, n) * good**n * (_FACES - good) ** (dice - n) for n in range(hits, dice + 1)
    )
    return int(_CERTAIN * sum(ways) // _FACES**dice)


_AT_LEAST = grid(
    [
        [_at_least(face, dice, hits) for hits in range(_MOST_LIFE + 1)]
        for dice in range(_MOST_DICE + 1)
        for face in range(_FACE_SLOTS)
    ]
)
BySquare = Annotated[Array[Float32], SQUARE_SLOTS]


@struct
class Shooter(Struct):
    reach: int  # 0 in melee
    roll: int  # its dice and the face that they need, as one number
    mean: float  # wounds
    life: int


@struct
class March(Struct):
    """The horde's next turn, if the player did no more and no ability or breach came between."""

    ends: Annotated[Array[Int8], SQUARE_SLOTS]  # for the unit on each square
    horde: Squares
    rows: int  # that its units still have to go, together
    wounds: float  # on all the player's units
    on_summoner: float
    on_marked: float


@struct
class Forecast(Struct):
    # Mean wounds that could fall on each square: from attacks as the units stand, and after a move.
    aimed: Annotated[Array[BySquare], 2]
    within_reach: Annotated[Array[BySquare], 2]
    incoming: BySquare  # from the horde, after its march
    # All of the above is cleared for each decision.
    units: Annotated[Array[Shooter], SQUARE_SLOTS]  # that of no square is for a newcomer
    movers: Squares
    attackers: Squares
    held: Squares
    march: March
    other_march: March


_CLEARED_BYTES = Forecast.units.offset  # type: ignore[attr-defined]


@kernel
def roll_of(dice: int, face: int) -> int:
    return min(dice, _MOST_DICE) * _FACE_SLOTS + min(face, _FACE_SLOTS - 1)


@kernel
def mean_of(roll: int) -> float:
    return roll // _FACE_SLOTS * min(_FACES + 1 - roll % _FACE_SLOTS, _FACES) / _FACES


@kernel
def chance_to_kill(roll: int, life: int) -> float:
    return _AT_LEAST[roll][min(max(life, 1), _MOST_LIFE)] / _CERTAIN


@kernel
def second_face(game: Game, card: Card, target: Card) -> int:
    """The face that a plain die would need to hit about as often as this attacker's symbol."""
    up_to = game.rules.second.faces_up_to
    good = up_to[3] - up_to[1] if game.printed[card].ranged else up_to[4] - up_to[3] + up_to[2]
    counts_specials = target != NO_CARD and has(game, target, Hook.HIT_BY_SPECIALS, card)
    if counts_specials or has(game, card, Hook.HITS_WITH_SPECIALS, target):
        good = up_to[4] - up_to[2]
    return _FACES + 1 - (2 * _FACES * good + up_to[4]) // (2 * up_to[4])


@kernel
def roll_against(game: Game, card: Card, target: Card) -> int:
    if is_second(game):
        return roll_of(attack_dice(game, card, target), second_face(game, card, target))
    face = 1 if has(game, card, Hook.PRECISE, target) else hit_face(game, card, target)
    return roll_of(attack_dice(game, card, target), face)


@kernel
def strikes(game: Game, square: Square, reach: int, occupied: Squares) -> Squares:
    if reach:
        return sight(square, reach, game.rules.diagonal_fire, occupied)
    return adjacent(bit(square))


@kernel
def _strikes_after_moving(game: Game, square: Square, reach: int, steps: int) -> Squares:
    """From all squares at once. Diagonal shots are left out."""
    empty, area = BOARD & ~blockers_of(game), bit(square)
    for _ in range(steps):
        area |= adjacent(area) & empty
    up = down = left = right = area
    struck = 0
    for _ in range(min(max(reach, 1), STRIDE)):
        up, down, left, right = up << STRIDE, down >> STRIDE, left >> 1, right << 1
        struck |= up | down | left | right
        up, down, left, right = up & empty, down & empty, left & empty, right & empty
    return struck & BOARD


@kernel
def _survey_unit(game: Game, forecast: Forecast, side: Side, square: Square) -> None:
    card, unit = game.board[square], forecast.units[square]
    unit.reach, unit.roll = fire_range(game, card), roll_against(game, card, NO_CARD)
    unit.mean, unit.life = mean_of(unit.roll), max(life_left(game, card), 1)
    is_stuck = has(game, card, Hook.IMMOBILE, NO_CARD) or has(
        game, card, Hook.NO_PHASE_MOVE, NO_CARD
    )
    may_move, may_attack = not is_stuck, not has(game, card, Hook.CANNOT_ATTACK, NO_CARD)
    if side == game.active and game.phase < Phase.BUILD_MAGIC:
        marks = game.pieces[card].marks
        has_moves = game.phase < Phase.MOVE or (game.phase == Phase.MOVE and game.moves_left > 0)
        may_move = may_move and has_moves and not marks & Mark.MOVED
        may_attack = may_attack and not marks & Mark.ATTACKED
    forecast.movers |= may_move << square
    forecast.attackers |= may_attack << square
    if not may_attack or side == game.rules.automaton:
        return
    now = strikes(game, square, unit.reach, blockers_of(game))
    for other in each_bit(now & game.occupied):
        forecast.aimed[side][other] += unit.mean
    steps = phase_steps(game, card)[0] if is_second(game) else game.rules.move_range
    later = _strikes_after_moving(game, square, unit.reach, steps * may_move)
    for other in each_bit(now | later):
        forecast.within_reach[side][other] += unit.mean


@kernel
def survey(game: Game, forecast: Forecast) -> None:
    clear_bytes(forecast, _CLEARED_BYTES)
    forecast.movers = forecast.attackers = 0
    for side in range(2):
        for square in each_bit(game.units[side]):
            _survey_unit(game, forecast, side, square)
    if not is_second(game) and not is_duel(game):
        forecast.held = held_squares(game, HORDE) | ~forecast.movers
        foresee_march(game, forecast, forecast.march, NO_SQUARE, NO_SQUARE)


@kernel
def foresee_march(
    game: Game, forecast: Forecast, march: March, origin: Square, marked: Square
) -> None:
    """With a unit of the player's gone from `origin` and put on `marked`, if those are squares.

    The engine's own functions say what bars a step and whom a unit attacks.
    """
    rules, is_actual = game.rules, marked == NO_SQUARE
    friends = (game.units[PLAYER] & ~bit(origin) | bit(marked)) & BOARD
    occupied = (blockers_of(game) & ~bit(origin) | bit(marked)) & BOARD
    summoner = game.pieces[rules.summoners[PLAYER]].square
    summoner = marked if summoner == origin else summoner
    ends, quarry = march.ends, quarry_of(rules.horde_movement, friends, summoner)
    march.horde = march.rows = 0
    for start in each_bit(game.units[HORDE]):
        halts = flanked_squares(rules, friends) | forecast.held & bit(start)
        square = walk_end(start, rules.horde_steps, occupied, halts, quarry)
        occupied ^= bit(start) ^ bit(square)
        ends[start] = square % STRIDE if contains(rules.back_rows[PLAYER], square) else square
        march.horde |= bit(ends[start])
        march.rows += row_of(ends[start])
    march.wounds = march.on_summoner = march.on_marked = 0.0
    for start in each_bit(game.units[HORDE] & forecast.attackers):
        unit = forecast.units[start]
        candidates = strikes(game, ends[start], unit.reach, occupied) & friends
        if candidates:
            target = preferred(rules, ends[start], candidates, summoner)
            march.wounds += unit.mean
            march.on_summoner += unit.mean * (target == summoner)
            march.on_marked += unit.mean * (target == marked)
            forecast.incoming[target] += unit.mean * is_actual


@kernel
def arrivals(march: March, rows: int) -> int:
    """The horde units that end their march on the lowest rows."""
    return count_bits(march.horde & FIRST_ROWS[min(rows, STRIDE)])
