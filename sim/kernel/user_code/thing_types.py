"""Teaches numba the things of a view: each is a read-only pointer into the observation."""

import functools
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing import templates
from numba.extending import (
    box,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    overload_method,
    register_model,
)

from sim.kernel import observation, things
from sim.kernel.chance import derive
from sim.kernel.jit import compiled
from sim.kernel.things import BaseView, Field

WORD = ir.IntType(64)
_derive = compiled(derive)


class ThingType(types.Type):
    thing: type

    def __init__(self) -> None:
        super().__init__(self.thing.__name__)


class ListType(types.IterableType):
    def __init__(self, item: ThingType) -> None:
        self.item = item
        super().__init__(f"sequence of {item}")

    @property
    def key(self) -> ThingType:
        return self.item

    @property
    def iterator_type(self) -> "_IteratorType":
        return _IteratorType(f"iterator of {self.item}", self.item)


class _IteratorType(types.SimpleIteratorType):
    """A pointer to two pointers: the latest link, and the last."""

    @property
    def key(self) -> Any:
        return self.yield_type


class _CellModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@register_model(_IteratorType)
class _IteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer().as_pointer())


register_model(ListType)(_CellModel)


@functools.cache
def type_of(thing: type) -> ThingType:
    """numba looks up methods and models by class, so each thing gets its own."""
    kind = type(f"{thing.__name__}Type", (ThingType,), {"thing": thing})
    register_model(kind)(_CellModel)
    for name, method in things.methods_of(thing).items():
        _add_method(kind, name, _random if method is BaseView.random else method)
    return kind()


def _add_method(kind: type, name: str, method: Callable[..., Any]) -> None:
    same_signature = functools.wraps(method)(lambda *args, **keywords: method)
    overload_method(kind, name, strict=False)(same_signature)


def _field_type(field: Field) -> Any:
    plain = {int: types.int64, bool: types.boolean, str: types.unicode_type}
    kind = plain.get(field.kind) or type_of(field.kind)
    return ListType(kind) if field.is_list else types.Optional(kind) if field.is_optional else kind


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = ThingType

    def generic_resolve(self, owner: ThingType, name: str) -> Any:
        field = things.fields_of(owner.thing).get(name)
        if field is None and name not in things.methods_of(owner.thing):
            raise errors.TypingError(things.no_such_field(owner.thing, name))
        return field and _field_type(field)


def follow(builder: Any, cell: Any) -> Any:
    return builder.gep(cell, [builder.load(cell)])


@lower_getattr_generic(ThingType)
def _get_field(context: Any, builder: Any, owner: ThingType, start: Any, name: str) -> Any:
    field = things.fields_of(owner.thing)[name]
    cell = builder.gep(start, [WORD(field.place)])
    if field.kind is int:
        return builder.load(cell)
    is_set = cgutils.is_not_null(builder, builder.load(cell))
    if field.kind is bool:
        return is_set
    if field.kind is str:
        return _text(context, builder, follow(builder, cell))
    if not field.is_optional:
        return follow(builder, cell)
    optional = context.make_helper(builder, _field_type(field))
    optional.valid, optional.data = is_set, follow(builder, cell)
    return optional._getvalue()


def _text(context: Any, builder: Any, start: Any) -> Any:
    """A string that borrows its characters, and so needs no counting of references."""
    length, width, is_ascii = (builder.load(builder.gep(start, [WORD(n)])) for n in range(3))
    text = context.make_helper(builder, types.unicode_type)
    text.data = builder.bitcast(builder.gep(start, [WORD(observation.TEXT_HEAD)]), text.data.type)
    text.length, text.hash = length, text.hash.type(-1)
    text.kind = builder.trunc(width, text.kind.type)
    text.is_ascii = builder.trunc(is_ascii, text.is_ascii.type)
    return text._getvalue()


@box(ThingType)
@box(ListType)
def _for_printing(kind: Any, _value: Any, boxing: Any) -> Any:
    text = f"<{kind}: print its fields, or remove @njit>"
    return boxing.pyapi.unserialize(boxing.pyapi.serialize_object(text))


