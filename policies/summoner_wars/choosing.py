"""Picks the action that leaves the best position."""

from policies.summoner_wars.building import wish_to_build
from policies.summoner_wars.duel.outlook import take_stock
from policies.summoner_wars.duel.placing import places_to_try
from policies.summoner_wars.mind import Mind
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.profiles import forget_last_game
from policies.summoner_wars.sketching import best_on_sketch, is_attack_on_foe, is_risky
from policies.summoner_wars.survey import survey
from policies.summoner_wars.trials import (
    Step,
    is_plain_move,
    is_to_try,
    needs_trial,
    pass_has_consequences,
    score_by_trial,
)
from sim.core.kernels import kernel
from sim.core.primitives import copy_bytes, count_bits
from sim.core.structs import size_of
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import BOARD, bit, contains
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.sampling import sample
from sim.games.summoner_wars.engine.state import Game, Mark, Operation, Phase, is_duel

_GAME_BYTES = size_of(Game) - size_of(Game().journal)


@kernel
def choose(game: Game, mind: Mind, step: Step) -> int:
    if not mind.sample.card_count:
        _lay_workspace(game, mind)
    if mind.game_key != game.policy_key:
        forget_last_game(game, mind)
    if game.phase == Phase.BUILD_MAGIC and top_frame(game).operation == Operation.TURN:
        return _choose_magic(game, mind)
    is_opening = game.phase == Phase.SETUP and not mind.in_duel
    if is_opening and mind.opening:
        return mind.opening - 1
    choice = _choose_by_score(game, mind, step) if _has_a_candidate(game) else 0
    if is_opening:
        mind.opening = choice + 1
        forget_last_game(game, mind)  # as in the games that skip this search
    return choice


@kernel
def _lay_workspace(game: Game, mind: Mind) -> None:
    """Give the copies the rules and the cards. `sample` overwrites all that is secret."""
    for copy in (mind.sample, mind.trial, mind.inner_trial, mind.after_move):
        copy_bytes(copy, game, _GAME_BYTES)
        copy.keeps_counts = copy.keeps_journal = False


@kernel
def _choose_by_score(game: Game, mind: Mind, step: Step) -> int:
    survey(game, mind)
    choice = _obvious_attack(game, mind)
    if choice:
        return choice
    if mind.in_duel:
        take_stock(game, mind)
    choice, best = best_on_sketch(game, mind, mind.breadth, not pass_has_consequences(game))
    is_sampled = False
    places = BOARD
    for index in range(game.action_count):
        action = game.actions[index]
        places = places_to_try(game, mind, index, places, True) if mind.in_duel else places
        if not is_plain_move(game, action) and is_to_try(game, action, places):
            if not is_sampled:
                sample(mind.sample, game)
                is_sampled = True
            score = score_by_trial(mind, action, step)
            score += _liking(game, mind, action)
            place = square_of(action) or game.pieces[card_of(action)].square
            score -= tilt(mind, place) if place else 0.0
            if score > best:
                choice, best = index, score
    return choice


@kernel
def _liking(game: Game, mind: Mind, action: Action) -> float:
    """For what the evaluation misses about an ability. Once a turn, so that none repeats for it."""
    card = card_of(action)
    is_new_use = kind_of(action) == Kind.USE and not game.pieces[card].used >> number_of(action) & 1
    return mind.opinions[card].use if is_new_use else 0.0


@kernel
def _has_a_candidate(game: Game) -> bool:
    """Whether anything is on offer beyond the first action and useless attacks on friends."""
    for index in range(1, game.action_count):
        action = game.actions[index]
        if kind_of(action) == Kind.ATTACK:
            target = game.pieces[game.board[square_of(action)]]
            is_prey = is_duel(game) and life_left(game, game.board[square_of(action)]) == 1
            if target.side != game.seat or target.marks & Mark.BORROWED or is_prey:
                return True
        elif kind_of(action) == Kind.MOVE or needs_trial(game, action):
            return True
    return False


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
        attacker = bit(game.pieces[card_of(action)].square) & sketch.actors
        is_use = kind_of(action) == Kind.USE
        if is_use and attacker and game.rules.mechanisms[number_of(action)].hook <= Hook.ANY_TIME:
            return 0  # it may help the attacks
        if is_use or is_attack_on_foe(sketch, action):
            torn |= useful & attacker
            useful |= attacker
    for place in range(game.action_count if count_bits(useful) <= game.attacks_left else 0):
        index = game.action_count - 1 - place if mind.side else place  # the same from either seat
        action = game.actions[index]
        if is_attack_on_foe(sketch, action):
            is_torn = contains(torn, sketch.units[card_of(action)].square)
            if not is_torn and not is_risky(sketch, action):
                return index
    return 0
