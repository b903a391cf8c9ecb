import numpy as np
import pytest
from games import match
from scipy import sparse

from policies.summoner_wars.solo.move_ordering import CUES
from scripts.move_ordering import Ranking, fit, rankings


def test_it_recovers_the_weights_behind_the_gains():
    random, weights = np.random.default_rng(0), np.zeros(CUES)
    weights[:3] = 2.0, -1.0, 0.5
    cues = np.zeros((200, 6, CUES))
    cues[:, 1:, :3] = random.normal(size=(200, 5, 3))
    found = fit(Ranking(sparse.csr_array(moves), moves @ weights) for moves in cues)
    assert found == pytest.approx(weights, abs=0.01)


def test_the_shipped_shortlist_finds_the_best_move_far_more_often_than_chance():
    played = match("Guild Dwarves", "heuristic")
    policy, weights = played.player.policy, played.player.weights
    assert len(policy.cue_weights) == CUES
    found = by_chance = 0.0
    for cues, gains in rankings(policy, played.setup, weights, 5, range(3)):
        if len(gains) > 20:
            found += gains.argmax() in np.argsort(-(cues @ policy.cue_weights))[:3]
            by_chance += 3 / len(gains)
    assert found > 3 * by_chance > 0
