"""Fixed-layout records that Python and compiled kernels read alike.

A struct is a ctypes structure declared by annotations. Every integer field reads as a plain
integer on both sides, whatever its stored width, so narrow fields behave the same with the JIT off.
"""

import ctypes
import functools
import mmap
import typing
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypeVar

Item = TypeVar("Item")
Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Float32 = Annotated[float, ctypes.c_float]
ELSEWHERE = "elsewhere"  # in place of an array's length: a pointer, which its owner keeps alive
_CACHE_LINE = 64
_PAGE = 1024
_SCALARS: dict[Any, Any] = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}

if TYPE_CHECKING:
    # The stubs of ctypes.Structure accept any attribute, which would hide misspelt fields.
    class Struct:
        def __buffer__(self, flags: int) -> memoryview: ...

else:
    Struct = ctypes.Structure

AnyStruct = TypeVar("AnyStruct", bound=Struct)


class Array(Protocol[Item]):
    """A field of fixed length, declared as `Annotated[Array[Item], length]`."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, item: Item) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...


def struct(cls: type[AnyStruct]) -> type[AnyStruct]:
    """Lay out the annotated fields of a Struct, after those that it inherits."""
    fields = [(name, ctype_of(hint)) for name, hint in cls.__annotations__.items()]
    cls._fields_ = fields  # type: ignore[attr-defined]
    return cls


def ctype_of(hint: Any) -> Any:
    """How a value with this annotation is stored."""
    if typing.get_origin(hint) is not Annotated:
        return _SCALARS.get(hint, hint)
    base, detail = typing.get_args(hint)
    if typing.get_origin(base) is not Array:
        return detail
    item = ctype_of(typing.get_args(base)[0])
    return ctypes.POINTER(item) if detail == ELSEWHERE else item * detail


def fields_of(cls: type) -> dict[str, Any]:
    """The ctypes type of every field, inherited ones first."""
    return {
        name: ctype
        for base in reversed(cls.__mro__)
        for name, ctype in vars(base).get("_fields_", ())
    }


def size_of(cls: Any) -> int:
    return ctypes.sizeof(cls)


def clone(original: AnyStruct) -> AnyStruct:
    return type(original).from_buffer_copy(original)  # type: ignore[attr-defined, no-any-return]


def aligned(cls: type[AnyStruct]) -> AnyStruct:
    """A blank one that starts on a cache line: a row that straddles two loads at half the speed."""
    room = ctypes.create_string_buffer(size_of(cls) + _CACHE_LINE)
    return cls.from_buffer(room, -ctypes.addressof(room) % _CACHE_LINE)  # type: ignore[attr-defined, no-any-return]


def frozen(original: Item) -> Callable[[], Item]:
    """Gives copies of a struct as it is now, or of a named tuple that holds some.

    It keeps no blank pages, which is where a struct has its workspace, and shares equal ones.
    """
    kind: Any = type(original)
    if isinstance(original, tuple):
        parts = list(map(frozen, original))
        return lambda: kind(*(part() for part in parts))
    if not isinstance(original, ctypes.Structure):
        return lambda: original
    import numpy as np  # slow to import

    data = bytes(original)
    whole = np.frombuffer(data, np.uint64, len(data) // _PAGE * _PAGE // 8).reshape(-1, _PAGE // 8)
    starts = array("I", [*np.flatnonzero(whole.any(axis=1)) * _PAGE, whole.nbytes])
    pages = [_shared(data[start : start + _PAGE]) for start in starts]

    def thawed() -> Any:
        copy = aligned(kind)
        target = memoryview(copy).cast("B")
        for start, page in zip(starts, pages, strict=True):
            target[start : start + _PAGE] = page
        return copy

    return thawed


@functools.lru_cache(maxsize=20_000)
def _shared(page: bytes) -> bytes:
    return page


def pointer_to(item: AnyStruct) -> Array[AnyStruct]:
    """For a field that is declared ELSEWHERE."""
    return typing.cast(Array[AnyStruct], ctypes.pointer(typing.cast(Any, item)))


def table(values: Sequence[int]) -> Array[int]:
    """A constant that kernels can index."""
    return typing.cast(Array[int], (ctypes.c_int64 * len(values))(*values))


def grid(rows: Sequence[Sequence[int]]) -> Array[Array[int]]:
    """A constant that kernels can index twice."""
    ctype: Any = ctypes.c_int64 * len(rows[0]) * len(rows)
    return typing.cast(Array[Array[int]], ctype(*map(tuple, rows)))


def on_fresh_pages(kind: Any) -> Any:
    """Aligned, and taking memory only as it is filled. Shared pages would take it when read."""
    return kind.from_buffer(mmap.mmap(-1, size_of(kind), access=mmap.ACCESS_COPY))
