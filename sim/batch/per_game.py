"""Streams one row a game to Parquet files.

Each file is named by its checksum and lists the games that it holds. So a torn one is noticed, and
the folder itself says which games are still to be written.
"""

import hashlib
import json
import logging
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sim.ai.players import sides_of
from sim.base.limits import MOST_STORED_BYTES
from sim.batch.fingerprints import digest, outdated_fingerprints
from sim.batch.folders import parts_of
from sim.batch.game_loop import OUTCOME, Log
from sim.batch.jobs import Block, Job, metrics_in
from sim.batch.ranges import joined, without
from sim.contract.game import OWN_NAMES, RIVAL_NAMES, GameType
from sim.formats.files import read_bytes, write_bytes, writing

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)
ROWS_A_FILE = 250_000
# A kill loses the games since the last file: a fiftieth of the time so far, within these seconds.
_SOONEST, _LATEST, _SHARE = 5.0, 120.0, 0.02
_HOLDS = b"talus.holds"
_NAMES = (OWN_NAMES, RIVAL_NAMES)


class _Series(NamedTuple):
    """The games of one entry."""

    key: str
    game: GameType
    names: dict[str, str]
    outdated: list[str]  # its keys under earlier rules


def parts_in(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is whole."""
    for path in parts_of(folder):
        yield path, path.name == _name_of(read_bytes(path, MOST_STORED_BYTES))


def read_games(parts: list[Path]) -> "pd.DataFrame":
    """In an order that does not depend on how the games were cut into files."""
    table: pd.DataFrame = pa.concat_tables(map(pq.read_table, parts)).to_pandas()
    for name in table.select_dtypes("category"):
        words = table[name].cat.remove_unused_categories().cat
        table[name] = words.reorder_categories(sorted(words.categories))
    keys = list(table.columns[: list(table.columns).index("index") + 1])
    return table.sort_values(keys, ignore_index=True)


def _name_of(data: bytes) -> str:
    return f"part-{hashlib.sha256(data).hexdigest()[:20]}.parquet"


class GameRows:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, list[range]] = {}
        self._unwritten: dict[str, list[tuple[_Series, range, list[Log]]]] = {}  # by key
        self._count = 0
        self._began = self._flushed_at = time.monotonic()
        for path, is_whole in parts_in(folder):
            if is_whole:
                for key, spans in json.loads(pq.read_schema(path).metadata[_HOLDS]).items():
                    self._hold(key, *(range(*span) for span in spans))
            else:
                log.warning(f"{path} is damaged. Its games are played again.")
                with writing(path):
                    path.unlink()

    def missing(self, job: Job) -> list[range]:
        every = list(filter(None, _series_of(job)))
        for series in every:
            for key in self._held.keys() & series.outdated:
                self._drop(key, series.game.seats)
        return joined(
            s for each in every for s in without(job.indices, self._held.get(each.key, []))
        )

    def add(self, job: Job, block: Block) -> None:
        for series, logs in zip(_series_of(job), block.logs, strict=True):
            if series is None:
                continue
            for span in without(block.indices, self._held.get(series.key, [])):
                lines = slice(span.start - block.indices.start, span.stop - block.indices.start)
                piece = series, span, [each[lines] for each in logs]
                self._unwritten.setdefault(series.key, []).append(piece)
                self._hold(series.key, span)
                self._count += len(span) * len(logs)
        now = time.monotonic()
        patience = min(max(_SHARE * (now - self._began), _SOONEST), _LATEST)
        if self._count >= ROWS_A_FILE or now - self._flushed_at > patience:
            self.flush()

    def flush(self) -> None:
        pieces, self._unwritten, self._count = self._unwritten, {}, 0
        self._flushed_at = time.monotonic()
        if not pieces:
            return
        table = pa.concat_tables([_table(each) for each in pieces.values()])
        holds = {
            key: [(span.start, span.stop) for span in joined(span for _, span, _ in each)]
            for key, each in pieces.items()
        }
        self._write(table, holds)

    def _drop(self, key: str, seats: int) -> None:
        """A file has its series in the order of its list, with a row for each seat of an index."""
        del self._held[key]
        for path in parts_of(self._folder):
            holds = json.loads(pq.read_schema(path).metadata[_HOLDS])
            if key in holds:
                rows = [seats * sum(stop - start for start, stop in s) for s in holds.values()]
                others = pq.read_table(path).filter(np.repeat([k != key for k in holds], rows))
                del holds[key]
                with writing(path):
                    path.unlink()  # first, since games that are missing are only played again
                if holds:
                    self._write(others, holds)

    def _write(self, table: Any, holds: object) -> None:
        sink = pa.BufferOutputStream()
        pq.write_table(
            table.replace_schema_metadata({_HOLDS: json.dumps(holds)}),
            sink,
            compression="zstd",
            use_dictionary=[name for name in table.column_names if name != "index"],
            column_encoding={"index": "DELTA_BINARY_PACKED"},
        )
        data = sink.getvalue().to_pybytes()
        write_bytes(self._folder / _name_of(data), data)

    def _hold(self, key: str, *spans: range) -> None:
        self._held[key] = joined([*self._held.get(key, []), *spans])


def _series_of(job: Job) -> Iterator[_Series | None]:
    """For each entry in turn; None for those of a search."""
    for arm in job.arms:
        for entry, fingerprint in zip(arm.entries, arm.fingerprints, strict=True):
            names = {"variant": arm.label or ""}
            for keys, (setup, player) in zip(_NAMES, sides_of(entry), strict=False):
                names |= zip(keys, (setup.faction, setup.deck.name, player.name), strict=True)
            # A file's folder is left out, since it depends on where the command was given.
            files = [Path(name).name for name in names.values()]
            versions = fingerprint, *outdated_fingerprints(entry)
            key, *outdated = (digest([each, files, arm.label]) for each in versions)
            series = _Series(key, arm.game, names, outdated)
            yield None if arm.label is None else series


def _table(pieces: list[tuple[_Series, range, list[Log]]]) -> Any:
    """Games are numbered as `talus replay --index` numbers them."""
    _, game, names, _ = pieces[0][0]
    numbers, outcomes, values = [], [], []
    for _, span, logs in pieces:
        for seat, lines in enumerate(logs):
            numbers.append(np.arange(span.start, span.stop) * game.seats + seat)
            outcome = lines[:, OUTCOME] - 1
            outcomes.append(np.where(outcome < 2, outcome ^ seat, outcome))
            values.append(metrics_in(game, lines, seat))
    index = np.concatenate(numbers)
    columns = {key: _words(np.zeros(len(index)), [name]) for key, name in names.items()}
    columns["index"] = index
    if game.seats > 1:
        columns["plays_first"] = index % game.seats == 0
    columns["outcome"] = _words(np.concatenate(outcomes), list(game.outcomes))
    columns |= zip(game.all_metrics(), np.concatenate(values).astype(np.int32).T, strict=True)
    return pa.table(columns)


def _words(places: Any, words: list[str]) -> Any:
    valid = [word.encode(errors="replace").decode() for word in words]  # a path may not be UTF-8
    return pa.DictionaryArray.from_arrays(places.astype(np.int32), valid)
