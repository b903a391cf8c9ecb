"""Spares a trial to an action that lagged far behind earlier in the same phase."""

from policies.summoner_wars.score import NEVER
from policies.summoner_wars.state import MOST_SETBACKS, PolicyState
from sim.games.summoner_wars.engine.actions import PASS, Action, Kind, kind_of
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import Game, Operation
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel

_FAR_BEHIND = 5.0


@kernel
def _has_setbacks(game: Game, state: PolicyState) -> bool:
    return not state.is_thorough and top_frame(game).operation == Operation.TURN


@kernel
def recall_setbacks(game: Game, state: PolicyState) -> None:
    """They carry over only to later decisions, so the same one is always taken alike."""
    setbacks = state.setbacks
    setbacks.recalled = 0
    if not _has_setbacks(game, state):
        return
    key = derive(game.policy_key, game.turn << 8 | game.phase)
    if key != setbacks.phase_key or game.decisions < setbacks.decision:
        setbacks.count = 0
    elif game.decisions == setbacks.decision:
        setbacks.count = setbacks.earlier
    setbacks.phase_key, setbacks.decision = key, game.decisions
    setbacks.recalled = setbacks.earlier = setbacks.count


@kernel
def forget_setbacks(state: PolicyState) -> None:
    state.setbacks.count = state.setbacks.earlier = 0


@kernel
def has_had_setback(state: PolicyState, action: Action) -> bool:
    for place in range(state.setbacks.recalled):
        if state.setbacks.actions[place] == action:
            return True
    return False


@kernel
def note_setbacks(game: Game, state: PolicyState) -> None:
    """Of the ranked actions: against passing, or the best attack, which plans for the others."""
    ranked, setbacks = state.candidates, state.setbacks
    mark = NEVER
    for place in range(ranked.length if _has_setbacks(game, state) else 0):
        action = game.actions[ranked.indices[place]]
        if action == PASS or kind_of(action) == Kind.ATTACK:
            mark = max(mark, ranked.scores[place] - _FAR_BEHIND)
        elif ranked.scores[place] < mark and kind_of(action) != Kind.MOVE:
            setbacks.actions[setbacks.count] = action
            setbacks.count = min(setbacks.count + 1, MOST_SETBACKS)
