"""Picks the action that leaves the best position.

Moves and attacks are made and undone on the sketch. Everything else, so every ability and event,
is played out by the engine on a sampled copy of the game.
"""

from collections.abc import Callable

from policies.summoner_wars.building import wish_to_build
from policies.summoner_wars.evaluation import evaluate, evaluate_after_attack
from policies.summoner_wars.mind import Mind, Sketch
from policies.summoner_wars.shortlist import shortlist_moves
from policies.summoner_wars.survey import survey
from sim.core.kernels import kernel
from sim.core.primitives import count_bits, each_bit
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import Square, adjacent, bit, contains
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    card_of,
    kind_of,
    square_of,
)
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.dealing import sample
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import (
    HORDE,
    Card,
    Game,
    Operation,
    Outcome,
    Phase,
    Pile,
    copy_state,
)

Step = Callable[[Game, int], None]
_NEVER = -1e30
_FOLLOW_UP_BREADTH = 2
_FOLLOW_UPS = 2  # further choices inside an ability that are weighed before it is used


@kernel
def choose(game: Game, mind: Mind, step: Step) -> int:
    if game.phase == Phase.BUILD_MAGIC:
        return _choose_magic(game, mind)
    survey(game, mind)
    choice = _obvious_attack(game, mind)
    if choice:
        return choice
    choice, best = _best_on_sketch(game, mind, mind.breadth)
    is_sampled = False
    for index in range(game.action_count):
        action = game.actions[index]
        if _needs_trial(game, action):
            if not is_sampled:
                sample(mind.sample, game)
                is_sampled = True
            score = _score_with_follow_ups(mind, action, _floor(game), step)
            if score > best:
                choice, best = index, score
    return choice


@kernel
def _choose_magic(game: Game, mind: Mind) -> int:
    choice = 0
    best = 0.0
    for index in range(game.action_count):
        if kind_of(game.actions[index]) == Kind.BUILD_MAGIC:
            wish = wish_to_build(game, mind, card_of(game.actions[index]))
            if wish > best:
                choice, best = index, wish
    return choice


@kernel
def _obvious_attack(game: Game, mind: Mind) -> int:
    """An attack that needs no thought: a unit's only use, without risk, with attacks to spare."""
    if game.phase != Phase.ATTACK or top_frame(game).operation != Operation.TURN:
        return 0
    sketch = mind.sketch
    useful = torn = 0
    for index in range(game.action_count):
        action = game.actions[index]
        if kind_of(action) == Kind.USE or contains(sketch.foes, square_of(action)):
            attacker = bit(game.pieces[card_of(action)].square) & sketch.actors
            torn |= useful & attacker
            useful |= attacker
    for index in range(game.action_count if count_bits(useful) <= game.attacks_left else 0):
        action = game.actions[index]
        if kind_of(action) == Kind.ATTACK and contains(sketch.foes, square_of(action)):
            unit = sketch.units[card_of(action)]
            foe = sketch.units[sketch.at[square_of(action)]]
            if not (contains(torn, unit.square) or unit.splash or foe.curse or foe.revival):
                return index
    return 0


@kernel
def _needs_trial(game: Game, action: Action) -> bool:
    kind = kind_of(action)
    piece = game.pieces[card_of(action)]
    if kind == Kind.USE and piece.pile == Pile.ATTACHED:
        return game.pieces[piece.host].side != HORDE  # never free a foe
    return kind != Kind.PASS and kind != Kind.MOVE and kind != Kind.ATTACK


@kernel
def _floor(game: Game) -> int:
    """The depth of the stack once the ability in question has run its course."""
    return game.depth - 1 if top_frame(game).operation == Operation.SCRIPT else game.depth


@kernel
def _try(trial: Game, start: Game, action: Action, floor: int, shift: int, step: Step) -> bool:
    """Play an action on a copy of a sampled game; return whether it rolled dice."""
    copy_state(trial, start)
    trial.floor = floor
    trial.dice_shift = shift
    step(trial, action)
    return trial.dice_rolled > start.dice_rolled


@kernel
def _score_as_it_stands(game: Game, mind: Mind) -> float:
    score = 0.0
    if game.outcome:
        score = mind.scales.breach * (1.0 if game.outcome == Outcome.WIN else -1.0)
    survey(game, mind)
    return score + evaluate(game.rules, mind)


@kernel
def _score_with_follow_ups(mind: Mind, action: Action, floor: int, step: Step) -> float:
    """Shifting the dice through all faces gives each die its exact odds."""
    total = 0.0
    for shift in range(FACES):
        rolled = _try(mind.trial, mind.sample, action, floor, shift, step)
        total += _follow_up(mind, floor, step)
        if not rolled:
            return total
    return total / FACES


