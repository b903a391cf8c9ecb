"""Turns named weights and a set-up's cards into the tables that the kernels read."""

from policies.allure.parameters import KEYWORDS, MAGNITUDES, SHARED, appeal_name
from policies.allure.state import Opinion, PolicyState, Scales
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.allure.cards.facts import Card
from sim.games.allure.cards.phrases import Ability, Effect
from sim.games.allure.engine.state import FOUNTAIN, HERO, KINDS
from sim.games.allure.engine.wounds import reward_for
from sim.games.allure.setups import abilities_of, cards_of
from sim.games.allure.vocabulary import Aim, Stat, Type, Verb, Whom
from sim.kernel.structs import fields_of

_MOST_COUNTED = 3  # of a keyword, as of an Evasion that stops every shot
_USUAL_POWER, _USUAL_HEALTH = 3, 6
_LEAST_WORTH = 0.1


def form_opinions(state: PolicyState, setup: Setup, given: Weights) -> None:
    weights = {name: parameter.default for name, parameter in SHARED.items()} | dict(given)
    weights |= {name: abs(weights[name]) for name in MAGNITUDES}
    for name in fields_of(Scales):
        setattr(state.scales, name, weights[name])
    for stat, worth in _stat_worths(weights).items():
        state.stats[stat] = worth
    for slot, card in setup.cards.items():
        side, number = divmod(slot, KINDS)
        opinion = state.opinions[side][number]
        opinion.worth = _gear_worth(state, weights, card) if card.is_held else 0.0
        if not card.is_held:
            _judge_unit(state, opinion, weights, card, number)
            is_paid_for = number not in (HERO, FOUNTAIN)  # a hero's bounty varies
            opinion.finish += weights["bounty"] * reward_for(setup.record, card.gold) * is_paid_for
            fresh = opinion.fresh
            fresh.side, fresh.card, fresh.life = side, number, card.health
            fresh.now = setup.record.kingdoms[side].cards[number].stats
        opinion.appeal = opinion.worth + weights.get(appeal_name(card), 0.0)
    for side in range(2):
        for index, ability in enumerate(abilities_of(cards_of(setup, side))):
            state.bolts[side][index] = _bolt(ability)


def _stat_worths(weights: Weights) -> dict[Stat, float]:
    return {
        Stat.POWER: weights["unit_power"] + weights["unit_power_health"] * _USUAL_HEALTH,
        Stat.HEALTH: weights["unit_health"] + weights["unit_power_health"] * _USUAL_POWER,
        Stat.RANGE: weights["unit_reach"] * _USUAL_POWER,
        Stat.MOVEMENT: weights["unit_movement"],
    } | {stat: weights["keyword"] * worth for stat, worth in KEYWORDS.items()}


def _bonus(state: PolicyState, keyword: Effect) -> float:
    is_capped = keyword.stat == Stat.EVASION
    return state.stats[keyword.stat] * min(keyword.amount, _MOST_COUNTED if is_capped else 99)


def _gear_worth(state: PolicyState, weights: Weights, card: Card) -> float:
    bonuses = sum(_bonus(state, keyword) for keyword in card.keywords)
    return weights["gear"] * bonuses + weights["gear_ability"] * bool(card.abilities)


def _judge_unit(
    state: PolicyState, opinion: Opinion, weights: Weights, card: Card, number: int
) -> None:
    a_point = weights["unit_power"] + weights["unit_power_health"] * card.health
    a_point += weights["unit_reach"] * max(card.range - 1, 0)
    worth = weights["unit"] + a_point * card.power + weights["unit_health"] * card.health
    worth += weights["unit_movement"] * card.movement + weights["ability"] * len(card.abilities)
    worth += sum(_bonus(state, keyword) for keyword in card.keywords)
    worth *= {Type.HERO: weights["hero"], Type.STRUCTURE: weights["tower"]}.get(card.type, 1.0)
    opinion.worth = weights["fountain"] if number == FOUNTAIN else max(worth, _LEAST_WORTH)
    share = min(weights["wounds"], 1.0)
    opinion.point, opinion.finish = opinion.worth * share / card.health, opinion.worth * (1 - share)


def _bolt(ability: Ability) -> int:
    if ability.aim not in (Aim.ENEMY, Aim.UNIT):
        return 0
    harms = (e for e in ability.effects if (e.verb, e.whom) == (Verb.DAMAGE, Whom.TARGET))
    return next((effect.amount for effect in harms), 0)
