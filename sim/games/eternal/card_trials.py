"""Says from the engine's counts what became of a user's card."""

from collections.abc import Iterator

from sim.base.variants import Variant
from sim.cardkit.card_knobs import tweaked
from sim.contract.capabilities import CardUse
from sim.contract.game import Deck, Setup
from sim.games.eternal.engine.state import COUNTS, Count, Game
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.table import copies_in, table_of
from sim.games.eternal.text.words import effect_text, occasion_of


def own_cards(variant: Variant) -> list[CardFacts]:
    played = ((card, tweaked(card, variant)) for card in variant.cards.cards)
    return [new for old, new in played if old.basis == "user" or new != old]


def _design_of(setup: Setup, card: CardFacts) -> int | None:
    return next((design for design, each in setup.cards.items() if each.name == card.name), None)


def is_in(setup: Setup, card: CardFacts) -> bool:
    return card.pool == "token" or _design_of(setup, card) in copies_in(table_of(setup))


def trial_decks(usual: Setup, card: CardFacts) -> Iterator[Deck]:
    """Every card is in the forge, in a pile or in the usual deck already."""
    return iter(())


def card_use(setup: Setup, card: CardFacts, game: Game) -> CardUse:
    design = _design_of(setup, card) or 0
    counts = {what: game.counts[design * COUNTS + what] for what in Count}
    played = counts[Count.PLAYED] + counts[Count.EREMOT_PLAYED]
    if not card.abilities:
        return CardUse(played, None)
    if not played and not counts[Count.EFFECTS]:
        is_held = card.pool == "token" or design in copies_in(table_of(setup))
        cause = "nothing makes this token" if card.pool == "token" else "nobody got it"
        return CardUse(0, 0, (f"It was never played: {cause}.",) * is_held)
    idle = []
    threshold = setup.variant["power_threshold"]
    for index, ability in enumerate(card.abilities):
        if ability.or_else or game.took_effect[design] >> index & 1:
            continue
        alone = effect_text(card.model_copy(update={"abilities": (ability,)}), threshold)
        what = f'"{alone.removesuffix(".")}"' if card.abilities[1:] else "It"
        occasion = occasion_of(ability, threshold)
        cause = "it had nothing to act on, or was declined, every time"
        if occasion and not game.came_true[design] >> index & 1:
            cause = f"this never held while it was in play: {occasion}"
        idle.append(f"{what} never took effect: {cause}.")
    return CardUse(played, counts[Count.EFFECTS], tuple(idle))
