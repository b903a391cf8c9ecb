"""A game for one, with a board, piles of numbers, a hidden number and a class of its own."""

from enum import IntEnum

from sim.game_kit import Array, Hidden, Pile, State, Token, actions, knob, metric

STOP, DIG = actions("stop", "dig at {place}")
WORTH = [0, 1, 1, 2, 3]


class Soil(IntEnum):
    FRESH = 0
    DUG = 1


class Pit:
    soil: Soil
    find: int


class Caves(State):
    seats = 1
    board_size = 4, 1
    training_games = 4096

    goal: int = knob(4, 1, 9, "the gold that wins")
    is_safe: bool = knob(False, meaning="no pit caves in")

    pits: Array[Pit, 4]
    stock: Hidden[Pile[int, 5]]
    found: Pile[int, 5]
    trap: Hidden[int]


def deal(game):
    game.stock.extend(WORTH)
    game.stock.shuffle()
    game.trap = game.roll(4) - 1


def determinize(game):
    fresh = [place for place, pit in enumerate(game.pits) if pit.soil == Soil.FRESH]
    game.trap = fresh[game.roll(len(fresh)) - 1] if fresh else 0


def legal_actions(game):
    game.offer(STOP)
    for place, pit in enumerate(game.pits):
        if pit.soil == Soil.FRESH:
            game.offer(DIG, place)


def step(game, action, place):
    if action == STOP or (place == game.trap and not game.is_safe):
        game.progress = 100 * gold(game, 0) // game.goal
        game.lose(0)
        return
    game.found.append(game.stock.pop())
    game.pits[place].soil, game.pits[place].find = Soil.DUG, game.found[-1]
    if gold(game, 0) >= game.goal:
        game.win(0)
    elif all(pit.soil == Soil.DUG for pit in game.pits):
        game.tie()
    game.end_turn()


@metric
def gold(game, seat):
    """Gold found."""
    return sum(game.found)


def draw_board(game):
    for place, pit in enumerate(game.pits):
        if pit.soil == Soil.DUG:
            yield Token(f"Gold {pit.find}", place, 0, 0)
