"""The rounds of tuning for games that need only weights. Their seeds are fixed, so they repeat."""

import functools
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sim.ai.players import Entry, Player, find_player
from sim.batch.threads import Threads
from sim.contract.game import Setup
from sim.lab.lineup import line_up
from sim.tools.tune import tune
from sim.training.evolution import GAMES_A_GENERATION


class Round(NamedTuple):
    preset: str
    start: str | None  # the preset whose shared weights it starts from, if any
    games: int
    shared: bool


SCHEDULES = {
    "eternal": (
        Round("legendary", None, 900_000, True),
        Round("standard", "legendary", 500_000, True),
        Round("scion", "legendary", 600_000, True),
        *(Round(preset, preset, 160_000, False) for preset in ("legendary", "standard", "scion")),
    ),
    "allure": (
        Round("summoner", None, 150_000, True),
        Round("summoner", "summoner", 50_000, False),
    ),
}


def steps(
    game: str, folder: Path, scale: float, threads: int
) -> Iterator[tuple[str, Callable[[int], None]]]:
    def fit(this: Round, seed: int, _: int) -> None:
        def started(player: Player, setup: Setup) -> Player:
            path = this.start and folder / this.start / "shared.json"
            weights = find_player(path, setup).weights if path else {}
            return Player(player.name, player.policy, weights)

        lineup = []
        for setup, player, rival in line_up(game, this.preset, None, None, "heuristic"):
            rival = rival and rival._replace(player=started(rival.player, setup.other_side()))
            lineup.append(Entry(setup, started(player, setup), rival))
        games = max(int(this.games * scale), GAMES_A_GENERATION)
        with closing(Threads(threads)) as backend:
            tune(lineup, folder / this.preset, games, seed, backend, shared=this.shared, force=True)

    yield f"{game}: remove the old files", lambda _: shutil.rmtree(folder, ignore_errors=True)
    for seed, each in enumerate(SCHEDULES[game], start=1):
        whose = "the shared weights" if each.shared else "each faction's"
        yield f"{game}, {each.preset}: tune {whose}", functools.partial(fit, each, seed)
