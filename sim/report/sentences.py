"""A study's findings for a reader who knows neither Talus nor statistics.

Each sentence holds at any number of games, or says that these games cannot tell.
"""

from collections.abc import Iterator, Sequence

from sim.contract.game import Row
from sim.findings import measures as words
from sim.findings.endings import (
    WIN,
    by_players,
    circumstance_counts,
    median_turn,
    outcome_label,
    turns_of,
)
from sim.findings.matchups import numbered_fields
from sim.findings.targets import ABOVE, BELOW, UNSURE, WITHIN, Band
from sim.findings.words import deck_label, interval, pairing_label, percent, players_of
from sim.stats.extremes import Figure, differ, highest, is_commonest, lowest, one_of, widening

Sentences = Iterator[str]
_MOST_TOLD = 4  # rows that get a sentence each
_MOST_LISTED = 16
_PLACES = {
    ABOVE: "Above the target of {}",
    WITHIN: "Within the target of {}",
    BELOW: "Below the target of {}",
    UNSURE: "These games cannot tell whether the target of {} is met by",
}
_AGREEMENTS = {
    "agree": "rank the decks alike",
    "mostly agree": "rank the decks mostly alike",
    "partly agree": "rank the decks only partly alike, so the ranking depends on the player",
    "disagree": "rank the decks differently, so the ranking depends on the player",
}


def sentences(rows: list[Row], attrs: Row, band: Band) -> list[str]:
    return list(_TELLERS[attrs["study"]](rows, attrs, band))


def _rate(row: Row) -> str:
    return f"{percent(row['win_rate'])} (likely {interval(row)})"


def _level(row: Row) -> str:
    if words.is_of_wins(row):
        return _rate(row)
    return f"{words.amount(row, row['mean'])} (likely {words.level_span(row)})"


def _rates(rows: Sequence[Row]) -> list[Figure]:
    levels = ((row, row["win_rate"], row["ci_low"], row["ci_high"]) for row in rows)
    return [Figure(pairing_label(r), *level, percent(level[0]), _rate(r)) for r, *level in levels]


def _levels(rows: Sequence[Row], labels: Sequence[str]) -> list[Figure]:
    return [
        Figure(label, *words.level_of(r), words.amount(r, words.level_of(r)[0]), _level(r))
        for r, label in zip(rows, labels, strict=True)
    ]


