"""A compiled kernel does what Python does with the same text, or is refused with its line."""

import importlib
import itertools
import sys
from enum import IntEnum

import numba
import pytest

from sim.base.errors import InputError
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.switches import switch, switched_on

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is lowered")
PAIRS = list(itertools.product((-7, -1, 0, 1, 2, 9), repeat=2))


class Colour(IntEnum):
    RED = 1
    BLUE = 2


@kernel
def _both(a: int, b: int) -> tuple[int, float]:
    return a + b, a / 4


def operators(a: int, b: int) -> float:
    divisor = b or 3
    return a // divisor * 1000 + a % divisor * 100 + (a >> 1) + (a ^ ~b) + a / divisor - abs(-b)


def short_circuits(a: int, b: int) -> int:
    return (a and b) * 100 + (a or b or 5) * 10 + (not a) + (b != 0 and a // b > 0)


def chains(a: int, b: int) -> int:
    inside = -1 <= a < b <= 2
    return inside + 2 * (a in (Colour.RED, Colour.BLUE)) + 4 * (b not in (0, a))


def a_loop_widens_its_sum(a: int, b: int) -> float:
    total = 0
    for outer in range(a):
        before = total
        for inner in range(b):
            total += 0.25 * inner + before
        total -= outer
    return total


def a_branch_widens(a: int, b: int) -> float:
    value = a > 0
    if b > 1:
        value = 0.5
    elif b < 0:
        value = b
    return value + (1 if a else 0.125)


def jumps(a: int, b: int) -> int:
    total = 0
    for outer in range(12, a, -2):
        if outer == 8:
            continue
        inner = 0
        while True:
            inner += 1
            if inner > b:
                break
            total += inner
        if total > 100:
            return -outer
    return total


def a_loops_variable_lives_on(a: int, b: int) -> int:
    for place in range(abs(a) + 1):
        last = place * b
    return last + place


def unpacking(a: int, b: int) -> float:
    a, b = b, a - b
    whole, part = _both(a, b)
    for each in (a, b, whole):
        part = max(part, min(each, 3))
    return part + _both(b, a)[0]


@pytest.mark.parametrize(
    "entry",
    [
        operators,
        short_circuits,
        chains,
        a_loop_widens_its_sum,
        a_branch_widens,
        jumps,
        a_loops_variable_lives_on,
        unpacking,
    ],
)
def test_it_means_what_it_means_in_python(entry):
    machine = compiled(entry)
    assert [machine(*pair) for pair in PAIRS] == [entry(*pair) for pair in PAIRS]


@kernel
def _checked(a: int) -> int:
    if a < 0:
        raise ValueError("below nought")
    return a


def two_calls_deep(a: int) -> int:
    return _both(_checked(a), 1)[0]


def test_an_error_passes_through_its_callers():
    assert compiled(two_calls_deep)(2) == 3
    with pytest.raises(ValueError, match="below nought"):
        compiled(two_calls_deep)(-2)


@switch
def _is_large(a: int) -> bool:
    return a > 100


def switched(a: int) -> int:
    return 1 if _is_large(a) else 2


def ruled_out(a: int) -> int:
    if a and _is_large(a):
        return len([a])
    return 3


def test_a_switch_is_fixed_by_the_entry_point():
    assert [switched(0), switched(200)] == [2, 1]
    assert [compiled(switched)(a) for a in (0, 200)] == [2, 2]
    assert [compiled(switched_on(switched))(a) for a in (0, 200)] == [1, 1]


def test_what_a_switch_rules_out_is_not_compiled():
    assert compiled(ruled_out)(200) == 3
    with pytest.raises(TypeError, match=r"cannot hold `\[a\]`"):
        compiled(switched_on(ruled_out))


def loop_with_else(a: int) -> int:
    for _ in range(a):
        pass
    else:
        return 1


def keyword(a: int) -> int:
    return _checked(a=a)


def two_types(a: int) -> int:
    value = (a, a) if a else a
    return value


def wrong_result(a: int) -> int:
    return a, a


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (loop_with_else, "cannot hold `for"),
        (keyword, r"cannot hold `_checked\(a=a\)`"),
        (two_types, "different types"),
        (wrong_result, "is no int64"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(entry, cause):
    line = entry.__code__.co_firstlineno + 1
    with pytest.raises(TypeError, match=rf"(?s){cause}.*test_lowering.py:{line}\b"):
        compiled(entry)


def test_a_source_that_was_edited_after_its_import_is_not_compiled(tmp_path, monkeypatch):
    source = tmp_path / "edited_kernel.py"
    source.write_text("def entry(a: int) -> int:\n    return a + 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("TALUS_CACHE_DIR", str(tmp_path))
    entry = importlib.import_module("edited_kernel").entry
    del sys.modules["edited_kernel"]
    source.write_text("def entry(a: int) -> int:\n    return a + 2\n")
    with pytest.raises(InputError, match="has changed since Talus started"):
        compiled(entry)
