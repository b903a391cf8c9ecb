"""Moves cards between the board and the piles, keeping links, masks and counts in step.

`board` holds the topmost card of each square. A Vine Wall beneath a unit is that unit's `ground`.
"""

from sim.games.summoner_wars.abilities.effects import detach, forget_effects_on, refresh_abilities
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import BOARD, NO_SQUARE, Square, Squares, adjacent, bit
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Piece,
    Pile,
    Side,
    is_duel,
    is_second,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import clear_bytes, each_bit


@kernel
def is_on_board(game: Game, card: Card) -> bool:
    return game.pieces[card].pile == Pile.BOARD


@kernel
def last_square(game: Game, card: Card) -> Square:
    return game.pieces[card].square or game.pieces[card].vacated


@kernel
def summoner_of(game: Game, side: Side) -> Card:
    return game.rules.summoners[side]


@kernel
def empty_squares(game: Game) -> Squares:
    return BOARD & ~blockers_of(game)


@kernel
def blockers_of(game: Game) -> Squares:
    """What stops a step or a shot."""
    return game.occupied | game.rules.blocked


@kernel
def all_units(game: Game) -> Squares:
    return game.units[PLAYER] | game.units[HORDE]


@kernel
def free_vines(game: Game) -> Squares:
    return game.vines & ~all_units(game)


@kernel
def covered_vines(game: Game) -> Squares:
    return game.vines & all_units(game)


@kernel
def cards_on(game: Game, square: Square) -> tuple[Card, Card]:
    """The topmost card, and the Vine Wall beneath it if there is one."""
    topmost = game.board[square]
    return topmost, game.pieces[topmost].ground


@kernel
def _stock_of(game: Game, side: Side) -> int:
    return Pile.RESERVE + (side if is_duel(game) else PLAYER)


@kernel
def vine_in_stock(game: Game, side: Side) -> Card:
    """The topmost wall of the side pile."""
    card = game.top[_stock_of(game, side)]
    for _ in range(game.size[_stock_of(game, side)]):
        if game.printed[card].rank == Rank.WALL:
            return card if game.printed[card].owner == side else NO_CARD
        card = game.pieces[card].next
    return NO_CARD


@kernel
def walls_of(game: Game, side: Side) -> Squares:
    walls = game.walls[side]
    if is_second(game):
        for square in each_bit(game.units[side]):
            walls |= game.printed[game.board[square]].is_structure << square
        return walls
    as_wall = game.rules.with_hook[side][Hook.ACTS_AS_WALL]
    for square in each_bit(game.units[side] if as_wall else 0):
        walls |= bit(square) if game.pieces[game.board[square]].abilities & as_wall else 0
    return walls


@kernel
def beside_walls(game: Game, side: Side) -> Squares:
    """B10, S5: the squares that count as adjacent to a side's walls, its Vine Walls among them."""
    squares = adjacent(walls_of(game, side)) | game.vines & game.walls[side]
    return squares | game.rules.summon_squares if side == PLAYER else squares


@kernel
def life_left(game: Game, card: Card) -> int:
    return game.printed[card].life + game.pieces[card].extra_life - game.pieces[card].wounds


@kernel
def put_on_pile(game: Game, card: Card, pile: int) -> None:
    """Put a card that is nowhere on top of a pile."""
    piece = game.pieces[card]
    piece.pile = pile
    piece.next = game.top[pile]
    game.top[pile] = card
    game.size[pile] += 1


@kernel
def put_at_bottom(game: Game, card: Card, pile: int) -> None:
    lowest = game.top[pile]
    for _ in range(game.size[pile] - 1):
        lowest = game.pieces[lowest].next
    put_on_pile(game, card, pile)
    if lowest:
        game.top[pile] = game.pieces[card].next
        game.pieces[card].next = NO_CARD
        game.pieces[lowest].next = card


