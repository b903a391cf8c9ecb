"""Measures how fast Talus plays and starts, beside a peer on the same machine."""

import importlib.util
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sim.batch.chunks import Match
from sim.batch.pool import Job, play_all, play_chunks
from sim.batch.tallies import Tally
from sim.core.contract import Row
from sim.studies.limits import MOST_GAMES

ROUNDS = 3  # each figure is the median of this many, taken in turn with all the others
PEER_DECISIONS_A_GAME = 63.5  # the mean length of a random game of 8x8 breakthrough
_PEER_ROLLOUTS = 1000


class Speed(NamedTuple):
    games: float
    decisions: float


def _time_match(match: Match, seed: int, threads: int, seconds: float) -> Speed:
    """Time a whole batch, start-up and tail included, sized by a short first run."""
    began = time.perf_counter()
    trial = Tally()
    for _, tally in play_chunks([Job(match, range(MOST_GAMES))], seed, 1):
        trial += tally
        if time.perf_counter() - began > seconds / 10:
            break
    games = max(1, int(trial.games / (time.perf_counter() - began) * seconds * threads))
    began = time.perf_counter()
    (total,) = play_all([Job(match, match.indices(games))], seed, threads)
    elapsed = time.perf_counter() - began
    return Speed(total.games / elapsed, total.decisions / elapsed)


def _time_peer(seconds: float) -> Speed:
    """OpenSpiel's random playouts: one simulation of many rollouts never leaves C++."""
    import pyspiel

    game = pyspiel.load_game("breakthrough")
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=_PEER_ROLLOUTS, seed=0)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 0, False)
    games = 0
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        bot.mcts_search(game.new_initial_state())
        games += _PEER_ROLLOUTS
    return Speed(games / elapsed, games * PEER_DECISIONS_A_GAME / elapsed)


def _median(speeds: Sequence[Speed]) -> Speed:
    return Speed(*map(statistics.median, zip(*speeds, strict=True)))


def measure_play(
    matches: Sequence[Match],
    seed: int,
    thread_counts: Sequence[int],
    seconds: float,
    on_progress: Callable[[int, int], object],
) -> Row:
    """The speed of each match at each thread count. The first count must be 1."""
    has_peer = importlib.util.find_spec("pyspiel") is not None
    cases = [(match, threads) for match in matches for threads in thread_counts]
    timings: dict[tuple[Match, int], list[Speed]] = {case: [] for case in cases}
    peer_timings = []
    for round_number in range(ROUNDS):
        if has_peer:
            peer_timings.append(_time_peer(seconds))
        for done, (match, threads) in enumerate(cases, start=round_number * len(cases) + 1):
            timings[match, threads].append(_time_match(match, seed, threads, seconds))
            on_progress(done, ROUNDS * len(cases))
    peer = _median(peer_timings) if has_peer else None
    speeds = {case: _median(measured) for case, measured in timings.items()}
    rows = [
        {
            "policy": match.player.name,
            "faction": match.setup.faction,
            "deck": match.setup.deck.name,
            **({"opponent": match.setup.opponent.faction} if match.setup.opponent else {}),
            "threads": threads,
            "games_per_second": speed.games,
            "decisions_per_second": speed.decisions,
            "speedup": speed.games / speeds[match, 1].games,
            "games_vs_peer": speed.games / peer.games if peer and threads == 1 else None,
            "decisions_vs_peer": speed.decisions / peer.decisions
            if peer and threads == 1
            else None,
        }
        for (match, threads), speed in speeds.items()
    ]
    peer_row = peer and {"games_per_second": peer.games, "decisions_per_second": peer.decisions}
    return {"speeds": rows, "peer": peer_row}


def measure_start(game: str) -> Row:
    """Time `talus run --games 1` in a new process: on an empty compile cache, then a warm one."""
    command = [sys.executable, "-m", "sim", "run", "--game", game, "--games", "1"]
    with tempfile.TemporaryDirectory() as cache:
        seconds = []
        for _ in range(1 + ROUNDS):
            began = time.perf_counter()
            environment = os.environ | {"TALUS_CACHE_DIR": cache}
            subprocess.run(command, env=environment, check=True, capture_output=True)
            seconds.append(time.perf_counter() - began)
    return {"cold_start_seconds": seconds[0], "warm_start_seconds": statistics.median(seconds[1:])}
