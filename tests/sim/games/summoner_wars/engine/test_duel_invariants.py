"""Random duels under many rules, with bounds checking on."""

import os
import random

import pytest
from duels import PRESETS, duel
from games import FACTIONS
from invariants import games_finished

from sim.core.knobs import Flag, Integer
from sim.games.summoner_wars import DUEL
from sim.games.summoner_wars.decks.drafting import random_deck

ENDS = {
    knob.name: (False, True)
    if isinstance(knob.domain, Flag)
    else (knob.domain.low, knob.domain.high)
    for knob in DUEL.knobs().values()
    if not knob.is_per_card and isinstance(knob.domain, (Flag, Integer))
}


@pytest.mark.parametrize("faction", FACTIONS)
def test_every_pairing_keeps_the_invariants(faction):
    for number, opponent in enumerate(FACTIONS):
        rules = PRESETS[(number + FACTIONS.index(faction)) % 2]
        assert games_finished(duel(faction, opponent, rules=rules), 10) == 10
        assert games_finished(duel(faction, opponent, "heuristic", rules=rules), 2) == 2


@pytest.mark.parametrize("faction", FACTIONS)
def test_random_legal_decks_keep_the_invariants(faction):
    chance = random.Random(faction)
    for seed in range(int(os.environ.get("DECKS", "8"))):
        decks = random_deck(faction, chance), random_deck(chance.choice(FACTIONS), chance)
        knobs, rules = {"starting_magic": chance.choice([0, 20])}, PRESETS[seed % 2]
        assert games_finished(duel(*decks, "random", knobs, rules), 20, seed) == 20
        assert games_finished(duel(*decks, "heuristic", knobs, rules), 6, seed) == 6


@pytest.mark.slow
@pytest.mark.parametrize("knob", ENDS)
def test_every_rule_knob_at_both_ends(knob):
    chance = random.Random(knob)
    for value in ENDS[knob]:
        for rules in PRESETS * 2:
            for policy in ("random", "heuristic"):
                match = duel(*chance.sample(FACTIONS, 2), policy, {knob: value}, rules)
                assert games_finished(match, 3) == 3
