"""How the shipped networks of `learned` are trained: in legs, each from the file of the last.

A leg is a function of that file and its own line here. So to train further, add a leg.
"""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from policies.summoner_wars.learned.duel import DUEL, DuelEncoder
from policies.summoner_wars.learned.solo import QUICK_LOOK, VALUES, Look, SoloEncoder
from scripts.variations import varied_course
from sim.ai.learned.models import Encoder, Model, read_model, write_model
from sim.ai.learned.policy import Learned
from sim.ai.network_files import read_network, write_network
from sim.ai.players import HEURISTIC, find_player
from sim.cli.output import warn
from sim.contract.game import Setup
from sim.contract.registry import find_game, policies_for
from sim.training.actor_critic import Plan, Trainer
from sim.training.network_fit import Pace, learn
from sim.training.self_play import SelfPlay


class Leg(NamedTuple):
    setups: int  # in its course
    plan: Plan
    boldness: int = 1  # its numbers change by up to so many times the usual step
    imitates: bool = False  # the heuristic
    looks: bool = True  # in the duel it may go without the exact look


class ValueLeg(NamedTuple):
    """Of the value function that the solo game's look reads."""

    setups: int
    games: int
    paces: tuple[Pace, Pace]
    seed: int
    look: Look  # a narrow one plays more games in the time
    boldness: int = 1


def _imitation(setups: int, games: int) -> Leg:
    return Leg(setups, Plan(games, (3e-3, 4e-4), (1e-3, 1e-3), seed=1), imitates=True)


VALUE_LEGS = [
    ValueLeg(640, 200_000, (Pace(7e-4, 0.88), Pace(7e-5, 0.8)), 11, Look(60.0, 12, 4.0)),
    ValueLeg(1600, 600_000, (Pace(9e-4, 0.88), Pace(4e-5, 0.8)), 12, QUICK_LOOK, 2),
    ValueLeg(1600, 800_000, (Pace(6e-4, 0.88), Pace(2e-5, 0.8)), 13, QUICK_LOOK, 2),
    ValueLeg(3200, 800_000, (Pace(5e-4, 0.88), Pace(1e-4, 0.84)), 14, QUICK_LOOK, 3),
    ValueLeg(3200, 800_000, (Pace(1e-4, 0.84), Pace(1e-5, 0.8)), 15, QUICK_LOOK, 3),
]
LEGS = {
    "solo": [
        Leg(640, Plan(60_000, (5e-4, 5e-5), (5e-3, 2e-3), seed=1, minibatch_games=4), boldness=2),
    ],
    "duel": [
        _imitation(400, 20_000)._replace(looks=False),
        Leg(1200, Plan(160_000, (1.5e-3, 3e-4), (2e-2, 8e-3), 2), looks=False),
        Leg(1600, Plan(600_000, (9e-4, 6e-5), (1.2e-2, 3e-3), 3, 2), looks=False),
        Leg(1600, Plan(700_000, (6e-4, 4e-5), (9e-3, 2e-3), 4, 4, trace=0.92), looks=False),
        Leg(1600, Plan(400_000, (6e-4, 4e-5), (9e-3, 2e-3), 5, 4, trace=0.92)),
        Leg(1600, Plan(940_000, (6e-4, 2.5e-4), (8e-3, 4e-3), 6, 5, trace=0.92)),
        Leg(1600, Plan(940_000, (2.5e-4, 2e-5), (4e-3, 1.5e-3), 7, 6, trace=0.92)),
    ],
    # It starts from the duel's network, which knows the board, and then plays only itself.
    "second-edition": [
        Leg(512, Plan(30_000, (1.5e-3, 4e-4), (2e-2, 1e-2), seed=1)),
        Leg(1024, Plan(80_000, (1.3e-3, 4e-4), (1.5e-2, 1e-2), 2, lift=0.5)),
        Leg(1024, Plan(130_000, (8e-4, 1e-4), (1e-2, 4e-3), 3, minibatch_games=2, lift=0.4)),
        Leg(1024, Plan(600_000, (8e-4, 4e-5), (1e-2, 3e-3), 4, minibatch_games=2, lift=0.3)),
        Leg(1024, Plan(420_000, (7e-4, 1.6e-4), (8e-3, 4e-3), 5, minibatch_games=3, lift=1.0)),
        Leg(1024, Plan(300_000, (2e-4, 3e-5), (4e-3, 2.5e-3), 6, minibatch_games=3, lift=0.6)),
        Leg(1024, Plan(780_000, (7e-4, 2.5e-4), (8e-3, 4e-3), 7, minibatch_games=4, lift=0.6)),
        Leg(1024, Plan(780_000, (2.5e-4, 2e-5), (4e-3, 2e-3), 8, minibatch_games=4, lift=0.4)),
    ],
    "eternal": [
        _imitation(120, 30_000),
        Leg(300, Plan(700_000, (8e-4, 5e-5), (1e-2, 2e-3), seed=2, minibatch_games=8)),
        Leg(600, Plan(1_100_000, (7e-4, 3e-5), (7e-3, 1.5e-3), 3, minibatch_games=8), boldness=3),
        Leg(900, Plan(1_830_000, (6e-4, 2e-5), (6e-3, 1.5e-3), 4, minibatch_games=8), boldness=3),
        Leg(900, Plan(3_660_000, (6e-4, 2e-5), (5e-3, 1e-3), 5, minibatch_games=12), boldness=3),
        Leg(900, Plan(3_660_000, (6e-4, 2e-4), (4e-3, 2e-3), 6, minibatch_games=16), boldness=3),
        Leg(900, Plan(3_660_000, (2e-4, 1e-5), (2e-3, 7e-4), 7, minibatch_games=20), boldness=3),
    ],
    "allure": [
        _imitation(120, 10_000),
        Leg(300, Plan(120_000, (1.8e-3, 1e-4), (2.5e-2, 5e-3), seed=2)),
        Leg(400, Plan(180_000, (9e-4, 5e-5), (1.5e-2, 4e-3), 3, minibatch_games=2), boldness=2),
        Leg(600, Plan(310_000, (7e-4, 3e-5), (1.1e-2, 3e-3), 4, minibatch_games=2), boldness=3),
        Leg(600, Plan(320_000, (7e-4, 2.5e-4), (9e-3, 5e-3), 5, minibatch_games=3), boldness=3),
        Leg(600, Plan(300_000, (2.5e-4, 2e-5), (5e-3, 2.5e-3), 6, minibatch_games=4), boldness=3),
        Leg(900, Plan(620_000, (7e-4, 2.5e-4), (8e-3, 4e-3), 7, minibatch_games=4), boldness=3),
        Leg(900, Plan(620_000, (2.5e-4, 2e-5), (4e-3, 2e-3), 8, minibatch_games=5), boldness=3),
    ],
}


