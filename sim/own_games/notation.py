"""The words for cards and actions."""

from collections.abc import Sequence

from sim.contract.game import Setup
from sim.own_games.blueprint import Kind, is_card
from sim.own_games.record import part_of


def card_names(setup: Setup) -> list[str]:
    """By a card's number."""
    return ["no card", *(card.name for card in setup.cards.values())]


def action_text(kinds: Sequence[Kind], names: Sequence[str], action: int) -> str:
    kind = kinds[part_of(action, 0)]
    numbers = {part: part_of(action, place) for place, part in enumerate(kind.parts, start=1)}
    return kind.text.format_map({p: names[n] if is_card(p) else n for p, n in numbers.items()})
