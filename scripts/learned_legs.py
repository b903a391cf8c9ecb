"""How the shipped networks of `learned` are trained: in legs, each from the file of the last.

A leg is a function of that file and its own line here. So to train further, add a leg.
"""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from policies.summoner_wars.learned.solo import WIDE_HEURISTIC, bargain, favouring
from scripts.variations import varied_course
from sim.ai.learned.models import Model, read_model, write_model
from sim.ai.learned.policy import Learned
from sim.ai.players import HEURISTIC, Player, find_player
from sim.cli.output import warn
from sim.contract.game import Setup
from sim.contract.registry import find_game, policies_for
from sim.games.summoner_wars.catalog import CardFacts, built_in
from sim.training.actor_critic import Plan, Trainer


class Leg(NamedTuple):
    setups: int  # in its course
    plan: Plan
    boldness: int = 1  # its numbers change by up to so many times the usual step


def _imitation(setups: int, games: int) -> Leg:
    """The first leg starts from nothing, and copies the teacher."""
    return Leg(setups, Plan(games, (3e-3, 4e-4), (1e-3, 1e-3), seed=1))


LEGS = {
    "solo": [
        Leg(640, Plan(80_000, (3e-3, 1.5e-4), (1e-3, 1e-3), seed=1, minibatch_games=2)),
    ],
    "duel": [
        _imitation(400, 20_000),
        Leg(1200, Plan(160_000, (1.5e-3, 3e-4), (2e-2, 8e-3), seed=2)),
        Leg(1600, Plan(600_000, (9e-4, 6e-5), (1.2e-2, 3e-3), seed=3, minibatch_games=2)),
        Leg(1600, Plan(700_000, (6e-4, 4e-5), (9e-3, 2e-3), 4, minibatch_games=4, trace=0.92)),
    ],
    "eternal": [
        _imitation(120, 30_000),
        Leg(300, Plan(700_000, (8e-4, 5e-5), (1e-2, 2e-3), seed=2, minibatch_games=8)),
        Leg(600, Plan(1_100_000, (7e-4, 3e-5), (7e-3, 1.5e-3), 3, minibatch_games=8), boldness=3),
    ],
    "allure": [
        _imitation(120, 10_000),
        Leg(300, Plan(120_000, (1.8e-3, 1e-4), (2.5e-2, 5e-3), seed=2)),
    ],
}


def steps(
    game: str, path: Path, scale: float, threads: int
) -> Iterator[tuple[str, Callable[[int], None]]]:
    for number, leg in enumerate(LEGS[game], start=1):
        work = functools.partial(_train, game, path, leg, number == 1, scale, threads)
        yield f"learned {game}, leg {number}", work


def _teacher(setup: Setup) -> Player:
    """In solo it weighs as many moves as its pupil, and follows a change in a card's numbers."""
    player = find_player(HEURISTIC, setup)
    if setup.game.name != "solo":
        return player
    printed = {card.path: card for card in built_in().all_cards()}

    def gain(card: CardFacts) -> float:
        return bargain(card) - bargain(printed.get(card.path, card))

    return Player(player.name, WIDE_HEURISTIC, favouring(player.weights, setup, gain))


def _train(
    name: str, path: Path, leg: Leg, imitates: bool, scale: float, threads: int, _step: int
) -> None:
    game = find_game(name)
    learned = policies_for(game).find("learned")
    assert isinstance(learned, Learned)
    course = list(
        varied_course(game, max(int(leg.setups * min(scale, 1)), 1), leg.plan.seed, leg.boldness)
    )
    if imitates:
        trainer = Trainer(Model(learned.encoder), course, _teacher)
    else:
        trainer = Trainer(read_model(path, learned.encoder), course)
    for played in trainer.train(leg.plan._replace(games=int(leg.plan.games * scale)), threads):
        figures = (
            f"{key.replace('_', ' ')} {getattr(played, key):.3f}" for key in played._fields[1:]
        )
        warn(f"{played.games:,} games: {', '.join(figures)}")
    write_model(path, trainer.averaged())
