"""Names a user's files in what is made to be passed on, without the folders of their machine."""

import os
from collections.abc import Collection, Iterable
from itertools import count
from os import PathLike
from pathlib import Path

import platformdirs


def shown_path(path: str | PathLike[str]) -> str:
    """From the working folder if it lies under it, or else by its name alone."""
    return _from_here(path) or Path(os.path.normpath(Path(path).absolute())).name


def shown_paths(paths: Iterable[str | PathLike[str]]) -> dict[Path, str]:
    """Different files get different names. Those in the working folder keep theirs."""
    shown: dict[Path, str] = {}
    names: dict[tuple[str, str], str] = {}
    for path in sorted(map(Path, paths), key=lambda path: _from_here(path) is None):
        name, file = shown_path(path), os.path.realpath(path)
        if (name, file) not in names:
            names[name, file] = numbered(name, set(names.values()))
        shown[path] = names[name, file]
    return shown


def numbered(name: str, taken: Collection[str]) -> str:
    """The name, or if that is taken the first free one of `name #2`, `name #3` and so on."""
    others = (f"{name} #{number}" for number in count(2))
    return next(other for other in others if other not in taken) if name in taken else name


def _from_here(path: str | PathLike[str]) -> str | None:
    typed, here = Path(path), Path.cwd()
    # `../cards.csv` names no folder, but `../../home/ann/cards.csv` does.
    if not typed.anchor and (".." not in typed.parts or set(typed.parent.parts) <= {".."}):
        return os.fspath(path).replace(os.sep, "/")  # which Windows reads too
    if here == here.parent:  # from the root, the way to a file is its whole path
        return None
    whole = Path(os.path.normpath(here / typed))
    # The working folder may be reached through a link, as the shell's $PWD often is.
    for folder in (*reversed(whole.parents), whole):
        real = Path(os.path.realpath(folder))
        if real.is_relative_to(here):
            return (real.relative_to(here) / whole.relative_to(folder)).as_posix()
    return None


def cache_folder() -> Path:
    """For what Talus can make again. Raises RuntimeError if the user has no home."""
    folder = os.environ.get("TALUS_CACHE_DIR") or platformdirs.user_cache_dir("talus")
    return Path(folder).expanduser()
