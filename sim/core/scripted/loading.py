"""Runs a user's Python file, and finds its `choose`."""

import ast
import contextlib
import linecache
import symtable
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import Any

from sim.core.errors import InputError
from sim.core.scripted.failures import raised_in

_IS_PARSING_ONLY = ContextVar("is_parsing_only", default=False)


@contextlib.contextmanager
def parsing_only() -> Iterator[None]:
    """Inside, a policy's file is read and parsed but never run, so it cannot play."""
    token = _IS_PARSING_ONLY.set(True)
    try:
        yield
    finally:
        _IS_PARSING_ONLY.reset(token)


def load_choose(path: Path, source: str) -> Callable[..., Any]:
    """From the source as it is now, never from Python's own caches."""
    file = str(path)
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    module = ModuleType(f"talus_policy_{path.stem}")
    module.__file__ = file
    source = source.replace("\u00a0", " ")
    try:
        code = compile(source, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        cause = f"not valid Python: {error.msg}. Mend it there."
        raise InputError(f"{file}, line {error.lineno}: {cause}") from None
    except (RecursionError, MemoryError):
        raise InputError(f"{file}: nested too deeply. Is it the right file?") from None
    if _IS_PARSING_ONLY.get():
        choose = _unrun if _may_define_choose(file, source) else None
    else:
        sys.modules[module.__name__] = module  # dataclasses and numba look a function's module up
        try:
            with _importing_from(path.absolute().parent):
                exec(code, vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(raised_in(file, error)) from None
        choose = vars(module).get("choose")
    if not callable(choose):
        raise InputError(
            f"{file}: there is no function `choose`. Add `def choose(view, actions):`."
        )
    return choose


def _may_define_choose(file: str, source: str) -> bool:
    names = {node.name for node in ast.walk(ast.parse(source)) if isinstance(node, ast.alias)}
    return "*" in names or "choose" in symtable.symtable(source, file, "exec").get_identifiers()


def _unrun(view: object, actions: object) -> None:
    raise RuntimeError("a policy that was only parsed cannot play")


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Like any script it may import its neighbours, but we leave no files among them."""
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.dont_write_bytecode = was_off
        with contextlib.suppress(ValueError):
            sys.path.remove(str(folder))
