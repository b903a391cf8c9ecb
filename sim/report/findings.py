"""What each study prints: lines and tables."""

from collections.abc import Iterator, Sequence

from rich.table import Table

from sim.contract.game import Row
from sim.findings import measures as words
from sim.findings.words import caveats, describe_run
from sim.report.run_findings import run_findings
from sim.report.tables import plain_table

Findings = Iterator[str | Table]
_MOST_STEPS = 15  # of knobs, listed for each deck
_MOST_COLUMNS = 12  # of a sweep's grid


def findings(kind: str, rows: list[Row], attrs: Row) -> Findings:
    if kind == "run":
        yield from run_findings(rows, attrs)
        return
    yield describe_run(rows)
    yield from _BODIES[kind](rows, attrs)
    notes = words.verdict_notes(rows) if "verdict" in rows[0] else []
    yield from ("", *notes, *words.retuning_note(rows), *caveats(rows))


def _games(rows: Sequence[Row]) -> list[str]:
    return ["games"] if len({row["games"] for row in rows}) > 1 else []


def _differences(
    rows: Sequence[Row], labels: Sequence[str], header: str, sides: list[str]
) -> Table:
    """`sides` heads the columns of the baseline and the tweaked, or only the latter's."""
    change = "change,\npoints" if words.is_of_wins(rows[0]) else "change"
    games = _games(rows)
    cells = (
        [
            label,
            *(f"{row[key]:,}" for key in games),
            *(words.amount(row, row[key]) for key in ("baseline", "tweaked")[-len(sides) :]),
            words.change(row, row["delta"]),
            words.change_span(row),
            row["verdict"],
        ]
        for label, row in zip(labels, rows, strict=True)
    )
    headers = [header, *games, *sides, change, "95% interval", "verdict"]
    return plain_table(headers, cells, [header, "verdict"])


def _compare(rows: list[Row], attrs: Row) -> Findings:
    name = words.measure_name(rows[0])
    yield from (f"Tweak: {rows[0]['tweak']}.", "")
    sides = [f"baseline\n{name}", f"tweaked\n{name}"]
    yield _differences(rows, words.subject_labels(rows), "faction", sides)
    if len(rows) == 1 or all(row["identical"] for row in rows):
        yield from ("", words.sentence(rows[0]))


def _optimize(rows: list[Row], attrs: Row) -> Findings:
    name, labels = words.measure_name(rows[0]), words.subject_labels(rows)
    yield from ("The search saw none of these games.", "")
    yield _differences(rows, labels, "faction", [f"{name}\nbefore", f"{name}\nafter"])
    for label, row in zip(labels, rows, strict=True):
        search = f"{row['cards_tried']} cards tried in {row['search_games']:,} games"
        yield from ("", f"{label}: {search}. Changes: {row['tweak']}.")
        yield words.sentence(row, "The new deck")
        yield from ("", *(f"    {line}" for line in row["deck_text"].splitlines()))


def _impact(rows: list[Row], attrs: Row) -> Findings:
    for subject, own in words.by_subject(rows).items():
        for kind, ranked in words.by_kind(own).items():
            top, name = ranked[0], words.measure_name(ranked[0])
            shown = ranked[:_MOST_STEPS] if top["step"] else ranked
            baseline = f"Baseline {name}: {words.amount(top, top['baseline'])}."
            yield from ("", f"{subject}. {words.impact_title(kind, attrs)}. {baseline}", "")
            labels = list(map(words.impact_label, shown))
            yield _differences(shown, labels, "knob" if top["step"] else "card", [name])
            yield ""
            if len(shown) < len(ranked):
                yield f"{len(ranked) - len(shown)} smaller ones are left out; --json has them all."
            if top["fresh_delta"] is not None:
                yield _second_opinion(top)
    yield from ("", words.impact_note(attrs))


def _second_opinion(row: Row) -> str:
    doubt = ": cannot tell it from none" if row["fresh_low"] <= 0 <= row["fresh_high"] else ""
    return (
        f"The largest, {words.impact_label(row)}, on fresh games: "
        f"{words.change(row, row['fresh_delta'])} ({words.change_span(row, 'fresh')}){doubt}."
    )


def _level_cells(row: Row) -> list[str]:
    return [words.amount(row, words.level_of(row)[0]), words.level_span(row)]


def _sweep(rows: list[Row], attrs: Row) -> Findings:
    knobs, subjects, name = list(attrs["vary"]), words.by_subject(rows), words.measure_name(rows[0])
    across = attrs["vary"][knobs[-1]]
    if len(across) > _MOST_COLUMNS or len(knobs) == len(subjects) == 1:
        games = _games(rows)
        cells = (
            [label, *(row[key] for key in knobs + games), *_level_cells(row)]
            for label, row in zip(words.subject_labels(rows), rows, strict=True)
        )
        yield ""
        yield plain_table(["faction", *knobs, *games, name, "95% interval"], cells, ["faction"])
        return
    if len(knobs) == 1:
        yield from ("", f"{name.capitalize()} by {knobs[0]}", "")
        yield _grid("faction", subjects, knobs[0], across)
    for subject, own in subjects.items() if len(knobs) == 2 else ():
        lines: dict[str, list[Row]] = {}
        for row in own:
            lines.setdefault(str(row[knobs[0]]), []).append(row)
        yield from ("", f"{subject}: {name}, with {knobs[1]} across", "")
        yield _grid(knobs[0], lines, knobs[1], across)
    yield from ("", words.margin_note(rows))


def _grid(header: str, lines: dict[str, list[Row]], knob: str, across: list[object]) -> Table:
    def cells(rows: list[Row]) -> list[str]:
        known = {row[knob]: _level_cells(row)[0] for row in rows}
        return [known.get(value, "") for value in across]

    body = ([label, *cells(rows)] for label, rows in lines.items())
    return plain_table([header, *map(str, across)], body, [header])


def _calibrate(rows: list[Row], attrs: Row) -> Findings:
    name, games = words.measure_name(rows[0]), _games(rows)
    labels = words.subject_labels(rows)
    cells = (
        [
            label,
            words.target_label(row),
            *(f"{row[key]:,}" for key in games),
            words.amount(row, row["baseline"]),
            *_level_cells(row),
            row["verdict"],
        ]
        for label, row in zip(labels, rows, strict=True)
    )
    headers = ["faction", "target", *games, f"{name}\nbefore", f"{name}\nafter", "95% interval"]
    yield from ("The search saw none of these games.", "")
    yield plain_table([*headers, "verdict"], cells, ["faction", "target", "verdict"])
    yield from ("", "Settings, to add to the same options:")
    for label, row in zip(labels, rows, strict=True):
        yield f"  {label}, {row['level']}: {row['options'] or 'no change'}"


_BODIES = {
    "compare": _compare,
    "sweep": _sweep,
    "calibrate": _calibrate,
    "impact": _impact,
    "optimize": _optimize,
}
