"""The `talus` command. It imports next to nothing until it has taken charge of Ctrl-C."""

import atexit
import gc
import os
import signal

INTERRUPTED = 130
_NEW_OBJECTS = 100_000  # between collections; at Python's own 700 they take a sixth of a start


def leave(*_: object) -> None:
    """At once: an import that is unwound may print, and a compile must not be waited for.

    Work that has something to lose or to tidy up takes Ctrl-C over, by `sim.base.interrupts`.
    """
    os._exit(INTERRUPTED)


def main() -> None:
    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:  # a shell's background job goes on ignoring it
        signal.signal(signal.SIGINT, leave)
        atexit.register(signal.signal, signal.SIGINT, leave)
    gc.set_threshold(_NEW_OBJECTS)
    atexit.register(gc.freeze)  # or the exit would search every module for cycles
    try:
        from sim.base.interrupts import ENDING_HANDLERS
        from sim.cli.commands import dispatch

        ENDING_HANDLERS.add(leave)
        dispatch()
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            leave()
        raise
    finally:
        signal.signal(signal.SIGINT, before)


def __getattr__(name: str) -> object:
    """`app` is loaded on first use."""
    if name != "app":
        raise AttributeError(f"module 'sim.cli' has no attribute {name!r}")
    from sim.cli.commands import app

    return app
