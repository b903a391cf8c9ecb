"""A few games of a study, recorded with it so that its report needs none of the user's files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sim.batch.jobs import Arm
from sim.batch.tallies import JobTotals
from sim.core.contract import Row
from sim.core.players import Entry
from sim.studies.estimates import mean
from sim.studies.lineup import deck_label
from sim.studies.replays import BETTER, LOSS, WIN, WORSE, find_index, recordings

_MOST_EXAMPLES = 3
_FEWEST_SEARCHED, _MOST_SEARCHED = 10, 500


class Wish(NamedTuple):
    """For a game that ends in some way, among those of one row."""

    entry: Entry
    outcome: str  # as `find_index` takes it
    games: int
    tweaked: Entry | None = None


def plain_wishes(entry: Entry, games: int, tweaked: Entry | None = None) -> list[Wish]:
    changes = [Wish(entry, each, games, tweaked) for each in (BETTER, WORSE)] if tweaked else []
    return [*changes, Wish(entry, WIN, games), Wish(entry, LOSS, games)]


def compared_wishes(
    arms: Sequence[Arm], totals: Sequence[JobTotals], tweak: Callable[[Entry], Entry], metric: int
) -> list[Wish]:
    arm, (before, _) = max(
        zip(arms, totals, strict=True),
        key=lambda pair: abs(mean(pair[1][1], metric) - mean(pair[1][0], metric)),
    )
    entry = arm.entries[0]
    return plain_wishes(entry, before.tally.games // len(arm.entries), tweak(entry))


def examples(wishes: Iterable[Wish], seed: int) -> list[Row]:
    return list(islice(_granted(wishes, seed), _MOST_EXAMPLES))


def _granted(wishes: Iterable[Wish], seed: int) -> Iterator[Row]:
    for entry, outcome, games, tweaked in wishes:
        # A search must cost little beside the study, however slow the policy is.
        searched = min(games, max(games // 10, _FEWEST_SEARCHED), _MOST_SEARCHED)
        index = find_index(entry, seed, outcome, tweaked, games=searched)
        if index is not None:
            against = f" against {deck_label(entry.setup.other_side())}" if entry.rival else ""
            yield {
                "deck": deck_label(entry.setup) + against,
                "policy": entry.player.name,
                "outcome": outcome,
                "index": index,
                "games": recordings(entry, seed, index, tweaked),
            }
