"""Compiles an entry point, and all the kernels under it, into one cached library.

Left to itself numba optimises every function together with all that it calls, so a leaf is
optimised again for each caller above it. Here each kernel is lowered once into the entry point's
library, which is then optimised once.
"""

import collections.abc
import contextlib
import functools
import logging
import shutil
import threading
import typing
import weakref
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import caching, compiler, event
from numba.core.typing import templates
from numba.extending import lower_builtin

from sim.kernel.jit import cache, layout, quantised, sources  # noqa: F401 (they register)
from sim.kernel.kernels import Function, is_slow
from sim.kernel.structs import ctype_of
from sim.kernel.switches import with_answers

_INLINING_THRESHOLD = 900  # LLVM's own is 250, and a tenth slower
log = logging.getLogger(__name__)
_lowered: weakref.WeakKeyDictionary[Any, dict[Any, Any]] = weakref.WeakKeyDictionary()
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
            with _one_at_a_time:
                result.set_result(_load_or_build(entry, dict(structs)))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return result.result()


# numba inlines these before it prunes dead branches, so those are never typed or lowered.
@numba.njit(inline="always")
def _no(_record: Any) -> bool:
    return False


@numba.njit(inline="always")
def _yes(_record: Any) -> bool:
    return True


def _load_or_build(entry: Callable[..., Any], structs: Mapping[str, type]) -> Any:
    entry = with_answers(entry, _no, _yes)
    for callee in sources.kernels_under(entry)[1:]:
        _declare(callee)
    bound = dict.fromkeys(each.__name__ for each in sources.structs_in(structs.values()))
    name = "-".join([entry.__module__, entry.__name__, *bound])
    signature = _signature(entry, structs)
    with cache.working_copy(name, sources.fingerprint(entry, structs.values())) as folder:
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
            return numba.njit(signature, cache=folder is not None, **options)(entry)
    finally:
        config.CACHE_LOCATOR_CLASSES = users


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
        _say_once("Compiling the game to machine code. This can take a minute, once.")

    def on_end(self, _event: Any) -> None:
        """Nothing to add: the results follow."""


@functools.cache
def _say_once(message: str) -> None:
    log.warning(message)


def _signature(function: Callable[..., Any], structs: Mapping[str, type]) -> Any:
    hints = dict(function.__annotations__)
    returns = _numba_type(hints.pop("return"), structs)
    return returns(*(_numba_type(hint, structs) for hint in hints.values()))


def _numba_type(hint: Any, structs: Mapping[str, Any]) -> Any:
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if origin is collections.abc.Callable:
        parameters = [_numba_type(parameter, structs) for parameter in args[0]]
        return types.FunctionType(_numba_type(args[1], structs)(*parameters))
    if origin is tuple:
        return types.Tuple([_numba_type(item, structs) for item in args])
    if origin is not None and hasattr(origin, "_fields"):  # a generic named tuple
        names = (parameter.__name__ for parameter in origin.__parameters__)
        own = {name: _numba_type(arg, structs) for name, arg in zip(names, args, strict=True)}
        fields = [_numba_type(field, own) for field in origin.__annotations__.values()]
        return layout.TupleType(fields, origin)
    if isinstance(hint, typing.TypeVar):
        return _numba_type(structs[hint.__name__], {})
    if isinstance(hint, types.Type):
        return hint
    return types.none if hint in (None, type(None)) else layout.type_of(ctype_of(hint))


@functools.cache
def _declare(callee: Callable[..., Any]) -> None:
    """Make a kernel callable from compiled code, with exactly its annotated signature.

    A parameter whose annotation holds a type variable takes the type that it is called with.
    """
    *parameters, returns = (
        types.Any if _is_generic(hint) else _numba_type(hint, {})
        for hint in callee.__annotations__.values()
    )

    class Typing(templates.AbstractTemplate):
        key = callee

        def generic(self, args: Any, _keywords: Any) -> Any:
            pairs = zip(parameters, args, strict=True)
            return returns(*(given if own is types.Any else own for own, given in pairs))

    templates.infer_global(callee, types.Function(Typing))

    @lower_builtin(callee, *parameters)
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        library = context.active_code_library
        if library not in _lowered:
            _lowered[library] = {}
            _keep_private(library, _lowered[library])
        in_library = _lowered[library]
        if (callee, signature) not in in_library:
            in_library[callee, signature] = _lower(context, callee, signature)
        block = builder.block
        result = context.call_internal(builder, in_library[callee, signature], signature, args)
        if not context.enable_boundscheck:  # checked code is for tests, and compiles slowly enough
            _invite_inlining(block)
        return result


def _is_generic(hint: Any) -> bool:
    return isinstance(hint, typing.TypeVar) or bool(getattr(hint, "__parameters__", ()))


def _invite_inlining(block: Any) -> None:
    """Of the block's last call. llvmlite's own `add` knows no attribute with a value."""
    *_, call = (each for each in block.instructions if isinstance(each, ir.CallInstr))
    set.add(call.attributes, f'"function-inline-threshold"="{_INLINING_THRESHOLD}"')


def _lower(context: Any, callee: Callable[..., Any], signature: Any) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    flags.nrt = False
    library = context.active_code_library
    args, returns = signature.args, signature.return_type
    return compiler.compile_internal(
        context.typing_context, context, library, callee, args, returns, flags, {}
    ).fndesc


def _keep_private(library: Any, kernels: Mapping[Any, Any]) -> None:
    """Once all is linked, tell LLVM that only the entry point calls these kernels.

    It then inlines more of them and drops their unused error returns.
    """
    finalize = library.finalize

    def finalize_private() -> None:
        for (callee, _), description in kernels.items():
            function = library.get_function(description.llvm_func_name)
            function.linkage = "internal"
            if is_slow(callee):
                function.add_function_attribute("noinline")
        finalize()

    library.finalize = finalize_private
