"""Whether to keep an opening hand: it is set against some of the hands that might replace it."""

from policies.summoner_wars.appraisal import appraise
from policies.summoner_wars.move_ordering import insert
from policies.summoner_wars.state import MOST_RANKED, PolicyState, Stance
from sim.games.summoner_wars.engine.hidden_cards import determinize
from sim.games.summoner_wars.engine.opening import redraw
from sim.games.summoner_wars.engine.state import Game
from sim.kernel.chance import derive
from sim.kernel.kernels import slow_kernel

_HANDS = 16


@slow_kernel
def rank_mulligan(game: Game, state: PolicyState) -> int:
    moves, total = game.rules.moves_per_turn, 0.0
    for hand in range(_HANDS):
        determinize(state.sample, game, derive(derive(game.policy_key, ~game.decisions), hand))
        redraw(state.sample)
        total += appraise(state.sample, state, Stance.MOVE_AND_ATTACK, moves)
    insert(state.candidates, MOST_RANKED, 0, appraise(game, state, Stance.MOVE_AND_ATTACK, moves))
    insert(state.candidates, MOST_RANKED, 1, total / _HANDS)
    return state.candidates.indices[0]
