"""How the solo game ends (S7, S8)."""

from sim.core.kernels import kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.board import BOTTOM_ROW
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import return_revealed, send, transfer
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Mark,
    Outcome,
    Pile,
)


@kernel
def counts_as_horde(game: Game, card: Card) -> bool:
    """S7, S25: whether a unit must be gone before the player wins."""
    piece = game.pieces[card]
    if piece.side != HORDE and not piece.marks & Mark.BORROWED:
        return False
    return game.rules.horde_possessed_count or game.printed[card].owner == HORDE


@kernel
def horde_to_come(game: Game) -> int:
    revealed = game.size[Pile.REVEALED] if game.revealed_from & 1 == HORDE else 0
    return game.size[Pile.DRAW + HORDE] + game.size[Pile.RESERVE + HORDE] + revealed


@kernel
def horde_on_board(game: Game) -> int:
    count = 0
    for square in each_bit(game.units[HORDE] | game.units[PLAYER]):
        if counts_as_horde(game, game.board[square]):
            count += 1
    return count


@kernel
def horde_is_spent(game: Game) -> bool:
    if game.size[Pile.RESERVE + HORDE]:
        return False
    return horde_to_come(game) == 0 and horde_on_board(game) == 0


@kernel
def finish(game: Game, outcome: int) -> None:
    game.outcome = outcome
    game.action_count = 0
    transfer(game, Pile.BEING_PLAYED, Pile.DISCARD + PLAYER, game.size[Pile.BEING_PLAYED])
    return_revealed(game)
    left = horde_to_come(game) + horde_on_board(game)
    game.progress = max(0.0, 1.0 - left / max(game.rules.horde_size, 1))


@kernel
def check_end(game: Game) -> None:
    if game.units[HORDE] & BOTTOM_ROW:
        _settle_breaches(game)
    if game.outcome:
        return
    if horde_is_spent(game):
        # The last unit's own trigger is still rolled, and may bring it back (S8).
        if game.open_destructions == 0:
            finish(game, Outcome.WIN)
    elif game.summoner_fell:
        finish(game, Outcome.SUMMONER_DESTROYED)


@kernel
def _settle_breaches(game: Game) -> None:
    for square in each_bit(game.units[HORDE] & BOTTOM_ROW):
        card = game.board[square]
        if game.outcome == Outcome.NONE and counts_as_horde(game, card):
            game.breaches += 1
            note(game, Note.BREACHES, card, NO_CARD, 0)
            if game.breaches > game.rules.breaches_allowed:
                finish(game, Outcome.BREACH)
            else:
                note(game, Note.SENT, card, NO_CARD, Pile.GONE)
                send(game, card, Pile.GONE)
