"""How the horde uses optional abilities, where `horde.optional_abilities` lets it (S36)."""

from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.vocabulary import Subject, Verb, Wanted
from sim.games.summoner_wars.engine.actions import PASS, Action, Kind, card_of, kind_of
from sim.games.summoner_wars.engine.places import is_on_board
from sim.games.summoner_wars.engine.state import HORDE, Game
from sim.games.summoner_wars.engine.targets import target_of
from sim.kernel.kernels import slow_kernel

_FOR_ITS_OWN = sum(
    1 << verb
    for verb in (Verb.HEAL, Verb.BOOST, Verb.ADD_COUNTERS, Verb.GRANT, Verb.MOVE, Verb.ATTACK)
)


@slow_kernel
def eager_choice(game: Game, step: Step) -> Action:
    """The first option that helps its own side or harms the player's; failing that, the first."""
    is_open = (
        step.subject == Subject.PICK and game.rules.filters[step.cards].friend == Wanted.EITHER
    )
    for index in range(game.action_count):
        action = game.actions[index]
        is_its_own = game.pieces[card_of(action)].side == HORDE
        is_amiss = is_open and is_its_own != (_FOR_ITS_OWN >> step.verb & 1 != 0)
        is_amiss = is_amiss and is_on_board(game, card_of(action))
        if kind_of(action) == Kind.ATTACK:
            is_amiss = is_amiss or game.pieces[target_of(game, action)].side == HORDE
        if action != PASS and not is_amiss:
            return action
    return game.actions[0]
