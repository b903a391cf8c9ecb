"""Random games under many rules, with bounds checking on."""

import random

import numba
import planted
import pytest
from checked_games import games_finished
from extremes import PLENTY, UNITS, Trial, ends
from games import FACTIONS, match

from sim import InputError
from sim.base.knobs import Choice, Flag, Integer
from sim.games.summoner_wars import SOLO, catalog
from sim.games.summoner_wars.decks.random_decks import random_deck

KNOBS = list(SOLO.knobs().values())
LONG_GAMES = PLENTY[SOLO]
PLAIN_KNOBS = [knob for knob in KNOBS if isinstance(knob.domain, (Choice, Flag, Integer))]


def at_random_and_with_care(deck, knobs=None, rules=None):
    """Two matches on one set-up, which costs more than their games."""
    return Trial(SOLO, rules, knobs, [deck]).matches(["random", "heuristic"])


@pytest.mark.parametrize("rules", ["classic", "streamlined"])
@pytest.mark.parametrize("faction", FACTIONS)
def test_random_games_keep_the_invariants(faction, rules):
    assert games_finished(match(faction, rules=rules), 1500) == 1500
    assert games_finished(match(faction, knobs=LONG_GAMES, rules=rules), 500) == 500
    assert games_finished(match(faction, "heuristic", rules=rules), 30) == 30


@pytest.mark.parametrize("faction", FACTIONS)
def test_random_legal_decks_keep_the_invariants(faction):
    chance = random.Random(faction)
    for seed in range(12):
        deck = random_deck(faction, chance)
        knobs = LONG_GAMES if seed % 2 else None
        rules = "classic" if seed % 3 else "streamlined"
        matches = at_random_and_with_care(deck, knobs, rules)
        assert games_finished(matches[0], 250, seed) == 250
        assert games_finished(matches[1], 3, seed) == 3


@pytest.mark.slow
@pytest.mark.parametrize("faction", FACTIONS)
@pytest.mark.thorough
def test_random_mixtures_of_knobs_abilities_and_guests(faction):
    chance = random.Random(faction)
    own = [unit for unit in UNITS if unit.faction in (faction, "Fallen Kingdom")]
    paths = tuple(
        f"cards.{card.path}" for card in catalog.built_in().all_cards() if card.faction == faction
    )
    rules = [knob for knob in PLAIN_KNOBS if not knob.is_per_card]
    numbers = [knob for knob in PLAIN_KNOBS if knob.name.startswith(paths)]
    played = 0
    for seed in range(60):
        picked = chance.sample(rules, 4) + chance.sample(numbers, 3)
        knobs = LONG_GAMES | {knob.name: chance.choice(ends(knob, chance)) for knob in picked}
        knobs |= {f"horde.count.{unit.path}": 2 for unit in chance.sample(UNITS, 4)}
        for unit in chance.sample(own, 5):
            knobs[f"cards.{unit.path}.ability"] = chance.choice(UNITS).full_name
        try:
            matches = at_random_and_with_care(faction, knobs)
        except InputError:
            continue
        assert games_finished(matches[0], 100, seed) == 100, knobs
        assert games_finished(matches[1], 3, seed) == 3, knobs
        played += 1
    assert played >= 30


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="Python lets a negative index wrap")
@pytest.mark.parametrize("fault", [planted.write_past_the_board, planted.write_before_the_cards])
def test_a_planted_write_out_of_range_is_caught(fault):
    with pytest.raises(IndexError):
        games_finished(match(), 1, step=fault)


@pytest.mark.parametrize(
    "fault", [planted.lose_a_card, planted.double_a_card, planted.spoil_a_mask]
)
def test_a_planted_fault_breaks_an_invariant(fault):
    with pytest.raises(AssertionError):
        games_finished(match(), 1, step=fault)
