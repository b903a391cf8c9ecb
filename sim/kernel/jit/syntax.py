"""Finds the syntax tree of a kernel."""

import ast
import functools
import linecache
from collections.abc import Iterator
from types import CodeType

from sim.base.errors import InputError


@functools.cache
def tree_of(code: CodeType, file: str) -> ast.FunctionDef:
    """The cache is keyed by bytecode, so a source that has changed since must not be compiled."""
    trees, codes = _functions_in(file)
    if code not in codes:
        raise InputError(f"{file} has changed since Talus started. Start it again.")
    return trees[code.co_firstlineno]


@functools.cache
def _functions_in(file: str) -> tuple[dict[int, ast.FunctionDef], set[CodeType]]:
    module = ast.parse("".join(linecache.getlines(file)), file)
    functions = (each for each in module.body if isinstance(each, ast.FunctionDef))
    trees = {min([f.lineno, *(d.lineno for d in f.decorator_list)]): f for f in functions}
    return trees, set(_codes_in(compile(module, file, "exec", dont_inherit=True)))


def _codes_in(module: CodeType) -> Iterator[CodeType]:
    return (each for each in module.co_consts if isinstance(each, CodeType))
