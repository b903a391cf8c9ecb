"""What happened, for replays. Batches keep no journal."""

from enum import auto

from sim.base.errors import RunawayError
from sim.games.summoner_wars.engine.state import MOST_NOTES, Card, Game
from sim.kernel.kernels import Codes, kernel, slow_kernel


class Note(Codes):
    """The comments say what an entry's number holds."""

    PHASE = auto()  # the Phase
    DRAWS = auto()
    SHUFFLES = auto()  # the pile
    ROLLS = auto()  # the face
    ENTERS = auto()
    PLACED = auto()
    MARCHES = auto()  # the square that it left
    BARRED = auto()  # the Bar
    ATTACKS = auto()
    NO_TARGET = auto()
    WOUNDED = auto()  # wounds taken
    HEALED = auto()  # wounds healed
    DESTROYED = auto()  # the pile that it went to
    SENT = auto()  # the pile
    SENT_UNDER = auto()  # the pile
    USES = auto()  # the mechanism, and from bit 6 on its price
    FAILS = auto()  # 1 if something follows from that
    REROLLS = auto()  # the face that it gave up, or 0 for all
    TURNS_DIE = auto()  # the old face and the new, as two digits
    FORCED = auto()  # the square that it left
    COUNTERS = auto()  # how many it gains, times COUNTER_KINDS, plus their kind
    UNMARKED = auto()  # the step
    FADES = auto()  # it has no life left without a wound being dealt
    TUGS = auto()
    CHANGES_SIDE = auto()
    BREACHES = auto()
    GAINS = auto()  # magic, times 2, plus the side
    WEAKENS = auto()  # dice


@kernel
def note(game: Game, what: int, card: Card, other: Card, number: int) -> None:
    if game.keeps_journal:
        _write(game, what, card, other, number)


@slow_kernel
def _write(game: Game, what: int, card: Card, other: Card, number: int) -> None:
    if game.note_count == MOST_NOTES:
        raise RunawayError("too much happens at once to be told")
    entry = game.journal[game.note_count]
    game.note_count += 1
    entry.what = what
    entry.card = card
    entry.other = other
    entry.number = number
    entry.side = game.pieces[card].side
    entry.square = game.pieces[card].square
    entry.other_square = game.pieces[other].square
