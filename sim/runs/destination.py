"""Writes a stored run's folder, and replaces or removes only what is the run's own."""

import contextlib
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sim.base import interrupts
from sim.batch import folders
from sim.batch.folders import EXAMPLES, GAMES, JOURNAL, LEDGER, LOCK, MANIFEST, REPORT, RESULTS
from sim.contract.game import Row
from sim.findings.targets import Band
from sim.formats.files import check_folder, write_bytes, writing
from sim.formats.overwrites import check_place, content_of, holds, refusal
from sim.lab.study import Result
from sim.runs.ledger import Ledger

log = logging.getLogger(__name__)


@dataclass
class Destination:
    """Where a run is to be kept, and what it may write there."""

    path: Path
    manifest: Row
    foreseen: list[str]  # beside the files that every stored run has
    inputs: set[Path] = field(default_factory=set)
    force: bool = False
    per_game: bool = False

    def ledger(self) -> Ledger:
        return Ledger(self.path, self.manifest["identity"], self.foreseen)

    def obstacles(self, ledger: Ledger) -> dict[Path, str]:
        """The user's files that the run would replace, with the reasons. It touches nothing."""
        check_folder(self.path)
        if self.per_game:
            check_folder(self.path / GAMES)
        is_other = ledger.identity != self.manifest["identity"]
        if ledger.identity is not None and is_other and not self.force:
            raise folders.other_run(self.path, ledger.identity, ledger.manifest, self.manifest)
        names = [MANIFEST, JOURNAL, RESULTS, *self.foreseen, *[REPORT] * ledger.has_written(REPORT)]
        for name in (*names, LEDGER, LOCK):
            check_place(self.path / name)
        # The same command would write the same bytes.
        is_repeat = ledger.manifest.get("complete") is True and all(
            ledger.manifest.get(key) == self.manifest[key] for key in ("arguments", "identity")
        )
        reasons = {
            self.path / name: reason
            for name in names
            if not (is_repeat and ledger.is_own(name)) and (reason := self.claim_on(name, ledger))
        }
        if ledger.identity is None:
            if content_of(self.path / LOCK):  # taking the lock may empty it
                reasons[self.path / LOCK] = "not written by Talus"
            reasons |= dict.fromkeys(folders.parts_of(self.path / GAMES), "games of an unknown run")
        return reasons

    def check(self) -> Ledger:
        ledger = self.ledger()
        if (obstacles := self.obstacles(ledger)) and not self.force:
            raise refusal(obstacles)
        return ledger

    def claim_on(self, name: str, ledger: Ledger) -> str | None:
        """Why this file is the user's, if it is."""
        path = self.path / name
        if not os.path.lexists(path):
            return None
        for each in self.inputs:
            with contextlib.suppress(OSError):
                if path.samefile(each):
                    return "this command reads it"
        return None if ledger.is_own(name) else whose(name, ledger)

    @contextlib.contextmanager
    def opened(self) -> Iterator["Keeper"]:
        """Locks the folder, and marks it with the manifest."""
        self.check()
        with folders.locked(self.path):
            yield Keeper(self, self.check())  # another process may have come and gone meanwhile


def whose(name: str, ledger: Ledger) -> str:
    if ledger.has_written(name):
        return "changed since Talus wrote it"
    return ("damaged, or " if name == MANIFEST else "") + "not written by Talus for this run"


