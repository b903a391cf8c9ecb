"""Picks the action that leaves the best position."""

from policies.summoner_wars.building import wish_to_build
from policies.summoner_wars.mind import Mind
from policies.summoner_wars.profiles import forget_last_game
from policies.summoner_wars.sketching import best_on_sketch, is_attack_on_foe, is_risky
from policies.summoner_wars.survey import survey
from policies.summoner_wars.trials import (
    Step,
    is_plain_move,
    needs_trial,
    pass_has_consequences,
    score_by_trial,
)
from sim.core.kernels import kernel
from sim.core.primitives import count_bits
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import bit, contains
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.dealing import sample
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import HORDE, Game, Mark, Operation, Phase


@kernel
def choose(game: Game, mind: Mind, step: Step) -> int:
    if mind.game_key != game.policy_key:
        forget_last_game(game, mind)
    if game.phase == Phase.BUILD_MAGIC:
        return _choose_magic(game, mind)
    if game.phase == Phase.SETUP and mind.opening:
        return mind.opening - 1
    choice = _choose_by_score(game, mind, step) if _has_a_candidate(game) else 0
    if game.phase == Phase.SETUP:
        mind.opening = choice + 1
        forget_last_game(game, mind)  # as in the games that skip this search
    return choice


@kernel
def _choose_by_score(game: Game, mind: Mind, step: Step) -> int:
    survey(game, mind)
    choice = _obvious_attack(game, mind)
    if choice:
        return choice
    choice, best = best_on_sketch(game, mind, mind.breadth, not pass_has_consequences(game))
    is_sampled = False
    for index in range(game.action_count):
        action = game.actions[index]
        if not is_plain_move(game, action) and needs_trial(game, action):
            if not is_sampled:
                sample(mind.sample, game)
                is_sampled = True
            score = score_by_trial(mind, action, step)
            score += _liking(game, mind, action)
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
    """Whether anything is on offer beyond the first action and attacks on the player's own."""
    for index in range(1, game.action_count):
        action = game.actions[index]
        if kind_of(action) == Kind.ATTACK:
            target = game.pieces[game.board[square_of(action)]]
            if target.side == HORDE or target.marks & Mark.BORROWED:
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
    for index in range(game.action_count if count_bits(useful) <= game.attacks_left else 0):
        action = game.actions[index]
        if is_attack_on_foe(sketch, action):
            is_torn = contains(torn, sketch.units[card_of(action)].square)
            if not is_torn and not is_risky(sketch, action):
                return index
    return 0
