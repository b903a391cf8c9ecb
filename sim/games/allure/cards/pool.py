"""All the cards of a run: the built-in ones, and over them those of the user's files."""

import functools
import logging
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sim.base import typos
from sim.base.errors import InputError, located
from sim.base.names import Names, fold
from sim.cardkit import spellings
from sim.contract.game import STAND_IN
from sim.games.allure.cards.entries import Entry, read_cards
from sim.games.allure.cards.facts import NEUTRAL, Card
from sim.games.allure.cards.grammar import check_cards
from sim.games.allure.cards.phrases import Effect
from sim.games.allure.vocabulary import Type, Verb

log = logging.getLogger(__name__)
DATA = Path(__file__).parent / "data"
FACTIONS = ("Arengard", "Gath", "Sylvan")  # that have a built-in kingdom
KINGDOM_GOLD = 160
IN_KINGDOMS = (Type.HERO, Type.UNIT, Type.ITEM, Type.ABILITY)
_SHORT = 3
_HINT = "`talus list cards --game allure` shows what exists; --card-file adds your own."


class Spellings(spellings.Spellings[Card]):
    def needs_count(self, card: Card) -> bool:
        return card.type == Type.UNIT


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
    paths = [DATA / f"{fold(faction)}.toml" for faction in (*FACTIONS, NEUTRAL)]
    return _linked({fold(card.name): (at, card) for p in paths for at, card in read_cards(p)})


def load_pool(card_files: Sequence[Path]) -> Pool:
    """Each file is laid over the cards before it."""
    if not card_files:
        return built_in()
    entries = {fold(card.name): (card.name, card) for card in built_in().cards.values()}
    factions = dict.fromkeys((*FACTIONS, NEUTRAL), "")  # a new one with the place that names it
    for path in card_files:
        seen = set()
        before = {key: card for key, (_, card) in entries.items()}
        known, listed = [card.name for card in before.values()], read_cards(path, before.values())
        for place, card in listed:
            with located(place):
                if fold(card.name) in seen:
                    raise InputError("this file has two cards of that name. Keep one.")
                seen.add(fold(card.name))
                _check_faction(card.faction, factions)
                typos.check_card(card.name, known, (other.name for _, other in listed))
                entries[fold(card.name)] = place, _over_built_in(card)
            if card.faction:
                factions.setdefault(card.faction, place)
    pool = _linked(entries)
    _warn_of_new_factions(pool, factions)
    return pool


def _check_faction(name: str, known: Collection[str]) -> None:
    typos.check_faction(name, known)
    # Too short to count as a typo in general, but one of the game's own is hardly longer.
    for other in known if len(name) == _SHORT else ():
        if fold(name) in (fold(other[:at] + other[at + 1 :]) for at in range(len(other))):
            raise InputError(
                f"unknown faction {name!r}. Did you mean {other}? "
                "A new faction needs a name that differs more."
            )


def _warn_of_new_factions(pool: Pool, places: dict[str, str]) -> None:
    """Of those that may be a known one under a wrong name."""
    for faction in dict.fromkeys(card.faction for card in pool.cards.values()):
        if places.get(faction) and (oddity := _oddity(pool, faction)):
            log.warning(f"{places[faction]}: the new faction {faction} {oddity}.")


def _oddity(pool: Pool, faction: str) -> str:
    cards = [card for card in pool.cards.values() if card.faction == faction]
    if faction not in pool.factions and all(c.allows != faction for c in pool.cards.values()):
        return "has no hero, and no card allows it"
    for card in cards:
        if card.name in built_in().cards:
            return f"takes {card.name} away from {built_in().cards.find(card.name).faction}"
    return "" if any(card.type == Type.UNIT or card.allows for card in cards) else "has no units"


def _over_built_in(card: Card) -> Card:
    """Only what is still the built-in card keeps the mark of a source."""
    known = built_in().cards
    old = known.find(card.name) if card.name in known else None
    if old and old.type != card.type and {old.type, card.type} - set(IN_KINGDOMS[1:]):
        raise InputError(
            f"the built-in card is a {old.type.name.lower()}. Keep that, or rename it."
        )
    card = replace(card, name=old.name) if old else card
    if old and replace(card, basis=old.basis, note=old.note) == old:
        return replace(card, basis="user" if old.basis == STAND_IN != card.basis else old.basis)
    return card if card.basis == STAND_IN else replace(card, basis="user")


def _linked(entries: dict[str, Entry]) -> Pool:
    """Checks the names by which cards refer to each other, and gives each one spelling."""
    cards = [card for _, card in entries.values()]
    factions = {fold(card.faction): card.faction for card in reversed(cards) if card.faction}
    known_factions = Names("faction", {name: name for name in factions.values()})
    heroes, tokens = (_of_type(cards, kind) for kind in (Type.HERO, Type.TOKEN))

    def with_token(effect: Effect) -> Effect:
        if effect.verb != Verb.TOKEN:
            return effect
        return replace(effect, token=tokens.find(effect.token).name)

    linked = {}
    for place, card in entries.values():
        with located(place):
            hero = heroes.find(card.hero) if card.hero else None
            linked[card.name] = replace(
                card,
                faction=known_factions.find((hero or card).faction),
                hero=hero.name if hero else "",
                allows=card.allows and known_factions.find(card.allows),
                abilities=tuple(
                    replace(ability, effects=tuple(map(with_token, ability.effects)))
                    for ability in card.abilities
                ),
            )
    check_cards(entries.values())
    order = list(dict.fromkeys(card.faction for card in linked.values()))
    by_faction = sorted(linked.values(), key=lambda card: order.index(card.faction))
    return Pool(Names("card", {card.name: card for card in by_faction}, _HINT))


def _of_type(cards: Iterable[Card], kind: Type) -> Names[Card]:
    word = kind.name.lower()
    hint = f'Add it as a card of the type "{word}".'
    return Names(word, {card.name: card for card in cards if card.type == kind}, hint)
