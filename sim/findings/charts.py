"""The kinds of chart. Each holds all that `sim.report.charts` needs to draw it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sim.contract.game import Row
from sim.findings.targets import Band


class WinRates(NamedTuple):
    """A bar for each row, or for each rated deck against the others."""

    rows: Sequence[Row]
    ratings: Sequence[Row]
    band: Band


class Ladder(NamedTuple):
    rows: Sequence[Row]
    standings: Sequence[Row]
    band: Band


class Means(NamedTuple):
    """Of a metric other than wins."""

    rows: Sequence[Row]


class Differences(NamedTuple):
    rows: Sequence[Row]
    labels: list[str]
    title: str
    notes: list[str]


class Targets(NamedTuple):
    """Each row's level before and after, beside its target."""

    rows: Sequence[Row]
    title: str = "The smallest change found for each target"


class Curves(NamedTuple):
    """A curve for one knob or a heat map for two, in a panel for each deck."""

    rows: Sequence[Row]
    vary: dict[str, list[Any]]
    band: Band


class Lines(NamedTuple):
    """A panel for each measure, with a line for each group. A point has a mean and its interval."""

    rows: Sequence[Row]
    panels: dict[str, dict[str, list[Row]]]
    title: str
    across: str  # the key of a point's place
    of_rates: str  # the panel that is in percent
    note: str


class Spans(NamedTuple):
    """A value and its interval for each label, on a scale from 0 to `most`."""

    rows: Sequence[Row]
    spans: list[tuple[str, float, float, float]]
    title: str
    scale: str
    most: float = 1.0  # at 1 they are rates


class Matchups(NamedTuple):
    field: Row
    rows: Sequence[Row]


class Ratings(Matchups):
    pass


class Outcomes(NamedTuple):
    rows: Sequence[Row]
    endings: Sequence[Row]
    attrs: Row


class Turns(Outcomes):
    pass


class Circumstances(NamedTuple):
    rows: Sequence[Row]
    endings: Sequence[Row]
    name: str
    attrs: Row


Drawing = (
    Lines
    | Spans
    | WinRates
    | Ladder
    | Means
    | Differences
    | Targets
    | Curves
    | Matchups
    | Outcomes
    | Circumstances
)
