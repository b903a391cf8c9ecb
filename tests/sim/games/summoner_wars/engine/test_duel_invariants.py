"""Random duels under many rules, with bounds checking on."""

import random

import pytest
from checked_games import games_finished
from duels import PRESETS, duel
from games import FACTIONS

from sim.games.summoner_wars.decks.random_decks import random_deck


@pytest.mark.parametrize("faction", FACTIONS)
def test_every_pairing_keeps_the_invariants(faction):
    for number, opponent in enumerate(FACTIONS):
        rules = PRESETS[(number + FACTIONS.index(faction)) % 2]
        assert games_finished(duel(faction, opponent, rules=rules), 10) == 10
        assert games_finished(duel(faction, opponent, "heuristic", rules=rules), 2) == 2


@pytest.mark.parametrize("faction", FACTIONS)
def test_random_legal_decks_keep_the_invariants(faction):
    chance = random.Random(faction)
    for seed in range(8):
        decks = random_deck(faction, chance), random_deck(chance.choice(FACTIONS), chance)
        knobs, rules = {"starting_magic": chance.choice([0, 20])}, PRESETS[seed % 2]
        assert games_finished(duel(*decks, "random", knobs, rules), 20, seed) == 20
        assert games_finished(duel(*decks, "heuristic", knobs, rules), 6, seed) == 6
