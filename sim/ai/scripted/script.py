"""Reads a user's Python file, runs it, and finds its `choose`."""

import ast
import contextlib
import hashlib
import inspect
import linecache
import symtable
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from sim.ai.scripted import failures
from sim.ai.scripted.importer import Importer
from sim.ai.scripted.opened_files import noting_files
from sim.ai.scripted.sources import Sources
from sim.base.errors import InputError
from sim.base.limits import MOST_STORED_BYTES
from sim.formats.files import read_bytes, read_text

_IS_PARSING_ONLY = ContextVar("is_parsing_only", default=False)


class Script(NamedTuple):
    choose: Callable[..., Any] | None  # None if the file was only parsed
    fingerprint: str
    sources: Sources
    files: list[Path]  # the others that the fingerprint covers
    importer: Importer | None


@contextlib.contextmanager
def parsing_only() -> Iterator[None]:
    """Inside, a policy's file is read and parsed but never run, so it cannot play."""
    token = _IS_PARSING_ONLY.set(True)
    try:
        yield
    finally:
        _IS_PARSING_ONLY.reset(token)


def is_parsing_only() -> bool:
    return _IS_PARSING_ONLY.get()


def load_script(path: Path, folders: tuple[str, ...] = ()) -> Script:
    """From the sources as they are now, never from Python's own caches."""
    file, as_saved = str(path), read_text(path)
    source = as_saved.replace("\u00a0", " ")
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    code = compiled_source(file, source)
    sources = Sources(path, folders)
    sources.follow(source)
    choose = importer = None
    if is_parsing_only():
        _check_unrun(file, source, sources)
    else:
        importer = Importer(sources)
        try:
            choose = _run(code, importer, sources)
        except BaseException:
            importer.close()
            raise
        sources.follow(source)  # into the folders that it has put on Python's path
    others = {path: read_bytes(path, MOST_STORED_BYTES) for path in sources.data}
    others |= {path: module.text for path, module in sources.modules.items()}
    others.pop(sources.policy, None)
    # Not by their whole paths, which differ on a worker and once the folder has moved.
    files = sorted(others, key=lambda path: (path.name, path.parts))
    marks = (ascii(path.name).encode() + hashlib.sha256(others[path]).digest() for path in files)
    fingerprint = hashlib.sha256(
        b"".join([as_saved.encode(errors="replace"), *dict.fromkeys(marks)])
    )
    return Script(choose, fingerprint.hexdigest(), sources, files, importer)


def compiled_source(file: str, source: str | bytes) -> CodeType:
    try:
        return compile(source, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        cause = f"not valid Python: {error.msg}. Mend it there."
        raise InputError(f"{file}, line {error.lineno}: {cause}") from None
    except ValueError:  # a null byte
        raise InputError(f"{file}: not valid Python. Save it as UTF-8 text.") from None
    except (RecursionError, MemoryError):
        raise InputError(f"{file}: nested too deeply. Is it the right file?") from None


def _run(code: CodeType, importer: Importer, sources: Sources) -> Callable[..., Any]:
    opened: set[Path] = set()
    try:
        with noting_files(opened.add):
            choose: object = vars(importer.run(code)).get("choose")
    except (Exception, SystemExit) as error:
        raise InputError(failures.raised_in(code.co_filename, error)) from None
    sources.data.update(filter(sources.is_users, opened))
    if not callable(choose):
        raise failures.no_choose(code.co_filename)
    check_arguments(choose)
    return choose


def check_arguments(function: Callable[..., Any]) -> None:
    try:
        inspect.signature(function).bind("view", "actions")
    except (TypeError, ValueError):
        raise failures.wrong_arguments(*failures.home_of(function)) from None


def _check_unrun(file: str, source: str, sources: Sources) -> None:
    """Finds the faults that are certain without running it."""
    tree = ast.parse(source)
    for module in sources.modules.values():
        if module.path.suffix == ".py" and module.path != sources.policy:
            compiled_source(str(module.path), module.text)
    imported = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    names = symtable.symtable(source, file, "exec").get_identifiers()
    if "choose" not in names and "*" not in imported:
        raise failures.no_choose(file)
    match [node for node in tree.body if "choose" in _names_in(node)]:
        case [ast.FunctionDef("choose", given, _, decorators) as node] if all(
            "jit" in ast.unparse(each) for each in decorators
        ):
            count = len(given.posonlyargs + given.args)
            if count - len(given.defaults) > 2 or (count < 2 and not given.vararg):
                raise failures.wrong_arguments(file, node.lineno)


def _names_in(node: ast.AST) -> set[object]:
    return {getattr(each, key, None) for each in ast.walk(node) for key in ("id", "name", "asname")}
