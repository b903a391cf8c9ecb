"""Reads from a mechanism's steps, never from a card's name, what it means for the evaluation."""

import itertools

from policies.summoner_wars.mind import Knack
from sim.games.summoner_wars.abilities.vocabulary import Hook, Mechanism, Rank, Subject, Verb
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.state import Rules


def chance_of(face: int) -> float:
    """That a die shows this face or more."""
    return min(1.0, (FACES + 1 - face) / FACES)


def read_knack(rules: Rules, mechanism: Mechanism, knack: Knack) -> None:
    if mechanism.hook == Hook.EXTRA_DICE:
        target = mechanism.if_other
        if not target.ranks or target.ranks >> Rank.COMMON & 1:
            knack.adjacent_dice = mechanism.amount
            knack.dice = 0 if target.within == 1 else mechanism.amount
    chance = 1.0
    steps = (rules.steps[index] for index in itertools.count(mechanism.first_step))
    for step in itertools.takewhile(lambda step: step.verb != Verb.END, steps):
        match mechanism.hook, step.verb:
            case _, Verb.ROLL:
                chance *= chance_of(step.amount)
            case Hook.AFTER_ATTACKING, Verb.WOUND:
                knack.sure_wounds = step.amount
            case Hook.AFTER_ATTACKING, Verb.ATTACK:
                knack.repeat = chance
            case Hook.INSTEAD_OF_ATTACKING, Verb.WOUND if step.subject == Subject.PICK:
                knack.blast_wounds, knack.blast_reach = step.amount, step.cards.within
            case Hook.INSTEAD_OF_ATTACKING, Verb.ATTACK:
                knack.sweeps = step.times > 1
            case Hook.DESTROYED, Verb.PLACE:
                knack.revival = chance
            case Hook.DESTROYS, Verb.PLACE:
                knack.infects = step.subject == Subject.PICK
            case Hook.DESTROYED, Verb.WOUND:
                knack.curse = chance * step.amount
            case Hook.AFTER_MOVING, Verb.CONTROL:
                knack.possession = chance
            case Hook.ENEMY_STEPS_BESIDE, Verb.SEND:
                knack.fear = chance
