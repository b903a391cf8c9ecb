"""How much a win rate moves when the default adaptation plays other games: `Adaptation.luck`."""

from contextlib import closing
from statistics import fmean, variance
from typing import Annotated

import typer

from scripts.fairness import CHANGES
from sim.base.cores import available_cores
from sim.batch.game_loop import Match
from sim.batch.runner import Runner
from sim.batch.threads import Threads
from sim.lab.adaptation import Adapter
from sim.lab.lineup import Opponents, line_up


def training_luck(
    game: str,
    change: Annotated[int, typer.Option(min=1, help="Its place in the fairness benchmark.")] = 1,
    trainings: Annotated[int, typer.Option(min=2)] = 8,
    seeds: Annotated[int, typer.Option(min=1, help="That each trained player plays.")] = 10_000,
) -> None:
    """Adapt to one change several times, and print the win rates and their spread."""
    chosen = CHANGES[game][change - 1]
    opponents = Opponents(faction=chosen.get("opponent"))
    (entry,) = line_up(
        game, None, chosen["tweak"], chosen["faction"], "learned", opponents=opponents
    )
    rates = []
    with closing(Threads(available_cores())) as backend:
        for seed in range(trainings):
            adapted = Adapter(Runner(backend, 0, None), None, seed).among([entry])(entry)
            tally = Match(*adapted).play(seed, 0, seeds)
            rates.append(tally.wins / tally.games)
            print(f"{rates[-1]:.1%}", flush=True)
    of_a_game = fmean(rates) * (1 - fmean(rates))
    print(f"They vary as if each came from {of_a_game / variance(rates):,.0f} games.")
    print(f"Each came from {tally.games:,}, and the rest is the luck of training.")


if __name__ == "__main__":
    typer.run(training_luck)
