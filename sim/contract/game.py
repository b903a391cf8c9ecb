"""What every game gives the rest of Talus. `capabilities` has what a game may add."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, Self

from sim.base.errors import InputError
from sim.base.knobs import Dead, Knob
from sim.base.names import Names
from sim.base.variants import Presets, Rules, Variant, make_variant
from sim.formats.rules_files import check_tables, read_rules
from sim.kernel.jit import compiled
from sim.kernel.structs import Array, clone

Row = dict[str, Any]
RETAIL = "retail"  # the name of a faction's own deck
FIELD, TOGETHER = "the field", "all together"  # for all factions, as opponents and as players
# The columns that tell a row from the others of its table. Only two seats have the second kind.
OWN_NAMES = ("faction", "deck", "policy")
RIVAL_NAMES = ("opponent", "opponent_deck", "opponent_policy")
BLANK = "Blank"  # the name of a card that does as little as a card can
ADAPTED = "adapted"  # the source of a network that a study trained for itself
WINS = "wins"  # the first metric of every game
STAND_IN = "stand-in"  # the basis of a card that we invented, since the printed one is not public
_ONLY_FACTION = "Player"
_BASES = (STAND_IN, "assumed", "recalled", "user", "listing", "card")  # the least sure first


class Machine(Protocol):
    """The fields that every game's record has. Outcome and progress are those of seat 0."""

    outcome: int  # 0 while the game goes on, then 1 + its place in `GameType.outcomes`
    seat: int  # who is to decide; 0 plays first
    turn: int
    decisions: int  # points so far with more than one legal action
    progress: float  # at the end: from 0 to 1, how near the player came to winning
    policy_key: int  # a policy's only source of randomness
    action_count: int
    actions: Array[int]  # doing nothing, where that is legal, comes first


@dataclass(frozen=True)
class Deck:
    name: str
    faction: str
    cards: tuple[Any, ...]  # in an order that does not depend on how they were listed
    bases: Mapping[str, str]  # how well each part of it is sourced
    broken_rules: tuple[str, ...] = ()
    dealt_as: "Deck | None" = None  # each card has the luck of that deck's card in the same slot
    called: str = ""  # what `--faction` names it by, if it is one of several of its faction

    @property
    def basis(self) -> str:
        return min(self.bases.values(), key=_BASES.index, default=_BASES[-1])

    @property
    def doubts(self) -> dict[str, str]:
        return doubts_in(self.bases)

    def dealt_cards(self) -> list[tuple[Any, Any]]:
        """Each card, and the one whose luck it has."""
        return list(zip(self.cards, (self.dealt_as or self).cards, strict=True))


def doubts_in(bases: Mapping[str, str]) -> dict[str, str]:
    """The parts of a deck that no source gives."""
    return {part: basis for part, basis in bases.items() if basis in ("assumed", "recalled")}


@dataclass(frozen=True, eq=False)
class Setup:
    """One deck under one variant, in its seat and ready to be dealt."""

    game: "GameType"
    variant: Variant
    deck: Deck
    record: Any  # a Machine that is only ever copied
    cards: Mapping[int, Any]  # the facts of the card in each slot, with the knobs applied
    warnings: tuple[str, ...] = ()
    opponent: Deck | None = None
    seat: int = 0
    stand_in_share: float = 0.0  # of all the cards in this game, counting copies and both sides

    @property
    def faction(self) -> str:
        return self.deck.faction

    @property
    def anchor(self) -> object:
        """The same object for both sides, which lives for as long as either does."""
        return self.record

    def dealt(self, seed: int, index: int) -> Any:
        """A new record, at the first decision of that game."""
        record = clone(self.record)
        compiled(self.game.deal)(record, seed, index)
        return record

    def other_side(self) -> Self:
        """The same game as the opponent has it."""
        assert self.opponent is not None
        return replace(self, deck=self.opponent, opponent=self.deck, seat=1 - self.seat)


class Metric(NamedTuple):
    """A whole number that a finished game gives each seat."""

    meaning: str
    is_cost: bool = False  # the player wants less of it
    is_signed: bool = False  # it may be negative


class Circumstance(NamedTuple):
    """What tells apart the games that a lone player lost in one way, such as where it happened."""

    outcome: str
    title: str
    is_ordered: bool = False  # like the columns of a board, and so not sorted by frequency


class GameFiles(NamedTuple):
    """Those of a user's own game."""

    given: str  # the first, as `--game` took it
    contents: Mapping[Path, bytes]  # as they were read
    fingerprint: str  # of all in them that decides a game


