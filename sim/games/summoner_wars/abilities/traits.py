"""Looks up the standing abilities of cards on the board, and of whole sides."""

from sim.games.summoner_wars.abilities.effects import reaches_side, times_given
from sim.games.summoner_wars.abilities.filters import amount_of, holds, matches, matching_squares
from sim.games.summoner_wars.abilities.tables import UNLIMITED, Mechanisms
from sim.games.summoner_wars.board import Squares
from sim.games.summoner_wars.engine.places import cards_on, covered_vines
from sim.games.summoner_wars.engine.state import (
    CARDS_A_WORD,
    NO_CARD,
    Card,
    Game,
    Pile,
    Side,
    is_second,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def mechanisms_of(game: Game, card: Card, hook: int) -> Mechanisms:
    """A card's own mechanisms at a hook, less those that its side never uses (S19)."""
    piece = game.pieces[card]
    return piece.abilities & game.rules.with_hook[piece.side][hook]


@kernel
def may_have(game: Game, card: Card, hook: int) -> bool:
    """The quick test that spares most cards the full one."""
    auras = game.rules.auras[hook] & game.fielded if is_second(game) else game.rules.auras[hook]
    return mechanisms_of(game, card, hook) | auras != 0


@kernel
def applying(game: Game, card: Card, hook: int, other: Card) -> Mechanisms:
    """The traits at a hook that hold for a card now, its own and those that others cast on it."""
    return _applying(game, card, hook, other) if may_have(game, card, hook) else 0


@slow_kernel
def _applying(game: Game, card: Card, hook: int, other: Card) -> Mechanisms:
    found = mechanisms_of(game, card, hook)
    if game.rules.auras[hook]:
        found |= (
            _cast_by_few(game, card, hook, 0)[0] if is_second(game) else _cast(game, card, hook)
        )
    for index in each_bit(found):
        condition = game.rules.mechanisms[index].condition
        if not holds(game, condition, card, other, game.pieces[card].side):
            found ^= 1 << index
    return found


@kernel
def _cast(game: Game, card: Card, hook: int) -> Mechanisms:
    found = 0
    for square in each_bit(game.occupied):
        topmost, ground = cards_on(game, square)
        found |= auras_cast(game, topmost, hook, card)
        found |= auras_cast(game, ground, hook, card) if ground else 0
    caster = game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        found |= auras_cast(game, caster, hook, card)
        caster = game.pieces[caster].next
    return found


@slow_kernel
def _cast_by_few(game: Game, card: Card, hook: int, counted: Mechanisms) -> tuple[Mechanisms, int]:
    """Also says how many cards cast the `counted` one. The second edition notes who may."""
    found = casters = 0
    for word in range(game.card_count // CARDS_A_WORD + 1):
        for place in each_bit(game.second.casters[word]):
            caster = word * CARDS_A_WORD + place
            if game.pieces[caster].pile in (Pile.BOARD, Pile.ACTIVE):
                cast = auras_cast(game, caster, hook, card)
                found |= cast
                casters += cast & counted != 0
    return found, casters


@kernel
def auras_cast(game: Game, caster: Card, hook: int, card: Card) -> Mechanisms:
    piece = game.pieces[caster]
    cast = 0
    for index in each_bit(piece.abilities & game.rules.auras[hook] & game.rules.usable[piece.side]):
        if matches(game, game.rules.mechanisms[index].aura, card, caster, NO_CARD, piece.side):
            cast |= 1 << index
    return cast


@kernel
def has(game: Game, card: Card, hook: int, other: Card) -> bool:
    return applying(game, card, hook, other) != 0


@kernel
def strength(game: Game, index: int, card: Card, other: Card) -> int:
    """One trait's amount. Effects stack; abilities do not (B25)."""
    side = game.pieces[card].side
    amount = amount_of(game, game.rules.mechanisms[index].amount, card, other, side, 0)
    mechanism = game.rules.mechanisms[index]
    if is_second(game) and mechanism.aura and not mechanism.shared:  # N52
        return amount * _cast_by_few(game, card, mechanism.hook, 1 << index)[1]
    return amount * times_given(game, card, index) if game.rules.effects >> index & 1 else amount


@kernel
def total(game: Game, card: Card, hook: int, other: Card) -> int:
    """The sum of a card's traits at a hook: 0 if none applies."""
    return _total(game, card, hook, other) if may_have(game, card, hook) else 0


@slow_kernel
def _total(game: Game, card: Card, hook: int, other: Card) -> int:
    amount = 0
    for index in each_bit(_applying(game, card, hook, other)):
        amount += strength(game, index, card, other)
    return amount


@kernel
def highest(game: Game, card: Card, hook: int, other: Card) -> int:
    """For thresholds, which never add up: 0 if none applies."""
    amount = 0
    for index in each_bit(applying(game, card, hook, other)):
        amount = max(amount, game.rules.mechanisms[index].amount.base)
    return amount


@kernel
def lowest(game: Game, card: Card, hook: int, other: Card) -> int:
    """For limits: UNLIMITED if none applies."""
    amount = UNLIMITED
    for index in each_bit(applying(game, card, hook, other)):
        amount = min(amount, game.rules.mechanisms[index].amount.base)
    return amount


@kernel
def named_squares(game: Game, card: Card, mechanisms: Mechanisms, unnamed: Squares) -> Squares:
    """The cards that these traits name in `which`; one that names none stands for `unnamed`."""
    squares = 0
    for index in each_bit(mechanisms):
        which = game.rules.mechanisms[index].which
        side = game.pieces[card].side
        squares |= matching_squares(game, which, card, NO_CARD, side) if which else unnamed
    return squares


@kernel
def cards_with(game: Game, side: Side, hook: int) -> Squares:
    """Where a card of this side has a mechanism at this hook, whatever its condition."""
    wanted = game.rules.with_hook[side][hook] & game.fielded
    return _cards_with(game, side, wanted) if wanted else 0


@slow_kernel
def _cards_with(game: Game, side: Side, wanted: Mechanisms) -> Squares:
    found = 0
    for square in each_bit(game.units[side] | game.walls[side]):
        piece = game.pieces[game.board[square]]
        found |= ((piece.abilities & wanted != 0) & (piece.side == side)) << square
    for square in each_bit(covered_vines(game) & game.walls[side]):
        found |= (game.pieces[cards_on(game, square)[1]].abilities & wanted != 0) << square
    return found


@kernel
def side_mechanisms(game: Game, card: Card, side: Side, hook: int) -> Mechanisms:
    """None if it is the other side's: two sides can share a square."""
    return mechanisms_of(game, card, hook) if game.pieces[card].side == side else 0


@kernel
def side_total(game: Game, side: Side, hook: int) -> int:
    """A trait of a whole side, from its cards and from the effects on it."""
    return _side_total(game, side, hook) if game.rules.with_hook[side][hook] else 0


@slow_kernel
def _side_total(game: Game, side: Side, hook: int) -> int:
    amount = 0
    seen = 0
    for square in each_bit(cards_with(game, side, hook)):
        for card in cards_on(game, square):
            if side_mechanisms(game, card, side, hook):
                for index in each_bit(_applying(game, card, hook, NO_CARD) & ~seen):
                    amount += strength(game, index, card, NO_CARD)
                    seen |= 1 << index
    card = game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        amount += _total(game, card, hook, NO_CARD) if game.pieces[card].side == side else 0
        card = game.pieces[card].next
    for place in range(game.effect_count):
        effect = game.effects[place]
        gives = game.rules.steps[effect.step].gives & game.rules.with_hook[side][hook]
        for index in each_bit(gives if reaches_side(game, effect, side) else 0):
            mechanism = game.rules.mechanisms[index]
            if not holds(game, mechanism.condition, effect.source, NO_CARD, side):
                continue
            if game.rules.effects >> index & 1:
                amount += mechanism.amount.base * effect.times
            elif not seen >> index & 1:
                amount += mechanism.amount.base
                seen |= 1 << index
    return amount
