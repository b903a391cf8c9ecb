"""Standard streams that outlast their readers: `| head` costs no file and changes no status."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

from sim.base.errors import InputError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_READER_LEFT = (errno.EPIPE, errno.ESHUTDOWN, errno.EINVAL)  # the last on Windows


class _Outlet(io.FileIO):
    """Drops all that follows a failed write. Only results that somebody wanted are a loss."""

    is_cut = holds_results = False

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            if not self.is_cut:
                return super().write(data)
        except OSError as error:
            self.is_cut = True
            if self.holds_results and error.errno not in _READER_LEFT:
                cause = f"standard output: cannot write to it ({error.strerror})"
                raise InputError(f"{cause}. Send it elsewhere.") from None
        return memoryview(data).nbytes


def guard_streams() -> None:
    """Python gives None for a stream that was closed from the start."""
    sys.stdin = sys.stdin or _nowhere("r")
    sys.stdout = _guarded(sys.stdout or _nowhere("w"), "replace", holds_results=True)
    sys.stderr = _guarded(sys.stderr or _nowhere("w"), "backslashreplace", holds_results=False)


def is_unread() -> bool:
    """Whether the reader of standard output has left."""
    sys.stdout.flush()
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return isinstance(outlet, _Outlet) and outlet.is_cut


def _nowhere(mode: str) -> TextIO:
    file = io.FileIO(os.open(os.devnull, os.O_RDWR), mode, closefd=False)
    return io.TextIOWrapper(file, "utf-8")


def _guarded(stream: TextIO, errors: str, holds_results: bool) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors=errors)
        return stream
    outlet = _Outlet(stream.fileno(), "w", closefd=False)
    outlet.holds_results = holds_results
    by_line = stream.line_buffering or stream.write_through
    # Windows would give a file its old code page, which lacks many letters, and double a CSV's CRs.
    encoding = "utf-8" if os.name == "nt" else stream.encoding
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, errors, "\n", by_line)
