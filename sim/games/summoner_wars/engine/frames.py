"""The stack of work in progress. The top frame runs until it asks, pushes another, or ends."""

from sim.base.errors import RunawayError
from sim.games.summoner_wars.engine.state import (
    CARD_SLOTS,
    CARDS_A_WORD,
    MOST_FRAMES,
    Card,
    Frame,
    Game,
    Side,
)
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, copy_bytes, count_bits
from sim.kernel.structs import size_of

_FRAME_BYTES = size_of(Frame)
_SEEN_BYTES = size_of(Frame().seen)


@kernel
def reset(frame: Frame, operation: int, card: Card, other: Card, side: Side) -> None:
    clear_bytes(frame, _FRAME_BYTES)
    frame.operation = operation
    frame.card = card
    frame.other = other
    frame.side = side


@kernel
def push(game: Game, operation: int, card: Card, other: Card, side: Side) -> Frame:
    if game.depth == MOST_FRAMES:
        raise RunawayError("abilities set each other off too deeply")
    frame = game.frames[game.depth]
    game.depth += 1
    reset(frame, operation, card, other, side)
    return frame


@kernel
def pop(game: Game) -> None:
    """End the top frame. The next push overwrites it, so read its fields first."""
    game.depth -= 1


@kernel
def top_frame(game: Game) -> Frame:
    return game.frames[game.depth - 1]


@kernel
def copy_frame(target: Frame, source: Frame) -> None:
    copy_bytes(target, source, _FRAME_BYTES)


@kernel
def was_seen(frame: Frame, card: Card) -> bool:
    return frame.seen[card // CARDS_A_WORD] >> card % CARDS_A_WORD & 1 != 0


@kernel
def mark_seen(frame: Frame, card: Card) -> None:
    frame.seen[card // CARDS_A_WORD] |= 1 << card % CARDS_A_WORD


@kernel
def unmark_seen(frame: Frame, card: Card) -> None:
    frame.seen[card // CARDS_A_WORD] &= ~(1 << card % CARDS_A_WORD)


@kernel
def count_seen(frame: Frame) -> int:
    cards = 0
    for word in range(CARD_SLOTS // CARDS_A_WORD + 1):
        cards += count_bits(frame.seen[word])
    return cards


@kernel
def is_due(frame: Frame, card: Card) -> bool:
    return frame.due[card // CARDS_A_WORD] >> card % CARDS_A_WORD & 1 != 0


@kernel
def mark_due(frame: Frame, card: Card) -> None:
    frame.due[card // CARDS_A_WORD] |= 1 << card % CARDS_A_WORD


@kernel
def clear_due(frame: Frame) -> None:
    clear_bytes(frame.due, _SEEN_BYTES)


@kernel
def clear_seen(frame: Frame) -> None:
    clear_bytes(frame.seen, _SEEN_BYTES)
