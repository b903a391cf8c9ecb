"""Networks as arrays and as files. Only shipped ones exist, so the format is not public."""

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


def read_network(path: Path) -> Network:
    network = aligned(Network)
    with np.load(path) as file:
        rows_of(network)[:] = file["rows"]
    return network


def write_network(path: Path, network: Network) -> None:
    data = io.BytesIO()
    np.savez_compressed(data, rows=rows_of(network).astype(np.float16))
    write_bytes(path, data.getvalue())
