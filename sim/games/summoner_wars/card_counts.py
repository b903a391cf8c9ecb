"""Turns the engine's counts for each slot into a row for each card."""

from collections.abc import Sequence

from sim.contract.game import Row, Setup
from sim.games.summoner_wars.engine.counts import Count
from sim.games.summoner_wars.engine.state import COUNTS, NOBODY


def card_counts(setup: Setup, counts: Sequence[int]) -> list[Row]:
    """A card counts for the side whose deck it came from, whoever controls it."""
    rows: dict[tuple[int, str], Row] = {}
    for slot, card in setup.cards.items():
        owner = setup.record.printed[slot].owner
        if owner == NOBODY:
            continue
        side, home = ("player", setup.faction) if owner == setup.seat else _other_side(setup)
        names = {"card": card.name_in(home), "ability": card.ability}
        blank = {"side": side, **names, "copies": 0}
        row = rows.setdefault((owner, card.full_name), blank)
        row["copies"] += 1
        for what in Count:
            key = what.name.lower()
            row[key] = row.get(key, 0) + counts[slot * COUNTS + what]
    return sorted(rows.values(), key=lambda row: row["side"] != "player")


def _other_side(setup: Setup) -> tuple[str, str]:
    if setup.opponent:
        return "opponent", setup.opponent.faction
    return "horde", setup.variant.cards.horde_faction().name
