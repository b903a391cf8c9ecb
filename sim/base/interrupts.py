"""Says where Ctrl-C may stop the work. Python would raise it anywhere, in a library or a write."""

import contextlib
import math
import signal
import threading
from collections.abc import Callable, Iterator


class _State(threading.local):
    presses = 0
    first_heeded: float | None = None  # None outside every block


_state = _State()
# These only end the work, which can wait. Any other handler is the calling program's own affair.
ENDING_HANDLERS: set[Callable[..., object]] = {signal.default_int_handler}


def _on_press(*_: object) -> None:
    _state.presses += 1
    _raise_if_heeded()


def _raise_if_heeded() -> None:
    if _state.presses >= (_state.first_heeded or math.inf):
        _state.first_heeded = _state.presses + 2  # a double press must not cut the tidying up short
        raise KeyboardInterrupt


def is_pressed() -> bool:
    """Since the outermost block began."""
    return _state.presses > 0


def held() -> contextlib.AbstractContextManager[None]:
    """Ctrl-C waits for the end of the block, or for a part of it that is `heeded`."""
    return heeded(math.inf)


@contextlib.contextmanager
def heeded(press: float = 1) -> Iterator[None]:
    """The block is stopped by this press of Ctrl-C, counting those that were held before it."""
    outer, handler = _state.first_heeded, signal.getsignal(signal.SIGINT)
    is_main = threading.current_thread() is threading.main_thread()
    takes_over = is_main and handler in ENDING_HANDLERS
    try:
        _state.first_heeded = press
        if takes_over:
            signal.signal(signal.SIGINT, _on_press)
        _raise_if_heeded()
        yield
    except KeyboardInterrupt:
        _state.presses = max(_state.presses, 1)
        raise
    except Exception:
        if _state.presses >= press:  # a library may have turned it into an error of its own
            raise KeyboardInterrupt from None
        raise
    finally:
        _state.first_heeded = outer
        if takes_over:
            signal.signal(signal.SIGINT, handler)
        presses = _state.presses
        if outer is None:
            _state.presses = 0
    if presses >= (outer or 1):
        raise KeyboardInterrupt
