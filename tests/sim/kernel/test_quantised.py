"""Fixed-point rows give the same bits in Python, on this processor and on the plainest one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import fixed_sums
import pytest
from fixed_sums import add_to_total, totals

from sim.kernel.jit import compiled

HALF = 2**14
# A total, a row, and the total after half the row is added: halves round up, and sums stop short.
CASES = [(0, 3, 2), (0, -3, -1), (10, 100, 60), (32_000, 32_767, 32_767), (-32_000, -9999, -32_768)]
CASES += [(lane, 2 * lane, 2 * lane) for lane in range(64 - len(CASES))]
TOTAL, ROW, WANTED = map(list, zip(*CASES, strict=True))


@pytest.mark.parametrize("prepare", [compiled, lambda plain: plain], ids=["compiled", "plain"])
def test_a_share_is_rounded_and_a_sum_saturates(prepare):
    assert totals(prepare(add_to_total), TOTAL, ROW, HALF) == WANTED


@pytest.mark.slow
def test_so_it_is_without_vector_extensions(tmp_path):
    plainest = {"NUMBA_CPU_NAME": "generic", "TALUS_CACHE_DIR": str(tmp_path)}
    program = "import fixed_sums; fixed_sums.main()"
    printed = subprocess.check_output(
        [sys.executable, "-c", program, json.dumps([TOTAL, ROW, HALF])],
        cwd=Path(fixed_sums.__file__).parent,
        env=os.environ | plainest,
    )
    assert json.loads(printed) == WANTED
