"""What a run found, in plain sentences."""

from collections.abc import Iterator, Sequence

from sim.contract.game import Row
from sim.findings import levels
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
from sim.findings.words import interval, listing, pairing_label, percent, players_of
from sim.stats.extremes import Figure, differ, highest, is_commonest, lowest, one_of, widening

Sentences = Iterator[str]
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


def _rates(rows: Sequence[Row]) -> list[Figure]:
    return [
        Figure(
            pairing_label(r),
            r["win_rate"],
            r["ci_low"],
            r["ci_high"],
            percent(r["win_rate"]),
            levels.rate(r),
        )
        for r in rows
    ]


def sentences(rows: Sequence[Row], attrs: Row, band: Band) -> Sentences:
    fields = {players_of(field.summary): field for field in numbered_fields(rows, attrs)}
    groups = by_players(rows)
    for players, own in groups.items():
        field = fields.get(players)
        rated = field.ratings if field and field.ratings else own
        yield from _ranking(f"With the computer player {players}", rated, band)
        if "metric" in own[0]:
            yield levels.extremes(own, list(map(pairing_label, own)))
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
        won = f"{pairing_label(row)} won {levels.rate(row)} of {row['games']:,} games"
        yield f"{opening}, {won}. {verdict}"
        return
    yield f"{opening}, {_best_and_worst(_rates(rows))}"
    ranked = sorted(rows, key=lambda row: -row["win_rate"])
    for place, text in _PLACES.items():
        if names := [pairing_label(row) for row in ranked if band.place_of(row) == place]:
            yield f"{text.format(band)}: {listing(names, len(ranked))}."


def _best_and_worst(rates: Sequence[Figure]) -> str:
    best, worst = highest(rates), lowest(rates)
    if not differ(rates):
        return f"these games cannot tell which wins most often: {levels.luck(best[0], worst[0])}."
    most, least = (
        f"these games cannot tell whether {one_of(some)} wins {how} often"
        if some[1:]
        else f"{some[0].label} won {how} often, {some[0].with_range}"
        for how, some in (("most", best), ("least", worst))
    )
    return f"{most}, and {least}."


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
