from dataclasses import replace

import pytest
from games import match

from sim import InputError
from sim.ai.players import Entry
from sim.batch.defaults import MOST_GAMES
from sim.batch.game_loop import Match
from sim.batch.runner import Runner
from sim.batch.threads import Threads
from sim.stats.intervals import wilson
from sim.training import evolution

SHORT = {"horde.count.skeletal-archer": 0, "horde.count.zombie-warrior": 0, "horde.count.reaper": 0}


@pytest.mark.slow
@pytest.mark.thorough
def test_tuning_improves_on_games_that_it_never_played(played):
    start = match("Guild Dwarves", "heuristic", SHORT)
    untuned = replace(start.player, weights={"intuition": 4, "build_intuition": 4})
    *_, last = evolution.evolve(
        [Entry(start.setup, start.player)], untuned, 16_000, Runner(Threads(2), 0)
    )
    assert min(span.start for span in played) >= MOST_GAMES
    assert 16_000 - evolution.GAMES_A_GENERATION < last.games <= 16_000
    before, after = (
        Match(start.setup, player).play(0, 0, 2000) for player in (untuned, last.player)
    )
    assert wilson(after.wins, 2000)[0] > wilson(before.wins, 2000)[1]


def test_tuning_repeats_exactly_on_any_threads():
    start = match(policy="heuristic", knobs={"turn_limit": 4})
    one, three = (
        list(
            evolution.evolve(
                [Entry(start.setup, start.player)], start.player, 8000, Runner(Threads(n), 5)
            )
        )
        for n in (1, 3)
    )
    assert one == three
    assert one[-1].player.weights != start.player.weights


@pytest.mark.parametrize(
    ("policy", "budget", "message"), [("random", 10**6, "no weights"), ("heuristic", 9, "too few")]
)
def test_nothing_to_tune(policy, budget, message):
    start = match(policy=policy)
    with pytest.raises(InputError, match=message):
        next(
            evolution.evolve(
                [Entry(start.setup, start.player)], start.player, budget, Runner(Threads(1), 0)
            )
        )
