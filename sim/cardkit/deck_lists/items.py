"""A card's name with its count, as a deck file of any format gives them, and the deck they make."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from sim.base.errors import InputError
from sim.base.limits import MOST_COPIES
from sim.base.names import shorten
from sim.contract.game import Deck
from sim.formats.grids import plain_number

_COUNT = re.compile(r"[x\u00d7*]?\s*(-?\d+(?:[.,]\d+)?)\s*[x\u00d7*]?", re.IGNORECASE)


def whole_number(text: str) -> int | None:
    """Of `7`, `7x`, `x7` or `7.0`."""
    number = _COUNT.fullmatch(text)
    digits = plain_number(number[1] if number else text)
    return int(digits) if re.fullmatch(r"\d{1,4}", digits) else None


class Item(NamedTuple):
    place: str
    name: str
    count_text: str = ""  # none means one copy

    @property
    def copies(self) -> int:
        number = whole_number(self.count_text or "1")
        if number is None or number > MOST_COPIES:
            raise InputError(
                f"{shorten(self.count_text)!r} is no count of {shorten(self.name)}. "
                f"Give a whole number from 0 to {MOST_COPIES}."
            )
        return number


def _as_pairs(cards: object) -> object:
    if isinstance(cards, dict):
        return [(name, str(count) or '""') for name, count in cards.items()]
    names = [cards] if isinstance(cards, str) else cards
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("give a list of names, or counts such as { Scout = 6 }.")
    return [(name, "1") for name in names]


CardCounts = Annotated[list[tuple[str, str]], BeforeValidator(_as_pairs)]


class Built(NamedTuple):
    deck: Deck
    notes: Sequence[str] = ()  # on the cards that the game added
    sizes: Collection[int] = ()  # besides its number of cards, what its total may be


Builder = Callable[[Sequence[Item], Sequence[Item]], Built]
"""Takes the cards in the deck, and those taken out. An illegal deck is no error."""
