"""Whether a card is of a wanted sort, wherever it is."""

from sim.games.summoner_wars.abilities.tables import Filter
from sim.games.summoner_wars.abilities.vocabulary import Hook, Measure, Rank, Wanted
from sim.games.summoner_wars.board import adjacent, bit, contains
from sim.games.summoner_wars.engine.state import (
    STRUCK_ENEMY,
    Card,
    Game,
    Mark,
    Pile,
    Side,
    is_second,
    magic_held,
)
from sim.kernel.kernels import kernel, slow_kernel


@kernel
def measure(game: Game, what: int, card: Card, side: Side) -> int:
    piece = game.pieces[card]
    if what >= Measure.COUNTERS:
        return game.counters[card][what - Measure.COUNTERS]
    if is_second(game):
        if what >= Measure.RANGED:
            return _of_an_attack(game, what, card)
        if what == Measure.COST and game.printed[card].rank == Rank.SUMMONER:
            return -1  # N4
    if what == Measure.COST:
        return game.printed[card].cost
    if what == Measure.WOUNDS:
        return piece.wounds
    if what == Measure.LIFE:
        return game.printed[card].life + piece.extra_life - piece.wounds
    if what == Measure.PRINTED_LIFE:
        return game.printed[card].life
    if what == Measure.BENEATH:
        return piece.cards_beneath
    if what == Measure.STEPS:
        return piece.steps
    if what == Measure.PHASE_STEPS:
        return piece.phase_steps
    if what == Measure.RUN:
        return piece.run
    if what == Measure.DEALT:
        return piece.dealt
    if what == Measure.TAKEN:
        return piece.taken
    if what == Measure.DIE:
        return piece.highest_die
    if what == Measure.HAND:
        return game.size[Pile.HAND + side]
    if what == Measure.MAGIC:
        return magic_held(game, side)
    return 1 if _flag(game, what, card, side) else 0


@kernel
def _of_an_attack(game: Game, what: int, card: Card) -> int:
    if what == Measure.SPECIALS:
        return game.second.specials
    if what == Measure.RANGED:
        return int(game.printed[card].ranged)
    mark = Mark.TARGETED if what == Measure.TARGETED else STRUCK_ENEMY
    return int(game.pieces[card].marks & mark != 0)


@kernel
def _flag(game: Game, what: int, card: Card, side: Side) -> bool:
    marks = game.pieces[card].marks
    if what == Measure.EVENT_PLAYED:
        return side == game.active and game.events_played > 0
    if what == Measure.MUTATED:
        return game.printed[card].is_mutation
    if what == Measure.MOVED:
        return marks & Mark.HAS_MOVED != 0
    if what == Measure.ATTACKED:
        return marks & Mark.ATTACKED != 0
    if what == Measure.MISSED:
        return marks & Mark.MISSED != 0
    if what == Measure.KILLED:
        return marks & Mark.KILLED != 0
    return marks & Mark.CROSSED_VINE != 0


@kernel
def _names_of(game: Game, card: Card) -> int:
    """A unit that copies another has both names."""
    return (1 << game.printed[card].name | 1 << game.printed[game.pieces[card].copies].name) & ~1


@kernel
def _agrees(wanted: int, fact: bool) -> bool:
    return wanted == Wanted.EITHER or fact == (wanted == Wanted.YES)


@kernel
def _has_rank(game: Game, ranks: int, card: Card) -> bool:
    if ranks == 0 or ranks >> game.printed[card].rank & 1:
        return True
    if is_second(game):
        return game.printed[card].is_structure and ranks >> Rank.WALL & 1 != 0
    piece = game.pieces[card]
    as_wall = piece.abilities & game.rules.with_hook[piece.side][Hook.ACTS_AS_WALL]
    return as_wall != 0 and ranks >> Rank.WALL & 1 != 0 and piece.pile == Pile.BOARD


@slow_kernel
def has_marker(game: Game, card: Card, marker: int) -> bool:
    for index in range(game.effect_count):
        effect = game.effects[index]
        if effect.card == card and game.rules.steps[effect.step].marker == marker:
            return True
    return False


@slow_kernel
def _has_marker_of(game: Game, card: Card, marker: int, side: Side) -> bool:
    for index in range(game.effect_count):
        effect = game.effects[index]
        is_there = effect.card == card and game.rules.steps[effect.step].marker == marker
        if is_there and effect.side == side:
            return True
    return False


@kernel
def _was_adjacent(game: Game, card: Card, source: Card) -> bool:
    """N66: as the source was destroyed, or else as the card began its latest move."""
    if game.pieces[source].pile == Pile.BOARD:
        return contains(adjacent(bit(game.pieces[card].vacated)), game.pieces[source].square)
    for place in range(4):
        if game.second.neighbours[source] >> 8 * place & 0xFF == card:
            return True
    return False


@kernel
def fits(game: Game, wanted: Filter, card: Card, source: Card, side: Side) -> bool:
    if not _agrees(wanted.friend, game.pieces[card].side == side):
        return False
    if not _has_rank(game, wanted.ranks, card) or not _agrees(wanted.itself, card == source):
        return False
    if wanted.faction and wanted.faction != game.printed[card].faction:
        return False
    copied = game.printed[game.pieces[card].copies]
    if wanted.ability and wanted.ability not in (game.printed[card].ability, copied.ability):
        return False
    if wanted.names and not wanted.names & _names_of(game, card):
        return False
    if wanted.namesake and not _agrees(
        wanted.namesake, _names_of(game, card) & _names_of(game, source) != 0
    ):
        return False
    for index in range(wanted.test_count):
        test = wanted.tests[index]
        if not test.low <= measure(game, test.measure, card, side) <= test.high:
            return False
    if is_second(game):
        if wanted.was_adjacent and not _was_adjacent(game, card, source):
            return False
        return not wanted.marker or _has_marker_of(game, card, wanted.marker, side)
    return not wanted.marker or has_marker(game, card, wanted.marker)
