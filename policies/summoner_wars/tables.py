"""Fills the part of a state that follows from the cards alone."""

import functools
import math
from collections.abc import Iterable

from policies.summoner_wars.ability_effects import chance_of, minds_places, read_effect
from policies.summoner_wars.lasting import read_lasting
from policies.summoner_wars.score import NEVER
from policies.summoner_wars.state import MAGIC_IN_ODDS, MOST_DICE, MOST_LIFE, PolicyState, Scales
from policies.summoner_wars.traits import write_traits
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.abilities import schema
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb, Wanted
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.state import PLAYER, Pile, Rules, Victory
from sim.kernel.structs import clone, fields_of

LEEWAY = 2.5


def blank_state(setup: Setup, breadth: int, leeway: float = LEEWAY) -> PolicyState:
    state = clone(_state_for(setup))
    state.bar, state.leeway = NEVER, leeway
    state.side, state.in_duel, state.breadth = setup.seat, setup.opponent is not None, breadth
    state.is_thorough = state.in_duel
    return state


@functools.lru_cache(maxsize=8)  # tuning asks for one set-up again and again
def _state_for(setup: Setup) -> PolicyState:
    rules = setup.record.rules
    state = clone(_blank_state())
    for index, mechanism in enumerate(rules.mechanisms):
        if not (rules.usable[0] | rules.usable[1]) >> index:
            break
        read_effect(rules, mechanism, state.effects[index])
        state.placed |= minds_places(rules, mechanism) << index
        state.auras |= (mechanism.aura != 0) << index
        is_far = mechanism.aura and rules.filters[mechanism.aura].friend != Wanted.YES
        state.far_auras |= bool(is_far and mechanism.hook <= Hook.DIE_BONUS) << index
        state.among_others |= bool(mechanism.aura or mechanism.amount.cards) << index
        state.priced |= (mechanism.magic > 0) << index
        is_steady = not (
            mechanism.condition.is_set or mechanism.amount.per or rules.effects >> index & 1
        )
        state.changeable |= (mechanism.hook < Hook.PLAYED and not is_steady) << index
        state.restraining |= state.changeable & (mechanism.hook >= Hook.RANGED) << index
    for slot in setup.cards:
        printed = setup.record.printed[slot]
        write_traits(state.accumulator.traits[slot], rules, printed)
        state.of_the_scenario |= printed.abilities if printed.starts_in == Pile.ACTIVE else 0
    state.boss = rules.boss if rules.victory == Victory.BOSS else 0
    read_lasting(rules, state)
    state.minds_piles = any(step.verb == Verb.REVEAL for step in rules.steps)
    return state


@functools.cache
def _blank_state() -> PolicyState:
    state = PolicyState()
    for face in range(FACES + 2):
        hit = chance_of(face)
        for dice in range(MOST_DICE + 1):
            exactly = [
                math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1)
            ]
            for hits in range(MOST_LIFE + 1):
                # Rounded, so that the last bit of a platform's pow() cannot change a game.
                state.binomial[face][dice][hits] = round(math.fsum(exactly[hits:]), 12)
    return state


def set_scales(state: PolicyState, weights: Weights) -> None:
    """Those of the other game stay 0."""
    for name in fields_of(Scales).keys() & weights.keys():
        setattr(state.scales, name, weights[name])
    state.magnification = 1.0 + state.scales.intuition / MAGIC_IN_ODDS


def stores_cards(cards: Iterable[CardFacts]) -> bool:
    parts = (part for card in cards for part in parts_of(card.mechanisms))
    return any(isinstance(part, schema.Step) and part.pile == "beneath" for part in parts)


def grants_chances(rules: Rules) -> bool:
    hooks = rules.with_hook[PLAYER]
    chances = hooks[Hook.MAY_SUMMON] | hooks[Hook.ABILITY_DISCOUNT]
    return any(step.gives & (chances | hooks[Hook.INSTEAD_OF_ATTACKING]) for step in rules.steps)
