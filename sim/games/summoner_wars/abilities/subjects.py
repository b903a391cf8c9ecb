"""The cards that a running ability refers to by a word, and what it reads from them."""

from sim.games.summoner_wars.abilities.filters import amount_of, holds_after_pick
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.vocabulary import Subject
from sim.games.summoner_wars.engine.places import summoner_of
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game
from sim.kernel.kernels import kernel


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
    """The card that a description's `of` names. A step's own picks do not change it."""
    subject = game.rules.filters[description].partner
    if subject == Subject.PICKED and frame.count:
        return frame.centre
    return it if subject == Subject.IT else named_card(game, frame, subject)


@kernel
def step_holds(game: Game, frame: Frame, step: Step) -> bool:
    condition = step.condition
    return not condition.is_set or holds_after_pick(
        game, condition, frame.card, frame.other, frame.picked, frame.side
    )


@kernel
def step_amount(game: Game, frame: Frame, step: Step) -> int:
    amount = step.amount
    other = partner_of(game, frame, amount.cards, NO_CARD) if amount.cards else frame.other
    return amount_of(game, amount, frame.card, other, frame.side, frame.number)
