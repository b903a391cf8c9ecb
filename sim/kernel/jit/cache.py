"""Where compiled code is kept: one archive for each entry point and fingerprint.

numba would run whatever its files hold, so it only ever sees a private copy of an archive whose
checksums are right. An archive is replaced whole, so any number of runs may share the cache.
"""

import contextlib
import logging
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sim.base.paths import cache_folder

VERSIONS_KEPT = 6
_ARCHIVE = "code.zip"
log = logging.getLogger(__name__)


def _version(entry_name: str, fingerprint: str) -> Path:
    return cache_folder() / "kernels" / entry_name / fingerprint


def lacks(entry_name: str, fingerprint: str) -> bool:
    """Whether it has no such archive, and could take one."""
    try:
        version = _version(entry_name, fingerprint)
        version.mkdir(parents=True, exist_ok=True)
        return not (version / _ARCHIVE).exists()
    except (OSError, RuntimeError):
        return False


@contextlib.contextmanager
def working_copy(entry_name: str, fingerprint: str) -> Iterator[Path | None]:
    """A folder of this version's files, whose changes are kept, or None if there can be none."""
    try:
        version = _version(entry_name, fingerprint)
        version.mkdir(parents=True, exist_ok=True)
        private = tempfile.TemporaryDirectory(dir=version, ignore_cleanup_errors=True)
    except (OSError, RuntimeError):  # the second if the user has no home
        private = None
    if private is None:
        yield None
        return
    with private:
        _prune(version.parent)
        folder = Path(private.name)
        _unpack(version / _ARCHIVE, folder)
        before = _files_in(folder)
        yield folder
        if (after := _files_in(folder)) and after != before:
            _pack(after, folder / _ARCHIVE, version / _ARCHIVE)


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(folder)
    except Exception:  # a damaged archive can fail in any way
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)


def _files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _pack(files: dict[str, bytes], draft: Path, archive: Path) -> None:
    try:
        with zipfile.ZipFile(draft, "w") as packed:
            for name, data in files.items():
                packed.writestr(name, data)
        draft.replace(archive)
    except OSError as error:
        log.warning(
            f"{archive}: cannot write it ({error.strerror}), so the next run compiles again. "
            "Delete it, or set TALUS_CACHE_DIR to another folder."
        )


def _prune(versions: Path) -> None:
    with contextlib.suppress(OSError):  # another process may be pruning too
        newest_first = sorted(versions.iterdir(), key=lambda path: -path.stat().st_mtime)
        for stale in newest_first[VERSIONS_KEPT:]:
            shutil.rmtree(stale)
