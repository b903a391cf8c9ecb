"""Game i is the same game however it is played."""

import itertools
import os
import random
import tracemalloc

import pytest
from coins import PLAIN, options_of
from games import FACTIONS, match
from hypothesis import given
from hypothesis import strategies as st

from sim.ai.players import Entry
from sim.batch import runner, store
from sim.batch.jobs import Arm, Job, play_block
from sim.batch.ranges import without
from sim.batch.runner import Runner, Stopped
from sim.batch.threads import Threads
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.stats.totals import Tally


def arm_of(played):
    return Arm((Entry(played.setup, played.player),))


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("faction", FACTIONS)
def test_a_game_alone_or_in_a_chunk(faction, policy):
    played = match(faction, policy)
    alone = [played.play(9, index, 1) for index in range(60)]
    assert len(set(alone)) > 30
    for first, count in [(0, 60), (7, 13), (41, 2)]:
        assert played.play(9, first, count) == sum(alone[first : first + count], Tally())


@pytest.mark.parametrize("faction", FACTIONS)
def test_no_game_sways_the_next_whatever_the_deck(faction):
    chance = random.Random(faction)
    for _ in range(int(os.environ.get("DECKS", "2"))):
        played = match(random_deck(faction, chance), "heuristic")
        assert played.play(2, 0, 20) == sum((played.play(2, n, 1) for n in range(20)), Tally())


@pytest.mark.parametrize(("threads", "seconds"), [(1, 1.0), (2, 1e-9), (5, 0.001)])
def test_any_threads_blocks_and_company(monkeypatch, threads, seconds):
    monkeypatch.setattr(Threads, "block_seconds", seconds)
    monkeypatch.setattr(runner, "_SECONDS_A_SEATING", 0)
    matches = [match("Tundra Orcs", "heuristic"), match(), match("Guild Dwarves", "idle")]
    arms = tuple(map(arm_of, matches))
    jobs = [Job(arms[:1], range(150)), Job(arms[1:], range(150))]
    alone, paired = Runner(Threads(threads), 4).play(jobs)
    assert [each.tally for each in alone + paired] == [each.play(4, 0, 150) for each in matches]
    assert paired == play_block([[each] for each in matches[1:]], 4, range(150), False).totals


def test_sums_squares_and_products_are_those_of_the_single_games():
    first, second = match(), match(knobs={"horde.steps": 1})
    own, other = ([each.play(1, n, 1).turns for n in range(40)] for each in (first, second))
    _, totals = play_block([[first], [second]], 1, range(40), False).totals
    assert own != other
    assert totals.sums[1] == sum(other)
    assert totals.squares[1] == sum(turns**2 for turns in other)
    assert totals.products[1] == sum(a * b for a, b in zip(own, other, strict=True))


def test_seeds_differ():
    assert match().play(0, 1, 50) != match().play(1, 0, 50) != match().play(0, 0, 50)


def test_stopping_early_leaves_the_first_games_of_every_job():
    matches = list(map(match, FACTIONS[:4]))
    calls = itertools.count()

    def on_progress(done, total):
        if next(calls) == 13:
            raise KeyboardInterrupt

    with pytest.raises(Stopped) as stop:
        Runner(Threads(1), 0, on_progress).play([Job((arm_of(m),), range(10**12)) for m in matches])
    tallies = [totals.tally for (totals,) in stop.value.totals]
    assert all(tally.games for tally in tallies)
    assert tallies == [m.play(0, 0, tally.games) for m, tally in zip(matches, tallies, strict=True)]


def test_memory_does_not_grow_with_the_games(monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "_MOST_GAMES_A_BLOCK", 10_000)
    monkeypatch.setattr(store, "FLUSH_SECONDS", 0)
    monkeypatch.setattr(store, "SPARE_LINES", 10)
    arm = Arm(tuple(options_of(PLAIN).line_up()))
    peaks = []
    for games in (200_000, 200_000, 2_000_000):
        journal = tmp_path / str(len(peaks))
        tracemalloc.start()
        Runner(Threads(1), 0, store=store.Store(journal)).play([Job((arm,), range(games))])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert len(journal.read_bytes().splitlines()) <= 12
    assert peaks[2] < peaks[1] + 900_000  # half a byte a game


spans = st.builds(range, st.integers(0, 30), st.integers(0, 30))


@given(spans, st.lists(spans, max_size=4))
def test_what_is_left_of_a_range(wanted, taken):
    left = [index for span in without(wanted, taken) for index in span]
    assert left == sorted(set(wanted).difference(*taken))
