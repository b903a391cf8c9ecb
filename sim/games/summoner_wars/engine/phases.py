"""What the player may do in each phase of the turn (B8-B14)."""

from sim.core.kernels import kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.scripts import can_use, use
from sim.games.summoner_wars.abilities.traits import mechanisms_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Mechanisms, Rank
from sim.games.summoner_wars.board import NO_SQUARE, bit
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    make_action,
    offer,
    offer_squares,
    square_of,
)
from sim.games.summoner_wars.engine.combat import begin_attack, targets_of
from sim.games.summoner_wars.engine.movement import (
    begin_move,
    held_squares,
    is_stuck,
    offer_legs,
    phase_steps,
    watched_squares,
    watchers_of,
)
from sim.games.summoner_wars.engine.places import (
    beside_walls,
    empty_squares,
    enter_play,
    magic_of,
    pay,
    send,
)
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Mark, Phase, Pile


@kernel
def offer_phase(game: Game) -> None:
    phase = game.phase
    if phase == Phase.MOVE:
        _offer_moves(game)
    elif phase == Phase.ATTACK:
        _offer_attacks(game)
    else:
        _offer_hand(game)
    card = game.top[Pile.ATTACHED]
    for _ in range(game.size[Pile.ATTACHED]):
        _offer_printed(game, card, Hook.ANY_TIME)
        card = game.pieces[card].next


@kernel
def _offer_uses(game: Game, card: Card, mechanisms: Mechanisms) -> None:
    for index in each_bit(mechanisms):
        if can_use(game, index, card, NO_CARD, game.active):
            offer(game, make_action(Kind.USE, card, NO_SQUARE, index))


@kernel
def _offer_printed(game: Game, card: Card, hook: int) -> None:
    _offer_uses(game, card, game.printed[card].abilities & game.rules.with_hook[game.active][hook])


@kernel
def _offer_hand(game: Game) -> None:
    """Copies of a card are one choice."""
    names = 0
    card = game.top[Pile.HAND + game.active]
    for _ in range(game.size[Pile.HAND + game.active]):
        name = bit(game.printed[card].name)
        if not names & name:
            names |= name
            _offer_hand_card(game, card)
        card = game.pieces[card].next


@kernel
def _offer_hand_card(game: Game, card: Card) -> None:
    printed = game.printed[card]
    side = game.active
    if game.phase == Phase.BUILD_MAGIC:
        if game.magic_built < game.rules.magic_per_turn:
            offer(game, make_action(Kind.BUILD_MAGIC, card, NO_SQUARE, 0))
    elif game.phase == Phase.SUMMON:
        if printed.rank <= Rank.COMMON and printed.cost <= magic_of(game, side):
            room = beside_walls(game, side) & empty_squares(game)
            offer_squares(game, Kind.SUMMON, card, room, 0)
        _offer_printed(game, card, Hook.INSTEAD_OF_SUMMONING)
    elif game.events_played < game.rules.events_per_turn:
        if printed.rank == Rank.WALL:
            room = game.rules.halves[side] & empty_squares(game)
            offer_squares(game, Kind.BUILD_WALL, card, room, 0)
        _offer_printed(game, card, Hook.PLAYED)


@kernel
def _offer_moves(game: Game) -> None:
    if game.moves_left <= 0:
        return
    held = held_squares(game, game.active)
    watchers = watchers_of(game, game.active)
    for square in each_bit(game.units[game.active]):
        card = game.board[square]
        if not game.pieces[card].marks & Mark.MOVED and not is_stuck(game, card, held):
            offer(game, make_action(Kind.MOVE, card, square, 0))
            stops = held | watched_squares(game, card, watchers)
            offer_legs(game, card, phase_steps(game, card), stops)


@kernel
def _offer_attacks(game: Game) -> None:
    for square in each_bit(game.units[game.active] if game.attacks_left > 0 else 0):
        card = game.board[square]
        if not game.pieces[card].marks & Mark.ATTACKED:
            offer_squares(game, Kind.ATTACK, card, targets_of(game, card), 0)
            _offer_uses(game, card, mechanisms_of(game, card, Hook.INSTEAD_OF_ATTACKING))


@kernel
def take_phase_action(game: Game, action: Action) -> None:
    kind = kind_of(action)
    card = card_of(action)
    side = game.active
    if kind == Kind.MOVE:
        allowance = phase_steps(game, card)
        game.pieces[card].marks |= Mark.MOVED
        game.moves_left -= 1
        game.moves_made += 1
        begin_move(game, action, allowance, True)
    elif kind == Kind.ATTACK:
        _spend_attack(game, card)
        begin_attack(game, card, game.board[square_of(action)])
    elif kind == Kind.BUILD_MAGIC:
        game.magic_built += 1
        send(game, card, Pile.MAGIC + side)
    elif kind == Kind.SUMMON:
        pay(game, side, game.printed[card].cost)
        enter_play(game, card, square_of(action), side)
    elif kind == Kind.BUILD_WALL:
        game.events_played += 1
        enter_play(game, card, square_of(action), side)
    else:
        hook = game.rules.mechanisms[argument_of(action)].hook
        if hook == Hook.PLAYED:
            game.events_played += 1
        elif hook == Hook.INSTEAD_OF_ATTACKING:
            _spend_attack(game, card)  # B23
        use(game, argument_of(action), card, NO_CARD, side)


@kernel
def _spend_attack(game: Game, card: Card) -> None:
    game.pieces[card].marks |= Mark.ATTACKED
    game.attacks_left -= 1
