"""Means that follow a turn or a skill, in a panel for each measure."""

import math
from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.contract.game import Row
from sim.report.charts import style
from sim.report.charts.style import Chart, Paper


def line_chart(
    rows: Sequence[Row],
    panels: Mapping[str, Mapping[str, Sequence[Row]]],
    title: str,
    across: str,
    of_rates: str,
    note: str,
    paper: Paper,
) -> Chart:
    labels = list(dict.fromkeys(label for lines in panels.values() for label in lines))
    in_key = 3 if paper.is_wide else 1
    figure, strip, every = style.panels(
        len(panels), 3 if paper.is_wide else 1, paper.width, 2.3, math.ceil(len(labels) / in_key)
    )
    looks = {
        label: {
            "color": style.COLOURS[n % len(style.COLOURS)],
            "linestyle": ("-", "--", ":")[n % 3],
        }
        for n, label in enumerate(labels)
    }
    for axes, (name, lines) in zip(every, panels.items(), strict=True):
        for label, line in lines.items():
            places, means, lows, highs = (
                [point[key] for point in line] for key in (across, "mean", "ci_low", "ci_high")
            )
            axes.plot(places, means, marker="." * (len(line) == 1), **looks[label])  # type: ignore[arg-type]
            axes.fill_between(places, lows, highs, color=looks[label]["color"], alpha=0.15, lw=0)
        axes.set_title(paper.label(name[:1].upper() + name[1:]))
        axes.set_xlabel(across.capitalize())
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.grid(axis="y")
        axes.set_ylim(bottom=0 if axes.dataLim.y0 > -0.5 else None)
        if name == of_rates:
            axes.set_ylim(top=min(axes.get_ylim()[1], 1))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    key: list[tuple[Artist, str]] = [
        (Line2D([], [], **looks[label]), label)  # type: ignore[arg-type]
        for label in labels
    ]
    style.add_key(strip, key, in_key)
    return Chart(figure, title, [note], rows)
