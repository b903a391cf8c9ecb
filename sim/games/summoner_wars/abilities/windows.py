"""Resolves triggers that fall together, in the order that the active player picks (B21)."""

from sim.games.summoner_wars.abilities.uses import can_use, propose, use
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import NO_SQUARE
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    make_action,
    offer,
)
from sim.games.summoner_wars.engine.counts import count_mechanism
from sim.games.summoner_wars.engine.frames import pop
from sim.games.summoner_wars.engine.outcomes import is_won
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    Frame,
    Game,
    Pile,
    Trigger,
    is_duel,
    is_second,
)
from sim.kernel.kernels import kernel, slow_kernel


@kernel
def _is_ready(game: Game, trigger: Trigger) -> bool:
    if not trigger.card:
        return False
    if trigger.side != HORDE and not is_duel(game) and is_won(game):
        return False
    return _still_applies(game, trigger) and can_use(
        game, trigger.mechanism, trigger.card, trigger.other, trigger.side
    )


@kernel
def _still_applies(game: Game, trigger: Trigger) -> bool:
    piece = game.pieces[trigger.card]
    hook = game.rules.mechanisms[trigger.mechanism].hook
    if hook == Hook.ABOUT_TO_BE_WOUNDED and not piece.incoming:
        return False
    if hook == Hook.CARD_THREATENED and not game.pieces[trigger.other].incoming:
        return False
    if piece.pile == Pile.ACTIVE:
        return True
    if is_second(game) and game.printed[trigger.card].rank == Rank.EVENT:
        return False
    if game.printed[trigger.card].rank == Rank.EVENT:
        return piece.pile in (Pile.HAND + trigger.side, Pile.ATTACHED)
    if hook in (Hook.DESTROYED, Hook.WOUNDED_BY_ATTACK):
        return True
    if hook in (Hook.EFFECT_ENDS, Hook.ANY_TIME):
        return piece.pile == Pile.BOARD
    has_it = piece.abilities >> trigger.mechanism & 1 != 0
    return has_it and piece.pile == Pile.BOARD and piece.side == trigger.side


@kernel
def _is_optional(game: Game, trigger: Trigger) -> bool:
    """The horde's abilities always trigger."""
    return (
        trigger.side != game.rules.automaton and game.rules.mechanisms[trigger.mechanism].optional
    )


@kernel
def _may_be_dropped(game: Game, trigger: Trigger) -> bool:
    """Whether the player who orders the triggers may leave this one out."""
    return trigger.side == game.active and _is_optional(game, trigger)


@kernel
def _waits(game: Game, trigger: Trigger) -> bool:
    """The other player's own affair: to offer it for ordering would show their hand (B20)."""
    if trigger.side == game.active or not is_duel(game):
        return False
    is_in_hand = game.pieces[trigger.card].pile == Pile.HAND + trigger.side
    return is_in_hand or game.rules.mechanisms[trigger.mechanism].hook == Hook.ANY_TIME


@slow_kernel
def run_window(game: Game, frame: Frame) -> None:
    in_order = game.active == game.rules.automaton
    ready = 0
    first = 0
    waiting = -1
    any_forced = False
    for index in range(frame.cursor, game.trigger_count):
        trigger = game.triggers[index]
        if not _is_ready(game, trigger):
            if in_order and ready == 0:
                trigger.card = NO_CARD  # the horde keeps to the order, so this one's time is past
            continue
        if _waits(game, trigger):
            waiting = index if waiting < 0 else waiting
            continue
        if game.rules.mechanisms[trigger.mechanism].at_once:
            _resolve(game, frame, index, True)
            return
        if ready == 0:
            first = index
        ready += 1
        any_forced = any_forced or not _may_be_dropped(game, trigger)
    if ready == 0 and waiting >= 0:
        _resolve(game, frame, waiting, True)
    elif ready == 0:
        _close(game, frame)
    elif ready == 1 or in_order:
        _resolve(game, frame, first, True)
    else:
        _offer_order(game, frame, any_forced)


@kernel
def _offer_order(game: Game, frame: Frame, any_forced: bool) -> None:
    """List forced triggers first. An action's argument also holds the trigger's index."""
    game.seat = game.active
    if not any_forced:
        offer(game, PASS)
    for optional in (False, True):
        for index in range(frame.cursor, game.trigger_count):
            trigger = game.triggers[index]
            is_listed = _is_ready(game, trigger) and not _waits(game, trigger)
            if is_listed and _may_be_dropped(game, trigger) == optional:
                count_mechanism(game, trigger.card, trigger.mechanism, False)
                offer(
                    game,
                    make_action(Kind.USE, trigger.card, NO_SQUARE, trigger.mechanism | index << 8),
                )


@kernel
def answer_window(game: Game, frame: Frame, action: Action) -> None:
    if action == PASS:
        for index in range(frame.cursor, game.trigger_count):
            if not _waits(game, game.triggers[index]):
                game.triggers[index].card = NO_CARD
    else:
        index = argument_of(action) >> 8
        _resolve(game, frame, index, game.triggers[index].side != game.active)


@kernel
def _resolve(game: Game, frame: Frame, index: int, unasked: bool) -> None:
    trigger = game.triggers[index]
    card = trigger.card
    trigger.card = NO_CARD
    game.second.specials = trigger.specials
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
