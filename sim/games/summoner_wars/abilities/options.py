"""Lists the ways in which one step of an ability can be carried out."""

from sim.core.kernels import kernel
from sim.core.primitives import count_bits, each_bit
from sim.games.summoner_wars.abilities.filters import fits, matching_squares, pile_of
from sim.games.summoner_wars.abilities.vocabulary import Destination, Step, Subject, Verb, Zone
from sim.games.summoner_wars.board import NO_SQUARE, Squares, adjacent, below, bit
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer, offer_squares
from sim.games.summoner_wars.engine.combat import spared, targets_of
from sim.games.summoner_wars.engine.movement import offer_moves
from sim.games.summoner_wars.engine.places import (
    beside_walls,
    empty_squares,
    is_on_board,
    magic_of,
)
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Pile, enemy_of


@kernel
def mark_seen(frame: Frame, card: Card) -> None:
    frame.seen[card >> 5] |= 1 << (card & 31)


@kernel
def _was_seen(frame: Frame, card: Card) -> bool:
    return frame.seen[card >> 5] >> (card & 31) & 1 != 0


@kernel
def summon_price(game: Game, frame: Frame, step: Step, card: Card) -> int:
    """A script's allowance is the discount that its sacrifices have earned."""
    return 0 if step.free else max(0, game.printed[card].cost - frame.allowance)


@kernel
def may_decline(game: Game, frame: Frame, step: Step) -> bool:
    if step.verb != Verb.SACRIFICE:
        return step.optional
    has_room = beside_walls(game, frame.side) & empty_squares(game) != 0
    return has_room and summon_price(game, frame, step, frame.card) <= magic_of(game, frame.side)


@kernel
def offer_step(game: Game, frame: Frame, step: Step) -> None:
    if step.magic > magic_of(game, frame.side):
        return
    if step.verb == Verb.DRAIN:
        _offer_drains(game, frame, step)
    elif step.verb == Verb.ATTACK:
        _offer_attacks(game, frame, step)
    elif step.subject != Subject.PICK:
        _offer_card(game, frame, step, _named_card(frame, step))
    elif step.cards.zone:
        _offer_pile(game, frame, step, step.cards.zone)
        if step.cards.next_zone:
            _offer_pile(game, frame, step, step.cards.next_zone)
    else:
        for square in each_bit(_pickable(game, frame, step)):
            _offer_card(game, frame, step, game.board[square])


@kernel
def _named_card(frame: Frame, step: Step) -> Card:
    if step.subject == Subject.OTHER:
        return frame.other
    return frame.picked if step.subject == Subject.PICKED else frame.card


@kernel
def _pickable(game: Game, frame: Frame, step: Step) -> Squares:
    squares = matching_squares(game, step.cards, frame.card, frame.side)
    if step.verb == Verb.SACRIFICE and not _sacrifices_suffice(game, frame, step, squares):
        return 0
    if step.verb == Verb.WOUND:
        squares &= ~spared(game, frame.side)
    for square in each_bit(squares if frame.count else 0):
        if _was_seen(frame, game.board[square]):
            squares ^= bit(square)
    return squares


@kernel
def _sacrifices_suffice(game: Game, frame: Frame, step: Step, units: Squares) -> bool:
    price = summon_price(game, frame, step, frame.card) - step.amount * count_bits(units)
    room = beside_walls(game, frame.side) & (empty_squares(game) | units)
    return room != 0 and price <= magic_of(game, frame.side)


@kernel
def _offer_drains(game: Game, frame: Frame, step: Step) -> None:
    most = min(step.amount, game.size[Pile.MAGIC + enemy_of(frame.side)])
    for count in range(1 if step.optional else max(most, 1), most + 1):
        offer(game, make_action(Kind.CHOOSE, NO_CARD, NO_SQUARE, count))


@kernel
def _offer_attacks(game: Game, frame: Frame, step: Step) -> None:
    if is_on_board(game, frame.card):
        targets = targets_of(game, frame.card)
        if step.subject == Subject.PICK:
            targets &= _pickable(game, frame, step)
        offer_squares(game, Kind.ATTACK, frame.card, targets, 0)


@kernel
def _offer_pile(game: Game, frame: Frame, step: Step, zone: int) -> None:
    """One card of each name, topmost first; a draw pile goes by slot, to keep its order secret."""
    pile = pile_of(zone, frame.side)
    is_secret = zone <= Zone.ENEMY_DRAW
    names = 0
    card = 1 if is_secret else game.top[pile]
    for _ in range(game.card_count if is_secret else game.size[pile]):
        name = bit(game.printed[card].name)
        is_new = game.pieces[card].pile == pile and not names & name
        if is_new and fits(game, step.cards, card, frame.side):
            names |= name
            _offer_card(game, frame, step, card)
        card = card + 1 if is_secret else game.pieces[card].next


@kernel
def _offer_card(game: Game, frame: Frame, step: Step, card: Card) -> None:
    verb = step.verb
    if verb == Verb.PLACE:
        offer_squares(game, Kind.CHOOSE, card, _destinations(game, frame, step), 0)
    elif verb == Verb.SUMMON:
        if summon_price(game, frame, step, card) <= magic_of(game, frame.side):
            offer_squares(game, Kind.SUMMON, card, _destinations(game, frame, step), 0)
    elif verb == Verb.MOVE:
        if is_on_board(game, card):
            offer_moves(game, card, step.amount)
    elif is_on_board(game, card) or not step.needs_board:
        offer(game, make_action(Kind.CHOOSE, card, game.pieces[card].square, 0))


@kernel
def _destinations(game: Game, frame: Frame, step: Step) -> Squares:
    other = game.pieces[frame.other]
    empty = empty_squares(game)
    if step.destination == Destination.BESIDE_WALL:
        return beside_walls(game, frame.side) & empty
    if step.destination == Destination.VACATED:
        return bit(other.vacated) & empty
    if step.destination == Destination.BESIDE_OTHER:
        return adjacent(bit(other.square)) & empty if other.square else 0
    under_attacker = bit(below(other.square)) & empty  # S20
    return under_attacker if under_attacker else bit(game.pieces[frame.card].vacated) & empty
