"""Which cards a unit can attack (B5, B14)."""

from sim.games.summoner_wars.abilities.effects import reaches
from sim.games.summoner_wars.abilities.traits import (
    applying,
    cards_with,
    has,
    mechanisms_of,
    named_squares,
    strength,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Squares, adjacent, bit, contains, line_to, sight
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    offer_squares,
    square_of,
)
from sim.games.summoner_wars.engine.places import blockers_of, covered_vines
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    enemy_of,
    is_second,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit, lowest_bit


@kernel
def aims_plainly(game: Game, card: Card) -> bool:
    return not game.rules.any_aim and not game.pieces[card].abilities & game.rules.own_aim


@kernel
def fire_range(game: Game, card: Card) -> int:
    """How far a unit shoots; 0 if it attacks adjacent cards only."""
    reach = game.rules.fire_range if game.printed[card].ranged else 0
    if aims_plainly(game, card):
        return reach
    if has(game, card, Hook.ADJACENT_ONLY, NO_CARD):
        return 0
    if is_second(game) and not reach:
        return 0
    reach = game.rules.fire_range if has(game, card, Hook.RANGED, NO_CARD) else reach
    for index in each_bit(applying(game, card, Hook.REACH, NO_CARD)):
        reach = max(reach, strength(game, index, card, NO_CARD))
    return reach


@kernel
def plain_sight(game: Game, card: Card) -> Squares:
    """Where a unit could attack without any ability."""
    square = game.pieces[card].square
    if game.printed[card].ranged:
        return sight(square, game.rules.fire_range, game.rules.diagonal_fire, blockers_of(game))
    return adjacent(bit(square))


@slow_kernel
def _sight(game: Game, card: Card) -> Squares:
    square = game.pieces[card].square
    seen = adjacent(bit(square))
    if has(game, card, Hook.ADJACENT_ONLY, NO_CARD):
        return seen
    reach = fire_range(game, card)
    if reach:
        blockers = blockers_of(game)
        if has(game, card, Hook.SHOOTS_OVER_UNITS, NO_CARD):
            blockers = game.walls[PLAYER] | game.walls[HORDE] | game.rules.blocked
        if is_second(game):
            blockers = _second_blockers(game, card, blockers)
        seen = sight(square, reach, game.rules.diagonal_fire, blockers)
    also = named_squares(game, card, applying(game, card, Hook.ALSO_TARGETS, NO_CARD), 0)
    return (seen | also) & ~bit(square)


@kernel
def _second_blockers(game: Game, card: Card, blockers: Squares) -> Squares:
    """N47."""
    for square in each_bit(game.occupied & ~blockers):
        blockers |= has(game, game.board[square], Hook.BLOCKS_SHOTS, card) << square
    return blockers & ~cards_with(game, game.pieces[card].side, Hook.LETS_SHOTS_PASS)


@kernel
def is_hidden_from(game: Game, victim: Card, attacker: Card) -> bool:
    is_near = contains(adjacent(bit(game.pieces[attacker].square)), game.pieces[victim].square)
    return not is_near and has(game, victim, Hook.HIDDEN, attacker)


@kernel
def _may_attack(game: Game, attacker: Card, victim: Card) -> bool:
    if has(game, attacker, Hook.CANNOT_ATTACK, victim) or is_hidden_from(game, victim, attacker):
        return False
    if is_second(game) and has(game, victim, Hook.UNTARGETABLE, attacker):
        return False
    spares = mechanisms_of(game, attacker, Hook.SPARES_SOURCE)
    for index in range(game.effect_count if spares else 0):
        effect = game.effects[index]
        is_about_these = effect.source == victim and reaches(game, effect, attacker)
        if is_about_these and game.rules.steps[effect.step].gives & spares:
            return False
    return True


@kernel
def _protectors(game: Game, card: Card) -> Squares:
    """The units of which an attack must strike one; none if it is free."""
    piece = game.pieces[card]
    protectors = cards_with(game, enemy_of(piece.side), Hook.PROTECTS)
    if not protectors & adjacent(bit(piece.square)):
        return 0
    if is_second(game):
        return protectors | cards_with(game, piece.side, Hook.PROTECTS)
    splashes = applying(game, card, Hook.SPLASH, NO_CARD)
    return 0 if splashes and not game.rules.mechanisms[lowest_bit(splashes)].roll else protectors


@kernel
def targets_of(game: Game, card: Card, is_series: bool) -> Squares:
    """Where the topmost card can be attacked. A series will come to any protector in its turn."""
    piece = game.pieces[card]
    targets = game.occupied
    if not game.rules.friendly_fire:
        own_walls = game.walls[piece.side] & ~game.units[enemy_of(piece.side)]
        targets &= ~(game.units[piece.side] | own_walls)
    if aims_plainly(game, card):
        return targets & plain_sight(game, card)
    return _allowed(game, card, targets & _sight(game, card), is_series)


@slow_kernel
def _allowed(game: Game, card: Card, targets: Squares, is_series: bool) -> Squares:
    protectors = 0 if is_series else _protectors(game, card)
    for square in each_bit(targets):
        struck = bit(square)
        if protectors and has(game, card, Hook.PIERCES, game.board[square]):
            struck |= line_to(game.pieces[card].square, square)
        is_barred = protectors != 0 and not struck & protectors
        if is_barred or not _may_attack(game, card, game.board[square]):
            targets ^= bit(square)
    return targets


@slow_kernel
def ground_targets(game: Game, card: Card) -> Squares:
    """Where the Vine Wall beneath a unit can be attacked, the attacker's own square included."""
    piece = game.pieces[card]
    targets = covered_vines(game) & (
        game.occupied if game.rules.friendly_fire else ~game.walls[piece.side]
    )
    if not targets or _protectors(game, card):
        return 0
    targets &= _sight(game, card) | bit(piece.square)
    for square in each_bit(targets):
        if not _may_attack(game, card, game.pieces[game.board[square]].ground):
            targets ^= bit(square)
    return targets


@kernel
def offer_attacks(game: Game, card: Card, squares: Squares, is_series: bool) -> None:
    offer_squares(game, Kind.ATTACK, card, targets_of(game, card, is_series) & squares, 0)
    if game.vines and not is_series:
        offer_squares(game, Kind.ATTACK, card, ground_targets(game, card) & squares, 1)


@kernel
def target_of(game: Game, attack: Action) -> Card:
    topmost = game.board[square_of(attack)]
    return game.pieces[topmost].ground if argument_of(attack) else topmost
