"""`talus replay`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.output import print_json, print_lines
from sim.core.errors import InputError
from sim.studies.limits import DEFAULT_GAME, DEFAULT_POLICY, game_index, seed_number


def replay(
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: Annotated[str | None, Option(metavar="NAME", help="Its retail deck.")] = None,
    deck: Annotated[Path | None, Option(metavar="FILE", help="Or your own deck.")] = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    policy: options.OnePolicy = DEFAULT_POLICY,
    settings: options.Settings = None,
    seed: options.Seed = "0",
    index: Annotated[str, Option(metavar="N", help="Which game of the seed, from 0.")] = "0",
    as_json: options.Json = False,
) -> None:
    """Tell one game of a run, action by action."""
    from sim.studies import replays
    from sim.studies.lineup import line_up

    numbers = seed_number(seed), game_index(index)
    if faction and deck:
        raise InputError("a replay shows one game. Give --faction or --deck, not both.")
    lineup = line_up(
        game,
        rules,
        options.knobs_from(settings),
        faction,
        policy,
        deck=deck,
        card_files=card_files,
        allow_illegal=allow_illegal,
    )
    if len(lineup) > 1:
        names = ", ".join(setup.faction for setup, _ in lineup)
        raise InputError(f"a replay shows one game. Give --faction, one of {names}, or --deck.")
    lines = replays.replay(*lineup[0], *numbers)
    if as_json:
        print_json({"seed": numbers[0], "index": numbers[1], "lines": list(lines)})
    else:
        print_lines(lines)
