"""Tells LLVM which field a load or store touches, so that one field's store spoils no other.

Without this every store might change any field, and nothing stays in a register across it. The
labels form a tree, in which an access may touch what its ancestors and descendants touch: an
array that came as an argument has only its items' type, and any array of that type lies below it.
"""

from typing import Any

from llvmlite import ir

_START = ir.IntType(64)(0)


def name_field(address: Any, name: str) -> Any:
    """By the name alone, since a struct may also be read as the one that it extends."""
    address.field_name = name
    return address


def name_item(address: Any, array: Any) -> Any:
    return name_field(address, getattr(array, "field_name", ""))


def label(builder: Any, access: Any, address: Any, ctype: Any) -> None:
    module = builder.module
    node = module.add_metadata(["talus"])
    for name in filter(None, (ctype.__name__, address.field_name)):
        node = module.add_metadata([name, node, _START])
    access.set_metadata("tbaa", module.add_metadata([node, node, _START]))
