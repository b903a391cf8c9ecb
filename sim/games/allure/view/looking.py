"""Writes down what the side to decide may see (L30), and nothing else."""

from sim.contract.views import cells_of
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
    Sight,
    append,
    begin_decision,
    link,
    new_list,
    take_cells,
)
from sim.kernel.primitives import count_bits, each_bit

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
def _write_unit(game: Game, sight: Sight, at: int) -> None:
    unit, start, cells = game.units[at], _unit_at(game, at), sight.cells
    link(sight, start + UnitCell.CARD, cells[CARDS + unit.side * KINDS + unit.card])
    link(sight, start + UnitCell.HEX, hex_at(at))
    cells[start + UnitCell.IS_MINE] = int(unit.side == game.seat)
    cells[start + UnitCell.IS_READY] = game.ready >> at & 1
    cells[start + UnitCell.HEALTH_LEFT], cells[start + UnitCell.MANA_LEFT] = unit.life, unit.mana
    keywords = new_list(sight, start + UnitCell.KEYWORDS, STATS)
    for stat in range(STATS):
        if stat < FIRST_KEYWORD:
            cells[start + UnitCell.POWER + stat] = unit.now[stat]
        elif unit.now[stat]:
            keyword = take_cells(sight, _KEYWORD_CELLS)
            link(sight, keyword + KeywordCell.NAME, cells[STAT_NAMES + stat])
            cells[keyword + KeywordCell.NUMBER] = unit.now[stat]
            append(sight, keywords, keyword)


@kernel
def _write_pile(sight: Sight, side: int, cell: int, pile: Pile) -> None:
    cards = new_list(sight, side_at(side) + cell, pile.size)
    for place in range(pile.size):
        append(sight, cards, sight.cells[CARDS + side * KINDS + pile.cards[place]])


@kernel
def _write_side(game: Game, sight: Sight, side: int) -> None:
    player, start = game.players[side], side_at(side)
    sight.cells[start + SideCell.GOLD] = player.gold
    sight.cells[start + SideCell.DECK_SIZE] = player.deck.size
    link(sight, start + SideCell.HERO, _unit_at(game, player.hero))
    link(sight, start + SideCell.FOUNTAIN, _unit_at(game, FOUNTAINS[side]))
    units = new_list(sight, start + SideCell.UNITS, count_bits(player.units))
    for at in each_bit(player.units):
        _write_unit(game, sight, at)
        append(sight, units, _unit_at(game, at))
    _write_pile(sight, side, SideCell.MARKET, player.market)
    _write_pile(sight, side, SideCell.HELD, player.held)
    _write_pile(sight, side, SideCell.GRAVEYARD, player.graveyard)


@kernel
def _new_action(game: Game, sight: Sight, action: int) -> int:
    start, cells = take_cells(sight, _ACTION_CELLS), sight.cells
    kind, detail, to = kind_of(action), detail_of(action), destination_of(action)
    has_card = kind >= Kind.BUY and (detail != NO_CARD or kind in (Kind.SUMMON, Kind.PLACE))
    target = to if kind == Kind.CHOOSE else target_of(action)
    link(sight, start + ActionCell.KIND, cells[KIND_NAMES + kind])
    link(sight, start + ActionCell.UNIT, _unit_at(game, source_of(action)))
    link(sight, start + ActionCell.HEX, hex_at(to))
    link(sight, start + ActionCell.TARGET, _unit_at(game, target))
    card = cells[CARDS + game.seat * KINDS + detail] if has_card else NOTHING
    link(sight, start + ActionCell.CARD, card)
    ability = detail if kind == Kind.USE else game.deed.ability
    link(sight, start + ActionCell.ABILITY, cells[ABILITY_NAMES + ability])
    return start


@kernel
def look(game: Game, sight: Sight) -> None:
    begin_decision(sight, game.policy_key, game.decisions)
    sight.cells[VIEW + ViewCell.ROUND] = game.turn
    for at in range(HEXES):
        sight.cells[hex_at(at) + HexCell.DIE] = game.dice[at]
        link(sight, hex_at(at) + HexCell.UNIT, _unit_at(game, at))
    for side in range(2):
        _write_side(game, sight, side)
    listed = new_list(sight, ACTIONS, game.action_count)
    for index in range(game.action_count):
        append(sight, listed, _new_action(game, sight, game.actions[index]))
