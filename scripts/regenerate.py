"""Makes every shipped weights file and value function anew: `make weights`.

Each step writes its files as it ends, and later steps read them. So after an interruption,
`--from-step` goes on with the step that was cut short.
"""

import functools
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from policies.allure.heuristic import WEIGHTS as ALLURE_WEIGHTS
from policies.eternal.heuristic import WEIGHTS as ETERNAL_WEIGHTS
from policies.shipped import weights_file
from policies.summoner_wars.policy import WEIGHTS, WarsHeuristic
from policies.summoner_wars.solo.heuristic import CUES_FILE, Heuristic, read_cue_weights
from scripts import learned_legs, move_ordering, schedules
from scripts.courses import duel_course, solo_course
from sim.ai.learned.policy import Learned
from sim.ai.network_files import read_network, write_network
from sim.ai.players import Entry, Player, find_player
from sim.batch.defaults import thread_count
from sim.batch.threads import Threads
from sim.cli.output import warn
from sim.contract.game import Setup
from sim.contract.registry import find_game, policies_for
from sim.formats.files import write_bytes
from sim.lab.lineup import line_up
from sim.tools.tune import tune
from sim.training.evolution import GAMES_A_GENERATION
from sim.training.network_fit import GAMES_A_ROUND, Pace, fresh_network, learn
from sim.training.self_play import SelfPlay

Step = tuple[str, Callable[[int], None]]  # what it does, and a function of the seed

# A long trace spreads the games' ends quickly; small steps then average many games' luck away.
_EARLY = Pace(3e-3, 0.98), Pace(8e-4, 0.88)
_LATE = Pace(5e-4, 0.88), Pace(5e-5, 0.8)
_COURSES = {"solo": solo_course, "duel": duel_course}


@dataclass(frozen=True)
class Workshop:
    """Reads nothing but its own folder, which is laid out like the shipped one."""

    folder: Path
    scale: float
    threads: int
    factions: list[str] | None

    def policy(self, game: str) -> WarsHeuristic:
        policy = policies_for(find_game(game)).find("heuristic")
        assert isinstance(policy, WarsHeuristic)
        path = self.folder / game / "values.npz"
        policy = policy.with_values(read_network(path) if path.exists() else fresh_network(0))
        if not isinstance(policy, Heuristic):
            return policy
        path = self.folder / game / CUES_FILE
        return policy.with_cue_weights(read_cue_weights(path) if path.exists() else [])

    def player(self, policy: WarsHeuristic, setup: Setup) -> Player:
        path = weights_file(self.folder / setup.game.name, setup)
        return Player(policy.name, policy, find_player(path, setup).weights if path else {})

    def clear(self, _seed: int) -> None:
        for game in _COURSES:
            shutil.rmtree(self.folder / game, ignore_errors=True)

    def learn(self, game: str, games: int, paces: tuple[Pace, Pace], seed: int) -> None:
        policy = self.policy(game)
        course = []
        for setup, share in _COURSES[game](seed, self.factions):
            sides = [setup, setup.other_side()] if setup.opponent else [setup]
            weights = [{**self.player(policy, s).weights, **policy.search_weights} for s in sides]
            course += [SelfPlay(setup, policy, weights)] * share
        games = max(int(games * self.scale), 2 * GAMES_A_ROUND)
        for played in learn(policy.network, course, games, paces, seed, self.threads):
            warn(f"{played.games:,} games, error {played.error:.4f}")
        write_network(self.folder / game / "values.npz", policy.network)

    def fit_shortlist(self, seed: int) -> None:
        policy, played = self.policy("solo"), 0
        decisions: list[move_ordering.Ranking] = []
        for setup, share in solo_course(seed, self.factions):
            games = range(played, played := played + share)
            weights = self.player(policy, setup).weights
            decisions += move_ordering.rankings(policy, setup, weights, seed, games)
        cue_weights = move_ordering.fit(decisions).round(3).tolist()
        write_bytes(self.folder / "solo" / CUES_FILE, f"{json.dumps(cue_weights)}\n".encode())

    def tune(self, game: str, preset: str, games: int, shared: bool, seed: int) -> None:
        policy = self.policy(game)

        def seated(entry: Entry) -> Entry:
            setup, _, rival = entry
            rival = rival and rival._replace(player=self.player(policy, setup.other_side()))
            return Entry(setup, self.player(policy, setup), rival)

        lineup = [seated(each) for each in line_up(game, preset, None, self.factions, "idle")]
        games = max(int(games * self.scale), GAMES_A_GENERATION)
        with closing(Threads(self.threads)) as backend:
            out = self.folder / game / preset  # later steps tune the same files further
            tune(lineup, out, games, seed, backend, shared=shared, force=True)

    def steps(self) -> Iterator[Step]:
        bind = functools.partial
        yield "remove the old files", self.clear
        yield "solo: fit the shortlist to the plain score", self.fit_shortlist
        yield "solo: learn the values", bind(self.learn, "solo", 350_000, _EARLY)
        yield "solo: fit the shortlist to the values", self.fit_shortlist
        for preset in find_game("solo").presets:
            yield f"solo, {preset}: tune", bind(self.tune, "solo", preset, 300_000, False)
        yield "solo: refine the values", bind(self.learn, "solo", 350_000, _LATE)
        yield "solo: refit the shortlist", self.fit_shortlist
        for preset in find_game("duel").presets:
            for games, shared in ((370_000, True), (370_000, True), (84_000, False)):
                whose = "the shared weights" if shared else "each faction's offsets"
                yield (
                    f"duel, {preset}: tune {whose}",
                    bind(self.tune, "duel", preset, games, shared),
                )
        yield "duel: learn the values", bind(self.learn, "duel", 100_000, _EARLY)
        yield "duel: refine the values", bind(self.learn, "duel", 100_000, _LATE)


def regenerate(
    out: Annotated[
        Path | None,
        typer.Option(help="A folder for each game is replaced there. Default: the shipped ones."),
    ] = None,
    only: Annotated[str, typer.Option(help="The steps whose names start so, e.g. eternal.")] = "",
    scale: Annotated[float, typer.Option(min=0, help="Multiplies every step's games.")] = 1.0,
    from_step: Annotated[int, typer.Option(min=1)] = 1,
    to_step: Annotated[int | None, typer.Option(min=1)] = None,
    faction: Annotated[list[str] | None, typer.Option(help="For a trial. Default: all.")] = None,
    threads: Annotated[int | None, typer.Option(min=1, help="Default: all cores.")] = None,
) -> None:
    """Make every shipped weights file and value function anew."""
    cores = thread_count(threads)
    steps = list(Workshop(out or WEIGHTS, scale, cores, faction).steps())
    for game, shipped in (("eternal", ETERNAL_WEIGHTS), ("allure", ALLURE_WEIGHTS)):
        steps += schedules.steps(game, out / game if out else shipped, scale, cores)
    for game in learned_legs.LEGS:
        learned = policies_for(find_game(game)).find("learned")
        assert isinstance(learned, Learned)
        path = out / game / learned.file.name if out else learned.file
        steps += learned_legs.steps(game, path, scale, cores)
    for number, (what, work) in list(enumerate(steps, start=1))[from_step - 1 : to_step]:
        if what.startswith(only):
            warn(f"Step {number} of {len(steps)}: {what}.")
            work(number)


if __name__ == "__main__":
    typer.run(regenerate)
