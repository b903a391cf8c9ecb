"""Counter-based random numbers: a value depends on its key alone, never on earlier draws."""

from sim.kernel.kernels import kernel
from sim.kernel.primitives import wrapping_product

# The multipliers of the SplitMix64 finaliser and the golden-ratio increment, as signed words.
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MULTIPLIER = 0x94D049BB133111EB - 2**64
_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_HALF_WORD = 2**32
_MOST_REDRAWS = 64


@kernel
def _fold(word: int, shift: int) -> int:
    return word ^ ((word >> shift) & ((1 << (64 - shift)) - 1))


@kernel
def derive(key: int, label: int) -> int:
    """An independent key for each label under a key."""
    word = key ^ wrapping_product(~label, _GOLDEN)
    word = wrapping_product(_fold(word, 30), _FIRST_MULTIPLIER)
    word = wrapping_product(_fold(word, 27), _SECOND_MULTIPLIER)
    return _fold(word, 31)


@kernel
def game_key(seed: int, index: int) -> int:
    """The key from which all the luck of one game derives."""
    return derive(derive(0, seed), index)


@kernel
def uniform_below(key: int, bound: int) -> int:
    """A number from 0 to bound - 1, without bias (Lemire's multiply and reject)."""
    scaled = (key & (_HALF_WORD - 1)) * bound
    for redraw in range(_MOST_REDRAWS):
        leftover = scaled & (_HALF_WORD - 1)
        if leftover >= bound or leftover >= _HALF_WORD % bound:
            break
        scaled = (derive(key, redraw) & (_HALF_WORD - 1)) * bound
    return scaled >> 32
