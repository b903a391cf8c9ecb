"""The words for cards and actions."""

from collections.abc import Callable, Sequence

from sim.contract.game import Setup
from sim.own_games.blueprint import Kind, is_card
from sim.own_games.record import part_of


def card_names(setup: Setup) -> list[str]:
    """By a card's number."""
    return ["no card", *(card.name for card in setup.cards.values())]


def action_text(
    kinds: Sequence[Kind],
    names: Sequence[str],
    action: int,
    shows: Callable[[bool, int], bool] | None = None,
) -> str:
    """`shows` is asked of each part, with whether it is a card, if it may be told."""
    kind, words = kinds[part_of(action, 0)], dict[str, object]()
    for place, part in enumerate(kind.parts, start=1):
        number = part_of(action, place)
        if shows and not shows(is_card(part), number):
            words[part] = "a card" if is_card(part) else "?"
        else:
            words[part] = names[number] if is_card(part) else number
    return kind.text.format_map(words)
