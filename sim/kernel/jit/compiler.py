"""Compiles an entry point, and all the kernels under it, into one cached library."""

import contextlib
import functools
import gc
import logging
import shutil
import threading
import typing
import zlib
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, event
from numba.experimental import function_type  # noqa: F401 (it registers)

from sim.kernel.jit import cache, meanwhile, quantised, sources  # noqa: F401 (they register)
from sim.kernel.jit.hints import entry_signature
from sim.kernel.jit.lowering import declare
from sim.kernel.kernels import Function

_COMPILING = "Compiling the game to machine code. This can take half a minute, once."
_LISTENING = 0.1  # seconds; on Windows an endless wait is deaf too
log = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


def compiled(entry: Function, structs: Mapping[str, type]) -> Function:
    if numba.config.DISABLE_JIT:
        return entry
    return typing.cast(Function, _compile(entry, tuple(structs.items())))


@functools.cache
def _compile(entry: Callable[..., Any], structs: tuple[tuple[str, type], ...]) -> Any:
    # LLVM is deaf to Ctrl-C, so it works on another thread while this one listens.
    result: Future[Any] = Future()

    def work() -> None:
        try:
            with _one_at_a_time, _without_collector():
                result.set_result(_load_or_build(entry, dict(structs)))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    while not wait([result], _LISTENING).done:
        pass
    return result.result()


@contextlib.contextmanager
def _without_collector() -> Iterator[None]:
    """It would walk the growing module again and again, for a tenth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def compile_meanwhile(entry: Callable[..., Any]) -> None:
    if not numba.config.DISABLE_JIT and cache.lacks(*_cache_key(entry, ())):
        _say_once(_COMPILING)
        meanwhile.start(entry)


@functools.cache
def _cache_key(entry: Callable[..., Any], bound: tuple[type, ...]) -> tuple[str, str]:
    names = dict.fromkeys(each.__name__ for each in sources.structs_in(bound))
    # Short, since Windows ends a path at 260 characters.
    whose = zlib.crc32(" ".join([entry.__module__, *names]).encode())
    return f"{entry.__name__}-{whose:08x}", sources.fingerprint(entry, bound)


def _load_or_build(entry: Callable[..., Any], structs: Mapping[str, type]) -> Any:
    signature = entry_signature(entry, structs)
    meanwhile.wait_for(entry)
    with cache.working_copy(*_cache_key(entry, tuple(structs.values()))) as folder:
        if folder is not None:
            with contextlib.suppress(OSError):  # the disk is full
                return _through_cache(entry, signature, folder)
    _say_once("No writable cache folder, so every run compiles. Set TALUS_CACHE_DIR to one.")
    return _build(entry, signature, None)


def _through_cache(entry: Callable[..., Any], signature: Any, folder: Path) -> Any:
    was_cached = any(folder.iterdir())
    try:
        return _build(entry, signature, folder)
    except Exception:
        if not was_cached:
            raise
        # Unpickling can fail in any way, as when a struct has moved to another module.
        shutil.rmtree(folder, ignore_errors=True)
        return _build(entry, signature, folder)


def _build(entry: Callable[..., Any], signature: Any, folder: Path | None) -> Any:
    config, _Locator.folder = numba.config, str(folder)
    users, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}._Locator"
    try:
        with event.install_listener("numba:compile", _Announcer()):
            options = {"nogil": True, "error_model": "numpy", "_nrt": False}
            dispatcher = numba.njit(cache=folder is not None, **options)(_caller_of(entry))
            if folder is not None:
                # numba would first import all that it can compile, a fifth of a warm start.
                dispatcher._cache.load_overload = dispatcher._cache._load_overload
            dispatcher.compile(signature)
            dispatcher.disable_compile()
            return dispatcher
    finally:
        config.CACHE_LOCATOR_CLASSES = users


def _caller_of(entry: Callable[..., Any]) -> Any:
    """A function for numba to compile, of the same name and parameters, that only calls it."""
    declare(entry)
    parameters = ", ".join(f"a{place}" for place in range(entry.__code__.co_argcount))
    caller = eval(
        f"lambda {parameters}: entry({parameters})", {"__name__": __name__, "entry": entry}
    )
    # Machine code is found by name, and many entry points are loaded at once.
    caller.__name__ = caller.__qualname__ = f"{entry.__module__}.{entry.__qualname__}"
    return caller


class _Locator(caching._CacheLocator):
    """The fingerprint alone says whether code is fresh, wherever and whenever it was installed."""

    folder = ""

    def __init__(self) -> None:
        self._folder = self.folder

    @classmethod
    def from_function(cls, _function: Any, _file: str) -> "_Locator":
        return cls()

    def get_cache_path(self) -> str:
        return self._folder

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


class _Announcer(event.Listener):
    def on_start(self, _event: Any) -> None:
        _say_once(_COMPILING)

    def on_end(self, _event: Any) -> None:
        """Nothing to add: the results follow."""


@functools.cache
def _say_once(message: str) -> None:
    log.warning(message)
