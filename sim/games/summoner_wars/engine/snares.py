"""The roll to leave a Vine Wall."""

from sim.games.summoner_wars.abilities.traits import has
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.actions import number_of
from sim.games.summoner_wars.engine.credit import credit, credit_card
from sim.games.summoner_wars.engine.frames import pop
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Mark
from sim.games.summoner_wars.engine.wounds import wound
from sim.kernel.kernels import kernel
from sim.kernel.primitives import lowest_bit


@kernel
def begin_tug(game: Game, card: Card) -> bool:
    """Whether a unit must roll to leave the Vine Wall that it stands on."""
    if has(game, card, Hook.SURE_FOOTED, NO_CARD):
        if game.keeps_counts:
            credit(game, card, Hook.SURE_FOOTED, Hook.SURE_FOOTED, NO_CARD)
        return False
    credit_card(game, game.pieces[card].ground, Hook.SNARES)
    note(game, Note.TUGS, card, game.pieces[card].ground, 0)
    return True


@kernel
def is_snared_by(game: Game, frame: Frame, face: int) -> bool:
    """If the roll fails, the move's frame gives way to the wound."""
    card = frame.card
    vine = game.pieces[card].ground
    snares = game.printed[vine].abilities & game.rules.with_hook[frame.side][Hook.SNARES]
    snare = game.rules.mechanisms[lowest_bit(snares)]
    if face >= snare.roll:
        return False
    game.pieces[card].marks |= Mark.SNARED
    if frame.in_phase and frame.count + number_of(frame.leg) > frame.number > 0:
        game.moves_left = 0
    pop(game)
    wound(game, card, snare.amount.base, vine, game.pieces[vine].side)
    return True
