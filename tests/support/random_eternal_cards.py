"""Cards of Eternal thrown together from the whole vocabulary, as no designer would."""

import contextlib

from eremot import card
from pydantic import ValidationError

from sim.base.errors import InputError
from sim.games.eternal.schema import AbilityFacts
from sim.games.eternal.vocabulary import Effect, Skill, Target, Trigger, word_of


def invented_ability(chance):
    """Draws keys at random until they make a sentence."""
    conditions = ["always"] * 6 + ["fire", "throne", "spell", "power", "units", "flying"]
    choices = {
        "when": [*map(word_of, Trigger)],
        "amount": [0, 1, 2, 20],
        "target": [*map(word_of, Target)],
        "skill": [*map(word_of, Skill)],
        "token": ["Yeti"],
        "up_to": [1, 3],
        "per_attacker": [True],
        "banishes_this": [True],
    }
    keys = {"do": word_of(chance.choice(list(Effect))), "if": chance.choice(conditions)}
    keys |= {"at_least": 2} if keys["if"] == "units" else {}
    while True:
        more = {k: chance.choice(words) for k, words in choices.items() if chance.random() < 0.35}
        with contextlib.suppress(InputError, ValidationError):
            AbilityFacts.model_validate(keys | more)
            return keys | more


def invented_card(name, chance):
    while True:
        abilities = [invented_ability(chance) for _ in range(chance.randint(1, 3))]
        abilities[-1] |= {"or_else": chance.random() < 0.2}
        kind = chance.choice(["unit", "unit", "spell", "relic"])
        facts = {"cost": chance.randint(0, 3), "warp": True, "influence": ["fire"], "copies": 15}
        facts |= {"strength": chance.randint(1, 4)} if kind == "unit" else {}
        with contextlib.suppress(InputError, ValidationError):
            return card(name, *abilities, type=kind, **facts)
