"""Counts a trait as used where it takes hold: a trait has no moment at which it is chosen."""

from sim.games.summoner_wars.abilities.traits import applying, auras_cast, cards_with
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.counts import count_use
from sim.games.summoner_wars.engine.places import empty_squares, free_vines
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Pile, Side, enemy_of
from sim.games.summoner_wars.engine.targets import plain_sight
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@slow_kernel
def credit(game: Game, card: Card, first_hook: int, last_hook: int, other: Card) -> None:
    """Credit whichever card prints a trait that now holds for this one."""
    for hook in range(first_hook, last_hook + 1):
        traits = applying(game, card, hook, other)
        if traits & game.printed[card].abilities & ~game.rules.auras[hook]:
            count_use(game, card)
        for square in each_bit(game.occupied if traits & game.rules.auras[hook] else 0):
            if auras_cast(game, game.board[square], hook, card) & traits:
                count_use(game, game.board[square])


@slow_kernel
def credit_cards(game: Game, squares: Squares, side: Side, hook: int) -> None:
    for square in each_bit(squares & cards_with(game, side, hook)):
        count_use(game, game.board[square])


@slow_kernel
def credit_attack(game: Game, attacker: Card, target: Card, first_victim: int) -> None:
    credit(game, attacker, Hook.EXTRA_DICE, Hook.ALL_OR_NOTHING, target)
    if game.victim_count > first_victim + 1:
        credit(game, attacker, Hook.SPLASH, Hook.PIERCES, target)
    if not contains(plain_sight(game, attacker), game.pieces[target].square):
        credit(game, attacker, Hook.RANGED, Hook.ALSO_TARGETS, target)
    for index in range(first_victim, game.victim_count):
        credit(game, game.victims[index], Hook.WOUNDED_ON, Hook.WOUND_CAP, attacker)


@slow_kernel
def credit_restraints(game: Game, attacker: Card) -> None:
    """For the traits that keep an attacker from cards in its sight."""
    piece = game.pieces[attacker]
    near = adjacent(bit(piece.square))
    credit_cards(game, near, enemy_of(piece.side), Hook.PROTECTS)
    for square in each_bit(plain_sight(game, attacker) & game.occupied & ~game.units[piece.side]):
        credit(game, attacker, Hook.CANNOT_ATTACK, Hook.CANNOT_ATTACK, game.board[square])
        if not contains(near, square):
            credit(game, game.board[square], Hook.HIDDEN, Hook.HIDDEN, attacker)


@slow_kernel
def credit_holders(game: Game, card: Card) -> None:
    """For the traits that keep a unit where it is."""
    piece = game.pieces[card]
    near = adjacent(bit(piece.square))
    credit_cards(game, near, enemy_of(piece.side), Hook.HOLDS_ENEMIES)
    if near & game.units[enemy_of(piece.side)]:
        credit(game, card, Hook.HELD_BY_ENEMIES, Hook.HELD_BY_ENEMIES, NO_CARD)


@slow_kernel
def credit_leg(game: Game, card: Card, end: Square, crosses: bool) -> None:
    """For the traits that take a unit where an ordinary move would not."""
    reach = bit(game.pieces[card].square)
    for _ in range(game.rules.move_range):
        reach |= adjacent(reach) & (empty_squares(game) | free_vines(game))
    if crosses or not contains(reach, end):
        credit(game, card, Hook.EXTRA_STEPS, Hook.TRAMPLES, NO_CARD)


@kernel
def credit_prices(game: Game, event: Card, side: Side) -> None:
    if game.pieces[event].pile == Pile.ATTACHED:
        credit_cards(game, game.occupied, game.pieces[event].side, Hook.REMOVAL_TAX)
    else:
        credit_cards(game, game.occupied, side, Hook.EVENT_TAX)
