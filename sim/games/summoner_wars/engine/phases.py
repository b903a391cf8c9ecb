"""What the player may do in each phase of the turn (B8-B14)."""

from sim.games.summoner_wars.abilities.prices import magic_of
from sim.games.summoner_wars.abilities.tables import Mechanisms
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of, side_total
from sim.games.summoner_wars.abilities.triggers import collect
from sim.games.summoner_wars.abilities.uses import offer_own_styles, offer_uses, use
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import BOARD, NO_SQUARE
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    card_of,
    kind_of,
    make_action,
    number_of,
    offer,
    offer_squares,
    square_of,
)
from sim.games.summoner_wars.engine.combat import begin_attack
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.credit import credit_holders, credit_restraints
from sim.games.summoner_wars.engine.hands import distinct_in_hand
from sim.games.summoner_wars.engine.movement import begin_phase_move
from sim.games.summoner_wars.engine.places import cards_on, empty_squares, enter_play, send
from sim.games.summoner_wars.engine.routes import (
    held_squares,
    is_stuck,
    offer_route,
    plan_phase_move,
    watchers_of,
)
from sim.games.summoner_wars.engine.second.hand_cards import (
    discard_for_magic,
    offer_events,
    offer_structures,
    play_from_hand,
)
from sim.games.summoner_wars.engine.second.walks import begin_move
from sim.games.summoner_wars.engine.second.ways import offer_phase_ways
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Mark, Phase, Pile, is_second
from sim.games.summoner_wars.engine.summons import offer_summons, summon, summon_squares
from sim.games.summoner_wars.engine.targets import offer_attacks, target_of
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def offer_phase(game: Game) -> None:
    phase = game.phase
    if is_second(game):
        _offer_second(game)
        return
    if phase == Phase.MOVE:
        _offer_moves(game)
    elif phase == Phase.ATTACK:
        _offer_attacks(game)
    elif phase == Phase.BUILD_MAGIC:
        _offer_building(game)
    else:
        if phase == Phase.SUMMON or side_total(game, game.active, Hook.MAY_SUMMON):
            _offer_summons(game)
        if phase == Phase.EVENTS:
            _offer_events(game)
    if game.rules.timed_events and phase != Phase.EVENTS:
        _offer_timed_events(game)
    _offer_at_will(game)


@kernel
def _offer_second(game: Game) -> None:
    """N10, N39."""
    phase = game.phase
    if phase == Phase.MOVE:
        _offer_moves(game)
    elif phase == Phase.BUILD:
        offer_structures(game)
    elif phase == Phase.ATTACK:
        _offer_attacks(game)
    elif phase == Phase.BUILD_MAGIC:
        _offer_building(game)
    if phase == Phase.SUMMON or side_total(game, game.active, Hook.MAY_SUMMON):
        _offer_summons(game)
    offer_events(game)
    _offer_at_will(game)


@kernel
def _offer_at_will(game: Game) -> None:
    side = game.active
    hooks = game.rules.with_hook[side]
    own = hooks[Hook.OWN_TURN] | (hooks[Hook.EVENT_PHASE] if game.phase == Phase.EVENTS else 0)
    anyones = hooks[Hook.ANY_TIME]
    for square in each_bit(game.occupied if (own | anyones) & game.fielded else 0):
        topmost, ground = cards_on(game, square)
        _offer_standing(game, topmost, own, anyones)
        if ground:
            _offer_standing(game, ground, own, anyones)
    card = game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        _offer_standing(game, card, own, 0)
        card = game.pieces[card].next
    card = game.top[Pile.ATTACHED]
    for _ in range(game.size[Pile.ATTACHED]):
        _offer_printed(game, card, Hook.ANY_TIME)
        card = game.pieces[card].next


@kernel
def _offer_standing(game: Game, card: Card, own: Mechanisms, anyones: Mechanisms) -> None:
    piece = game.pieces[card]
    mechanisms = piece.abilities & (own | anyones if piece.side == game.active else anyones)
    if mechanisms:
        offer_uses(game, card, mechanisms, game.active)


@kernel
def _offer_printed(game: Game, card: Card, hook: int) -> None:
    mechanisms = game.printed[card].abilities & game.rules.with_hook[game.active][hook]
    if mechanisms:
        offer_uses(game, card, mechanisms, game.active)


@kernel
def _offer_own(game: Game, card: Card, hook: int) -> None:
    mechanisms = mechanisms_of(game, card, hook)
    if mechanisms:
        offer_uses(game, card, mechanisms, game.active)


@kernel
def _offer_building(game: Game) -> None:
    if game.magic_built < game.rules.magic_per_turn:
        for index in range(distinct_in_hand(game, Rank.SUMMONER, Rank.TOKEN)):
            offer(game, make_action(Kind.BUILD_MAGIC, game.listed[index], NO_SQUARE, 0))


