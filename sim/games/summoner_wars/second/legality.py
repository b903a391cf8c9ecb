"""The rules of deck building in the second edition, N69-N71."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from sim.base.variants import Variant
from sim.cardkit.prose import counted, series
from sim.games.summoner_wars.catalog import CardFacts, Faction
from sim.games.summoner_wars.decks.legality import listed, mend_of
from sim.games.summoner_wars.second.cards import GATE, STARTING_GATE, SecondCard

CHOSEN = ("champion", "common", "standard event")  # the rest follow from the summoner


def kind_of(card: CardFacts) -> str:
    if card.rank == "event":
        return "epic event" if isinstance(card, SecondCard) and card.epic else "standard event"
    return "gate" if card.rank == "wall" else card.rank


def symbols_of(card: CardFacts) -> set[str]:
    return set(card.symbols) if isinstance(card, SecondCard) else set()


def epic_events(faction: Faction) -> list[CardFacts]:
    return [card for card in faction.events() if kind_of(card) == "epic event"]


class Building(NamedTuple):
    """Each is the knob `deck.<name>`."""

    starting_units: int = 2
    epic_events: int = 2
    gates: int = 3
    standard_events: int = 6
    champions: int = 3
    commons: int = 16
    copies_common: int = 4
    copies_champion: int = 1
    copies_standard_event: int = 2
    copies_limited: int = 1

    @classmethod
    def of(cls, variant: Variant) -> Self:
        return cls(*(variant[f"deck.{name}"] for name in cls._fields))

    @property
    def walls(self) -> tuple[CardFacts, ...]:
        return STARTING_GATE, *[GATE] * self.gates

    def broken(self, faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
        starters = Counter(faction.starting_commons())
        free = Counter(cards) - starters
        yield from (f"N69: {each}" for each in self._slots(faction, cards, starters))
        yield from (f"N70: {each}" for each in self._copies(faction, free))
        yield from (f"N71: {each}" for each in _strangers(faction, free))

    def _slots(
        self, faction: Faction, cards: Sequence[CardFacts], starters: Counter[CardFacts]
    ) -> Iterator[str]:
        if lacking := Counter(card.name for card in (starters - Counter(cards)).elements()):
            yield f"it lacks the starting {listed(lacking)}. Add that."
        have = Counter(map(kind_of, (Counter(cards) - starters).elements()))
        have["starting unit"] = starters.total()
        wanted = {"summoner": 1, "starting unit": self.starting_units, "gate": self.gates + 1}
        wanted |= {"epic event": self.epic_events, "standard event": self.standard_events}
        for kind, want in (wanted | {"champion": self.champions, "common": self.commons}).items():
            if have[kind] != want:
                besides = " besides the starting units" * (kind == "common")
                yield (
                    f"{counted(have[kind], kind)}{besides}, where a deck has {want}. "
                    f"{mend_of(have[kind], want)}"
                )

    def _copies(self, faction: Faction, free: Counter[CardFacts]) -> Iterator[str]:
        limits = {"common": self.copies_common, "champion": self.copies_champion}
        limits["standard event"] = self.copies_standard_event
        for card, count in free.items():
            most = limits.get(kind_of(card), count)
            if isinstance(card, SecondCard) and card.limited:
                most = min(most, self.copies_limited)
            if count > most:
                name = card.name_in(faction.name)
                yield f"{count} copies of {name}, where the limit is {most}. {mend_of(count, most)}"


def _strangers(faction: Faction, free: Counter[CardFacts]) -> Iterator[str]:
    summoner = faction.summoner()
    for card in free:
        name = card.name_in(faction.name)
        if kind_of(card) == "epic event" and card not in epic_events(faction):
            yield f"{name} is the epic event of another summoner. Remove it."
        is_chosen = kind_of(card) in CHOSEN and card.faction
        if is_chosen and not symbols_of(card) & symbols_of(summoner):
            symbols = series(sorted(symbols_of(summoner)), "or") or "it has none"
            yield f"{name} shares no symbol with {summoner.name} ({symbols}). Remove it."
