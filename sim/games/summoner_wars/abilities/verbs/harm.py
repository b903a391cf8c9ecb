"""The verbs that deal, heal and turn aside wounds."""

from sim.games.summoner_wars.abilities.options import described
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.vocabulary import Subject, Verb
from sim.games.summoner_wars.board import line_to
from sim.games.summoner_wars.engine.frames import mark_seen, unmark_seen, was_seen
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import covered_vines
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Operation
from sim.games.summoner_wars.engine.wounds import (
    add_victim,
    add_victims,
    begin_destruction,
    begin_wounds,
    is_victim,
)
from sim.kernel.kernels import kernel


@kernel
def perform_harm(game: Game, frame: Frame, step: Step, card: Card, amount: int) -> None:
    piece = game.pieces[card]
    verb = step.verb
    if verb == Verb.WOUND:
        _wound(game, frame, step, card, amount)
    elif verb == Verb.DESTROY:
        begin_destruction(game, card, frame.card, frame.side ^ step.kills_for_enemy)
    elif verb == Verb.HEAL:
        note(game, Note.HEALED, card, NO_CARD, min(amount, piece.wounds))
        piece.wounds = max(0, piece.wounds - amount)
    elif verb == Verb.PREVENT:
        piece.incoming = max(0, piece.incoming - amount)
    else:
        _redirect(game, card, frame.card)


@kernel
def _wound(game: Game, frame: Frame, step: Step, card: Card, wounds: int) -> None:
    first = game.victim_count
    if step.subject == Subject.ALL:
        squares, grounds = described(game, frame, step)
        add_victims(game, squares, grounds)
    elif step.through:
        line = line_to(game.pieces[frame.card].square, game.pieces[card].square)
        add_victims(game, line & game.occupied, line & covered_vines(game))
    if game.victim_count == first and card:
        add_victim(game, card)
    for index in range(first, game.victim_count):
        game.pieces[game.victims[index]].incoming += wounds
    begin_wounds(game, first, frame.card, frame.side ^ step.kills_for_enemy, NO_CARD)


@kernel
def _redirect(game: Game, victim: Card, taker: Card) -> None:
    """Shift wounds that are about to be placed. An ability may then pick the victim again."""
    for depth in range(game.depth - 1, 0, -1):
        wounds = game.frames[depth]
        if wounds.operation == Operation.WOUNDS:
            if not is_victim(game, wounds.cursor, taker):
                add_victim(game, taker)
            game.pieces[taker].incoming += game.pieces[victim].incoming
            game.pieces[victim].incoming = 0
            script = game.frames[depth - 1]
            is_picking = script.operation == Operation.SCRIPT and was_seen(script, victim)
            if is_picking and game.rules.steps[script.cursor].asks and not was_seen(script, taker):
                unmark_seen(script, victim)
                mark_seen(script, taker)
            return
