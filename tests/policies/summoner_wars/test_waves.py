"""The heuristic reads the waves as the engine does, whichever knobs spell them (S12)."""

import pytest
from games import match

from policies.summoner_wars.solo.waves import next_wave, read_waves, waves_to_come
from policies.summoner_wars.state import Waves
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.engine.state import Phase
from sim.kernel.structs import clone


def games(knobs):
    return match("Shadow Elves", "heuristic", knobs).play_logged(0, 0, 30)[1][0].tolist()


# The horde has 37 cards, and 22 of them are in its draw pile.
@pytest.mark.parametrize(
    ("listed", "pair"),
    [
        ([3], {"horde.wave": 3}),
        ([2] * 11 + [3], {}),
        ([3] * 8 + [1], {"horde.wave": 3, "horde.late_wave": 1}),
        ([1] * 22 + [4, 4, 4, 3], {"horde.wave": 1, "horde.late_wave": 4}),
    ],
)
def test_two_spellings_of_the_same_waves_give_the_same_games(listed, pair):
    assert games({"horde.waves": listed}) == games(pair)


def test_the_knobs_that_a_list_replaces_change_no_game():
    uneven = {"horde.waves": [1, 3, 0, 2]}
    assert games(uneven) == games(uneven | {"horde.wave": 6, "horde.late_wave": 0})
    assert games(uneven) != games({"horde.waves": [3, 1, 0, 2]})


@pytest.mark.parametrize(
    ("turn", "phase", "cards", "wave", "waves"),
    [
        (0, Phase.SETUP, 37, 1, 3 + 33 / 2),
        (2, Phase.MOVE, 36, 3, 2 + 33 / 2),
        (2, Phase.MOVE, 2, 3, 2 / 3),
        (2, Phase.BETWEEN_TURNS, 33, 0, 1 + 33 / 2),
        (9, Phase.ATTACK, 5, 2, 5 / 2),
    ],
)
def test_uneven_waves_are_read_turn_by_turn(turn, phase, cards, wave, waves):
    setup = SOLO.set_up(SOLO.variant(None, {"horde.waves": [1, 3, 0, 2]}), "Shadow Elves")
    game, read = clone(setup.record), Waves()
    read_waves(read, setup)
    game.turn, game.phase, early = turn, phase, max(cards - 15, 0)
    assert next_wave(game, read, early) == wave
    assert waves_to_come(game, read, early, cards) == pytest.approx(waves)
