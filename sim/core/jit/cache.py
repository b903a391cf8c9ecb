"""Where compiled code is kept: one folder for each entry point and fingerprint."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

VERSIONS_KEPT = 6


def folder_for(entry_name: str, fingerprint: str) -> Path | None:
    """A writable folder for this version of an entry point, or None if there can be none."""
    root = os.environ.get("TALUS_CACHE_DIR") or platformdirs.user_cache_dir("talus")
    folder = Path(root) / "kernels" / entry_name / fingerprint
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
    except OSError:
        return None
    _prune(folder.parent)
    return folder


def _prune(versions: Path) -> None:
    with contextlib.suppress(OSError):  # another process may be pruning too
        newest_first = sorted(versions.iterdir(), key=lambda path: -path.stat().st_mtime)
        for stale in newest_first[VERSIONS_KEPT:]:
            shutil.rmtree(stale)
