"""The compiled twins of `sim.kernel.quantised`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, register_model

from sim.kernel import quantised
from sim.kernel.jit.intrinsics import twin
from sim.kernel.jit.simd import VectorType, pick, spread
from sim.kernel.quantised import MOST_FIXED, PRODUCT_SHIFT
from sim.kernel.simd import LANES

_SHORTS = ir.VectorType(ir.IntType(16), LANES)
_WIDE = ir.VectorType(ir.IntType(32), LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ALIGNMENT = 2
_AVX2_LANES = 16


class QuantisedType(types.Type):
    def __init__(self) -> None:
        super().__init__("fixed_lanes")


@register_model(QuantisedType)
class _QuantisedModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: QuantisedType) -> None:
        super().__init__(manager, kind, _SHORTS)


def _call(builder: Any, name: str, *vectors: Any) -> Any:
    kind = ir.FunctionType(vectors[0].type, [vector.type for vector in vectors])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), vectors)


@twin(quantised.load_quantised, QuantisedType())
def _load(builder: Any, row: Any) -> Any:
    return builder.load(builder.bitcast(row, _SHORTS.as_pointer()), align=_ALIGNMENT)


@twin(quantised.store_quantised, types.none)
def _store(builder: Any, row: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(row, _SHORTS.as_pointer()), align=_ALIGNMENT)


@twin(quantised.add_quantised, QuantisedType())
def _add(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.sadd.sat.v{LANES}i16", left, right)


@twin(quantised.add_share, QuantisedType())
def _add_share(builder: Any, total: Any, vector: Any, share: Any) -> Any:
    shares = spread(builder, builder.trunc(share, _SHORTS.element))
    features = cpu_target.target_context.codegen().magic_tuple()[-1].split(",")
    product = _product_by_avx2 if "+avx2" in features else _product
    return _add(builder, total, product(builder, vector, shares))


def _product(builder: Any, left: Any, right: Any) -> Any:
    whole = builder.mul(builder.sext(left, _WIDE), builder.sext(right, _WIDE))
    rounded = builder.add(whole, _WIDE(1 << PRODUCT_SHIFT - 1))
    return builder.trunc(builder.ashr(rounded, _WIDE(PRODUCT_SHIFT)), _SHORTS)


def _product_by_avx2(builder: Any, left: Any, right: Any) -> Any:
    """One instruction does it all, but LLVM does not find it by itself."""
    parts = []
    for first in range(0, LANES, _AVX2_LANES):
        places = list(range(first, first + _AVX2_LANES))
        pair = pick(builder, left, places), pick(builder, right, places)
        parts.append(_call(builder, "llvm.x86.avx2.pmul.hr.sw", *pair))
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [pick(builder, low, list(range(2 * low.type.count)), high) for low, high in pairs]
    return parts[0]


@twin(quantised.to_fixed, QuantisedType())
def _to_fixed(builder: Any, vector: Any) -> Any:
    for beyond, bound in (("<", _FLOATS(-float(MOST_FIXED))), (">", _FLOATS(float(MOST_FIXED)))):
        vector = builder.select(builder.fcmp_ordered(beyond, vector, bound), bound, vector)
    return builder.fptosi(_call(builder, f"llvm.rint.v{LANES}f32", vector), _SHORTS)


@twin(quantised.to_floats, VectorType())
def _to_floats(builder: Any, vector: Any) -> Any:
    return builder.sitofp(vector, _FLOATS)


@twin(quantised.positive_fixed_bits, types.int64)
def _positive_bits(builder: Any, vector: Any) -> Any:
    return builder.bitcast(builder.icmp_signed(">", vector, _SHORTS(0)), ir.IntType(LANES))