@kernel
def put_on_board(game: Game, card: Card, square: Square, side: Side) -> None:
    """Put a card that is nowhere on a square: an empty one, or a unit and a Vine Wall together."""
    piece = game.pieces[card]
    piece.pile = Pile.BOARD
    piece.square = square
    piece.side = side
    game.occupied |= bit(square)
    if game.printed[card].rank != Rank.WALL:
        game.units[side] |= bit(square)
        piece.ground = game.board[square]
        game.board[square] = card
        return
    game.walls[side] |= bit(square)
    game.vines |= bit(square) if game.printed[card].is_vine else 0
    if game.board[square]:
        game.pieces[game.board[square]].ground = card
    else:
        game.board[square] = card


@kernel
def _pick_up(game: Game, card: Card) -> None:
    piece = game.pieces[card]
    square = piece.square
    if game.printed[card].rank != Rank.WALL:
        game.units[piece.side] &= ~bit(square)
    else:
        game.walls[piece.side] &= ~bit(square)
        game.vines &= ~bit(square)
        if game.board[square] != card:
            game.pieces[game.board[square]].ground = NO_CARD
            return
    game.board[square] = piece.ground
    game.occupied &= ~bit(square) if piece.ground == NO_CARD else BOARD
    piece.ground = NO_CARD


@kernel
def lift(game: Game, card: Card) -> None:
    """Take a card from wherever it is, leaving it nowhere."""
    piece = game.pieces[card]
    pile = piece.pile
    piece.pile = Pile.NOWHERE
    if pile == Pile.BOARD:
        _pick_up(game, card)
        piece.vacated = piece.square
        piece.square = NO_SQUARE
        return
    _unlink(game, card, pile)
    if pile == Pile.BENEATH:
        game.pieces[piece.host].cards_beneath -= 1
    elif pile == Pile.ATTACHED or (is_second(game) and pile == Pile.ACTIVE):
        detach(game, card)


@kernel
def _unlink(game: Game, card: Card, pile: int) -> None:
    game.size[pile] -= 1
    above = game.top[pile]
    if above == card:
        game.top[pile] = game.pieces[card].next
        return
    for _ in range(game.size[pile]):
        if game.pieces[above].next == card:
            game.pieces[above].next = game.pieces[card].next
            return
        above = game.pieces[above].next


@kernel
def relocate(game: Game, card: Card, square: Square) -> None:
    """Shift a card on the board, with all that it carries."""
    piece = game.pieces[card]
    if game.vines or game.printed[card].rank == Rank.WALL:
        _relocate_among_walls(game, card, square)
        return
    both = bit(piece.square) ^ bit(square)
    game.occupied ^= both
    game.units[piece.side] ^= both
    game.board[piece.square] = NO_CARD
    game.board[square] = card
    piece.square = square


@slow_kernel
def _relocate_among_walls(game: Game, card: Card, square: Square) -> None:
    _pick_up(game, card)
    put_on_board(game, card, square, game.pieces[card].side)


@kernel
def change_side(game: Game, card: Card, side: Side) -> None:
    _pick_up(game, card)
    put_on_board(game, card, game.pieces[card].square, side)
    refresh_abilities(game, card)
    note(game, Note.CHANGES_SIDE, card, NO_CARD, 0)


@kernel
def forget_turn(piece: Piece) -> None:
    piece.marks = piece.boost = piece.used = piece.copies = 0
    piece.steps = piece.phase_steps = piece.run = 0


@kernel
def enter_play(game: Game, card: Card, square: Square, side: Side) -> None:
    """Bring a card from a pile onto the board, as new."""
    lift(game, card)
    piece = game.pieces[card]
    forget_turn(piece)
    piece.wounds = piece.incoming = piece.extra_life = 0
    if game.rules.counter_kinds:
        clear_bytes(game.counters[card], COUNTER_KINDS)
    put_on_board(game, card, square, side)
    if game.effect_count:
        forget_effects_on(game, card)
    refresh_abilities(game, card)
    count(game, card, Count.PLAYED)


