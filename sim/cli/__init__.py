"""The `talus` command. It imports next to nothing until it has taken charge of Ctrl-C."""

import atexit
import os
import signal

INTERRUPTED = 130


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
