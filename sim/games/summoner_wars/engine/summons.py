"""Summoning (B10): beside a wall, or onto a unit."""

from sim.games.summoner_wars.abilities.costs import changed_cost, credit_cost
from sim.games.summoner_wars.abilities.effects import refresh_abilities
from sim.games.summoner_wars.abilities.traits import cards_with, mechanisms_of, named_squares
from sim.games.summoner_wars.abilities.triggers import fire
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Until
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.credit import credit_cards
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import (
    beside_walls,
    empty_squares,
    enter_play,
    lift,
    pay,
    put_on_pile,
    send,
    walls_of,
)
from sim.games.summoner_wars.engine.second.gates import arrival_squares, arrive
from sim.games.summoner_wars.engine.state import NO_CARD, PLAYER, Card, Game, Pile, Side, is_second
from sim.games.summoner_wars.engine.wounds import begin_destruction
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def summon_squares(game: Game, card: Card, side: Side) -> Squares:
    printed = game.printed[card]
    if is_second(game):
        return arrival_squares(game, card, side)
    if printed.is_mutation:
        return _hosts(game, printed.faction, side)
    needs = printed.abilities & game.rules.with_hook[side][Hook.SUMMON_NEEDS]
    walls = named_squares(game, card, needs, 0) if needs else _summoning_walls(game, side)
    for square in each_bit(walls if game.rules.with_hook[side][Hook.NO_SUMMONING] else 0):
        wall = game.pieces[game.board[square]].ground or game.board[square]
        walls ^= bit(square) if mechanisms_of(game, wall, Hook.NO_SUMMONING) else 0
    corners = game.rules.summon_squares if side == PLAYER and not needs else 0
    return (adjacent(walls) | corners) & empty_squares(game)


@kernel
def _summoning_walls(game: Game, side: Side) -> Squares:
    return walls_of(game, side) | cards_with(game, side, Hook.SUMMON_BESIDE)


@kernel
def _hosts(game: Game, faction: int, side: Side) -> Squares:
    """A mutation goes on a common of its own faction."""
    hosts = 0
    for square in each_bit(game.units[side]):
        printed = game.printed[game.board[square]]
        hosts |= bit(square) if printed.rank == Rank.COMMON and printed.faction == faction else 0
    return hosts


@kernel
def summon_cost(game: Game, card: Card, square: Square, side: Side) -> int:
    """One mutation in place of another costs the difference."""
    new = game.printed[card]
    old = game.printed[game.board[square]]
    cost = changed_cost(game, card, side, new.cost)
    return max(cost - old.cost, 0) if new.is_mutation and old.is_mutation else cost


@kernel
def offer_summons(game: Game, card: Card, squares: Squares, side: Side, magic: int) -> None:
    for square in each_bit(squares):
        if summon_cost(game, card, square, side) <= magic:
            offer(game, make_action(Kind.SUMMON, card, square, 0))


@kernel
def summon(game: Game, card: Card, square: Square, side: Side, discount: int) -> None:
    credit_cost(game, card, side)
    pay(game, side, summon_cost(game, card, square, side) - discount)
    if is_second(game):
        arrive(game, card, square, side)
        return
    if game.keeps_counts and not contains(beside_walls(game, side), square):
        credit_cards(game, adjacent(bit(square)), side, Hook.SUMMON_BESIDE)
    old = game.board[square]
    if old and game.printed[old].rank != Rank.WALL:
        _replace(game, card, old, side)
    else:
        enter_play(game, card, square, side)
    fire(game, card, Hook.SUMMONED)


@slow_kernel
def _replace(game: Game, card: Card, old: Card, side: Side) -> None:
    """The newcomer takes over the square and the wounds, which may destroy it."""
    square = game.pieces[old].square
    wounds = game.pieces[old].wounds
    if game.printed[card].is_mutation:
        _mutate(game, card, old, side)
    else:
        note(game, Note.SENT, old, NO_CARD, Pile.DISCARD + side)
        send(game, old, Pile.DISCARD + side)
        enter_play(game, card, square, side)
    game.pieces[card].wounds = min(wounds, game.printed[card].life - 1)
    if wounds >= game.printed[card].life:
        begin_destruction(game, card, NO_CARD, side)


@kernel
def _mutate(game: Game, card: Card, old: Card, side: Side) -> None:
    """It is a new unit, but what is beneath it and what is attached to it stay."""
    piece = game.pieces[old]
    square = piece.square
    pile = Pile.HAND + side if game.printed[old].is_mutation else Pile.BENEATH
    if piece.side != side:
        count(game, old, Count.LOST)
    note(game, Note.SENT, old, card, pile)
    lift(game, old)
    enter_play(game, card, square, side)
    put_on_pile(game, old, pile)
    piece.side = side
    piece.host = card
    game.pieces[card].cards_beneath = piece.cards_beneath + (1 if pile == Pile.BENEATH else 0)
    piece.cards_beneath = 0
    for other in range(1, game.card_count + 1):
        if game.pieces[other].host == old:
            game.pieces[other].host = card
    for index in range(game.effect_count):
        effect = game.effects[index]
        if effect.card == old and effect.until == Until.DETACHED:
            effect.card = card
    refresh_abilities(game, card)
