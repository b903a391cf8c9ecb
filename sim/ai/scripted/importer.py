"""Runs a policy's modules in a package of its own, so that no two policies share one.

Their code gets its own `__import__`, which holds in any thread and for an import inside `choose`.
"""

import builtins
import importlib
import importlib.util
import itertools
import linecache
import sys
import weakref
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from sim.ai.scripted.failures import PACKAGE
from sim.ai.scripted.opened_files import noting_files
from sim.ai.scripted.sources import Sources

_numbers = itertools.count(1)


class Importer:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._package = f"{PACKAGE}{next(_numbers)}"
        self._is_own: dict[str, bool] = {}
        self._lent: list[str] | None = None
        self._builtins = vars(builtins) | {"__import__": self._import}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            __getattr__=lambda name: getattr(importlib, name), import_module=self._import_module
        )
        root = ModuleSpec(self._package, None, is_package=True)
        sys.modules[self._package] = importlib.util.module_from_spec(root)
        sys.meta_path.insert(0, self)

    def run(self, code: CodeType) -> ModuleType:
        """The policy's own file."""
        module = ModuleType(f"{self._package}.{self._sources.policy.stem.replace('.', '_')}")
        module.__file__, module.__package__ = code.co_filename, self._package
        sys.modules[module.__name__] = module  # dataclasses and numba look a function's module up
        self._lent = []
        try:
            self.execute(code, module)
        finally:
            self._sources.take_new_folders()
            for name in self._lent:
                sys.modules.pop(name, None)
            self._lent = None
        return module

    def execute(self, code: CodeType, module: ModuleType) -> None:
        with noting_files(None):
            from sim.kernel.user_code.functions import uncached

        vars(module)["__builtins__"] = self._builtins
        with uncached():
            exec(code, vars(module))

    def close_with(self, user: object) -> None:
        weakref.finalize(user, self.close).atexit = False

    def close(self) -> None:
        # A new list, since an import may be going through the old one.
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        for name in list(sys.modules):
            if name.partition(".")[0] == self._package:
                del sys.modules[name]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, plain = name.partition(".")
        found = self._sources.find(plain) if package == self._package else None
        if found is None:
            return None
        folders = found.submodule_search_locations
        if found.origin is None:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = folders
            return spec
        text = self._sources.read(plain, found).text
        loader = _Loader(name, found.origin, text, self) if found.origin.endswith(".py") else None
        return importlib.util.spec_from_file_location(
            name, found.origin, loader=loader, submodule_search_locations=folders
        )

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            return builtins.__import__(name, globals, locals, fromlist, level)
        top = name.partition(".")[0]
        if top not in self._is_own:
            self._is_own[top] = self._sources.find(top) is not None
        if not self._is_own[top]:
            with noting_files(None):
                module = builtins.__import__(name, globals, locals, fromlist)
            return self._importlib if module is importlib else module
        module = builtins.__import__(f"{self._package}.{name}", fromlist=fromlist)
        if self._lent is not None and not (name in sys.modules or top in sys.stdlib_module_names):
            self._lent.append(name)  # pickle finds a class by its module's plain name
            sys.modules[name] = sys.modules[f"{self._package}.{name}"]
        return module if fromlist else sys.modules[f"{self._package}.{top}"]

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        name = importlib.util.resolve_name(name, package)
        return self._import(name, fromlist=["__name__"])


class _Loader(SourceFileLoader):
    """Python's own would trust its cache, and leave it among the user's files."""

    def __init__(self, name: str, file: str, text: bytes, importer: Importer) -> None:
        super().__init__(name, file)
        self._text, self._importer = text, importer

    def exec_module(self, module: ModuleType) -> None:
        linecache.checkcache(self.path)
        self._importer.execute(compile(self._text, self.path, "exec", dont_inherit=True), module)