def steps(
    game: str, path: Path, scale: float, threads: int
) -> Iterator[tuple[str, Callable[[int], None]]]:
    for number, values in enumerate(VALUE_LEGS if game == "solo" else (), start=1):
        work = functools.partial(_fit_values, path.parent, values, number == 1, scale, threads)
        yield f"learned {game}, values {number}", work
    for number, leg in enumerate(LEGS[game], start=1):
        work = functools.partial(_train, game, path, leg, number == 1, scale, threads)
        yield f"learned {game}, leg {number}", work


def _course(game: str, setups: int, scale: float, seed: int, boldness: int) -> list[Setup]:
    return list(varied_course(find_game(game), max(int(setups * min(scale, 1)), 1), seed, boldness))


def _fit_values(
    folder: Path, leg: ValueLeg, is_first: bool, scale: float, threads: int, _step: int
) -> None:
    """The first starts from the heuristic's value function."""
    network = read_network(folder / ("values.npz" if is_first else VALUES.name))
    policy = leg.look.policy(network)
    setups = _course("solo", leg.setups, scale, leg.seed, leg.boldness)
    plays = {setup: SelfPlay(setup, policy, [leg.look.weights(setup)]) for setup in set(setups)}
    course = [plays[setup] for setup in setups]
    for played in learn(network, course, int(leg.games * scale), leg.paces, leg.seed, threads):
        warn(f"{played.games:,} games, error {played.error:.4f}")
    write_network(folder / VALUES.name, network)


def _encoder(game: str, path: Path, leg: Leg) -> Encoder:
    if game == "solo":
        return SoloEncoder(path.with_name(VALUES.name))
    learned = policies_for(find_game(game)).find("learned")
    assert isinstance(learned, Learned)
    return learned.encoder if leg.looks else DuelEncoder(looks=False)


def _train(
    game: str, path: Path, leg: Leg, is_first: bool, scale: float, threads: int, _step: int
) -> None:
    encoder = _encoder(game, path, leg)
    start = DUEL.file if is_first and game == "second-edition" else None if is_first else path
    trainer = Trainer(
        read_model(start, encoder) if start else Model(encoder),
        _course(game, leg.setups, scale, leg.plan.seed, leg.boldness),
        functools.partial(find_player, HEURISTIC) if leg.imitates else None,
    )
    for played in trainer.train(leg.plan._replace(games=int(leg.plan.games * scale)), threads):
        figures = (
            f"{key.replace('_', ' ')} {getattr(played, key):.3f}" for key in played._fields[1:]
        )
        warn(f"{played.games:,} games: {', '.join(figures)}")
    write_model(path, trainer.averaged())
