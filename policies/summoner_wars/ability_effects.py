"""Reads from a mechanism's steps, never from a card's name, what it means for the evaluation."""

import itertools
from collections.abc import Iterator

from policies.summoner_wars.state import AbilityEffect
from sim.games.summoner_wars.abilities.tables import Filter, Mechanism, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Line, Measure, Rank, Subject, Verb
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.state import HORDE, Rules

_CONDITIONAL = 0.3  # how often an extra attack with a condition comes about
_PRICED = 0.7  # and how often one with a price is wanted
_USUAL_HIT_CHANCE = 2 / 3
_LEAP = 2  # what a placement in place of a move is worth, in steps
_FIGHTING = (Hook.EXTRA_DICE, Hook.FEWER_DICE, Hook.DIE_BONUS, Hook.WOUNDED_ON, Hook.CANNOT_ATTACK)
_MOVEMENT = (Measure.STEPS, Measure.PHASE_STEPS, Measure.MOVED, Measure.CROSSED_VINE)


def chance_of(face: int) -> float:
    """That a die shows this face or more."""
    return min(1.0, (FACES + 1 - face) / FACES)


def steps_of(rules: Rules, mechanism: Mechanism) -> Iterator[Step]:
    steps = (rules.steps[index] for index in itertools.count(mechanism.first_step))
    return itertools.takewhile(lambda step: step.verb != Verb.END, steps)


def _allows_commons(wanted: Filter) -> bool:
    return not wanted.ranks or bool(wanted.ranks >> Rank.COMMON & 1)


def minds_places(rules: Rules, mechanism: Mechanism) -> bool:
    """Whether a move can change what this mechanism does for an attack or a defence."""
    if mechanism.hook not in (*_FIGHTING, Hook.RANGED, Hook.REACH):
        return False
    itself = rules.filters[mechanism.condition.itself]
    measures = [mechanism.amount.per, *(test.measure for test in itself.tests)]
    is_near_others = mechanism.aura or mechanism.amount.cards or mechanism.condition.any
    return bool(is_near_others or itself.is_positional or any(m in _MOVEMENT for m in measures))


def read_effect(rules: Rules, mechanism: Mechanism, effect: AbilityEffect) -> None:
    if mechanism.hook < Hook.PLAYED:
        _read_trait(rules, mechanism, effect)
    else:
        _read_trigger(rules, mechanism, effect)


def _read_trait(rules: Rules, mechanism: Mechanism, effect: AbilityEffect) -> None:
    """Dice that depend on the target are guessed here; the engine counts the others."""
    target = rules.filters[mechanism.condition.other]
    amount = mechanism.amount
    match mechanism.hook:
        case Hook.EXTRA_DICE | Hook.ATTACK_BECOMES:
            around_target = rules.filters[amount.cards].partner == Subject.OTHER
            is_usual = not (target.test_count or target.behind or target.anchor or target.beside)
            effect.minds_target = bool(mechanism.condition.other or around_target)
            tests = rules.filters[mechanism.condition.itself].tests
            is_for_vines = any(test.measure == Measure.CROSSED_VINE and test.low for test in tests)
            effect.vine_dice = amount.base if is_for_vines else 0
            if effect.minds_target and is_usual and _allows_commons(target):
                effect.adjacent_dice = 0 if mechanism.condition.itself else amount.base
                effect.dice = 0 if target.within == 1 else effect.adjacent_dice
        case Hook.EXTRA_HITS:
            effect.repeat = amount.base * chance_of(mechanism.roll) / _USUAL_HIT_CHANCE
        case Hook.CANNOT_ATTACK:
            effect.shuns_adjacent = target.within == 1 and _allows_commons(target)
        case Hook.ALSO_TARGETS:
            wanted = rules.filters[mechanism.which]
            effect.reach = wanted.within if wanted.line == Line.ANY else 1


def _read_trigger(rules: Rules, mechanism: Mechanism, effect: AbilityEffect) -> None:
    chance = 1.0
    hooks = rules.with_hook[HORDE]
    for step in steps_of(rules, mechanism):
        wanted = rules.filters[step.cards]
        amount = step.amount.base
        match mechanism.hook, step.verb:
            case _, Verb.ROLL:
                chance *= chance_of(amount)
            case Hook.AFTER_ATTACKING, Verb.WOUND if step.subject == Subject.OTHER:
                effect.sure_wounds = 0 if mechanism.condition.itself else amount
            case Hook.AFTER_ATTACKING, Verb.ATTACK:
                effect.repeat = chance * (_CONDITIONAL if mechanism.condition.itself else 1)
                effect.repeat *= _PRICED if mechanism.magic else 1
            case Hook.INSTEAD_OF_ATTACKING, Verb.WOUND if step.subject == Subject.PICK:
                if _allows_commons(wanted):
                    effect.blast_wounds, effect.blast_reach = amount, wanted.within
            case Hook.AS_IT_ATTACKS, Verb.ATTACK:
                effect.sweeps = step.times > 1
            case Hook.AFTER_ATTACKS, Verb.ATTACK:
                effect.late_attacks = step.times
            case Hook.INSTEAD_OF_MOVING, Verb.PLACE:
                effect.steps = _LEAP
            case Hook.ANY_TURN_STARTS, Verb.GRANT:
                effect.stuns = bool(step.gives & hooks[Hook.IMMOBILE])
            case Hook.CARD_MOVED, Verb.GRANT:
                effect.scares = bool(step.gives & hooks[Hook.CANNOT_ATTACK])
            case Hook.ABOUT_TO_BE_WOUNDED, Verb.PREVENT if chance < 1:
                effect.shrug = chance
            case Hook.DESTROYED, Verb.PLACE:
                effect.revival = chance
            case Hook.DESTROYS, Verb.PLACE:
                effect.infects = step.subject == Subject.PICK
            case Hook.DESTROYED, Verb.WOUND if step.subject == Subject.OTHER:
                effect.curse = chance * amount
            case Hook.AFTER_MOVING, Verb.CONTROL:
                effect.possession = chance
            case Hook.ENEMY_STEPS_BESIDE, Verb.SEND:
                effect.fear = chance
