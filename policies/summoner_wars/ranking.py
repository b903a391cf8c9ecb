"""Ranks the actions of a decision by the positions that they leave."""

from policies.summoner_wars.build_magic import rank_building
from policies.summoner_wars.duel.outlook import take_stock
from policies.summoner_wars.duel.placements import places_to_try
from policies.summoner_wars.features import describe_holdings, describe_piles
from policies.summoner_wars.move_ordering import insert
from policies.summoner_wars.mulligans import rank_mulligan
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.profiles import forget_last_game
from policies.summoner_wars.scratch_board import is_attack_on_foe, is_risky, rank_on_scratch
from policies.summoner_wars.setbacks import has_had_setback, note_setbacks, recall_setbacks
from policies.summoner_wars.state import MOST_RANKED, Candidates, PolicyState
from policies.summoner_wars.survey import stance_of, survey_board
from policies.summoner_wars.trials import (
    Step,
    is_plain_move,
    is_timed,
    is_to_try,
    needs_trial,
    pass_has_consequences,
    score_by_trial,
)
from sim.ai.network import read_network_in
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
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
from sim.games.summoner_wars.engine.hidden_cards import determinize_for_decision
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Game,
    Mark,
    Operation,
    Phase,
    Pile,
    is_duel,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes, count_bits

_FEWEST_TRIALS = 3
_MOVES_A_TRIAL = 12
_GAME_BYTES = Game.journal.offset  # type: ignore[attr-defined]


@kernel
def prepare(game: Game, state: PolicyState) -> None:
    if not state.sample.card_count:
        for copy in (state.sample, state.trial, state.inner_trial, state.after_move):
            lay_copy(copy, game)
        if state.consults:
            read_network_in(state.accumulator, game.card_count + 1)
    if state.game_key != game.policy_key:
        forget_last_game(game, state)


@kernel
def lay_copy(copy: Game, game: Game) -> None:
    """Give a copy the rules and the cards. `determinize` overwrites all that is secret."""
    copy_bytes(copy, game, _GAME_BYTES)
    copy.keeps_counts = copy.keeps_journal = False


@kernel
def is_own_phase(game: Game, phase: int) -> bool:
    """At one of its choices, and not inside an ability."""
    return game.phase == phase and top_frame(game).operation == Operation.TURN


@slow_kernel
def rank_actions(game: Game, state: PolicyState, step: Step, breadth: int) -> int:
    """Fill `state.candidates`, unless the choice needs no thought, and return the best."""
    ranked = state.candidates
    ranked.length = 0
    if game.phase == Phase.MULLIGAN:
        return rank_mulligan(game, state)
    recall_setbacks(game, state)
    if not is_own_phase(game, Phase.BUILD_MAGIC) and not _has_a_candidate(game, state):
        return 0
    # Every candidate is judged as if it used a move, so that none gains by saving one.
    state.moves_after = game.moves_left - is_own_phase(game, Phase.MOVE)
    if is_own_phase(game, Phase.BUILD_MAGIC):
        rank_building(game, state)
        return ranked.indices[0]
    survey_board(game, state, stance_of(game, state))
    choice = _obvious_attack(game, state)
    if choice:
        return choice
    if state.consults:
        describe_piles(game, state)
        describe_holdings(game, state, NO_CARD)
    if state.in_duel:
        take_stock(game, state)
    rank_on_scratch(game, state, ranked, breadth, not pass_has_consequences(game))
    _rank_by_trial(game, state, step, breadth)
    return ranked.indices[0] if ranked.length else 0


