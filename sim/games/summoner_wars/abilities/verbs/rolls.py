"""The verbs that change dice which have just been rolled."""

from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.board import NO_SQUARE
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.dice import open_roll, roll_again, showing, throw_dice, turn_die
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.state import NO_CARD, Frame, Game, is_second
from sim.kernel.kernels import kernel, slow_kernel


@kernel
def _changed(step: Step, face: int) -> int:
    return step.face or min(max(face + step.amount.base, 1), FACES)


@slow_kernel
def offer_dice(game: Game, frame: Frame, step: Step) -> None:
    """The worst of its own side's dice come first, and the best of the enemy's."""
    depth = open_roll(game)
    if not depth:
        return
    if is_second(game) and game.frames[depth].count >= game.rules.second.rerolls_per_roll:
        return
    tally, is_own = game.frames[depth - 1].tally, game.frames[depth].side == frame.side
    if step.all_dice:
        offer(game, make_action(Kind.CHOOSE, frame.card, NO_SQUARE, 0))
        return
    for place in range(FACES):
        face = place + 1 if is_own else FACES - place
        changes = step.verb == Verb.REROLL or _changed(step, face) != face
        if changes and showing(tally, face) > showing(tally, face + 1):
            offer(game, make_action(Kind.CHOOSE, frame.card, NO_SQUARE, face))


@slow_kernel
def perform_on_dice(game: Game, frame: Frame, step: Step, face: int) -> None:
    depth = open_roll(game)
    roll, rolling = game.frames[depth], game.frames[depth - 1]
    roll.count += 1
    if step.verb == Verb.CHANGE_DIE:
        note(game, Note.TURNS_DIE, frame.card, NO_CARD, face * 10 + _changed(step, face))
        turn_die(rolling, face, _changed(step, face))
    elif face:
        roll_again(game, rolling, roll, frame.card, face)
    else:
        note(game, Note.REROLLS, frame.card, NO_CARD, 0)
        throw_dice(game, rolling, roll.number, roll.other, showing(rolling.tally, 1))
