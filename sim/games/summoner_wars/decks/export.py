"""Writes a deck as a file to edit. Events and walls follow from the summoner, and are left out."""

from collections import Counter

from sim.cardkit.deck_export import exported
from sim.contract.game import RETAIL, Deck
from sim.formats.files import inline_toml


def deck_bytes(deck: Deck, suffix: str) -> bytes:
    counts = Counter(card.name_in(deck.faction) for card in deck.cards if card.is_unit)
    return exported(counts, suffix, lambda: _toml(deck))


def _toml(deck: Deck) -> str:
    def names(rank: str) -> list[str]:
        return [card.name_in(deck.faction) for card in deck.cards if card.rank == rank]

    table = {
        "name": f"My {deck.faction}" if deck.name == RETAIL else deck.name,
        "summoner": names("summoner")[0],
        "champions": names("champion"),
        "mutations": names("mutation"),
        "commons": Counter(names("common")),
    }
    notes = [f"# Retail {part}: {basis}, not sourced.\n" for part, basis in deck.doubts.items()]
    return "".join(notes + [f"{k} = {inline_toml(value)}\n" for k, value in table.items() if value])
