"""What holds at every decision, under any knobs."""

import random

import pytest
from allure_invariants import play_checked
from battles import FACTIONS, Battle, match
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.base.knobs import Flag, Integer
from sim.games.allure import ALLURE

KNOBS = [knob for knob in ALLURE.knobs().values() if not knob.is_per_card]
NUMBERS = {knob.name: knob.domain for knob in KNOBS if isinstance(knob.domain, Integer)}
RULINGS = {knob.name: [True, False] for knob in KNOBS if isinstance(knob.domain, Flag)} | {
    "melee_advance": ["must", "may"],
    "return_to": ["shuffle", "bottom"],
    "gold_hexes": [[], ["e1", "a1"], ["a4", "c4", "g4", "i4"]],
}


@pytest.mark.parametrize("second", FACTIONS)
@pytest.mark.parametrize("first", FACTIONS)
def test_the_invariants_hold_under_the_usual_rules(first, second):
    battle = Battle(first, second, "heuristic")
    play_checked(battle, random.Random(first + second), 20_000, 3)
    assert battle.game.outcome


@settings(max_examples=20)
@given(
    knobs=st.fixed_dictionaries(
        {},
        optional={n: st.integers(d.low, d.high) for n, d in NUMBERS.items() if n != "kingdom_gold"}
        | {name: st.sampled_from(values) for name, values in RULINGS.items()},
    ),
    seed=st.integers(0, 999),
)
def test_the_invariants_hold_under_any_knobs(knobs, seed):
    chance = random.Random(seed)
    play_checked(
        Battle(*chance.sample(FACTIONS, 2), "heuristic", knobs, index=seed), chance, 400, 7
    )


def test_a_game_depends_on_its_seed_and_index_alone():
    played = match(policy="heuristic")
    whole = played.play_logged(4, 0, 12)[1][0]
    assert played.play_logged(4, 8, 4)[1][0].tolist() == whole[8:].tolist()
    assert played.play_logged(5, 0, 12)[1][0].tolist() != whole.tolist()
