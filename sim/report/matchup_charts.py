"""The charts of a two-player run."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sim.core.contract import Row
from sim.report.charts import COLOURS, captioned_figure, wrapped
from sim.report.matchups import RATINGS, Matrix, describe_field, describe_margin
from sim.report.text import deck_label

_INCHES_A_CELL = 0.42
_DARK = 0.3  # a cell this far from even needs white figures


def heat_map(matrix: Matrix, field: Row, rows: Sequence[Row]) -> Figure:
    rates = np.full((len(matrix.decks), len(matrix.opponents)), np.nan)
    for (deck, opponent), row in matrix.cells.items():
        rates[matrix.decks.index(deck), matrix.opponents.index(opponent)] = row["win_rate"]
    decks, opponents = (list(map(wrapped, names)) for names in (matrix.decks, matrix.opponents))
    width = max(1.8 + _room_for(decks) + _INCHES_A_CELL * len(opponents), 7)
    height = 1.2 + 0.75 * _room_for(opponents) + _INCHES_A_CELL * len(decks)
    figure = captioned_figure(rows, [describe_margin(rows), *describe_field(field)], width, height)
    axes = figure.add_subplot()
    image = axes.imshow(rates, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for (line, column), rate in np.ndenumerate(rates):
        if not np.isnan(rate):
            colour = "white" if abs(rate - 0.5) > _DARK else "black"
            axes.text(column, line, f"{100 * rate:.0f}", ha="center", va="center", color=colour)
    axes.set_yticks(range(len(decks)), decks, parse_math=False)
    axes.set_xticks(
        range(len(opponents)),
        opponents,
        parse_math=False,
        rotation=45,
        ha="left",
        rotation_mode="anchor",
    )
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    figure.colorbar(image, format=PercentFormatter(1), fraction=0.04, ticks=[0, 0.5, 1])
    figure.suptitle(
        "Win rate in % of each row against each column", x=0.01, ha="left", fontweight="bold"
    )
    return figure


def _room_for(labels: Sequence[str]) -> float:
    """In inches."""
    return 0.085 * max(len(line) for label in labels for line in label.split("\n"))


def rating_chart(field: Row, rows: Sequence[Row]) -> Figure:
    ratings = field["ratings"]
    figure = captioned_figure(rows, [RATINGS], 8.5, 1.2 + 0.34 * len(ratings))
    axes = figure.add_subplot()
    places = range(len(ratings))
    points = np.array([row["rating"] for row in ratings])
    ends = np.array([[row["rating_low"], row["rating_high"]] for row in ratings], float)
    errors = None if np.isnan(ends).any() else np.abs(ends.T - points)
    axes.axvline(0, color="#888888", linewidth=1)
    axes.errorbar(points, places, xerr=errors, fmt="o", color=COLOURS[4], capsize=4, markersize=4)
    axes.set_yticks(places, [wrapped(deck_label(row)) for row in ratings], parse_math=False)
    axes.set_ylim(len(ratings) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, pad=8)
    axes.grid(color="#E6E6E6")
    axes.spines[["top", "right"]].set_visible(False)
    title = (
        "Rating (too few games for intervals)"
        if errors is None
        else "Rating, with its 95% interval"
    )
    axes.set_title(title, loc="left", fontweight="bold")
    return figure
