"""The learned player of a user's game, and the set-ups on which it teaches itself."""

import contextlib
import functools
from itertools import product
from random import Random

from sim.ai.learned.policy import Adaptation
from sim.ai.search import Effort
from sim.base.errors import InputError
from sim.base.knobs import Integer
from sim.contract.game import GameType, Setup
from sim.contract.policy import Policy
from sim.own_games.blueprint import Blueprint
from sim.own_games.encoder import OwnEncoder
from sim.training.actor_critic import Plan
from sim.training.adam import SHARDS
from sim.training.self_taught import Schooling, SelfTaught

_VERSION = 1  # rises whenever the same file would give another network
_MOST_PAIRINGS, _CHANGED_SETUPS = 100, 180
_CHANGED_SHARE = 3  # in those, one number in so many changes
_EFFORT = Effort(horizon=2, slope=0.01, spread=0.15, trust=2.0, doubt=1.0, indifference=0.003)
_MINIBATCH_GAMES, _FEWEST_STEPS = 8, 1000
_RUNGS = {24: "lookahead", 200: "expert"}
_ADAPTING_SHARE = 10  # of the first training's games, for each side of a comparison


def players_for(game: GameType, blueprint: Blueprint, fingerprint: str) -> list[Policy]:
    wanted = blueprint.training_games
    # With too few steps it would learn nothing, and so seem to have levelled off.
    minibatch = min(max(wanted // (SHARDS * _FEWEST_STEPS), 1), _MINIBATCH_GAMES)
    games = wanted + -wanted % (SHARDS * minibatch)
    usual = functools.cache(lambda: _usual_setups(game))
    # From nothing it needs a far larger bonus for trying things than a shipped network does.
    plan = Plan(games, (6e-3, 3e-4), (0.35, 0.04), seed=1, minibatch_games=minibatch, trace=0.6)
    encoder = OwnEncoder(blueprint, usual)
    schooling = Schooling(encoder, lambda: _course(usual()), plan, [_VERSION, fingerprint])
    adaptation = Adaptation(games // _ADAPTING_SHARE, rate=2e-4, minibatch_games=8, luck=1000)
    learned = SelfTaught(schooling, adaptation, _EFFORT, _RUNGS)
    return [learned, *map(learned.with_budget, _RUNGS)]


def _usual_setups(game: GameType) -> list[Setup]:
    variant = game.variant()
    pairings = list(product(game.factions(variant.cards), repeat=game.seats))
    chosen = Random(0).sample(pairings, min(len(pairings), _MOST_PAIRINGS))
    return [game.set_up(variant, *pairing) for pairing in chosen]


def _course(usual: list[Setup]) -> tuple[list[Setup], list[Setup]]:
    """The game as written, and as a study might change it: some numbers, each by a little."""
    random, changed = Random(0), []
    for number in range(_CHANGED_SETUPS):
        setup, numbers, knobs = usual[number % len(usual)], dict[str, int](), {}
        for side in (setup, setup.other_side()) if setup.opponent else (setup,):
            numbers |= setup.game.numbers_in_play(side)
        for name in random.sample(list(numbers), -(-len(numbers) // _CHANGED_SHARE)):
            domain, value = setup.variant.knobs.find(name).domain, numbers[name]
            assert isinstance(domain, Integer)
            new = value + random.choice((-1, 1)) * random.randint(1, max(abs(value) // 4, 1))
            if new and domain.low <= new <= domain.high:  # a 0 may be another game altogether
                knobs[name] = new
        with contextlib.suppress(InputError):
            variant = setup.variant.with_knobs(knobs)
            changed.append(setup.game.set_up(variant, setup.deck, setup.opponent))
    return usual, changed
