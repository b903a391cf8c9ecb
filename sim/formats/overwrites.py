"""Keeps Talus from writing over a user's file."""

import contextlib
import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path

from sim.base.errors import InputError
from sim.base.limits import MOST_STORED_BYTES
from sim.formats.files import check_folder, read_bytes, write_bytes

_MOST_LISTED = 50
_SAVING_TIME = "docProps/core.xml"  # the part of a workbook that differs each time


def content_of(path: Path) -> bytes | None:
    """None unless it is a plain file that can be read. Talus makes no links."""
    try:
        return None if path.is_symlink() else read_bytes(path, MOST_STORED_BYTES)
    except (InputError, OSError):
        return None


def holds(path: Path, data: bytes) -> bool:
    """Whether writing would change nothing."""
    with contextlib.suppress(InputError, zipfile.BadZipFile):
        there = read_bytes(path, MOST_STORED_BYTES)
        return there == data or _parts(there) == _parts(data)
    return False


def _parts(workbook: bytes) -> list[tuple[str, int, int]]:
    parts = zipfile.ZipFile(io.BytesIO(workbook)).infolist()
    return [(p.filename, p.file_size, p.CRC) for p in parts if p.filename != _SAVING_TIME]


def check_place(path: Path) -> None:
    """What not even --force mends."""
    check_folder(path.parent)
    if os.path.lexists(path) and path.is_dir():
        raise InputError(
            f"{path}: a folder stands where a file is to go. Move it, or name another."
        )


def refusal(reasons: Mapping[Path, str], more: str = "") -> InputError:
    """`reasons` says of each file why it is the user's."""
    listed = [f"{path}: {reason}." for path, reason in reasons.items()]
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED:] = [f"So are {len(listed) - _MOST_LISTED:,} more files."]
    left, them = ("They are", "them") if listed[1:] else ("It is", "it")
    mend = f"Move {them}, name another place, or add --force to replace {them}."
    return InputError(" ".join([*listed, f"{left} not replaced.", *filter(None, [more]), mend]))


def check_new(path: Path, force: bool) -> None:
    check_place(path)
    if os.path.lexists(path) and not force:
        raise refusal({path: "it exists, with other content"})


def write_new(path: Path, data: bytes, force: bool) -> None:
    """For a file that belongs to no stored run."""
    if not holds(path, data):
        check_new(path, force)
        write_bytes(path, data)
