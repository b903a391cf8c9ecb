"""Takes the place of conftest.py where tests run on the build that users get, and proves it."""

import sys
from pathlib import Path
from typing import Annotated

import pytest

import policies
import sim
from sim.kernel.jit import compiled
from sim.kernel.structs import Array, Struct, struct


@struct
class Neighbours(Struct):
    items: Annotated[Array[int], 1]
    following: int


def item(neighbours: Neighbours, index: int) -> int:
    return neighbours.items[index]


@pytest.fixture(scope="session", autouse=True)
def _is_installed_and_unchecked():
    for package in (sim, policies):
        assert Path(package.__file__).is_relative_to(sys.prefix)
    # Plain Python and checked machine code would both raise IndexError.
    assert compiled(item)(Neighbours(following=7), 1) == 7
