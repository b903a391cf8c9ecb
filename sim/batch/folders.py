"""The folder of a stored run: its manifest, its lock and its store."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from sim.base.errors import InputError
from sim.base.limits import MOST_STORED_BYTES
from sim.batch.store import Store
from sim.contract.game import Row
from sim.formats.files import check_format, read_bytes, writing

FORMAT = 1
MANIFEST = "manifest.json"
RESULTS = "results.json"
EXAMPLES = "examples.json"
REPORT = "report.html"
GAMES = "games"
JOURNAL = "blocks.journal"
LEDGER = ".talus-files"
LOCK = ".lock"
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


def stored_bytes(data: Row, indent: int | None) -> bytes:
    return f"{json.dumps(data, indent=indent)}\n".encode()


def identity_in(folder: Path, manifest: Row) -> Row | None:
    """Of the run that the folder holds, if it holds one."""
    held = manifest.get(_IDENTITY)
    if not isinstance(held, dict) and (folder / JOURNAL).is_file():
        held = _store_in(folder).note(_IDENTITY)
    return held if isinstance(held, dict) else None


def is_study_of(experiment: Path, name: str) -> bool:
    with contextlib.suppress(InputError, LookupError, TypeError):
        studies = (read_stored(experiment / MANIFEST) or {})["studies"]
        return any(study["folder"] == name for study in studies)
    return False


def parts_of(games: Path) -> list[Path]:
    """Other programs too call their Parquet files part-something, but not by a checksum."""
    paths = sorted(games.glob("part-*.parquet"))
    return [path for path in paths if re.fullmatch(r"part-[0-9a-f]{20}", path.stem)]


def other_run(folder: Path, held: Row, old: Row, new: Row) -> InputError:
    """The refusal of a folder with this identity and this old manifest."""
    parts = [part for part, value in new[_IDENTITY].items() if held.get(part) != value]
    mend = "Name another folder, or add --force to remove that run and start afresh."
    made_by = f" It was made by: {old['command']}" if "command" in old else ""
    if "policies" in parts:  # its command may name none, and the default may have been another
        with contextlib.suppress(LookupError, TypeError):
            mend += f" To go on with it, name its policy: {old['setups'][0]['policy']}."
    return InputError(
        f"{folder}: it holds a different set-up, and is left as it is. "
        f"What differs: {'study' if 'study' in parts else ', '.join(parts)}. {mend}{made_by}"
    )


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system holds the lock, so it ends with the process, however that ends."""
    import filelock

    lock = filelock.FileLock(folder / LOCK, blocking=False)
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


def open_store(folder: Path, identity: Row) -> Store:
    """Under the lock."""
    for name in (f".{JOURNAL}", f"{GAMES}/.part-*.parquet"):
        for draft in folder.glob(f"{name}.*.part"):  # left by a kill
            draft.unlink(missing_ok=True)
    store = _store_in(folder)
    store.mend()
    if store.note(_IDENTITY) is None:
        store.replace_by_note([], _IDENTITY, identity)
    return store


def _store_in(folder: Path) -> Store:
    try:
        return Store(folder / JOURNAL)
    except OSError as error:
        raise InputError(
            f"{folder / JOURNAL}: cannot read it ({error.strerror}). Name another folder."
        ) from None


def manifest_in(place: Path) -> Row:
    manifest = read_stored(place / MANIFEST)
    if manifest is None:
        raise InputError(
            f"{place}: no stored run, or its {MANIFEST} is damaged. "
            "Name a folder that was given as --out, or repeat its command."
        )
    return manifest


def results_in(place: Path, manifest: Row) -> Row:
    results = read_stored(place / RESULTS) or {}
    rows = results.get("rows")
    has_rows = isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
    if not has_rows or not isinstance(results.get("attrs"), dict):
        mend = how_to_repeat(manifest, f"--out {place}")
        raise InputError(f"{place}: the run is unfinished, or {RESULTS} is damaged. {mend}")
    return results


def how_to_repeat(manifest: Row, options: str) -> str:
    return f"Repeat its command with {options}: {manifest.get('command')}"
