"""Game i is the same game however it is played."""

import os
import random
import tracemalloc

import pytest
from games import FACTIONS, match
from random_decks import random_deck

from sim.batch import pool
from sim.batch.pool import Job, play_all, play_chunks
from sim.batch.tallies import Tally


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
def test_any_threads_chunks_and_company(monkeypatch, threads, seconds):
    monkeypatch.setattr(pool, "CHUNK_SECONDS", seconds)
    matches = [match("Tundra Orcs", "heuristic"), match(), match("Guild Dwarves", "idle")]
    totals = play_all([Job(played, range(150)) for played in matches], 4, threads)
    assert totals == [played.play(4, 0, 150) for played in matches]


def test_seeds_differ():
    assert match().play(0, 1, 50) != match().play(1, 0, 50) != match().play(0, 0, 50)


def test_stopping_early_leaves_the_first_games_of_every_job():
    jobs = [Job(match(faction), range(10**12)) for faction in FACTIONS[:4]]
    totals = [Tally()] * len(jobs)
    for _, (index, tally) in zip(range(14), play_chunks(jobs, 0, 3), strict=False):
        totals[index] += tally
    assert all(total.games for total in totals)
    assert totals == [
        job.match.play(0, 0, total.games) for job, total in zip(jobs, totals, strict=True)
    ]


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(pool, "CHUNK_SECONDS", 0.02)  # Python keeps a spare tuple a chunk
    played = match(policy="idle")
    peaks = []
    for games in (5_000, 5_000, 150_000):
        tracemalloc.start()
        play_all([Job(played, range(games))], 0, 1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 100_000
