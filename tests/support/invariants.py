"""What must hold at every decision of Summoner Wars, checked in compiled code."""

from sim.games.summoner_wars.abilities.effects import refresh_abilities
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import BOARD, SQUARE_SLOTS, bit
from sim.games.summoner_wars.engine.state import HORDE, PILES, PLAYER, Game, Pile, is_duel
from sim.kernel.kernels import kernel
from sim.kernel.switches import switched_on


@kernel
def check_piles(game: Game) -> int:
    total = 0
    for pile in range(Pile.BENEATH, PILES):
        card = game.top[pile]
        for _ in range(game.size[pile]):
            if card == 0 or game.pieces[card].pile != pile:
                raise AssertionError("a pile holds a card that is elsewhere")
            is_hosted = pile == Pile.BENEATH or pile == Pile.ATTACHED
            if is_hosted and game.pieces[game.pieces[card].host].pile != Pile.BOARD:
                raise AssertionError("a card is with a unit that has left the board")
            card = game.pieces[card].next
        if card != 0:
            raise AssertionError("a pile is longer than its size")
        total += game.size[pile]
    return total


@kernel
def check_standing(game: Game, card: int, square: int) -> None:
    piece = game.pieces[card]
    if piece.pile != Pile.BOARD or piece.square != square:
        raise AssertionError("the board holds a card that is elsewhere")
    # Life that a trait takes away is settled between steps.
    life = game.printed[card].life + piece.extra_life
    is_settled = not game.rules.minds_life or (game.depth == 1 and not game.outcome)
    if piece.wounds < 0 or (is_settled and piece.wounds >= life):
        raise AssertionError("a card on the board has impossible wounds")
    if game.depth == 1 and piece.incoming and not game.outcome:
        raise AssertionError("wounds were never placed")
    abilities = piece.abilities
    refresh_abilities(game, card)
    if piece.abilities != abilities:
        raise AssertionError("a card's abilities are out of date")


@kernel
def check_board(game: Game) -> int:
    total = beneath = occupied = vines = 0
    for square in range(SQUARE_SLOTS):
        top = game.board[square]
        ground = game.pieces[top].ground
        is_wall = game.printed[top].rank == Rank.WALL
        unit, wall = (0, top) if is_wall else (top, ground)
        if ground and (is_wall or not game.printed[ground].is_vine):
            raise AssertionError("only a unit stands on a card, and only on a vine")
        for side in range(2):
            if (game.units[side] >> square & 1 == 1) != (unit and game.pieces[unit].side == side):
                raise AssertionError("a mask of units disagrees with the board")
            if (game.walls[side] >> square & 1 == 1) != (wall and game.pieces[wall].side == side):
                raise AssertionError("a mask of walls disagrees with the board")
        vines |= bit(square) if game.printed[wall].is_vine else 0
        for card in (unit, wall):
            if card:
                total += 1
                occupied |= bit(square)
                beneath += game.pieces[card].cards_beneath
                check_standing(game, card, square)
    if occupied != game.occupied or occupied & ~BOARD or vines != game.vines:
        raise AssertionError("a mask of all cards disagrees with the board")
    if beneath != game.size[Pile.BENEATH]:
        raise AssertionError("cards beneath units are miscounted")
    return total


@kernel
def check_duel(game: Game) -> None:
    if game.size[Pile.GONE] or game.size[Pile.NOWHERE]:
        raise AssertionError("a card has left the duel")
    if game.depth == 1 and game.seat != game.active and not game.outcome:
        raise AssertionError("a player acts in the other's phase")
    for side in range(2):
        summoner = game.pieces[game.rules.summoners[side]]
        if not game.outcome and (summoner.pile != Pile.BOARD or summoner.side != side):
            raise AssertionError("a duel goes on without a summoner")


@kernel
def check(game: Game) -> None:
    if check_piles(game) + check_board(game) != game.card_count:
        raise AssertionError("a card was lost or doubled")
    if is_duel(game):
        check_duel(game)
    elif game.size[Pile.HAND + HORDE] or (game.seat != PLAYER and not game.outcome):
        raise AssertionError("the horde has a hand or a say")
    if (game.outcome == 0) != (game.action_count > 0):
        raise AssertionError("a game needs either an outcome or an action")
    blank = game.pieces[0]
    if blank.abilities or blank.marks or blank.square or blank.pile or blank.wounds or blank.ground:
        raise AssertionError("something was done to no card")
    is_at_rest = game.depth == 1 and not game.outcome
    if is_at_rest and (
        game.trigger_count
        or game.victim_count
        or game.open_destructions
        or game.size[Pile.BEING_PLAYED]
    ):
        raise AssertionError("work was left unfinished")


@kernel
def _check_second(game: Game) -> None:
    check(game)
    for side in range(2):
        if not 0 <= game.second.magic[side] <= game.rules.second.magic_cap:
            raise AssertionError("magic is out of range")


check_second = switched_on(_check_second)
