"""Puts a user's card into a kingdom, and says from the engine's counts what became of it."""

from collections.abc import Iterator
from dataclasses import replace

from sim.base.variants import Variant
from sim.cardkit.card_knobs import tweaked
from sim.cardkit.prose import spaced
from sim.contract.capabilities import CardUse
from sim.contract.game import Deck, Setup
from sim.games.allure.cards.facts import Card
from sim.games.allure.cards.pool import FACTIONS, Pool
from sim.games.allure.engine.state import COUNTS, KINDS, Count, Game, Rules
from sim.games.allure.kingdoms import build_kingdom, stand_in_kingdom
from sim.games.allure.setups import abilities_of, cards_of, set_rules
from sim.games.allure.text.words import ability_text, keyword_notes
from sim.games.allure.vocabulary import FOR_SALE, Type

_COPIES = 4


def own_cards(variant: Variant) -> list[Card]:
    played = ((card, tweaked(card, variant)) for card in variant.cards.cards.values())
    return [new for old, new in played if old.basis == "user" or new != old]


def reading_of(variant: Variant, card: Card) -> str:
    set_rules(rules := Rules(), variant)
    keywords = (f"{note.title}: {note.text}" for note in keyword_notes(card.keywords, rules))
    abilities = (f"{each.name}: {ability_text(each)}" for each in card.abilities)
    return spaced(*keywords, *abilities) or "It has no ability."


def is_in(setup: Setup, card: Card) -> bool:
    return any(each.name == card.name for each in setup.cards.values())


def trial_decks(usual: Setup, card: Card) -> Iterator[Deck]:
    """Its faction's kingdom as it is, and then with the card added, legal or not."""
    pool: Pool = usual.variant.cards
    everyone = list(pool.cards.values())
    heroes = [each for each in everyone if each.type == Type.HERO and each.faction == card.faction]
    base = stand_in_kingdom(card.faction, pool) if card.faction in FACTIONS else usual.deck
    yield base
    hero, *held = base.cards
    if card.type == Type.HERO or card.hero:
        hero = pool.cards.find(card.hero or card.name)
    elif heroes and card.faction not in FACTIONS:
        hero = heroes[0]
    if hero.faction != base.faction:
        held = [each for each in everyone if each.faction == hero.faction and each.type in FOR_SALE]
    makers = [
        c for c in everyone if any(e.token == card.name for a in c.abilities for e in a.effects)
    ]
    added = [each for each in (card, *makers) if each.type in FOR_SALE] * _COPIES
    names = [each.name for each in (hero, *held, *added) if each.hero in ("", hero.name)]
    yield replace(build_kingdom(hero.faction, names, pool), name="trial", broken_rules=())


def card_use(setup: Setup, card: Card, game: Game) -> CardUse:
    bought = uses = 0
    offered, used = set(), set()
    for side in range(2):
        cards = cards_of(setup, side)
        for first in (side * KINDS + n for n, each in enumerate(cards) if each.name == card.name):
            bought += game.counts[first * COUNTS + Count.BOUGHT]
            uses += game.counts[first * COUNTS + Count.ABILITY_USES]
        listed = list(enumerate(abilities_of(cards)))
        offered |= {each for index, each in listed if game.offered[side] >> index & 1}
        used |= {each for index, each in listed if game.used[side] >> index & 1}
    played = bought if card.type in FOR_SALE else None
    if not card.abilities:
        return CardUse(played, None)
    if played == 0:
        return CardUse(0, uses, ("It was never played: the player never bought it.",))
    idle = (
        f"{each.name} never took effect: "
        + (
            "the player declined it every time."
            if each in offered
            else "it never had both the mana and a target."
        )
        for each in card.abilities
        if each not in used
    )
    return CardUse(played, uses, tuple(idle))
