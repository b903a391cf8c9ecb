"""The start and the end of a turn, Eremot's plays, and your main phase."""

from sim.games.eternal.engine.abilities import (
    ability_at,
    is_throne_uncovered,
    play_card,
    start_sweep,
)
from sim.games.eternal.engine.actions import Kind, action_of, offer, offer_ranked
from sim.games.eternal.engine.journal import Event, note
from sim.games.eternal.engine.state import EREMOT, NO_CARD, YOU, Card, Game, Outcome, Zone
from sim.games.eternal.engine.zones import Purpose, discard, draw, move, refill_row, top_of_forge
from sim.games.eternal.vocabulary import CardType, Trigger
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


@kernel
def start_turn(game: Game) -> None:
    """Relics work anew (E13)."""
    side = game.active
    game.turn += side == YOU
    note(game, Event.TURN, side, NO_CARD, NO_CARD, game.turn)
    for place in range(game.sizes[Zone.PLAY + side]):
        piece = game.pieces[game.zones[Zone.PLAY + side][place]]
        if piece.type == CardType.RELIC:
            piece.dormant = game.designs[piece.design].set_off_by[Trigger.PLAYED]
    if side == EREMOT:
        _play_eremots_cards(game)
    start_sweep(game, 0)


@kernel
def _play_eremots_cards(game: Game) -> None:
    """The Vanguard and its leftmost matches (E33-E35)."""
    game.eremot_plays = 0
    vanguard = top_of_forge(game, Purpose.VANGUARD)
    if not vanguard:
        return
    play_card(game, EREMOT, vanguard, Purpose.VANGUARD)
    extra = game.rules.extra_cards[game.level]
    for place in range(game.rules.row_size):
        card = game.zones[Zone.ROW][place]
        if extra and game.pieces[card].influence & game.pieces[vanguard].influence:
            play_card(game, EREMOT, card, Purpose.ROW)
            extra -= 1
    refill_row(game)


@kernel
def offer_main_actions(game: Game) -> None:
    """E12. An ability that is forced keeps the phase from ending."""
    may_pass = True
    for place in range(game.sizes[Zone.PLAY]):
        card = game.zones[Zone.PLAY][place]
        for index in each_bit(game.pieces[card].ready):
            may_pass &= not ability_at(game, card, index).is_forced
    if may_pass:
        offer_ranked(game, Kind.PASS, 0)
    for place in range(game.sizes[Zone.HAND]):
        offer_ranked(game, action_of(Kind.PLAY, game.zones[Zone.HAND][place], 0, 0), 0)
    for place in range(game.sizes[Zone.PLAY]):
        card = game.zones[Zone.PLAY][place]
        for index in each_bit(game.pieces[card].ready):
            offer(game, action_of(Kind.USE, card, index, 0))
    _offer_purchases(game)


@kernel
def cost_of(game: Game, card: Card) -> int:
    return game.designs[game.pieces[card].design].cost


@kernel
def _offer_purchases(game: Game) -> None:
    """E14, E15. A buying plan passes over the rest of the row while it can afford its own."""
    row, power, wanted = game.zones[Zone.ROW], game.players[YOU].power, 0
    for place in range(game.rules.row_size):
        if cost_of(game, row[place]) <= power:
            wanted |= game.pieces[row[place]].influence & game.rules.plan
    for place in range(game.rules.row_size):
        card = row[place]
        piece = game.pieces[card]
        if card and cost_of(game, card) <= power and piece.influence & wanted == wanted:
            offer(game, action_of(Kind.BUY, card, 0, 0))
            if game.warp_tokens and game.designs[piece.design].can_warp:
                offer(game, action_of(Kind.WARP, card, 0, 0))
    for zone in range(Zone.SEEK_POWERS, Zone.MERCENARIES + 1):
        if game.sizes[zone] and cost_of(game, game.zones[zone][0]) <= power:
            offer(game, action_of(Kind.BUY, game.zones[zone][0], 0, 0))


@kernel
def buy(game: Game, card: Card, is_warped: bool) -> None:
    source = game.pieces[card].zone
    game.players[YOU].power -= cost_of(game, card)
    note(game, Event.WARP if is_warped else Event.BUY, YOU, card, NO_CARD, cost_of(game, card))
    if is_warped:
        game.warp_tokens -= 1
        play_card(game, YOU, card, Purpose.ROW)
    else:
        move(game, card, Zone.DISCARD)
    if source == Zone.ROW:
        refill_row(game)
    elif source == Zone.SEEK_POWERS and is_throne_uncovered(game):
        note(game, Event.THRONE, YOU, NO_CARD, NO_CARD, 0)


@kernel
def end_turn(game: Game) -> None:
    """Units become attackers, unused abilities lapse, and you clean up (E11, E18, E20, E22)."""
    side = game.active
    for place in range(game.sizes[Zone.PLAY + side] - 1, -1, -1):
        card = game.zones[Zone.PLAY + side][place]
        piece = game.pieces[card]
        piece.dormant = piece.ready = 0
        piece.made_power = False
        piece.is_attacker = piece.type == CardType.UNIT
        piece.is_old_relic = piece.type == CardType.RELIC
        if not (piece.is_attacker or piece.is_old_relic):
            discard(game, card)
    player = game.players[side]
    player.power = player.generated = player.generators = player.spells = 0
    game.block_step = 0
    if side == YOU:
        for place in range(game.sizes[Zone.HAND] - 1, -1, -1):
            discard(game, game.zones[Zone.HAND][place])
        draw(game, game.rules.hand_size)
        if not game.outcome and game.turn >= game.rules.turn_limit:
            game.outcome = Outcome.TURN_LIMIT
    game.active = 1 - side
