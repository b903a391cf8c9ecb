"""The numba types of `sim.kernel.states.parts`. Every index and every write is checked."""

import hashlib
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors, imputils
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    overload_method,
    register_model,
    type_callable,
)

from sim.kernel.states import cells as at
from sim.kernel.states import parts
from sim.kernel.states.shapes import CardShape, Group, Number, PileShape, Row, Shape

WORD = ir.IntType(64)
NOT_WHOLE = "this is not a whole number. Divide with //, or use int()"
_OPTIONS = {"boundscheck": True, "error_model": "python", "no_cfunc_wrapper": True}


class PartType(types.Type):
    def __init__(self, shape: Any, name: str) -> None:
        self.shape = shape
        super().__init__(name)

    @property
    def key(self) -> Any:
        return self.shape

    @property
    def mangling_args(self) -> Any:
        """Two games' cached code may meet in one process, with the same names."""
        return "part" + hashlib.sha256(repr(self.shape).encode()).hexdigest()[:16], ()


class FieldsType(PartType):
    pass


class StateType(FieldsType):
    pass


class CardType(FieldsType):
    def can_convert_from(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if other == types.none else None


class SequenceType(PartType, types.IterableType):
    @property
    def iterator_type(self) -> "IteratorType":
        return IteratorType(self)


class PileType(SequenceType):
    pass


class IteratorType(types.SimpleIteratorType):
    def __init__(self, over: SequenceType) -> None:
        self.over = over
        super().__init__(f"iter({over.mangling_args[0]})", type_of(over.shape.item))


def type_of(shape: Shape) -> Any:
    if isinstance(shape, Number):
        return types.boolean if shape.kind == "flag" else types.int64
    if isinstance(shape, CardShape):
        return CardType(shape, shape.name)
    if isinstance(shape, Group):
        return (StateType if shape.is_state else FieldsType)(shape, shape.name)
    if isinstance(shape, Row):
        return SequenceType(shape, "Array")
    return PileType(replace(shape, room=0), "Pile")  # so that one variable can hold any pile


class _PartModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        cells = types.CPointer(types.int64)
        super().__init__(
            manager, kind, [("cells", cells), ("start", types.int64), ("room", types.int64)]
        )


for _kind in (FieldsType, StateType, CardType, SequenceType, PileType):
    register_model(_kind)(_PartModel)


@register_model(IteratorType)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: IteratorType) -> None:
        members = [("over", kind.over), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


def _made(builder: Any, cells: Any, start: Any, room: int = 0) -> Any:
    return cgutils.make_anonymous_struct(builder, [cells, start, WORD(room)])


def _opened(builder: Any, part: Any) -> list[Any]:
    return [builder.extract_value(part, member) for member in range(3)]


def _refuse(context: Any, builder: Any, is_wrong: Any) -> None:
    """Without words: the step is played again in Python, which has them and the line."""
    with cgutils.if_unlikely(builder, is_wrong):
        context.call_conv.return_user_exc(builder, parts.MistakeError, ("out of bounds",))


def _card(builder: Any, cells: Any, number: Any, shape: CardShape) -> Any:
    return _made(
        builder, cells, builder.add(WORD(at.CARDS), builder.mul(number, WORD(shape.width)))
    )


def _read(builder: Any, cells: Any, place: Any, shape: Shape) -> Any:
    if not isinstance(shape, (Number, CardShape)):
        return _made(builder, cells, place, shape.room if isinstance(shape, PileShape) else 0)
    value = builder.load(builder.gep(cells, [place]))
    if isinstance(shape, CardShape):
        return _card(builder, cells, value, shape)
    return cgutils.is_not_null(builder, value) if shape.kind == "flag" else value


def _number(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if not isinstance(kind, CardType):
        return context.cast(builder, value, kind, types.int64)
    number = builder.sub(_opened(builder, value)[1], WORD(at.CARDS))
    return builder.udiv(number, WORD(kind.shape.width))


def _write(context: Any, builder: Any, cells: Any, place: Any, shape: Shape, value: Any) -> None:
    if not isinstance(shape, (Number, CardShape)):
        raise errors.TypingError("an array or a pile cannot be replaced whole")
    after_turn = builder.sub(place, WORD(at.TURN + 1))
    _refuse(context, builder, builder.icmp_unsigned(">=", after_turn, WORD(at.FIXED - 1)))
    builder.store(_number(context, builder, type_of(shape), value), builder.gep(cells, [place]))


@lower_cast(types.NoneType, CardType)
def _no_card(_context: Any, builder: Any, _none: Any, _kind: Any, _value: Any) -> Any:
    return _made(builder, _blank_table(builder), WORD(at.CARDS))


@lower_cast(types.Optional, CardType)
def _card_or_none(context: Any, builder: Any, optional: Any, kind: Any, value: Any) -> Any:
    given = context.make_helper(builder, optional, value)
    no_card = _no_card(context, builder, types.none, kind, None)
    return builder.select(cgutils.as_bool_bit(builder, given.valid), given.data, no_card)


def _blank_table(builder: Any) -> Any:
    """Cells in which card 0 can be read."""
    blank = cgutils.global_constant(builder.module, "no_card", ir.ArrayType(WORD, 64)(None))
    return builder.gep(builder.bitcast(blank, WORD.as_pointer()), [WORD(-at.CARDS)])


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = FieldsType

    def generic_resolve(self, kind: FieldsType, name: str) -> Any:
        return next((type_of(f.shape) for f in kind.shape.fields if f.name == name), None)


def _field(builder: Any, kind: FieldsType, part: Any, name: str) -> tuple[Any, Any, Shape]:
    cells, start, _ = _opened(builder, part)
    field = next(field for field in kind.shape.fields if field.name == name)
    return cells, builder.add(start, WORD(field.at)), field.shape


@lower_getattr_generic(FieldsType)
def _get_field(_context: Any, builder: Any, kind: FieldsType, part: Any, name: str) -> Any:
    return _read(builder, *_field(builder, kind, part, name))


@lower_setattr_generic(FieldsType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    _write(context, builder, *_field(builder, signature.args[0], args[0], name), args[1])


def _length(builder: Any, kind: SequenceType, part: Any) -> Any:
    cells, start, _ = _opened(builder, part)
    is_pile = isinstance(kind, PileType)
    return builder.load(builder.gep(cells, [start])) if is_pile else WORD(kind.shape.length)


def _item(context: Any, builder: Any, kind: Any, part: Any, index: Any) -> tuple[Any, Any, Shape]:
    (cells, start, _), length = _opened(builder, part), _length(builder, kind, part)
    if isinstance(kind, PileType):
        from_top = builder.icmp_signed("<", index, WORD(0))
        index = builder.select(from_top, builder.add(index, length), index)
        start = builder.add(start, WORD(1))
    _refuse(context, builder, builder.icmp_unsigned(">=", index, length))
    place = builder.add(start, builder.mul(index, WORD(kind.shape.item.size)))
    return cells, place, kind.shape.item


def _is_whole(kind: Any) -> bool:
    return isinstance(kind, (types.Integer, types.Boolean))


def _typed(function: Any, signature_for: Callable[..., Any]) -> None:
    @templates.infer_global(function)
    class Typing(templates.AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            return signature_for(*args) if args and isinstance(args[0], PartType) else None


def _getting(kind: Any, index: Any) -> Any:
    fits = isinstance(kind, SequenceType) and _is_whole(index)
    return type_of(kind.shape.item)(kind, types.int64) if fits else None


def _setting(kind: Any, index: Any, value: Any) -> Any:
    if isinstance(value, types.Float):
        raise errors.TypingError(NOT_WHOLE)
    getting = _getting(kind, index)
    return getting and types.none(*getting.args, getting.return_type)


def _comparing(kind: Any, other: Any) -> Any:
    if not isinstance(kind, CardType) or other not in (kind, types.Optional(kind)):
        raise errors.TypingError("a card equals only a card")
    return types.boolean(kind, kind)


_typed(operator.getitem, _getting)
_typed(operator.setitem, _setting)
_typed(len, lambda kind: types.int64(kind) if isinstance(kind, SequenceType) else None)
_typed(bool, lambda k: types.boolean(k) if isinstance(k, (CardType, SequenceType)) else None)
_typed(operator.eq, _comparing)
_typed(operator.ne, _comparing)
_typed(parts.cell, lambda kind, _: types.int64(kind, types.int64))
_typed(parts.set_cell, lambda kind, *_: types.none(kind, types.int64, types.int64))
_typed(parts.extent, lambda kind: types.UniTuple(types.int64, 2)(kind))


@lower_builtin(operator.getitem, SequenceType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(builder, *_item(context, builder, signature.args[0], *args))


@lower_builtin(operator.setitem, SequenceType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _write(context, builder, *_item(context, builder, signature.args[0], *args[:2]), args[2])
    return context.get_dummy_value()


@lower_builtin(len, SequenceType)
def _len(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _length(builder, signature.args[0], args[0])


@lower_builtin(bool, SequenceType)
def _holds_any(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.is_not_null(builder, _length(builder, signature.args[0], args[0]))


@lower_builtin(bool, CardType)
def _is_a_card(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.icmp_signed("!=", _opened(builder, args[0])[1], WORD(at.CARDS))


@lower_builtin(operator.eq, CardType, CardType)
def _is_same(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.icmp_signed("==", *(_opened(builder, card)[1] for card in args))


@lower_builtin(operator.ne, CardType, CardType)
def _is_other(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.not_(_is_same(context, builder, signature, args))


@lower_builtin("getiter", SequenceType)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.over, iterator.index = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", IteratorType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator, kind = (
        context.make_helper(builder, signature.args[0], args[0]),
        signature.args[0].over,
    )
    index = builder.load(iterator.index)
    goes_on = builder.icmp_signed("<", index, _length(builder, kind, iterator.over))
    result.set_valid(goes_on)
    with builder.if_then(goes_on):
        result.yield_(_read(builder, *_item(context, builder, kind, iterator.over, index)))
        builder.store(builder.add(index, WORD(1)), iterator.index)


@lower_builtin(parts.cell, PartType, types.Integer)
def _cell(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.load(builder.gep(_opened(builder, args[0])[0], [args[1]]))


@lower_builtin(parts.set_cell, PartType, types.Integer, types.Integer)
def _set_cell(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    builder.store(args[2], builder.gep(_opened(builder, args[0])[0], [args[1]]))
    return context.get_dummy_value()


@lower_builtin(parts.extent, PartType)
def _extent(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return context.make_tuple(builder, signature.return_type, _opened(builder, args[0])[1:])


@type_callable(parts.coded)
def _type_coded(_context: Any) -> Any:
    def typer(value: Any) -> Any:
        if not (_is_whole(value) or isinstance(value, CardType)):
            raise errors.TypingError(NOT_WHOLE)
        return types.Tuple([types.int64, types.boolean])

    return typer


@lower_builtin(parts.coded, types.Any)
def _coded(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    is_card = context.get_constant(types.boolean, isinstance(kind, CardType))
    number = _number(context, builder, kind, args[0])
    return context.make_tuple(builder, signature.return_type, [number, is_card])


def _share(register: Callable[..., Any], method: Callable[..., Any], kind: type) -> None:
    def chosen(*args: Any) -> Any:
        return method if isinstance(args[0], kind) else None

    chosen.__wrapped__ = method  # type: ignore[attr-defined]
    register(chosen)


for _kind, _class in (
    (SequenceType, parts.Items),
    (PileType, parts.Pile),
    (StateType, parts.State),
):
    for _name, _method in parts.methods_of(_class).items():
        if _kind is SequenceType or _name not in parts.methods_of(parts.Items):
            _share(overload_method(_kind, _name, jit_options=_OPTIONS), _method, _kind)
_share(overload(operator.contains, jit_options=_OPTIONS), parts.Items.__contains__, SequenceType)


@intrinsic
def whole(_typing: Any, value: Any) -> Any:
    """The value, on its way into a field. numba would cut a fraction off in silence."""
    if any(isinstance(each, types.Float) for each in getattr(value, "types", [value])):
        raise errors.TypingError(NOT_WHOLE)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return imputils.impl_ret_borrowed(context, builder, value, args[0])

    return value(value), emit


@intrinsic
def address(_typing: Any, cells: Any) -> Any:
    return types.int64(cells), lambda _c, builder, _s, args: builder.ptrtoint(args[0], WORD)


def state_reader(shape: Group) -> Any:
    """(cells) -> the state."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _made(builder, builder.bitcast(args[0], WORD.as_pointer()), WORD(0))

    @intrinsic
    def state_in(_typing: Any, cells: Any) -> Any:
        return type_of(shape)(cells), emit

    return state_in


def card_reader(shape: CardShape) -> Any:
    """(state, number) -> that card."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _card(builder, _opened(builder, args[0])[0], args[1], shape)

    @intrinsic
    def card_at(_typing: Any, state: Any, _number: Any) -> Any:
        return type_of(shape)(state, types.int64), emit

    return card_at
