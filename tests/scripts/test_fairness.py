"""The benchmark of the default adaptation."""

import pytest

from scripts.fairness import CHANGES
from sim.lab.options import Running
from sim.runs.execution import make_plan


def test_it_has_thirty_changes_over_all_five_games():
    assert len(CHANGES) == 5
    assert sum(map(len, CHANGES.values())) >= 30


@pytest.mark.parametrize("game", CHANGES)
def test_each_change_is_a_comparison_that_talus_accepts(game):
    labels = [
        make_plan("compare", {"game": game, **c}, Running()).study.label for c in CHANGES[game]
    ]
    assert len(set(labels)) == len(CHANGES[game])
