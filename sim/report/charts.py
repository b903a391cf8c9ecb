"""Charts. They are drawn without pyplot, so they need no display and share no state."""

import io
import textwrap
from collections.abc import Sequence
from statistics import fmean

from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from sim.core.contract import Row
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
_INCHES_A_BAR = 0.15  # in a group
_LETTERS_AN_INCH = 13.6
_LABEL_WIDTH = 40


def win_rate_chart(rows: Sequence[Row], standings: Sequence[Row] = ()) -> Figure:
    """A bar for each row, or for each of their `standings`. A deck's policies stand together."""
    bars = standings or rows
    rates: dict[str, list[float]] = {}
    for row in bars:
        rates.setdefault(players_of(row), []).append(row["win_rate"])
    policies = sorted(rates, key=lambda policy: -fmean(rates[policy]))
    bars = sorted(bars, key=lambda row: policies.index(players_of(row)))
    labels = list(dict.fromkeys(map(pairing_label, bars)))
    is_grouped = len(policies) > 1
    pitch = 1 / (len(policies) + is_grouped)
    places = [
        labels.index(pairing_label(row))
        + pitch * (policies.index(players_of(row)) - (len(policies) - 1) / 2)
        for row in bars
    ]
    height = len(labels) * (_INCHES_A_BAR / pitch if is_grouped else _INCHES_A_ROW)
    figure = captioned_figure(rows, [], 8.5, 1.2 + height + _INCHES_A_BAR * len(policies))
    axes = figure.add_subplot()
    colours = {policy: COLOURS[n % len(COLOURS)] for n, policy in enumerate(policies)}
    axes.barh(
        places,
        [row["win_rate"] for row in bars],
        xerr=[
            [max(row["win_rate"] - row["ci_low"], 0) for row in bars],
            [max(row["ci_high"] - row["win_rate"], 0) for row in bars],
        ],
        height=0.9 * pitch if is_grouped else 0.62,
        color=[colours[players_of(row)] for row in bars],
        error_kw={"capsize": 2 if is_grouped else 4, "linewidth": 1.1, "clip_on": False},
        zorder=2,
    )
    axes.set_yticks(range(len(labels)), list(map(wrapped, labels)), parse_math=False)
    if is_grouped:
        keys = [Patch(color=colour) for colour in colours.values()]
        names = list(map(wrapped, policies))
        legend = figure.legend(keys, names, loc="outside upper right", frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    figures = axes.secondary_yaxis("right")
    figures.set_ticks(places, [f"{percent(row['win_rate'])}  ({interval(row)})" for row in bars])
    figures.tick_params(labelsize=8 if is_grouped else 10)
    figures.spines["right"].set_visible(False)
    for side in (axes, figures):
        side.tick_params(axis="y", length=0, pad=8)
    axes.set(xlim=(0, 1), ylim=(len(labels) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color="#DDDDDD", zorder=0)
    axes.spines[["top", "right"]].set_visible(False)
    field = " against the field" if standings else ""
    axes.set_title(f"Win rate{field}, with its 95% interval", loc="left", fontweight="bold")
    return figure


def captioned_figure(rows: Sequence[Row], notes: list[str], width: float, height: float) -> Figure:
    """With what was played, the notes and the caveats below it."""
    notes = [*describe_run(rows).splitlines(), *notes, printable(" ".join(caveats(rows)))]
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
