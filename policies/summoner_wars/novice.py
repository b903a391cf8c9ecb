"""Plays like someone on their first evening. Copy this file, change it, and give it to --policy.

Each action gets a score and the best one is taken. Passing scores 0.
"""

from collections.abc import Sequence

from numba import njit

from sim.summoner_wars import Action, Card, Square, View

HARMFUL = ("wound", "destroy", "control", "borrow", "attach")
RANGE = 3
HOME_ROW = 3


@njit
def choose(view: View, actions: Sequence[Action]) -> Action:
    best, best_score = actions[0], -1e9
    for action in actions:
        score = score_of(view, action) + 0.01 * view.random()  # chance breaks ties
        if score > best_score:
            best, best_score = action, score
    return best


@njit
def score_of(view: View, action: Action) -> float:
    kind, card, square, target = action.kind, action.card, action.square, action.target
    if card is None:
        return 0.0
    if kind == "move" and square is not None and card.square is not None:
        gain = standing(view, card, square) - standing(view, card, card.square)
        return (gain if card.is_mine else -gain) - 0.1
    if kind == "attack" and target is not None:
        if view.asking is not None and action.number == 0:
            return -1.0  # an ability may offer it again and again
        may_kill = min(action.number / target.life_left, 1.5)
        return -1.0 if target.is_mine else urgency(view, target) + 4 * may_kill
    if kind == "build":
        return -1.0 if is_worth_keeping(view, card) else 1 / (1 + card.cost)
    if kind == "use" and view.asking is None:
        return (
            view.random() - 0.5
        )  # only now and then, so that a free ability cannot go on for ever
    if kind == "choose" and card.square is not None and view.step in HARMFUL:
        return -1.0 if card.is_mine else urgency(view, card)
    if kind == "choose" and card.square is not None:
        return 1.0 if card.is_mine else 0.5
    if kind == "summon" and square is not None and is_as_good(square.card, card):
        return -1.0
    if square is not None:  # summon the dearest unit, or place a wall or the summoner
        return 10 + card.cost + 0.1 * standing(view, card, square)
    return 1.0  # play every event, and accept every offer


@njit
def urgency(view: View, foe: Card) -> float:
    """A summoner first, walls last, and otherwise whoever has come furthest."""
    if foe.square is None or not foe.is_unit:
        return 0.1
    return 12.0 if foe.kind == "summoner" and view.is_duel else 9.0 - foe.square.my_row


@njit
def standing(view: View, card: Card, square: Square) -> float:
    """Best where it can attack an urgent foe and is in its way, or else is near one."""
    best, danger = -20.0, 0
    for foe in view.foe.units:
        if foe.square is not None:
            steps = square.distance_to(foe.square)
            is_in_line = square.column == foe.square.column or square.row == foe.square.row
            can_attack = is_in_line and steps <= (RANGE if card.is_ranged else 1)
            is_in_its_way = square.my_row <= foe.square.my_row
            best = max(best, urgency(view, foe) + is_in_its_way + (4 if can_attack else -steps))
            danger += foe.attack * (is_in_line and steps <= (RANGE if foe.is_ranged else 1))
    if view.is_duel:  # the summoner hides for as long as others can fight
        is_hiding = card.kind == "summoner" and len(view.me.units) > 1
        return -square.my_row - danger if is_hiding else best
    fear = 10 * danger / card.life_left if card.kind == "summoner" else 0
    return best - fear - 1.5 * abs(square.my_row - HOME_ROW)


@njit
def is_as_good(old: Card | None, new: Card) -> bool:
    """Some cards are summoned in place of a unit, and could swap with each other for ever."""
    return old is not None and old.is_unit and old.cost >= new.cost


@njit
def is_worth_keeping(view: View, card: Card) -> bool:
    """A unit that it can soon pay for. An event still in the hand could not be played."""
    return card.is_unit and card.cost <= view.me.magic + (3 if card.kind == "champion" else 0)
