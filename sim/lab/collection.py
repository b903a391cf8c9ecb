"""The cards that a deck may be built from, and those that must stay in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.names import Names
from sim.contract.capabilities import HasDecks
from sim.contract.game import Deck, Setup
from sim.lab.arms import spellings, swapped_deck

Collection = list[tuple[list[tuple[str, str]], int]]  # as `HasDecks.read_collection` gives it


class Limits(NamedTuple):
    """Copies, by the names of a deck's pool."""

    most: Mapping[str, int] = {}
    least: Mapping[str, int] = {}

    def excess(self, names: Iterable[str]) -> int:
        """The copies by which a deck misses them."""
        held = Counter(names)
        over = sum(max(held[name] - most, 0) for name, most in self.most.items())
        return over + sum(max(least - held[name], 0) for name, least in self.least.items())


def read_collection(setup: Setup, file: str | Path) -> Collection:
    return HasDecks.of(setup.game).read_collection(Path(file), setup.variant.cards)


def limits_for(setup: Setup, collection: Collection | None, keep: Iterable[str]) -> Limits:
    """What a deck has no choice in, such as its summoner, need not be in the collection."""
    game, deck = HasDecks.of(setup.game), setup.deck
    pool, held = game.deck_pool(deck, setup.variant.cards), Counter(game.card_names(deck))
    most = {} if collection is None else {n: _owned(n, deck.faction, collection) for n in pool}
    known = Names("card to keep", spellings([*pool, *held]), f"The {deck.faction} cannot play it.")
    least = {}
    for name in map(known.find, keep):
        if most.get(name) == 0:
            raise InputError(f"--keep {name}: the collection has none. Add it there.")
        least[name] = min(max(held[name], 1), most.get(name, held[name] + 1))
    return Limits(most, least)


def _owned(name: str, home: str, collection: Collection) -> int:
    faction, _, card = name.rpartition("/")
    return sum(
        copies
        for meanings, copies in collection
        if (faction or home, card) in meanings or [bare for _, bare in meanings] == [card]
    )


def within(setup: Setup, limits: Limits) -> Deck:
    """A legal deck within the limits, by swaps of single copies from the set-up's own."""
    game, deck, cards = HasDecks.of(setup.game), setup.deck, setup.variant.cards
    pool = game.deck_pool(deck, cards)
    while excess := limits.excess(names := game.card_names(deck)):
        held = Counter(name for name in names if name in pool)
        swaps = (
            (old, new)
            for old in held
            for new in sorted(pool, key=lambda name: name not in held)
            if limits.excess((Counter(names) + Counter([new]) - Counter([old])).elements()) < excess
        )
        decks = (swapped_deck(game, cards, deck, [swap]) for swap in swaps)
        if (better := next((each for each in decks if not each.broken_rules), None)) is None:
            short = [
                f"{n - most} {c}" for c, n in held.items() if n > (most := limits.most.get(c, n))
            ]
            unmet = [name for name, least in limits.least.items() if names.count(name) < least]
            raise InputError(
                f"these cards make no legal deck of the {deck.faction}: "
                + (
                    f"nothing can stand in for {', '.join(short)}"
                    if short
                    else f"it has no room for {unmet[0]}"
                )
                + ". Add cards to the collection, keep fewer, or start from another --deck."
            )
        deck = better
    return deck
