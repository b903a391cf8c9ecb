"""Lists the ways in which one step of an ability can be carried out."""

from sim.games.summoner_wars.abilities.costs import changed_cost
from sim.games.summoner_wars.abilities.destinations import (
    barred_ends,
    destinations,
    vine_destinations,
)
from sim.games.summoner_wars.abilities.filters import matching_grounds, matching_squares, pile_of
from sim.games.summoner_wars.abilities.prices import (
    can_afford,
    magic_of,
    step_price,
    summon_discount,
)
from sim.games.summoner_wars.abilities.sorts import fits, has_marker
from sim.games.summoner_wars.abilities.subjects import named_card, partner_of, step_amount
from sim.games.summoner_wars.abilities.tables import UNLIMITED, Step
from sim.games.summoner_wars.abilities.verbs.force import offer_forces
from sim.games.summoner_wars.abilities.verbs.rolls import offer_dice
from sim.games.summoner_wars.abilities.vocabulary import Rank, Subject, Verb, Wanted, Zone
from sim.games.summoner_wars.board import BOARD, NO_SQUARE, Squares, bit, contains
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer, offer_squares
from sim.games.summoner_wars.engine.frames import is_due, was_seen
from sim.games.summoner_wars.engine.movement import offer_granted_move
from sim.games.summoner_wars.engine.places import (
    all_units,
    beside_walls,
    cards_on,
    empty_squares,
    is_on_board,
    summoner_of,
)
from sim.games.summoner_wars.engine.seats import as_seen, on_board
from sim.games.summoner_wars.engine.second.ways import offer_granted_ways
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Pile, is_second
from sim.games.summoner_wars.engine.summons import offer_summons, summon_squares
from sim.games.summoner_wars.engine.targets import offer_attacks
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

_MOST_COUNTED = 40  # in a choice of "up to" so many


@kernel
def _sacrificers_price(game: Game, frame: Frame, step: Step) -> int:
    cost = changed_cost(game, frame.card, frame.side, game.printed[frame.card].cost)
    return cost - summon_discount(frame, step)


@kernel
def may_decline(game: Game, frame: Frame, step: Step) -> bool:
    """Sacrifices go on until the unit that they are for can be summoned."""
    if step.verb != Verb.SACRIFICE:
        return step.optional
    has_room = summon_squares(game, frame.card, frame.side) != 0
    return has_room and _sacrificers_price(game, frame, step) <= magic_of(game, frame.side)


@kernel
def offer_step(game: Game, frame: Frame, step: Step, enough: int) -> None:
    """It may stop once more than `enough` actions are listed."""
    wanted = game.rules.filters[step.cards]
    is_one_blow = step.verb == Verb.WOUND and step.subject == Subject.ALL
    if step.subject == Subject.EACH:
        for card in range(1, game.card_count + 1):
            if was_seen(frame, card) and is_on_board(game, card):
                _offer_card(game, frame, step, card)
    elif is_one_blow or step.subject not in (Subject.PICK, Subject.ALL):
        _offer_card(game, frame, step, named_card(game, frame, step.subject))
    elif wanted.zone:
        _offer_piles(game, frame, step, enough)
    else:
        _offer_board(game, frame, step, enough)


@kernel
def described(game: Game, frame: Frame, step: Step) -> tuple[Squares, Squares]:
    """Where a step's cards are: the topmost ones, and the Vine Walls beneath units."""
    if step.is_fixed and frame.count:
        squares = grounds = 0
        for square in each_bit(game.occupied):
            topmost, ground = cards_on(game, square)
            squares |= bit(square) if is_due(frame, topmost) else 0
            grounds |= bit(square) if is_due(frame, ground) else 0
        return squares, grounds
    partner = partner_of(game, frame, step.cards, NO_CARD)
    squares = matching_squares(game, step.cards, frame.card, partner, frame.side)
    return squares, matching_grounds(game, step.cards, frame.card, partner, frame.side)


