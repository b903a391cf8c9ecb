"""Rates, margins and budgets as people type them."""

import math
from typing import Any

from sim.base.errors import InputError
from sim.base.names import parse_count, shorten
from sim.batch.defaults import MOST_GAMES, Count
from sim.contract.game import WINS

Amount = float | str  # of a metric; of wins, a fraction or a text such as "0.5%"
_FINEST = 1e-5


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
