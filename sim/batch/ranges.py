"""Arithmetic on ranges of indices."""

from collections.abc import Iterable


def joined(spans: Iterable[range]) -> list[range]:
    """The same indices in the fewest ranges, in order."""
    whole: list[range] = []
    for span in sorted(filter(None, spans), key=lambda span: span.start):
        if whole and span.start <= whole[-1].stop:
            whole[-1] = range(whole[-1].start, max(whole[-1].stop, span.stop))
        else:
            whole.append(span)
    return whole


def without(wanted: range, spans: Iterable[range]) -> list[range]:
    left, start = [], wanted.start
    for span in joined(spans):
        left.append(range(start, min(span.start, wanted.stop)))
        start = max(start, span.stop)
    return list(filter(None, [*left, range(start, wanted.stop)]))
