"""The compiled twins of `sim.kernel.primitives`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model

from sim.kernel import primitives
from sim.kernel.kernels import Function

_WORD = ir.IntType(64)
_ZERO_IS_UNDEFINED = ir.IntType(1)(1)


class BitIterator(types.SimpleIteratorType):
    """A pointer to the bits not yet visited."""

    def __init__(self) -> None:
        super().__init__("bit_iterator", types.int64)


@register_model(BitIterator)
class _BitIteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, iterator: BitIterator) -> None:
        super().__init__(manager, iterator, _WORD.as_pointer())


def twin(primitive: Callable[..., Any], returns: Any) -> Callable[[Function], Function]:
    def register(emit: Function) -> Function:
        @templates.infer_global(primitive)
        class Typing(templates.AbstractTemplate):
            def generic(self, args: Any, _keywords: Any) -> Any:
                return returns(*(types.int64 if isinstance(a, types.Integer) else a for a in args))

        @lower_builtin(primitive, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            result = emit(builder, *args)
            return context.get_dummy_value() if returns is types.none else result

        return emit

    return register


@twin(primitives.count_bits, types.int64)
def _count_bits(builder: Any, mask: Any) -> Any:
    return builder.ctpop(mask)


@twin(primitives.reverse_bits, types.int64)
def _reverse_bits(builder: Any, mask: Any) -> Any:
    return builder.bitreverse(mask)


@twin(primitives.lowest_bit, types.int64)
def _lowest_bit(builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, _ZERO_IS_UNDEFINED)


@twin(primitives.highest_bit, types.int64)
def _highest_bit(builder: Any, mask: Any) -> Any:
    return builder.sub(_WORD(63), builder.ctlz(mask, _ZERO_IS_UNDEFINED))


@twin(primitives.wrapping_product, types.int64)
def _wrapping_product(builder: Any, left: Any, right: Any) -> Any:
    return builder.mul(left, right)


@twin(primitives.copy_bytes, types.none)
def _copy_bytes(builder: Any, target: Any, source: Any, count: Any) -> None:
    cgutils.raw_memcpy(builder, target, source, count, 1)


@twin(primitives.clear_bytes, types.none)
def _clear_bytes(builder: Any, target: Any, count: Any) -> None:
    cgutils.memset(builder, target, count, 0)


@twin(primitives.each_bit, BitIterator())
def _each_bit(builder: Any, mask: Any) -> Any:
    return cgutils.alloca_once_value(builder, mask)


@lower_builtin("iternext", BitIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(_context: Any, builder: Any, _signature: Any, args: Any, result: Any) -> None:
    mask = builder.load(args[0])
    any_left = cgutils.is_not_null(builder, mask)
    result.set_valid(any_left)
    with builder.if_then(any_left):
        result.yield_(builder.cttz(mask, _ZERO_IS_UNDEFINED))
        builder.store(builder.and_(mask, builder.sub(mask, _WORD(1))), args[0])
