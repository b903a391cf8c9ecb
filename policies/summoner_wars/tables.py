"""Fills the part of a mind that follows from the cards alone."""

import functools
import math
from collections.abc import Iterable

from policies.summoner_wars.knacks import chance_of, minds_places, read_knack
from policies.summoner_wars.mind import MAGIC_IN_ODDS, MOST_DICE, MOST_LIFE, Mind, Scales
from policies.summoner_wars.scoring import NEVER
from policies.summoner_wars.traits import write_traits
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.abilities import schema
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.state import PLAYER, Rules
from sim.kernel.structs import clone, fields_of

LEEWAY = 2.5


def blank_mind(setup: Setup, breadth: int, leeway: float = LEEWAY) -> Mind:
    mind = clone(_mind_for(setup))
    mind.bar, mind.leeway = NEVER, leeway
    mind.side, mind.in_duel, mind.breadth = setup.seat, setup.opponent is not None, breadth
    mind.is_thorough = mind.in_duel
    return mind


@functools.lru_cache(maxsize=8)  # tuning asks for one set-up again and again
def _mind_for(setup: Setup) -> Mind:
    rules = setup.record.rules
    mind = clone(_blank_mind())
    for index, mechanism in enumerate(rules.mechanisms):
        if not (rules.usable[0] | rules.usable[1]) >> index:
            break
        read_knack(rules, mechanism, mind.knacks[index])
        mind.placed |= minds_places(rules, mechanism) << index
        mind.auras |= (mechanism.aura != 0) << index
        mind.among_others |= bool(mechanism.aura or mechanism.amount.cards) << index
        mind.priced |= (mechanism.magic > 0) << index
        is_steady = not (
            mechanism.condition.is_set or mechanism.amount.per or rules.effects >> index & 1
        )
        mind.changeable |= (mechanism.hook < Hook.PLAYED and not is_steady) << index
        mind.restraining |= mind.changeable & (mechanism.hook >= Hook.RANGED) << index
    for slot in setup.cards:
        write_traits(mind.accumulator.traits[slot], rules, setup.record.printed[slot])
    mind.minds_piles = any(step.verb == Verb.REVEAL for step in rules.steps)
    return mind


@functools.cache
def _blank_mind() -> Mind:
    mind = Mind()
    for face in range(FACES + 2):
        hit = chance_of(face)
        for dice in range(MOST_DICE + 1):
            exactly = [
                math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1)
            ]
            for hits in range(MOST_LIFE + 1):
                # Rounded, so that the last bit of a platform's pow() cannot change a game.
                mind.binomial[face][dice][hits] = round(math.fsum(exactly[hits:]), 12)
    return mind


def set_scales(mind: Mind, weights: Weights) -> None:
    """Those of the other game stay 0."""
    for name in fields_of(Scales).keys() & weights.keys():
        setattr(mind.scales, name, weights[name])
    mind.magnification = 1.0 + mind.scales.intuition / MAGIC_IN_ODDS


def stores_cards(cards: Iterable[CardFacts]) -> bool:
    parts = (part for card in cards for part in parts_of(card.mechanisms))
    return any(isinstance(part, schema.Step) and part.pile == "beneath" for part in parts)


def grants_chances(rules: Rules) -> bool:
    hooks = rules.with_hook[PLAYER]
    chances = hooks[Hook.MAY_SUMMON] | hooks[Hook.ABILITY_DISCOUNT]
    return any(step.gives & (chances | hooks[Hook.INSTEAD_OF_ATTACKING]) for step in rules.steps)
