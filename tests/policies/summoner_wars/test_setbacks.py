"""An action that lagged far behind is left untried for the rest of its phase, and no longer."""

import pytest

from policies.summoner_wars.setbacks import has_had_setback, note_setbacks, recall_setbacks
from policies.summoner_wars.state import PolicyState
from sim.games.summoner_wars.engine.actions import PASS, Kind, make_action
from sim.games.summoner_wars.engine.state import Game, Operation, Phase

CLOSE, HOPELESS = (make_action(Kind.SUMMON, card, 1, 0) for card in (1, 2))


@pytest.fixture
def decided():
    game, state = Game(depth=1, turn=3, phase=Phase.SUMMON, decisions=10), PolicyState()
    game.actions[:3] = PASS, CLOSE, HOPELESS
    recall_setbacks(game, state)
    ranked = state.candidates
    ranked.length, ranked.indices[:3], ranked.scores[:3] = 3, [0, 1, 2], [0.0, -1.0, -50.0]
    note_setbacks(game, state)
    return game, state


def given_up(game, state):
    recall_setbacks(game, state)
    return [action for action in (CLOSE, HOPELESS) if has_had_setback(state, action)]


def test_it_is_skipped_at_the_next_decision(decided):
    decided[0].decisions += 1
    assert given_up(*decided) == [HOPELESS]


def test_the_same_decision_is_taken_alike_again(decided):
    assert given_up(*decided) == []


@pytest.mark.parametrize("field", ["phase", "turn", "policy_key"])
def test_another_phase_turn_or_game_starts_afresh(decided, field):
    game, state = decided
    game.decisions += 1
    setattr(game, field, getattr(game, field) + 1)
    assert given_up(game, state) == []


def test_a_choice_inside_an_ability_weighs_everything(decided):
    game, state = decided
    game.decisions += 1
    game.frames[0].operation = Operation.SCRIPT
    assert given_up(game, state) == []
