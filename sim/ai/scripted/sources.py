"""Finds the modules and data files of a user's policy, without running any of them."""

import ast
import contextlib
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

from sim.ai.scripted.opened_files import noting_files
from sim.base.limits import MOST_STORED_BYTES
from sim.contract.policies_package import HOME
from sim.formats.files import read_bytes

_LIBRARIES = {"site-packages", "dist-packages"}
_DEFINES_CHOOSE = re.compile(rb"(?m)^def choose\b")
_WRITES = re.compile(rb"\.(?:write\w*|dump|save\w*|to_csv)\(|\bfile(?:name)?=|FileHandler")
_FILE_NAME = re.compile(r"[^\0\n]{1,200}\.\w+")


class Module(NamedTuple):
    path: Path
    package: str
    text: bytes


class Sources:
    """Each module is read once, so that an edit in mid-run changes nothing."""

    def __init__(self, policy: Path, folders: tuple[str, ...] = ()) -> None:
        """Its modules are beside it, or else in `folders` or on Python's path."""
        self.policy = Path(os.path.normpath(policy.absolute()))
        self.near, self.far = [str(self.policy.parent)], list(folders)
        self.modules: dict[Path, Module] = {}
        self.data: set[Path] = set()
        self._pythons = list(sys.path)
        self.others = [os.path.normpath(Path(folder).absolute()) for folder in sys.path]
        PathFinder.invalidate_caches()

    def find(self, name: str) -> ModuleSpec | None:
        """A module of the user's own; None for a library's, or one that does not exist."""
        parent, _, last = name.rpartition(".")
        if parent:
            package = self.find(parent)
            folders = package and package.submodule_search_locations
            return _found(last, folders) if folders else None
        if name in ("sim", "__main__", *sys.builtin_module_names):
            return None
        near = _found(name, [*self._put_first(), *self.near])
        anywhere = _found(name, [*self.far, *sys.path, *self.near])
        is_library = name in sys.stdlib_module_names or bool(anywhere and _is_installed(anywhere))
        if near and near.origin and not _is_installed(near):
            # A policy called random.py is not what `import random` means.
            return None if is_library and _is_policy(Path(near.origin)) else near
        return None if is_library else anywhere

    def _put_first(self) -> list[str]:
        return list(takewhile(lambda folder: folder not in self._pythons, sys.path))

    def take_new_folders(self) -> None:
        """Those that the policy has put on Python's path, where others would find its modules."""
        first = self._put_first()
        for folder in [each for each in sys.path if each not in self._pythons]:
            if not _holds_libraries(Path(folder)):
                sys.path.remove(folder)
                whole = os.path.normpath(Path(folder).absolute())
                if folder in first:
                    self.near.insert(len(self.near) - 1, whole)
                else:
                    self.far.append(whole)

    def read(self, name: str, spec: ModuleSpec) -> Module:
        path = Path(os.path.normpath(Path(str(spec.origin)).absolute()))
        if path not in self.modules:
            package = name if spec.submodule_search_locations else name.rpartition(".")[0]
            self.modules[path] = Module(path, package, read_bytes(path, MOST_STORED_BYTES))
        return self.modules[path]

    def follow(self, source: str) -> None:
        """Takes in all that the policy's source names, inside functions too, and so on."""
        pending = [Module(self.policy, "", source.encode(errors="replace")), *self.modules.values()]
        seen = {module.path for module in pending}
        while pending:
            path, package, text = pending.pop()
            try:
                nodes = list(ast.walk(ast.parse(source if path == self.policy else text)))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue  # it is told if the module is ever imported
            if not _WRITES.search(text):  # or a log would count as its data
                self.data.update(_files_named(nodes, path.parent))
            for name in dict.fromkeys(_imports(nodes, package)):
                spec = self.find(name)
                if spec and spec.origin and (module := self.read(name, spec)).path not in seen:
                    seen.add(module.path)
                    pending.append(module)

    def is_users(self, path: Path) -> bool:
        """Whether a file that was opened is the user's, and not one that a library keeps."""
        if path.suffix == ".pyc":
            return False
        libraries = HOME / "sim", Path(os.__file__).parent
        if any(map(path.is_relative_to, libraries)) or _LIBRARIES & set(path.parts):
            return False
        homes = [*map(Path, self.near + self.far), self.policy.parent.parent, Path.cwd()]
        ways = (path.relative_to(home).parts for home in homes if path.is_relative_to(home))
        is_near = any(not any(part.startswith(".") for part in way) for way in ways)
        return is_near and path.is_file() and path.parts[1] not in ("proc", "sys", "etc")


def _found(name: str, folders: list[str]) -> ModuleSpec | None:
    spec = PathFinder.find_spec(name, folders)
    if spec and spec.submodule_search_locations is not None:
        # A namespace package would look for its folders again, on Python's path.
        spec.submodule_search_locations = list(spec.submodule_search_locations)
    return spec


def _is_policy(module: Path) -> bool:
    with noting_files(None):
        return bool(_DEFINES_CHOOSE.search(read_bytes(module, MOST_STORED_BYTES)))


def _is_installed(spec: ModuleSpec) -> bool:
    places = map(Path, spec.submodule_search_locations or [str(spec.origin)])
    return any(place == HOME / "policies" or _holds_libraries(place.parent) for place in places)


def _holds_libraries(folder: Path) -> bool:
    return folder.name in _LIBRARIES or folder.is_file() or any(folder.glob("*.dist-info"))


def _imports(nodes: list[ast.AST], package: str) -> Iterator[str]:
    """Every name that may be a module's, with the packages above it."""
    for node in nodes:
        match node:
            case ast.Import():
                names = [alias.name for alias in node.names]
            case ast.ImportFrom():
                home = _absolute_name(node.module or "", package, node.level)
                names = [f"{home}.{alias.name}".lstrip(".") for alias in node.names]
            case ast.Call(
                ast.Attribute(attr="import_module") | ast.Name("import_module" | "__import__"),
                [ast.Constant(str(name)), *_],
            ):
                names = [name]
            case _:
                continue
        for name in names:
            yield from accumulate(filter(None, name.split(".")), "{}.{}".format)


def _absolute_name(name: str, package: str, level: int) -> str:
    above = package.split(".")[: package.count(".") + 2 - level] if level else []
    return ".".join(filter(None, [*above, name]))


def _files_named(nodes: list[ast.AST], folder: Path) -> Iterator[Path]:
    for text in {node.value for node in nodes if isinstance(node, ast.Constant)}:
        if isinstance(text, str) and _FILE_NAME.fullmatch(text) and not text.endswith(".py"):
            with contextlib.suppress(OSError, ValueError):  # a text need not be a name at all
                if (folder / text).is_file():
                    yield Path(os.path.normpath(folder / text))
