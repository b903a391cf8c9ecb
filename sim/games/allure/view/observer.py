"""Writes down what the side to decide may see (L30), and nothing else."""

from sim.games.allure.engine.actions import (
    Kind,
    destination_of,
    detail_of,
    kind_of,
    source_of,
    target_of,
)
from sim.games.allure.engine.state import KINDS, NO_CARD, Game, Pile, occupied
from sim.games.allure.hexes import FOUNTAINS, HEXES, NOWHERE
from sim.games.allure.view.things import Action, Card, Hex, Keyword, Side, Unit, View
from sim.games.allure.vocabulary import FIRST_KEYWORD, STATS
from sim.kernel.kernels import kernel
from sim.kernel.observation import (
    ACTIONS,
    NOTHING,
    VIEW,
    Observation,
    append,
    begin_decision,
    link,
    new_list,
    take_cells,
)
from sim.kernel.primitives import count_bits, each_bit
from sim.kernel.things import cells_of

ViewCell, SideCell, HexCell, CardCell, UnitCell, KeywordCell, ActionCell = map(
    cells_of, (View, Side, Hex, Card, Unit, Keyword, Action)
)
_SIDE_CELLS, _HEX_CELLS, _UNIT_CELLS, _KEYWORD_CELLS, _ACTION_CELLS = map(
    len, (SideCell, HexCell, UnitCell, KeywordCell, ActionCell)
)
_SIDES = VIEW + len(ViewCell)
_HEXES = _SIDES + 2 * _SIDE_CELLS
_UNITS = _HEXES + HEXES * _HEX_CELLS
# Each of these is a table of where things are, by the engine's number for them.
CARDS = _UNITS + HEXES * _UNIT_CELLS
ABILITY_NAMES = CARDS + 2 * KINDS
KIND_NAMES = ABILITY_NAMES + KINDS
STAT_NAMES = KIND_NAMES + len(Kind)
TABLES_END = STAT_NAMES + STATS


@kernel
def side_at(side: int) -> int:
    return _SIDES + side * _SIDE_CELLS


@kernel
def hex_at(at: int) -> int:
    return NOTHING if at == NOWHERE else _HEXES + at * _HEX_CELLS


@kernel
def _unit_at(game: Game, at: int) -> int:
    return _UNITS + at * _UNIT_CELLS if occupied(game) >> at & 1 else NOTHING


@kernel
def _write_unit(game: Game, observation: Observation, at: int) -> None:
    unit, start, cells = game.units[at], _unit_at(game, at), observation.cells
    link(observation, start + UnitCell.CARD, cells[CARDS + unit.side * KINDS + unit.card])
    link(observation, start + UnitCell.HEX, hex_at(at))
    cells[start + UnitCell.IS_MINE] = int(unit.side == game.seat)
    cells[start + UnitCell.IS_READY] = game.ready >> at & 1
    cells[start + UnitCell.HEALTH_LEFT], cells[start + UnitCell.MANA_LEFT] = unit.life, unit.mana
    keywords = new_list(observation, start + UnitCell.KEYWORDS, STATS)
    for stat in range(STATS):
        if stat < FIRST_KEYWORD:
            cells[start + UnitCell.POWER + stat] = unit.now[stat]
        elif unit.now[stat]:
            keyword = take_cells(observation, _KEYWORD_CELLS)
            link(observation, keyword + KeywordCell.NAME, cells[STAT_NAMES + stat])
            cells[keyword + KeywordCell.NUMBER] = unit.now[stat]
            append(observation, keywords, keyword)


@kernel
def _write_pile(observation: Observation, side: int, cell: int, pile: Pile) -> None:
    cards = new_list(observation, side_at(side) + cell, pile.size)
    for place in range(pile.size):
        append(observation, cards, observation.cells[CARDS + side * KINDS + pile.cards[place]])


@kernel
def _write_side(game: Game, observation: Observation, side: int) -> None:
    player, start = game.players[side], side_at(side)
    observation.cells[start + SideCell.GOLD] = player.gold
    observation.cells[start + SideCell.DECK_SIZE] = player.deck.size
    link(observation, start + SideCell.HERO, _unit_at(game, player.hero))
    link(observation, start + SideCell.FOUNTAIN, _unit_at(game, FOUNTAINS[side]))
    units = new_list(observation, start + SideCell.UNITS, count_bits(player.units))
    for at in each_bit(player.units):
        _write_unit(game, observation, at)
        append(observation, units, _unit_at(game, at))
    _write_pile(observation, side, SideCell.MARKET, player.market)
    _write_pile(observation, side, SideCell.HELD, player.held)
    _write_pile(observation, side, SideCell.GRAVEYARD, player.graveyard)


@kernel
def _new_action(game: Game, observation: Observation, action: int) -> int:
    start, cells = take_cells(observation, _ACTION_CELLS), observation.cells
    kind, detail, to = kind_of(action), detail_of(action), destination_of(action)
    has_card = kind >= Kind.BUY and (detail != NO_CARD or kind in (Kind.SUMMON, Kind.PLACE))
    target = to if kind == Kind.CHOOSE else target_of(action)
    link(observation, start + ActionCell.KIND, cells[KIND_NAMES + kind])
    link(observation, start + ActionCell.UNIT, _unit_at(game, source_of(action)))
    link(observation, start + ActionCell.HEX, hex_at(to))
    link(observation, start + ActionCell.TARGET, _unit_at(game, target))
    card = cells[CARDS + game.seat * KINDS + detail] if has_card else NOTHING
    link(observation, start + ActionCell.CARD, card)
    ability = detail if kind == Kind.USE else game.deed.ability
    link(observation, start + ActionCell.ABILITY, cells[ABILITY_NAMES + ability])
    return start


@kernel
def observe(game: Game, observation: Observation) -> None:
    begin_decision(observation, game.policy_key, game.decisions)
    observation.cells[VIEW + ViewCell.ROUND] = game.turn
    for at in range(HEXES):
        observation.cells[hex_at(at) + HexCell.DIE] = game.dice[at]
        link(observation, hex_at(at) + HexCell.UNIT, _unit_at(game, at))
    for side in range(2):
        _write_side(game, observation, side)
    listed = new_list(observation, ACTIONS, game.action_count)
    for index in range(game.action_count):
        append(observation, listed, _new_action(game, observation, game.actions[index]))
