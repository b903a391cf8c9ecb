"""Lowers a kernel's expressions. What an operator or a built-in means is left to numba."""

import ast
import builtins
import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils

from sim.kernel.jit.flow import Flow, Path, Value
from sim.kernel.kernels import is_kernel
from sim.kernel.switches import is_switch

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_RESULT = "the result"  # of an expression that branches; no variable has such a name


class Callees(Protocol):
    switches_are_on: bool

    def call(self, flow: Flow, kernel: Callable[..., Any], args: Sequence[Value]) -> Value: ...


@functools.cache
def _operation(context: Any, function: Any, kinds: tuple[Any, ...]) -> tuple[Any, Any]:
    """Its signature, and what emits it."""
    typing = context.typing_context
    callee = function if isinstance(function, str) else typing.resolve_value_type(function)
    signature = typing.resolve_function_type(callee, kinds, {})
    if signature is None:
        raise TypeError(f"{function} takes no {kinds}")
    return signature, context.get_function(callee, signature)


class Expressions:
    def __init__(self, flow: Flow, callees: Callees, function: Callable[..., Any]) -> None:
        self._flow, self._callees, self._function = flow, callees, function
        self._context, self._builder = flow.context, flow.builder
        self.fixed: dict[str, Value] = {}  # the parameters that are never assigned to

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Name(name) if name in self.fixed:
                return self.fixed[name]
            case ast.Name(name) if not self._is_global(node):
                if self._flow.kinds.get(name) is None:
                    raise TypeError(f"{name} has no value here, or none of one type")
                return self._flow.read(name)
            case ast.Constant() | ast.Name() | ast.Attribute() if self._is_global(node):
                return self.constant(self.known(node))
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.Subscript(owner, index):
                return self.item(self.value(owner), self.value(index))
            case ast.Tuple(items):
                return self._tuple([self.value(each) for each in items])
            case ast.UnaryOp(ast.Not(), operand):
                truth = self._truth(self.value(operand))
                if isinstance(truth, ir.Constant):
                    return self.constant(not truth.constant)
                return Value(types.boolean, self._builder.not_(truth))
            case ast.UnaryOp(op, operand):
                return self.apply(OPERATORS[type(op)], self.value(operand))
            case ast.BinOp(left, op, right):
                return self.apply(OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.Compare(left, [op], [right]):
                return self._compare(self.value(left), op, self.value(right))
            case ast.Compare():
                return self._either(self.branch(node), *map(ast.Constant, (True, False)))
            case ast.IfExp(test, body, orelse):
                return self._either(self.branch(test), body, orelse)
            case ast.BoolOp():
                return self._first_that_decides(node)
            case ast.Call(function, args, []):
                return self._call(function, args)
        raise TypeError(f"a kernel cannot hold `{ast.unparse(node)}`")

    def _is_global(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        if isinstance(node, ast.Name):
            return node.id not in self._function.__code__.co_varnames
        return isinstance(node, ast.Constant)

    def known(self, node: ast.expr) -> Any:
        """The Python value of a constant or a global."""
        if isinstance(node, ast.Attribute):
            return getattr(self.known(node.value), node.attr)
        if isinstance(node, ast.Name):
            names = self._function.__globals__
            return names[node.id] if node.id in names else getattr(builtins, node.id)
        return ast.literal_eval(node)

    def constant(self, value: Any) -> Value:
        if isinstance(value, tuple):
            return self._tuple([self.constant(each) for each in value])
        if isinstance(value, int) and not isinstance(value, bool):
            value = int(value)  # a code is a plain integer
        kind = self._context.typing_context.resolve_value_type(value)
        return Value(kind, self._context.get_constant_generic(self._builder, kind, value))

    def _tuple(self, items: Sequence[Value]) -> Value:
        kind = types.BaseTuple.from_types([each.kind for each in items])
        codes = [each.code for each in items]
        return Value(kind, self._context.make_tuple(self._builder, kind, codes))

    def parts(self, whole: Value) -> list[Value]:
        """Of a tuple."""
        extract = functools.partial(self._builder.extract_value, whole.code)
        return [Value(kind, extract(place)) for place, kind in enumerate(whole.kind.types)]

    def attribute(self, owner: Value, name: str) -> Value:
        kind = self._context.typing_context.resolve_getattr(owner.kind, name)
        if kind is None:
            raise TypeError(f"{owner.kind} has no {name}")
        emit = self._context.get_getattr(owner.kind, name)
        return Value(kind, emit(self._context, self._builder, owner.kind, owner.code, name))

    def item(self, owner: Value, index: Value) -> Value:
        if isinstance(owner.kind, types.BaseTuple) and isinstance(index.code, ir.Constant):
            return self.parts(owner)[int(index.code.constant)]
        return self.apply(operator.getitem, owner, index)

    def apply(self, function: Any, *args: Value) -> Value:
        signature, emit = _operation(self._context, function, tuple(each.kind for each in args))
        kinds = signature.args
        if len(kinds) == 1 and isinstance(kinds[0], types.StarArgTuple | types.StarArgUniTuple):
            args = (self._tuple(args),)
        codes = [self._flow.cast(*pair) for pair in zip(args, kinds, strict=True)]
        return Value(signature.return_type, emit(self._builder, codes))

    def _compare(self, left: Value, op: ast.cmpop, right: Value) -> Value:
        if not isinstance(op, ast.In | ast.NotIn):
            return self.apply(OPERATORS[type(op)], left, right)
        matches = [self.apply(operator.eq, left, each).code for each in self.parts(right)]
        is_in = functools.reduce(self._builder.or_, matches)
        return Value(types.boolean, is_in if isinstance(op, ast.In) else self._builder.not_(is_in))

    def _call(self, function: ast.expr, nodes: Sequence[ast.expr]) -> Value:
        if not self._is_global(function):
            return self._call_by_address(self.value(function), [self.value(n) for n in nodes])
        callee = self.known(function)
        if is_switch(callee):
            return self.constant(self._callees.switches_are_on)
        args = [self.value(each) for each in nodes]
        if is_kernel(callee):
            return self._callees.call(self._flow, callee, args)
        return self.apply(callee, *args)

    def _call_by_address(self, callee: Value, args: Sequence[Value]) -> Value:
        """Of another entry point, which came as an argument."""
        builder, convention = self._builder, self._context.call_conv
        returns, kinds = callee.kind.signature.return_type, callee.kind.signature.args
        codes = [self._flow.cast(*pair) for pair in zip(args, kinds, strict=True)]
        fields = cgutils.create_struct_proxy(callee.kind)(self._context, builder, callee.code)
        pointer = convention.get_function_type(returns, kinds).as_pointer()
        function = builder.bitcast(fields.jit_addr, pointer)
        status, result = convention.call_function(builder, function, returns, kinds, codes)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return Value(returns, result)

    def _truth(self, value: Value) -> Any:
        return value.code if value.kind == types.boolean else self.apply(bool, value).code

    def _split(self, value: Value) -> tuple[list[Path], list[Path]]:
        """The side that a switch rules out is never lowered."""
        truth = self._truth(value)
        if isinstance(truth, ir.Constant):
            return (self._flow.leave(), []) if truth.constant else ([], self._flow.leave())
        return self._flow.split(truth)

    def branch(self, node: ast.expr) -> tuple[list[Path], list[Path]]:
        """The paths on which a test holds, and those on which it does not."""
        yes: list[Path]
        no: list[Path]
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                no, yes = self.branch(operand)
            case ast.BoolOp(op, operands):
                way = 1 if isinstance(op, ast.And) else -1
                going, decided = self._flow.leave(), []
                for operand in operands:
                    if self._flow.join(going):
                        going, ended = self.branch(operand)[::way]
                        decided += ended
                yes, no = (going, decided)[::way]
            case ast.Compare(first, ops, others):
                left, no = self.value(first), []
                yes = self._flow.leave()
                for compare, other in zip(ops, others, strict=True):
                    self._flow.join(yes)
                    right = self.value(other)
                    yes, failed = self._split(self._compare(left, compare, right))
                    left, no = right, no + failed
            case _:
                yes, no = self._split(self.value(node))
        return yes, no

    def _either(self, sides: Sequence[list[Path]], *nodes: ast.expr) -> Value:
        ends = []
        for paths, node in zip(sides, nodes, strict=True):
            if self._flow.join(paths):
                ends.append((self.value(node), self._flow.leave()))
        return self._one_of(ends)

    def _first_that_decides(self, node: ast.BoolOp) -> Value:
        ends = []
        for operand in node.values[:-1]:
            value = self.value(operand)
            going, decided = self._split(value)[:: 1 if isinstance(node.op, ast.And) else -1]
            ends += [(value, decided)] if decided else []
            if not self._flow.join(going):
                return self._one_of(ends)
        return self._one_of([*ends, (self.value(node.values[-1]), self._flow.leave())])

    def _one_of(self, ends: Sequence[tuple[Value, list[Path]]]) -> Value:
        flow, paths = self._flow, []
        if len(ends) == 1:
            flow.join(ends[0][1])
            return ends[0][0]
        for value, own in ends:
            flow.join(own)
            flow.write(_RESULT, value)
            paths += flow.leave()
        flow.join(paths)
        if flow.kinds[_RESULT] is None:
            raise TypeError("the branches of an expression have different types")
        result = flow.read(_RESULT)
        del flow.kinds[_RESULT]
        return result
