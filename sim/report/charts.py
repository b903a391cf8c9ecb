"""Charts. They are drawn without pyplot, so they need no display and share no state."""

import io
import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sim.core.contract import Row
from sim.core.names import shorten
from sim.report.text import (
    caveats,
    describe_run,
    interval,
    pairing_label,
    percent,
    players_of,
    printable,
)

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#0072B2", "#D55E00")
_INCHES_A_ROW = 0.42
_LETTERS_AN_INCH = 13.6
_LABEL_WIDTH = 40


def win_rate_chart(rows: Sequence[Row]) -> Figure:
    policies = list(dict.fromkeys(map(players_of, rows)))
    figure = captioned_figure(rows, [], 8.5, 1.2 + _INCHES_A_ROW * len(rows))
    axes = figure.add_subplot()
    places = range(len(rows))
    axes.barh(
        places,
        [row["win_rate"] for row in rows],
        xerr=[
            [row["win_rate"] - row["ci_low"] for row in rows],
            [row["ci_high"] - row["win_rate"] for row in rows],
        ],
        height=0.62,
        color=[COLOURS[policies.index(players_of(row)) % len(COLOURS)] for row in rows],
        error_kw={"capsize": 4, "linewidth": 1.1, "clip_on": False},
        zorder=2,
    )
    labels = [
        wrapped(pairing_label(row) + (f", {shorten(players_of(row))}" if len(policies) > 1 else ""))
        for row in rows
    ]
    axes.set_yticks(places, labels, parse_math=False)
    figures = axes.secondary_yaxis("right")
    figures.set_ticks(places, [f"{percent(row['win_rate'])}  ({interval(row)})" for row in rows])
    figures.spines["right"].set_visible(False)
    for side in (axes, figures):
        side.tick_params(axis="y", length=0, pad=8)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color="#DDDDDD", zorder=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title("Win rate, with its 95% interval", loc="left", fontweight="bold")
    return figure


def captioned_figure(rows: Sequence[Row], notes: list[str], width: float, height: float) -> Figure:
    """With what was played, the notes and the caveats below it."""
    notes = [describe_run(rows), *notes, printable(" ".join(caveats(rows)))]
    letters = int(width * _LETTERS_AN_INCH)
    caption = [line for note in notes for line in textwrap.wrap(note, letters, max_lines=6)]
    figure = Figure(figsize=(width, height + 0.17 * len(caption)), dpi=150, layout="constrained")
    figure.supxlabel(
        "\n".join(caption), x=0.01, ha="left", fontsize=8.5, color="#444444", parse_math=False
    )
    return figure


def wrapped(label: str) -> str:
    """On two lines at most. A long one loses its middle, since files differ at the end."""
    text = printable(label)
    if len(text) > 2 * _LABEL_WIDTH:
        return f"{text[: _LABEL_WIDTH - 3]}...\n{text[-_LABEL_WIDTH:]}"
    lines = textwrap.wrap(text, _LABEL_WIDTH)
    return "\n".join(lines if len(lines) <= 2 else [text[:_LABEL_WIDTH], text[_LABEL_WIDTH:]])


def png(figure: Figure) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format="png")
    return data.getvalue()
