"""How bold to be, and the ways to the foes."""

from policies.summoner_wars.state import BySquare, PolicyState
from sim.games.summoner_wars.board import BOARD, SQUARE_SLOTS, Squares, adjacent, bit
from sim.games.summoner_wars.engine.state import Game, Pile, Side, enemy_of
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

_PATIENCE = 15  # turns, after which a stand-off is worth less and less
_URGE_TURNS = 20
_FAR = 6  # steps, at which a place is neither near nor far
_THROUGH_WALLS = 3  # further steps
_EVEN = 8.0  # damps the lead when little is left
_FEW_CARDS = 3
_USEFUL_MAGIC = 10
_A_CARD = 0.7  # in magic


@kernel
def take_stock(game: Game, state: PolicyState) -> None:
    """Follows a survey."""
    outlook, scratch, scales = state.outlook, state.scratch, state.scales
    own = _strength(game, state, state.side, scratch.friends)
    theirs = _strength(game, state, enemy_of(state.side), scratch.foes)
    lead = (own - theirs) / (own + theirs + _EVEN)
    urge = max(game.turn - _PATIENCE, 0) / _URGE_TURNS
    outlook.caution = scales.caution * max(1.0 - scales.caution_behind * lead, 0.0)
    outlook.caution /= 1.0 + scales.urge_daring * urge * urge
    outlook.advance = scales.advance + scales.advance_ahead * lead + scales.urge_advance * urge
    outlook.summoner_advance = scales.summoner_advance + scales.urge_summoner * urge * urge
    outlook.room = _room_worth(game, state.side, scales.summon_room, scales.room_magic)
    outlook.foe_room = _room_worth(
        game, enemy_of(state.side), scales.foe_room, scales.foe_room_magic
    )
    walls = (scratch.walls | scratch.foe_walls) & ~scratch.vines
    summoner = bit(scratch.units[scratch.foe_summoner].square)
    if outlook.walls_key != walls or outlook.summoner_key != summoner:
        _map_nearness(outlook.near_summoner, summoner, walls)
    if outlook.walls_key != walls or outlook.foes_key != scratch.foes:
        _map_nearness(outlook.near_foes, scratch.foes | summoner, walls)
    outlook.walls_key, outlook.summoner_key, outlook.foes_key = walls, summoner, scratch.foes


@kernel
def _strength(game: Game, state: PolicyState, side: Side, units: Squares) -> float:
    cards = game.size[Pile.HAND + side] + game.size[Pile.DRAW + side] / 2
    strength = game.size[Pile.MAGIC + side] + _A_CARD * cards
    for square in each_bit(units):
        card = state.scratch.at[square]
        if card != game.rules.summoners[side]:
            strength += state.opinions[card].by_life[state.scratch.units[card].life]
    return strength


@kernel
def _room_worth(game: Game, side: Side, base: float, per_magic: float) -> float:
    cards = game.size[Pile.HAND + side] + game.size[Pile.DRAW + side]
    cards += game.size[Pile.DISCARD + side] if game.rules.reshuffle else 0
    magic = min(game.size[Pile.MAGIC + side], _USEFUL_MAGIC)
    return (base + per_magic * magic) * min(cards, _FEW_CARDS) / _FEW_CARDS


@kernel
def _map_nearness(nearness: BySquare, goals: Squares, walls: Squares) -> None:
    """Falls by 1 with each step round the walls, or through them where there is no other way."""
    reached = 0
    ring = goals
    worth = _FAR
    for _ in range(SQUARE_SLOTS):
        for square in each_bit(ring):
            nearness[square] = worth
        reached |= ring
        if reached == BOARD:
            return
        ring = adjacent(reached) & ~reached
        worth -= 1 if ring & ~walls else _THROUGH_WALLS
        ring = ring & ~walls or ring
