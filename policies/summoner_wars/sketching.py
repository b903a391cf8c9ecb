"""Scores passing, moves and attacks on the sketch, by making them and undoing them."""

from policies.summoner_wars.mind import MOST_SHORTLISTED, Candidates, Mind, Sketch
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.scoring import NEVER, evaluate, evaluate_after_attack
from policies.summoner_wars.shortlist import insert, shortlist_moves
from policies.summoner_wars.survey import read_again
from sim.games.summoner_wars.abilities.traits import has
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.movement import shift
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Game,
    Operation,
    Phase,
    copy_state,
    enemy_of,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

_ATTACK_LEEWAY = 1.5  # as the mind's for moves
_TIE = 1e-10  # passing wins one
_ATTACKER = 0.013  # its square settles only the ties that the target's leaves


@kernel
def is_attack_on_foe(sketch: Sketch, action: Action) -> bool:
    is_on_unit = kind_of(action) == Kind.ATTACK and argument_of(action) == 0
    return is_on_unit and contains(sketch.foes, square_of(action))


@kernel
def is_risky(sketch: Sketch, attack: Action) -> bool:
    """Whether an attack on a foe can be worse than none."""
    unit = sketch.units[card_of(attack)]
    foe = sketch.units[sketch.at[square_of(attack)]].knack
    return unit.splash > 0 or unit.shoots_over or foe.curse > 0 or foe.revival > 0


@slow_kernel
def rank_on_sketch(
    game: Game, mind: Mind, ranked: Candidates, breadth: int, with_pass: bool
) -> None:
    """Passing, the attacks and the most promising moves. Follows a survey."""
    ranked.length = 0
    has_moves = False
    is_free = top_frame(game).operation == Operation.TURN
    best = NEVER
    for index in range(game.action_count):
        action = game.actions[index]
        has_moves = has_moves or kind_of(action) == Kind.MOVE
        if is_attack_on_foe(mind.sketch, action):
            with_pass = with_pass and (not is_free or is_risky(mind.sketch, action))
            mind.bar = NEVER if mind.is_thorough else best - _ATTACK_LEEWAY
            score = _score_attack(game, mind, card_of(action), square_of(action))
            best = max(best, mind.plain_score)
            if mind.plain_score >= mind.bar or not mind.consults:
                insert(ranked, MOST_SHORTLISTED, index, score)
    mind.bar = NEVER
    # With no foe to attack, a wall will do, or a friend that is worth more as magic.
    for index in range(game.action_count if mind.sketch.spare_targets and not ranked.length else 0):
        action = game.actions[index]
        is_attack = kind_of(action) == Kind.ATTACK and argument_of(action) == 0
        if is_attack and contains(mind.sketch.spare_targets, square_of(action)):
            score = _score_attack(game, mind, card_of(action), square_of(action))
            insert(ranked, MOST_SHORTLISTED, index, score)
    if with_pass or has_moves:
        standing = _score_pass(game, mind)
        if with_pass and game.actions[0] == PASS:
            insert(ranked, MOST_SHORTLISTED, 0, standing + _TIE)
    if has_moves:
        _rank_moves(game, mind, ranked, breadth)


@kernel
def _rank_moves(game: Game, mind: Mind, ranked: Candidates, breadth: int) -> None:
    """The network is spared the moves that the weights put far behind an earlier one."""
    shortlist_moves(game, mind, breadth)
    best = NEVER
    for place in range(mind.shortlist.moves.length):
        index = mind.shortlist.moves.indices[place]
        mind.bar = best - mind.leeway
        score = _score_move(game, mind, game.actions[index])
        best = max(best, mind.plain_score)
        if score > NEVER:
            insert(ranked, MOST_SHORTLISTED, index, score)
    mind.bar = NEVER


@kernel
def best_on_sketch(game: Game, mind: Mind, breadth: int, with_pass: bool) -> tuple[int, float]:
    ranked = mind.follow_ups
    rank_on_sketch(game, mind, ranked, breadth, with_pass)
    return (ranked.indices[0], ranked.scores[0]) if ranked.length else (0, NEVER)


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
    sketch.actors ^= both if contains(sketch.actors, unit.square) else 0
    if contains(sketch.foes, unit.square):
        sketch.foes ^= both
    else:
        sketch.friends ^= both
        sketch.holders ^= both if unit.holds else 0
        sketch.specials ^= both if unit.is_special else 0
    sketch.at[square] = card
    unit.square = square


@kernel
def _affected(game: Game, mind: Mind, mover: Card) -> Squares:
    """The units whose dice or defences a move by this one may change."""
    abilities = game.pieces[mover].abilities
    if abilities & mind.placed & mind.among_others:
        return mind.sketch.actors
    casts = mind.sketch.abilities[mind.side] & mind.auras
    return (
        mind.sketch.actors & bit(game.pieces[mover].square)
        if (abilities | casts) & mind.placed
        else 0
    )


@kernel
def _score_move(game: Game, mind: Mind, action: Action) -> float:
    sketch = mind.sketch
    card, square = card_of(action), square_of(action)
    unit = sketch.units[card]
    origin = unit.square
    # Where the move may change dice or defences, it is also made on a copy that is only read.
    affected = _affected(game, mind, card)
    if affected:
        copy_state(mind.after_move, game)
        shift(mind.after_move, card, square, number_of(action), game.phase == Phase.MOVE)
        read_again(mind.after_move, mind, affected)
    _shift(sketch, card, square)
    may_move = unit.may_move
    unit.may_move = may_move and top_frame(game).operation != Operation.TURN
    score = evaluate(game.rules, mind)
    unit.may_move = may_move
    _shift(sketch, card, origin)
    read_again(game, mind, affected)
    if game.pieces[card].side != mind.side:
        return score
    if game.pieces[card].ground and not has(game, card, Hook.SURE_FOOTED, NO_CARD):
        score -= mind.magnification * mind.scales.tug
    for foe in each_bit(adjacent(bit(square)) & sketch.foes if unit.is_common else 0):
        worth = mind.magnification * mind.opinions[card].by_life[unit.life]
        score -= sketch.units[sketch.at[foe]].knack.fear * worth
    return score


@kernel
def _score_attack(game: Game, mind: Mind, card: Card, target: Square) -> float:
    sketch = mind.sketch
    unit = sketch.units[card]
    frame = top_frame(game)
    may_attack = unit.may_attack
    attacks_left = sketch.attacks_left
    as_series = False
    if frame.operation == Operation.SCRIPT:
        step = game.rules.steps[frame.cursor]
        as_series = step.times > 1 and step.targets != 0
        price = mind.magnification * mind.scales.magic * step.magic
    else:
        sketch.attacks_left -= 1
        # Among equals, a unit with no other use goes first, so that the others can react.
        price = mind.scales.attack_order * _rival_attacks(game, mind, card)
    unit.may_attack = False
    score = evaluate_after_attack(game.rules, mind, card, sketch.at[target], as_series)
    unit.may_attack = may_attack
    sketch.attacks_left = attacks_left
    return score - price + tilt(mind, target) + _ATTACKER * tilt(mind, unit.square)


@kernel
def _rival_attacks(game: Game, mind: Mind, card: Card) -> int:
    count = -1
    for index in range(game.action_count):
        action = game.actions[index]
        if card_of(action) == card and contains(game.units[enemy_of(mind.side)], square_of(action)):
            count += 1
    return count
