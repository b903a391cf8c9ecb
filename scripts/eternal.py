"""The steps that make Eternal's weights. Their seeds are fixed, so they repeat the files."""

import functools
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from sim.batch.threads import Threads
from sim.core.players import Entry, Player, find_player
from sim.studies.fitting import tune
from sim.studies.lineup import line_up
from sim.studies.tuning import GAMES_A_GENERATION

# Each difficulty, the one whose shared weights it starts from, and the games for its own.
_SHARED = (
    ("legendary", None, 900_000),
    ("standard", "legendary", 500_000),
    ("scion", "legendary", 600_000),
)
_GAMES_A_PLAN = 160_000


def steps(folder: Path, scale: float, threads: int) -> Iterator[tuple[str, Callable[[int], None]]]:
    def fit(preset: str, start: str | None, games: int, shared: bool, seed: int, _: int) -> None:
        lineup = []
        for setup, player, _rival in line_up("eternal", preset, None, None, "heuristic"):
            weights = find_player(folder / start / "shared.json", setup).weights if start else {}
            lineup.append(Entry(setup, Player(player.name, player.policy, weights)))
        games = max(int(games * scale), GAMES_A_GENERATION)
        with closing(Threads(threads)) as backend:
            tune(lineup, folder / preset, games, seed, backend, shared=shared)

    yield "eternal: remove the old files", lambda _: shutil.rmtree(folder, ignore_errors=True)
    for seed, (preset, start, games) in enumerate(_SHARED, start=1):
        work = functools.partial(fit, preset, start, games, True, seed)
        yield f"eternal, {preset}: tune the shared weights", work
    for seed, (preset, _, _) in enumerate(_SHARED, start=1 + len(_SHARED)):
        work = functools.partial(fit, preset, preset, _GAMES_A_PLAN, False, seed)
        yield f"eternal, {preset}: tune each plan", work
