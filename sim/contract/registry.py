"""Finds games and policies by entry point, so that no layer has to import them."""

import functools
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path
from typing import cast

from sim.base.names import Names
from sim.contract.game import GameType
from sim.contract.policies_package import own_policies
from sim.contract.policy import Policy


def is_a_game_file(name: str | PathLike[str]) -> bool:
    return str(name).lower().endswith(".py")


def find_game(name: str | PathLike[str]) -> GameType:
    if is_a_game_file(name):
        (loader,) = entry_points(group="talus.game_files", name="py")
        return cast(GameType, loader.load()(Path(name)))
    points = {point.name: point for point in entry_points(group="talus.games")}
    hint = f"Choose from {', '.join(points)}, or give your own game's file, which ends in .py."
    return cast(GameType, Names("game", points, hint).find(str(name)).load())


@functools.cache
def policies_for(game: GameType) -> Names[Policy]:
    """An entry point called `name` serves every game; `game.name` serves one."""
    found = {}
    for point in entry_points(group="talus.policies"):
        its_game, _, name = point.name.rpartition(".")
        if its_game in ("", game.name):
            with own_policies():
                found[name] = point.load()
    found |= {policy.name: policy for policy in game.own_policies()}
    return Names("policy", found, f"Choose from {', '.join(found)}, or give a file.")
