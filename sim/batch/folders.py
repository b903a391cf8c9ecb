"""The folder of a stored run: its manifest, its lock and its store."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.batch.store import Store
from sim.core.contract import Row
from sim.core.errors import InputError
from sim.core.files import check_folder, check_format, read_bytes, write_bytes, writing
from sim.core.input_limits import MOST_STORED_BYTES

FORMAT = 1
MANIFEST = "manifest.json"
RESULTS = "results.json"
EXAMPLES = "examples.json"
REPORT = "report.html"
GAMES = "games"
_JOURNAL = "blocks.journal"
_LOCK = ".lock"
_IDENTITY = "identity"  # also kept in the store, to outlive a torn manifest


def read_stored(path: Path) -> Row | None:
    """A file that Talus wrote; None if it is missing, torn or somebody else's."""
    try:
        data = json.loads(read_bytes(path, MOST_STORED_BYTES))
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(data, dict) or "talus" not in data:
        return None
    check_format(path, data, FORMAT)
    return data


def write_stored(path: Path, data: Row, indent: int | None = 1) -> None:
    write_bytes(path, f"{json.dumps(data, indent=indent)}\n".encode())


def check_holds(folder: Path, identity: dict[str, str]) -> None:
    """Refuse, without touching it, a folder that holds anything but this study or no run."""
    check_folder(folder)
    manifest = read_stored(folder / MANIFEST) or {}
    held: Any = manifest.get(_IDENTITY)
    if not isinstance(held, dict):
        held = _store_in(folder).note(_IDENTITY)
    if held is None and (folder / MANIFEST).exists():
        raise InputError(
            f"{folder / MANIFEST}: damaged, or not written by Talus. "
            "Delete it, or name another folder."
        )
    if held is not None and held != identity:
        parts = [part for part in identity if held.get(part) != identity[part]]
        made_by = f" It was made by: {manifest['command']}" if "command" in manifest else ""
        raise InputError(
            f"{folder}: it holds a different set-up, and is left as it is. "
            f"What differs: {'study' if 'study' in parts else ', '.join(parts)}. "
            f"Name another folder, or delete this one.{made_by}"
        )


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system holds the lock, so it ends with the process, however that ends."""
    import filelock

    lock = filelock.FileLock(folder / _LOCK, blocking=False)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InputError(
                f"{folder}: another process is writing here. Wait for it, or name another folder."
            ) from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def opened(folder: Path, manifest: Row) -> Iterator[Store]:
    """Locks the folder, and marks it with the manifest."""
    identity = manifest[_IDENTITY]
    check_holds(folder, identity)
    with locked(folder):
        check_holds(folder, identity)  # another process may have come and gone meanwhile
        for name in (f".{_JOURNAL}", f"{GAMES}/.part-*.parquet"):
            for draft in folder.glob(f"{name}.*.part"):  # left by a kill
                draft.unlink(missing_ok=True)
        write_stored(folder / MANIFEST, manifest)
        store = _store_in(folder)
        store.mend()
        if store.note(_IDENTITY) is None:
            store.replace_by_note([], _IDENTITY, identity)
        yield store


def _store_in(folder: Path) -> Store:
    try:
        return Store(folder / _JOURNAL)
    except OSError as error:
        raise InputError(
            f"{folder / _JOURNAL}: cannot read it ({error.strerror}). Name another folder."
        ) from None
