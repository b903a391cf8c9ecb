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

from sim.ai.players import Entry
from sim.batch.backends import backend_for
from sim.batch.game_loop import Match
from sim.batch.jobs import Arm, Job
from sim.batch.runner import Runner
from sim.contract.game import Row
from sim.lab.lineup import usual_games
from sim.lab.provenance import rules_of, weights_of

ROUNDS = 3  # each figure is the median of this many, taken in turn with all the others
_SLOW_TIMING = 10  # a slow policy is timed once, this many times as long
PEER_DECISIONS_A_GAME = 63.5  # the mean length of a random game of 8x8 breakthrough
_PEER_ROLLOUTS = 1000


class Speed(NamedTuple):
    games: float
    decisions: float


def _is_slow(match: Match) -> bool:
    return usual_games(Entry(match.setup, match.player, match.rival)) is not None


def _time_match(match: Match, seed: int, threads: int, seconds: float) -> Speed:
    """Time a whole batch, start-up and tail included, sized by a short first run."""
    arm = Arm((Entry(match.setup, match.player, match.rival),))
    (match,) = arm.matches
    match.play(seed, 0, 0)  # the players' tables are built on first use
    began = time.perf_counter()
    tried = 0
    while not tried or time.perf_counter() - began < seconds / 10:
        match.play(seed, tried, tried + 1)
        tried += tried + 1
    indices = range(threads * max(1, int(tried / (time.perf_counter() - began) * seconds)))
    began = time.perf_counter()
    with backend_for(threads, None) as backend:
        total = Runner(backend, seed).play([Job((arm,), indices)])[0][0].tally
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


def slow_on_one_deck(lineup: Sequence[Entry]) -> list[Entry]:
    """Without the slow policies' entries for any deck but the first."""
    first = lineup[0].setup.deck
    return [entry for entry in lineup if not usual_games(entry) or entry.setup.deck == first]


def _conditions(match: Match) -> Row:
    setup = match.setup
    row = {"game": setup.game.name, "rules": setup.variant.name, **rules_of(setup)}
    row |= weights_of(match.player, setup)
    if match.rival:
        theirs = match.rival.exchanged.other_side()
        row |= {"opponent": theirs.faction, "opponent_policy": match.rival.player.name}
        row |= weights_of(match.rival.player, theirs, "opponent_")
    return row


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
            if not (_is_slow(match) and round_number):
                length = seconds * (_SLOW_TIMING if _is_slow(match) else 1)
                timings[match, threads].append(_time_match(match, seed, threads, length))
            on_progress(done, ROUNDS * len(cases))
    peer = _median(peer_timings) if has_peer else None
    speeds = {case: _median(measured) for case, measured in timings.items()}
    rows = [
        {
            "policy": match.player.name,
            "faction": match.setup.faction,
            "deck": match.setup.deck.name,
            **_conditions(match),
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
