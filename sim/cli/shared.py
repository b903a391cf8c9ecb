"""Gives each study's command the options that they all have, and runs it."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.base import interrupts
from sim.batch.defaults import DEFAULT_GAME
from sim.cli import options
from sim.cli.output import print_findings, print_json, progress_bar, warn
from sim.contract.game import WINS

if TYPE_CHECKING:
    from sim.lab.study import Result

_DEFAULTS = {"game": DEFAULT_GAME, "metric": WINS, "seed": "0"}


def _shared(
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    settings: options.Settings = None,
    card_files: options.CardFiles = None,
    faction: options.Factions = None,
    deck: options.Decks = None,
    allow_illegal: options.AllowIllegal = False,
    policy: options.Policies = None,
    opponent: options.OpponentFactions = None,
    opponent_deck: options.OpponentDecks = None,
    opponent_policy: options.OpponentPolicies = None,
    games: options.Games = None,
    precision: options.Precision = None,
    metric: options.Metric = WINS,
    retune: options.Retune = False,
    retune_games: options.RetuneGames = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    per_game: options.PerGame = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Only its signature is used."""


def study_command(declared: Callable[..., None]) -> Callable[..., None]:
    """The function gives the study's name, its help and its own options."""

    @functools.wraps(declared)
    def command(as_json: bool, settings: list[str] | None, **given: Any) -> None:
        from sim.runs.execution import conduct, make_plan

        given["knobs"] = options.knobs_from(settings)
        if "tweak" in given:
            given["tweak"] = options.knobs_from(given["tweak"], "--tweak")
        arguments = {k: v for k, v in given.items() if v not in (None, [], {}, _DEFAULTS.get(k))}
        plan = make_plan(declared.__name__, arguments)
        with interrupts.held():
            with progress_bar("Games") as on_progress:
                result = conduct(plan, arguments | {"on_progress": on_progress})
            if as_json:
                print_json(result.rows)
            else:
                print_findings(declared.__name__, result.rows, result.attrs)
            finish(result, given["out"])

    both = [p for each in (declared, _shared) for p in inspect.signature(each).parameters.values()]
    command.__signature__ = inspect.Signature(both)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in both}
    return command


def finish(result: "Result", out: Path | None) -> None:
    """While Ctrl-C is held."""
    sys.stdout.flush()
    if result.written:
        warn(f"Wrote {', '.join(result.written)} in {out}")
    if interrupts.is_pressed():
        going_on = " The same command goes on from here." if out else ""
        warn(f"Interrupted after {result.games:,} games.{going_on}")
