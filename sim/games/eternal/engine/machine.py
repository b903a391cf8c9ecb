"""The step machine: takes an action, and plays on to your next decision."""

from sim.games.eternal.engine.abilities import EndlessError, play_card, start_sweep, sweep
from sim.games.eternal.engine.actions import Action, Kind, ability_of, card_of, kind_of
from sim.games.eternal.engine.combat import block, hit, offer_eremots_blocks, offer_your_blocks
from sim.games.eternal.engine.effects import perform
from sim.games.eternal.engine.state import EREMOT, YOU, Game, Outcome, Phase, Zone
from sim.games.eternal.engine.targets import offer_targets, take_target
from sim.games.eternal.engine.turns import buy, end_turn, offer_main_actions, start_turn
from sim.games.eternal.engine.zones import Purpose, draw, refill_row
from sim.kernel.kernels import kernel

_MOST_MOVES = 1_000_000  # between two decisions
_NEAR_MISS = 0.5  # the progress of a loss that leaves Eremot with no health


@kernel
def step(game: Game, action: Action) -> None:
    for _ in range(_MOST_MOVES):
        if game.action_count:
            game.action_count = 0
            _take(game, action)
        _go_on(game)
        if game.outcome:
            _finish(game)
            return
        if game.action_count:
            if _is_your_decision(game):
                return
            action = game.actions[0]
    raise EndlessError


@kernel
def _is_your_decision(game: Game) -> bool:
    """Your main phase always is. In Eremot's turn you only settle ties (E46)."""
    if game.active == EREMOT:
        return game.action_count > 1 and game.rules.you_break_ties
    return game.action_count > 1 or game.phase == Phase.MAIN


@kernel
def _take(game: Game, action: Action) -> None:
    kind, card = kind_of(action), card_of(action)
    if game.aiming:
        take_target(game, action)
        if game.active == YOU:
            start_sweep(game, 0)
    elif kind == Kind.PLAY:
        play_card(game, YOU, card, Purpose.DECK)
        start_sweep(game, game.sizes[Zone.PLAY] - 1)
    elif kind == Kind.USE:
        game.pieces[card].ready ^= 1 << ability_of(action)
        game.aiming, game.aimed_ability = card, ability_of(action)
    elif kind <= Kind.WARP and card:
        buy(game, card, kind == Kind.WARP)
        start_sweep(game, game.sizes[Zone.PLAY] - 1 if kind == Kind.WARP else 0)
    elif kind == Kind.SEND:
        game.blocker = card
    elif kind != Kind.PASS:
        block(game, game.blocker or card, game.attacker or card)
    elif game.phase == Phase.BLOCK:
        game.pieces[game.attacker].is_unblocked = True
    elif game.phase == Phase.MAIN:
        game.phase = Phase.BLOCK


@kernel
def _go_on(game: Game) -> None:
    """One piece of work: an effect, a target, a sweep, or else the phase (E11, E32)."""
    if not game.sizes[Zone.FORGE]:
        refill_row(game)  # a gap may be waiting for a card to be banished (E16)
    if game.queue_end:
        perform(game, game.queue[game.queue_start])
        game.queue_start += 1
        if game.queue_start == game.queue_end:
            game.queue_start = game.queue_end = 0
    elif game.aiming:
        offer_targets(game)
    elif game.is_sweeping:
        sweep(game)
    elif game.phase == Phase.MAIN and game.active == YOU:
        offer_main_actions(game)
    elif game.phase == Phase.MAIN:
        game.phase = Phase.BLOCK
    elif game.phase == Phase.BLOCK:
        if game.active == YOU:
            offer_your_blocks(game)
        else:
            offer_eremots_blocks(game)
        if not game.action_count:
            hit(game, 1 - game.active)
            game.phase = Phase.END
    elif game.phase == Phase.END:
        end_turn(game)
        game.phase = Phase.START
    elif game.phase == Phase.START:
        start_turn(game)
        game.phase = Phase.MAIN
    else:
        refill_row(game)
        draw(game, game.rules.opening_hand)
        game.phase = Phase.START


@kernel
def _finish(game: Game) -> None:
    dealt = 1.0 - game.players[EREMOT].health / game.rules.starting_health[EREMOT]
    game.progress = 1.0 if game.outcome == Outcome.WIN else _NEAR_MISS * min(max(dealt, 0.0), 1.0)
