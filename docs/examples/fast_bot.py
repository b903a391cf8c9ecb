"""Gives each action a score and takes the best, in machine code."""

from numba import njit


@njit
def choose(view, actions):
    best, best_score = actions[0], 0.0
    for action in actions:
        score = 0.0
        if action.kind == "attack" and not action.target.is_mine:
            score = 9 - action.square.my_row + action.number / action.target.life_left
        elif action.kind == "move" and len(view.foe.units) > 0:
            score = 1 / (1 + action.square.distance_to(view.foe.units[0].square))
        elif action.kind == "summon" and action.square.card is None:
            score = 1 + action.card.cost + view.random()
        elif action.kind == "build" and not action.card.is_unit:
            score = 1
        if score > best_score:
            best, best_score = action, score
    return best
