"""Names and counts as people type them."""

import functools
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, ValuesView
from decimal import Decimal, DecimalException
from typing import Generic, TypeVar

from sim.base.errors import InputError

Named = TypeVar("Named")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can be called so
_SUFFIXES = {"k": 10**3, "m": 10**6}
_FEW = 8
_PLURALS = {"s": "", "es": "", "men": "man", "ves": "f", "ies": "y", "ae": "a"}
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms to ASCII


@functools.lru_cache(maxsize=2**14)
def fold(name: str) -> str:
    """Ignore letter case, and treat space, `-` and `_` alike."""
    plain = name.strip().translate(NARROW).casefold().replace("\u2019", "'")
    return re.sub(r"[\s_\-\u2010-\u2015]+", "-", plain)


@functools.lru_cache(maxsize=2**12)
def letters(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().strip()
    return re.sub(r"^the[\s_-]|[\W_\u02bc]", "", plain) or plain


def singulars(word: str) -> list[str]:
    return [word.removesuffix(end) + stem for end, stem in _PLURALS.items() if word.endswith(end)]


def nearest(word: str, known: Iterable[str], likeness: int, most: int = 1) -> list[str]:
    """Best first. `likeness` is the least share of their letters, in percent, that must match."""
    from rapidfuzz import fuzz, process  # few commands need it

    found = process.extract(word, list(known), scorer=fuzz.ratio, limit=most, score_cutoff=likeness)
    return [name for name, _, _ in found]


class Names(Generic[Named]):
    """Things looked up by name, with suggestions for a name that is unknown."""

    def __init__(self, what: str, things: Mapping[str, Named], hint: str = "") -> None:
        self._what = what
        self._hint = hint
        self._things = dict(things)
        self._spellings = {fold(name): name for name in things}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in self._spellings

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def values(self) -> ValuesView[Named]:
        return self._things.values()

    def find(self, name: str) -> Named:
        if name not in self:
            raise InputError(f"unknown {self._what} {shorten(name)!r}. {self._mend(fold(name))}")
        return self._things[self._spellings[fold(name)]]

    def _mend(self, wanted: str) -> str:
        partial = [known for known in self._spellings if len(wanted) > 2 and wanted in known]
        if near := nearest(wanted, self._spellings, likeness=60, most=3) or partial[:3]:
            return f"Did you mean {' or '.join(self._spellings[known] for known in near)}?"
        if self._hint or len(self._things) > _FEW:
            return self._hint or "`talus list` shows what exists."
        return f"Choose from {', '.join(self._things)}."


def shorten(value: object) -> str:
    text = str(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def file_stems(labels: Iterable[str]) -> list[str]:
    """A different one for each, whatever its user called it."""
    stems: list[str] = []
    for label in labels:
        stem = re.sub(r"\W+", "-", fold(label))[:60].strip("-") or "deck"
        stem += "-" * bool(os.name == "nt" and _DEVICES.fullmatch(stem))
        stems.append(f"{stem}.{len(stems) + 1}" if stem in stems else stem)
    return stems


def parse_count(what: str, raw: object, low: int, high: int) -> int:
    """A whole number, also written 1_000_000, 1e6, 1M or 250k."""
    text = str(raw).strip().casefold()
    scale = _SUFFIXES.get(text[-1:], 1)
    try:
        count = Decimal(text if scale == 1 else text[:-1]) * scale
        if low <= count <= high and count == int(count):
            return int(count)
    except DecimalException:
        pass
    raise InputError(
        f"{what} cannot be {shorten(raw)!r}. Give a whole number from {low:,} to {high:,}."
    )