@lower_setattr_generic(ThingType)
def _set_field(*_arguments: Any) -> None:
    raise errors.UnsupportedError(things.READ_ONLY)


@intrinsic
def _next_draw(_typing: Any, view: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        key, draws = (
            builder.gep(args[0], [WORD(cell - observation.VIEW)])
            for cell in (observation.RANDOM_KEY, observation.RANDOM_DRAWS)
        )
        builder.store(builder.add(builder.load(draws), WORD(1)), draws)
        both = builder.load(key), builder.load(draws)
        return context.make_tuple(builder, signature.return_type, both)

    return types.UniTuple(types.int64, 2)(view), emit


def _random(view: Any) -> float:
    key, draws = _next_draw(view)
    return (_derive(key, draws) & things.FRACTIONS - 1) / things.FRACTIONS


def _is_thing(kind: Any) -> bool:
    return isinstance(kind.type if isinstance(kind, types.Optional) else kind, ThingType)


@intrinsic
def address(_typing: Any, thing: Any) -> Any:
    """0 for None."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if isinstance(thing, ThingType):
            return builder.ptrtoint(args[0], WORD)
        if not _is_thing(thing):
            return WORD(0)
        optional = context.make_helper(builder, thing, args[0])
        return builder.select(optional.valid, builder.ptrtoint(optional.data, WORD), WORD(0))

    return types.int64(thing), emit


def _compare_by_address(compare: Callable[[int, int], bool]) -> None:
    @overload(compare, strict=False)
    def _compare(left: Any, right: Any) -> Any:
        if [kind for kind in (left, right) if not _is_thing(kind)] in ([], [types.none]):
            return lambda left, right: compare(address(left), address(right))
        return None


_compare_by_address(operator.eq)
_compare_by_address(operator.ne)


@overload(bool, strict=False)
def _is_true(value: Any) -> Any:
    if _is_thing(value):
        return lambda value: address(value) != 0
    return (lambda value: len(value) > 0) if isinstance(value, ListType) else None


@overload(operator.not_, strict=False)
def _is_false(value: Any) -> Any:
    is_ours = _is_thing(value) or isinstance(value, ListType)
    return (lambda value: not bool(value)) if is_ours else None


@overload(operator.contains, strict=False)
def _contains(items: Any, wanted: Any) -> Any:
    def search(items: Any, wanted: Any) -> bool:
        for item in items:
            if item == wanted:
                return True
        return False

    return search if isinstance(items, ListType) else None


@templates.infer_global(len)
class _Length(templates.AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        return types.int64(*args) if isinstance(args[0], ListType) else None


@lower_builtin(len, ListType)
def _length(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.load(args[0])


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        if isinstance(args[0], ListType) and isinstance(args[1], types.Integer):
            return args[0].item(args[0], types.int64)
        return None


@lower_builtin(operator.getitem, ListType, types.Integer)
def _get_item(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    """Checked whatever numba's settings."""
    start, index = args
    length = builder.load(start)
    index = builder.select(cgutils.is_neg_int(builder, index), builder.add(index, length), index)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        context.call_conv.return_user_exc(builder, IndexError, ("index out of range",))
    return follow(builder, builder.gep(start, [builder.add(index, WORD(1))]))


@lower_builtin("getiter", ListType)
def _iterate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    state = cgutils.alloca_once(builder, WORD.as_pointer(), 2)
    builder.store(args[0], state)
    builder.store(follow(builder, args[0]), builder.gep(state, [WORD(1)]))
    return state


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next_item(_context: Any, builder: Any, _signature: Any, args: Any, result: Any) -> None:
    latest, last = builder.load(args[0]), builder.load(builder.gep(args[0], [WORD(1)]))
    any_left = builder.icmp_unsigned("!=", latest, last)
    result.set_valid(any_left)
    with builder.if_then(any_left):
        cell = builder.gep(latest, [WORD(1)])
        builder.store(cell, args[0])
        result.yield_(follow(builder, cell))
