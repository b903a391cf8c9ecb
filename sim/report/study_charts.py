"""The charts of comparisons, impacts and calibrations: a line with an interval for each row."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sim.core.contract import Row
from sim.report import study_text as words
from sim.report.charts import COLOURS, captioned_figure, wrapped
from sim.report.text import printable

_INCHES_A_ROW = 0.36
MOST_LINES = 40
_GREY = "#888888"
_BY_VERDICT = {"higher": COLOURS[4], "lower": COLOURS[5]}


def _lines(
    rows: Sequence[Row], title: str, notes: list[str], labels: list[str], figures: list[str]
) -> tuple[Figure, Axes]:
    """With a label to the left of each line and its figures to the right."""
    notes = [*map(printable, notes), *words.retuning_note(rows)]
    figure = captioned_figure(rows, notes, 9.5, 1.5 + _INCHES_A_ROW * len(rows))
    axes = figure.add_subplot()
    axes.set_yticks(range(len(rows)), list(map(wrapped, labels)), parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    beside = axes.secondary_yaxis("right")
    beside.set_ticks(range(len(rows)), figures, parse_math=False, fontsize=9)
    beside.spines["right"].set_visible(False)
    for side in (axes, beside):
        side.tick_params(axis="y", length=0, pad=8)
    axes.grid(axis="x", color="#E6E6E6")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(printable(title), x=0.01, ha="left", fontweight="bold", parse_math=False)
    return figure, axes


def _mark(axes: Axes, line: int, value: float, low: float, high: float, colour: str) -> None:
    reach = [[max(value - low, 0)], [max(high - value, 0)]]
    axes.errorbar(value, line, xerr=reach, fmt="o", color=colour, capsize=4, markersize=5)


def difference_chart(
    rows: Sequence[Row], labels: list[str], title: str, notes: list[str]
) -> Figure:
    """Of very many rows, those that change most."""
    if len(rows) > MOST_LINES:
        notes = [f"The {MOST_LINES} largest of {len(rows)} changes.", *notes]
        largest = sorted(range(len(rows)), key=lambda n: -abs(rows[n]["delta"]))[:MOST_LINES]
        rows, labels = [rows[n] for n in largest], [labels[n] for n in largest]
    figures = [
        f"{words.change(row, row['delta'])}  ({words.change_span(row)})  {row['verdict']}"
        for row in rows
    ]
    figure, axes = _lines(rows, title, notes, labels, figures)
    scale = words.change_scale(rows[0])
    axes.axvline(0, color="#444444", linewidth=1)
    for line, row in enumerate(rows):
        value, low, high = (scale * row[key] for key in ("delta", "ci_low", "ci_high"))
        _mark(axes, line, value, low, high, _BY_VERDICT.get(row["verdict"], _GREY))
    axes.set_xlabel(f"{words.change_unit(rows[0]).capitalize()}, with its 95% interval")
    return figure


def calibration_chart(rows: Sequence[Row]) -> Figure:
    subjects = words.subject_labels(rows)
    labels = [f"{name}, {row['level']}" for name, row in zip(subjects, rows, strict=True)]
    figures = [
        f"{row['verdict']}\n{wrapped(row['options'].replace('--set ', '') or 'no change')}"
        for row in rows
    ]
    notes = ["Band: the target. Ring: before. Dot: after, on fresh games, with its 95% interval."]
    title = "The smallest change found for each target"
    figure, axes = _lines(rows, title, notes, labels, figures)
    figure.set_figheight(figure.get_figheight() + 0.16 * len(rows))
    for line, row in enumerate(rows):
        band = row["target"] - row["tolerance"]
        axes.barh(line, 2 * row["tolerance"], 0.7, band, color=COLOURS[0], alpha=0.35)
        axes.plot(row["baseline"], line, "o", color=_GREY, markerfacecolor="white", clip_on=False)
        colour = COLOURS[4] if row["verdict"] == "on target" else COLOURS[5]
        _mark(axes, line, *words.level_of(row), colour)
    axes.set_xlabel(words.measure_name(rows[0]).capitalize())
    if words.is_of_wins(rows[0]):
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        axes.use_sticky_edges = False
    return figure
