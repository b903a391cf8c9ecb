"""The heuristic's weights. Their unit is about one point of damage, and none names a card."""

import functools
from typing import Annotated, Any

from sim.contract.policy import Parameter, Weights
from sim.games.eternal.vocabulary import Condition, Effect, Skill, Target, Trigger, word_of
from sim.kernel.structs import Array, Struct, struct

_GENERAL = {
    # A fight: your health when it is over, and the attackers that both sides are left with.
    "health": (0.7, 0.3),
    "margin": (12.0, 4.0),  # below this health,
    "peril": (0.06, 0.04),  # each point short costs this, squared
    "finish": (1.0, 0.6),  # damage gains this as your attack nears Eremot's health,
    "haste": (0.3, 0.4),  # and this with the level clock's urgency
    "lethal": (2.0, 2.0),
    "attacker": (0.0, 0.5),  # beyond its damage
    "flying_attacker": (0.1, 0.15),  # for each damage, like the next two
    "unblockable_attacker": (0.2, 0.2),
    "lifesteal_attacker": (0.6, 0.3),
    "own_reward": (1.0, 1.0),  # of an attacker with an ability for its hit
    "foe_reward": (2.0, 1.0),
    "foe_lifesteal": (1.0, 0.4),
    # A card in the deck.
    "unit": (0.3, 0.6),
    "strength": (1.0, 0.2),
    "defense": (0.2, 0.15),
    "spell": (0.0, 0.5),
    "relic": (2.0, 1.0),  # multiplies its abilities,
    "early_relic": (1.5, 1.0),  # as this does early on
    "early_power": (0.8, 0.5),
    "early_turns": (8.0, 3.0),
    "urgent_draw": (-0.5, 0.6),
    "frail_health": (0.3, 0.3),  # gaining health, once yours is gone
    "kinship": (1.0, 1.5),  # for the share of the deck that shows its influences
    "kin_chance": (2.5, 1.0),  # that share, as the chance of an influence condition
    "before_throne": (0.2, 0.2),  # the chance of the Throne condition, as Seek Powers go
    # Buying.
    "floor": (1.5, 0.8),  # what a card must be worth
    "padding": (0.5, 0.8),  # with urgency, since a thick deck is shuffled less
    "second_buy": (0.9, 0.2),
    "thrift": (0.0, 0.2),  # for each power spent
    "denial": (0.4, 0.3),  # of a row card's threat, once Eremot plays from the row:
    "usual_threat": (3.0, 2.0),  # its worth beyond this,
    "sheltered": (0.4, 0.3),  # times this if other matches lie to its left
    "mercenary": (0.0, 0.7),
    "seek_power": (0.0, 0.7),
    "uncover": (0.0, 1.5),  # for the last Seek Power,
    "throne_cards": (0.3, 0.4),  # and for each Throne ability in the deck
    "warp_fight": (1.0, 0.4),  # what a warped unit does for this turn's fight,
    "warp_abilities": (0.8, 0.4),  # and any warped card's abilities
    "warp_relic": (0.0, 1.5),
    "warp_token": (2.5, 1.2),  # the price of a token, to which the next five add
    "early_token": (0.0, 1.5),
    "urgent_token": (0.0, 1.5),
    "healthy_token": (0.0, 1.5),
    "last_token": (0.5, 1.0),
    "throne_token": (-1.0, 1.0),  # once Refresh works
    # Other choices.
    "thin_below": (3.5, 0.8),  # banish a card worth less,
    "thin_urgency": (1.5, 1.0),  # less this with urgency,
    "thin_deck": (1.0, 1.5),  # and this for a deck of ten, falling as it grows
    "from_hand": (0.7, 0.5),  # of a card's worth, if it is yet to be played
    "row_threat": (0.3, 0.4),  # banishing from the row: for its threat,
    "row_wish": (0.2, 0.4),  # and against its worth
}
# For each point of an ability's amount, or for each use.
_EFFECTS = {
    Effect.POWER: 0.8,
    Effect.HEALTH: 0.5,
    Effect.LOSE_HEALTH: -0.5,
    Effect.DAMAGE: 1.0,
    Effect.DRAW: 1.5,
    Effect.TOKENS: 1.0,  # for each point of their strength
    Effect.REFRESH: 0.7,
    Effect.VOIDBIND: 0.7,
    Effect.ACQUIRE: 1.5,
    Effect.BANISH_ROW: 0.3,
    Effect.SHOW_INFLUENCE: 0.3,
    Effect.DESTROY_RELIC: 0.7,
    Effect.SACRIFICE: -1.5,
    Effect.STRENGTHEN: 0.9,
    Effect.WEAKEN: 0.8,
    Effect.DEFEND: 0.2,
    Effect.GRANT: 1.5,  # times the skill's weight
    Effect.STRIP: 0.2,
    Effect.DESTROY: 3.0,
}
# For each point of a unit's strength.
_SKILLS = {
    Skill.FLYING: 0.2,
    Skill.UNBLOCKABLE: 0.2,
    Skill.ENDURANCE: 0.5,
    Skill.BERSERK: 0.7,
    Skill.LIFESTEAL: 0.5,
    Skill.CANT_BLOCK: -0.2,
}
# These three multiply an ability's worth. What is left out counts 1.
_TARGETS = {
    Target.TWO_UNITS: 1.6,
    Target.OWN_UNITS: 1.8,
    Target.ENEMY_ATTACKERS: 1.3,
    Target.ALL_UNITS: 0.1,
    Target.BOTH_PLAYERS: 0.3,
}
_TRIGGERS = {
    Trigger.THIS_HITS: 0.6,
    Trigger.UNIT_HITS: 1.0,
    Trigger.UNIT_PLAYED: 1.0,
    Trigger.SPELL_PLAYED: 0.5,
}
_CONDITIONS = {
    Condition.INFLUENCE: 0.15,  # to which `kin_chance` adds
    Condition.SPELL: 0.4,
    Condition.POWER: 0.15,
    Condition.UNITS: 0.4,
    Condition.STRENGTH: 0.3,
    Condition.SKILL: 0.3,
}
_TABLES: dict[str, dict[Any, float]] = {
    "effect": _EFFECTS,
    "skill": _SKILLS,
    "target": _TARGETS,
    "trigger": _TRIGGERS,
    "condition": _CONDITIONS,
}


