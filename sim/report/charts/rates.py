"""Win rates by deck: with one policy as bars, and with several as a ladder."""

import math
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.lines import Line2D

from sim.contract.game import Row
from sim.findings import measures
from sim.findings.endings import by_players
from sim.findings.targets import Band
from sim.findings.words import deck_label, interval, pairing_label, percent
from sim.report.charts import style
from sim.report.charts.style import Chart, Paper

_WHISKERS = "Whiskers are 95% intervals."


def _level(row: Row) -> tuple[float, float | None, float | None]:
    return row["win_rate"], row["ci_low"], row["ci_high"]


def win_rate_chart(rows: Sequence[Row], ratings: Sequence[Row], band: Band, paper: Paper) -> Chart:
    bars = sorted(ratings or rows, key=lambda row: -row["win_rate"])
    labels = list(map(pairing_label, bars))
    figure, strip, (axes,) = style.panels(1, 1, paper.width, style.lines_height(labels, paper), 1)
    rates = [row["win_rate"] for row in bars]
    axes.barh(range(len(bars)), rates, height=0.62, color=style.SKY, zorder=2)
    for line, row in enumerate(bars):
        style.mark(axes, line, _level(row), fmt="none", color=style.INK)
    style.name_lines(axes, labels, paper)
    style.write_beside(axes, [f"{percent(r['win_rate'])}  ({interval(r)})" for r in bars], paper)
    style.scale_of_rates(axes, paper)
    style.add_key(strip, [style.shade(axes, band)], 1)
    axes.set_xlabel("Games won")
    title = "Win rate against the other decks" if ratings else "Win rate of each deck"
    return Chart(figure, title, [_WHISKERS], rows)


def ladder_chart(rows: Sequence[Row], standings: Sequence[Row], band: Band, paper: Paper) -> Chart:
    policies = by_players(standings)
    labels = list(dict.fromkeys(map(deck_label, standings)))
    across = 1 if not paper.is_wide else 2 if max(map(len, policies)) > 16 else 4
    height = style.lines_height(labels, paper, max(0.3, 0.11 * len(policies)))
    key_lines = math.ceil((len(policies) + 1) / across)
    figure, strip, (axes,) = style.panels(1, 1, paper.width, height, key_lines)
    key: list[tuple[Artist, str]] = []
    figures = [["-"] * len(policies) for _ in labels]
    for place, (policy, own) in enumerate(policies.items()):
        colour = style.COLOURS[place % len(style.COLOURS)]
        marker = style.MARKERS[place % len(style.MARKERS)]
        shift = 0.7 * ((place + 0.5) / len(policies) - 0.5)
        for row in own:
            line = labels.index(deck_label(row))
            style.mark(axes, line + shift, _level(row), fmt=marker, color=colour, capsize=2)
            figures[line][place] = percent(row["win_rate"])
        name = policy if len(policy) <= 40 else f"{policy[:12]}...{policy[-25:]}"
        key.append((Line2D([], [], color=colour, marker=marker), name))
    for line in range(1, len(labels)):
        axes.axhline(line - 0.5, color="#E4E4E4", linewidth=0.8, zorder=1)
    style.name_lines(axes, labels, paper)
    if len(policies) <= 4:
        style.write_beside(axes, ["  /  ".join(line) for line in figures], paper)
    style.scale_of_rates(axes, paper)
    style.add_key(strip, [*key, style.shade(axes, band)], across)
    axes.set_xlabel("Games won" + " against all opponents" * ("opponent" in rows[0]))
    return Chart(figure, "The skill ladder: each deck with each policy", [_WHISKERS], rows)


def mean_chart(rows: Sequence[Row], paper: Paper) -> Chart:
    ranked = sorted(rows, key=lambda row: -row["mean"])
    labels, name = measures.subject_labels(ranked), measures.measure_name(rows[0])
    figure = style.new_figure(paper.width, style.lines_height(labels, paper))
    axes = figure.add_subplot()
    for line, row in enumerate(ranked):
        style.mark(axes, line, measures.level_of(row), color=style.BLUE)
    style.name_lines(axes, labels, paper)
    figures = [
        f"{measures.amount(row, row['mean'])}  ({measures.level_span(row)})" for row in ranked
    ]
    style.write_beside(axes, figures, paper)
    axes.set_xlabel(name.capitalize())
    return Chart(figure, f"{name.capitalize()}, on average", [_WHISKERS], rows)


def span_chart(
    rows: Sequence[Row],
    spans: list[tuple[str, float, float, float]],
    title: str,
    scale: str,
    most: float,
    paper: Paper,
) -> Chart:
    labels = [label for label, *_ in spans]
    figure = style.new_figure(paper.width, style.lines_height(labels, paper))
    axes, figures = figure.add_subplot(), []
    for line, (_, value, low, high) in enumerate(spans):
        style.mark(axes, line, (value, low, high), color=style.BLUE)
        rate = f"{percent(value)}  ({interval({'ci_low': low, 'ci_high': high})})"
        figures.append(rate if most == 1 else f"{value:g}  ({low:g} to {high:g})")
    style.name_lines(axes, labels, paper)
    style.write_beside(axes, figures, paper)
    axes.set_xlim(0, most)
    if most == 1:
        style.scale_of_rates(axes, paper)
    axes.set_xlabel(scale)
    return Chart(figure, title, [_WHISKERS], rows)
