"""Wounds and destruction (B15, B16, B25). A frame's victims are all from its `cursor` on."""

from enum import auto

from sim.base.errors import RunawayError
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of, side_total
from sim.games.summoner_wars.abilities.triggers import open_window, queue_card, queue_watchers
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.credit import credit
from sim.games.summoner_wars.engine.frames import mark_seen, pop, push, unmark_seen, was_seen
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import (
    discard_of,
    gain_magic,
    is_on_board,
    life_left,
    resting_place,
    send,
)
from sim.games.summoner_wars.engine.seats import as_seen, on_board
from sim.games.summoner_wars.engine.state import (
    MOST_VICTIMS,
    NO_CARD,
    Card,
    Frame,
    Game,
    Mark,
    Operation,
    Phase,
    Pile,
    Side,
    enemy_of,
    is_second,
)
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit

_MOST_DEALT = 99


class Stage(Codes):
    THREATENED = auto()
    PLACE = auto()
    DESTROY = auto()  # whatever life they have left
    SETTLED = auto()


@kernel
def add_victim(game: Game, card: Card) -> None:
    if game.victim_count == MOST_VICTIMS:
        raise RunawayError("too many cards are struck at once")
    game.victims[game.victim_count] = card
    game.victim_count += 1


@kernel
def add_victims(game: Game, topmost: Squares, grounds: Squares) -> None:
    for seen in each_bit(as_seen(game, topmost | grounds)):
        square = on_board(game, seen)
        if contains(topmost, square):
            add_victim(game, game.board[square])
        if contains(grounds, square):
            add_victim(game, game.pieces[game.board[square]].ground)


@kernel
def is_victim(game: Game, first: int, card: Card) -> bool:
    for index in range(first, game.victim_count):
        if game.victims[index] == card:
            return True
    return False


@kernel
def begin_wounds(game: Game, first: int, source: Card, side: Side, attacked: Card) -> None:
    """Deal the victims' incoming wounds, once they have had their say.

    `attacked` is the target if the wounds come from an attack.
    """
    push(game, Operation.WOUNDS, source, attacked, side).cursor = first
    first_trigger = game.trigger_count
    if is_second(game) and game.printed[source].rank <= Rank.COMMON and source:
        _add_ability_damage(game, first, game.pieces[source].side, attacked)
    for index in range(first, game.victim_count):
        victim = game.victims[index]
        if game.pieces[victim].incoming:
            queue_card(game, victim, Hook.ABOUT_TO_BE_WOUNDED, source)
            queue_watchers(game, Hook.CARD_THREATENED, victim)
    open_window(game, first_trigger)


@kernel
def _add_ability_damage(game: Game, first: int, side: Side, attacked: Card) -> None:
    more = side_total(game, side, Hook.ABILITY_DAMAGE)
    for index in range(first, game.victim_count if more else 0):
        victim = game.victims[index]
        is_enemy_unit = contains(game.units[enemy_of(side)], game.pieces[victim].square)
        if is_enemy_unit and victim != attacked and game.pieces[victim].incoming:
            game.pieces[victim].incoming += more


@kernel
def wound(game: Game, victim: Card, wounds: int, source: Card, side: Side) -> None:
    add_victim(game, victim)
    game.pieces[victim].incoming += wounds
    begin_wounds(game, game.victim_count - 1, source, side, NO_CARD)


@kernel
def begin_destruction(game: Game, victim: Card, source: Card, side: Side) -> None:
    frame = push(game, Operation.WOUNDS, source, NO_CARD, side)
    frame.cursor = game.victim_count
    frame.stage = Stage.DESTROY
    add_victim(game, victim)


@kernel
def run_wounds(game: Game, frame: Frame) -> None:
    if frame.stage == Stage.SETTLED:
        game.open_destructions -= 1
        pop(game)
        return
    first_trigger = game.trigger_count
    if frame.stage == Stage.THREATENED and frame.other and _warn_of_kills(game, frame):
        frame.stage = Stage.PLACE
        open_window(game, first_trigger)
        return
    any_doomed = False
    for index in range(frame.cursor, game.victim_count):
        victim = game.victims[index]
        if is_on_board(game, victim) and _is_doomed_by_wounds(game, frame, victim):
            mark_seen(frame, victim)
            any_doomed = True
    if any_doomed:
        _destroy_doomed(game, frame)
    if not frame.other:  # an attack still needs its victims
        game.victim_count = frame.cursor
    if is_second(game):  # N64: what it set off has been collected
        pop(game)
        return
    if any_doomed and game.trigger_count > first_trigger:
        frame.stage = Stage.SETTLED
        game.open_destructions += 1
    else:
        pop(game)
    open_window(game, first_trigger)