@kernel
def _offer_board(game: Game, frame: Frame, step: Step, enough: int) -> None:
    squares, grounds = described(game, frame, step)
    if step.verb == Verb.SACRIFICE and not _sacrifices_suffice(game, frame, step, squares):
        return
    may_harm_own = (
        game.rules.friendly_fire
        or step.verb not in (Verb.WOUND, Verb.DESTROY)
        or game.rules.filters[step.cards].friend == Wanted.YES
    )
    for layer in range(2):
        for seen in each_bit(as_seen(game, grounds if layer else squares)):
            square = on_board(game, seen)
            card = game.pieces[game.board[square]].ground if layer else game.board[square]
            is_dealt_with = was_seen(frame, card) and not (
                step.verb == Verb.ATTACK and step.targets
            )
            if not is_dealt_with and (may_harm_own or game.pieces[card].side != frame.side):
                _offer_card(game, frame, step, card)
                if game.action_count > enough:
                    return


@kernel
def _sacrifices_suffice(game: Game, frame: Frame, step: Step, units: Squares) -> bool:
    price = _sacrificers_price(game, frame, step) - step.amount.base * count_bits(units)
    room = beside_walls(game, frame.side) & (empty_squares(game) | units)
    return room != 0 and price <= magic_of(game, frame.side)


@kernel
def _offer_piles(game: Game, frame: Frame, step: Step, enough: int) -> None:
    """One card of each name, topmost first; a draw pile goes by slot, to keep its order secret."""
    wanted = game.rules.filters[step.cards]
    for zone in (wanted.zone, wanted.next_zone):
        pile = pile_of(game, zone, frame.side) if zone else Pile.NOWHERE
        is_secret = zone in (Zone.DRAW, Zone.ENEMY_DRAW)
        names = _names_seen(game, frame) if is_second(game) and step.different else 0
        card = 1 if is_secret else game.top[pile]
        for _ in range(game.card_count if is_secret else game.size[pile]):
            piece = game.pieces[card]
            name = bit(game.printed[card].name)
            is_there = piece.pile == pile and (pile != Pile.BENEATH or piece.host == frame.card)
            is_new = is_there and not names & name and not was_seen(frame, card)
            if is_new and fits(game, wanted, card, frame.card, frame.side):
                names |= name
                _offer_card(game, frame, step, card)
                if game.action_count > enough:
                    return
            card = card + 1 if is_secret else piece.next


@kernel
def _names_seen(game: Game, frame: Frame) -> int:
    names = 0
    for card in range(1, game.card_count + 1):
        names |= was_seen(frame, card) << game.printed[card].name
    return names


@kernel
def _offer_card(game: Game, frame: Frame, step: Step, card: Card) -> None:
    verb = step.verb
    if not can_afford(game, frame, step, card):
        return
    if step.needs_board and not is_on_board(game, card):
        holds_boosts = Verb.ADD_COUNTERS <= verb <= Verb.SPEND_COUNTERS  # N44
        if not (is_second(game) and holds_boosts and game.printed[card].is_active):
            return
    if Verb.PLACE <= verb <= Verb.ATTACK:
        _offer_on_board(game, frame, step, card)
    elif Verb.REROLL <= verb <= Verb.CHANGE_DIE:
        offer_dice(game, frame, step)
    elif step.up_to or verb == Verb.TRANSFER:
        _offer_amounts(game, frame, step, card)
    elif _is_possible(game, frame, step, card):
        offer(game, make_action(Kind.CHOOSE, card, game.pieces[card].square, 0))


@kernel
def _is_possible(game: Game, frame: Frame, step: Step, card: Card) -> bool:
    verb = step.verb
    is_unit = game.printed[card].rank <= Rank.COMMON
    if verb in (Verb.CONTROL, Verb.BORROW):
        return is_unit and game.printed[card].rank != Rank.SUMMONER
    if verb in (Verb.COPY, Verb.REDIRECT):
        return is_on_board(game, frame.card) and card != frame.card
    if verb == Verb.SPEND_COUNTERS:
        held = game.counters[card][step.counter]
        return held >= (1 if step.amount.base == UNLIMITED else step.amount.base)
    if verb == Verb.REMOVE_MARKER:
        return has_marker(game, card, step.marker)
    if verb == Verb.ATTACH:
        if is_second(game) and is_on_board(game, frame.card):
            return card != frame.card
        return game.printed[frame.card].rank == Rank.EVENT
    if verb == Verb.REVEAL:
        has_cards = game.size[pile_of(game, step.source, frame.side)] > 0
        return has_cards and not game.size[Pile.REVEALED]
    if verb != Verb.SEND:
        return True
    if step.zone == Zone.BENEATH:
        return card != NO_CARD and card != frame.card and is_on_board(game, frame.card)
    is_revealed = game.pieces[card].pile == Pile.REVEALED
    return card != NO_CARD and (is_revealed or step.zone not in (Zone.TOP, Zone.BOTTOM))


