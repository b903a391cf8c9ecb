"""No knob breaks a game or keeps it from ending."""

import random

import pytest
from extremes import ends, play_checked, random_trial, trial_of

from sim import InputError
from sim.contract.registry import policies_for
from sim.games.allure import ALLURE
from sim.games.eternal import ETERNAL
from sim.games.summoner_wars import DUEL, SOLO

GAMES = {SOLO: (30, 2), DUEL: (3, 1), ETERNAL: (20, 20), ALLURE: (1, 1)}  # random, heuristic
DECKS_A_KNOB = {SOLO: 2, DUEL: 2, ETERNAL: 1, ALLURE: 1}
_SOON = {SOLO: {"turn_limit": 2, "horde.boss_turn": 1, "survive_turns": 1}}  # it can be won
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)]


def assert_sound(trial, games_by_policy, seed):
    for match in trial.matches(games_by_policy):
        games = games_by_policy[match.player.name]
        try:
            assert play_checked(match, games, seed) == games
        except Exception as error:
            error.add_note(f"{match.player.name}, seed {seed}: {trial}")
            raise


def usual_games(game):
    return dict(zip(("random", "heuristic", "learned"), (*GAMES[game], 1), strict=True))


def assert_sound_at_both_ends(game, knobs):
    for seed, knob in enumerate(knobs):
        chance = random.Random(f"{knob.name} {seed}")
        for value in ends(knob, chance):
            assert_sound(trial_of(game, knob, value, chance), usual_games(game), seed)


def test_every_rule_knob_at_both_ends(game):
    knobs = [knob for knob in game.knobs().values() if not knob.is_per_card]
    assert_sound_at_both_ends(game, knobs * DECKS_A_KNOB[game])


@pytest.mark.thorough
def test_every_kind_of_number_on_a_card_at_both_ends(game):
    knobs = [knob for knob in game.knobs().values() if knob.is_per_card]
    random.Random(0).shuffle(knobs)
    one_of_a_kind = {
        "count" if knob.name.startswith("horde.count.") else knob.name.rpartition(".")[2]: knob
        for knob in knobs
    }
    assert_sound_at_both_ends(game, one_of_a_kind.values())


def test_random_mixtures_of_knobs_decks_and_policies(game):
    seeds, refused = range(12), 0
    others = [name for name in policies_for(game) if name not in usual_games(game)]
    for seed in seeds:
        trial = random_trial(game, random.Random(seed))
        try:
            trial.matches([])
        except InputError:
            refused += 1
            continue
        assert_sound(trial, usual_games(game), seed)
        brief = trial._replace(knobs=trial.knobs | {"turn_limit": 1} | _SOON.get(game, {}))
        assert_sound(brief, {others[seed % len(others)]: 1}, seed)
    assert refused < len(seeds) / 2
