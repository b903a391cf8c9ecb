"""Sums and words for how games ended."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest

from sim.base.groups import grouped
from sim.contract.game import Row
from sim.findings.words import deck_label, players_of

WIN = "win"
CITED = "cited"  # in place of an outcome: a game that a finding points to
_IN_ANY_GAME = {
    WIN: "won",
    "loss": "lost",
    "draw": "drawn",
    "turn_limit": "called off at the turn limit",
}


def outcome_label(outcome: str, attrs: Row) -> str:
    """It ends "The game was ..."."""
    if meaning := attrs["outcome_meanings"].get(outcome):
        return f"lost because {meaning}"
    return _IN_ANY_GAME.get(outcome) or f"ended by {outcome.replace('_', ' ')}"


def by_players(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Policies are never pooled, since each loses in its own way."""
    return grouped(rows, players_of)


def turns_of(endings: Sequence[Row]) -> dict[str, list[int]]:
    """For each outcome, the games by their last turn."""
    return {
        outcome: added(ending["turns"][outcome] for ending in endings)
        for outcome in endings[0]["turns"]
    }


def added(counts: Iterable[list[int]]) -> list[int]:
    return [sum(column) for column in zip_longest(*counts, fillvalue=0)]


def median_turn(games: list[int]) -> int | None:
    """The turn by which half of them were over."""
    total = sum(games)
    return next((turn for turn, n in enumerate(accumulate(games)) if 0 < total <= 2 * n), None)


def circumstance_counts(endings: Sequence[Row], name: str) -> dict[str, int]:
    """In the game's order if it has one, and otherwise the commonest first."""
    games: Counter[str] = Counter()
    for ending in endings:
        games.update(ending["circumstances"][name]["games"])
    return dict(games if endings[0]["circumstances"][name]["is_ordered"] else games.most_common())


def among(rows: Sequence[Row], entries: Sequence[Row]) -> list[Row]:
    """Those of the rows' decks and policies, in the rows' order: a table may have lost some."""
    names = dict.fromkeys((deck_label(row), players_of(row)) for row in rows)
    return [e for name in names for e in entries if (deck_label(e), players_of(e)) == name]