@struct
class Scales(Struct):
    health: float
    margin: float
    peril: float
    finish: float
    haste: float
    lethal: float
    attacker: float
    flying_attacker: float
    unblockable_attacker: float
    lifesteal_attacker: float
    own_reward: float
    foe_reward: float
    foe_lifesteal: float
    unit: float
    strength: float
    defense: float
    spell: float
    relic: float
    early_relic: float
    early_power: float
    early_turns: float
    urgent_draw: float
    frail_health: float
    kinship: float
    kin_chance: float
    before_throne: float
    floor: float
    padding: float
    second_buy: float
    thrift: float
    denial: float
    usual_threat: float
    sheltered: float
    mercenary: float
    seek_power: float
    uncover: float
    throne_cards: float
    warp_fight: float
    warp_abilities: float
    warp_relic: float
    warp_token: float
    early_token: float
    urgent_token: float
    healthy_token: float
    last_token: float
    throne_token: float
    thin_below: float
    thin_urgency: float
    thin_deck: float
    from_hand: float
    row_threat: float
    row_wish: float
    effect: Annotated[Array[float], len(Effect)]
    skill: Annotated[Array[float], len(Skill)]
    target: Annotated[Array[float], len(Target)]
    trigger: Annotated[Array[float], len(Trigger)]
    condition: Annotated[Array[float], len(Condition)]


@functools.cache
def _listed() -> dict[str, tuple[str, int, float]]:
    """For each weight of a table: that table, its place there, and its default."""
    return {
        f"{table}.{word_of(code)}": (table, code, default)
        for table, defaults in _TABLES.items()
        for code, default in defaults.items()
    }


@functools.cache
def parameters() -> dict[str, Parameter]:
    general = {name: Parameter(*numbers) for name, numbers in _GENERAL.items()}
    return general | {
        name: Parameter(default, 0.1 + 0.3 * abs(default))
        for name, (_, _, default) in _listed().items()
    }


def set_scales(scales: Scales, weights: Weights) -> None:
    for name, (default, _) in _GENERAL.items():
        setattr(scales, name, weights.get(name, default))
    for table in _TABLES:
        row = getattr(scales, table)
        row[:] = [1.0] * len(row)
    for name, (table, place, default) in _listed().items():
        getattr(scales, table)[place] = weights.get(name, default)
