"""The order of play: set-up, then each side's phases (B8, S11-S14), turn after turn."""

from enum import auto
from itertools import pairwise

from sim.games.summoner_wars.abilities.effects import count_down, end_effects, refresh_abilities
from sim.games.summoner_wars.abilities.pay_offs import pays_off
from sim.games.summoner_wars.abilities.triggers import (
    fire_any_time,
    is_watched,
    open_window,
    queue_ending_effects,
    queue_side,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook, Until
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    card_of,
    kind_of,
    offer,
    square_of,
)
from sim.games.summoner_wars.engine.credit import credit_standing
from sim.games.summoner_wars.engine.frames import push
from sim.games.summoner_wars.engine.hands import draw_up_to, fill_hand
from sim.games.summoner_wars.engine.horde import wave_size
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.opening import (
    answer_mulligan,
    go_on_with_mulligans,
    go_on_with_opening,
    is_handicapped,
)
from sim.games.summoner_wars.engine.outcomes import call_off, finish, has_survived
from sim.games.summoner_wars.engine.phases import offer_phase, take_phase_action
from sim.games.summoner_wars.engine.places import (
    change_side,
    enter_play,
    forget_turn,
    return_revealed,
)
from sim.games.summoner_wars.engine.second.hand_cards import discard_active_events
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Frame,
    Game,
    Mark,
    Operation,
    Outcome,
    Phase,
    Pile,
    Rules,
    Side,
    enemy_of,
    is_duel,
    is_second,
)
from sim.kernel.kernels import Codes, kernel
from sim.kernel.primitives import each_bit
from sim.kernel.structs import table

_A_PLAYERS_TURN = (
    "START DRAW SUMMON_STARTS SUMMON SUMMON_ENDS EVENTS MOVE_STARTS MOVE MOVE_ENDS "
    "ATTACK_STARTS ATTACK AFTER_ATTACKS ATTACK_ENDS BUILD_MAGIC END HAND_OVER"
)
_A_TURN_OF_THE_SECOND_EDITION = (  # N10, N11
    "START SUMMON_STARTS SUMMON SUMMON_ENDS MOVE_STARTS MOVE MOVE_ENDS BUILD_STARTS BUILD "
    "BUILD_ENDS ATTACK_STARTS ATTACK ATTACK_ENDS BUILD_MAGIC DRAW {} END HAND_OVER"
)
_THE_HORDES_TURN = (
    "START MOVE_STARTS HORDE_MOVE MOVE_ENDS HORDE_ENTER ATTACK_STARTS HORDE_ATTACK "
    "AFTER_ATTACKS ATTACK_ENDS END HAND_OVER"
)
# Phases that exist only to set off a hook.
_MOMENTS = {
    Phase.SUMMON_STARTS: Hook.SUMMON_PHASE_STARTS,
    Phase.SUMMON_ENDS: Hook.SUMMON_PHASE_ENDS,
    Phase.MOVE_STARTS: Hook.MOVE_PHASE_STARTS,
    Phase.MOVE_ENDS: Hook.MOVE_PHASE_ENDS,
    Phase.BUILD_STARTS: Hook.BUILD_PHASE_STARTS,
    Phase.BUILD_ENDS: Hook.BUILD_PHASE_ENDS,
    Phase.ATTACK_STARTS: Hook.ATTACK_PHASE_STARTS,
    Phase.AFTER_ATTACKS: Hook.AFTER_ATTACKS,
    Phase.ATTACK_ENDS: Hook.ATTACK_PHASE_ENDS,
    Phase.END: Hook.TURN_ENDS,
}
_PHASES = len(Phase)
_HOOK_OF = table([_MOMENTS.get(phase, 0) for phase in Phase])
_WITH_CHOICES = sum(
    1 << phase
    for phase in (
        Phase.SUMMON,
        Phase.EVENTS,
        Phase.MOVE,
        Phase.BUILD,
        Phase.ATTACK,
        Phase.BUILD_MAGIC,
    )
)
_THE_HORDES = 1 << Phase.HORDE_MOVE | 1 << Phase.HORDE_ENTER | 1 << Phase.HORDE_ATTACK


