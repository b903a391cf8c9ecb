"""Where two arms first differ, so that one such game can be shown without a search."""

from collections.abc import Iterable, Sequence

import numpy as np

from sim.batch.chunks import OUTCOME, Log

# The kinds of change. The metric in place n of `all_metrics`, after the wins, is OTHER_ENDING + n.
WIN_GAINED, WIN_LOST, OTHER_ENDING = range(3)
# (kind, index, place among the games of that index), at most one of each kind
Changes = tuple[tuple[int, int, int], ...]


def first_changes(
    first_index: int, before: Sequence[tuple[Log, Log]], after: Sequence[tuple[Log, Log]]
) -> Changes:
    """Each arm gives a log and its metrics for every game of an index: by entry, then by seat."""
    found = []
    for place, ((old_log, old), (new_log, new)) in enumerate(zip(before, after, strict=True)):
        ends_otherwise = old_log[:, OUTCOME] != new_log[:, OUTCOME]
        gain = new[:, 0] - old[:, 0]
        kinds = [gain > 0, gain < 0, ends_otherwise & (gain == 0), *(old != new).T[1:]]
        for kind, games in enumerate(kinds):
            found += [(kind, first_index + int(n), place) for n in np.flatnonzero(games)[:1]]
    return earliest(found)


def earliest(changes: Iterable[tuple[int, int, int]]) -> Changes:
    firsts = {change[0]: change for change in sorted(changes, reverse=True)}
    return tuple(sorted(firsts.values()))
