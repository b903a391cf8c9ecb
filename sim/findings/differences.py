"""Words and the table for rows that give a difference between two arms."""

from collections.abc import Sequence

from sim.contract.game import Row
from sim.findings import measures
from sim.findings.blocks import Table
from sim.findings.targets import UNSURE
from sim.stats.extremes import Figure, highest, one_of

VERDICTS = {
    "perhaps": "its interval leaves out zero, but among so many rows chance could do that.",
    "cannot tell": "the interval includes zero. More games narrow it.",
}


def sentence(row: Row, what: str = "The tweak") -> str:
    """A difference in words."""
    name = (
        f"the {measures.measure_name(row)}"
        if measures.is_of_wins(row)
        else measures.measure_name(row)
    )
    if row["identical"]:
        return f"{what} changed {name} on none of these seeds."
    span = f"{measures.change_span(row)}{' points' * measures.is_of_wins(row)}"
    if row["verdict"] not in ("higher", "lower"):
        return f"Cannot tell whether {what.lower()} changes {name} ({span})."
    verb = "raises" if row["delta"] > 0 else "lowers"
    ends = f"from {measures.amount(row, row['baseline'])} to {measures.amount(row, row['tweaked'])}"
    return f"{what} {verb} {name} {ends} ({span})."


def is_clear(row: Row) -> bool:
    is_doubted = row["verdict"] == UNSURE or row["verdict"].startswith("perhaps")
    return not is_doubted and not row["identical"]


def told(label: str, row: Row, what: str = "The tweak") -> str:
    doubt = ""
    if row["identical"]:
        span = measures.change_span(row) + " points" * measures.is_of_wins(row)
        doubt = f" They cannot tell that from a small effect ({span})."
    elif not is_clear(row):
        before, after = (measures.amount(row, row[key]) for key in ("baseline", "tweaked"))
        among = " among so many rows" * (row["verdict"] != UNSURE)
        doubt = f" It went from {before} to {after}, which luck alone could do{among}."
    return f"{label}: {sentence(row, what)}{doubt}"


def largest(rows: Sequence[Row], labels: Sequence[str]) -> tuple[Row | None, str]:
    """The row with the largest change and its label, or None and those that may have it."""
    figures = (
        Figure(label, r["delta"], r["ci_low"], r["ci_high"], measures.change(r, r["delta"]), "")
        for r, label in zip(rows, labels, strict=True)
    )
    top, *rivals = highest(figure.distance_from(0) for figure in figures)
    return (None, one_of([top, *rivals])) if rivals else (rows[labels.index(top.label)], top.label)


def table(rows: Sequence[Row], labels: Sequence[str], header: str, sides: list[str]) -> Table:
    """`sides` heads the columns of the baseline and the tweaked, or only the latter's."""
    change = "change,\npoints" if measures.is_of_wins(rows[0]) else "change"
    games = measures.games_column(rows)
    cells = (
        [
            label,
            *(f"{row[key]:,}" for key in games),
            *(measures.amount(row, row[key]) for key in ("baseline", "tweaked")[-len(sides) :]),
            measures.change(row, row["delta"]),
            measures.change_span(row),
            row["verdict"],
        ]
        for label, row in zip(labels, rows, strict=True)
    )
    headers = [header, *games, *sides, change, "95% interval", "verdict"]
    return Table(headers, list(cells), [header, "verdict"])
