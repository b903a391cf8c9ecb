"""Moves cards between the board and the piles, keeping links, masks and counts in step."""

from sim.core.kernels import kernel
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import BOARD, NO_SQUARE, Square, Squares, adjacent, bit
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.state import HORDE, NO_CARD, PLAYER, Card, Game, Pile, Side


@kernel
def is_on_board(game: Game, card: Card) -> bool:
    return game.pieces[card].pile == Pile.BOARD


@kernel
def empty_squares(game: Game) -> Squares:
    return BOARD & ~game.occupied


@kernel
def beside_walls(game: Game, side: Side) -> Squares:
    """B10, S5: the squares that count as adjacent to a side's walls."""
    squares = adjacent(game.walls[side])
    return squares | game.rules.summon_squares if side == PLAYER else squares


@kernel
def life_left(game: Game, card: Card) -> int:
    return game.printed[card].life - game.pieces[card].wounds


@kernel
def put_on_pile(game: Game, card: Card, pile: int) -> None:
    """Put a card that is nowhere on top of a pile."""
    piece = game.pieces[card]
    piece.pile = pile
    piece.next = game.top[pile]
    game.top[pile] = card
    game.size[pile] += 1


@kernel
def put_on_board(game: Game, card: Card, square: Square, side: Side) -> None:
    """Put a card that is nowhere on an empty square."""
    piece = game.pieces[card]
    piece.pile = Pile.BOARD
    piece.square = square
    piece.side = side
    game.board[square] = card
    _toggle(game, card, bit(square))


@kernel
def _toggle(game: Game, card: Card, squares: Squares) -> None:
    game.occupied ^= squares
    if game.printed[card].rank == Rank.WALL:
        game.walls[game.pieces[card].side] ^= squares
    else:
        game.units[game.pieces[card].side] ^= squares


@kernel
def lift(game: Game, card: Card) -> None:
    """Take a card from wherever it is, leaving it nowhere."""
    piece = game.pieces[card]
    pile = piece.pile
    piece.pile = Pile.NOWHERE
    if pile == Pile.BOARD:
        _toggle(game, card, bit(piece.square))
        game.board[piece.square] = NO_CARD
        piece.vacated = piece.square
        piece.square = NO_SQUARE
        return
    _unlink(game, card, pile)
    if pile == Pile.BENEATH:
        game.pieces[piece.host].cards_beneath -= 1
    elif pile == Pile.ATTACHED:
        refresh_abilities(game, piece.host)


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
    _toggle(game, card, bit(piece.square) ^ bit(square))
    game.board[piece.square] = NO_CARD
    game.board[square] = card
    piece.square = square


@kernel
def change_side(game: Game, card: Card, side: Side) -> None:
    square = game.pieces[card].square
    lift(game, card)
    put_on_board(game, card, square, side)
    note(game, Note.CHANGES_SIDE, card, NO_CARD, 0)


@kernel
def enter_play(game: Game, card: Card, square: Square, side: Side) -> None:
    """Bring a card from a pile onto the board, as new."""
    lift(game, card)
    piece = game.pieces[card]
    piece.wounds = piece.incoming = piece.boost = piece.marks = piece.granted = piece.used = 0
    put_on_board(game, card, square, side)
    refresh_abilities(game, card)


@kernel
def send(game: Game, card: Card, pile: int) -> None:
    """Put a card on a pile. Cards beneath it follow, topmost first (B25); attached ones go home."""
    was_on_board = is_on_board(game, card)
    lift(game, card)
    put_on_pile(game, card, pile)
    if was_on_board:
        _shed(game, card, Pile.BENEATH, pile)
        _shed(game, card, Pile.ATTACHED, Pile.NOWHERE)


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
def refresh_abilities(game: Game, card: Card) -> None:
    """Work out which abilities a card has now."""
    imposed = 0
    attached = game.top[Pile.ATTACHED]
    for _ in range(game.size[Pile.ATTACHED]):
        if game.pieces[attached].host == card:
            imposed |= game.pieces[attached].granted
        attached = game.pieces[attached].next
    piece = game.pieces[card]
    piece.abilities = imposed
    if not imposed & game.rules.with_hook[HORDE][Hook.FROZEN]:
        piece.abilities |= game.printed[card].abilities | piece.granted


@kernel
def transfer(game: Game, source: int, target: int, count: int) -> None:
    """Move cards from the top of one pile to the top of another, one at a time."""
    for _ in range(min(count, game.size[source])):
        send(game, game.top[source], target)


@kernel
def magic_of(game: Game, side: Side) -> int:
    """What a side can spend. The horde never pays (S23)."""
    return 0 if side == HORDE else game.size[Pile.MAGIC + side]


@kernel
def pay(game: Game, side: Side, magic: int) -> None:
    """B10."""
    transfer(game, Pile.MAGIC + side, Pile.DISCARD + side, magic)
