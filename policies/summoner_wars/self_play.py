"""What the heuristic does while its value function learns: it notes positions, and it explores."""

from policies.summoner_wars.appraisal import appraise, chance_as_it_stands
from policies.summoner_wars.features import describe_holdings
from policies.summoner_wars.ranking import is_own_phase
from policies.summoner_wars.search_state import SearchState
from policies.summoner_wars.state import PolicyState, Stance
from sim.ai.samples import log_sample
from sim.games.summoner_wars.engine.actions import PASS, Action, Kind, card_of, kind_of
from sim.games.summoner_wars.engine.state import Game, Phase, Pile
from sim.kernel.chance import derive, uniform_below
from sim.kernel.kernels import kernel, slow_kernel

_EXPLORES_ONCE_IN = 12  # decisions
_CURIOSITY = 3.0  # in magic: the most that chance then adds to a score
_STEPS = 1024


@slow_kernel
def study(game: Game, searcher: SearchState, choice: int) -> int:
    """Follows a ranking, and returns the choice to make."""
    key = derive(derive(game.policy_key, game.decisions), searcher.state.side)
    if uniform_below(derive(key, -1), _EXPLORES_ONCE_IN) == 0:
        choice = _explore(searcher, key, choice)
    state = searcher.state
    if is_own_phase(game, Phase.MOVE) or is_own_phase(game, Phase.ATTACK):
        chance_as_it_stands(game, state)
    elif not _behold_kept_hand(game, state, game.actions[choice]):
        return choice
    log_sample(searcher.sample_log[0], state.accumulator, state.boss_odds)
    return choice


@kernel
def _explore(searcher: SearchState, key: int, choice: int) -> int:
    ranked = searcher.state.candidates
    best = ranked.scores[0]
    for place in range(ranked.length):
        score = (
            ranked.scores[place]
            + searcher.state.magnification
            * _CURIOSITY
            * uniform_below(derive(key, place), _STEPS)
            / _STEPS
        )
        if score >= best:
            choice, best = ranked.indices[place], score
    return choice


@kernel
def _behold_kept_hand(game: Game, state: PolicyState, action: Action) -> bool:
    """Put the end of the turn before the accumulator, if this action ends the building of magic.

    Summons, events and building are each judged as if nothing more of their kind followed. So their
    samples come from the start of the moves, and from here.
    """
    is_last = game.size[Pile.HAND + state.side] == 1
    is_last = is_last or game.magic_built + 1 >= game.rules.magic_per_turn
    is_done = action == PASS or (kind_of(action) == Kind.BUILD_MAGIC and is_last)
    if not is_own_phase(game, Phase.BUILD_MAGIC) or not is_done:
        return False
    appraise(game, state, Stance.NOTHING, 0)
    describe_holdings(game, state, card_of(action))
    return True
