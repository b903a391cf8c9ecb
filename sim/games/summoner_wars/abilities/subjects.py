"""The cards that a running ability refers to by a word."""

from sim.core.kernels import kernel
from sim.games.summoner_wars.abilities.vocabulary import Subject
from sim.games.summoner_wars.engine.places import summoner_of
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game


@kernel
def named_card(game: Game, frame: Frame, subject: int) -> Card:
    if subject == Subject.SELF:
        return frame.card
    if subject == Subject.OTHER:
        return frame.other
    if subject == Subject.PICKED:
        return frame.picked
    if subject == Subject.EARLIER:
        return frame.earlier
    return summoner_of(game, frame.side) if subject == Subject.SUMMONER else NO_CARD


@kernel
def partner_of(game: Game, frame: Frame, description: int, it: Card) -> Card:
    """The card that a description's `of` names."""
    subject = game.rules.filters[description].partner
    return it if subject == Subject.IT else named_card(game, frame, subject)
