"""What holds at every decision, under any knobs and with invented cards."""

import random

import pytest
from eremot import PLANS, Driver, Scene, card, match
from eternal_invariants import play_checked
from hypothesis import given, settings
from hypothesis import strategies as st
from random_eternal_cards import invented_card

from sim.base.knobs import Integer
from sim.games.eternal import ETERNAL
from sim.games.eternal.engine.state import MOST_TOKENS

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
