"""What the cards did, from the engine's counts."""

from collections.abc import Iterable

from sim.ai.players import Entry
from sim.contract.capabilities import CountsCards
from sim.contract.game import Row
from sim.lab.rows import PooledNames, pooled_names
from sim.stats.totals import Tally


def card_counts(entry: Entry, total: Tally) -> list[Row]:
    game = CountsCards.of(entry.setup.game)
    rows = game.card_counts(entry.setup, total.card_counts)
    if entry.rival:
        second = game.card_counts(entry.rival.exchanged, total.second_card_counts)
        rows = [_added(row, more) for row, more in zip(rows, second, strict=True)]
    return rows


def card_use(results: Iterable[tuple[Row, Entry, Tally]]) -> list[Row]:
    """An entry for each deck with each policy. With two seats: its own cards, against everyone."""
    pooled: dict[PooledNames, Row] = {}
    for row, entry, tally in results:
        cards = card_counts(entry, tally) if tally.card_counts else []
        if cards := [card for card in cards if card.get("side") != "opponent"]:
            names = pooled_names(row)
            games = tally.games
            if earlier := pooled.get(names):
                games += earlier["games"]
                cards = [_added(*both) for both in zip(earlier["cards"], cards, strict=True)]
            pooled[names] = dict(names) | {"games": games, "cards": cards}
    return list(pooled.values())


def _added(card: Row, more: Row) -> Row:
    counts = (key for key, value in more.items() if isinstance(value, int) and key != "copies")
    return card | {key: card[key] + more[key] for key in counts}
