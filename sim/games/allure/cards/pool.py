"""All the cards of a run, and the built-in ones."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sim.base.errors import located, tolerated
from sim.base.names import Names, fold
from sim.cardkit import spellings
from sim.formats.files import read_shipped_toml, validate
from sim.games.allure.cards.entries import File, card_of
from sim.games.allure.cards.facts import NEUTRAL, Card
from sim.games.allure.cards.grammar import check_cards
from sim.games.allure.cards.phrases import Effect
from sim.games.allure.vocabulary import Type, Verb

DATA = Path(__file__).parent / "data"
FACTIONS = ("Arengard", "Gath", "Sylvan")  # that have a built-in kingdom
KINGDOM_GOLD = 160
IN_KINGDOMS = (Type.HERO, Type.UNIT, Type.ITEM, Type.ABILITY)
_HINT = "`talus list cards --game allure` shows what exists; --card-file adds your own."


class Spellings(spellings.Spellings[Card]):
    needed_groups = frozenset(["hero", "unit"])

    def needs_count(self, card: Card) -> bool:
        return card.type == Type.UNIT

    def is_single(self, card: Card) -> bool:
        return self.is_leader(card)

    def is_leader(self, card: Card) -> bool:
        return card.type == Type.HERO

    def groups(self, card: Card) -> set[str]:
        return {card.type.name.lower()}


@dataclass(frozen=True, eq=False)
class Pool:
    cards: Names[Card]
    kingdom_gold: int = KINGDOM_GOLD  # by which its kingdoms are judged

    @functools.cached_property
    def factions(self) -> Names[str]:
        """Those with a hero."""
        heroes = (card for card in self.cards.values() if card.type == Type.HERO)
        return Names("faction", {hero.faction: hero.faction for hero in heroes})

    @functools.cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.cards.values(), self.factions)

    def find(self, name: str) -> Card:
        """As a kingdom's list may spell it."""
        matches = [] if name in self.cards else self.spellings.matches(name)
        return matches[0] if matches else self.cards.find(name)


@functools.cache
def built_in() -> Pool:
    paths = (DATA / f"{fold(faction)}.toml" for faction in (*FACTIONS, NEUTRAL))
    files = (validate(File, read_shipped_toml(path), path) for path in paths)
    cards = (card_of(file.completed("card", keys)) for file in files for keys in file.card)
    return linked([(card.name, card) for card in cards])


def linked(entries: Sequence[tuple[str, Card]]) -> Pool:
    """Checks the names by which cards refer to each other, and gives each one spelling.

    Each card comes after the place that errors name.
    """
    cards = [card for _, card in entries]
    factions = {fold(card.faction): card.faction for card in reversed(cards) if card.faction}
    known_factions = Names("faction", {name: name for name in factions.values()})
    heroes, tokens = (_of_type(cards, kind) for kind in (Type.HERO, Type.TOKEN))

    def with_token(effect: Effect) -> Effect:
        if effect.verb != Verb.TOKEN:
            return effect
        return replace(effect, token=tokens.find(effect.token).name)

    by_name = {}
    for place, card in entries:
        with tolerated(), located(place):
            hero = heroes.find(card.hero) if card.hero else None
            by_name[card.name] = replace(
                card,
                faction=known_factions.find((hero or card).faction),
                hero=hero.name if hero else "",
                allows=card.allows and known_factions.find(card.allows),
                abilities=tuple(
                    replace(ability, effects=tuple(map(with_token, ability.effects)))
                    for ability in card.abilities
                ),
            )
    check_cards(entries)
    order = list(dict.fromkeys(card.faction for card in by_name.values()))
    by_faction = sorted(by_name.values(), key=lambda card: order.index(card.faction))
    return Pool(Names("card", {card.name: card for card in by_faction}, _HINT))


def _of_type(cards: Iterable[Card], kind: Type) -> Names[Card]:
    word = kind.name.lower()
    hint = f'Add it as a card of the type "{word}".'
    return Names(word, {card.name: card for card in cards if card.type == kind}, hint)
