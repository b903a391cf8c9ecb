"""Holds Talus to the exact solution of Pig, and times it beside OpenSpiel's.

python -m scripts.pig --threads 2
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import sim
from scripts.pig_solution import perfect, write_policy
from sim.ai.players import Rival, find_player
from sim.batch.game_loop import Match
from sim.contract.registry import find_game

PIG = Path(__file__).parents[1] / "docs/examples/pig.py"


def first_run(threads: int) -> tuple[float, float]:
    """Its seconds on the clock and of CPU, in the cache that the environment names."""
    command = [sys.executable, "-m", "sim", "run", "--game", str(PIG), "--threads", str(threads)]
    began, before = time.perf_counter(), os.times()
    subprocess.run(command, check=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def decisions_a_second(seconds: float) -> tuple[float, float]:
    """Of random play on one thread, for a second of CPU: Talus's, and then OpenSpiel's.

    Talus counts only decisions with a choice, and OpenSpiel's figure has every player's action.
    """
    import pyspiel

    game = find_game(PIG)
    setup = game.set_up(game.variant(), "Player")
    player, peer = find_player("random", setup), pyspiel.load_game("pig")
    match, chance = Match(setup, player, Rival(player, setup.other_side())), random.Random(0)
    match.play(0, 0, 1)

    def ours(index: int) -> int:
        return match.play(0, 1000 * index, 1000).decisions

    def theirs(_index: int) -> int:
        state, decisions = peer.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))  # its die is fair
        return decisions

    def speed(play: Callable[[int], int]) -> float:
        began, decisions, index = time.process_time(), 0, 0
        while time.process_time() - began < seconds:
            decisions, index = decisions + play(index), index + 1
        return decisions / (time.process_time() - began)

    return speed(ours), speed(theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    threads = parser.parse_args().threads
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TALUS_CACHE_DIR"] = folder
        print("The first run: {:.0f} s, and {:.0f} s of CPU.".format(*first_run(threads)))
        best = write_policy(Path(folder) / "perfect.py", perfect(100))
        row = sim.run(game=PIG, opponent_policy=best, games="100k", threads=threads).iloc[0]
        print(f"Against perfect play: {row.win_rate:.1%} ({row.ci_low:.1%} to {row.ci_high:.1%}).")
        ours, theirs = decisions_a_second(3.0)
        print(f"Random decisions a second: {ours:,.0f}, {ours / theirs:.0f} times {theirs:,.0f}.")
    sys.exit(int(row.win_rate < 0.47 or ours < 10 * theirs))


if __name__ == "__main__":
    main()
