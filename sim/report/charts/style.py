"""The one look of all charts, and the parts that they share."""

import contextlib
import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from matplotlib.transforms import blended_transform_factory
from rich.cells import cell_len

from sim.contract.game import Row
from sim.findings.targets import Band
from sim.findings.words import caveats, describe_run, printable
from sim.report.charts.fonts import add_fonts

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
GREY, INK = "#8A8A8A", "#222222"
MARKERS = "osD^vPX"  # one more than the colours, so that no two series share both
BAND: Any = {"facecolor": "#DDF0E6", "edgecolor": GREEN, "linestyle": ":", "linewidth": 0.9}
_LETTERS_AN_INCH = 13.6  # of a caption
_STYLE: Any = {
    "text.parse_math": False,  # or a deck called $x$ would be a formula
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.05,
    "grid.color": "#E4E4E4",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "svg.fonttype": "none",  # text stays text, in any script that the reader has a font for
    "svg.hashsalt": "talus",  # the same chart is the same file
}


def _fitting(text: str, letters: int) -> int:
    """Fewer of this text's letters fit a line if some are double width, as in Chinese."""
    return letters * len(text) // cell_len(text) if cell_len(text) > len(text) else letters


def _wrapped(text: str, letters: int, most_lines: int) -> list[str]:
    return textwrap.wrap(text, _fitting(text, letters), max_lines=most_lines)


class Paper(NamedTuple):
    width: float  # in inches
    letters: int  # in a line of a label
    is_wide: bool

    def label(self, name: object) -> str:
        """On two lines at most. A long one loses its middle, since files differ at the end."""
        text = " ".join(printable(name).split())
        width = _fitting(text, self.letters)
        if len(text) > 2 * width:
            return f"{text[: width - 3]}...\n{text[-width:]}"
        lines = textwrap.wrap(text, width)
        return "\n".join(lines if len(lines) <= 2 else [text[:width], text[width:]])


DESK, PHONE = Paper(9.0, 34, True), Paper(4.3, 17, False)


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows it even if pyplot was never used."""
        return picture(self, "png", dpi=100)


class Chart(NamedTuple):
    """The title and the notes are not drawn yet, since a page sets them as its own text."""

    figure: Figure
    title: str
    notes: list[str]
    rows: Sequence[Row]  # that it is of

    @property
    def caption(self) -> list[str]:
        return [printable(" ".join(self.notes)), describe_run(self.rows, " ")]


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Whatever the user's own settings are."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def new_figure(width: float, height: float) -> Figure:
    return _Figure(figsize=(width, height), dpi=150, layout="constrained")


def framed(chart: Chart) -> Figure:
    """With its title above, and what was played and the caveats below, to stand on its own."""
    figure = chart.figure
    letters = int(figure.get_figwidth() * _LETTERS_AN_INCH)
    notes = [*chart.caption, printable(" ".join(caveats(chart.rows)))]
    caption = [line for note in notes for line in _wrapped(note, letters, 8)]
    title = _wrapped(printable(chart.title), int(0.62 * letters), 3)
    figure.set_figheight(figure.get_figheight() + 0.15 * len(caption) + 0.22 * len(title) + 0.2)
    with styled():
        figure.suptitle("\n".join(title), x=0.01, ha="left", fontweight="bold")
        figure.supxlabel("\n".join(caption), x=0.01, ha="left", fontsize=8.5, color="#555555")
        add_fonts(figure)
    return figure


def picture(figure: Figure, kind: str, **options: Any) -> bytes:
    data = io.BytesIO()
    with styled():
        figure.savefig(
            data, format=kind, metadata={"Date": None} if kind == "svg" else {}, **options
        )
    return data.getvalue()


def panels(
    count: int, across: int, width: float, height: float, key_lines: int = 0
) -> tuple[Figure, Axes, list[Axes]]:
    """(the figure, a blank strip on top for a key, the panels); `height` is that of one panel."""
    across = min(across, count)
    down, strip = math.ceil(count / across), 0.01 + 0.22 * key_lines
    figure = new_figure(width, down * height + strip)
    grid = figure.add_gridspec(down + 1, across, height_ratios=[strip] + [height] * down)
    every = [figure.add_subplot(grid[1 + n // across, n % across]) for n in range(count)]
    top = figure.add_subplot(grid[0, :])
    top.set_axis_off()
    return figure, top, every


def add_key(strip: Axes, entries: Sequence[tuple[Artist, str]], across: int) -> None:
    """It starts at the figure's edge, which leaves it room however long the labels below are."""
    place = blended_transform_factory(strip.figure.transFigure, strip.transAxes)
    handles, labels = zip(*entries, strict=True)
    key = strip.legend(
        handles,
        [printable(label) for label in labels],
        loc="center",
        bbox_to_anchor=(0.5, 0.5),
        bbox_transform=place,
        ncols=across,
        borderpad=0,
    )
    key.set_in_layout(False)


def name_lines(axes: Axes, labels: Sequence[str], paper: Paper) -> None:
    """A line for each label, from the top down."""
    axes.set_yticks(range(len(labels)), list(map(paper.label, labels)), parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, pad=6)
    axes.grid(axis="x")


def lines_height(labels: Sequence[str], paper: Paper, least: float = 0.3) -> float:
    """In inches, with the scale below."""
    has_two = any("\n" in paper.label(label) for label in labels)
    return 0.7 + len(labels) * max(least, 0.37 * has_two)


def write_beside(axes: Axes, figures: Sequence[str], paper: Paper) -> None:
    """To the right of each line. A phone has no room, and its reader has the tables."""
    if paper.is_wide:
        beside = axes.secondary_yaxis("right")
        beside.set_ticks(range(len(figures)), figures, parse_math=False, fontsize=9)
        beside.tick_params(length=0, pad=10)
        beside.spines["right"].set_visible(False)


def mark(
    axes: Axes, line: float, level: tuple[float, float | None, float | None], **look: Any
) -> None:
    """A value with its interval, if it has one."""
    value, low, high = level
    reach = None if low is None or high is None else [[max(value - low, 0)], [max(high - value, 0)]]
    usual: Any = {"fmt": "o", "capsize": 3, "markersize": 5, "linewidth": 1.2, "clip_on": False}
    axes.errorbar(value, line, xerr=reach, zorder=3, **(usual | look))


def scale_of_rates(axes: Axes, paper: Paper) -> None:
    axes.set_xlim(0, 1)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1] if paper.is_wide else [0, 0.5, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def shade(axes: Axes, band: Band, is_upright: bool = True) -> tuple[Artist, str]:
    """Returns the band's entry for a key."""
    span = axes.axvspan if is_upright else axes.axhspan
    span(band.low, band.high, zorder=0.2, **BAND)
    span(band.low, band.high, zorder=2.5, **BAND | {"facecolor": "none"})  # its edges, over bars
    return Patch(**BAND), f"target: {band}"
