"""Tells which files a user's code reads."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any

Note = Callable[[Path], object]
_NOTE: ContextVar[Note | None] = ContextVar("note", default=None)


@contextlib.contextmanager
def noting_files(note: Note | None) -> Iterator[None]:
    """Gives `note` each file that this thread opens only to read it. With None, nobody is told."""
    _listen()
    token = _NOTE.set(note)
    try:
        yield
    finally:
        _NOTE.reset(token)


@functools.cache
def _listen() -> None:
    """Once, since a hook cannot be removed."""
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and (note := _NOTE.get()):
        file, _, flags = arguments
        if not isinstance(file, int) and not flags & (os.O_WRONLY | os.O_RDWR):
            note(Path(os.path.normpath(Path(os.fsdecode(file)).absolute())))
