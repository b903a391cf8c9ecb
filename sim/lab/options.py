"""The arguments that every study takes."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypedDict

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.names import Names, parse_count, shorten
from sim.base.variants import Rules
from sim.batch.defaults import (
    DEFAULT_GAME,
    DEFAULT_POLICY,
    DEFAULT_RETUNING_GAMES,
    MOST_GAMES,
    Count,
    games_count,
    seed_number,
)
from sim.contract.game import WINS, GameType
from sim.lab.lineup import NameOrFile, NamesOrFiles, Opponents, Policies, line_up

Amount = float | str  # of a metric; of wins, a fraction or a text such as "0.5%"
_FINEST = 1e-5


class Running(TypedDict, total=False):
    """Where games are played and kept, which never changes a result."""

    threads: Count | None
    scheduler: str | None
    out: str | PathLike[str] | None
    per_game: bool
    force: bool
    on_progress: Callable[[int, int], object] | None


class Shared(Running, total=False):
    game: str
    rules: NameOrFile | Rules | None
    faction: str | Iterable[str] | None
    deck: NamesOrFiles | None
    allow_illegal: bool
    card_files: NamesOrFiles | None
    policy: Policies
    opponent: str | Iterable[str] | None
    opponent_deck: NamesOrFiles | None
    opponent_policy: Policies | None
    knobs: Mapping[str, object] | None
    games: Count | None
    precision: Amount | None
    metric: str
    retune: bool
    retune_games: Count | None
    seed: Count


def lineup_of(shared: Shared, checks_knobs: bool = True) -> list[Entry]:
    return line_up(
        shared.get("game", DEFAULT_GAME),
        shared.get("rules"),
        shared.get("knobs"),
        shared.get("faction"),
        shared.get("policy", DEFAULT_POLICY),
        deck=shared.get("deck"),
        card_files=shared.get("card_files"),
        allow_illegal=shared.get("allow_illegal", False),
        checks_knobs=checks_knobs,
        opponents=Opponents(
            shared.get("opponent"), shared.get("opponent_deck"), shared.get("opponent_policy")
        ),
    )


def names_opponents(shared: Shared) -> bool:
    return shared.get("opponent") is not None or shared.get("opponent_deck") is not None


@dataclass(frozen=True)
class Terms:
    """What a study measures, and how well."""

    games: int | None = None  # with a precision: at most
    precision: float | None = None
    metric: str = WINS
    metric_place: int = 0
    retune_games: int = 0
    seed: int = 0


def terms_of(shared: Shared, game: GameType) -> Terms:
    metrics = list(game.all_metrics())
    metric = Names("metric", {name: name for name in metrics}).find(shared.get("metric", WINS))
    games, precision = shared.get("games"), shared.get("precision")
    retune_games = shared.get("retune_games")
    if retune_games is None:
        retune_games = DEFAULT_RETUNING_GAMES if shared.get("retune") else None
    return Terms(
        None if games is None else games_count(games),
        None if precision is None else margin("precision", precision, metric),
        metric,
        metrics.index(metric),
        0 if retune_games is None else parse_count("retune games", retune_games, 1, MOST_GAMES),
        seed_number(shared.get("seed", 0)),
    )


def amount(what: str, raw: Any, metric: str) -> float:
    text = str(raw).strip()
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    if metric == WINS:
        number /= 100 if text.endswith("%") else 1
        if 0 <= number <= 1:
            return number
        mend = "Give a share of the games from 0% to 100%, with its % sign."
    elif math.isfinite(number) and not text.endswith("%"):
        return number
    else:
        mend = f"Give a plain number, in the unit of {metric}."
    raise InputError(f"{what} cannot be {shorten(raw)!r}. {mend}")


def margin(what: str, raw: Any, metric: str) -> float:
    """A distance to either side. For wins, 0.5 is refused: it is likely meant as 0.5%."""
    number = amount(what, raw, metric)
    if number < _FINEST or (metric == WINS and number >= 0.5):
        span = "0.001% and below 50%, such as 0.5%" if metric == WINS else f"{_FINEST:.5f}"
        raise InputError(f"{what} cannot be {shorten(raw)!r}. Give at least {span}.")
    return number


def budget_of(budget: Count | None, default: int) -> int:
    return default if budget is None else parse_count("budget", budget, 1, MOST_GAMES)
