"""What holds at every decision, under any knobs and with invented cards."""

import contextlib
import random

import pytest
from eremot import PLANS, Driver, Scene, card, match
from eternal_invariants import play_checked
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from sim.base.errors import InputError
from sim.base.knobs import Integer
from sim.games.eternal import ETERNAL
from sim.games.eternal.engine.state import MOST_TOKENS
from sim.games.eternal.schema import AbilityFacts
from sim.games.eternal.vocabulary import Effect, Skill, Target, Trigger, word_of

NUMBERS = {
    knob.name: knob.domain
    for knob in ETERNAL.knobs().values()
    if not knob.is_per_card and isinstance(knob.domain, Integer)
}
RULINGS = {
    "forge_refill": ["in-place", "slide-left"],
    "tie_break": ["player", "leftmost"],
    "relic_influence": [True, False],
    "power_surge": [True, False],
    "extra_card_levels": [[], [2, 4], [0] * 12],
}


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("rules", ETERNAL.presets)
def test_the_invariants_hold_under_the_usual_rules(rules, plan):
    driver, chance = Driver(plan, rules=rules), random.Random(plan)
    for index in range(3):
        play_checked(driver, index, chance)
        assert driver.game.outcome


@settings(max_examples=25)
@given(
    knobs=st.fixed_dictionaries(
        {},
        optional={name: st.integers(d.low, d.high) for name, d in NUMBERS.items()}
        | {name: st.sampled_from(values) for name, values in RULINGS.items()},
    ).filter(lambda knobs: knobs.get("starting_level", 0) < knobs.get("losing_level", 7)),
    seed=st.integers(0, 999),
)
def test_the_invariants_hold_under_any_knobs(knobs, seed):
    play_checked(Driver(knobs=knobs), seed, random.Random(seed))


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


@pytest.mark.parametrize("seed", range(12))
def test_the_invariants_hold_with_invented_cards(seed):
    chance = random.Random(seed)
    cards = [invented_card(f"Card {number}", chance) for number in range(10)]
    driver = Driver(cards=cards, rules="scion")
    for index in range(2):
        play_checked(driver, index, chance, most_steps=200)
    assert sum(driver.match.play(0, 0, 100).outcomes) == 100


def test_cards_that_draw_each_other_for_eremot_come_to_an_end():
    loop = card("Loop", {"do": "draw", "amount": 20}, type="spell", copies=20)
    assert sum(match(policy="idle", cards=[loop]).play(0, 0, 20).outcomes) == 20


def test_tokens_stop_at_the_records_capacity():
    swarm = card("Swarm", *[{"do": "tokens", "amount": 20, "token": "Yeti"}] * 6)
    assert len(Scene(plays=[swarm] * 2).mine) == MOST_TOKENS


def test_a_game_depends_on_its_seed_and_index_alone():
    played = match(rules="legendary")
    whole = played.play_logged(4, 0, 60)[1][0]
    assert played.play_logged(4, 40, 20)[1][0].tolist() == whole[40:].tolist()
    assert played.play_logged(5, 0, 60)[1][0].tolist() != whole.tolist()
