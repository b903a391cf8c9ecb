"""Turns a card's facts into the numbers that the engine reads."""

import functools

from sim.base.names import fold
from sim.games.eternal.engine.effects import MOST_STRENGTH
from sim.games.eternal.engine.state import Ability, Design
from sim.games.eternal.schema import AbilityFacts, CardFacts
from sim.games.eternal.vocabulary import (
    Aim,
    CardType,
    Condition,
    Effect,
    Influence,
    Skill,
    Target,
    Trigger,
    mask_of,
)

_AIMS = {
    "unit": Aim.UNIT,
    "two_units": Aim.UNIT,
    "player": Aim.PLAYER,
    "sacrifice": Aim.OWN_UNIT,
    "destroy_relic": Aim.RELIC,
    "acquire": Aim.ROW_CARD,
    "banish_row": Aim.ROW_CARD,
    "voidbind": Aim.OWN_CARD,
    "show_influence": Aim.INFLUENCE,
}
_NOT_FOR_EREMOT = ("voidbind", "acquire", "refresh")  # E39


@functools.lru_cache(maxsize=1024)
def design_of(card: CardFacts, tokens: tuple[str, ...]) -> Design:
    """`tokens` are the folded names of the designs from 1 up."""
    design = Design()
    design.type, design.cost = CardType[card.type.upper()], card.cost
    design.strength, design.defense = card.strength or 0, card.defense
    design.influence = mask_of(Influence[word.upper()] for word in card.influence)
    design.skills = mask_of(Skill[word.upper()] for word in card.skills)
    design.can_warp, design.ability_count = card.warp, len(card.abilities)
    for index, facts in enumerate(card.abilities):
        ability = design.abilities[index]
        ability.has_alternative = any(a.or_else for a in card.abilities[index + 1 : index + 2])
        ability.token = 1 + tokens.index(fold(facts.token)) if facts.token else 0
        _write_condition(ability, facts)
        _write_effect(ability, facts)
        _write_choice(ability, facts)
        if not facts.or_else:
            design.set_off_by[ability.trigger] |= 1 << index
    return design


def _write_condition(ability: Ability, facts: AbilityFacts) -> None:
    word = facts.condition.upper()
    ability.trigger = Trigger[facts.when.upper()]
    if word in Influence.__members__:
        ability.condition, ability.needs = Condition.INFLUENCE, 1 << Influence[word]
    elif word in Skill.__members__:
        ability.condition, ability.needs = Condition.SKILL, 1 << Skill[word]
    else:
        ability.condition, ability.needs = Condition[word], facts.at_least or 0


def _write_effect(ability: Ability, facts: AbilityFacts) -> None:
    ability.effect = Effect[facts.do.upper()]
    ability.amount = 1 if facts.amount is None else facts.amount
    ability.target = Target[(facts.target or "none").upper()]
    ability.skill = 1 << Skill[facts.skill.upper()] if facts.skill else 0
    ability.types = mask_of([CardType[facts.type.upper()]] if facts.type else CardType)
    ability.up_to = MOST_STRENGTH if facts.up_to is None else facts.up_to
    ability.per_attacker, ability.banishes_this = facts.per_attacker, facts.banishes_this


def _write_choice(ability: Ability, facts: AbilityFacts) -> None:
    """Eremot takes no option that harms itself or helps your units (E41, E45)."""
    is_optional = ability.has_alternative or facts.or_else or facts.banishes_this
    ability.aim = _AIMS.get(facts.do) or _AIMS.get(facts.target or "", Aim.NOTHING)
    ability.waits = facts.picks or is_optional
    ability.is_forced = facts.do == "sacrifice" and not is_optional
    ability.is_good = (facts.do in ("strengthen", "defend", "grant")) != (
        facts.skill == "cant_block"
    )
    wrong_targets = ("enemy_attackers",) if ability.is_good else ("this", "own_units")
    backfires = facts.do in ("lose_health", "sacrifice") or facts.target in wrong_targets
    ability.eremot_skips = (
        facts.eremot_skips or facts.do in _NOT_FOR_EREMOT or (is_optional and backfires)
    )
