"""What is not a unit on the board: the stage of the game, the hand, walls and the piles."""

from policies.summoner_wars.holdings import chances, hand_and_magic
from policies.summoner_wars.solo.waves import still_to_face
from policies.summoner_wars.state import PolicyState, Stance
from sim.games.summoner_wars.board import BOTTOM_ROW, adjacent
from sim.games.summoner_wars.engine.hidden_cards import known_on_top
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Card, Game, Pile, Victory
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

_PATIENCE = 25  # turns, after which a stand-off with the last foes is worth less and less
_LAST_WAVES = 15  # units


@kernel
def survey_scenario(game: Game, state: PolicyState) -> None:
    scratch = state.scratch
    to_come = still_to_face(game)
    scratch.vines = game.vines
    scratch.blocked |= game.walls[HORDE]
    scratch.breach_row, scratch.movement = game.rules.back_rows[PLAYER], game.rules.horde_movement
    scratch.hunting = to_come == 0 and game.rules.victory != Victory.SURVIVE
    scratch.impatience = max(game.turn - _PATIENCE, 0) if scratch.hunting else 0
    scratch.breach = state.scales.breach
    if scratch.stance == Stance.MOVE_AND_ATTACK:
        scratch.breach *= state.scales.early_breach
    scratch.has_spare_breach = game.breaches < game.rules.breaches_allowed
    if scratch.has_spare_breach:
        scratch.breach *= state.scales.spare_breach
    spent = 1.0 - min(to_come, _LAST_WAVES) / _LAST_WAVES
    scratch.friend_scale = 1.0 / (1.0 + state.scales.late_friends * spent)
    scratch.holdings = _holdings_worth(game, state, spent)


@kernel
def _holdings_worth(game: Game, state: PolicyState, spent: float) -> float:
    """`spent` rises from 0 to 1 as the last waves enter."""
    scales = state.scales
    worth = hand_and_magic(game, state) / (1.0 + scales.late_holdings * spent)
    for square in each_bit(game.walls[PLAYER]):
        wall = game.pieces[game.board[square]].ground or game.board[square]
        worth += scales.wall + scales.wall_life * life_left(game, wall)
    forward_room = adjacent(game.walls[PLAYER]) & ~game.walls[PLAYER] & ~BOTTOM_ROW
    worth += scales.wall_room * count_bits(forward_room)
    worth += scales.snare * count_bits(game.vines & game.units[HORDE])
    if game.effect_count:
        worth += chances(game, state)
    if state.minds_piles:
        worth += _foresight(game, state)
    return worth - scales.breach * scales.spare_breach * game.breaches


@kernel
def _threat(game: Game, state: PolicyState, card: Card) -> float:
    return state.opinions[card].as_foe + state.scales.foe_life * game.printed[card].life


@kernel
def _foresight(game: Game, state: PolicyState) -> float:
    """The foes still to come, by slot so that their order is not read, and the known next cards."""
    threat = 0.0
    foes = 0
    for card in range(1, game.card_count + 1):
        pile = game.pieces[card].pile
        pile = game.revealed_from if pile == Pile.REVEALED else pile
        if pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE):
            threat += _threat(game, state, card)
            foes += 1
    worth = -state.scales.foe_to_come * threat
    for pile in (Pile.DRAW + PLAYER, Pile.DRAW + HORDE, Pile.RESERVE + HORDE):
        card = game.top[pile]
        for _ in range(known_on_top(game, pile, PLAYER)):
            if pile == Pile.DRAW + PLAYER:
                worth += state.scales.foreseen * state.opinions[card].keep
            else:
                worth -= state.scales.foreseen * (_threat(game, state, card) - threat / foes)
            card = game.pieces[card].next
    return worth
