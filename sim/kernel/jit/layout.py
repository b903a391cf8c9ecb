"""Teaches numba our structs, arrays and codes: a struct is a pointer, a field is an offset."""

import ctypes
import functools
import operator
from types import ModuleType
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from sim.kernel.jit.aliasing import label, name_field, name_item
from sim.kernel.kernels import CodesType
from sim.kernel.structs import fields_of

_WORD = ir.IntType(64)
_FLOATS = {ctypes.c_double: ir.DoubleType(), ctypes.c_float: ir.FloatType()}


class StructType(types.Type):
    def __init__(self, cls: type) -> None:
        self.cls = cls
        super().__init__(f"{cls.__module__}.{cls.__qualname__}")


class ArrayType(types.Type):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        self.length = getattr(ctype, "_length_", 1)  # a pointer leads to one item
        super().__init__(f"{type_of(ctype._type_)}:{ctypes.sizeof(ctype._type_)}[{self.length}]")


class TupleType(types.NamedTuple):
    """A named tuple that may hold compiled kernels, as numba allows only of an argument."""

    def can_convert_from(self, context: Any, given: Any) -> Any:
        is_alike = isinstance(given, types.BaseNamedTuple) and given.fields == self.fields
        if is_alike and all(map(context.can_convert, given.types, self.types)):
            return Conversion.safe
        return None


def type_of(ctype: Any) -> Any:
    """The numba type that reading a field of this ctypes type gives."""
    if issubclass(ctype, ctypes.Structure):
        return StructType(ctype)
    if issubclass(ctype, (ctypes.Array, ctypes._Pointer)):
        return ArrayType(ctype)
    if issubclass(ctype, (ctypes.c_int8, ctypes.c_int16, ctypes.c_int64)):
        return types.int64
    return types.float64 if ctype in _FLOATS else {ctypes.c_bool: types.boolean}[ctype]


register_model(StructType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)
register_model(TupleType)(models.TupleModel)


@typeof_impl.register(ctypes.Structure)
@typeof_impl.register(ctypes.Array)
def _typeof_record(value: Any, _context: Any) -> Any:
    return type_of(type(value))


@typeof_impl.register(CodesType)
def _typeof_codes(codes: Any, _context: Any) -> Any:
    return types.Module(_as_module(codes))


@functools.cache
def _as_module(codes: Any) -> ModuleType:
    """numba folds a module's attributes into constants, which is all that codes need."""
    module = ModuleType(f"{codes.__module__}.{codes.__qualname__}")
    vars(module).update({code.name: code.value for code in codes})
    return module


@unbox(StructType)
def _unbox_struct(_type: Any, value: Any, unboxing: Any) -> Any:
    api, builder = unboxing.pyapi, unboxing.builder
    buffer = api.alloca_buffer()
    failed = cgutils.is_not_null(builder, api.get_buffer(value, buffer))
    address = builder.load(builder.bitcast(buffer, cgutils.voidptr_t.as_pointer()))
    return NativeValue(address, is_error=failed, cleanup=lambda: api.release_buffer(buffer))


@lower_constant(ArrayType)
def _constant_array(context: Any, builder: Any, _type: Any, array: Any) -> Any:
    data = context.insert_const_bytes(builder.module, bytes(array), name=f"{id(array):x}")
    builder.module.get_global(f".bytes.{id(array):x}").align = 8
    return data


def _stored_type(ctype: Any) -> Any:
    return _FLOATS.get(ctype) or ir.IntType(8 * ctypes.sizeof(ctype))


def _load(builder: Any, address: Any, ctype: Any) -> Any:
    if issubclass(ctype, (ctypes.Structure, ctypes.Array)):
        return address
    if issubclass(ctype, ctypes._Pointer):
        return builder.load(builder.bitcast(address, address.type.as_pointer()))
    value = builder.load(builder.bitcast(address, _stored_type(ctype).as_pointer()))
    label(builder, value, address, ctype)
    if ctype is ctypes.c_bool:
        return cgutils.is_not_null(builder, value)
    return builder.fpext(value, ir.DoubleType()) if ctype in _FLOATS else builder.sext(value, _WORD)


def _store(builder: Any, address: Any, ctype: Any, value: Any) -> None:
    stored = _stored_type(ctype)
    if ctype is ctypes.c_bool:
        value = builder.zext(value, stored)
    elif ctype in _FLOATS:
        value = builder.fptrunc(value, stored)
    else:
        value = builder.trunc(value, stored)
    store = builder.store(value, builder.bitcast(address, stored.as_pointer()))
    label(builder, store, address, ctype)


def _field(builder: Any, record: StructType, base: Any, name: str) -> tuple[Any, Any]:
    offset = _WORD(getattr(record.cls, name).offset)
    return name_field(builder.gep(base, [offset], inbounds=True), name), fields_of(record.cls)[name]


def _item(context: Any, builder: Any, array: ArrayType, base: Any, index: Any) -> tuple[Any, Any]:
    if context.enable_boundscheck:
        # Compared without sign, so a negative index fails too.
        outside = builder.icmp_unsigned(">=", index, _WORD(array.length))
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    offset = builder.mul(index, _WORD(ctypes.sizeof(array.ctype._type_)))
    return name_item(builder.gep(base, [offset], inbounds=True), base), array.ctype._type_


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = StructType

    def generic_resolve(self, record: StructType, name: str) -> Any:
        ctype = fields_of(record.cls).get(name)
        return ctype and type_of(ctype)


@lower_getattr_generic(StructType)
def _get_field(_context: Any, builder: Any, record: StructType, base: Any, name: str) -> Any:
    return _load(builder, *_field(builder, record, base, name))


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    address, ctype = _field(builder, signature.args[0], args[0], name)
    value = context.cast(builder, args[1], signature.args[1], type_of(ctype))
    _store(builder, address, ctype, value)


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        if isinstance(args[0], ArrayType) and isinstance(args[1], types.Integer):
            return type_of(args[0].ctype._type_)(args[0], types.int64)
        return None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        if isinstance(args[0], ArrayType) and isinstance(args[1], types.Integer):
            return types.none(args[0], types.int64, type_of(args[0].ctype._type_))
        return None


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _load(builder, *_item(context, builder, signature.args[0], *args))


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    address, ctype = _item(context, builder, signature.args[0], args[0], args[1])
    _store(builder, address, ctype, args[2])
    return context.get_dummy_value()
