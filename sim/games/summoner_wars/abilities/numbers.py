"""The numbers inside an ability: their ranges, their names as knobs, and changing them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from sim.formats.files import Record

Node = TypeVar("Node")


class Number(NamedTuple):
    low: int
    high: int
    meaning: str


# Every number in an ability has one of these keys, and each becomes a knob of its card.
NUMBERS = {
    "at_least": Number(1, 20, "the fewest cards that must fit"),
    "attacks": Number(0, 20, "units that may attack"),
    "bonus": Number(0, 6, "what each die reads higher"),
    "cards": Number(0, 20, "its number of cards"),
    "counters": Number(0, 20, "its number of counters"),
    "dice": Number(0, 20, "dice that it adds or cancels"),
    "discount": Number(0, 30, "magic that it saves"),
    "divided_by": Number(1, 20, "how many are needed for each point"),
    "every_turns": Number(1, 50, "the turns from one time to the next"),
    "face": Number(1, 6, "the face that a die is turned to"),
    "gain": Number(0, 15, "magic that it gives"),
    "hits": Number(0, 20, "extra hits for each high die"),
    "life": Number(0, 20, "life that it adds or takes"),
    "magic": Number(0, 30, "magic that it costs to use"),
    "max_cards": Number(0, 60, "the most cards in the pile"),
    "max_cost": Number(0, 30, "the highest summon cost that it applies to"),
    "max_counters": Number(0, 50, "the most counters"),
    "max_magic": Number(0, 60, "the most magic held"),
    "max_specials": Number(0, 20, "the most specials rolled"),
    "max_steps": Number(0, 12, "the most spaces moved this turn"),
    "max_turn": Number(1, 999, "the last turn"),
    "min_beneath": Number(0, 20, "the fewest cards beneath"),
    "min_cards": Number(0, 60, "the fewest cards in the pile"),
    "min_counters": Number(0, 50, "the fewest counters"),
    "min_dealt": Number(0, 30, "the fewest wounds that the attack must deal"),
    "min_die": Number(1, 7, "the face that a die must show"),
    "min_hand": Number(0, 20, "the fewest cards in hand"),
    "min_life": Number(0, 50, "the least life left"),
    "min_magic": Number(0, 60, "the least magic held"),
    "min_phase_steps": Number(0, 12, "the fewest spaces moved in the movement phase"),
    "min_run": Number(0, 12, "the fewest spaces moved in a straight line"),
    "min_specials": Number(0, 20, "the fewest specials rolled"),
    "min_turn": Number(1, 999, "the first turn"),
    "min_wounds": Number(0, 50, "the fewest wounds"),
    "most": Number(0, 30, "its cap"),
    "moves": Number(0, 20, "extra units that may move"),
    "penalty": Number(0, 6, "what a die is lowered by"),
    "roll": Number(1, 7, "the lowest face that counts (7: none does)"),
    "spaces": Number(0, 12, "its number of spaces"),
    "specials": Number(0, 20, "the specials that its roll needs"),
    "spend": Number(0, 20, "boosts that it costs to use"),
    "tax": Number(0, 30, "magic that it adds to a price"),
    "times": Number(1, 20, "cards that it acts on, at most"),
    "turns": Number(1, 50, "the turns that its gift lasts"),
    "within": Number(1, 12, "how many spaces it reaches"),
    "wounds": Number(0, 30, "its number of wounds"),
}


def parts_of(node: Any) -> Iterator[Record]:
    """Every table inside an ability, outermost first."""
    if isinstance(node, tuple):
        for item in node:
            yield from parts_of(item)
    elif isinstance(node, Record):
        yield node
        for value in vars(node).values():
            if value:
                yield from parts_of(value)


def numbers_of(ability: tuple[Record, ...]) -> dict[tuple[str, int], str]:
    """A name for each number in an ability: its key, counted if the key has several values."""
    names: dict[tuple[str, int], str] = {}
    for part in parts_of(ability):
        for key, value in vars(part).items():
            if key in NUMBERS and isinstance(value, int):
                earlier = sum(known == key for known, _ in names)
                names.setdefault((key, value), f"{key}_{earlier + 1}" if earlier else key)
    return names


def with_numbers(node: Node, new_value: Callable[[str, int], int]) -> Node:
    """A copy of an ability with each number replaced."""
    if isinstance(node, tuple):
        return tuple(with_numbers(item, new_value) for item in node)  # type: ignore[return-value]
    if not isinstance(node, Record):
        return node
    return node.model_copy(
        update={
            key: new_value(key, value)
            if key in NUMBERS and isinstance(value, int)
            else with_numbers(value, new_value)
            for key, value in node
        }
    )


def shape_of(node: Node) -> Node:
    """An ability apart from its numbers, which knobs may change."""
    return with_numbers(node, lambda key, value: 1)
