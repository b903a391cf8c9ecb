"""When two cards are alike: in class, range and mechanisms, whatever their names and numbers."""

import functools
from collections.abc import Hashable

from policies.shipped import Lookalikes
from sim.formats.files import Record
from sim.games.summoner_wars.abilities.numbers import NUMBERS
from sim.games.summoner_wars.catalog import CardFacts, built_in

_NAMES = ("faction", "name", "ability", "counter", "marker")


def _bare(part: object) -> Hashable:
    """Of a name or a number, only that there is one."""
    if isinstance(part, tuple):
        return tuple(map(_bare, part))
    if not isinstance(part, Record):
        return part
    given = ((key, value) for key, value in vars(part).items() if value not in (None, (), ""))
    return tuple((k, True if k in _NAMES or k in NUMBERS else _bare(v)) for k, v in given)


@functools.lru_cache(maxsize=1024)
def _kind(card: CardFacts) -> Hashable:
    return card.rank, card.range, card.wall, _bare(card.mechanisms)


@functools.cache
def lookalikes() -> Lookalikes:
    cards = built_in().all_cards()
    return Lookalikes(cards, _kind, lambda card: (card.attack, card.life, card.cost))