class GameType(ABC):
    """A game gives its `name`, `outcomes`, three kernels, `knobs` and `set_up`."""

    name: str
    outcomes: tuple[str, ...]  # "win" first, and with two seats "loss" next
    deal: Callable[[Any, int, int], None]  # kernel: (record, seed, index)
    step: Callable[[Any, int], None]  # kernel: (record, action)
    determinize: Callable[[Any, Any, int], None]
    """Kernel: (copy, record, key). Makes the copy a game that the seat to decide cannot tell from
    this one. What that seat has not seen, and all later luck, comes from the key alone."""

    @abstractmethod
    def knobs(self, pool: Any = None) -> Names[Knob]:
        """A `pool` is what `card_pool` gave. Only the game looks inside."""

    @abstractmethod
    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        """Each is read by `as_deck`. Of two, `deck` plays first."""

    # The rest has defaults.
    seats = 1  # or 2
    version = 1  # rises whenever a seed would give different games
    presets: Presets = MappingProxyType({"standard": {}})  # the default first
    outcome_meanings: Mapping[str, str] = {}  # each ends "The game was lost because ..."
    metrics: Mapping[str, Metric] = {}  # beyond wins and turns; these two need `HasMetrics`
    circumstances: Mapping[str, Circumstance] = {}
    faction_columns: tuple[str, ...] = ("name",)  # what `talus list` shows of `factions`
    automaton = ""  # the name of a side that the rules play, if there is one
    unfinished = ""  # the outcome of a game that was called off, if its rules know no such end
    files: GameFiles | None = None

    @property
    def choice(self) -> str:
        """What `--game` takes to find it again."""
        return self.files.given if self.files else self.name

    def own_policies(self) -> Sequence[Any]:
        """Each a `Policy`, beside those that are registered."""
        return ()

    def uncompiled(self) -> tuple[Callable[[Any, int, int], None], Callable[[Any, int], None]]:
        """`deal` and `step` in plain Python."""
        return self.deal, self.step

    def mirrored(self, record: Any) -> Any:
        """The same game with the seats exchanged, if the game says that they are alike."""
        return None

    def differences(self, record: Any, other: Any, start: Any) -> list[str]:
        """Between the step from `start` and the mirror of that from its mirror."""
        return []

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def card_pool(self, card_files: Sequence[Path]) -> Any:
        if card_files:
            raise InputError(f"the game {self.name} takes no card files. Leave them out.")

    def factions(self, pool: Any = None) -> Names[Row]:
        return Names("faction", {_ONLY_FACTION: {"name": _ONLY_FACTION}})

    def retail_deck(self, faction: str, pool: Any) -> Deck:
        return Deck(RETAIL, self.factions(pool).find(faction)["name"], (), {})

    def card_names(self, deck: Deck) -> list[str]:
        """One for each of its cards, in their order."""
        return [card.name for card in deck.cards]

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        """The whole-number knobs that bear on this set-up, with the values that they have in it."""
        values = {name: setup.variant[name] for name in setup.variant.knobs}
        return {name: value for name, value in values.items() if type(value) is int}

    def dead_knobs(self, setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
        """Those of these knobs that another knob, or the choice of cards, leaves with no effect."""
        return {}

    def scenario_of(self, setup: Setup) -> list[str]:
        """Sentences on how its goal and its table differ from the usual ones, if they do."""
        return []

    def version_of(self, setup: Setup) -> int:
        """The first version that played this set-up as it is played now.

        A game whose new version changed only some set-ups says so here, and stored runs of the
        others go on.
        """
        return self.version

    def all_metrics(self) -> dict[str, Metric]:
        return {WINS: Metric("games won"), "turns": Metric("the game's length"), **self.metrics}

    def as_deck(self, deck: Deck | str, variant: Variant) -> Deck:
        """A faction's name stands for its retail deck."""
        return self.retail_deck(deck, variant.cards) if isinstance(deck, str) else deck

    def deck_counts(self, deck: Deck) -> dict[str, int]:
        """The copies of each card, by name."""
        return Counter(self.card_names(deck))

    def variant(
        self,
        rules: str | PathLike[str] | Rules | None = None,
        knobs: Mapping[str, object] | None = None,
        card_files: Iterable[str | PathLike[str]] = (),
    ) -> Variant:
        chosen = rules if isinstance(rules, Rules) else read_rules(self.presets, rules)
        files = tuple(dict.fromkeys([*chosen.card_files, *map(Path, card_files)]))
        pool = self.card_pool(files)
        check_tables(chosen, self.knobs(pool), self.name)
        return make_variant(chosen, knobs or {}, self.knobs(pool), pool, files)
