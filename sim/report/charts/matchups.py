"""The charts of a two-player run."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.contract.game import Row
from sim.findings.matchups import RATINGS, describe_field, describe_margin, matrix_of
from sim.findings.words import deck_label, whole_points
from sim.report.charts import style
from sim.report.charts.style import Chart, Paper

_INCHES_A_CELL = 0.36
_SMALLEST_WRITTEN = 0.24  # inches; a smaller cell has only its colour
_DARK = 0.27  # a cell this far from even needs white figures


def heat_map(field: Row, rows: Sequence[Row], paper: Paper) -> Chart:
    matrix = matrix_of(field, rows)
    rates = np.full((len(matrix.decks), len(matrix.opponents)), np.nan)
    for (deck, opponent), row in matrix.cells.items():
        rates[matrix.decks.index(deck), matrix.opponents.index(opponent)] = row["win_rate"]
    size = 10 if paper.is_wide else 7.5
    decks, opponents = (_labels(names, paper) for names in (matrix.decks, matrix.opponents))
    left, top = (size / 125 * _longest(names) + 0.3 for names in (decks, opponents))
    width = max(paper.width, (left + _INCHES_A_CELL * len(opponents)) * paper.is_wide)
    cell = (width - left) / len(opponents)
    figure = style.new_figure(width, top + 0.2 + min(cell, 0.5) * len(decks))
    axes = figure.add_subplot()
    axes.pcolormesh(rates, cmap="RdBu", vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for (line, column), rate in np.ndenumerate(rates):
        if cell >= _SMALLEST_WRITTEN and not np.isnan(rate):
            ink = "white" if abs(rate - 0.5) > _DARK else "black"
            text = whole_points(rate)
            axes.text(column + 0.5, line + 0.5, text, ha="center", va="center", color=ink, size=9)
    upright: Any = {"rotation": 90} if cell < size / 125 * _longest(opponents) + 0.1 else {}
    if not upright:
        figure.set_figheight(figure.get_figheight() - top + 0.4)
    axes.set_yticks(np.arange(len(decks)) + 0.5, decks, parse_math=False, size=size)
    axes.xaxis.tick_top()
    axes.set_xticks(
        np.arange(len(opponents)) + 0.5, opponents, parse_math=False, size=size, **upright
    )
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    key = "Blue: the row's deck wins more than half. Red: less."
    title = "Matchups: the win rate in % of each row against each column"
    return Chart(figure, title, [key, describe_margin(rows), *describe_field(field, rows)], rows)


def _labels(names: Sequence[str], paper: Paper) -> list[str]:
    """A phone's cells have room for one line."""
    labels = list(map(paper._replace(letters=22 if paper.is_wide else 9).label, names))
    if paper.is_wide:
        return labels
    return [
        name if len(name) <= 18 and name.isprintable() else label.replace("\n", "")
        for name, label in zip(names, labels, strict=True)
    ]


def _longest(labels: Sequence[str]) -> int:
    return max(len(line) for label in labels for line in label.split("\n"))


def rating_chart(field: Row, rows: Sequence[Row], paper: Paper) -> Chart:
    ratings = field["ratings"]
    labels = list(map(deck_label, ratings))
    figure = style.new_figure(paper.width, style.lines_height(labels, paper))
    axes = figure.add_subplot()
    axes.axvline(0, color=style.INK, linewidth=1)
    for line, row in enumerate(ratings):
        level = row["rating"], row["rating_low"], row["rating_high"]
        style.mark(axes, line, level, color=style.BLUE)
    style.name_lines(axes, labels, paper)
    style.write_beside(axes, [f"{round(row['rating']):+}" for row in ratings], paper)
    axes.set_xlabel("Rating")
    is_sure = ratings[0]["rating_low"] is not None
    whiskers = "Whiskers are 95% intervals." if is_sure else "The games are too few for intervals."
    return Chart(figure, "Rating of each deck", [RATINGS, whiskers], rows)
