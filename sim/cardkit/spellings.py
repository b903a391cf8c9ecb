"""Cards' names as people write them in a deck list."""

import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, Generic, Protocol, TypeVar

from sim.base.names import Names, letters, nearest, singulars

_ALIKE = 80  # percent
_SHORT_FORMS = {"mercenaries": ("merc", "mercs")}


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def faction(self) -> str: ...


Card = TypeVar("Card", bound=_Named)


def _forms(name: str) -> set[str]:
    return {letters(name), *singulars(letters(name))}


class Spellings(Generic[Card]):
    """A game's cards by their names, with what a reader of lists must know of each."""

    needed_groups: frozenset[str] = frozenset()  # those of `groups` that every deck has cards of

    def __init__(self, cards: Iterable[Card], factions: Names[Any]) -> None:
        self.factions = factions
        self._cards: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            self._cards[letters(card.name)].append(card)
        self._sorted = sorted(self._cards)
        every = [card for cards in self._cards.values() for card in cards]
        self._words = {letters(word) for card in every for word in card.name.split()}
        self.first_marks = {card.name[:1] for card in every}
        self._full_names: set[str] = set()
        self._factions: dict[str, set[str]] = defaultdict(set)
        for faction in {*factions, *(card.faction for card in every)} - {""}:
            *others, last = faction.split() or [faction]
            initials = "".join(word[0] for word in (*others, last)).casefold() if others else ""
            whole = {*_forms(faction), *_SHORT_FORMS.get(letters(faction), ())}
            self._full_names |= whole
            for form in {*whole, *_forms(last), initials} - {""}:
                self._factions[form].add(faction)

    def needs_count(self, card: Card) -> bool:
        """If not, a row of a table that gives it none means one copy."""
        return True

    def is_single(self, card: Card) -> bool:
        """Whether no legal deck holds two."""
        return False

    def is_leader(self, card: Card) -> bool:
        """Whether it is of the class that every deck has one of, and that a title may name."""
        return False

    def groups(self, card: Card) -> set[str]:
        """The classes that a list may put it under, such as `champion`."""
        return set()

    def known(self) -> Names[str]:
        """For the suggestions after a name that matches none."""
        names = (card.name for cards in self._cards.values() for card in cards)
        return Names("card", {name: name for name in names})

    def any_single(self, name: str) -> bool:
        return any(map(self.is_single, self.matches(name)))

    def has_word(self, word: str) -> bool:
        return not _forms(word).isdisjoint(self._words)

    def starts_a_name(self, text: str) -> bool:
        start = letters(text)
        at = bisect.bisect_left(self._sorted, start)
        is_empty = start == "the" or not any(map(str.isalnum, start))
        return is_empty or any(name.startswith(start) for name in self._sorted[at : at + 1])

    def is_faction(self, text: str) -> bool:
        return letters(text) in self._full_names

    def factions_called(self, text: str) -> Collection[str]:
        """Also in the singular, by initials or by the last word: Phoenix Elf, PE, Elves."""
        return self._factions.get(letters(text), ())

    def qualified(self, name: str, factions: Collection[str]) -> str:
        """The name of that card of these factions, if they have one."""
        cards = self.matches(name)
        own = [card for card in cards if card.faction in factions]
        if len(own) == 1 and cards[1:]:
            return f"{own[0].faction}/{own[0].name}"
        return name if own else ""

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
        return bool(nearest(letters(text.rpartition("/")[2]), self._cards, _ALIKE))
