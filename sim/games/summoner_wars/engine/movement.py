"""The player's moves (B12).

A move runs in legs. A leg ends on any square where something reacts to the mover; once that is
settled the player may go on. So paths differ only where a card makes them differ.
"""

from enum import auto

from sim.core.kernels import Codes, kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.traits import has, trait, units_with
from sim.games.summoner_wars.abilities.triggers import fire
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    card_of,
    offer,
    offer_squares,
    square_of,
)
from sim.games.summoner_wars.engine.frames import pop, push
from sim.games.summoner_wars.engine.places import empty_squares, is_on_board, relocate
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Frame,
    Game,
    Operation,
    Side,
    enemy_of,
)


class Stage(Codes):
    ARRIVED = auto()
    MAY_GO_ON = auto()


@kernel
def held_squares(game: Game, side: Side) -> Squares:
    """Where a unit of this side cannot move from."""
    return adjacent(units_with(game, enemy_of(side), Hook.HOLDS_ENEMIES))


@kernel
def watchers_of(game: Game, side: Side) -> Squares:
    """The enemies that may react to a step by a unit of this side."""
    return units_with(game, enemy_of(side), Hook.ENEMY_STEPS_BESIDE)


@kernel
def watched_squares(game: Game, card: Card, watchers: Squares) -> Squares:
    """Where one of these enemies reacts to a step by this unit."""
    squares = 0
    for square in each_bit(watchers):
        if trait(game, game.board[square], Hook.ENEMY_STEPS_BESIDE, card):
            squares |= adjacent(bit(square))
    return squares


@kernel
def is_stuck(game: Game, card: Card, held: Squares) -> bool:
    return contains(held, game.pieces[card].square) or has(game, card, Hook.FROZEN)


@kernel
def capped_steps(game: Game, card: Card, steps: int) -> int:
    if has(game, card, Hook.STEP_LIMIT):
        return min(steps, trait(game, card, Hook.STEP_LIMIT, NO_CARD))
    return steps


@kernel
def ordinary_steps(game: Game, card: Card) -> int:
    return game.rules.move_range + trait(game, card, Hook.EXTRA_STEPS, NO_CARD)


@kernel
def phase_steps(game: Game, card: Card) -> int:
    """How far a unit may go with the next move of the movement phase."""
    alone = trait(game, card, Hook.LONE_STEPS, NO_CARD) if game.moves_made == 0 else 0
    return capped_steps(game, card, ordinary_steps(game, card) + alone)


@kernel
def leg_ends(game: Game, card: Card) -> Squares:
    """The squares that a unit cannot pass without stopping."""
    side = game.pieces[card].side
    return held_squares(game, side) | watched_squares(game, card, watchers_of(game, side))


@kernel
def offer_legs(game: Game, card: Card, allowance: int, stops: Squares) -> None:
    """Offer each square in reach once, by its shortest way."""
    unvisited = empty_squares(game)
    frontier = bit(game.pieces[card].square)
    for steps in range(1, allowance + 1):
        frontier = adjacent(frontier) & unvisited
        offer_squares(game, Kind.MOVE, card, frontier, steps)
        unvisited &= ~frontier
        frontier &= ~stops


@kernel
def offer_moves(game: Game, card: Card, allowance: int) -> None:
    if not is_stuck(game, card, held_squares(game, game.pieces[card].side)):
        offer_legs(game, card, allowance, leg_ends(game, card))


@kernel
def step_onto(game: Game, card: Card, square: Square) -> bool:
    """Put a moving unit on a square; return whether an enemy beside it reacts."""
    relocate(game, card, square)
    enemy = enemy_of(game.pieces[card].side)
    if not game.rules.with_hook[enemy][Hook.ENEMY_STEPS_BESIDE]:
        return False
    neighbours = adjacent(bit(square)) & game.units[enemy]
    if not watched_squares(game, card, neighbours):
        return False
    fire(game, neighbours, Hook.ENEMY_STEPS_BESIDE, card)
    return True


@kernel
def begin_move(game: Game, action: Action, allowance: int, in_phase: bool) -> None:
    card = card_of(action)
    frame = push(game, Operation.MOVE, card, NO_CARD, game.pieces[card].side)
    frame.allowance = allowance
    frame.in_phase = in_phase
    walk(game, frame, action)


@kernel
def walk(game: Game, frame: Frame, action: Action) -> None:
    """Make one leg, or stop."""
    frame.stage = Stage.ARRIVED
    if argument_of(action) == 0:
        return
    frame.count += argument_of(action)
    if frame.in_phase and frame.count > ordinary_steps(game, frame.card):
        game.moves_left = 0  # it took the steps that only a lone mover has
    if step_onto(game, frame.card, square_of(action)):
        frame.stage = Stage.MAY_GO_ON


@kernel
def run_move(game: Game, frame: Frame) -> None:
    card = frame.card
    if not is_on_board(game, card):
        pop(game)
        return
    if frame.stage == Stage.MAY_GO_ON:
        offer(game, PASS)
        offer_moves(game, card, frame.allowance - frame.count)
        if game.action_count > 1:
            game.seat = frame.side
            return
        game.action_count = 0
    pop(game)
    if frame.in_phase:
        fire(game, bit(game.pieces[card].square), Hook.AFTER_MOVING, NO_CARD)
