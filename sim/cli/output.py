"""Results go to standard output; warnings and progress go to standard error."""

import contextlib
import json
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from sim.findings.blocks import Table
from sim.findings.words import printable
from sim.formats.overwrites import write_new
from sim.lab.study import Result
from sim.report.terminal import Printable, laid_out, rich_table
from sim.studies import findings_of

BAD_INPUT = 2
_WIDTH_OFF_TERMINAL, _WIDEST_PARAGRAPH = 140, 100
_SECONDS_BETWEEN_LINES = 30


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def paragraph_width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST_PARAGRAPH)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def deliver(data: bytes, out: Path | None, force: bool) -> None:
    """A file's content: to that file, or else to standard output."""
    if out:
        write_new(out, data, force)
        warn(f"Wrote {out}")
    else:
        sys.stdout.buffer.write(data)


def print_table(table: Table) -> None:
    _print(rich_table(table))


def print_findings(result: Result) -> None:
    for part in laid_out(findings_of(result.rows, result.attrs)) if result.rows else ():
        _print(part)


def _print(part: Printable) -> None:
    if isinstance(part, str):
        print_lines([part])
    else:
        Console(width=None if sys.stdout.isatty() else _WIDTH_OFF_TERMINAL).print(part)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, total). The bar shows from its first call, on a terminal only."""
    bar = Progress(
        TextColumn(label, markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.completed:,} of {task.total:,},"),
        TimeRemainingColumn(),
        TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )

    def update(done: int, total: int) -> None:
        if not sys.stderr.isatty():
            return
        if not bar.tasks:
            bar.add_task(label, total=total)
            bar.start()
        bar.update(bar.task_ids[0], completed=done, total=total)

    try:
        yield update
    finally:
        if bar.tasks:
            bar.stop()


@contextlib.contextmanager
def progress_by_label() -> Iterator[Callable[[str, int, int], None]]:
    """For long work in stages: a bar for each label, or off a terminal a line now and then.

    An empty label clears the bar, to make way for results.
    """
    with contextlib.ExitStack() as bars:
        shown: dict[str, Callable[[int, int], None]] = {}
        last_line = 0.0

        def update(label: str, done: int, total: int) -> None:
            nonlocal last_line
            if not label:
                bars.close()
                return
            is_due = label not in shown or time.monotonic() - last_line > _SECONDS_BETWEEN_LINES
            if label not in shown:
                bars.close()
                shown[label] = bars.enter_context(progress_bar(printable(label)))
            shown[label](done, total)
            if is_due and not sys.stderr.isatty():
                warn(f"{label}: {done:,} of {total:,} games.")
                last_line = time.monotonic()

        yield update
