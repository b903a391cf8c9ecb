"""What comes before the first turn: a duel's walls to place, and the hands (B6, B7, B32)."""

from sim.games.summoner_wars.board import NO_SQUARE
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    make_action,
    offer,
    offer_squares,
)
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.hands import draw_up_to, fill_hand
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import empty_squares, send, transfer
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Frame,
    Game,
    Phase,
    Pile,
    enemy_of,
    is_duel,
    is_second,
)
from sim.kernel.kernels import kernel, slow_kernel


@slow_kernel
def go_on_with_opening(game: Game) -> None:
    """The walls wait in the hands. It lists the squares for the next, or ends the set-up."""
    seats = game.rules.first_side, enemy_of(game.rules.first_side)
    for side in seats:
        game.active = game.seat = side
        wall = game.top[Pile.HAND + side]
        room = game.rules.halves[side] & empty_squares(game)
        if wall and room:
            offer_squares(game, Kind.BUILD_WALL, wall, room, 0)
            return
        for _ in range(game.size[Pile.HAND + side]):
            send(game, game.top[Pile.HAND + side], Pile.DISCARD + side)
    for side in seats:
        if game.rules.opening_hand:
            draw_up_to(game, side, game.rules.opening_hand)
        elif not game.rules.opening_handicap and not is_second(game):
            fill_hand(game, side)
    game.phase = Phase.MULLIGAN


@slow_kernel
def go_on_with_mulligans(game: Game, frame: Frame) -> None:
    """The frame's `cursor` counts the players who are done, and `number` the next one's tries."""
    for seat in range(frame.cursor, 2 if is_duel(game) else 1):
        game.active = game.seat = side = game.rules.first_side ^ seat
        if frame.number < game.rules.mulligans and game.size[Pile.HAND + side]:
            offer(game, PASS)
            offer(game, make_action(Kind.MULLIGAN, NO_CARD, NO_SQUARE, 0))
            return
        frame.cursor, frame.number = seat + 1, 0
    game.phase = Phase.BETWEEN_TURNS


@slow_kernel
def answer_mulligan(game: Game, frame: Frame, action: Action) -> None:
    frame.number = game.rules.mulligans if action == PASS else frame.number + 1
    if action != PASS:
        redraw(game)


@kernel
def redraw(game: Game) -> None:
    side, held = game.active, game.size[Pile.HAND + game.active]
    transfer(game, Pile.HAND + side, Pile.DRAW + side, held)
    shuffle(game, Pile.DRAW + side)
    note(game, Note.SHUFFLES, NO_CARD, NO_CARD, Pile.DRAW + side)
    draw_up_to(game, side, held)


@kernel
def is_handicapped(game: Game) -> bool:
    is_first_turn = game.turn == 1 and game.active == game.rules.first_side
    return game.rules.opening_handicap and is_first_turn and is_duel(game)
