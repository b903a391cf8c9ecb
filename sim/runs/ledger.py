"""Tells the files that a stored run wrote from the user's.

The run keeps a digest of each file, in its manifest and in a hidden file, so that either may be
lost. The report carries its own, since it is written between sittings, without the lock.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePath

from sim.batch import folders
from sim.batch.folders import EXAMPLES, JOURNAL, LEDGER, MANIFEST, REPORT, RESULTS
from sim.contract.game import Row
from sim.findings.targets import Band
from sim.formats.overwrites import content_of
from sim.report.sheets import summary_csv

_SUMMARY = "summary.csv"
_NOT_FOR_EDITING = (RESULTS, EXAMPLES, "summary.parquet")  # so a change in one is damage
_SEAL = re.compile(rb"<!-- Talus report: band ([\d.e-]+) ([\d.e-]+), digest (\w+) -->\n")
# What shows that a file is Talus's, in a run that was stored without digests.
_MARKS = {
    ".png": rb"Matplotlib",
    ".svg": rb"Matplotlib",
    ".toml": rb'name = "Optimized ',
    ".json": rb'\A\{\s*"format": 1,\s*"talus"',
    ".html": rb"(?s)\A(?=.*<p>With Talus \S+, and any files that the command).*</html>\s*\Z",
}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def sealed(page: bytes, identity: object, band: Band) -> bytes:
    """A report that says whose it is, and which band it was made with."""
    digest = _digest(json.dumps(identity, sort_keys=True).encode() + page)
    seal = f"<!-- Talus report: band {band.target!r} {band.tolerance!r}, digest {digest} -->\n"
    doctype, end, rest = page.partition(b"\n")
    return doctype + end + seal.encode() + rest


class Ledger:
    """Of the run that a folder holds. Making one only reads."""

    def __init__(
        self, folder: Path, wanted: Row | None = None, foreseen: Collection[str] = ()
    ) -> None:
        """`wanted` is the identity of the run that asks, and `foreseen` the names of its files."""
        self.folder = folder
        self.manifest = folders.read_stored(folder / MANIFEST) or {}
        self.identity = folders.identity_in(folder, self.manifest)
        self._digests: dict[str, list[str]] = {}
        # Where all but the hidden file was deleted, another run is free to move in.
        owner = self.identity or wanted
        for record in (self.manifest, folders.read_stored(folder / LEDGER) or {}):
            if record.get("identity") == owner and isinstance(record.get("digests"), dict):
                for name, digests in record["digests"].items():
                    self._add(name, *str(digests).split())
        if self.identity and "digests" not in self.manifest and (self.manifest or not self.names):
            self._adopt(foreseen if self.identity == wanted else ())

    def _add(self, name: str, *digests: str) -> None:
        if not PurePath(name).anchor and ".." not in PurePath(name).parts and "\0" not in name:
            self._digests[name] = list(dict.fromkeys([*self._digests.get(name, []), *digests]))

    def _adopt(self, foreseen: Collection[str]) -> None:
        """A manifest without digests lists the latest sitting's tables and charts, if it ended."""
        files, rebuilt = self.manifest.get("files"), dict(self._rebuilt())
        listed = [*map(str, files), RESULTS, EXAMPLES] if isinstance(files, list) else []
        for name in dict.fromkeys([*listed, *foreseen, RESULTS, EXAMPLES, REPORT]):
            data, mark = content_of(self.folder / name), _MARKS.get(PurePath(name).suffix)
            if data is None or (name == REPORT and _SEAL.search(data)):
                continue
            if name in rebuilt:
                is_own = data == rebuilt[name]
            elif name in listed:
                is_own = True
            else:
                is_own = bool(re.search(mark, data) if mark else rebuilt and not listed)
            if is_own or name in listed:
                self._add(name, _digest(rebuilt.get(name, data)))

    def _rebuilt(self) -> Iterator[tuple[str, bytes]]:
        """The files that people edit, as the stored rows say that they were written."""
        rows = (folders.read_stored(self.folder / RESULTS) or {}).get("rows")
        with contextlib.suppress(AttributeError, LookupError, TypeError, ValueError):  # altered
            yield _SUMMARY, summary_csv(rows)  # type: ignore[arg-type]
            for row in rows if self.manifest.get("study") == "optimize" else []:  # type: ignore[union-attr]
                yield row["deck_file"], row["deck_text"].encode()

    @property
    def names(self) -> list[str]:
        return list(self._digests)

    @property
    def digests(self) -> dict[str, str]:
        """As they are stored. A file that is being replaced has two."""
        return {name: " ".join(digests) for name, digests in sorted(self._digests.items())}

    def is_own(self, name: str) -> bool:
        """Whether the file is there, and holds nothing of the user's."""
        data = content_of(self.folder / name)
        if data is None:
            return False
        if name in (MANIFEST, JOURNAL) or (name in _NOT_FOR_EDITING and name in self._digests):
            return self.identity is not None or _digest(data) in self._digests.get(name, [])
        if name == REPORT and (band := self.report_band()):
            return data == sealed(_SEAL.sub(b"", data, count=1), self.identity, band)
        return name in self._digests and (
            _digest(data) in self._digests[name] or not data or self._is_torn(name, data)
        )

    def as_written(self, name: str) -> bytes | None:
        """The file, if not a byte of it has changed."""
        data = content_of(self.folder / name)
        return data if data and _digest(data) in self._digests.get(name, []) else None

    def _is_torn(self, name: str, data: bytes) -> bool:
        """Cut off within a line, or with a byte that nobody types."""
        whole = dict(self._rebuilt()).get(name, b"") if name == _SUMMARY else b""
        if len(data) == len(whole):
            changed = [new for old, new in zip(whole, data, strict=True) if old != new]
            return len(changed) == 1 and changed[0] > 127
        return whole.startswith(data) and not {data[-1], whole[len(data)]} & set(b"\r\n")

    def has_written(self, name: str) -> bool:
        """Whatever has become of the file since."""
        return name in self._digests or (name == REPORT and self.report_band() is not None)

    def report_band(self) -> Band | None:
        seal = _SEAL.search(content_of(self.folder / REPORT) or b"")
        with contextlib.suppress(ValueError):
            return Band(float(seal[1]), float(seal[2])) if seal else None
        return None

    def expect(self, files: Mapping[str, bytes]) -> None:
        """Before they are written, so that after a kill the old and the new are both known."""
        for name, data in files.items():
            self._add(name, _digest(data))

    def settle(self, files: Mapping[str, bytes]) -> None:
        self._digests |= {name: [_digest(data)] for name, data in files.items()}

    def forget(self, name: str) -> None:
        self._digests.pop(name, None)
