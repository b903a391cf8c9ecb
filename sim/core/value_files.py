"""Networks as arrays and as files. Only shipped ones exist, so the format is not public."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.core.files import write_bytes
from sim.core.lanes import LANES
from sim.core.structs import size_of
from sim.core.values import Network

_CACHE_LINE = 64


def blank_network() -> Network:
    """Aligned, since a row that straddles cache lines loads at half the speed."""
    room = np.zeros(size_of(Network) + _CACHE_LINE, np.uint8)
    return Network.from_buffer(room, -room.ctypes.data % _CACHE_LINE)  # type: ignore[attr-defined, no-any-return]


def rows_of(network: Any) -> NDArray[np.float32]:
    """All its weights, to read or to change."""
    return np.frombuffer(network, np.float32).reshape(-1, LANES)


def read_network(path: Path) -> Network:
    network = blank_network()
    with np.load(path) as file:
        rows_of(network)[:] = file["rows"]
    return network


def write_network(path: Path, network: Network) -> None:
    data = io.BytesIO()
    np.savez_compressed(data, rows=rows_of(network).astype(np.float16))
    write_bytes(path, data.getvalue())
