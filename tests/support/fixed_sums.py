"""Prints one compiled sum in fixed point, for a test to compare between processors."""

import json
import sys

from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.quantised import QuantisedRow, add_share, load_quantised, store_quantised
from sim.kernel.structs import Struct, struct


@struct
class Rows(Struct):
    total: QuantisedRow
    row: QuantisedRow


@kernel
def add_to_total(rows: Rows, share: int) -> None:
    store_quantised(
        rows.total, add_share(load_quantised(rows.total), load_quantised(rows.row), share)
    )


def totals(add, total, row, share):
    rows = Rows()
    rows.total[:], rows.row[:] = total, row
    add(rows, share)
    return list(rows.total)


def main():
    print(json.dumps(totals(compiled(add_to_total), *json.loads(sys.argv[1]))))
