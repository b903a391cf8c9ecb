"""Words for rows that give a level: a win rate, or a metric's mean."""

from collections.abc import Sequence

from sim.contract.game import Row
from sim.findings import measures
from sim.findings.words import (
    interval,
    percent,
)
from sim.stats.extremes import Figure, differ, highest, lowest, one_of

MOST_TOLD = 4  # rows that get a sentence each


def rate(row: Row) -> str:
    return f"{percent(row['win_rate'])} (likely {interval(row)})"


def level(row: Row) -> str:
    if measures.is_of_wins(row):
        return rate(row)
    return f"{measures.amount(row, row['mean'])} (likely {measures.level_span(row)})"


def figures_of(rows: Sequence[Row], labels: Sequence[str]) -> list[Figure]:
    return [
        Figure(label, *measures.level_of(r), measures.amount(r, measures.level_of(r)[0]), level(r))
        for r, label in zip(rows, labels, strict=True)
    ]


def luck(top: Figure, bottom: Figure) -> str:
    if top.value == bottom.value:
        return f"each came to {top.shown}"
    return f"luck alone could spread them from {bottom.shown} to {top.shown}"


def extremes(rows: Sequence[Row], labels: Sequence[str], opening: str = "") -> str:
    figures, what = figures_of(rows, labels), measures.mean_name(rows[0])
    if len(figures) == 1:
        text = f"the {what} is {figures[0].with_range}."
    elif not differ(figures):
        spread = luck(highest(figures)[0], lowest(figures)[0])
        text = f"these games cannot tell where the {what} is highest or lowest: {spread}."
    else:
        low, high = (
            f"{how} with {one_of(some)}, which these games cannot tell apart"
            if some[1:]
            else f"{how} with {some[0].label}, at {some[0].with_range}"
            for how, some in (("lowest", lowest(figures)), ("highest", highest(figures)))
        )
        text = f"the {what} is {low}. It is {high}."
    return opening + text if opening else text[0].upper() + text[1:]


def cells(row: Row) -> list[str]:
    return [measures.amount(row, measures.level_of(row)[0]), measures.level_span(row)]
