"""A sweep's chart: a curve for one knob or a heat map for two, in a panel for each deck."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.core.contract import Row
from sim.core.names import shorten
from sim.report import study_text as words
from sim.report.charts import COLOURS, captioned_figure, wrapped
from sim.report.text import printable

_MOST_ACROSS = 4
MOST_PANELS = 32
_MOST_TICKS = 12
_INCHES_A_CELL = 0.5
_MOST_LABELLED_CELLS = 16  # each way


def sweep_chart(rows: Sequence[Row], vary: dict[str, list[Any]]) -> Figure:
    subjects, first = words.by_subject(rows), rows[0]
    notes = [words.margin_note(rows) if len(vary) > 1 else "Bars are 95% intervals."]
    if len(subjects) > MOST_PANELS:
        notes.append(f"The first {MOST_PANELS} of {len(subjects)} panels.")
        subjects = dict(list(subjects.items())[:MOST_PANELS])
    across = min(math.ceil(math.sqrt(len(subjects))), _MOST_ACROSS)
    down = math.ceil(len(subjects) / across)
    width, height = (3.1, 2.4) if len(subjects) > 1 else (8.0, 4.0)
    if len(vary) > 1:
        lines, columns = (min(len(values), _MOST_LABELLED_CELLS) for values in vary.values())
        width = max(width, 1 + _INCHES_A_CELL * columns)
        height = max(height, 1 + 0.6 * _INCHES_A_CELL * lines)
    notes += words.retuning_note(rows)
    figure = captioned_figure(rows, notes, max(across * width, 8.0), down * height + 0.5)
    levels = np.array(list(map(words.level_of, rows)))
    pad = 0.05 * (levels.max() - levels.min())
    span = (0.0, 1.0) if words.is_of_wins(first) else (levels.min() - pad, levels.max() + pad)
    for place, (subject, own) in enumerate(subjects.items(), start=1):
        axes = figure.add_subplot(down, across, place)
        axes.set_title(wrapped(subject), loc="left", fontsize=10, parse_math=False)
        (_curve if len(vary) == 1 else _heat_map)(axes, own, vary, span)
    unit = " in %" * (len(vary) > 1 and words.is_of_wins(first))
    title = f"{words.measure_name(first).capitalize()}{unit} by {' and '.join(vary)}"
    figure.suptitle(printable(title), x=0.01, ha="left", fontweight="bold", parse_math=False)
    return figure


def _name_axis(axis: Any, knob: str, values: list[Any] | None) -> None:
    """`values` stand at 0, 1, 2 and so on; without them the axis is one of whole numbers."""
    axis.set_label_text(wrapped(knob), fontsize=9, parse_math=False)
    if values is None:
        axis.set_major_locator(MaxNLocator(integer=True))
        return
    shown = range(0, len(values), math.ceil(len(values) / _MOST_TICKS))
    labels = [wrapped(shorten(values[n])) for n in shown]
    is_crowded = axis.axis_name == "x" and sum(map(len, labels)) > 30
    slant = {"rotation": 30, "ha": "right"} if is_crowded else {}
    axis.set_ticks(shown, labels, parse_math=False, **slant)


def _curve(axes: Axes, rows: list[Row], vary: dict[str, list[Any]], span: Any) -> None:
    """Words are not joined by a line, since nothing lies between them."""
    ((knob, values),) = vary.items()
    are_numbers = all(isinstance(value, int) for value in values)
    places = [row[knob] if are_numbers else values.index(row[knob]) for row in rows]
    levels = np.array(list(map(words.level_of, rows)))[np.argsort(places)]
    reach = np.abs(levels[:, 1:] - levels[:, :1]).T
    style = "o-" if are_numbers else "o"
    axes.errorbar(
        sorted(places),
        levels[:, 0],
        reach,
        fmt=style,
        color=COLOURS[4],
        capsize=3,
        ms=4,
        clip_on=False,
    )
    _name_axis(axes.xaxis, knob, None if are_numbers else values)
    if not are_numbers:
        axes.set_xlim(-0.5, len(values) - 0.5)
    axes.set_ylim(*span)
    if words.is_of_wins(rows[0]):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="#E6E6E6")
    axes.spines[["top", "right"]].set_visible(False)


def _heat_map(axes: Axes, rows: list[Row], vary: dict[str, list[Any]], span: Any) -> None:
    (down, lines), (across, columns) = vary.items()
    cells = np.full((len(lines), len(columns)), np.nan)
    for row in rows:
        cells[lines.index(row[down]), columns.index(row[across])] = words.level_of(row)[0]
    image = axes.imshow(cells, cmap="cividis", vmin=span[0], vmax=span[1], aspect="auto")
    is_wins = words.is_of_wins(rows[0])
    if max(cells.shape) > _MOST_LABELLED_CELLS:
        axes.figure.colorbar(image, format=PercentFormatter(1) if is_wins else None)
    else:
        for (line, column), value in np.ndenumerate(cells):
            text = "" if np.isnan(value) else f"{100 * value:.0f}" if is_wins else f"{value:.1f}"
            colour = "white" if value < sum(span) / 2 else "black"
            axes.text(column, line, text, ha="center", va="center", color=colour, fontsize=9)
    _name_axis(axes.xaxis, across, columns)
    _name_axis(axes.yaxis, down, lines)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