@kernel
def send(game: Game, card: Card, pile: int) -> None:
    """Put a card on a pile. Cards beneath it follow, topmost first (B25); attached ones go home."""
    if is_on_board(game, card):
        _leave_board(game, card, pile)
    else:
        lift(game, card)
        put_on_pile(game, card, pile)


@kernel
def resting_place(game: Game, card: Card, pile: int) -> int:
    """A Vine Wall always goes back to its stock."""
    return _stock_of(game, game.printed[card].owner) if game.printed[card].is_vine else pile


@slow_kernel
def _leave_board(game: Game, card: Card, pile: int) -> None:
    lift(game, card)
    put_on_pile(game, card, resting_place(game, card, pile))
    _shed(game, card, Pile.BENEATH, Pile.NOWHERE if is_second(game) else pile)  # N62
    _shed(game, card, Pile.ATTACHED, Pile.NOWHERE)
    if is_second(game):
        _discard_bound_events(game, card)
    count(game, card, Count.LOST)
    for side in (PLAYER, HORDE):
        game.fallen |= 1 << side if card == summoner_of(game, side) else 0


@kernel
def _discard_bound_events(game: Game, card: Card) -> None:
    for index in range(game.effect_count - 1, -1, -1):
        effect = game.effects[
            index
        ]  # one past the end is a stale copy, whose event is gone or kept
        event = effect.source
        is_bound = effect.card == card and game.rules.steps[effect.step].binds
        if is_bound and game.pieces[event].pile == Pile.ACTIVE:
            note(game, Note.SENT, event, NO_CARD, discard_of(game, event))
            lift(game, event)
            put_on_pile(game, event, discard_of(game, event))


@kernel
def discard_of(game: Game, card: Card) -> int:
    """N60: its owner's."""
    return Pile.DISCARD + game.printed[card].owner


@kernel
def _shed(game: Game, host: Card, holding: int, pile: int) -> None:
    card = game.top[holding]
    for _ in range(game.size[holding]):
        following = game.pieces[card].next
        if game.pieces[card].host == host:
            lift(game, card)
            put_on_pile(game, card, pile if pile else Pile.DISCARD + game.printed[card].owner)
        card = following


@kernel
def shed_all(game: Game, host: Card, pile: int) -> None:
    _shed(game, host, Pile.BENEATH, pile)
    _shed(game, host, Pile.ATTACHED, pile)


@kernel
def put_beneath(game: Game, card: Card, host: Card) -> None:
    send(game, card, Pile.BENEATH)
    if game.pieces[card].pile == Pile.BENEATH:
        game.pieces[card].host = host
        game.pieces[host].cards_beneath += 1


@kernel
def transfer(game: Game, source: int, target: int, cards: int) -> None:
    """Move cards from the top of one pile to the top of another, one at a time."""
    for _ in range(min(cards, game.size[source])):
        card = game.top[source]
        lift(game, card)
        put_on_pile(game, card, target)


@kernel
def return_revealed(game: Game) -> None:
    """Cards that an ability looked at and sent nowhere go back as they were."""
    transfer(game, Pile.REVEALED, game.revealed_from, game.size[Pile.REVEALED])


@kernel
def pay(game: Game, side: Side, magic: int) -> None:
    """B10, N34."""
    if is_second(game):
        game.second.magic[side] -= max(magic, 0)
    else:
        transfer(game, Pile.MAGIC + side, Pile.DISCARD + side, magic)


@kernel
def gain_magic(game: Game, side: Side, magic: int) -> None:
    """N33."""
    gain = max(min(magic, game.rules.second.magic_cap - game.second.magic[side]), 0)
    game.second.magic[side] += gain
    if gain:
        note(game, Note.GAINS, NO_CARD, NO_CARD, gain * 2 + side)
