"""A first guess at what pays off only in later turns: counters, long gifts and the stash.

A look at one turn sees nothing in them, and would never pay for one. `learned` corrects the guess
as it adapts.
"""

from policies.summoner_wars.ability_effects import steps_of
from policies.summoner_wars.state import PolicyState
from sim.games.summoner_wars.abilities.effects import reaches, reaches_side
from sim.games.summoner_wars.abilities.grammar import PRICES, RESTRAINTS
from sim.games.summoner_wars.abilities.tables import Mechanism, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Subject, Until, Verb, Wanted, Zone
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.state import Game, Pile, Rules, enemy_of
from sim.kernel.kernels import slow_kernel
from sim.kernel.primitives import each_bit

# In magic.
_A_COUNTER, _A_STASHED_CARD, _A_TURN_OF_A_GIFT, _A_WOUND, _A_DISCOUNT = 0.7, 0.6, 0.5, 1.2, 1.5
_USEFUL_COUNTERS, _FORESEEN_TURNS = 5, 4
_DRAWBACKS = {
    *(Hook.FEWER_DICE, Hook.LESS_LIFE, Hook.SLUGGISH, Hook.IMMOBILE, Hook.CANNOT_ATTACK),
    *(Hook.STEP_LIMIT, Hook.SILENCED, Hook.ALL_OR_NOTHING, Hook.ADJACENT_ONLY, *RESTRAINTS),
    *(Hook.MOVES_ONLY_TO, Hook.CANNOT_PAY, Hook.EVENT_TAX, Hook.SPARES_SOURCE),
}


def read_lasting(rules: Rules, state: PolicyState) -> None:
    for place, step in enumerate(rules.steps):
        is_on_foes = step.subject == Subject.OTHER or rules.filters[step.cards].friend == Wanted.NO
        if step.verb == Verb.ADD_COUNTERS and not state.counter_worths[step.counter]:
            state.counter_worths[step.counter] = -_A_COUNTER if is_on_foes else _A_COUNTER
        if step.gives:
            state.gift_worths[place] = _gift_worth(rules, step)
        is_lasting = state.gift_worths[place] or step.zone in (Zone.STASH, Zone.ENEMY_STASH)
        state.minds_lasting |= bool(is_lasting or step.verb == Verb.ADD_COUNTERS)


def _gift_worth(rules: Rules, step: Step) -> float:
    gifts = [rules.mechanisms[index] for index in each_bit(step.gives)]
    is_long = step.until == Until.GAME or step.turns > 1
    return sum(_worth(rules, gift) for gift in gifts if is_long or gift.hook in PRICES)


def _worth(rules: Rules, gift: Mechanism) -> float:
    if gift.hook in PRICES:
        is_on_foes = rules.filters[gift.which].friend == Wanted.NO
        return (
            _A_DISCOUNT
            * gift.amount.base
            * (1 if is_on_foes == (gift.hook == Hook.COSTS_MORE) else -1)
        )
    steps = steps_of(rules, gift) if gift.hook >= Hook.PLAYED else ()
    wounds = sum(s.amount.base for s in steps if s.verb == Verb.WOUND and s.subject == Subject.SELF)
    if wounds:
        return -_A_WOUND * wounds
    return -_A_TURN_OF_A_GIFT if gift.hook in _DRAWBACKS else _A_TURN_OF_A_GIFT


@slow_kernel
def lasting_worth(game: Game, state: PolicyState) -> float:
    own, other = state.side, enemy_of(state.side)
    worth = _A_STASHED_CARD * (game.size[Pile.STASH + own] - game.size[Pile.STASH + other])
    for square in each_bit(game.occupied):
        card = game.board[square]
        held = 0.0
        for kind in range(game.rules.counter_kinds):
            held += state.counter_worths[kind] * min(game.counters[card][kind], _USEFUL_COUNTERS)
        for index in range(game.effect_count):
            effect = game.effects[index]
            if state.gift_worths[effect.step] and reaches(game, effect, card):
                turns = _FORESEEN_TURNS if effect.until == Until.GAME else effect.turns
                gain = state.gift_worths[effect.step] * min(turns, _FORESEEN_TURNS)
                held += max(gain, -_A_WOUND * life_left(game, card))
        worth += held if game.pieces[card].side == own else -held
    for index in range(game.effect_count):
        effect = game.effects[index]
        sign = int(reaches_side(game, effect, own)) - int(reaches_side(game, effect, other))
        turns = _FORESEEN_TURNS if effect.until == Until.GAME else effect.turns
        worth += sign * state.gift_worths[effect.step] * min(turns, _FORESEEN_TURNS)
    return state.magnification * worth