@kernel
def _follow_up(mind: Mind, floor: int, step: Step) -> float:
    trial = mind.trial
    if not trial.action_count:
        return _score_as_it_stands(trial, mind)
    best = _NEVER
    for _ in range(_FOLLOW_UPS):
        survey(trial, mind)
        choice, best = _best_on_sketch(trial, mind, _FOLLOW_UP_BREADTH)
        for index in range(trial.action_count):
            if _needs_trial(trial, trial.actions[index]):
                score = _score_alone(mind, trial.actions[index], floor, step)
                if score > best:
                    choice, best = index, score
        action = trial.actions[choice]
        if action == PASS or kind_of(action) == Kind.ATTACK:
            break
        dice_rolled = trial.dice_rolled
        step(trial, action)
        if trial.dice_rolled > dice_rolled or not trial.action_count:
            break
    return best


@kernel
def _score_alone(mind: Mind, action: Action, floor: int, step: Step) -> float:
    total = 0.0
    for shift in range(FACES):
        rolled = _try(mind.inner_trial, mind.trial, action, floor, shift, step)
        total += _score_as_it_stands(mind.inner_trial, mind)
        if not rolled:
            return total
    return total / FACES


@kernel
def _best_on_sketch(game: Game, mind: Mind, breadth: int) -> tuple[int, float]:
    """The best of passing, the attacks and the most promising moves."""
    choice = 0
    best = _NEVER
    last_kind = kind_of(game.actions[game.action_count - 1])
    if game.actions[0] == PASS or last_kind == Kind.MOVE:
        standing = _score_pass(game, mind)
        best = standing if game.actions[0] == PASS else best
    shortlist_moves(game, mind, breadth)
    for place in range(mind.shortlist.length):
        index = mind.shortlist.indices[place]
        score = _score_move(
            game, mind, card_of(game.actions[index]), square_of(game.actions[index])
        )
        if score > best:
            choice, best = index, score
    for index in range(game.action_count):
        action = game.actions[index]
        if kind_of(action) == Kind.ATTACK and contains(mind.sketch.foes, square_of(action)):
            score = _score_attack(game, mind, card_of(action), square_of(action))
            if score > best:
                choice, best = index, score
    return choice, best


@kernel
def _score_pass(game: Game, mind: Mind) -> float:
    sketch = mind.sketch
    attacks_left = sketch.attacks_left
    if game.phase == Phase.ATTACK and top_frame(game).operation == Operation.TURN:
        sketch.attacks_left = 0
    score = evaluate(game.rules, mind)
    sketch.attacks_left = attacks_left
    return score


@kernel
def _shift(sketch: Sketch, card: Card, square: Square) -> None:
    unit = sketch.units[card]
    both = bit(unit.square) | bit(square)
    sketch.actors ^= both
    if contains(sketch.foes, unit.square):
        sketch.foes ^= both
    else:
        sketch.friends ^= both
        sketch.holders ^= both if unit.holds else 0
    sketch.at[square] = card
    unit.square = square


@kernel
def _score_move(game: Game, mind: Mind, card: Card, square: Square) -> float:
    sketch = mind.sketch
    unit = sketch.units[card]
    origin = unit.square
    _shift(sketch, card, square)
    score = evaluate(game.rules, mind)
    _shift(sketch, card, origin)
    if game.printed[card].rank == Rank.COMMON:
        for foe in each_bit(adjacent(bit(square)) & sketch.foes):
            score -= sketch.units[sketch.at[foe]].fear * mind.opinions[card].by_life[unit.life]
    return score


@kernel
def _score_attack(game: Game, mind: Mind, card: Card, target: Square) -> float:
    sketch = mind.sketch
    unit = sketch.units[card]
    frame = top_frame(game)
    may_attack = unit.may_attack
    attacks_left = sketch.attacks_left
    as_series = False
    price = 0.0
    if frame.operation == Operation.SCRIPT:
        as_series = game.rules.steps[frame.cursor].times > 1
        price = mind.scales.magic * game.rules.steps[frame.cursor].magic
    else:
        sketch.attacks_left -= 1
        # Among equals, a unit with no other use goes first, so that the others can react.
        price = mind.scales.attack_order * _rival_attacks(game, card)
    unit.may_attack = False
    score = evaluate_after_attack(game.rules, mind, card, sketch.at[target], as_series)
    unit.may_attack = may_attack
    sketch.attacks_left = attacks_left
    return score - price


@kernel
def _rival_attacks(game: Game, card: Card) -> int:
    count = -1
    for index in range(game.action_count):
        action = game.actions[index]
        if card_of(action) == card and contains(game.units[HORDE], square_of(action)):
            count += 1
    return count