@kernel
def _offer_amounts(game: Game, frame: Frame, step: Step, card: Card) -> None:
    """The largest first."""
    most = step_amount(game, frame, step)
    square = game.pieces[card].square
    if step.verb == Verb.HEAL:
        most = min(most, game.pieces[card].wounds)
    elif step.verb == Verb.SPEND_COUNTERS:
        most = min(most, game.counters[card][step.counter])
    elif step.verb == Verb.TRANSFER:
        most = min(most, game.size[pile_of(game, step.source, frame.side)])
        most = 0 if step.zone == Zone.BENEATH and not is_on_board(game, frame.card) else most
    if step.verb == Verb.TRANSFER or step.subject != Subject.PICK:
        square = NO_SQUARE
    most = min(most, _MOST_COUNTED if step.up_to else UNLIMITED)
    for count in range(most, 0 if step.up_to else max(most - 1, 0), -1):
        offer(game, make_action(Kind.CHOOSE, card, square, count))


@kernel
def _targets(game: Game, frame: Frame, step: Step, card: Card) -> Squares:
    partner = partner_of(game, frame, step.targets, card)
    return matching_squares(game, step.targets, frame.card, partner, frame.side)


@kernel
def _offer_on_board(game: Game, frame: Frame, step: Step, card: Card) -> None:
    verb = step.verb
    rank = game.printed[card].rank
    if verb == Verb.GROW:
        offer_squares(game, Kind.CHOOSE, card, vine_destinations(game, frame, step), 0)
    elif verb == Verb.FORCE:
        offer_forces(game, frame, step, card)
    elif card == NO_CARD or rank > (Rank.WALL if verb == Verb.PLACE else Rank.COMMON):
        return
    elif verb == Verb.PLACE:
        offer_squares(game, Kind.CHOOSE, card, destinations(game, frame, step, card), 0)
    elif verb == Verb.MOVE:
        barred = barred_ends(game, frame, step, card)
        if is_second(game):
            offer_granted_ways(game, card, step, barred)
        else:
            offer_granted_move(game, card, step, barred)
    elif verb == Verb.ATTACK:
        _offer_attacks(game, frame, step, card)
    elif verb == Verb.SWAP:
        _offer_swaps(game, frame, step, card)
    elif not is_on_board(game, card):
        squares = summon_squares(game, card, frame.side)
        if step.onto:
            summoner = bit(game.pieces[summoner_of(game, frame.side)].square)
            squares = _targets(game, frame, step, card) & all_units(game) & ~summoner
        elif step.targets or step.destination:
            squares = destinations(game, frame, step, card)
        discount = summon_discount(frame, step) - step_price(game, frame, step, card)
        offer_summons(game, card, squares, frame.side, magic_of(game, frame.side) + discount)


@kernel
def _offer_attacks(game: Game, frame: Frame, step: Step, card: Card) -> None:
    """A series of attacks takes each of its targets once."""
    squares = BOARD
    if step.targets:
        squares = _targets(game, frame, step, card)
        for square in each_bit(squares):
            squares ^= bit(square) if was_seen(frame, game.board[square]) else 0
    offer_attacks(game, card, squares, step.targets != 0 and step.times > 1)


@kernel
def _offer_swaps(game: Game, frame: Frame, step: Step, card: Card) -> None:
    """The action names one unit, and the square of the other."""
    square = game.pieces[card].square
    partners = bit(game.pieces[frame.card].square)
    if step.targets:
        partners = _targets(game, frame, step, card)
        if step.targets == step.cards and contains(partners, square):
            partners &= as_seen(game, -bit(on_board(game, square)) & BOARD)  # each pair once
    offer_squares(game, Kind.CHOOSE, card, partners & all_units(game) & ~bit(square), 0)
