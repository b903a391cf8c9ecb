"""The order of play: set-up, then the player's phases (B8) and the horde's, turn after turn."""

from enum import auto

from sim.core.kernels import Codes, kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.triggers import fire, fire_any_time
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    card_of,
    kind_of,
    offer,
    square_of,
)
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.ending import finish
from sim.games.summoner_wars.engine.frames import push
from sim.games.summoner_wars.engine.horde import wave_size
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.phases import offer_phase, take_phase_action
from sim.games.summoner_wars.engine.places import change_side, enter_play, refresh_abilities, send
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
    Side,
    enemy_of,
)


class Stage(Codes):
    """How far a phase without choices has come."""

    NEW = auto()
    ANY_TIME_OFFERED = auto()
    DONE = auto()


@kernel
def run_turn(game: Game, frame: Frame) -> None:
    phase = game.phase
    game.seat = PLAYER
    if Phase.SUMMON <= phase <= Phase.BUILD_MAGIC:
        offer(game, PASS)
        offer_phase(game)
        if game.action_count == 1:
            game.action_count = 0
            _next_phase(game, frame)
    elif phase == Phase.BETWEEN_TURNS:
        _pause_between_turns(game)
    elif phase == Phase.HAND_OVER:
        _hand_over(game)
    elif frame.stage == Stage.DONE:
        _next_phase(game, frame)
    elif frame.stage == Stage.NEW and _offers_any_time(game):
        frame.stage = Stage.ANY_TIME_OFFERED
        fire_any_time(game, PLAYER)
    else:
        frame.stage = Stage.DONE
        _begin_phase(game)
        if game.depth == 1:  # it left no work on the stack
            _next_phase(game, frame)


@kernel
def _offers_any_time(game: Game) -> bool:
    return game.size[Pile.ATTACHED] > 0 and Phase.HORDE_MOVE <= game.phase <= Phase.HORDE_ATTACK


@kernel
def _begin_phase(game: Game) -> None:
    phase = game.phase
    if phase == Phase.DRAW:
        _draw(game, game.active)
    elif phase == Phase.HORDE_MOVE:
        push(game, Operation.MOVE_SWEEP, NO_CARD, NO_CARD, HORDE)
    elif phase == Phase.HORDE_ENTER:
        push(game, Operation.WAVE, NO_CARD, NO_CARD, HORDE).allowance = wave_size(game)
    elif phase == Phase.HORDE_ATTACK:
        push(game, Operation.ATTACK_SWEEP, NO_CARD, NO_CARD, HORDE)
    else:
        hook = Hook.TURN_STARTS if phase == Phase.START else Hook.TURN_ENDS
        if game.rules.with_hook[game.active][hook]:
            fire(game, game.units[game.active], hook, NO_CARD)


@kernel
def answer_turn(game: Game, frame: Frame, action: Action) -> None:
    if kind_of(action) == Kind.START:
        enter_play(game, card_of(action), square_of(action), PLAYER)
        _next_phase(game, frame)
    elif action != PASS:
        take_phase_action(game, action)
    elif game.phase == Phase.BETWEEN_TURNS:
        game.turn += 1
        _begin_turn(game, PLAYER)
    else:
        _next_phase(game, frame)


@kernel
def _next_phase(game: Game, frame: Frame) -> None:
    phase = game.phase + 1
    if game.phase == Phase.START and game.active == HORDE:
        phase = Phase.HORDE_MOVE
    elif game.phase == Phase.BUILD_MAGIC:
        phase = Phase.END
    game.phase = phase
    frame.stage = Stage.NEW
    note(game, Note.PHASE, NO_CARD, NO_CARD, phase)


@kernel
def _pause_between_turns(game: Game) -> None:
    """Stop with nothing to decide, so that replays and look-ahead can see a turn whole."""
    if game.turn >= game.rules.turn_limit:
        finish(game, Outcome.TURN_LIMIT)
    else:
        offer(game, PASS)


@kernel
def _begin_turn(game: Game, side: Side) -> None:
    game.active = side
    game.phase = Phase.START
    game.moves_left = game.rules.moves_per_turn
    game.attacks_left = game.rules.attacks_per_turn
    game.moves_made = game.events_played = game.magic_built = 0


@kernel
def _draw(game: Game, side: Side) -> None:
    """B9. A position starts after its draw."""
    if game.turn == game.rules.turn_without_draw:
        return
    for _ in range(game.rules.hand_size - game.size[Pile.HAND + side]):
        if game.rules.reshuffle and not game.size[Pile.DRAW + side]:
            _reshuffle(game, side)
        card = game.top[Pile.DRAW + side]
        if not card:
            return
        note(game, Note.DRAWS, card, NO_CARD, 0)
        send(game, card, Pile.HAND + side)


@kernel
def _reshuffle(game: Game, side: Side) -> None:
    """B3."""
    for card in range(1, game.card_count + 1):
        if game.pieces[card].pile == Pile.DISCARD + side and game.printed[card].owner == side:
            send(game, card, Pile.DRAW + side)
    if game.size[Pile.DRAW + side]:
        shuffle(game, Pile.DRAW + side)
        note(game, Note.SHUFFLES, NO_CARD, NO_CARD, Pile.DISCARD + side)


@kernel
def _hand_over(game: Game) -> None:
    """End all that lasts for a turn, and pass play to the other side."""
    for square in each_bit(game.occupied):
        card = game.board[square]
        piece = game.pieces[card]
        if piece.marks & Mark.BORROWED:
            change_side(game, card, enemy_of(piece.side))
        piece.marks = piece.boost = piece.used = piece.rolls = 0
        if piece.granted:
            piece.granted = 0
            refresh_abilities(game, card)
    game.hampered[game.active] = 0
    if game.active == PLAYER:
        _begin_turn(game, HORDE)
    else:
        game.phase = Phase.BETWEEN_TURNS
