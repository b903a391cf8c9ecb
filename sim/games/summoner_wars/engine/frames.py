"""The stack of work in progress. The top frame runs until it asks, pushes another, or ends."""

from sim.core.kernels import kernel
from sim.core.primitives import clear_bytes
from sim.core.structs import size_of
from sim.games.summoner_wars.engine.state import MOST_FRAMES, Card, Frame, Game, Side

_FRAME_BYTES = size_of(Frame)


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
        raise RuntimeError("abilities set each other off too deeply")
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
