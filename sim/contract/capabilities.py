"""What a game may add, each by subclassing one of these. `views` has one more."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from sim.base.errors import InputError
from sim.base.names import Names
from sim.base.variants import Variant
from sim.contract.game import Deck, GameType, Row, Setup
from sim.contract.positions import Position
from sim.contract.scenes import Scene
from sim.formats.grids import Grid

Chooser = Callable[[Any], int]  # gives the action to take in a record


class Capability(GameType):
    lack: str  # ends "The game ..." for one that does not have it

    @classmethod
    def of(cls, game: GameType) -> Self:
        """The game, for work that cannot do without this capability."""
        if not isinstance(game, cls):
            raise InputError(f"the game {game.name} {cls.lack}")
        return game


class HasMetrics(Capability):
    measure: Callable[[Any, int, int], int]
    """Kernel: (finished record, seat, place in `metrics` and then in `circumstances`)."""

    def circumstance_words(self, setup: Setup, name: str) -> dict[int, str]:
        """For each code from 0 up that `measure` can give it. Codes may share a word."""
        return {}


class HasGauges(Capability):
    """What stands on the table in mid-game, for `talus explain` to follow turn by turn."""

    gauges: Mapping[str, str]  # each with words that follow a number, such as "units in play"
    gauge: Callable[[Any, int, int], int]  # kernel: (record, seat, place in `gauges`)


class HasDice(Capability):
    """Its deal fixes the order of the cards, and other luck comes later."""

    @staticmethod
    @abstractmethod
    def reroll(record: Any, key: int) -> None:
        """Gives a game that is just dealt other dice, and leaves its cards in their order."""


class Handicap(NamedTuple):
    """A knob that sets a scenario's difficulty."""

    values: Sequence[int]  # from the hardest to the easiest
    rule: str  # as a rulebook would put it, with {} for the value and {s} for a plural's ending


class HasDifficulty(Capability):
    handicaps: Mapping[str, Handicap]  # what `talus calibrate` varies, unless it is told


class HasDecks(Capability):
    lack = "has no cards or decks. Change its knobs instead."
    shares_automaton_cards = False  # the player gets them too, so `impact` values them unasked

    @abstractmethod
    def factions(self, pool: Any = None) -> Names[Row]: ...

    @abstractmethod
    def cards(self, pool: Any = None) -> list[Row]:
        """With `name`, `faction` and `basis`. A row's `facts` are the words after its name."""

    @abstractmethod
    def retail_deck(self, faction: str, pool: Any) -> Deck: ...

    @abstractmethod
    def read_deck(self, path: Path, pool: Any) -> Deck:
        """An illegal deck is no error here: it comes back with its broken rules."""

    def read_collection(self, path: Path, pool: Any) -> list[tuple[list[tuple[str, str]], int]]:
        """Any cards, written as a deck is: what each entry may mean, and its copies.

        A meaning is a faction, which may be empty, and a card's name.
        """
        return [
            ([("", name)], n) for name, n in self.deck_counts(self.read_deck(path, pool)).items()
        ]

    @abstractmethod
    def deck_bytes(self, deck: Deck, suffix: str) -> bytes:
        """A deck file, in the format that the ending of its name asks for."""

    @abstractmethod
    def build_deck(
        self, faction: str, names: Sequence[str], pool: Any, dealt_as: Deck | None = None
    ) -> Deck:
        """The inverse of `card_names`, legal or not. BLANK is a name too.

        With `dealt_as` the cards keep their order, since they take that deck's slots.
        """

    def deck_pool(self, deck: Deck, pool: Any) -> list[str]:
        """The cards that a deck like this may choose among. None, if it is fixed."""
        return []

    def replaceable(self, setup: Setup) -> list[str]:
        """The cards of the deck that take part in this game, and that it can do without."""
        return list(self.deck_counts(setup.deck))

    def basic_cards(self, deck: Deck) -> set[str]:
        """Those that every deck holds alike, and that therefore explain no deck's results."""
        return set()

    def automaton_cards(self, variant: Variant) -> list[str]:
        """A name for each card of that side, after `variant.swaps`, which `set_up` honours."""
        return []


class HasCardFiles(Capability):
    lack = "takes no card files, so it has no sheet of cards. Choose another game."

    @abstractmethod
    def card_pool(self, card_files: Sequence[Path]) -> Any:
        """The built-in cards with those of the user's files."""

    @abstractmethod
    def card_grid(self, pool: Any) -> Grid:
        """The pool as a sheet that is a card file."""

    def played_grid(self, variant: Variant) -> Grid:
        """The same, with the variant's knobs applied to the cards."""
        return self.card_grid(variant.cards)


class CountsCards(Capability):
    """Its record also has the flag `keeps_counts`, and the array `counts` that no deal resets."""

    lack = "does not count what its cards do. Leave out --cards."

    @abstractmethod
    def card_counts(self, setup: Setup, counts: Sequence[int]) -> list[Row]:
        """A row for each card: words that name it, `copies`, then whole numbers.

        The words are its `card`, and perhaps its `side`, which is "player" for one's own.
        `sim.studies.explain.cards` lists the numbers that it can put into words.
        """


class CardUse(NamedTuple):
    """What one card did in some games."""

    played: int | None  # None for a rule, which is always there
    took_effect: int | None  # None without an ability
    idle: tuple[str, ...] = ()  # a sentence for each of its abilities that never did, on why
    unused: tuple[str, ...] = ()  # and for each part of the others that never did


class ChecksCards(CountsCards):
    """A card is the game's own record of one, with a `name` and a `basis`."""

    lack = "has no cards to check. Choose another game."
    own_cards: Callable[[Variant], list[Any]]  # the new and the changed ones, as they are played
    is_in: Callable[[Setup, Any], bool]
    trial_decks: Callable[[Setup, Any], Iterator[Deck]]  # the last holds the card, if any can
    card_use: Callable[[Setup, Any, Any], CardUse]  # from a record that has kept its counts

    @staticmethod
    def watch(setup: Setup, card: Any, game: Any) -> None:
        """Readies a record for `card_use`, before its games."""

    @abstractmethod
    def reading_of(self, variant: Variant, card: Any) -> str:
        """In plain English, from what the engine plays."""

    @abstractmethod
    def cards_as_played(self, variant: Variant) -> list[Row]:
        """As `HasDecks.cards`, with the knobs applied and with `reads_as`."""


class HasScenes(Capability):
    lack = "cannot show a game. `talus run` measures it."

    @abstractmethod
    def narrate(self, setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[str]:
        """Play one game and tell it line by line."""

    def scenes(self, setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[Scene]:
        """The same game, to be drawn. The last scene tells how it ended.

        A scene without lines comes before each call of `choose`. This default only tells the game.
        """
        return (Scene((line,)) for line in self.narrate(setup, seed, index, choose) if line)

    def seen_by(self, scene: Scene, seat: int) -> Scene:
        """With two seats: without what the other keeps secret, for `talus play`."""
        return scene


class Resolution(NamedTuple):
    """A position, played out."""

    summary: Row
    lines: list[str]


class HasPositions(Capability):
    lack = "has no position files. Choose a solo game, or see a whole game with `talus replay`."

    @abstractmethod
    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution: ...


class PlaysPositions(HasPositions):
    lack = "cannot be played on from a position. Choose another game, or leave --position out."

    @abstractmethod
    def set_up_position(self, position: Path, variant: Variant, seed: int) -> Position:
        """Its plan is the file's actions, which are checked as `resolve` does with this seed."""
