"""Finds the deck files that a file's name, a folder or a pattern stands for."""

import glob
import logging
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from sim.base.errors import InputError
from sim.base.limits import MOST_ENTRIES, MOST_NAMED
from sim.formats.cells import listed

log = logging.getLogger(__name__)
_ENDINGS = (".toml", ".txt", ".csv", ".tsv", ".xlsx")
_ENDINGS_IN_WORDS = f"{', '.join(_ENDINGS[:-1])} or {_ENDINGS[-1]}"
# What systems, editors and Office leave in a folder.
_LITTER = re.compile(r"~\$.*|.*~|#.*#|thumbs\.db|desktop\.ini|__pycache__|__macosx", re.IGNORECASE)
_NEVER_DECKS = (".py", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".parquet")
_WILDCARD = re.compile(r"[*?[]")
_is_folder = os.path.isdir  # Path's own raises for a name that is too long


def deck_files(choices: str | PathLike[str] | Iterable[str | PathLike[str]]) -> list[Path]:
    """In the order given, and each folder or pattern in name order. No file comes twice."""
    files: dict[Path, Path] = {}
    for choice in map(Path, [choices] if isinstance(choices, (str, PathLike)) else choices):
        found = _files_of(choice)
        for path in found:
            files.setdefault(Path(os.path.realpath(path.parent), path.name), path)
        if found != [choice] and len(files) > MOST_NAMED:
            raise InputError(f"{choice}: that makes more than {MOST_NAMED} decks. Give fewer.")
    return list(files.values())


def stands_for_several(choice: Path) -> bool:
    """A folder, or a pattern in its last part."""
    return _is_folder(choice) or bool(_WILDCARD.search(choice.name))


def _files_of(choice: Path) -> list[Path]:
    if _is_folder(choice):
        files = _decks_among(choice, _matches(choice, choice, "*"))
        if not files:
            raise InputError(
                f"{choice}: no deck file ({_ENDINGS_IN_WORDS}) is directly in this folder. "
                "Name the folder that holds them, or a file."
            )
        return files
    if os.path.lexists(choice) or not _WILDCARD.search(str(choice)):
        return [choice]  # its reader says what is wrong with it
    # No shell has seen to the ~ of a pattern in quotes.
    whole = Path(os.path.expanduser(choice))  # noqa: PTH111 - Path's own raises for an unknown user
    # A folder that exists is meant as it is written, brackets and all.
    folder = next(filter(_is_folder, whole.parents), Path())
    matches = _matches(choice, folder, str(whole.relative_to(folder)))
    if choice.name.endswith("*"):  # it says nothing of their kind
        matches = _decks_among(choice, matches)
    files = [path for path in matches if not path.is_dir()]
    if not files:
        raise InputError(f"{choice}: no deck file has this name or matches it. Check the path.")
    return files


def _matches(choice: Path, folder: Path, pattern: str) -> list[Path]:
    """Hidden files are left out, as in a shell."""
    names: Iterator[str] = glob.iglob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    paths = [folder / name for name in islice(names, MOST_ENTRIES + 1)]
    if len(paths) > MOST_ENTRIES:
        raise InputError(f"{choice}: more than {MOST_ENTRIES:,} files. Is it the right folder?")
    paths.sort(key=lambda path: (str(path).casefold(), path))
    return [path for path in paths if not _LITTER.fullmatch(path.name)]


def _decks_among(choice: Path, paths: list[Path]) -> list[Path]:
    decks = dict.fromkeys(filter(_is_deck, paths))
    unread = [p.name for p in paths if p not in decks and p.suffix.lower() not in _NEVER_DECKS]
    if unread:
        log.warning(
            f"{choice}: left out {listed(unread, most=10)}. "
            f"If one is a deck, name it too, or save it here as {_ENDINGS_IN_WORDS}."
        )
    return list(decks)


def _is_deck(path: Path) -> bool:
    return path.suffix.lower() in _ENDINGS and path.stem.lower() != "readme" and not path.is_dir()
