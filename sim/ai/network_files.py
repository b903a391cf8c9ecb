"""Value networks as arrays and as files. Rows go by place, also in the files that users tune."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.ai.network import Network
from sim.formats.files import write_bytes
from sim.kernel.simd import LANES
from sim.kernel.structs import aligned


def rows_of(network: Any) -> NDArray[np.float32]:
    """All its weights, to read or to change."""
    return np.frombuffer(network, np.float32).reshape(-1, LANES)


def stored_rows(network: Network) -> NDArray[np.float16]:
    return rows_of(network).astype(np.float16)


def network_from(rows: NDArray[Any]) -> Network:
    network = aligned(Network)
    if rows.shape != rows_of(network).shape or not np.isfinite(rows).all():
        raise ValueError("not the rows of a value network")
    rows_of(network)[:] = rows
    return network


def read_network(path: Path) -> Network:
    with np.load(path) as file:
        return network_from(file["rows"])


def write_network(path: Path, network: Network) -> None:
    data = io.BytesIO()
    np.savez_compressed(data, rows=stored_rows(network))
    write_bytes(path, data.getvalue())
