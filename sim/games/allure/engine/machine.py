"""Takes an action, plays on to the next decision, and lists its actions."""

from sim.games.allure.engine.abilities import choose_hex, offer_abilities, pass_over, resolve, use
from sim.games.allure.engine.actions import (
    TO,
    Action,
    Kind,
    action_of,
    destination_of,
    detail_of,
    kind_of,
    offer,
    offer_done,
    offer_each,
    source_of,
    target_of,
)
from sim.games.allure.engine.combat import melee, offer_attacks, strike
from sim.games.allure.engine.deal import pick, place_hero
from sim.games.allure.engine.market import (
    buy,
    destroy,
    offer_extras,
    return_card,
    settle_purchase,
    summon_hero,
)
from sim.games.allure.engine.movement import destinations, movement_of, offer_tramples, trample
from sim.games.allure.engine.rounds import end_game, next_round
from sim.games.allure.engine.state import DEED_BYTES, FOUNTAIN, NOBODY, Game
from sim.games.allure.engine.units import claim_centre, relocate
from sim.games.allure.engine.wounds import earn
from sim.games.allure.hexes import FOUNTAINS, NOWHERE, Hex
from sim.games.allure.vocabulary import Stat
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, each_bit

MOST_TURNS_A_ROUND = 300  # free cards or ready heroes could otherwise fill a round for ever


@kernel
def _offer_moves(game: Game, at: Hex) -> None:
    hexes = destinations(game, at, movement_of(game.units[at]))
    offer_each(game, action_of(Kind.MOVE, at, 0), TO, hexes)


@kernel
def begin_turn(game: Game) -> None:
    """L9, L40, L48."""
    deed, side = game.deed, game.seat
    clear_bytes(deed, DEED_BYTES)
    deed.actor = deed.target = NOWHERE
    if game.rested == side:
        offer(game, action_of(Kind.PASS, NOWHERE, 0))
    else:
        offer(game, action_of(Kind.REST, FOUNTAINS[side], 0))
    must_pass = game.rested == side and not game.rules.act_after_fountain
    if must_pass or game.turns_taken >= MOST_TURNS_A_ROUND:
        return
    for at in each_bit(game.players[side].units & game.ready):
        unit = game.units[at]
        if unit.card != FOUNTAIN:
            offer(game, action_of(Kind.SKIP, at, 0))
        _offer_moves(game, at)
        offer_attacks(game, at)
        if unit.now[Stat.TRAMPLE]:
            offer_tramples(game, at, at, movement_of(unit))
        if unit.abilities:
            offer_abilities(game, at, False)
    offer_extras(game)


@kernel
def _act(game: Game, action: Action) -> None:
    """A unit's action, or the next part of it. The first part exhausts the unit (L8)."""
    deed, kind, at = game.deed, kind_of(action), source_of(action)
    unit, to, target = game.units[at], destination_of(action), target_of(action)
    is_first = not deed.is_acting and not deed.is_extra
    if is_first:
        deed.is_acting, deed.actor = True, at
        if unit.spare_actions and unit.card != FOUNTAIN:
            unit.spare_actions -= 1
        else:
            game.ready ^= 1 << at
    if to != NOWHERE and to != at:
        relocate(game, at, to)
    if kind == Kind.MOVE:
        deed.is_trampling, deed.may_combine = False, is_first
        claim_centre(game)
    elif kind == Kind.ATTACK:
        melee(game, to, target)
    elif kind == Kind.SHOOT:
        deed.may_move = is_first and unit.now[Stat.COMBINABLE] > 0
        strike(game, at, target)
    elif kind == Kind.TRAMPLE:
        trample(game, target, detail_of(action))
    elif kind == Kind.USE:
        ability = game.kingdoms[game.seat].abilities[detail_of(action)]
        deed.may_move = is_first and ability.is_combinable
        use(game, detail_of(action), target)


@kernel
def _perform(game: Game, action: Action) -> None:
    kind, to, card = kind_of(action), destination_of(action), detail_of(action)
    if Kind.REST <= kind <= Kind.USE or kind == Kind.ADVANCE:
        _act(game, action)
    elif Kind.BUY <= kind <= Kind.RETURN:
        game.deed.is_extra = True
        if kind == Kind.BUY:
            buy(game, card, to)
        elif kind == Kind.SUMMON:
            summon_hero(game, to)
        else:
            return_card(game, card)
    elif kind == Kind.CHOOSE:
        choose_hex(game, source_of(action), to, card)
    elif kind == Kind.DISCARD:
        destroy(game, card)
    elif kind == Kind.DONE and game.deed.ability:
        pass_over(game)


@kernel
def _offer_combined(game: Game) -> None:
    """The other half of a Combinable action, if there is one."""
    deed, unit = game.deed, game.units[game.deed.actor]
    offer_done(game)
    if deed.may_move:
        _offer_moves(game, deed.actor)
    else:
        if unit.now[Stat.COMBINABLE] and unit.now[Stat.RANGE]:
            offer_attacks(game, deed.actor)
        if unit.abilities:
            offer_abilities(game, deed.actor, True)
    deed.may_move = deed.may_combine = False
    if game.action_count == 1:
        game.action_count = 0


@kernel
def _go_on(game: Game) -> None:
    """Lists the next choice within this turn, if any is left."""
    deed = game.deed
    if deed.bought:
        settle_purchase(game)
    if deed.ability:
        resolve(game)
    if game.action_count or game.fallen or deed.actor == NOWHERE:
        return
    if deed.is_trampling:
        offer_tramples(game, deed.actor, deed.aimed_at, deed.steps_left)
    elif deed.may_move or deed.may_combine:
        _offer_combined(game)


@kernel
def _end_turn(game: Game) -> None:
    """L39, L43."""
    deed, side = game.deed, game.seat
    claim_centre(game)
    if deed.is_acting:
        earn(game.players[side], game.dice[deed.actor])
        game.dice[deed.actor] = 0
    game.turns_taken += 1
    if game.rules.buy_takes_turn or not deed.is_extra:
        game.seat = 1 - side
    if not game.ready >> FOUNTAINS[side] & 1:
        if game.rested == NOBODY:
            game.rested = side
        elif game.rested != side:
            next_round(game)


@kernel
def step(game: Game, action: Action) -> None:
    game.action_count = 0
    if kind_of(action) == Kind.PICK:
        pick(game, detail_of(action))
    elif kind_of(action) == Kind.PLACE:
        place_hero(game, destination_of(action))
    else:
        _perform(game, action)
        _go_on(game)
        if game.action_count == 0 and not game.fallen:
            _end_turn(game)
    if game.fallen:
        end_game(game)
    elif game.action_count == 0 and not game.outcome:
        begin_turn(game)