@kernel
def _rank_by_trial(game: Game, state: PolicyState, step: Step, breadth: int) -> None:
    """Of many actions the weights alone pick a few, since the network costs as much again."""
    count = 0
    places = BOARD
    for index in range(game.action_count):
        action = game.actions[index]
        places = places_to_try(game, state, index, places, True) if state.in_duel else places
        is_eventful = not is_plain_move(game, action) and is_to_try(game, action, places)
        is_eventful = is_eventful and not has_had_setback(state, action)
        if is_eventful or (state.harvests and _is_harvest(game, action)):
            state.to_try[count] = index
            count += 1
    if count:
        determinize_for_decision(state.sample, game)
    kept = _FEWEST_TRIALS + breadth // _MOVES_A_TRIAL
    if state.consults and count > kept + 2:
        state.consults, state.is_sifting = False, True
        state.sifted.length = 0
        _try_each(game, state, step, count, state.sifted)
        state.consults, state.is_sifting = True, False
        count = min(kept, state.sifted.length)
        for place in range(count):
            state.to_try[place] = state.sifted.indices[place]
    _try_each(game, state, step, count, state.candidates)
    if count:
        note_setbacks(game, state)


@kernel
def _try_each(game: Game, state: PolicyState, step: Step, count: int, ranked: Candidates) -> None:
    for place in range(count):
        action = game.actions[state.to_try[place]]
        score = score_by_trial(state, action, step) + _liking(game, state, action)
        square = square_of(action) or game.pieces[card_of(action)].square
        score -= tilt(state, square) if square else 0.0
        insert(ranked, MOST_RANKED, state.to_try[place], score)


@kernel
def _is_harvest(game: Game, action: Action) -> bool:
    """An attack that may turn a dying common of the player's into magic, while magic is of use."""
    to_summon = game.size[Pile.HAND + game.seat] + game.size[Pile.DRAW + game.seat]
    if kind_of(action) != Kind.ATTACK or not to_summon:
        return False
    card = game.board[square_of(action)]
    is_own_common = game.pieces[card].side == game.seat and game.printed[card].rank == Rank.COMMON
    return is_own_common and life_left(game, card) == 1


@kernel
def _liking(game: Game, state: PolicyState, action: Action) -> float:
    """For what the evaluation misses about an ability. Once a turn, so that none repeats for it."""
    card = card_of(action)
    is_new_use = kind_of(action) == Kind.USE and not game.pieces[card].used >> number_of(action) & 1
    return state.opinions[card].use if is_new_use else 0.0


@kernel
def _has_a_candidate(game: Game, state: PolicyState) -> bool:
    """Whether anything is on offer beyond the first action and useless attacks on friends."""
    for index in range(1, game.action_count):
        action = game.actions[index]
        if kind_of(action) == Kind.ATTACK:
            target = game.pieces[game.board[square_of(action)]]
            is_prey = is_duel(game) and life_left(game, game.board[square_of(action)]) == 1
            is_prey = is_prey or (state.harvests and _is_harvest(game, action))
            if target.side != game.seat or target.marks & Mark.BORROWED or is_prey:
                return True
        elif kind_of(action) == Kind.MOVE or (
            needs_trial(game, action) and not has_had_setback(state, action)
        ):
            return True
    return False


@kernel
def _obvious_attack(game: Game, state: PolicyState) -> int:
    """An attack that needs no thought: a unit's only use, without risk, with attacks to spare."""
    if not is_own_phase(game, Phase.ATTACK):
        return 0
    scratch = state.scratch
    useful = torn = 0
    for index in range(game.action_count):
        action = game.actions[index]
        attacker = bit(game.pieces[card_of(action)].square) & scratch.actors
        is_use = kind_of(action) == Kind.USE and not has_had_setback(state, action)
        if is_use and attacker and game.rules.mechanisms[number_of(action)].hook <= Hook.ANY_TIME:
            return 0  # it may help the attacks
        if is_use and is_timed(game, action):
            return 0
        if is_use or is_attack_on_foe(scratch, action):
            torn |= useful & attacker
            useful |= attacker
    for place in range(game.action_count if count_bits(useful) <= game.attacks_left else 0):
        index = game.action_count - 1 - place if state.side else place  # the same from either seat
        action = game.actions[index]
        if is_attack_on_foe(scratch, action):
            is_torn = contains(torn, scratch.units[card_of(action)].square)
            if not is_torn and not is_risky(scratch, action):
                return index
    return 0