def _run(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    fields = {players_of(field.summary): field for field in numbered_fields(rows, attrs)}
    groups = by_players(rows)
    for players, own in groups.items():
        field = fields.get(players)
        rated = field.ratings if field and field.ratings else own
        yield from _ranking(f"With the computer player {players}", rated, band)
        if "metric" in own[0]:
            yield _extremes(own, list(map(pairing_label, own)))
        if field and field.summary["first_player_rate"] is not None:
            yield _first_player(own[0] if len(own) == 1 else field.summary)
        if rated is not own:
            yield _most_one_sided(own)
        if not field and len(groups) == 1:
            yield from _losses(attrs["endings"], attrs)
    yield from map(_agreement, attrs.get("agreement", []))


def _ranking(opening: str, rows: Sequence[Row], band: Band) -> Sentences:
    if any(row["ci_low"] is None for row in rows):
        yield (
            f"{opening}, so few games cannot tell which deck wins most often, or which meet the "
            f"target of {band}."
        )
        return
    if len(rows) == 1:
        (row,), place = rows, band.place_of(rows[0])
        verdict = f"That is {place} the target of {band}."
        if place == UNSURE:
            verdict = f"These games cannot tell whether that meets the target of {band}."
        won = f"{pairing_label(row)} won {_rate(row)} of {row['games']:,} games"
        yield f"{opening}, {won}. {verdict}"
        return
    yield f"{opening}, {_best_and_worst(_rates(rows))}"
    ranked = sorted(rows, key=lambda row: -row["win_rate"])
    for place, text in _PLACES.items():
        if names := [pairing_label(row) for row in ranked if band.place_of(row) == place]:
            yield f"{text.format(band)}: {_listed(names, len(ranked))}."


def _best_and_worst(rates: Sequence[Figure]) -> str:
    best, worst = highest(rates), lowest(rates)
    if not differ(rates):
        return f"these games cannot tell which wins most often: {_luck(best[0], worst[0])}."
    most, least = (
        f"these games cannot tell whether {one_of(some)} wins {how} often"
        if some[1:]
        else f"{some[0].label} won {how} often, {some[0].with_range}"
        for how, some in (("most", best), ("least", worst))
    )
    return f"{most}, and {least}."


def _luck(top: Figure, bottom: Figure) -> str:
    if top.value == bottom.value:
        return f"each came to {top.shown}"
    return f"luck alone could spread them from {bottom.shown} to {top.shown}"


def _first_player(row: Row) -> str:
    if row["first_player_low"] is None:
        return "So few games cannot tell whether playing first helps."
    rate, span = percent(row["first_player_rate"]), interval(row, "first_player")
    return f"Whoever played first won {rate} of the decided games (likely {span})."


def _most_one_sided(rows: Sequence[Row]) -> str:
    top, *rivals = highest(_rates(rows))
    if top.value - widening(len(rows)) * (top.value - top.low) <= 0.5:
        return "These games cannot tell whether any pairing is one-sided."
    if rivals:
        return f"These games cannot tell the most one-sided pairing: {one_of([top, *rivals])}."
    return f"The most one-sided pairing was {top.label}, at {top.with_range}."


def _agreement(pair: Row) -> str:
    both = f"{pair['policy']} and {pair['other_policy']}"
    if pair["verdict"] == UNSURE:
        return (
            f"These games cannot tell whether the players {both} rank the decks alike: "
            "too few decks differ clearly under both."
        )
    return (
        f"The players {both} {_AGREEMENTS[pair['verdict']]}, judging by the "
        f"{pair['pairs_told_apart']} of {pair['pairs']} pairs of decks that both tell apart."
    )


def _listed(names: Sequence[str], of: int) -> str:
    if len(names) == of > 1:
        return f"all {of}"
    more = f", and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
    return ", ".join(names[:_MOST_LISTED]) + more


def _losses(endings: Sequence[Row], attrs: Row) -> Sentences:
    turns = {name: games for name, games in turns_of(endings).items() if name != WIN}
    counts = {name: sum(games) for name, games in turns.items()}
    if not (lost := sum(counts.values())):
        return
    usual = max(counts, key=counts.__getitem__)
    if not is_commonest(counts.values(), len(endings)):
        yield "These games cannot tell which way of losing is the commonest."
        return
    yield (
        f"Of the {lost:,} games that were not won, {percent(counts[usual] / lost)} were "
        f"{outcome_label(usual, attrs)}, half of those by turn {median_turn(turns[usual])}."
    )
    for name, about in endings[0]["circumstances"].items():
        games = circumstance_counts(endings, name)
        if about["outcome"] == usual and (total := sum(games.values())):
            top = max(games, key=games.__getitem__)
            told = f"most often {top}, in {percent(games[top] / total)} of them"
            if not is_commonest(games.values(), len(endings)):
                told = "these games cannot tell which is the commonest"
            yield f"{about['title']}: {told}."


def _extremes(rows: Sequence[Row], labels: Sequence[str], opening: str = "") -> str:
    figures, what = _levels(rows, labels), _measure(rows[0])
    if len(figures) == 1:
        text = f"the {what} is {figures[0].with_range}."
    elif not differ(figures):
        luck = _luck(highest(figures)[0], lowest(figures)[0])
        text = f"these games cannot tell where the {what} is highest or lowest: {luck}."
    else:
        low, high = (
            f"{how} with {one_of(some)}, which these games cannot tell apart"
            if some[1:]
            else f"{how} with {some[0].label}, at {some[0].with_range}"
            for how, some in (("lowest", lowest(figures)), ("highest", highest(figures)))
        )
        text = f"the {what} is {low}. It is {high}."
    return opening + text if opening else text[0].upper() + text[1:]


def _measure(row: Row) -> str:
    return (
        words.measure_name(row) if words.is_of_wins(row) else f"mean of {words.measure_name(row)}"
    )


def _is_clear(row: Row) -> bool:
    is_doubted = row["verdict"] == UNSURE or row["verdict"].startswith("perhaps")
    return not is_doubted and not row["identical"]


def _change(label: str, row: Row, what: str = "The tweak") -> str:
    doubt = ""
    if row["identical"]:
        span = words.change_span(row) + " points" * words.is_of_wins(row)
        doubt = f" They cannot tell that from a small effect ({span})."
    elif not _is_clear(row):
        before, after = (words.amount(row, row[key]) for key in ("baseline", "tweaked"))
        among = " among so many rows" * (row["verdict"] != UNSURE)
        doubt = f" It went from {before} to {after}, which luck alone could do{among}."
    return f"{label}: {words.sentence(row, what)}{doubt}"


def _largest(rows: Sequence[Row], labels: Sequence[str]) -> tuple[Row | None, str]:
    """The row with the largest change and its label, or None and those that may have it."""
    figures = (
        Figure(label, r["delta"], r["ci_low"], r["ci_high"], words.change(r, r["delta"]), "")
        for r, label in zip(rows, labels, strict=True)
    )
    top, *rivals = highest(figure.distance_from(0) for figure in figures)
    return (None, one_of([top, *rivals])) if rivals else (rows[labels.index(top.label)], top.label)


def _compare(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    yield f"The tweak is: {rows[0]['tweak']}. Each game was played with it and without."
    labels = words.subject_labels(rows)
    if len(rows) <= _MOST_TOLD:
        yield from map(_change, labels, rows)
        return
    groups: dict[str, list[str]] = {}
    for label, row in zip(labels, rows, strict=True):
        told = f"These games cannot tell whether it changes the {_measure(row)} of"
        if row["identical"]:
            told = f"On none of these seeds did it change the {_measure(row)} of"
        elif _is_clear(row):
            told = f"It {'raises' if row['delta'] > 0 else 'lowers'} the {_measure(row)} of"
        groups.setdefault(told, []).append(label)
    yield from (f"{told} {_listed(names, len(rows))}." for told, names in groups.items())
    if any(map(_is_clear, rows)):
        top, label = _largest(rows, labels)
        if top:
            yield _change(f"The largest effect is on {label}", top)
        else:
            yield f"These games cannot tell whether its effect is largest on {label}."


def _sweep(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    def setting(row: Row) -> str:
        return " and ".join(f"{knob}={row[knob]}" for knob in attrs["vary"])

    subjects = words.by_subject(rows)
    is_brief = len(subjects) > _MOST_TOLD
    if is_brief:
        yield _extremes(rows, [f"{setting(row)} for {deck_label(row)}" for row in rows])
    for label, own in subjects.items():
        settings = list(map(setting, own))
        told = [_extremes(own, settings, f"{label}: ")]
        if words.is_of_wins(own[0]):
            nearest = _nearest(_levels(own, settings), band)
            told = [f"{label}: {nearest}"] if is_brief else [*told, nearest]
        yield " ".join(told)


def _nearest(rates: Sequence[Figure], band: Band) -> str:
    near = lowest(rate.distance_from(band.target) for rate in rates)
    if near[1:]:
        return f"These games cannot tell whether {one_of(near)} is nearest to the target of {band}."
    return f"Nearest to the target of {band} is {near[0].label}, at {near[0].with_range}."


def _calibrate(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    for label, row in zip(words.subject_labels(rows), rows, strict=True):
        change = row["options"].replace("--set ", "").replace(" ", ", ")
        before = f" Unchanged, it came to {words.amount(row, row['baseline'])} on the same seeds."
        yield (
            f"{label}, aiming at {words.target_label(row)}: with {change or 'no change'} the "
            f"{_measure(row)} is {_level(row)}.{before * bool(change)} Verdict: {row['verdict']}."
        )


def _impact(rows: list[Row], attrs: Row, band: Band) -> Sentences:
    for subject, own in words.by_subject(rows).items():
        for kind, ranked in words.by_kind(own).items():
            clear = sum(map(_is_clear, ranked))
            opening = f"{subject}. {words.impact_title(kind, attrs)}"
            if not clear:
                yield f"{opening}: these games cannot tell whether any of them matters."
                continue
            opening += f": the effect is clear for {clear} of {len(ranked)}"
            top, label = _largest(ranked, list(map(words.impact_label, ranked)))
            if top:
                what = "That step" if top["step"] else "Replacing it"
                yield f"{opening}, and largest for {label}. {words.sentence(top, what)}"
            else:
                yield f"{opening}. These games cannot tell whether it is largest for {label}."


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
