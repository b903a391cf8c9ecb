"""A study's findings for a reader who knows neither Talus nor statistics."""

from collections.abc import Iterator, Sequence

from sim.core.contract import Row
from sim.report import study_text as words
from sim.report.endings import (
    WIN,
    by_players,
    circumstance_counts,
    median_turn,
    outcome_label,
    turns_of,
)
from sim.report.matchups import numbered_fields
from sim.report.targets import ABOVE, BELOW, UNSURE, WITHIN, Band
from sim.report.text import deck_label, interval, pairing_label, percent, players_of

Sentences = Iterator[str]
_MOST_TOLD = 4  # rows that get a sentence each
_PLACES = {
    ABOVE: "Above the target of {}",
    WITHIN: "Within the target of {}",
    BELOW: "Below the target of {}",
    UNSURE: "Too near an edge of the target of {} to tell, with these games",
}
_AGREEMENTS = {
    "agree": "rank the decks alike",
    "mostly agree": "rank the decks mostly alike",
    "partly agree": "rank the decks only partly alike, so the ranking depends on the player",
    "disagree": "rank the decks differently, so the ranking depends on the player",
    "cannot tell": "cannot be compared: too few decks differ clearly under both",
}


def sentences(rows: list[Row], attrs: Row, band: Band) -> list[str]:
    return list(_TELLERS[attrs["study"]](rows, attrs, band))


def _rate(row: Row) -> str:
    span = "too few games for a range" if row["ci_low"] is None else f"likely {interval(row)}"
    return f"{percent(row['win_rate'])} ({span})"


def _level(row: Row) -> str:
    if words.is_of_wins(row):
        return _rate(row)
    return f"{words.amount(row, row['mean'])} (likely {words.level_span(row)})"


