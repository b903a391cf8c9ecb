"""Cards, factions and their retail decks."""

import functools
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from sim.base.errors import InputError
from sim.base.limits import MOST_COPIES
from sim.base.names import Names, fold
from sim.contract.game import BLANK
from sim.formats.files import Record, read_toml, validate
from sim.games.summoner_wars.abilities.schema import Ability

Basis = Literal["card", "listing", "recalled", "assumed", "user"]
HORDE_FACTION = "Fallen Kingdom"
MERCENARIES = "Mercenaries"
_Counts = dict[str, Annotated[int, Field(ge=0, le=MOST_COPIES)]]


class CardFacts(Record):
    """A unit or an event, as printed."""

    name: str
    faction: str = ""
    rank: Literal["summoner", "champion", "common", "mutation", "wall", "event", "token"] = Field(
        "event", alias="class"
    )
    set: Literal["retail", "reinforcement"] = "retail"
    attack: int = 0
    life: int = 0
    cost: int = 0
    range: Literal["melee", "ranged"] = "melee"
    wall: bool = False
    ability: str = ""
    effect: str = ""
    ruling: str = ""
    basis: Basis = "card"
    confirmed: bool = False
    mechanisms: Ability = Field((), alias="mechanism")

    @property
    def is_unit(self) -> bool:
        return self.rank in ("summoner", "champion", "common", "mutation")

    @property
    def full_name(self) -> str:
        return f"{self.faction}/{self.name}" if self.faction else self.name

    def name_in(self, faction: str) -> str:
        """Its name in a deck of that faction."""
        return self.name if self.faction == faction else self.full_name

    @property
    def path(self) -> str:
        """Its part of a knob's name."""
        return f"{fold(self.faction)}.{fold(self.name)}"


class Placing(Record):
    """Where a card starts in a duel, as its owner sees the board."""

    card: str
    square: str


class DeckFacts(Record):
    summoner: str
    champions: tuple[str, ...]
    champions_basis: Basis = "card"
    commons: _Counts
    commons_basis: Basis = "card"
    mutations: tuple[str, ...] = ()
    mutations_basis: Basis = "card"
    events: _Counts
    events_basis: Basis = "card"
    side_pile: _Counts = Field(default_factory=dict)
    setup: tuple[Placing, ...] = ()
    setup_basis: Basis = "card"

    def bases(self) -> dict[str, str]:
        """How well each part that it has is sourced."""
        parts = ("champions", "mutations", "commons", "events")
        known = {part: getattr(self, f"{part}_basis") for part in parts if getattr(self, part)}
        return known or {"summoner": "user"}


class _FactionFile(Record):
    faction: str
    deck: DeckFacts | None = None
    horde: dict[str, int] = Field(default_factory=dict)
    unit: tuple[CardFacts, ...] = ()
    event: tuple[CardFacts, ...] = ()
    wall: tuple[CardFacts, ...] = ()


@dataclass(frozen=True)
class Faction:
    name: str
    cards: Names[CardFacts]
    deck: DeckFacts | None
    horde: dict[str, int]

    def retail_cards(self) -> list[CardFacts]:
        """S3: the summoner, then the other 30 cards."""
        deck = self.deck
        assert deck is not None
        copies = (name for part in (deck.commons, deck.events) for name in Counter(part).elements())
        return list(
            map(self.cards.find, (deck.summoner, *deck.champions, *deck.mutations, *copies))
        )

    def summoner(self) -> CardFacts:
        """The one whose events and set-up its deck gives."""
        assert self.deck is not None
        return self.cards.find(self.deck.summoner)

    def events(self) -> list[CardFacts]:
        return [card for card in self.retail_cards() if card.rank == "event"]

    def starting_commons(self) -> list[CardFacts]:
        placed = [placing.card for placing in (self.deck.setup if self.deck else ())]
        units = [self.cards.find(name) for name in placed if fold(name) != fold(WALL.name)]
        return [card for card in units if card.rank == "common"]

    def side_pile(self) -> list[CardFacts]:
        """The cards that its summoner keeps beside the deck, such as Vine Walls."""
        counts = self.deck.side_pile if self.deck else {}
        return [self.cards.find(name) for name, count in counts.items() for _ in range(count)]


WALL = CardFacts.model_validate({"name": "Wall", "class": "wall", "wall": True})
MAGIC_TOKEN = CardFacts.model_validate({"name": "Magic", "class": "token"})
BLANK_EVENT = CardFacts.model_validate({"name": BLANK})  # it can only be built as magic
BLANK_UNIT = CardFacts.model_validate({"name": BLANK, "class": "common", "life": 1})


def _load(path: Path) -> Faction:
    file = validate(_FactionFile, read_toml(path), path)
    walls = tuple(card.model_copy(update={"rank": "wall", "wall": True}) for card in file.wall)
    every = file.unit + file.event + walls
    cards = [card.model_copy(update={"faction": file.faction}) for card in every]
    by_name = Names(f"{file.faction} card", {card.name: card for card in cards})
    return Faction(file.faction, by_name, file.deck, file.horde)


@dataclass(frozen=True, eq=False)
class Catalog:
    """The cards that a variant can use: the built-in ones, and those of the user's files."""

    factions: Names[Faction]

    def playable_factions(self) -> Names[Faction]:
        return Names("faction", {f.name: f for f in self.factions.values() if f.deck})

    def horde_faction(self) -> Faction:
        return self.factions.find(HORDE_FACTION)

    def all_cards(self) -> list[CardFacts]:
        return [card for faction in self.factions.values() for card in faction.cards.values()]

    def find_card(self, name: str, *preferred: Faction) -> CardFacts:
        """A card by `Faction/Name`, or by a name in a preferred faction or in only one."""
        if "/" in name:
            faction, _, short_name = name.partition("/")
            return self.factions.find(faction).cards.find(short_name)
        for likely in preferred:
            if name in likely.cards:
                return likely.cards.find(name)
        known = [*self.all_cards(), WALL, MAGIC_TOKEN]
        card = Names("card", {card.name: card for card in known}).find(name)
        namesakes = [other.full_name for other in known if fold(other.name) == fold(card.name)]
        if len(namesakes) > 1:
            raise InputError(
                f"several cards are called {card.name}. Write {' or '.join(namesakes)}."
            )
        return card


@functools.cache
def built_in() -> Catalog:
    loaded = map(_load, sorted((Path(__file__).parent / "cards").glob("*.toml")))
    return Catalog(Names("faction", {faction.name: faction for faction in loaded}))
