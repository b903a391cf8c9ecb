from hypothesis import given
from hypothesis import strategies as st

from sim.kernel.chance import derive, uniform_below
from sim.kernel.jit import compiled

WORDS = st.integers(-(2**63), 2**63 - 1)


def test_derive_is_the_splitmix64_finaliser():
    """The generator's published first output for seed 0 finalises the golden-ratio constant."""
    assert derive(0, ~1) % 2**64 == 0xE220A8397B1DCDAF


@given(WORDS, WORDS, st.integers(1, 4096))
def test_python_and_machine_code_agree(key, label, bound):
    assert compiled(derive)(key, label) == derive(key, label)
    assert compiled(uniform_below)(key, bound) == uniform_below(key, bound) < bound


def test_the_few_keys_that_would_bias_a_die_are_drawn_again():
    """2**32 leaves 4 over when shared among six faces, and key 0 is one of those."""
    assert uniform_below(0, 6) == uniform_below(derive(0, 0), 6) != 0
