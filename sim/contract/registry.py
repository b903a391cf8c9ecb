"""Finds games and policies by entry point, so that no layer has to import them."""

import functools
from importlib.metadata import entry_points
from typing import cast

from sim.base.names import Names
from sim.contract.game import GameType
from sim.contract.policies_package import own_policies
from sim.contract.policy import Policy


def find_game(name: str) -> GameType:
    points = Names("game", {point.name: point for point in entry_points(group="talus.games")})
    return cast(GameType, points.find(name).load())


@functools.cache
def policies_for(game: GameType) -> Names[Policy]:
    """An entry point called `name` serves every game; `game.name` serves one."""
    found = {}
    for point in entry_points(group="talus.policies"):
        its_game, _, name = point.name.rpartition(".")
        if its_game in ("", game.name):
            with own_policies():
                found[name] = point.load()
    return Names("policy", found, f"Choose from {', '.join(found)}, or give a file.")
