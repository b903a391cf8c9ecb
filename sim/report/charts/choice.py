"""Which charts each study gets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sim.base.names import file_stems, shorten
from sim.contract.game import Row
from sim.findings import measures as words
from sim.findings.endings import circumstance_counts
from sim.findings.matchups import numbered_fields
from sim.findings.targets import Band
from sim.findings.words import deck_label, players_of
from sim.report.charts import differences, endings, matchups, rates, sweeps
from sim.report.charts.style import DESK, Chart, Paper, framed, picture, styled

_MOST_BARS = 100
Drawings = Iterator[tuple[str, Callable[[Paper], Chart]]]


def study_charts(
    rows: Sequence[Row], attrs: Row, band: Band, paper: Paper = DESK
) -> Iterator[tuple[str, Chart]]:
    """Each with the name of its file."""
    for name, draw in _DRAWINGS[attrs["study"]](rows, attrs, band):
        with styled():
            chart = draw(paper)
        yield name, chart


def chart_files(rows: Sequence[Row], attrs: Row) -> dict[str, bytes]:
    files = {}
    for name, chart in study_charts(rows, attrs, Band()):
        figure = framed(chart)
        files[f"{name}.png"] = picture(figure, "png")
        figure.set_layout_engine(None)  # laying it out again would take as long as drawing it
        files[f"{name}.svg"] = picture(figure, "svg")
    return files


def _among(rows: Sequence[Row], entries: Sequence[Row]) -> list[Row]:
    """Those of the rows' decks and policies, in the rows' order: a table may have lost some."""
    names = dict.fromkeys((deck_label(row), players_of(row)) for row in rows)
    return [e for name in names for e in entries if (deck_label(e), players_of(e)) == name]


def _run(rows: Sequence[Row], attrs: Row, band: Band) -> Drawings:
    fields = numbered_fields(rows, attrs)
    if len(set(map(players_of, rows))) > 1:
        kept = _among(rows, attrs["standings"])
        standings = [row for row in attrs["standings"] if row in kept]
        yield "ladder", partial(rates.ladder_chart, rows, standings, band)
        rows = sorted(rows, key=lambda row: list(map(players_of, standings)).index(players_of(row)))
    elif (ratings := fields[0].ratings if fields else []) or len(rows) <= _MOST_BARS:
        yield "win_rates", partial(rates.win_rate_chart, rows, ratings, band)
    if "metric" in rows[0] and len(rows) <= _MOST_BARS:
        yield "means", partial(rates.mean_chart, rows)
    for end, field, own, ratings in fields:
        if len(own) > 1:
            yield f"matchups{end}", partial(matchups.heat_map, field, own)
        if ratings:
            yield f"ratings{end}", partial(matchups.rating_chart, field, own)
    ended = _among(rows, attrs["endings"])
    if fields:
        ended.sort(key=lambda ending: -sum(ending["turns"]["win"]) / ending["games"])
    yield "outcomes", partial(endings.outcome_chart, rows, ended, attrs)
    yield "turns", partial(endings.turn_chart, rows, ended, attrs)
    for name in ended[0]["circumstances"]:
        if any(circumstance_counts(ended, name).values()):
            yield name, partial(endings.circumstance_chart, rows, ended, name, attrs)


def _compare(rows: Sequence[Row], attrs: Row, band: Band) -> Drawings:
    tweak, labels = rows[0]["tweak"], words.subject_labels(rows)
    title, notes = (
        f"The effect of {shorten(tweak)}",
        [f"Tweak: {tweak}."] * (shorten(tweak) != tweak),
    )
    yield "compare", partial(differences.difference_chart, rows, labels, title, notes)
    ended = _among(rows, attrs["endings"])
    yield "outcomes", partial(endings.outcome_chart, rows, ended, attrs)


def _sweep(rows: Sequence[Row], attrs: Row, band: Band) -> Drawings:
    yield "sweep", partial(sweeps.sweep_chart, rows, attrs["vary"], band)


def _calibrate(rows: Sequence[Row], attrs: Row, band: Band) -> Drawings:
    yield "calibrate", partial(differences.calibration_chart, rows)


def _impact(rows: Sequence[Row], attrs: Row, band: Band) -> Drawings:
    subjects = words.by_subject(rows)
    for stem, (subject, own) in zip(file_stems(subjects), subjects.items(), strict=True):
        for of, ranked in words.by_kind(own).items():
            baseline = words.amount(ranked[0], ranked[0]["baseline"])
            notes = [f"Baseline: {baseline}.", words.impact_note(attrs)]
            labels = list(map(words.impact_label, ranked))
            title = f"{shorten(subject)}. {words.impact_title(of, attrs)}"
            draw = partial(differences.difference_chart, ranked, labels, title, notes)
            yield f"impact-{of}-{stem}", draw


def _optimize(rows: Sequence[Row], attrs: Row, band: Band) -> Drawings:
    title, notes = "What the best deck found gains", ["The search saw none of these games."]
    labels = words.subject_labels(rows)
    yield "optimize", partial(differences.difference_chart, rows, labels, title, notes)


_DRAWINGS = {
    "run": _run,
    "compare": _compare,
    "sweep": _sweep,
    "calibrate": _calibrate,
    "impact": _impact,
    "optimize": _optimize,
}
