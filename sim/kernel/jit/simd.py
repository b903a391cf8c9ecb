"""The compiled twins of `sim.kernel.simd`: LLVM vectors, which stay in registers."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model

from sim.kernel import simd
from sim.kernel.jit.intrinsics import twin
from sim.kernel.simd import LANES

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_VECTOR, None)
_INDEX = ir.IntType(32)
_ALIGNMENT = 4
_OPERATIONS = {
    "fadd": (operator.add, operator.iadd),
    "fsub": (operator.sub, operator.isub),
    "fmul": (operator.mul, operator.imul),
    "fdiv": (operator.truediv, operator.itruediv),
}


class VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, _VECTOR)


def pick(builder: Any, vector: Any, places: list[int], following: Any = None) -> Any:
    mask = ir.Constant(ir.VectorType(_INDEX, len(places)), places)
    return builder.shuffle_vector(vector, vector if following is None else following, mask)


def spread(builder: Any, value: Any) -> Any:
    """The same value in every lane."""
    blank = ir.Constant(ir.VectorType(value.type, LANES), None)
    return pick(builder, builder.insert_element(blank, value, _INDEX(0)), [0] * LANES)


@twin(simd.broadcast, VectorType())
def _broadcast(builder: Any, value: Any) -> Any:
    return spread(builder, builder.fptrunc(value, ir.FloatType()))


@twin(simd.load, VectorType())
def _load(builder: Any, row: Any) -> Any:
    return builder.load(builder.bitcast(row, _VECTOR.as_pointer()), align=_ALIGNMENT)


@twin(simd.load_from, VectorType())
def _load_from(builder: Any, floats: Any, first: Any) -> Any:
    start = builder.gep(builder.bitcast(floats, ir.FloatType().as_pointer()), [first])
    return _load(builder, start)


@twin(simd.store, types.none)
def _store(builder: Any, row: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(row, _VECTOR.as_pointer()), align=_ALIGNMENT)


@twin(simd.where_positive, VectorType())
def _where_positive(builder: Any, gate: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", gate, _ZEROS), vector, _ZEROS)


@twin(simd.positive_bits, types.int64)
def _positive_bits(builder: Any, vector: Any) -> Any:
    return builder.bitcast(builder.fcmp_ordered(">", vector, _ZEROS), ir.IntType(LANES))


@twin(simd.roots, VectorType())
def _roots(builder: Any, vector: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    root = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{LANES}f32")
    return builder.call(root, [vector])


@twin(simd.sum_lanes, types.float64)
def _sum_lanes(builder: Any, vector: Any) -> Any:
    while (count := vector.type.count) > 1:
        halves = range(count // 2), range(count // 2, count)
        vector = builder.fadd(*(pick(builder, vector, list(half)) for half in halves))
    return builder.fpext(builder.extract_element(vector, _INDEX(0)), ir.DoubleType())


def _teach(function: Any, instruction: str) -> None:
    @templates.infer_global(function)
    class Typing(templates.ConcreteTemplate):
        cases = tuple(VectorType()(VectorType(), right) for right in (VectorType(), types.float64))

    @lower_builtin(function, VectorType, types.Any)
    def lower(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        left, right = args
        right = right if right.type == _VECTOR else _broadcast(builder, right)
        return getattr(builder, instruction)(left, right)


for _instruction, _functions in _OPERATIONS.items():
    for _function in _functions:
        _teach(_function, _instruction)
