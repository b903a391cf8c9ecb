import numpy as np
import pytest

from sim.training.twin_fit import agreed


@pytest.mark.parametrize(
    ("one", "other", "kept"),
    [
        pytest.param([2, -1], [2, -1], [2, -1], id="the same change is kept whole"),
        pytest.param([1, 0], [3, 0], [1.5, 0], id="a mean of 2 is shrunk by 1 x 3 / 2 x 2"),
        pytest.param([1, 2], [-1, -2], [0, 0], id="opposites"),
        pytest.param([1, 0], [-3, 0], [0, 0], id="the larger of two opposites"),
        pytest.param([1, 0], [0, 1], [0, 0], id="unrelated"),
        pytest.param([5, 5], [0, 0], [0, 0], id="only one twin met it"),
        pytest.param([0, 0], [0, 0], [0, 0], id="neither did"),
    ],
)
def test_each_row_keeps_what_both_twins_found(one, other, kept):
    shared = [4, 4]  # another row, which must lend this one nothing
    changes = (np.array([row, shared], np.float32) for row in (one, other))
    assert agreed(*changes).tolist() == [kept, shared]
