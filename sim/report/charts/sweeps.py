"""A sweep's chart: a curve for one knob or a heat map for two, in a panel for each deck."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.base.names import shorten
from sim.contract.game import Row
from sim.findings import measures
from sim.findings.targets import Band
from sim.findings.words import whole_points
from sim.report.charts import style
from sim.report.charts.style import Chart, Paper

MOST_PANELS = 32
_MOST_TICKS = 12
_INCHES_A_CELL = 0.36
_MOST_LABELLED_CELLS = 16  # each way
Vary = dict[str, list[Any]]


def sweep_chart(rows: Sequence[Row], vary: Vary, band: Band, paper: Paper) -> Chart:
    subjects, is_wins, is_map = (
        measures.by_subject(rows),
        measures.is_of_wins(rows[0]),
        len(vary) > 1,
    )
    notes = [measures.margin_note(rows) if is_map else "Whiskers are 95% intervals."]
    if len(subjects) > MOST_PANELS:
        notes.append(f"The first {MOST_PANELS} of {len(subjects)} panels.")
        subjects = dict(list(subjects.items())[:MOST_PANELS])
    narrowest, height = 2.1, 1.9 if len(subjects) > 4 else 2.6 if len(subjects) > 1 else 3.4
    if is_map:
        lines, columns = (min(len(values), _MOST_LABELLED_CELLS) for values in vary.values())
        narrowest = max(narrowest, 0.8 + _INCHES_A_CELL * columns)
        height = max(height - 0.6, 1.1 + 0.8 * _INCHES_A_CELL * lines)
    across = max(min(math.ceil(math.sqrt(len(subjects))), int(paper.width / narrowest)), 1)
    has_band = is_wins and not is_map
    figure, strip, panels = style.panels(len(subjects), across, paper.width, height, has_band)
    levels = np.array(list(map(measures.level_of, rows)))
    pad = 0.05 * (levels.max() - levels.min())
    span = (0.0, 1.0) if is_wins else (levels.min() - pad, levels.max() + pad)
    panel = Paper(paper.width / across, int(8.5 * paper.width / across), paper.is_wide)
    for axes, (subject, own) in zip(panels, subjects.items(), strict=True):
        axes.set_title(panel.label(subject), fontsize=9)
        (_heat_map if is_map else _curve)(axes, own, vary, span, panel)
    if has_band:
        style.add_key(strip, [style.shade(axes, band, is_upright=False) for axes in panels][:1], 1)
    unit = " in %" * (is_map and is_wins)
    title = f"{measures.measure_name(rows[0]).capitalize()}{unit} by {' and '.join(vary)}"
    return Chart(figure, title, notes + measures.retuning_note(rows), rows)


def _name_axis(axis: Any, knob: str, values: list[Any] | None, panel: Paper) -> None:
    """`values` stand at 0, 1, 2 and so on; without them the axis is one of whole numbers."""
    axis.set_label_text(panel._replace(letters=max(panel.letters, 24)).label(knob), fontsize=9)
    axis.set_tick_params(labelsize=9)
    if values is None:
        axis.set_major_locator(MaxNLocator("auto", integer=True))
        return
    shown = range(0, len(values), math.ceil(len(values) / _MOST_TICKS))
    labels = [panel._replace(letters=12).label(shorten(values[n])) for n in shown]
    is_crowded = axis.axis_name == "x" and sum(len(label) + 1 for label in labels) > panel.letters
    slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    axis.set_ticks(shown, labels, parse_math=False, **slant)


def _curve(axes: Axes, rows: list[Row], vary: Vary, span: Any, panel: Paper) -> None:
    """Words are not joined by a line, since nothing lies between them."""
    ((knob, values),) = vary.items()
    are_numbers = all(isinstance(value, int) for value in values)
    places = [row[knob] if are_numbers else values.index(row[knob]) for row in rows]
    levels = np.array(list(map(measures.level_of, rows)))[np.argsort(places)]
    reach = np.abs(levels[:, 1:] - levels[:, :1]).T
    look: Any = {"color": style.BLUE, "capsize": 3, "markersize": 4, "clip_on": False}
    axes.errorbar(sorted(places), levels[:, 0], reach, fmt="o-" if are_numbers else "o", **look)
    _name_axis(axes.xaxis, knob, None if are_numbers else values, panel)
    if not are_numbers:
        axes.set_xlim(-0.5, len(values) - 0.5)
    elif len(values) <= 2 * panel.width:
        axes.set_xticks(values)
    axes.set_ylim(*span)
    axes.tick_params(labelsize=9)
    if measures.is_of_wins(rows[0]):
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid()


def _heat_map(axes: Axes, rows: list[Row], vary: Vary, span: Any, panel: Paper) -> None:
    (down, lines), (across, columns) = vary.items()
    cells = np.full((len(lines), len(columns)), np.nan)
    for row in rows:
        cells[lines.index(row[down]), columns.index(row[across])] = measures.level_of(row)[0]
    edges = (np.arange(len(values) + 1) - 0.5 for values in (columns, lines))
    mesh = axes.pcolormesh(*edges, cells, cmap="cividis", vmin=span[0], vmax=span[1])
    is_wins = measures.is_of_wins(rows[0])
    if max(cells.shape) > _MOST_LABELLED_CELLS or len(columns) > 4 * (panel.width - 0.6):
        axes.figure.colorbar(mesh, format=PercentFormatter(1) if is_wins else None)
    else:
        for (line, column), value in np.ndenumerate(cells):
            text = "" if np.isnan(value) else whole_points(value) if is_wins else f"{value:.1f}"
            colour = "white" if value < sum(span) / 2 else "black"
            axes.text(column, line, text, ha="center", va="center", color=colour, fontsize=9)
    _name_axis(axes.xaxis, across, columns, panel)
    _name_axis(axes.yaxis, down, lines, panel)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def learning_curve(rows: list[Row], games: str) -> bytes:
    """As a PNG. `games` is the key of the games that each row's player had trained."""
    with style.styled():
        figure = style.new_figure(style.DESK.width, 3.4)
        ends = [row[end] for row in rows for end in ("ci_low", "ci_high")]
        span = max(min(ends) - 0.05, 0.0), min(max(ends) + 0.05, 1.0)
        axes = figure.add_subplot()
        _curve(axes, rows, {games: [row[games] for row in rows]}, span, style.DESK)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        title = f"Learning curve: {measures.subject_labels(rows)[0]}"
        notes = ["Win rates on games that training never saw. Whiskers are 95% intervals."]
        return style.picture(style.framed(Chart(figure, title, notes, rows[-1:])), "png")
