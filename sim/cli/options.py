"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.base.errors import InputError
from sim.base.names import fold, shorten
from sim.batch.defaults import DEFAULT_GAMES, DEFAULT_RETUNING_GAMES

Game = Annotated[str, Option("--game", metavar="NAME", help="solo, duel, eternal or allure.")]
Rules = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="PRESET|FILE",
        help="classic (solo's default) or streamlined (the duel's); in eternal standard, "
        "legendary or scion; or a .toml file.",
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
    Option(
        "--deck",
        metavar="FILE",
        help="Your own deck (TOML, CSV, .xlsx or lines), a folder of them or a pattern. "
        "Repeatable.",
    ),
]
OneFaction = Annotated[str | None, Option("--faction", metavar="NAME", help="Its retail deck.")]
OneDeck = Annotated[Path | None, Option("--deck", metavar="FILE", help="Or your own deck.")]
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
    Option("--opponent-deck", metavar="FILE", help="Or its deck, as --deck. Repeatable."),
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
Tweaks = Annotated[
    list[str] | None, Option("--tweak", metavar="KNOB=VALUE", help="Change a knob. Repeatable.")
]
Swaps = Annotated[
    list[str] | None,
    Option(
        "--swap",
        metavar="OLD=NEW",
        help="Replace one copy of a card: Malidala=Kuldrid, '3x Scout=Ranger' or "
        "horde:Dragos=blank. Repeatable.",
    ),
]
TweakRules = Annotated[
    str | None,
    Option("--tweak-rules", metavar="PRESET|FILE", help="Other rules, in place of --rules."),
]
TweakDeck = Annotated[
    str | None, Option("--tweak-deck", metavar="FILE|FACTION", help="Another deck.")
]
TweakPolicy = Annotated[
    str | None, Option("--tweak-policy", metavar="NAME|FILE", help="Another policy.")
]
Seed = Annotated[str, Option("--seed", metavar="N", help="Names a series of games.")]
Threads = Annotated[
    str | None, Option("--threads", metavar="N", help="Default: the cores this process may use.")
]
Games = Annotated[
    str | None,
    Option(
        "--games",
        metavar="N",
        help=f"Games for each row, e.g. 5000, 250k or 1M. Default: {DEFAULT_GAMES}, "
        "or fewer for a slow policy and in a run of many rows.",
    ),
]
Precision = Annotated[
    str | None,
    Option(
        "--precision",
        metavar="MARGIN",
        help="Play until each interval's half-width is this small, e.g. 0.5%. "
        "--games is then a limit.",
    ),
]
Metric = Annotated[
    str,
    Option("--metric", metavar="NAME", help="What to measure; see `talus list metrics`."),
]
Retune = Annotated[bool, Option("--retune", help="First tune the policy for each variant.")]
RetuneGames = Annotated[
    str | None,
    Option(
        "--retune-games",
        metavar="N",
        help=f"Retune with this budget for each variant. Default: {DEFAULT_RETUNING_GAMES}.",
    ),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
Out = Annotated[
    Path | None,
    Option(
        "--out",
        metavar="DIR",
        help="Keep the run here, with tables and charts. The same command then resumes it.",
    ),
]
PerGame = Annotated[bool, Option("--per-game", help="Also keep a row for each game, as Parquet.")]
Force = Annotated[bool, Option("--force", help="Replace files that this same run did not write.")]
Json = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]


def knobs_from(settings: list[str] | None, option: str = "--set") -> dict[str, object]:
    """The last `--set` of a knob wins."""
    knobs: dict[str, tuple[str, str]] = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals or not value.strip():
            raise InputError(
                f"{option} {shorten(setting)}: there is no value. "
                "Write KNOB=VALUE, e.g. horde.wave=3."
            )
        knobs[fold(name)] = name, value
    return dict(knobs.values())
