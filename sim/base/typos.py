"""Tells a mistyped name from a new one, where a file may give either."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from sim.base.errors import InputError
from sim.base.limits import MOST_NAMED
from sim.base.names import fold, letters, nearest, singulars

_SHORTEST = 4  # below that, any two names are alike
_WORTH_A_LOOK, _ALIKE = 70, 88  # percent
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_EDITION = re.compile(r"(\d{1,9}|-[a-z]|-[ivx]{2,4}|\+)$")  # as in Fireball 2, or Archer B


def meant_by(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one misses only by a typo, unless it is known itself."""
    by_letters = {}
    for other in known:
        if fold(other) == fold(name):
            return None
        by_letters[_bare(other)] = other
    near = nearest(_bare(name), by_letters, _WORTH_A_LOOK, most=5)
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
    from rapidfuzz.distance import OSA  # few commands need it

    if _EDITION.findall(fold(name)) != _EDITION.findall(fold(other)):
        return False
    own, known = _bare(name), _bare(other)
    if min(len(own), len(known)) < _SHORTEST:
        return own == known
    forms = ((a, b) for a in (own, *singulars(own)) for b in (known, *singulars(known)))
    # One edit is a letter more, less or changed, or two exchanged.
    return any(OSA.distance(a, b) <= 1 for a, b in forms) or bool(nearest(own, [known], _ALIKE))
