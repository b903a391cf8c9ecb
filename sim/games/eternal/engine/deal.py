"""Starts a game (E5-E10), and copies one for a policy that looks ahead."""

from sim.games.eternal.engine.actions import Kind, offer
from sim.games.eternal.engine.state import (
    CLEARED_BYTES,
    NO_CARD,
    POSITION_BYTES,
    RANDOM_STARTER,
    Game,
    Zone,
)
from sim.games.eternal.engine.zones import Purpose, put, restore
from sim.kernel.chance import derive, game_key, uniform_below
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, copy_bytes


@kernel
def deal(game: Game, seed: int, index: int) -> None:
    """The first step lays out the row and draws the hand."""
    rules = game.rules
    clear_bytes(game, CLEARED_BYTES)
    game.luck = game_key(seed, index)
    game.policy_key = derive(game.luck, Purpose.POLICY)
    game.level, game.warp_tokens = rules.starting_level, rules.warp_tokens
    for side in range(2):
        game.players[side].health = rules.starting_health[side]
    for card in range(1, rules.first_token):
        origin, piece = game.origins[card], game.pieces[card]
        piece.design = origin.design
        if origin.design == RANDOM_STARTER:
            key = derive(derive(game.luck, Purpose.STARTER_UNIT), origin.luck)
            piece.design = rules.starter_units[uniform_below(key, rules.starter_unit_count)]
        restore(game, piece)
        put(game, card, origin.zone)
    game.sizes[Zone.ROW] = rules.row_size
    for place in range(rules.row_size):
        game.zones[Zone.ROW][place] = NO_CARD
    offer(game, Kind.PASS)


@kernel
def determinize(copy: Game, game: Game, key: int) -> None:
    """The same position with both decks in a new order, which is all that is hidden (E3)."""
    copy_bytes(copy, game, POSITION_BYTES)
    copy.luck, copy.policy_key = derive(key, 0), derive(key, 1)
    copy.stacked[Zone.DECK] = copy.stacked[Zone.FORGE] = 0
    for place in range(game.action_count):
        copy.actions[place] = game.actions[place]
