"""Lowers kernels straight from their syntax trees into the LLVM module of their entry point.

A kernel's types follow from its annotations, so numba's analysis of bytecode and its inference,
which took two thirds of a compile, have nothing to find out.
"""

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.core.typing import templates
from numba.extending import lower_builtin

from sim.kernel.jit.flow import Flow, Kinds, Value
from sim.kernel.jit.hints import call_signature
from sim.kernel.jit.statements import SUCCESS, Statements, Widened
from sim.kernel.jit.syntax import tree_of
from sim.kernel.kernels import is_slow
from sim.kernel.switches import has_switches_on

Kernel = Callable[..., Any]
_INLINING_THRESHOLD = 900  # LLVM's own is 250, and a tenth slower
_LEVEL = 2  # of optimisation; 3 plays no faster
_signature = functools.cache(call_signature)


class _Lowered(NamedTuple):
    function: Any
    can_fail: bool


class _Module:
    """Its kernels take numba's first two arguments: where to put a result, and where an error."""

    def __init__(self, context: Any, module: Any, switches_are_on: bool) -> None:
        self._context, self._module, self.switches_are_on = context, module, switches_are_on
        self._lowered: dict[tuple[Kernel, tuple[Any, ...]], _Lowered] = {}

    def call(self, flow: Flow, kernel: Kernel, args: Sequence[Value]) -> Value:
        signature, builder = _signature(kernel, tuple(each.kind for each in args)), flow.builder
        if (key := (kernel, signature.args)) not in self._lowered:
            self._lowered[key] = self._lower(kernel, signature)
        function, can_fail = self._lowered[key]
        codes = [flow.cast(*pair) for pair in zip(args, signature.args, strict=True)]
        returns, pointer = signature.return_type, function.args[0].type
        has_result = returns != types.none
        result = cgutils.alloca_once(builder, pointer.pointee) if has_result else pointer(None)
        status = builder.call(function, [result, builder.function.args[1], *codes])
        if not self._context.enable_boundscheck:  # checked code is for tests
            # llvmlite's own `add` knows no attribute with a value.
            set.add(status.attributes, f'"function-inline-threshold"="{_INLINING_THRESHOLD}"')
        if can_fail:
            with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, SUCCESS)):
                builder.ret(status)
        return Value(
            returns, builder.load(result) if has_result else self._context.get_dummy_value()
        )

    def _lower(self, kernel: Kernel, signature: Any) -> _Lowered:
        context, code = self._context, kernel.__code__
        returns, *kinds = map(context.get_value_type, (signature.return_type, *signature.args))
        errors = context.call_conv.get_function_type(types.none, ()).args[1]
        kind = ir.FunctionType(SUCCESS.type, [returns.as_pointer(), errors, *kinds])
        function = ir.Function(self._module, kind, self._module.get_unique_name(f"{code.co_name}."))
        function.linkage = "internal"  # LLVM then inlines more
        for pointer in function.args[:2]:
            pointer.add_attribute("noalias")
        if is_slow(kernel):
            function.attributes.add("noinline")
        args = [Value(*pair) for pair in zip(signature.args, function.args[2:], strict=True)]
        loop_kinds: dict[Any, Kinds] = {}
        while True:
            function.blocks.clear()
            flow = Flow(context, ir.IRBuilder(function.append_basic_block()))
            with contextlib.suppress(Widened):
                statements = Statements(flow, self, kernel, signature.return_type, loop_kinds)
                statements.lower(tree_of(code, code.co_filename), args)
                break
        ends = (block.terminator for block in function.blocks)
        can_fail = any(isinstance(end, ir.Ret) and end.return_value is not SUCCESS for end in ends)
        return _Lowered(function, can_fail)


@functools.cache
def declare(kernel: Kernel) -> None:
    """Lets code that numba compiles call a kernel."""

    class Typing(templates.AbstractTemplate):
        key = kernel

        def generic(self, args: Any, _keywords: Any) -> Any:
            return _signature(kernel, tuple(args))

    templates.infer_global(kernel, types.Function(Typing))

    @lower_builtin(kernel, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, codes: Any) -> Any:
        if not context.enable_nrt:
            _optimise_once(context.active_code_library)
        module = _Module(context, builder.module, has_switches_on(kernel))
        args = [Value(*pair) for pair in zip(signature.args, codes, strict=True)]
        return module.call(Flow(context, builder), kernel, args).code


def _optimise_once(library: Any) -> None:
    """numba makes three passes, to prune reference counts that this code does not keep."""

    def lay_out(module: Any) -> None:
        module.data_layout = library.codegen._data_layout

    def optimise() -> None:
        builder = library.codegen._pass_builder(opt=min(int(config.OPT), _LEVEL))
        builder.getModulePassManager().run(library._final_module, builder)

    library._optimize_functions, library._optimize_final_module = lay_out, optimise
