"""How games end, on which turn, and in what circumstances. Each policy has its own panel."""

import textwrap
from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.contract.game import Row
from sim.findings.endings import WIN, by_players, circumstance_counts, outcome_label, turns_of
from sim.findings.words import deck_label, percent, whole_points
from sim.report.charts import style
from sim.report.charts.style import Chart, Paper

_MOST_PANELS = 6
_MOST_NAMES = 15
_OF_LOSSES = (style.RED, style.ORANGE, style.PURPLE, "#C8C8C8", style.GREEN, style.SKY)
_DARK = (style.BLUE, style.RED)


def _groups(endings: Sequence[Row]) -> tuple[dict[str, list[Row]], list[str]]:
    """With a note, if some are left out."""
    groups = by_players(endings)
    notes = [f"The first {_MOST_PANELS} of {len(groups)} policies."] * (len(groups) > _MOST_PANELS)
    return dict(list(groups.items())[:_MOST_PANELS]), notes


def _pooling(endings: Sequence[Row]) -> list[str]:
    decks = len(set(map(deck_label, endings)))
    return [f"The games of all {decks} decks together."] * (decks > 1)


def _colours(endings: Sequence[Row]) -> dict[str, str]:
    """Of the outcomes that occurred. Each keeps its colour whichever others did."""
    turns = turns_of(endings)
    colours = {WIN: style.BLUE} | dict(zip(list(turns)[1:], cycle(_OF_LOSSES)))
    return {outcome: colour for outcome, colour in colours.items() if any(turns[outcome])}


def _panels(
    groups: Sequence[str], paper: Paper, height: float, key: Sequence[tuple[Artist, str]] = ()
) -> tuple[Figure, list[Axes]]:
    across = 1 if not paper.is_wide else 2 if len(groups) == 4 else 3
    key_across = 2 if paper.is_wide else 1
    key = [(handle, textwrap.shorten(label, 54, placeholder="...")) for handle, label in key]
    key_lines, height = -(-len(key) // key_across), height + 0.25 * (len(groups) > 1)
    figure, strip, panels = style.panels(len(groups), across, paper.width, height, key_lines)
    if key:
        style.add_key(strip, key, key_across)
    for axes, name in zip(panels, groups, strict=True):
        if len(groups) > 1:
            axes.set_title(paper._replace(letters=20).label(name))
    return figure, panels


def _name_first_column(axes: Axes, labels: Sequence[str], paper: Paper) -> None:
    style.name_lines(axes, labels, paper)
    place = axes.get_subplotspec()
    axes.tick_params(labelleft=bool(place and place.is_first_col()))


def outcome_chart(rows: Sequence[Row], endings: Sequence[Row], attrs: Row, paper: Paper) -> Chart:
    def label(ending: Row) -> str:
        return deck_label(ending) + (f", {ending['variant']}" if "variant" in ending else "")

    (groups, notes), colours = _groups(endings), _colours(endings)
    labels = list(dict.fromkeys(map(label, endings)))
    key = [(Patch(color=colour), outcome_label(name, attrs)) for name, colour in colours.items()]
    figure, panels = _panels(list(groups), paper, style.lines_height(labels, paper), key)
    least_written = 0.06 if paper.is_wide and len(groups) == 1 else 0.14
    for axes, own in zip(panels, groups.values(), strict=True):
        lines, left = [labels.index(label(ending)) for ending in own], np.zeros(len(own))
        for outcome, colour in colours.items():
            shares = np.array([sum(e["turns"][outcome]) / e["games"] for e in own])
            axes.barh(lines, shares, 0.74, left, color=colour, edgecolor="white", linewidth=0.6)
            ink = "white" if colour in _DARK else "black"
            for line, start, share in zip(lines, left, shares, strict=True):
                if share >= least_written:
                    text = whole_points(share)
                    axes.text(
                        start + share / 2, line, text, color=ink, ha="center", va="center", size=8.5
                    )
            left = left + shares
        _name_first_column(axes, labels, paper)
        style.scale_of_rates(axes, paper._replace(is_wide=paper.is_wide and len(groups) == 1))
        axes.set_xlabel("Share of games")
    notes += [f"Tweak: {rows[0]['tweak']}."] if "tweak" in rows[0] else []
    return Chart(figure, "How games end", ["Figures are in %.", *notes], rows)


def turn_chart(rows: Sequence[Row], endings: Sequence[Row], attrs: Row, paper: Paper) -> Chart:
    """Wins are stacked last, so that the losses stand on the axis."""
    (groups, notes), colours = _groups(endings), _colours(endings)
    key = [(Patch(color=colour), outcome_label(name, attrs)) for name, colour in colours.items()]
    figure, panels = _panels(list(groups), paper, 3.0 if len(groups) == 1 else 2.3, key)
    last = max(map(len, turns_of(endings).values()))
    for axes, own in zip(panels, groups.values(), strict=True):
        turns, games, below = turns_of(own), sum(e["games"] for e in own), np.zeros(last)
        for outcome in sorted(colours, key=lambda outcome: outcome == WIN):
            above = below + np.pad(turns[outcome], (0, last - len(turns[outcome]))) / games
            edges = np.arange(last + 1) - 0.5
            axes.stairs(above, edges, baseline=below, fill=True, color=colours[outcome], lw=0)
            below = above
        axes.set(xlim=(0, last), ylim=(0, 1.05 * below.max()), xlabel="Last turn")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
    panels[0].set_ylabel("Share of games")
    return Chart(figure, "On which turn games are lost and won", _pooling(endings) + notes, rows)


def circumstance_chart(
    rows: Sequence[Row], endings: Sequence[Row], name: str, attrs: Row, paper: Paper
) -> Chart:
    """Places stand side by side, as on the board, and names one below the other."""
    (groups, notes), about = _groups(endings), endings[0]["circumstances"][name]
    overall = circumstance_counts(endings, name)
    labels = list(overall)[: None if about["is_ordered"] else _MOST_NAMES]
    if len(labels) < len(overall):
        notes.append(f"The {len(labels)} commonest of {len(overall)}.")
    height = 2.3 if about["is_ordered"] else style.lines_height(labels, paper, 0.27)
    figure, panels = _panels(list(groups), paper, height)
    counts = [circumstance_counts(own, name) for own in groups.values()]
    shares = [[c.get(label, 0) / max(sum(c.values()), 1) for label in labels] for c in counts]
    reach = 1.25 * max(map(max, shares)) or 1
    for axes, count, own in zip(panels, counts, shares, strict=True):
        total = f"Share of {sum(count.values()):,} such games"
        if about["is_ordered"]:
            bars = axes.bar(range(len(labels)), own, 0.7, color=style.RED)
            axes.set_xticks(range(len(labels)), list(map(paper.label, labels)), parse_math=False)
            axes.set(ylim=(0, reach), yticks=[], xlabel=total)
            axes.spines["left"].set_visible(False)
        else:
            bars = axes.barh(range(len(labels)), own, 0.66, color=style.RED)
            _name_first_column(axes, labels, paper)
            axes.set(xlim=(0, 1.15 * reach), xticks=[], xlabel=total)
            axes.spines["bottom"].set_visible(False)
        if any(own):
            axes.bar_label(bars, list(map(percent, own)), padding=3, fontsize=8.5)
    which = f"Of the games that were {outcome_label(about['outcome'], attrs)}."
    return Chart(figure, about["title"], [which, *_pooling(endings), *notes], rows)