class Keeper:
    """One sitting's hold on the folder."""

    def __init__(self, destination: Destination, ledger: Ledger) -> None:
        self._to, self._ledger, self.path = destination, ledger, destination.path
        self.written: list[str] = []  # the tables and charts
        self._refused: dict[Path, str] = {}
        self._outcome: Row = {}
        self._may_reuse = False
        self._was_complete = ledger.manifest.get("complete") is True
        identity: Row = destination.manifest["identity"]
        is_same_run = ledger.identity == identity
        self._had_report = is_same_run and ledger.has_written(REPORT) and self._has_report()
        self._band = ledger.report_band() if is_same_run else None
        version = destination.manifest.get("game_version")
        if is_same_run and ledger.manifest.get("game_version", version) != version:
            log.warning(
                f"{self.path} was played by another version of the game's rules. "
                "The set-ups that the change touches are played again, and the others go on."
            )
        if not is_same_run:
            self._clear()
        elif (self.path / JOURNAL).is_symlink():
            self._unlink(self.path / JOURNAL)  # or lines would be added to the file behind it
        for name in self._ledger.names:
            if not os.path.lexists(self.path / name):
                self._ledger.forget(name)
        self._save_manifest()
        self._save_ledger()
        self._ledger.identity = identity
        self.store = folders.open_store(self.path, identity)

    def _clear(self) -> None:
        """Two runs never share a folder. Only --force gets here with anything to remove."""
        if self._ledger.identity is not None:
            log.warning(f"{self.path} held another run, which is removed.")
            self._retire_outer_report()
            self._remove([REPORT, *self._ledger.names])
            for name in self._ledger.names:
                self._ledger.forget(name)
        for path in (*folders.parts_of(self.path / GAMES), self.path / JOURNAL):
            self._unlink(path)

    def write_tables(self, files: Mapping[str, bytes], result: Result) -> None:
        """All that was made from other tables goes first, so that nothing contradicts these."""
        results = self._stored({"rows": result.rows, "attrs": result.attrs}, indent=1)
        is_same = self._was_complete and result.is_whole and holds(self.path / RESULTS, results)
        # A font for other scripts may have been installed since.
        self._may_reuse = is_same and not self._to.force and b"\\u" not in results
        if not is_same:
            self._retire_outer_report()
            self._remove({REPORT, *self._ledger.names} - {*files, RESULTS})
        if self._had_report and (reason := self._to.claim_on(REPORT, self._ledger)):
            if self._to.force:
                self._unlink(self.path / REPORT)
            else:
                self._refused[self.path / REPORT] = reason
        self._write({**files, RESULTS: results})

    def made_before(self, names: Iterable[str]) -> dict[str, bytes] | None:
        """These files, if they are all there as they were made from the same tables."""
        if not self._may_reuse:
            return None
        found = {name: self._ledger.as_written(name) for name in names}
        return None if None in found.values() else {k: v for k, v in found.items() if v}

    def write_charts(self, files: Mapping[str, bytes], is_whole: bool) -> None:
        """A run is called complete only when all its tables and charts are written."""
        self._remove(set(self._ledger.names) - {*files, *self.written, RESULTS, EXAMPLES, REPORT})
        self._write(files)
        self._outcome["complete"] = is_whole and not self._refused
        self._save_manifest()

    def write_examples(self, examples: list[Row]) -> None:
        recorded = {"identity": self._to.manifest["identity"], "examples": examples}
        self._write({EXAMPLES: self._stored(recorded, indent=None)})

    def report_to_renew(self) -> Band | None:
        """The band of the report that the new tables outdated, if it is known."""
        return None if self._has_report() else self._band

    def _has_report(self) -> bool:
        return os.path.lexists(self.path / REPORT)

    def finish(self) -> None:
        if self._had_report and not self._has_report():
            log.warning(
                f"{self.path / REPORT} was out of date, and is removed. "
                f"`talus report {self.path}` writes it anew."
            )
        if self._refused:
            raise refusal(self._refused, "The games are kept, and the other files are written.")

    def _stored(self, data: Row, indent: int | None) -> bytes:
        known = {key: self._to.manifest[key] for key in ("format", "talus")}
        return folders.stored_bytes(known | data, indent)

    def _write(self, files: Mapping[str, bytes]) -> None:
        """Looks again, for a name that was not foreseen or a file that has appeared meanwhile."""
        allowed, changed = dict(files), []
        for name, data in files.items():
            if holds(self.path / name, data):
                continue
            if not self._to.force and (reason := self._to.claim_on(name, self._ledger)):
                self._refused[self.path / name] = reason
                del allowed[name]
            else:
                changed.append(name)
        with interrupts.held():
            self._ledger.expect(allowed)
            self._save_ledger()
            for name in changed:
                write_bytes(self.path / name, files[name])
            self._ledger.settle(allowed)
            self._save_ledger()
            self.written += [name for name in allowed if name not in (RESULTS, EXAMPLES)]
            self._outcome["files"] = self.written
            self._save_manifest()

    def _remove(self, names: Iterable[str]) -> None:
        """Those that are still the run's own. An edited one is remembered, to say so later."""
        for name in names:
            if not self._to.claim_on(name, self._ledger):
                self._unlink(self.path / name)
                self._ledger.forget(name)

    def _retire_outer_report(self) -> None:
        """An experiment's report shows its studies' tables, even of one that is run on its own."""
        outer = self.path.absolute().parent
        if folders.is_study_of(outer, self.path.name) and Ledger(outer).is_own(REPORT):
            self._unlink(outer / REPORT)

    def _unlink(self, path: Path) -> None:
        with writing(path):
            path.unlink(missing_ok=True)

    def _save_ledger(self) -> None:
        record = {"identity": self._to.manifest["identity"], "digests": self._ledger.digests}
        write_bytes(self.path / LEDGER, self._stored(record, indent=None))

    def _save_manifest(self) -> None:
        manifest = self._to.manifest | self._outcome | {"digests": self._ledger.digests}
        write_bytes(self.path / MANIFEST, folders.stored_bytes(manifest, indent=1))
