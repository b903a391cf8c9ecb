"""A two-player set-up that takes little memory, since a matrix of matchups keeps thousands."""

import copy
import functools
import zlib
from typing import Any, Self

from sim.contract.game import Setup


class _Packed:
    def __init__(self, record: Any) -> None:
        self.kind, self.data = type(record), zlib.compress(record, 1)


@functools.lru_cache(maxsize=16)
def _unpacked(packed: _Packed) -> Any:
    return packed.kind.from_buffer_copy(zlib.decompress(packed.data))


class Pairing(Setup):
    _packed: _Packed

    @property
    def record(self) -> Any:
        return _unpacked(self._packed)

    @record.setter
    def record(self, record: Any) -> None:
        vars(self)["_packed"] = _Packed(record)

    @property
    def anchor(self) -> object:
        return self._packed

    def other_side(self) -> Self:
        other = copy.copy(self)  # `replace` would pack the record again
        vars(other).update(deck=self.opponent, opponent=self.deck, seat=1 - self.seat)
        return other
