"""Turns what a user asked for into set-ups and players, all checked before anything compiles."""

import logging
from collections.abc import Iterable, Mapping
from os import PathLike

from sim.core.contract import Setup
from sim.core.errors import InputError
from sim.core.players import Player, find_player
from sim.core.registry import find_game

log = logging.getLogger(__name__)
NameOrFile = str | PathLike[str]


def _listed(choice: NameOrFile | Iterable[NameOrFile]) -> list[NameOrFile]:
    return [choice] if isinstance(choice, (str, PathLike)) else list(choice)


def line_up(
    game: str,
    rules: NameOrFile | None,
    knobs: Mapping[str, object] | None,
    faction: str | Iterable[str] | None,
    policy: NameOrFile | Iterable[NameOrFile],
) -> list[tuple[Setup, Player]]:
    """Every faction with every policy, each once. No faction means all of them."""
    game_type = find_game(game)
    variant = game_type.variant(rules, knobs)
    known = game_type.factions(variant.cards)
    names = known if faction is None else (known.find(str(f))["name"] for f in _listed(faction))
    setups = [game_type.set_up(variant, name) for name in dict.fromkeys(names)]
    policies = _listed(policy)
    pairs = {
        (setup.faction, player.name): (setup, player)
        for setup in setups
        for player in (find_player(choice, setup) for choice in policies)
    }
    if not pairs:
        raise InputError("there is nothing to play. Name at least one faction and one policy.")
    for warning in dict.fromkeys(warning for setup in setups for warning in setup.warnings):
        log.warning(warning)
    return list(pairs.values())
