"""How the search spends a budget: most on the moves, where a rollout gains the most."""

from math import isqrt, sqrt

from policies.summoner_wars.search_state import Heats, SearchState
from policies.summoner_wars.state import MOST_RANKED
from sim.ai.race import MOST_RUNNERS
from sim.games.summoner_wars.engine.state import Phase

_AMPLE = 40  # a budget from which every kind of decision gets rollouts
_DOUBT = 1.0
_INDIFFERENCE = 0.006  # at a budget of 1


def spend(searcher: SearchState, budget: int) -> None:
    effort, state = searcher.effort, searcher.state
    is_ample = budget >= _AMPLE
    runners = min(isqrt(budget) + 1, MOST_RUNNERS)
    effort.searches = True
    effort.beam = runners + 2
    effort.breadth = MOST_RANKED if is_ample else 16 if state.in_duel else 30
    effort.leeway = 5.0 if is_ample else 4.0
    searcher.race.doubt, searcher.race.indifference = _DOUBT, _INDIFFERENCE / sqrt(budget)
    state.harvests = is_ample and not state.in_duel

    def race(first: Phase, last: Phase, heats: tuple[int, int, int, float]) -> None:
        for phase in range(first, last + 1):
            effort.by_phase[phase] = Heats(*heats)  # type: ignore[call-arg]

    few = max(runners // 3, 3)
    race(Phase.MOVE, Phase.MOVE_ENDS, (runners, budget, 1, 4.0))
    if is_ample or state.in_duel:
        share = budget // 4 if is_ample else budget
        race(Phase.SETUP, Phase.MOVE_STARTS, (few, share, 1, 3.0))
    else:
        # Merely playing the moves that follow a summon or an event tells more than its score.
        race(Phase.SETUP, Phase.MOVE_STARTS, (few, 2 * few, 0, 0.5))
    if is_ample:
        race(Phase.ATTACK_STARTS, Phase.ATTACK_ENDS, (few, budget // 4, 1, 4.0))
        race(Phase.BUILD_MAGIC, Phase.HAND_OVER, (few, budget // 8, 1, 6.0))