def link_phases(rules: Rules) -> None:
    """Leave out the moments at which no card of this game does anything."""
    for side in (PLAYER, HORDE):
        names = _THE_HORDES_TURN if side == rules.automaton else _A_PLAYERS_TURN
        if rules.is_second:
            names = _A_TURN_OF_THE_SECOND_EDITION.format("EVENTS" * rules.second.draw_is_phase)
        order = [Phase[name] for name in names.split()]
        kept = [p for p in order if p not in _MOMENTS or rules.with_hook[side][_MOMENTS[p]]]
        for phase, following in pairwise(kept):
            rules.next_phase[side][phase] = following
    rules.next_phase[PLAYER][Phase.SETUP] = Phase.MULLIGAN


class Stage(Codes):
    """How far a phase has come."""

    NEW = auto()
    ANY_TIME_OFFERED = auto()
    DONE = auto()


@kernel
def run_turn(game: Game, frame: Frame) -> None:
    """Go through the phases until one asks or leaves work. Nothing else here ends a game."""
    game.seat = game.active if is_duel(game) else PLAYER
    if game.size[Pile.REVEALED]:
        return_revealed(game)
    for _ in range(_PHASES):
        is_handing_over = game.phase == Phase.HAND_OVER  # a borrowed unit may return on row 1
        _run_phase(game, frame)
        if game.action_count or game.depth > 1 or is_handing_over or game.outcome:
            return


@kernel
def _run_phase(game: Game, frame: Frame) -> None:
    phase = game.phase
    if (
        not is_second(game)
        and game.rules.pay_offs
        and _is_between_phases(game, frame)
        and pays_off(game)
    ):
        return
    if frame.stage == Stage.NEW and _lets_the_other_side_in(game):
        frame.stage = Stage.ANY_TIME_OFFERED
        fire_any_time(game, enemy_of(game.active))
    elif _WITH_CHOICES >> phase & 1:
        offer(game, PASS)
        offer_phase(game)
        if game.action_count == 1:
            game.action_count = 0
            _next_phase(game, frame)
    elif phase == Phase.BETWEEN_TURNS:
        _pause_between_turns(game)
    elif phase == Phase.HAND_OVER:
        _hand_over(game)
    elif phase == Phase.SETUP:
        go_on_with_opening(game)
    elif phase == Phase.MULLIGAN:
        go_on_with_mulligans(game, frame)
    elif frame.stage == Stage.DONE:
        _next_phase(game, frame)
    else:
        frame.stage = Stage.DONE
        _begin_phase(game)
        if game.depth == 1:  # it left no work on the stack
            _next_phase(game, frame)


@kernel
def _is_between_phases(game: Game, frame: Frame) -> bool:
    """S29. The frame's `count` is set once the player has acted in this phase."""
    return frame.count == 0 and (_WITH_CHOICES | _THE_HORDES) >> game.phase & 1 != 0


@kernel
def _lets_the_other_side_in(game: Game) -> bool:
    """B21: before a phase in which one side acts, the other may use what works at any time."""
    mechanisms = game.rules.with_hook[enemy_of(game.active)][Hook.ANY_TIME]
    if not mechanisms or not (mechanisms & game.fielded or game.size[Pile.ATTACHED]):
        return False
    return (_WITH_CHOICES if is_duel(game) else _THE_HORDES) >> game.phase & 1 != 0


@kernel
def _begin_phase(game: Game) -> None:
    phase = game.phase
    if phase == Phase.DRAW:
        if game.turn != game.rules.turn_without_draw:  # a position starts after its draw
            fill_hand(game, game.active)
    elif phase == Phase.HORDE_MOVE:
        push(game, Operation.MOVE_SWEEP, NO_CARD, NO_CARD, HORDE)
    elif phase == Phase.HORDE_ENTER:
        push(game, Operation.WAVE, NO_CARD, NO_CARD, HORDE).allowance = wave_size(game)
    elif phase == Phase.HORDE_ATTACK:
        push(game, Operation.ATTACK_SWEEP, NO_CARD, NO_CARD, HORDE)
    else:
        first = game.trigger_count
        if phase == Phase.START:
            _start_turn(game)
        queue_side(game, game.active, Hook.TURN_STARTS if phase == Phase.START else _HOOK_OF[phase])
        open_window(game, first)


