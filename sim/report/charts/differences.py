"""The charts of comparisons, impacts and calibrations: a line with an interval for each row."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from sim.base.knobs import knob_text
from sim.contract.game import Row
from sim.findings import measures
from sim.report.charts import style
from sim.report.charts.style import Chart, Paper

MOST_LINES = 40
_UNSURE: dict[str, Any] = {"color": style.GREY, "markerfacecolor": "white"}
_BY_VERDICT = {"higher": {"color": style.BLUE}, "lower": {"color": style.RED}}


def difference_chart(
    rows: Sequence[Row], labels: list[str], title: str, notes: list[str], paper: Paper
) -> Chart:
    """The largest rise first. Of very many rows, those that change most."""
    if len(rows) > MOST_LINES:
        notes = [f"The {MOST_LINES} largest of {len(rows)} changes.", *notes]
    largest = sorted(zip(rows, labels, strict=True), key=lambda line: -abs(line[0]["delta"]))
    lines = sorted(largest[:MOST_LINES], key=lambda line: -line[0]["delta"])
    shown, labels = [row for row, _ in lines], [label for _, label in lines]
    figure = style.new_figure(paper.width, style.lines_height(labels, paper))
    axes = figure.add_subplot()
    scale = measures.change_scale(rows[0])
    axes.axvline(0, color=style.INK, linewidth=1)
    for line, row in enumerate(shown):
        level = scale * row["delta"], scale * row["ci_low"], scale * row["ci_high"]
        style.mark(axes, line, level, **_BY_VERDICT.get(row["verdict"], _UNSURE))
    style.name_lines(axes, labels, paper)
    figures = [f"{measures.change(r, r['delta'])}  ({measures.change_span(r)})" for r in shown]
    style.write_beside(axes, figures, paper)
    axes.set_xlabel(
        measures.change_unit(rows[0]).capitalize().replace(", ", ",\n", not paper.is_wide)
    )
    key = "Whiskers are 95% intervals. A hollow mark: these games cannot tell the change from none."
    return Chart(figure, title, [key, *notes, *measures.retuning_note(rows)], rows)


def _changes(row: Row) -> str:
    """Several changes to cards would not fit, and the table has them."""
    words = row.get("changes", ())
    if words[1:]:
        return f"{len(words)} changes"
    return "".join(words) or knob_text(row["settings"]) or "no change"


def calibration_chart(rows: Sequence[Row], title: str, paper: Paper) -> Chart:
    subjects = measures.subject_labels(rows)
    labels = [
        f"{name}, {row['level']}" if "level" in row else name
        for name, row in zip(subjects, rows, strict=True)
    ]
    across = 3 if paper.is_wide else 1
    height = style.lines_height(labels, paper, 0.52)
    figure, strip, (axes,) = style.panels(1, 1, paper.width, height, 3 // across)
    for line, row in enumerate(rows):
        start = row["target"] - row["tolerance"]
        axes.barh(line, 2 * row["tolerance"], 0.7, start, **style.BAND)
        axes.plot(row["baseline"], line, "s", clip_on=False, **_UNSURE)
        style.mark(axes, line, measures.level_of(row), color=style.BLUE)
    style.name_lines(axes, labels, paper)
    settings = map(_changes, rows)
    figures = [f"{r['verdict']}\n{paper.label(s)}" for r, s in zip(rows, settings, strict=True)]
    style.write_beside(axes, figures, paper)
    key: list[tuple[Artist, str]] = [
        (Line2D([], [], marker="s", linestyle="", **_UNSURE), "before"),
        (Line2D([], [], marker="o", color=style.BLUE), "after"),
        (Patch(**style.BAND), "target"),
    ]
    style.add_key(strip, key, across)
    axes.set_xlabel(measures.measure_name(rows[0]).capitalize())
    if measures.is_of_wins(rows[0]):
        style.scale_of_rates(axes, paper)
    else:
        axes.use_sticky_edges = False
    notes = ["Whiskers are 95% intervals, from games that the search never saw."]
    return Chart(figure, title, notes + measures.retuning_note(rows), rows)
