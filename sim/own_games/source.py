"""Reads a game's file, runs it, and rewrites its functions for the compiler."""

import ast
import copy
import linecache
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from sim.ai.scripted.failures import at_line
from sim.ai.scripted.script import compiled_source
from sim.base.errors import InputError
from sim.formats.files import read_text
from sim.kernel.states.parts import MistakeError
from sim.own_games.failures import raised_in

Node = TypeVar("Node", bound=ast.AST)
WHOLE = "_talus_whole"
_MODULE = "talus_game"
_ENDLESS = "_talus_mistake"
_MOST_ROUNDS = 100_000
_GUARD = f"""
{{0}} = 0
{{0}} += 1
if {{0}} > {_MOST_ROUNDS}:
    raise {_ENDLESS}("this loop goes round over {_MOST_ROUNDS:,} times. Make sure that it ends")
"""


class Source:
    def __init__(self, path: Path) -> None:
        self.file, self.text = str(path), read_text(path).replace("\u00a0", " ")
        lines = self.text.splitlines(keepends=True)
        linecache.cache[self.file] = len(self.text), None, lines, self.file
        compiled_source(self.file, self.text)
        self.tree = _LoopGuards().visit(ast.parse(self.text))
        self.functions = {n.name: n for n in self.tree.body if isinstance(n, ast.FunctionDef)}
        module = sys.modules[_MODULE] = ModuleType(_MODULE)  # a dataclass looks its module up
        self.names: dict[str, Any] = vars(module)
        self.names |= {"__file__": str(path.absolute()), _ENDLESS: MistakeError}
        try:
            exec(compile(self.tree, self.file, "exec", dont_inherit=True), self.names)
        except (Exception, SystemExit) as error:
            raise InputError(raised_in(self.file, error)) from None
        finally:
            sys.modules.pop(_MODULE, None)

    def own(self, fits: Callable[[Any], bool]) -> list[Any]:
        """The classes or functions that the file itself defines."""
        mine = (v for v in self.names.values() if getattr(v, "__module__", "") == _MODULE)
        return list(dict.fromkeys(filter(fits, mine)))

    def mistake(self, line: int, cause: str) -> InputError:
        return InputError(at_line(self.file, line, cause))

    def line_of(self, owner: str, name: str = "") -> int:
        """Of a name at the top of the file, or of one in that class."""
        outer = _defining(self.tree.body, owner)
        inner = _defining(getattr(outer, "body", []), name)
        return int(getattr(inner or outer, "lineno", 1))

    def for_compiling(self, name: str) -> ast.FunctionDef:
        function = copy.deepcopy(self.functions[name])
        function.decorator_list, function.returns = [], None
        return _Compilable().visit(function)  # type: ignore[no-any-return]


def _defining(body: list[ast.stmt], name: str) -> ast.stmt | None:
    for node in body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", ast.Pass())]
        bound = (getattr(each, "id", None) for target in targets for each in ast.walk(target))
        if name in (getattr(node, "name", None), *bound):
            return node
    return None


def _placed(new: Node, old: ast.AST) -> Node:
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new


class _LoopGuards(ast.NodeTransformer):
    """Compiled code is deaf to Ctrl-C, so no loop in a function may go on for ever."""

    def __init__(self) -> None:
        self._depth = self._loops = 0

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._depth += 1
        self.generic_visit(node)
        self._depth -= 1
        return node

    def visit_While(self, node: ast.While) -> Any:
        self.generic_visit(node)
        if not self._depth:
            return node
        self._loops += 1
        guard = ast.parse(_GUARD.format(f"_rounds_{self._loops}"))
        start, *each_round = (_placed(line, node.test) for line in guard.body)
        node.body[:0] = each_round
        return [start, node]


def is_for_people(node: ast.AST) -> bool:
    """A statement that only tells something, and that compiled rules leave out."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="say") | ast.Name("print" | "breakpoint"))):
            return True
    return False


class _Compilable(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return _placed(ast.Pass(), node) if is_for_people(node) else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    def visit_Assign(self, node: ast.Assign | ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        stores = (each for target in targets for each in getattr(target, "elts", [target]))
        if any(isinstance(each, ast.Attribute) for each in stores):
            check = _placed(ast.Name(WHOLE, ast.Load()), node.value)
            node.value = ast.copy_location(ast.Call(check, [node.value], []), node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        return self.visit_Assign(node)