@kernel
def _warn_of_kills(game: Game, frame: Frame) -> bool:
    if not mechanisms_of(game, frame.card, Hook.ABOUT_TO_DESTROY):
        return False
    for index in range(frame.cursor, game.victim_count):
        victim = game.victims[index]
        if game.pieces[victim].incoming >= life_left(game, victim):
            queue_card(game, frame.card, Hook.ABOUT_TO_DESTROY, victim)
    return True


@kernel
def _is_doomed_by_wounds(game: Game, frame: Frame, victim: Card) -> bool:
    """Places them."""
    piece = game.pieces[victim]
    piece.marks = piece.marks & ~Mark.BY_ATTACK | (Mark.BY_ATTACK if frame.other else 0)
    if frame.stage == Stage.DESTROY:
        return True
    note(game, Note.WOUNDED, victim, victim, piece.incoming)
    if piece.incoming and (victim == frame.other if is_second(game) else frame.other != NO_CARD):
        piece.taken = piece.incoming
        queue_card(game, victim, Hook.WOUNDED_BY_ATTACK, frame.card)
    if victim == frame.other:
        game.pieces[frame.card].dealt = min(piece.incoming, _MOST_DEALT)
    piece.wounds += piece.incoming
    piece.incoming = 0
    return life_left(game, victim) <= 0


@kernel
def _destroy_doomed(game: Game, frame: Frame) -> None:
    if is_second(game):
        _before_destruction(game, frame)
    for index in range(frame.cursor, game.victim_count):
        if was_seen(frame, game.victims[index]):
            _destroy(game, frame, game.victims[index])
    for index in range(frame.cursor, game.victim_count):
        if was_seen(frame, game.victims[index]):
            queue_watchers(game, Hook.CARD_DESTROYED, game.victims[index])


@slow_kernel
def _before_destruction(game: Game, frame: Frame) -> None:
    """Notes who stands beside each (N66), and rescues those that go to a hand instead (N31)."""
    for index in range(frame.cursor, game.victim_count):
        victim, neighbours = game.victims[index], 0
        for square in each_bit(adjacent(bit(_where_it_falls(game, victim))) & game.occupied):
            neighbours = neighbours << 8 | game.board[square]
        game.second.neighbours[victim] = neighbours
    for index in range(frame.cursor, game.victim_count):
        victim = game.victims[index]
        if was_seen(frame, victim) and has(game, victim, Hook.RETURNS_TO_HAND, frame.card):
            _credit(game, victim, Hook.RETURNS_TO_HAND, frame.card)
            unmark_seen(frame, victim)
            note(game, Note.SENT, victim, NO_CARD, Pile.HAND + game.pieces[victim].side)
            send(game, victim, Pile.HAND + game.pieces[victim].side)


@kernel
def _credit(game: Game, card: Card, hook: int, other: Card) -> None:
    if game.keeps_counts:
        credit(game, card, hook, hook, other)


@kernel
def _where_it_falls(game: Game, victim: Card) -> Square:
    """N55."""
    return game.second.passed if victim == game.second.passer else game.pieces[victim].square


@kernel
def _discard_destroyed(game: Game, frame: Frame, victim: Card) -> None:
    """N29, N30. With no destroyer it is N32."""
    square, is_enemys = _where_it_falls(game, victim), game.pieces[victim].side != frame.side
    note(game, Note.DESTROYED, victim, frame.card, discard_of(game, victim))
    if frame.card and is_enemys:
        _credit(game, frame.card, Hook.NO_MAGIC, victim)
        if not has(game, frame.card, Hook.NO_MAGIC, victim):
            gain_magic(game, frame.side, game.rules.second.magic_per_kill)
    send(game, victim, discard_of(game, victim))
    game.pieces[victim].vacated = square


@kernel
def _destroy(game: Game, frame: Frame, victim: Card) -> None:
    game.pieces[victim].marks |= Mark.FELL
    game.pieces[victim].incoming = 0
    queue_card(game, victim, Hook.DESTROYED, frame.card)
    if is_on_board(game, frame.card):
        queue_card(game, frame.card, Hook.DESTROYS, victim)
        is_attack_phase = is_second(game) or game.phase in (Phase.ATTACK, Phase.HORDE_ATTACK)
        if is_attack_phase and game.printed[victim].rank != Rank.WALL:
            game.pieces[frame.card].marks |= Mark.KILLED
    count(game, frame.card, Count.KILLS)
    if is_second(game):
        _discard_destroyed(game, frame, victim)
        return
    pile = Pile.MAGIC + frame.side
    note(game, Note.DESTROYED, victim, frame.card, resting_place(game, victim, pile))
    send(game, victim, pile)
