"""Where two arms first differ, so that one such game can be shown without a search."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

# The kinds of change. The metric in place n of `all_metrics`, after the wins, is OTHER_ENDING + n.
WIN_GAINED, WIN_LOST, OTHER_ENDING = range(3)
# (kind, index, place among the games of that index), at most one of each kind
Changes = tuple[tuple[int, int, int], ...]
Games = tuple[NDArray[np.int64], NDArray[np.int64]]  # by index: the outcome, and the metrics


def first_changes(first_index: int, before: Sequence[Games], after: Sequence[Games]) -> Changes:
    """Each arm gives its games by entry, and then by seat."""
    found = []
    for place, ((old_end, old), (new_end, new)) in enumerate(zip(before, after, strict=True)):
        gain = new[:, 0] - old[:, 0]
        kinds = [gain > 0, gain < 0, (old_end != new_end) & (gain == 0), *(old != new).T[1:]]
        for kind, games in enumerate(kinds):
            found += [(kind, first_index + int(n), place) for n in np.flatnonzero(games)[:1]]
    return earliest(found)


def earliest(changes: Iterable[tuple[int, int, int]]) -> Changes:
    firsts = {change[0]: change for change in sorted(changes, reverse=True)}
    return tuple(sorted(firsts.values()))
