"""Resolves triggers that fall together, in the order that the active player picks (B21)."""

from sim.core.kernels import kernel
from sim.games.summoner_wars.abilities.scripts import can_use, propose, use
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.engine.actions import PASS, Action, Kind, make_action, offer, square_of
from sim.games.summoner_wars.engine.ending import horde_is_spent
from sim.games.summoner_wars.engine.frames import pop
from sim.games.summoner_wars.engine.state import HORDE, NO_CARD, Frame, Game, Pile, Trigger


@kernel
def _is_ready(game: Game, trigger: Trigger) -> bool:
    card = trigger.card
    if not card or (trigger.side != HORDE and horde_is_spent(game)):
        return False
    piece = game.pieces[card]
    if game.printed[card].rank == Rank.EVENT:
        in_place = piece.pile in (Pile.HAND + trigger.side, Pile.ATTACHED)
    elif game.rules.mechanisms[trigger.mechanism].hook == Hook.DESTROYED:
        in_place = True
    else:
        in_place = piece.pile == Pile.BOARD and piece.side == trigger.side
    return in_place and can_use(game, trigger.mechanism, card, trigger.other, trigger.side)


@kernel
def _is_optional(game: Game, trigger: Trigger) -> bool:
    """The horde's abilities always trigger."""
    return trigger.side != HORDE and game.rules.mechanisms[trigger.mechanism].optional


@kernel
def run_window(game: Game, frame: Frame) -> None:
    ready = 0
    first = 0
    any_forced = False
    for index in range(frame.cursor, game.trigger_count):
        trigger = game.triggers[index]
        if not _is_ready(game, trigger):
            if game.active == HORDE and ready == 0:
                trigger.card = NO_CARD  # the horde keeps to the order, so this one's time is past
            continue
        if game.rules.mechanisms[trigger.mechanism].at_once:
            _resolve(game, frame, index, True)
            return
        if ready == 0:
            first = index
        ready += 1
        any_forced = any_forced or not _is_optional(game, trigger)
    if ready == 0:
        _close(game, frame)
    elif ready == 1 or game.active == HORDE:
        _resolve(game, frame, first, True)
    else:
        _offer_order(game, frame, any_forced)


@kernel
def _offer_order(game: Game, frame: Frame, any_forced: bool) -> None:
    """List forced triggers first. An action's square field holds the trigger's index."""
    game.seat = game.active
    if not any_forced:
        offer(game, PASS)
    for optional in (False, True):
        for index in range(frame.cursor, game.trigger_count):
            trigger = game.triggers[index]
            if _is_ready(game, trigger) and _is_optional(game, trigger) == optional:
                offer(game, make_action(Kind.USE, trigger.card, index, trigger.mechanism))


@kernel
def answer_window(game: Game, frame: Frame, action: Action) -> None:
    if action == PASS:
        _close(game, frame)
    else:
        _resolve(game, frame, square_of(action), False)


@kernel
def _resolve(game: Game, frame: Frame, index: int, unasked: bool) -> None:
    trigger = game.triggers[index]
    card = trigger.card
    trigger.card = NO_CARD
    if game.trigger_count == frame.cursor + 1:
        _close(game, frame)
    if unasked and _is_optional(game, trigger):
        propose(game, trigger.mechanism, card, trigger.other, trigger.side)
    else:
        use(game, trigger.mechanism, card, trigger.other, trigger.side)


@kernel
def _close(game: Game, frame: Frame) -> None:
    game.trigger_count = frame.cursor
    pop(game)
