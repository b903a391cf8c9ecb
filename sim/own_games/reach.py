"""What the rules reach outside their own lines, and whether a repeatable game may use it."""

import ast
import builtins
import enum
import symtable
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.base.names import nearest
from sim.own_games.source import WHOLE, Source, is_for_people

_LIBRARIES = ("math", "numpy")
_CHANGERS = {"roll", "shuffle", "pop", "append", "extend", "remove", "clear", "end_turn"}
_OWN_LUCK = "this is not the game's own luck, so no seed would repeat. Use game.roll or shuffle."
_UNCOMPILED: dict[type, str] = {
    **dict.fromkeys((ast.Import, ast.ImportFrom), "an import. Move it to the top of the file."),
    **dict.fromkeys((ast.With, ast.Try), "the rules cannot use with or try. Test with if."),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), "the rules cannot yield. Use game.offer(action)."),
    ast.ClassDef: "a class inside a function. Use a tuple, or a field of the state.",
}
_NOT_CONSTANT = (
    "the rules cannot use {}, which is a {}. Outside its state a game may have numbers, "
    "tuples and lists of them, IntEnums and the functions of this file."
)


class Reach:
    """The functions under some of the file's, and the constants that they read."""

    def __init__(self, source: Source, roots: Iterable[str]) -> None:
        self._source = source
        self.functions: dict[str, ast.FunctionDef] = {}
        self.constants: dict[str, Any] = {}  # as the compiler takes them
        for name in roots:
            self._follow(name, ())

    def described(self) -> str:
        """A constant may come from another file, whose changes the source does not show."""
        return repr([(name, _described(value)) for name, value in sorted(self.constants.items())])

    def _follow(self, name: str, callers: tuple[str, ...]) -> None:
        if name in self.functions:
            return
        source, function = self._source, self._source.for_compiling(name)
        for node in ast.walk(source.functions[name]):
            self._check(node)
        for node in ast.walk(function):
            if words := _UNCOMPILED.get(type(node)):
                raise source.mistake(node.lineno, f"this cannot be compiled: {words}")  # type: ignore[attr-defined]
        outer = set(_globals_in(symtable.symtable(ast.unparse(function), source.file, "exec")))
        for node in ast.walk(function):
            if not (isinstance(node, ast.Name) and node.id in outer) or node.id == WHOLE:
                continue
            if node.id not in source.names:
                if hasattr(builtins, node.id):
                    continue
                near = nearest(node.id, source.names, likeness=60)
                mend = f"Did you mean {near[0]}?" if near else "Define it."
                raise source.mistake(node.lineno, f"nothing is called {node.id}. {mend}")
            if node.id in (*callers, name):
                raise source.mistake(node.lineno, f"{node.id} calls itself. Use a loop instead.")
            if node.id in source.functions:
                self._follow(node.id, (*callers, name))
            elif not node.id.startswith("_talus"):
                self.constants[node.id] = self._constant(source.names[node.id], node)
        self.functions[name] = function

    def _check(self, node: ast.AST) -> None:
        cause = ""
        match node:
            case ast.Global():
                cause = "a global would last from one game to the next. Make it a field."
            case ast.AugAssign(ast.Attribute(), ast.Div()):
                cause = "a field holds a whole number. Divide with //=."
            case ast.Attribute(ast.Name(name), "random") if self._source.names.get(name) is np:
                cause = _OWN_LUCK
            case ast.Compare(ast.Attribute() | ast.Subscript(), [ast.Is() | ast.IsNot()], _):
                cause = "`is` cannot test a field. Use ==, or for no card `if not game.trump:`."
            case ast.Expr() if is_for_people(node):
                calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
                if any(getattr(call, "attr", "") in _CHANGERS for call in calls):
                    cause = "only a replay runs this line, so it must change nothing. Split it."
        if cause:
            raise self._source.mistake(getattr(node, "lineno", 1), cause)

    def _constant(self, value: Any, node: ast.Name) -> Any:
        if isinstance(value, (bool, float, str, np.ndarray, np.number)) or value is None:
            return value
        if isinstance(value, int):
            return int(value)
        if isinstance(value, (tuple, list, range)):
            items = [self._constant(item, node) for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
        if isinstance(value, type) and issubclass(value, enum.IntEnum):
            members = ModuleType(value.__name__)  # numba folds a module's numbers into the code
            vars(members).update({name: int(each) for name, each in value.__members__.items()})
            return members
        is_module = isinstance(value, ModuleType)
        owner = type(getattr(value, "__self__", None)).__module__
        home = value.__name__ if is_module else getattr(value, "__module__", None) or owner
        if "random" in home or home == "secrets":
            raise self._source.mistake(node.lineno, _OWN_LUCK)
        if home.partition(".")[0] in _LIBRARIES or isinstance(value, np.ufunc):
            return value
        kind = (
            "function from elsewhere" if isinstance(value, FunctionType) else type(value).__name__
        )
        kind = "class" if isinstance(value, type) else kind
        raise self._source.mistake(node.lineno, _NOT_CONSTANT.format(node.id, kind))


def _globals_in(table: symtable.SymbolTable) -> Iterator[str]:
    for inner in table.get_children():
        yield from (each.get_name() for each in inner.get_symbols() if each.is_global())
        yield from _globals_in(inner)


def _described(value: Any) -> Any:
    if isinstance(value, ModuleType):
        is_an_enum = value.__spec__ is None
        return [pair for pair in vars(value).items() if is_an_enum and type(pair[1]) is int]
    if isinstance(value, tuple):
        return list(map(_described, value))
    return value.tolist() if isinstance(value, np.ndarray) else getattr(value, "__name__", value)
