"""Notes what happens, for replays and for the cards' counts."""

from enum import auto

from sim.games.eternal.engine.state import COUNTS, MOST_ENTRIES, Card, Count, Game, Side
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.structs import table


class Event(Codes):
    TURN = auto()
    BUY = auto()
    WARP = auto()
    PLAY = auto()
    EREMOT_PLAY = auto()
    DRAW = auto()
    SHUFFLE = auto()
    REBUILD = auto()
    THRONE = auto()
    EFFECT = auto()  # the number is the ability's index
    AMOUNT = auto()  # of the effect before it, like the next two
    TOUCH = auto()
    PICK = auto()
    DESTROYED = auto()
    BLOCK = auto()
    HIT = auto()
    LIFESTEAL = auto()


_UNCOUNTED = -1
_COUNTED = {
    Event.BUY: Count.BOUGHT,
    Event.WARP: Count.WARPED,
    Event.PLAY: Count.PLAYED,
    Event.EREMOT_PLAY: Count.EREMOT_PLAYED,
    Event.EFFECT: Count.EFFECTS,
    Event.BLOCK: Count.BLOCKS,
    Event.HIT: Count.DAMAGE,
}
_COUNT_OF = table([_COUNTED.get(event, _UNCOUNTED) for event in Event])


@kernel
def note(game: Game, event: int, side: Side, card: Card, other: Card, number: int) -> None:
    if game.keeps_counts or game.keeps_journal:
        _write(game, event, side, card, other, number)


@slow_kernel
def _write(game: Game, event: int, side: Side, card: Card, other: Card, number: int) -> None:
    design = game.pieces[card].design
    if game.keeps_counts and _COUNT_OF[event] != _UNCOUNTED:
        game.counts[design * COUNTS + _COUNT_OF[event]] += number if event == Event.HIT else 1
    if game.keeps_counts and event == Event.EFFECT:
        game.took_effect[design] |= 1 << number
    if game.keeps_journal and game.entry_count < MOST_ENTRIES:
        entry = game.journal[game.entry_count]
        game.entry_count += 1
        entry.event, entry.side, entry.number = event, side, number
        entry.design, entry.other = design, game.pieces[other].design
