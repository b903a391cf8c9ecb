"""The study's page of findings and its headline chart. Every figure on them comes from its rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import jinja2

from scripts import claims
from sim.contract.game import Row
from sim.findings import measures
from sim.findings.matchups import Field, numbered_fields
from sim.findings.targets import Band
from sim.findings.words import interval, percent
from sim.lab.study import Result
from sim.report.charts import rates, style
from sim.stats.agreement import agreement
from sim.stats.intervals import wilson

Studies = Mapping[str, Mapping[str, Result]]  # by experiment, and then by name


def ladder(studies: Studies) -> dict[str, list[Row]]:
    """Each policy's rows under `classic`, all in one order: the default player's best first."""
    balance = studies["solo-balance"]
    both, *_ = studies["authors-claims"].values()
    rungs = {
        "heuristic": balance["Heuristic"].rows,
        "learned": balance["Classic"].rows,
        "lookahead": _played_by(both.rows, "lookahead"),
        "expert": balance["Expert"].rows,
    }
    lead = {row["faction"]: (-row["win_rate"], row["faction"]) for row in rungs["learned"]}
    return {name: sorted(rows, key=lambda r: lead[r["faction"]]) for name, rows in rungs.items()}


def agreements(studies: Studies) -> dict[str, list[Row]]:
    """For each ranking that several players made, a row for each pair of them."""
    rungs = [row for rung in ladder(studies).values() for row in rung]
    return {"solo, Classic": agreement(rungs)} | {
        f"{result.rows[0]['game']}, {name}": result.attrs["agreement"]
        for experiment, results in studies.items()
        for name, result in results.items()
        if experiment != "authors-claims" and result.attrs.get("agreement")  # it is in the ladder
    }


def games_by_game(studies: Studies) -> Counter[str]:
    games: Counter[str] = Counter()
    for results in studies.values():
        for result in results.values():
            games[result.rows[0]["game"]] += result.games
    return games


def ladder_picture(studies: Studies) -> bytes:
    rows = [row for rung in ladder(studies).values() for row in rung]
    with style.styled():
        chart = rates.ladder_chart(rows, rows, Band(), style.DESK)
    return style.picture(style.framed(chart), "png")


def _rate(row: Row) -> str:
    return f"{percent(row['win_rate'])} ({interval(row)})"


def _baseline(row: Row) -> str:
    low, high = wilson(row["baseline"] * row["games"], row["games"])
    return _rate({"win_rate": row["baseline"], "ci_low": low, "ci_high": high})


def _change(row: Row) -> str:
    if row["identical"]:
        return "none"
    return f"{measures.change(row, row['delta'])} ({measures.change_span(row)})"


def _largest(rows: Sequence[Row]) -> Row:
    return max(rows, key=lambda row: (abs(row["delta"]), not row["identical"]))


def _played_by(rows: Sequence[Row], policy: str = "learned") -> list[Row]:
    return [row for row in rows if row["policy"] == policy]


def _field(result: Result) -> Field:
    fields = numbered_fields(result.rows, result.attrs)
    return next(field for field in fields if field.summary["policy"] == "learned")


def _mean_rate(rows: Sequence[Row]) -> str:
    return percent(fmean(row["win_rate"] for row in rows))


def _by_faction(rows: Sequence[Row]) -> dict[str, Row]:
    return {row["faction"]: row for row in rows}


def findings_page(studies: Studies) -> str:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {
        "rate": _rate,
        "baseline": _baseline,
        "percent": percent,
        "interval": interval,
        "change": _change,
        "largest": _largest,
        "by_faction": _by_faction,
        "thousands": "{:,}".format,
        "played_by": _played_by,
        "field": _field,
        "mean_rate": _mean_rate,
    }
    return pages.get_template("findings.md.jinja").render(
        studies=studies,
        ladder=ladder(studies),
        agreements=agreements(studies),
        games=games_by_game(studies),
        claims=claims,
        measures=measures,
    )
