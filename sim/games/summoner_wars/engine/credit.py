"""Counts a trait as used where it takes hold: a trait has no moment at which it is chosen."""

from sim.games.summoner_wars.abilities.traits import (
    applying,
    auras_cast,
    cards_with,
    may_have,
    mechanisms_of,
    strength,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.counts import count_use
from sim.games.summoner_wars.engine.places import empty_squares, free_vines, is_on_board
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Got, Pile, Side, enemy_of
from sim.games.summoner_wars.engine.targets import plain_sight
from sim.games.summoner_wars.engine.watch import is_watching, watch_condition, watch_mechanism
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

# Traits with no one moment at which they take hold. They count in each turn in which they are true.
_STANDING = (
    *(Hook.ADJACENT_ONLY, Hook.SPARES_SOURCE, Hook.NO_PHASE_ATTACK, Hook.NO_PHASE_MOVE),
    *(Hook.MOVES_ONLY_TO, Hook.GATEWAY, Hook.STEP_LIMIT, Hook.IMMOBILE, Hook.ACTS_AS_WALL),
    *(Hook.NO_SUMMONING, Hook.SUMMON_NEEDS, Hook.SILENCED, Hook.EXTRA_LIFE, Hook.LESS_LIFE),
    *(Hook.STEADFAST, Hook.EXTRA_CARDS, Hook.MAY_SUMMON, Hook.CANNOT_PAY, Hook.ABILITY_DISCOUNT),
    *(Hook.UNTARGETABLE, Hook.BLOCKS_SHOTS, Hook.LETS_SHOTS_PASS, Hook.SHORTER_MOVES),
    *(Hook.MOBILE, Hook.SUMMON_TO, Hook.ABILITY_DAMAGE),
)
_STANDING_HOOKS = tuple(map(int, _STANDING))


@slow_kernel
def credit(game: Game, card: Card, first_hook: int, last_hook: int, other: Card) -> None:
    """Credit whichever card prints a trait that now holds for this one."""
    for hook in range(first_hook, last_hook + 1):
        if may_have(game, card, hook):
            _count(game, card, hook, other)
            if is_watching(game):
                _watch_traits(game, card, hook, other, False)


@slow_kernel
def _count(game: Game, card: Card, hook: int, other: Card) -> None:
    traits = applying(game, card, hook, other)
    if traits & game.printed[card].abilities & ~game.rules.auras[hook]:
        count_use(game, card)
    for square in each_bit(game.occupied if traits & game.rules.auras[hook] else 0):
        if auras_cast(game, game.board[square], hook, card) & traits:
            count_use(game, game.board[square])


@slow_kernel
def _watch_traits(game: Game, card: Card, hook: int, other: Card, once_a_turn: bool) -> None:
    holding = applying(game, card, hook, other)
    if hook == Hook.GATEWAY:  # its condition is about a mover
        holding = mechanisms_of(game, card, hook)
    for holder in range(1, game.card_count + 1):
        traits = mechanisms_of(game, card, hook) if holder == card else 0
        if game.pieces[holder].pile in (Pile.BOARD, Pile.ACTIVE) and is_on_board(game, card):
            traits |= auras_cast(game, holder, hook, card)
        for index in each_bit(traits):
            watch_condition(game, index, holder, card, other, game.pieces[card].side)
            is_nothing = game.rules.mechanisms[index].amount.per and not strength(
                game, index, card, other
            )
            is_told = once_a_turn and game.watch.stamps[index] == game.count_stamp
            if holding >> index & 1 and not is_nothing and not is_told:
                worked = game.watch.mechanisms[index].times[Got.WORKED]
                watch_mechanism(game, index, holder, Got.WORKED)
                if game.watch.mechanisms[index].times[Got.WORKED] > worked:
                    game.watch.stamps[index] = game.count_stamp


@slow_kernel
def credit_standing(game: Game) -> None:
    """As a phase ends."""
    for card in range(1, game.card_count + 1 if game.rules.minds_life or is_watching(game) else 0):
        if game.pieces[card].pile in (Pile.BOARD, Pile.ACTIVE):
            if game.pieces[card].extra_life:
                _count(game, card, Hook.EXTRA_LIFE, NO_CARD)
                _count(game, card, Hook.LESS_LIFE, NO_CARD)
            for hook in _STANDING_HOOKS:
                if is_watching(game) and may_have(game, card, hook):
                    _watch_traits(game, card, hook, NO_CARD, True)


@kernel
def credit_card(game: Game, card: Card, hook: int) -> None:
    count_use(game, card)
    if is_watching(game):
        _watch_traits(game, card, hook, NO_CARD, False)


@slow_kernel
def credit_cards(game: Game, squares: Squares, side: Side, hook: int) -> None:
    for square in each_bit(squares & cards_with(game, side, hook)):
        credit_card(game, game.board[square], hook)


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