def _run(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    fields = {players_of(field.summary): field for field in numbered_fields(rows, attrs)}
    groups = by_players(rows)
    for players, own in groups.items():
        field = fields.get(players)
        rated = field.ratings if field and field.ratings else own
        yield from _ranking(players, rated, band)
        if "metric" in own[0]:
            yield _extremes(own, list(map(pairing_label, own)))
        if field and (rate := field.summary["first_player_rate"]) is not None:
            span = interval(field.summary, "first_player")
            yield f"Whoever played first won {percent(rate)} of the decided games (likely {span})."
        if rated is not own:
            top = max(own, key=lambda row: row["win_rate"])
            yield f"The most one-sided pairing was {pairing_label(top)}, at {_rate(top)}."
        if not field and len(groups) == 1:
            yield from _losses(attrs["endings"], attrs)
    for pair in attrs.get("agreement", []):
        both = f"{pair['policy']} and {pair['other_policy']}"
        yield f"The players {both} {_AGREEMENTS[pair['verdict']]}."


def _ranking(players: str, rows: Sequence[Row], band: Band) -> Sentences:
    ranked = sorted(rows, key=lambda row: -row["win_rate"])
    best, worst, opening = ranked[0], ranked[-1], f"With the computer player {players}"
    if len(ranked) == 1:
        place = _PLACES[band.place_of(best)].format(band)
        yield (
            f"{opening}, {pairing_label(best)} won {_rate(best)} of {best['games']:,} games. "
            f"That is {place[0].lower()}{place[1:]}."
        )
        return
    if best["win_rate"] == worst["win_rate"]:
        yield f"{opening}, all won alike: {_rate(best)}."
    else:
        is_clear = best["ci_low"] is not None and best["ci_low"] > worst["ci_high"]
        yield (
            f"{opening}, {pairing_label(best)} won most often, {_rate(best)}, and "
            f"{pairing_label(worst)} least often, {_rate(worst)}."
            + " That gap may be luck."
            * (not is_clear)
        )
    for place, text in _PLACES.items():
        if names := [pairing_label(row) for row in ranked if band.place_of(row) == place]:
            yield f"{text.format(band)}: {_listed(names, len(ranked))}."


def _listed(names: Sequence[str], of: int) -> str:
    return f"all {of}" if len(names) == of > 1 else ", ".join(names)


def _losses(endings: Sequence[Row], attrs: Row) -> Sentences:
    turns = {name: games for name, games in turns_of(endings).items() if name != WIN}
    lost = sum(map(sum, turns.values()))
    if not lost:
        return
    usual = max(turns, key=lambda name: sum(turns[name]))
    yield (
        f"Of the games that were not won, {percent(sum(turns[usual]) / lost)} were "
        f"{outcome_label(usual, attrs)}, half of those by turn {median_turn(turns[usual])}."
    )
    for name, about in endings[0]["circumstances"].items():
        games = circumstance_counts(endings, name)
        if about["outcome"] == usual and (total := sum(games.values())):
            top = max(games, key=games.__getitem__)
            yield f"{about['title']}: most often {top}, in {percent(games[top] / total)} of them."


def _extremes(rows: Sequence[Row], labels: Sequence[str], opening: str = "") -> str:
    ranked = sorted(zip(rows, labels, strict=True), key=lambda pair: words.level_of(pair[0])[0])
    (low, lowest), (high, highest) = ranked[0], ranked[-1]
    what = f"{opening}{'the' if opening else 'The'} {_measure(low)}"
    if words.level_of(low)[0] == words.level_of(high)[0]:
        return f"{what} is {_level(low)}" + " throughout" * (len(rows) > 1) + "."
    return f"{what} runs from {_level(low)} with {lowest} to {_level(high)} with {highest}."


def _measure(row: Row) -> str:
    return (
        words.measure_name(row) if words.is_of_wins(row) else f"mean of {words.measure_name(row)}"
    )


def _is_clear(row: Row) -> bool:
    is_doubted = row["verdict"] == UNSURE or row["verdict"].startswith("perhaps")
    return not is_doubted and not row["identical"]


def _change(label: str, row: Row, what: str = "The tweak") -> str:
    doubt = " Among so many rows, luck could do that." * row["verdict"].startswith("perhaps")
    if row["verdict"] == UNSURE and not row["identical"]:
        before, after = (words.amount(row, row[key]) for key in ("baseline", "tweaked"))
        doubt = f" It went from {before} to {after}, which luck alone could do."
    return f"{label}: {words.sentence(row, what)}{doubt}"


def _compare(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    yield f"The tweak is: {rows[0]['tweak']}. Each game was played with it and without."
    labelled = list(zip(words.subject_labels(rows), rows, strict=True))
    if len(rows) <= _MOST_TOLD:
        yield from (_change(label, row) for label, row in labelled)
        return
    groups: dict[str, list[str]] = {}
    for label, row in labelled:
        verb = f"{'raises' if row['delta'] > 0 else 'lowers'} the {_measure(row)} of"
        unclear = "changes nothing for" if row["identical"] else "has no clear effect on"
        groups.setdefault(verb if _is_clear(row) else unclear, []).append(label)
    yield from (f"It {verb} {_listed(names, len(rows))}." for verb, names in groups.items())
    label, top = max(labelled, key=lambda pair: abs(pair[1]["delta"]))
    if _is_clear(top):
        yield _change(f"The largest effect is on {label}", top)


def _sweep(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    def setting(row: Row) -> str:
        return " and ".join(f"{knob}={row[knob]}" for knob in attrs["vary"])

    subjects = words.by_subject(rows)
    if len(subjects) > _MOST_TOLD:
        yield _extremes(rows, [f"{setting(row)} for {deck_label(row)}" for row in rows])
    for label, own in subjects.items():
        told = [_extremes(own, list(map(setting, own)), f"{label}: ")]
        if words.is_of_wins(own[0]):
            near = min(own, key=lambda row: abs(row["win_rate"] - band.target))
            nearest = f"Nearest to the target of {band} is {setting(near)}, at {_rate(near)}."
            told = [*told, nearest] if len(subjects) <= _MOST_TOLD else [f"{label}: {nearest}"]
        yield " ".join(told)


def _calibrate(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    for label, row in zip(words.subject_labels(rows), rows, strict=True):
        change = row["options"].replace("--set ", "").replace(" ", ", ") or "no change"
        yield (
            f"{label}, aiming at {words.target_label(row)}: {change} takes the {_measure(row)} "
            f"from {words.amount(row, row['baseline'])} to {_level(row)}. "
            f"Verdict: {row['verdict']}."
        )


def _impact(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    for subject, own in words.by_subject(rows).items():
        for kind, ranked in words.by_kind(own).items():
            clear = [row for row in ranked if _is_clear(row)]
            opening = f"{subject}. {words.impact_title(kind, attrs)}"
            if not clear:
                yield f"{opening}: none of the {len(ranked)} has a clear effect in these games."
                continue
            top = max(clear, key=lambda row: abs(row["delta"]))
            what = "That step" if top["step"] else "Replacing it"
            yield (
                f"{opening}: the effect is clear for {len(clear)} of {len(ranked)}, and largest "
                f"for {words.impact_label(top)}. {words.sentence(top, what)}"
            )


def _optimize(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    for label, row in zip(words.subject_labels(rows), rows, strict=True):
        yield f"{_change(label, row, 'The best deck found')} Its changes: {row['tweak']}."


_TELLERS = {
    "run": _run,
    "compare": _compare,
    "sweep": _sweep,
    "calibrate": _calibrate,
    "impact": _impact,
    "optimize": _optimize,
}
