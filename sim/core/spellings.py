"""Cards' names as people write them in a deck list."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Generic, Protocol, TypeVar

from sim.core.names import Names

_PLURALS = {"s": "", "es": "", "men": "man", "ves": "f", "ies": "y", "ae": "a"}
_ALIKE = 0.8


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def faction(self) -> str: ...


Card = TypeVar("Card", bound=_Named)


def letters(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().strip()
    return re.sub(r"^the[\s_-]|[\W_\u02bc]", "", plain) or plain


def singulars(word: str) -> list[str]:
    return [word.removesuffix(end) + stem for end, stem in _PLURALS.items() if word.endswith(end)]


class Spellings(Generic[Card]):
    def __init__(self, cards: Iterable[Card], factions: Names[Any]) -> None:
        self.factions = factions
        self._cards: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            self._cards[letters(card.name)].append(card)

    def needs_count(self, card: Card) -> bool:
        """If not, a row of a table that gives it none means one copy."""
        return True

    def matches(self, name: str) -> list[Card]:
        """Every card that a name can mean, in the singular or the plural."""
        faction, _, short_name = name.rpartition("/")
        word = letters(short_name)
        for form in (word, *singulars(word)):
            cards = self._cards.get(form, [])
            if cards := [c for c in cards if letters(faction) in ("", letters(c.faction))]:
                return [card for card in cards if card.name == short_name.strip()] or cards
        return []

    def is_misspelt(self, text: str) -> bool:
        """Whether text that names no card was meant to."""
        word = letters(text.rpartition("/")[2])[:200]
        return bool(difflib.get_close_matches(word, self._cards, 1, _ALIKE))
