"""Lowers the statements of a kernel."""

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types

from sim.kernel.jit.expressions import OPERATORS, Callees, Expressions
from sim.kernel.jit.flow import Flow, Kinds, Path, Value

SUCCESS = ir.IntType(32)(0)  # as numba's functions return it


class Widened(Exception):  # noqa: N818 (no error)
    """A loop gives a variable a wider type than it came with, so the lowering starts again."""


class Statements:
    def __init__(
        self,
        flow: Flow,
        callees: Callees,
        function: Callable[..., Any],
        returns: Any,
        loop_kinds: dict[ast.stmt, Kinds],
    ) -> None:
        """`loop_kinds` is what earlier attempts found out about each loop."""
        self._flow, self._builder, self._context = flow, flow.builder, flow.context
        self._lower = Expressions(flow, callees, function)
        self._function, self._returns, self._loop_kinds = function, returns, loop_kinds
        self._breaks: list[Path] = []
        self._continues: list[Path] = []

    def lower(self, tree: ast.FunctionDef, args: Sequence[Value]) -> None:
        names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
        assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        for parameter, value in zip(tree.args.args, args, strict=True):
            if parameter.arg in assigned:
                self._flow.write(parameter.arg, value)
            else:
                self._lower.fixed[parameter.arg] = value
        self._block([*tree.body, ast.Return(lineno=tree.lineno)])

    def _block(self, nodes: Sequence[ast.stmt]) -> None:
        for node in nodes:
            try:
                if self._flow.is_reached:
                    self._statement(node)
            except TypeError as error:
                error.args = (f"{error}\n  {self._function.__code__.co_filename}:{node.lineno}",)
                raise

    def _statement(self, node: ast.stmt) -> None:
        flow, value_of = self._flow, self._lower.value
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(call):
                value_of(call)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(items)):
                for target, value in zip(targets, [value_of(each) for each in items], strict=True):
                    self._assign(target, value)
            case ast.Assign(targets, source):
                value = value_of(source)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, ast.expr() as source):
                self._assign(target, value_of(source))
            case ast.AugAssign(target, op, source):
                read, write = self._place(target)
                write(self._lower.apply(OPERATORS[type(op)], read(), value_of(source)))
            case ast.If(test, body, orelse):
                ends = []
                for paths, block in zip(self._lower.branch(test), (body, orelse), strict=True):
                    flow.join(paths)
                    self._block(block)
                    ends += flow.leave()
                flow.join(ends)
            case ast.While(test, body, []):
                self._loop(node, lambda: self._lower.branch(test), body)
            case ast.For(target, items, body, []):
                iterator = self._lower.apply("getiter", value_of(items))
                self._loop(node, lambda: self._next(iterator, target), body)
            case ast.Break():
                self._breaks += flow.leave()
            case ast.Continue():
                self._continues += flow.leave()
            case ast.Return(result):
                self._return(result)
            case ast.Raise(ast.Call(error, args, [])):
                self._raise(error, args)
            case ast.Raise(ast.Name() as error):
                self._raise(error, ())
            case _:
                raise TypeError(f"a kernel cannot hold `{ast.unparse(node)}`")

    def _raise(self, error: ast.expr, args: Sequence[ast.expr]) -> None:
        kind, *words = map(self._lower.known, (error, *args))
        self._context.call_conv.return_user_exc(self._builder, kind, tuple(words))
        self._flow.leave()

    def _return(self, node: ast.expr | None) -> None:
        result = self._lower.value(node) if node else self._lower.constant(None)
        code = self._flow.cast(result, self._returns)
        if self._returns != types.none:
            self._builder.store(code, self._builder.function.args[0])
        self._builder.ret(SUCCESS)
        self._flow.leave()

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Tuple):
            for each, part in zip(target.elts, self._lower.parts(value), strict=True):
                self._assign(each, part)
        else:
            self._place(target)[1](value)

    def _place(self, target: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], object]]:
        """How to read it and how to write it. What leads to it is worked out once."""
        lower = self._lower
        match target:
            case ast.Name(name):
                return lambda: lower.value(target), lambda value: self._flow.write(name, value)
            case ast.Attribute(node, name):
                owner = lower.value(node)
                return lambda: lower.attribute(owner, name), lambda new: self._set(owner, name, new)
            case ast.Subscript(node, place):
                array, index = lower.value(node), lower.value(place)
                return (
                    lambda: lower.item(array, index),
                    lambda value: lower.apply(operator.setitem, array, index, value),
                )
        raise TypeError(f"a kernel cannot assign to `{ast.unparse(target)}`")

    def _set(self, owner: Value, name: str, value: Value) -> None:
        emit = self._context.get_setattr(name, types.none(owner.kind, value.kind))
        emit(self._builder, (owner.code, value.code))

    def _next(self, iterator: Value, target: ast.expr) -> tuple[list[Path], list[Path]]:
        pair = self._lower.apply("iternext", iterator)
        item = self._context.pair_first(self._builder, pair.code, pair.kind)
        more, done = self._flow.split(
            self._context.pair_second(self._builder, pair.code, pair.kind)
        )
        self._flow.join(more)
        self._assign(target, Value(pair.kind.first_type, item))
        return self._flow.leave(), done

    def _loop(
        self,
        node: ast.stmt,
        test: Callable[[], tuple[list[Path], list[Path]]],
        body: Sequence[ast.stmt],
    ) -> None:
        flow, outer = self._flow, (self._breaks, self._continues)
        head = Path(self._builder.append_basic_block(), flow.kinds | self._loop_kinds.get(node, {}))
        flow.jump(flow.leave(), head)
        flow.join([head])
        more, done = test()
        self._breaks, self._continues = [], []
        flow.join(more)
        self._block(body)
        again = self._continues + flow.leave()
        kinds = flow.unified([head, *again])
        if wider := {name: kinds[name] for name, k in head.kinds.items() if kinds[name] is not k}:
            self._loop_kinds.setdefault(node, {}).update(wider)
            raise Widened
        flow.jump(again, Path(head.block, kinds))
        # What the body first assigned lives on after the loop.
        flow.join([Path(path.block, kinds | path.kinds) for path in done] + self._breaks)
        self._breaks, self._continues = outer
