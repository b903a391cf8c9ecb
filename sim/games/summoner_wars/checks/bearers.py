"""Which kinds of card the rules consult for each trait and trigger."""

from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.checks.scopes import (
    CARDS,
    EVENTS,
    RULES,
    SIDES,
    STANDING,
    SUMMONED,
    UNITS,
    WALLS,
    Kinds,
)

ONLY_GIVEN = {Hook.SILENCED, Hook.SPARES_SOURCE, Hook.EFFECT_ENDS}
# The rules read these from the card as printed.
ONLY_PRINTED = {
    Hook.SNARES,
    Hook.SUMMON_NEEDS,
    Hook.SUMMON_REPLACES,
    Hook.PLAYED,
    Hook.INSTEAD_OF_SUMMONING,
}


def _from(first: Hook, last: Hook) -> list[Hook]:
    return [hook for hook in Hook if first <= hook <= last]


_BEARERS: dict[Hook, Kinds] = {
    **dict.fromkeys(_from(Hook.EXTRA_DICE, Hook.PIERCES), UNITS),
    **dict.fromkeys(_from(Hook.RANGED, Hook.IMMOBILE), UNITS),
    **dict.fromkeys(_from(Hook.SURE_FOOTED, Hook.SUMMON_BESIDE), UNITS),
    **dict.fromkeys(_from(Hook.INSTEAD_OF_MOVING, Hook.AS_IT_ATTACKS), UNITS),
    **dict.fromkeys(_from(Hook.BEFORE_MOVED, Hook.AFTER_MOVED), UNITS),
    **dict.fromkeys((Hook.AFTER_ATTACKING, Hook.ABOUT_TO_DESTROY, Hook.ROLLED), UNITS),
    **dict.fromkeys((Hook.PROTECTS, Hook.GATEWAY, Hook.STOPPED_ON), STANDING - {"Vine Wall"}),
    **dict.fromkeys(_from(Hook.EXTRA_CARDS, Hook.REMOVAL_TAX), STANDING | SIDES | RULES),
    **dict.fromkeys(grammar.PRICES, CARDS | SIDES | RULES),
    **dict.fromkeys(_from(Hook.ANY_TURN_STARTS, Hook.TURN_ENDS), STANDING | RULES),
    **dict.fromkeys((Hook.EVENT_PHASE, Hook.OWN_TURN), STANDING | RULES),
    **dict.fromkeys((Hook.INSTEAD_OF_SUMMONING, Hook.SUMMONED), SUMMONED),
    **dict.fromkeys(grammar.WATCHING, CARDS | RULES),
    **dict.fromkeys(_from(Hook.SPECIAL_HITS, Hook.FREE_ATTACK), UNITS),
    **dict.fromkeys((Hook.BLOCKS_SHOTS, Hook.SHORTER_MOVES, Hook.MOBILE), UNITS),
    **dict.fromkeys((Hook.BEFORE_ATTACKING, Hook.TARGETS), UNITS),
    Hook.SUMMON_TO: STANDING | RULES,
    Hook.SUMMON_REPLACES: SUMMONED,
    Hook.RETURNS_TO_HAND: STANDING - {"summoner"},
    Hook.ABILITY_DAMAGE: STANDING | SIDES | RULES,
    Hook.ANY_TIME: CARDS,
    Hook.STEADFAST: STANDING - {"Vine Wall"},
    Hook.SNARES: WALLS,
    Hook.SUMMON_NEEDS: SUMMONED - {"mutation"},
    Hook.PLAYED: EVENTS,
    Hook.DESTROYED: STANDING - {"summoner"},  # the game ends first
}


def bearers_of(hook: Hook) -> Kinds:
    return _BEARERS.get(hook, STANDING)
