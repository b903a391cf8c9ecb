"""Judges a position as it stands."""

from policies.summoner_wars.features import describe_piles
from policies.summoner_wars.score import evaluate
from policies.summoner_wars.state import PolicyState, Stance
from policies.summoner_wars.survey import stance_of, survey_at
from sim.ai.network import chance_from
from sim.ai.samples import worth_of_end
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.kernel.kernels import kernel, slow_kernel


@slow_kernel
def appraise(game: Game, state: PolicyState, stance: int, moves_left: int) -> float:
    """The score of the position as it stands. The accumulator is left holding it."""
    state.moves_after = moves_left
    describe_piles(game, state)
    survey_at(game, state, stance)
    return evaluate(game.rules, state)


@kernel
def chance_as_it_stands(game: Game, state: PolicyState) -> float:
    """Of winning, by the value function alone."""
    if game.outcome:
        return worth_of_end(game.outcome, game.progress, 1 + state.in_duel, state.side)
    is_early = game.phase == Phase.MOVE and not game.moves_made and game.active == state.side
    stance = Stance.MOVE_AND_ATTACK if is_early else stance_of(game, state)
    appraise(game, state, stance, game.moves_left)
    return chance_from(state.odds)
