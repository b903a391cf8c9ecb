"""The variables and branches of one function while it is lowered."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numba.core import cgutils

Kinds = dict[str, Any]  # the type of each variable


class Value(NamedTuple):
    kind: Any  # a numba type
    code: Any  # an LLVM value


class Path(NamedTuple):
    """A block that has no end yet."""

    block: Any
    kinds: Kinds


class Flow:
    """A variable has a slot for each type that it takes. Where paths join, the types unify."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder
        self.kinds: Kinds = {}
        self.is_reached = True
        self._slots: dict[tuple[str, Any], Any] = {}

    def cast(self, value: Value, kind: Any) -> Any:
        if value.kind == kind:
            return value.code
        if not self.context.typing_context.can_convert(value.kind, kind):
            raise TypeError(f"{value.kind} is no {kind}")
        return self.context.cast(self.builder, value.code, value.kind, kind)

    def read(self, name: str) -> Value:
        kind = self.kinds[name]
        return Value(kind, self.builder.load(self._slot(name, kind)))

    def write(self, name: str, value: Value) -> None:
        self.kinds[name] = value.kind
        self.builder.store(value.code, self._slot(name, value.kind))

    def _slot(self, name: str, kind: Any) -> Any:
        if (name, kind) not in self._slots:
            stored = self.context.get_value_type(kind)
            self._slots[name, kind] = cgutils.alloca_once(self.builder, stored)
        return self._slots[name, kind]

    def leave(self) -> list[Path]:
        """The present path, if it is reached, to be joined later."""
        paths = [Path(self.builder.block, self.kinds)] if self.is_reached else []
        self.is_reached = False
        return paths

    def split(self, condition: Any) -> tuple[list[Path], list[Path]]:
        yes, no = (Path(self.builder.append_basic_block(), dict(self.kinds)) for _ in range(2))
        self.builder.cbranch(condition, yes.block, no.block)
        self.is_reached = False
        return [yes], [no]

    def join(self, paths: Sequence[Path]) -> bool:
        """Goes on from all of them. Returns whether there are any."""
        if len(paths) > 1:
            joined = Path(self.builder.append_basic_block(), self.unified(paths))
            self.jump(paths, joined)
            paths = [joined]
        self.is_reached = bool(paths)
        if paths:
            self.builder.position_at_end(paths[0].block)
            self.kinds = dict(paths[0].kinds)
        return self.is_reached

    def unified(self, paths: Sequence[Path]) -> Kinds:
        """A variable whose types have nothing in common gets None, and cannot be read."""
        kinds, unify = dict(paths[0].kinds), self.context.typing_context.unify_pairs
        for path in paths[1:]:
            for name, kind in path.kinds.items():
                if (other := kinds.setdefault(name, kind)) is not kind:
                    kinds[name] = None if other is None or kind is None else unify(other, kind)
        return kinds

    def jump(self, paths: Sequence[Path], target: Path) -> None:
        for path in paths:
            self.join([path])
            for name, kind in path.kinds.items():
                wanted = target.kinds.get(name)
                if wanted is not None and wanted is not kind:
                    self.write(name, Value(wanted, self.cast(self.read(name), wanted)))
            self.builder.branch(target.block)
        self.is_reached = False
