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
    opponent: options.OpponentFactions = None,
    opponent_deck: options.OpponentDecks = None,
    opponent_policy: options.OpponentPolicies = None,
    settings: options.Settings = None,
    seed: options.Seed = "0",
    index: Annotated[str, Option(metavar="N", help="Which game of the seed, from 0.")] = "0",
    as_json: options.Json = False,
) -> None:
    """Tell one game of a run, action by action."""
    from sim.studies import replays
    from sim.studies.lineup import Opponents, line_up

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
        opponents=Opponents(opponent or None, opponent_deck or None, opponent_policy or None),
    )
    if len(lineup) > 1 and not (faction or deck):
        names = ", ".join(dict.fromkeys(entry.setup.faction for entry in lineup))
        raise InputError(f"a replay shows one game. Give --faction, one of {names}, or --deck.")
    if len(lineup) > 1:
        raise InputError(
            "a replay shows one game. Give one --opponent or --opponent-deck, "
            "and at most one --opponent-policy."
        )
    setup, player, rival = lineup[0]
    lines = replays.replay(setup, player, *numbers, rival)
    if as_json:
        print_json({"seed": numbers[0], "index": numbers[1], "lines": list(lines)})
    else:
        print_lines(lines)
