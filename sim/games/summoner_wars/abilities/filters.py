"""Which cards fit a description, and whether a mechanism's condition holds."""

from sim.core.kernels import kernel
from sim.core.primitives import count_bits, each_bit
from sim.games.summoner_wars.abilities.vocabulary import Allegiance, Filter, Line, Mechanism, Zone
from sim.games.summoner_wars.board import BOARD, Squares, bit, contains, sight, within
from sim.games.summoner_wars.engine.aiming import sturdiest
from sim.games.summoner_wars.engine.places import beside_walls, is_on_board
from sim.games.summoner_wars.engine.state import Card, Game, Mark, Pile, Side, enemy_of


@kernel
def pile_of(zone: int, side: Side) -> int:
    """Zones come in own and enemy pairs, in the order of the piles."""
    return Pile.DRAW + ((zone - Zone.DRAW) ^ side)


@kernel
def fits(game: Game, wanted: Filter, card: Card, side: Side) -> bool:
    """Whether a card is of the wanted sort, wherever it is."""
    printed = game.printed[card]
    if wanted.ranks and not wanted.ranks >> printed.rank & 1:
        return False
    is_friend = game.pieces[card].side == side
    if wanted.allegiance and is_friend != (wanted.allegiance == Allegiance.FRIEND):
        return False
    if wanted.faction and wanted.faction != printed.faction:
        return False
    if wanted.name and wanted.name != printed.name:
        return False
    return wanted.cost_below == 0 or printed.cost < wanted.cost_below


@kernel
def _region(game: Game, wanted: Filter, source: Card, side: Side) -> Squares:
    origin = game.pieces[source].square
    region = BOARD
    if wanted.line:
        blockers = game.occupied if wanted.line == Line.CLEAR else 0
        region = sight(origin, wanted.within, False, blockers)
    elif wanted.within:
        region = within(origin, wanted.within)
    if wanted.beside_own_wall:
        region &= beside_walls(game, side)
    if wanted.beside_wall:
        region &= beside_walls(game, side) | beside_walls(game, enemy_of(side))
    if wanted.in_enemy_half:
        region &= game.rules.halves[enemy_of(side)]
    return region


@kernel
def matching_squares(game: Game, wanted: Filter, source: Card, side: Side) -> Squares:
    found = 0
    for square in each_bit(_region(game, wanted, source, side) & game.occupied):
        if fits(game, wanted, game.board[square], side):
            found |= bit(square)
    return sturdiest(game, game.pieces[source].square, found) if wanted.sturdiest else found


@kernel
def _matches(game: Game, wanted: Filter, card: Card, source: Card, side: Side) -> bool:
    piece = game.pieces[card]
    if not card or not fits(game, wanted, card, side):
        return False
    if wanted.zone:
        return piece.pile == pile_of(wanted.zone, side)
    return not wanted.is_positional or contains(_region(game, wanted, source, side), piece.square)


@kernel
def condition_holds(game: Game, mechanism: Mechanism, card: Card, other: Card, side: Side) -> bool:
    if not mechanism.is_conditional:
        return True
    if mechanism.if_other.is_set and not _matches(game, mechanism.if_other, other, card, side):
        return False
    if mechanism.if_self.is_set and not _matches(game, mechanism.if_self, card, card, side):
        return False
    if mechanism.if_none.is_set and matching_squares(game, mechanism.if_none, card, side):
        return False
    if mechanism.if_by_attack and not game.pieces[card].marks & Mark.FELL_TO_ATTACK:
        return False
    other_fell = game.pieces[other].marks & Mark.FELL != 0 or not is_on_board(game, other)
    if mechanism.if_other_survived and other_fell:
        return False
    outnumbered = count_bits(game.units[side]) < count_bits(game.units[enemy_of(side)])
    return outnumbered or not mechanism.if_outnumbered
