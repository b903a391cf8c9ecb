"""Cards, factions and their retail decks."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal, Protocol

from pydantic import Field

from sim.base.errors import InputError
from sim.base.limits import MOST_COPIES
from sim.base.names import Names, fold
from sim.contract.game import BLANK
from sim.formats.files import Record, read_shipped_toml, validate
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
    def is_second(self) -> bool:
        """Whether it is of the second edition."""
        return False

    @property
    def is_unit(self) -> bool:
        return self.rank in ("summoner", "champion", "common", "mutation")

    @property
    def is_rule(self) -> bool:
        """A scenario's own mechanism is played as a card that lies beside the board."""
        return self.rank == "token" and bool(self.mechanisms)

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


WALL = CardFacts.model_validate({"name": "Wall", "class": "wall", "wall": True})
MAGIC_TOKEN = CardFacts.model_validate({"name": "Magic", "class": "token"})


class DeckRules(Protocol):
    """An edition's, where they are not K1-K4."""

    @property
    def walls(self) -> tuple[CardFacts, ...]:
        """Those of every deck. The first starts on the board."""

    def broken(self, faction: "Faction", cards: Sequence[CardFacts]) -> Iterator[str]: ...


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
    factions: tuple[str, ...] = ()  # whose units its summoner may also take (K4)

    def bases(self) -> dict[str, str]:
        """How well each part that it has is sourced."""
        parts = ("champions", "mutations", "commons", "events")
        known = {part: getattr(self, f"{part}_basis") for part in parts if getattr(self, part)}
        return known or {"summoner": "user"}


class OwnDeck(Record):
    """The parts of the faction's deck that one summoner has in another form."""

    events: _Counts | None = None
    setup: tuple[Placing, ...] | None = None
    side_pile: _Counts | None = None
    factions: tuple[str, ...] | None = None
    champions: tuple[str, ...] | None = None
    commons: _Counts | None = None
    mutations: tuple[str, ...] | None = None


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
    own_decks: dict[str, OwnDeck] = field(default_factory=dict)  # by summoner
    # `Catalog.led` fills in these three.
    allies: tuple["Faction", ...] = ()
    lent: tuple[str, ...] = ()  # the parts of its deck that are the `lender`'s
    lender: str = ""
    rules: DeckRules | None = None

    @property
    def wall(self) -> CardFacts:
        """The one of its set-up."""
        return self.rules.walls[0] if self.rules else WALL

    def find(self, name: str) -> CardFacts:
        """One of its own cards, or else of an ally's."""
        faction, _, short_name = name.rpartition("/")
        for home in (self, *self.allies):
            if fold(faction) in ("", fold(home.name)) and short_name in home.cards:
                return home.cards.find(short_name)
        return self.cards.find(name)

    def retail_cards(self) -> list[CardFacts]:
        """S3: the summoner, then the other 30 cards."""
        deck = self.deck
        assert deck is not None
        copies = (name for part in (deck.commons, deck.events) for name in Counter(part).elements())
        return list(map(self.find, (deck.summoner, *deck.champions, *deck.mutations, *copies)))

    def summoner(self) -> CardFacts:
        """The one whose events and set-up its deck gives."""
        assert self.deck is not None
        return self.cards.find(self.deck.summoner)

    def events(self) -> list[CardFacts]:
        return [card for card in self.retail_cards() if card.rank == "event"]

    def starting_commons(self) -> list[CardFacts]:
        placed = [placing.card for placing in (self.deck.setup if self.deck else ())]
        units = [self.find(name) for name in placed if fold(name) != fold(self.wall.name)]
        return [card for card in units if card.rank == "common"]

    def side_pile(self) -> list[CardFacts]:
        """The cards that its summoner keeps beside the deck, such as Vine Walls."""
        counts = self.deck.side_pile if self.deck else {}
        return [self.find(name) for name, count in counts.items() for _ in range(count)]


BLANK_EVENT = CardFacts.model_validate({"name": BLANK})  # it can only be built as magic
BLANK_UNIT = CardFacts.model_validate({"name": BLANK, "class": "common", "life": 1})


def _load(path: Path) -> Faction:
    file = validate(_FactionFile, read_shipped_toml(path), path)
    walls = tuple(card.model_copy(update={"rank": "wall", "wall": True}) for card in file.wall)
    every = file.unit + file.event + walls
    cards = [card.model_copy(update={"faction": file.faction}) for card in every]
    by_name = Names(f"{file.faction} card", {card.name: card for card in cards})
    return Faction(file.faction, by_name, file.deck, file.horde)


@dataclass(frozen=True, eq=False)
class Catalog:
    """The cards that a variant can use: the built-in ones, and those of the user's files."""

    factions: Names[Faction]
    plain: tuple[CardFacts, ...] = (WALL, MAGIC_TOKEN)  # the cards of no faction

    def playable_factions(self) -> Names[Faction]:
        return Names(
            "faction", {f.name: self.led(f.name) for f in self.factions.values() if f.deck}
        )

    def led(self, name: str, summoner: CardFacts | None = None) -> Faction:
        """A faction with the deck of one of its summoners; by default of the one that it names."""
        faction = self.factions.find(name)
        if not faction.deck:
            return faction
        usual = faction.summoner()
        leader = summoner if summoner and summoner.faction == faction.name else usual
        own = faction.own_decks.get(leader.name, OwnDeck()).model_dump(exclude_none=True)
        if not own and not faction.deck.factions and leader.name == usual.name:
            return faction
        bases = {f"{part}_basis": "user" for part in own if part not in ("factions", "side_pile")}
        deck = DeckFacts.model_validate(
            faction.deck.model_dump() | own | bases | {"summoner": leader.name}
        )
        theirs = [part for part in ("events", "setup") if part not in own and getattr(deck, part)]
        lent = tuple(theirs) if leader.name != usual.name else ()
        allies = tuple(map(self.factions.find, deck.factions))
        return replace(faction, deck=deck, allies=allies, lent=lent, lender=usual.name)

    def home_of(self, name: str, cards: Iterable[CardFacts]) -> Faction:
        """The faction of a deck with these cards, as its one summoner leads it."""
        summoners = [card for card in cards if card.rank == "summoner"]
        return self.led(name, None if summoners[1:] else next(iter(summoners), None))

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
        known = [*self.all_cards(), *self.plain]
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
