"""Keeps the totals of finished blocks in a journal, so that no game is played twice.

Each line is a block with its own checksum. A line that fails it is left out, which leaves a gap for
the runner to play again. Blocks that follow on each other are joined, up to the ends of the ranges
that studies asked for, so the journal does not grow with the games.
"""

import base64
import contextlib
import json
import logging
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from sim.base.limits import MOST_STORED_BYTES
from sim.batch.jobs import Block
from sim.formats.files import check_readable, write_bytes, writing
from sim.stats.totals import JobTotals, Tally, Totals, added

log = logging.getLogger(__name__)
_FORMAT = 2  # part of each checksum, so lines of another format are played again
FLUSH_SECONDS = 1.0
SPARE_LINES = 1000


class _Kept(NamedTuple):
    start: int
    stop: int
    is_end: bool  # of a range that a study asked for
    data: str


class Store:
    def __init__(self, path: Path) -> None:
        """Only reads."""
        self._path = path
        self._kept: dict[str, list[_Kept]] = {}
        self._unwritten: dict[tuple[str, int], tuple[int, JobTotals, bool]] = {}  # by key and stop
        self._watched: set[str] | None = None
        self._flushed_at = time.monotonic()
        self._lines = self._live = self._torn = 0
        with contextlib.suppress(FileNotFoundError):
            check_readable(path, MOST_STORED_BYTES)
            with path.open("rb") as file:
                for line in file:
                    if line == _line(line[9:-1]):
                        key, *kept = json.loads(line[9:])
                        self._keep(key, _Kept(*kept))
                    else:
                        self._torn += 1

    def mend(self) -> None:
        """Before anything is added, which would join a torn last line."""
        if self._torn:
            log.warning(f"{self._path} is damaged in places. Those games are played again.")
            self._rewrite()

    def within(self, key: str, wanted: range) -> list[Block]:
        """Blocks inside the range that do not overlap."""
        if self._watched is not None:
            self._watched.add(key)
        blocks, reached = [], wanted.start
        for kept in sorted(self._kept.get(key, []), key=lambda kept: (kept.start, -kept.stop)):
            if reached <= kept.start and kept.stop <= wanted.stop:
                blocks.append(Block(range(kept.start, kept.stop), _totals(kept.data)))
                reached = kept.stop
        return blocks

    def add(self, key: str, block: Block, is_end: bool) -> None:
        start, totals = block.indices.start, block.totals
        if (key, start) in self._unwritten:
            start, earlier, _ = self._unwritten.pop((key, start))
            totals = added(earlier, totals)
        self._unwritten[key, block.indices.stop] = start, totals, is_end
        if time.monotonic() - self._flushed_at >= FLUSH_SECONDS:
            self.flush()

    def flush(self) -> None:
        new = [
            (key, _Kept(start, stop, is_end, _packed(totals)))
            for (key, stop), (start, totals, is_end) in self._unwritten.items()
        ]
        self._unwritten, self._flushed_at = {}, time.monotonic()
        if not new:
            return
        with writing(self._path), self._path.open("ab") as file:
            file.write(_lines(new))
        for key, kept in new:
            self._keep(key, kept)
        if self._lines > 2 * self._live + SPARE_LINES:
            self._rewrite()

    def note(self, key: str) -> Any:
        return json.loads(self._kept[key][0].data) if key in self._kept else None

    def replace_by_note(self, obsolete: Iterable[str], key: str, note: object) -> None:
        self._kept[key] = [_Kept(0, 0, True, json.dumps(note))]
        for each in obsolete:
            self._kept.pop(each, None)
        self._rewrite()

    @contextlib.contextmanager
    def watching(self) -> Iterator[set[str]]:
        """Collects the keys that are asked for."""
        self._watched = set()
        try:
            yield self._watched
        finally:
            self._watched = None

    def _keep(self, key: str, new: _Kept) -> None:
        self._lines += 1
        blocks = self._kept.setdefault(key, [])
        for place, old in enumerate(blocks):
            if old.stop == new.start and not old.is_end:
                data = _packed(added(_totals(old.data), _totals(new.data)))
                blocks[place] = _Kept(old.start, new.stop, new.is_end, data)
                return
        blocks.append(new)
        self._live += 1

    def _rewrite(self) -> None:
        every = [(key, kept) for key, blocks in self._kept.items() for kept in blocks]
        write_bytes(self._path, _lines(every))
        self._lines = self._live = len(every)


def _line(text: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(text, _FORMAT), text)


def _lines(blocks: Iterable[tuple[str, _Kept]]) -> bytes:
    return b"".join(_line(json.dumps([key, *kept]).encode()) for key, kept in blocks)


def _packed(totals: JobTotals) -> str:
    text = json.dumps(totals, default=lambda part: [getattr(part, f.name) for f in fields(part)])
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _totals(data: str) -> JobTotals:
    def frozen(values: list[Any]) -> list[Any]:
        return [tuple(frozen(value)) if isinstance(value, list) else value for value in values]

    arms = json.loads(zlib.decompress(base64.b64decode(data)))
    return tuple(Totals(Tally(*frozen(tally)), *frozen(rest)) for tally, *rest in arms)
