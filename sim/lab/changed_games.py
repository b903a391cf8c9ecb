"""The games of a comparison that its tweak changed."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sim.ai.players import Entry
from sim.batch.jobs import Arm, play_block
from sim.lab.arms import varied
from sim.lab.replays import BETTER, BLOCK_SECONDS, WORSE, cheap_search
from sim.stats.changes import OTHER_ENDING, WIN_GAINED, WIN_LOST, Changes, earliest
from sim.stats.estimates import WINS_PLACE, is_identical, mean
from sim.stats.totals import JobTotals

ENDS_OTHERWISE, SAME = "other ending", "same"
_RESULTS = {WIN_GAINED: BETTER, WIN_LOST: WORSE, OTHER_ENDING: ENDS_OTHERWISE}


class Compared(NamedTuple):
    """A finished comparison. It has a baseline's arm and the totals of both sides for each row."""

    arms: Sequence[Arm]
    totals: Sequence[JobTotals]
    tweak: Callable[[Entry], Entry]
    metric: int


class Changed(NamedTuple):
    entry: Entry
    number: int  # as a replay's --index counts them
    how: str  # BETTER, WORSE, ENDS_OTHERWISE, the name of a metric that differs, or SAME


def changed_games(compared: Compared, seed: int) -> tuple[list[Changed], int]:
    """A game for each kind of change, the most telling first, or else one that stayed the same.

    The number is that of the games in which changes were looked for.
    """
    metric = compared.metric

    def promise(row: tuple[Arm, JobTotals]) -> tuple[float, bool]:
        before, after = row[1]
        return abs(mean(after, metric) - mean(before, metric)), bool(_proven(row[1], metric))

    rows = sorted(zip(compared.arms, compared.totals, strict=True), key=promise, reverse=True)
    game = rows[0][0].game
    names = _RESULTS | dict(enumerate(list(game.all_metrics())[1:], OTHER_ENDING + 1))
    found: dict[int, Changed] = {}
    looked_at = 0
    for arm, totals in rows:
        changes, indices = totals[1].changes, totals[1].compared
        known = {*found, *(kind for kind, *_ in changes)}
        needed = [kinds for kinds in _proven(totals, metric) if kinds.isdisjoint(known)]
        if indices < totals[0].indices and (needed or arm is rows[0][0]):
            more, searched = _search(arm, compared.tweak, seed, totals[0].indices, needed)
            changes, indices = earliest(changes + more), max(indices, searched)
        looked_at += indices * arm.games_an_index
        for kind, index, place in changes:
            entry, seat = divmod(place, game.seats)
            own = Changed(arm.entries[entry], index * game.seats + seat, names[kind])
            found.setdefault(kind, own)
    games = list(_telling(found, metric)) or [Changed(rows[0][0].entries[0], 0, SAME)]
    return games, looked_at


def _telling(found: dict[int, Changed], metric: int) -> Iterator[Changed]:
    """Each game once. Of the metrics only one counts: the study's own, or else the first."""
    own = [] if metric == WINS_PLACE else [OTHER_ENDING + metric]
    kinds = [kind for kind in (*own, *_RESULTS) if kind in found]
    if found.keys().isdisjoint(own):
        kinds += sorted(found.keys() - _RESULTS)[:1]
    games = [found[kind] for kind in kinds]
    for place, game in enumerate(games):
        same = [g for g in games if g.entry is game.entry and g.number == game.number]
        if games.index(same[0]) == place:
            # A changed result says more than a changed figure.
            yield next((g for g in same if g.how in _RESULTS.values()), game)


def _proven(totals: JobTotals, metric: int) -> list[set[int]]:
    """By the totals, some game has a change of each set's kinds."""
    before, after = totals
    proven = []
    if not is_identical(before, after, WINS_PLACE):
        proven.append({WIN_GAINED, WIN_LOST})
    elif before.tally.outcomes != after.tally.outcomes:
        proven.append(set(_RESULTS))
    if metric != WINS_PLACE and not is_identical(before, after, metric):
        proven.append({OTHER_ENDING + metric})
    return proven


def _search(
    arm: Arm, tweak: Callable[[Entry], Entry], seed: int, indices: int, needed: list[set[int]]
) -> tuple[Changes, int]:
    """For stored totals that name no changes.

    It plays a few of the indices again, and more until it has a change of each needed set.
    """
    matches = [varied(arm, change).matches for change in (lambda entry: entry, tweak)]
    few = arm.indices_for(cheap_search(indices * arm.games_an_index))
    changes: Changes = ()
    done, count = 0, 1
    while done < indices:
        kinds = {kind for kind, *_ in changes}
        if done >= few and all(kinds & each for each in needed):
            break
        span = range(done, min(done + count, few if done < few else indices))
        began = time.perf_counter()
        _, after = play_block(matches, seed, span, keeps_logs=False).totals
        changes = earliest(changes + after.changes)
        count *= 2 if time.perf_counter() - began < BLOCK_SECONDS else 1
        done = span.stop
    return changes, done