@kernel
def _offer_summons(game: Game) -> None:
    side = game.active
    magic = magic_of(game, side)
    for index in range(distinct_in_hand(game, Rank.SUMMONER, Rank.COMMON)):
        card = game.listed[index]
        printed = game.printed[card]
        if printed.cost <= magic or printed.is_mutation or game.rules.minds_costs:
            offer_summons(game, card, summon_squares(game, card, side), side, magic)
        _offer_printed(game, card, Hook.INSTEAD_OF_SUMMONING)


@kernel
def _offer_events(game: Game) -> None:
    if game.events_played >= game.rules.events_per_turn:
        return
    for index in range(distinct_in_hand(game, Rank.WALL, Rank.EVENT)):
        card = game.listed[index]
        if game.printed[card].rank == Rank.WALL:
            room = game.rules.halves[game.active] & empty_squares(game)
            offer_squares(game, Kind.BUILD_WALL, card, room, 0)
        _offer_printed(game, card, Hook.PLAYED)


@slow_kernel
def _offer_timed_events(game: Game) -> None:
    """Those that name other phases count towards B1 all the same."""
    if game.events_played < game.rules.events_per_turn:
        timed = game.rules.timed_events & game.rules.usable[game.active]
        for index in range(distinct_in_hand(game, Rank.EVENT, Rank.EVENT)):
            card = game.listed[index]
            offer_uses(game, card, game.printed[card].abilities & timed, game.active)


@kernel
def _offer_moves(game: Game) -> None:
    if game.moves_left <= 0:
        return
    held = held_squares(game, game.active)
    watchers = watchers_of(game, game.active)
    for square in each_bit(game.units[game.active]):
        card = game.board[square]
        if game.pieces[card].marks & Mark.MOVED:
            continue
        if is_second(game):
            if not has(game, card, Hook.NO_PHASE_MOVE, NO_CARD):
                offer_phase_ways(game, card)
        elif is_stuck(game, card, held):
            if game.keeps_counts:
                credit_holders(game, card)
        elif not has(game, card, Hook.NO_PHASE_MOVE, NO_CARD):
            offer(game, make_action(Kind.MOVE, card, square, 0))
            plan_phase_move(game, card)
            offer_route(game, card, held, watchers, True)
        _offer_own(game, card, Hook.INSTEAD_OF_MOVING)


@kernel
def _offer_attacks(game: Game) -> None:
    for square in each_bit(
        game.units[game.active] if is_second(game) or game.attacks_left > 0 else 0
    ):
        card = game.board[square]
        if game.pieces[card].marks & Mark.ATTACKED:
            continue
        if is_second(game) and game.attacks_left <= 0:
            if has(game, card, Hook.FREE_ATTACK, NO_CARD):
                offer_attacks(game, card, BOARD, False)
            continue
        if not has(game, card, Hook.NO_PHASE_ATTACK, NO_CARD):
            if game.keeps_counts:
                credit_restraints(game, card)
            offer_attacks(game, card, BOARD, False)
            offer_own_styles(game, card, game.active)
        _offer_own(game, card, Hook.INSTEAD_OF_ATTACKING)


@kernel
def take_phase_action(game: Game, action: Action) -> None:
    kind = kind_of(action)
    card = card_of(action)
    side = game.active
    if is_second(game) and kind != Kind.BUILD_MAGIC:
        collect(game)
    if kind == Kind.MOVE:
        if is_second(game):
            begin_move(game, action, side, True)
        else:
            begin_phase_move(game, action)
        _spend_move(game, card)
    elif kind == Kind.ATTACK:
        _spend_attack(game, card)
        if is_second(game) and has(game, card, Hook.FREE_ATTACK, NO_CARD):
            game.attacks_left += 1
        begin_attack(game, card, target_of(game, action))
    elif kind == Kind.BUILD_MAGIC:
        game.magic_built += 1
        count(game, card, Count.BUILT)
        if is_second(game):
            discard_for_magic(game, card)
        else:
            send(game, card, Pile.MAGIC + side)
            game.pieces[card].marks |= Mark.FACE_DOWN
    elif kind == Kind.SUMMON:
        summon(game, card, square_of(action), side, 0)
    elif kind == Kind.BUILD_WALL:
        if is_second(game):
            play_from_hand(game, card, square_of(action))
        else:
            game.events_played += 1
            enter_play(game, card, square_of(action), side)
    else:
        hook = game.rules.mechanisms[number_of(action)].hook
        if hook == Hook.PLAYED:
            game.events_played += 1
        elif hook == Hook.INSTEAD_OF_MOVING:
            _spend_move(game, card)  # B23
        elif hook in (Hook.INSTEAD_OF_ATTACKING, Hook.AS_IT_ATTACKS):
            _spend_attack(game, card)
        piece = game.pieces[card]
        use(
            game,
            number_of(action),
            card,
            piece.host if piece.pile == Pile.ATTACHED else NO_CARD,
            side,
        )


@kernel
def _spend_move(game: Game, card: Card) -> None:
    game.pieces[card].marks |= Mark.MOVED
    game.moves_left -= 1
    game.moves_made += 1


@kernel
def _spend_attack(game: Game, card: Card) -> None:
    game.pieces[card].marks |= Mark.ATTACKED
    game.attacks_left -= 1
