"""A pool of cards: the built-in ones, and perhaps a user's."""

import functools
import tomllib
from collections.abc import Iterable
from pathlib import Path

from sim.base.names import Names
from sim.contract.game import BLANK
from sim.games.eternal.schema import CardFacts

BLANK_CARD = CardFacts.model_validate({"name": BLANK, "type": "basic"})
ANY_STARTER = CardFacts.model_validate({"name": "Starter Unit", "type": "basic"})
"""In a deck: the place of the starter unit that is picked for each game (E6)."""


class Catalog:
    def __init__(self, cards: Iterable[CardFacts]) -> None:
        self.cards = tuple(cards)
        hint = "`talus list cards --game eternal` shows what exists."
        every = (*self.cards, BLANK_CARD, ANY_STARTER)
        self.names = Names("card", {card.name: card for card in every}, hint)

    def in_pool(self, pool: str) -> list[CardFacts]:
        return [card for card in self.cards if card.pool == pool]


@functools.cache
def built_in() -> Catalog:
    """Each file gives the basis of all its cards."""
    folder = Path(__file__).parent / "cards"
    files = (tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.toml")))
    return Catalog(
        CardFacts.model_validate(card | {"basis": file["basis"]})
        for file in files
        for card in file["card"]
    )
