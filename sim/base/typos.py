"""Tells a mistyped name from a new one, where a file may give either."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable

from sim.base.errors import InputError
from sim.base.limits import MOST_NAMED
from sim.base.names import fold, letters, singulars

_SHORTEST = 4  # below that, any two names are alike
_WORTH_A_LOOK, _ALIKE = 0.7, 0.88
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_EDITION = re.compile(r"(\d{1,9}|-[a-z]|-[ivx]{2,4}|\+)$")  # as in Fireball 2, or Archer B


def meant_by(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one misses only by a typo, unless it is known itself."""
    by_letters = {}
    for other in known:
        if fold(other) == fold(name):
            return None
        by_letters[_bare(other)] = other
    near = difflib.get_close_matches(_bare(name), by_letters, 5, _WORTH_A_LOOK)
    return next((by_letters[each] for each in near if _is_typo(name, by_letters[each])), None)


def check_faction(name: str, known: Collection[str]) -> None:
    if len(known) >= MOST_NAMED and name not in known:
        raise InputError(f"more than {MOST_NAMED} factions. Is it the right column?")
    if meant := meant_by(name, known):
        raise InputError(
            f"unknown faction {name!r}. Did you mean {meant}? "
            "A new faction needs a name that differs more."
        )


def check_card(name: str, known: Iterable[str], in_file: Iterable[str]) -> None:
    """Real cards can be as alike as Reaver and Reaper, so a file that holds both is believed."""
    meant = meant_by(name, known)
    if meant and fold(meant) not in map(fold, in_file):
        raise InputError(
            f"unknown card {name!r}. Did you mean {meant}? "
            f"If it is a new card, rename it, or put {meant} in this file too."
        )


def _bare(name: str) -> str:
    """Without accents either."""
    return letters(unicodedata.normalize("NFD", name[:200]).translate(_ACCENTS))


def _is_typo(name: str, other: str) -> bool:
    if _EDITION.findall(fold(name)) != _EDITION.findall(fold(other)):
        return False
    own, known = _bare(name), _bare(other)
    if min(len(own), len(known)) < _SHORTEST:
        return own == known
    forms = ((a, b) for a in (own, *singulars(own)) for b in (known, *singulars(known)))
    is_alike = difflib.SequenceMatcher(None, own, known).ratio() >= _ALIKE
    return is_alike or any(_is_one_key_off(*pair) for pair in forms)


def _is_one_key_off(one: str, other: str) -> bool:
    """At most a letter more, less or changed, or two exchanged."""
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None:
        return abs(len(one) - len(other)) <= 1
    a, b = one[same:], other[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