@kernel
def _start_turn(game: Game) -> None:
    if game.effect_count:
        queue_ending_effects(game)
        end_effects(game, Until.NEXT_TURN, NO_CARD)
        count_down(game)
    if game.rules.horde_optional_abilities and game.active == game.rules.automaton:  # S36
        queue_side(game, HORDE, Hook.EVENT_PHASE)
        queue_side(game, HORDE, Hook.OWN_TURN)
    if is_watched(game, Hook.ANY_TURN_STARTS):
        queue_side(game, game.active, Hook.ANY_TURN_STARTS)
        queue_side(game, enemy_of(game.active), Hook.ANY_TURN_STARTS)


@kernel
def answer_turn(game: Game, frame: Frame, action: Action) -> None:
    if kind_of(action) == Kind.START:
        enter_play(game, card_of(action), square_of(action), PLAYER)
        draw_up_to(game, PLAYER, game.rules.opening_hand)
        _next_phase(game, frame)
    elif game.phase == Phase.MULLIGAN:
        answer_mulligan(game, frame, action)
    elif action != PASS:
        frame.count = 1
        take_phase_action(game, action)
    elif game.phase == Phase.BETWEEN_TURNS:
        side = enemy_of(game.active) if is_duel(game) else PLAYER
        game.turn += 1 if side == game.rules.first_side else 0
        _begin_turn(game, side)
    elif game.phase != Phase.SETUP:
        _next_phase(game, frame)


@kernel
def _next_phase(game: Game, frame: Frame) -> None:
    if game.keeps_counts:
        credit_standing(game)
    end_effects(game, Until.PHASE, NO_CARD)
    if is_second(game) and game.phase == Phase.START:
        discard_active_events(game)
    phase = game.rules.next_phase[game.active][game.phase]
    if phase == Phase.DRAW and is_handicapped(game):
        phase = game.rules.next_phase[game.active][Phase.EVENTS]
        game.moves_left = min(game.moves_left, game.rules.opening_moves)
    game.phase = phase
    frame.stage = Stage.NEW
    frame.count = 0
    note(game, Note.PHASE, NO_CARD, NO_CARD, phase)


@kernel
def _pause_between_turns(game: Game) -> None:
    """Stop with nothing to decide, so that replays and look-ahead can see a turn whole."""
    if has_survived(game):
        finish(game, Outcome.WIN)
    elif game.turn >= game.rules.turn_limit and game.active != game.rules.first_side:
        call_off(game)
    else:
        offer(game, PASS)


@kernel
def _begin_turn(game: Game, side: Side) -> None:
    game.active = side
    game.phase = Phase.START
    game.moves_left = game.rules.moves_per_turn
    game.attacks_left = game.rules.attacks_per_turn
    game.moves_made = game.events_played = game.magic_built = game.shared_used = 0
    game.second.attacked_enemy = False
    game.count_stamp += 1


@kernel
def _hand_over(game: Game) -> None:
    """End all that lasts for a turn, and pass play to the other side."""
    for square in each_bit(game.occupied):
        card = game.board[square]
        piece = game.pieces[card]
        if piece.marks & Mark.BORROWED:
            change_side(game, card, enemy_of(piece.side))
        has_copied = piece.copies != NO_CARD
        latest = piece.marks & (Mark.BY_ATTACK | Mark.MISSED)  # these hold until the next time
        forget_turn(piece)
        piece.marks = latest
        piece.rolls = 0
        if has_copied:
            refresh_abilities(game, card)
    for card in range(1, game.card_count + 1 if game.rules.tracks_all_uses else 0):
        game.pieces[card].used = 0
        game.pieces[card].marks &= ~Mark.TARGETED
    end_effects(game, Until.TURN, NO_CARD)
    if enemy_of(game.active) == game.rules.automaton:
        _begin_turn(game, HORDE)
    else:
        game.phase = Phase.BETWEEN_TURNS
