"""Scores passing, moves and attacks on the scratch board, by making them and undoing them."""

from policies.summoner_wars.move_ordering import insert, order_moves
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.score import NEVER, evaluate, evaluate_after_attack
from policies.summoner_wars.state import MOST_RANKED, Candidates, PolicyState, ScratchBoard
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

_ATTACK_LEEWAY = 1.5  # as the state's for moves
_TIE = 1e-10  # passing wins one
_ATTACKER = 0.013  # its square settles only the ties that the target's leaves


@kernel
def is_attack_on_foe(scratch: ScratchBoard, action: Action) -> bool:
    is_on_unit = kind_of(action) == Kind.ATTACK and argument_of(action) == 0
    return is_on_unit and contains(scratch.foes, square_of(action))


@kernel
def is_risky(scratch: ScratchBoard, attack: Action) -> bool:
    """Whether an attack on a foe can be worse than none."""
    unit = scratch.units[card_of(attack)]
    foe = scratch.units[scratch.at[square_of(attack)]].effect
    return unit.hits_others or unit.shoots_over or foe.curse > 0 or foe.revival > 0


@slow_kernel
def rank_on_scratch(
    game: Game, state: PolicyState, ranked: Candidates, breadth: int, with_pass: bool
) -> None:
    """Passing, the attacks and the most promising moves. Follows a survey."""
    ranked.length = 0
    has_moves = False
    is_free = top_frame(game).operation == Operation.TURN
    best = NEVER
    for index in range(game.action_count):
        action = game.actions[index]
        has_moves = has_moves or kind_of(action) == Kind.MOVE
        if is_attack_on_foe(state.scratch, action):
            with_pass = with_pass and (not is_free or is_risky(state.scratch, action))
            state.bar = NEVER if state.is_thorough else best - _ATTACK_LEEWAY
            score = _score_attack(game, state, card_of(action), square_of(action))
            best = max(best, state.plain_score)
            if state.plain_score >= state.bar or not state.consults:
                insert(ranked, MOST_RANKED, index, score)
    state.bar = NEVER
    # With no foe to attack, a wall will do, or a friend that is worth more as magic.
    for index in range(
        game.action_count if state.scratch.spare_targets and not ranked.length else 0
    ):
        action = game.actions[index]
        is_attack = kind_of(action) == Kind.ATTACK and argument_of(action) == 0
        if is_attack and contains(state.scratch.spare_targets, square_of(action)):
            score = _score_attack(game, state, card_of(action), square_of(action))
            insert(ranked, MOST_RANKED, index, score)
    if with_pass or has_moves:
        standing = _score_pass(game, state)
        if with_pass and game.actions[0] == PASS:
            insert(ranked, MOST_RANKED, 0, standing + _TIE)
    if has_moves:
        _rank_moves(game, state, ranked, breadth)


@kernel
def _rank_moves(game: Game, state: PolicyState, ranked: Candidates, breadth: int) -> None:
    """The network is spared the moves that the weights put far behind an earlier one."""
    order_moves(game, state, breadth)
    best = NEVER
    for place in range(state.move_order.moves.length):
        index = state.move_order.moves.indices[place]
        state.bar = best - state.leeway
        score = _score_move(game, state, game.actions[index])
        best = max(best, state.plain_score)
        if score > NEVER:
            insert(ranked, MOST_RANKED, index, score)
    state.bar = NEVER


@kernel
def best_on_scratch(
    game: Game, state: PolicyState, breadth: int, with_pass: bool
) -> tuple[int, float]:
    ranked = state.follow_ups
    rank_on_scratch(game, state, ranked, breadth, with_pass)
    return (ranked.indices[0], ranked.scores[0]) if ranked.length else (0, NEVER)


@kernel
def _score_pass(game: Game, state: PolicyState) -> float:
    scratch = state.scratch
    attacks_left = scratch.attacks_left
    if game.phase == Phase.ATTACK and top_frame(game).operation == Operation.TURN:
        scratch.attacks_left = 0
    score = evaluate(game.rules, state)
    scratch.attacks_left = attacks_left
    return score


@kernel
def _shift(scratch: ScratchBoard, card: Card, square: Square) -> None:
    unit = scratch.units[card]
    both = bit(unit.square) | bit(square)
    scratch.actors ^= both if contains(scratch.actors, unit.square) else 0
    if contains(scratch.foes, unit.square):
        scratch.foes ^= both
    else:
        scratch.friends ^= both
        scratch.holders ^= both if unit.holds else 0
        scratch.specials ^= both if unit.is_special else 0
    scratch.at[square] = card
    unit.square = square


@kernel
def _affected(game: Game, state: PolicyState, mover: Card) -> Squares:
    """The units whose dice or defences a move by this one may change."""
    abilities = game.pieces[mover].abilities
    if abilities & state.placed & state.among_others:
        return state.scratch.actors
    casts = state.scratch.abilities[state.side] & state.auras
    return (
        state.scratch.actors & bit(game.pieces[mover].square)
        if (abilities | casts) & state.placed
        else 0
    )


@kernel
def _score_move(game: Game, state: PolicyState, action: Action) -> float:
    scratch = state.scratch
    card, square = card_of(action), square_of(action)
    unit = scratch.units[card]
    origin = unit.square
    # Where the move may change dice or defences, it is also made on a copy that is only read.
    affected = _affected(game, state, card)
    if affected:
        copy_state(state.after_move, game)
        shift(state.after_move, card, square, number_of(action), game.phase == Phase.MOVE)
        read_again(state.after_move, state, affected)
    _shift(scratch, card, square)
    may_move = unit.may_move
    unit.may_move = may_move and top_frame(game).operation != Operation.TURN
    score = evaluate(game.rules, state)
    unit.may_move = may_move
    _shift(scratch, card, origin)
    read_again(game, state, affected)
    if game.pieces[card].side != state.side:
        return score
    if game.pieces[card].ground and not has(game, card, Hook.SURE_FOOTED, NO_CARD):
        score -= state.magnification * state.scales.tug
    for foe in each_bit(adjacent(bit(square)) & scratch.foes if unit.is_common else 0):
        worth = state.magnification * state.opinions[card].by_life[unit.life]
        score -= scratch.units[scratch.at[foe]].effect.fear * worth
    return score


@kernel
def _score_attack(game: Game, state: PolicyState, card: Card, target: Square) -> float:
    scratch = state.scratch
    unit = scratch.units[card]
    frame = top_frame(game)
    may_attack = unit.may_attack
    attacks_left = scratch.attacks_left
    as_series = False
    if frame.operation == Operation.SCRIPT:
        step = game.rules.steps[frame.cursor]
        as_series = step.times > 1 and step.targets != 0
        price = state.magnification * state.scales.magic * step.magic
    else:
        scratch.attacks_left -= 1
        # Among equals, a unit with no other use goes first, so that the others can react.
        price = state.scales.attack_order * _rival_attacks(game, state, card)
    unit.may_attack = False
    score = evaluate_after_attack(game.rules, state, card, scratch.at[target], as_series)
    unit.may_attack = may_attack
    scratch.attacks_left = attacks_left
    return score - price + tilt(state, target) + _ATTACKER * tilt(state, unit.square)


@kernel
def _rival_attacks(game: Game, state: PolicyState, card: Card) -> int:
    count = -1
    for index in range(game.action_count):
        action = game.actions[index]
        if card_of(action) == card and contains(
            game.units[enemy_of(state.side)], square_of(action)
        ):
            count += 1
    return count
