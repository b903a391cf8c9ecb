"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.core.errors import InputError
from sim.core.names import fold, shorten

Game = Annotated[str, Option("--game", metavar="NAME", help="solo or duel.")]
Rules = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="PRESET|FILE",
        help="classic (solo's default), streamlined (the duel's), or a .toml file.",
    ),
]
Factions = Annotated[
    list[str] | None,
    Option(
        "--faction",
        metavar="NAME",
        help="Its retail deck. Repeatable. Default: all, unless --deck is given.",
    ),
]
Decks = Annotated[
    list[Path] | None,
    Option("--deck", metavar="FILE", help="Your own deck: TOML, CSV, .xlsx or lines. Repeatable."),
]
AllowIllegal = Annotated[
    bool, Option("--allow-illegal", help="Play a deck that breaks the rules of deck building.")
]
CardFiles = Annotated[
    list[Path] | None,
    Option(
        "--card-file", metavar="FILE", help="Add or replace cards: TOML, CSV or .xlsx. Repeatable."
    ),
]
Policies = Annotated[
    list[str] | None,
    Option(
        "--policy",
        metavar="NAME|FILE",
        help="A built-in policy, weights or a .py file. Repeatable. Default: heuristic.",
    ),
]
OnePolicy = Annotated[
    str, Option("--policy", metavar="NAME|FILE", help="A built-in policy, weights or a .py file.")
]
OpponentFactions = Annotated[
    list[str] | None,
    Option("--opponent", metavar="NAME", help="In a duel: the other side's faction. Repeatable."),
]
OpponentDecks = Annotated[
    list[Path] | None,
    Option("--opponent-deck", metavar="FILE", help="Or its deck. Repeatable."),
]
OpponentPolicies = Annotated[
    list[str] | None,
    Option(
        "--opponent-policy",
        metavar="NAME|FILE",
        help="Its policy. Repeatable. Default: the same policy, with its faction's weights.",
    ),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KNOB=VALUE", help="Change a knob, e.g. horde.wave=3. Repeatable."),
]
Seed = Annotated[str, Option("--seed", metavar="N", help="Names a series of games.")]
Threads = Annotated[
    str | None, Option("--threads", metavar="N", help="Default: the cores this process may use.")
]
Json = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]


def knobs_from(settings: list[str] | None) -> dict[str, object]:
    """The last `--set` of a knob wins."""
    knobs: dict[str, tuple[str, str]] = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals or not value.strip():
            raise InputError(
                f"--set {shorten(setting)}: there is no value. Write KNOB=VALUE, e.g. horde.wave=3."
            )
        knobs[fold(name)] = name, value
    return dict(knobs.values())
