"""Cards' names as people write them in a deck list."""

import difflib
import re
import unicodedata
from collections import defaultdict

from sim.core.errors import InputError
from sim.core.names import Names
from sim.games.summoner_wars.catalog import MERCENARIES, WALL, CardFacts, Catalog, Faction

_PLURALS = {"s": "", "es": "", "men": "man", "ves": "f", "ies": "y", "ae": "a"}
_ALIKE = 0.8


def _letters(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().strip()
    return re.sub(r"^the[\s_-]|[\W_\u02bc]", "", plain) or plain


class Spellings:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._cards: dict[str, list[CardFacts]] = defaultdict(list)
        for card in [*catalog.all_cards(), WALL]:
            self._cards[_letters(card.name)].append(card)

    def matches(self, name: str) -> list[CardFacts]:
        """Every card that a name can mean, in the singular or the plural."""
        faction, _, short_name = name.rpartition("/")
        word = _letters(short_name)
        singulars = [word.removesuffix(e) + s for e, s in _PLURALS.items() if word.endswith(e)]
        for form in (word, *singulars):
            cards = self._cards.get(form, [])
            if cards := [c for c in cards if _letters(faction) in ("", _letters(c.faction))]:
                return [card for card in cards if card.name == short_name.strip()] or cards
        return []

    def is_misspelt(self, text: str) -> bool:
        """Whether text that names no card was meant to."""
        word = _letters(text.rpartition("/")[2])[:200]
        return bool(difflib.get_close_matches(word, self._cards, 1, _ALIKE))

    def find(self, name: str, faction: Faction) -> CardFacts:
        """In the deck's faction, then among the mercenaries, then anywhere."""
        cards = self.matches(name)
        for home in (faction.name, MERCENARIES):
            for card in cards:
                if card.faction == home:
                    return card
        if len(cards) > 1:
            raise InputError(
                f"no {faction.name} card is called {cards[0].name}, and several others are. "
                f"Write {' or '.join(card.full_name for card in cards)}."
            )
        if cards:
            return cards[0]
        if "/" in name:
            return self.catalog.find_card(name)
        every = {card.name: card for card in self.catalog.all_cards()}
        hint = "`talus list cards` shows what exists; --card-file adds your own."
        return Names("card", every, hint).find(name)
