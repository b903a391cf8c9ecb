"""The options that studies and other commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.names import Names, parse_count
from sim.base.variants import Variant
from sim.batch.defaults import (
    DEFAULT_GAME,
    DEFAULT_GAMES,
    DEFAULT_POLICY,
    DEFAULT_RETUNING_GAMES,
    MOST_GAMES,
    games_count,
    seed_number,
)
from sim.contract.game import WINS, GameType
from sim.contract.registry import find_game
from sim.lab.amounts import margin
from sim.lab.lineup import Opponents, line_up
from sim.lab.option_types import KnobRanges, Knobs, Many, One, Option, Options

_GAME = "solo, duel, eternal, allure, or the .py file of your own game."
_RULES = (
    "classic (solo's default) or streamlined (the duel's); in eternal standard, legendary or "
    "scion; or a .toml file."
)
_DECK = "Your own deck (TOML, CSV, .xlsx or lines), a folder of them or a pattern."
_POLICY = f"A built-in policy, weights or a .py file. Default: {DEFAULT_POLICY}."
_OPPONENT_POLICY = "Its policy. Default: the same policy, with its faction's weights."
_GAMES = (
    f"Games for each row, e.g. 5000, 250k or 1M. Default: {DEFAULT_GAMES}, "
    "or fewer for a slow policy and in a run of many rows."
)
_PRECISION = (
    "Play until each interval's half-width is this small, e.g. 0.5%. --games is then a limit."
)
_RETUNE_GAMES = (
    "The games in which the player adapts to each variant; 0 turns that off. "
    f"Default: half a minute's worth, or with --retune {DEFAULT_RETUNING_GAMES}."
)
_VARY = (
    "Such as horde.wave=1..4, turn_limit=10..50:10 or hit_on=2,4. "
    "A knob alone takes all its values, and * in a name stands for any text."
)
_OUT = "Keep the run here, with tables and charts. The same command then resumes it."

Vary = Annotated[KnobRanges, Option(_VARY, "KNOB=VALUES", repeats=True)]
OneFaction = Annotated[Many, Option("Its retail deck.", "NAME")]
OneDeck = Annotated[Many, Option("Or your own deck.", "FILE", files="deck")]


class Cards(Options):
    game: Annotated[One, Option(_GAME, "NAME|FILE")] = DEFAULT_GAME
    card_files: Annotated[
        Many,
        Option(
            "Add or replace cards: TOML, CSV or .xlsx.",
            "FILE",
            "--card-file",
            repeats=True,
            files="cards",
        ),
    ] = None

    @property
    def game_type(self) -> GameType:
        return find_game(self.game)

    def pool(self) -> Any:
        return self.game_type.card_pool(list(map(Path, self.card_files or ())))


class Ruled(Cards):
    rules: Annotated[One, Option(_RULES, "PRESET|FILE", files="rules")] = None
    knobs: Annotated[
        Knobs,
        Option(
            "Change a knob, e.g. horde.wave=3.",
            "KNOB=VALUE",
            "--set",
            repeats=True,
            sets_knobs=True,
        ),
    ] = None
    seed: Annotated[One, Option("Names a series of games.", "N")] = "0"

    def variant(self) -> Variant:
        return self.game_type.variant(self.rules, self.knobs, self.card_files or ())


class OneSide(Ruled):
    faction: Annotated[
        Many, Option("Its retail deck. Default: all, unless --deck is given.", "NAME", repeats=True)
    ] = None
    deck: Annotated[Many, Option(_DECK, "FILE", repeats=True, files="deck")] = None
    allow_illegal: Annotated[
        bool, Option("Play a deck that breaks the rules of deck building.")
    ] = False
    policy: Annotated[Many, Option(_POLICY, "NAME|FILE", repeats=True, files="policy")] = None

    @property
    def opponents(self) -> Opponents:
        return Opponents()

    def line_up(self, *, mirrors: bool = False, checks_knobs: bool = True) -> list[Entry]:
        return line_up(
            self.game,
            self.rules,
            self.knobs,
            self.faction,
            DEFAULT_POLICY if self.policy is None else self.policy,
            deck=self.deck,
            card_files=self.card_files,
            allow_illegal=self.allow_illegal,
            opponents=self.opponents,
            mirrors=mirrors,
            checks_knobs=checks_knobs,
        )


class BothSides(OneSide):
    opponent: Annotated[
        Many, Option("In a duel: the other side's faction.", "NAME", repeats=True)
    ] = None
    opponent_deck: Annotated[
        Many, Option("Or its deck, as --deck.", "FILE", repeats=True, files="deck")
    ] = None
    opponent_policy: Annotated[
        Many, Option(_OPPONENT_POLICY, "NAME|FILE", repeats=True, files="policy")
    ] = None

    @property
    def opponents(self) -> Opponents:
        return Opponents(self.opponent, self.opponent_deck, self.opponent_policy)

    @property
    def names_opponents(self) -> bool:
        return self.opponent is not None or self.opponent_deck is not None


@dataclass(frozen=True)
class Terms:
    """What a study measures, and how well."""

    games: int | None = None  # with a precision: at most
    precision: float | None = None
    metric: str = WINS
    metric_place: int = 0
    retune_games: int = 0  # if the user asked
    seed: int = 0
    adapts: bool = True  # unless the user forbade it
    is_signed: bool = False  # the metric

    @property
    def adaptation_games(self) -> int | None:
        """None leaves it to the player."""
        return self.retune_games or (None if self.adapts else 0)


class Retuning(Options):
    retune: Annotated[bool, Option("First tune the policy at length, for each variant.")] = False
    retune_games: Annotated[One, Option(_RETUNE_GAMES, "N")] = None

    def retuning_games(self) -> int | None:
        budget = self.retune_games
        if budget is None and self.retune:
            budget = DEFAULT_RETUNING_GAMES
        return None if budget is None else parse_count("retune games", budget, 0, MOST_GAMES)


class _Measuring(BothSides):
    games: Annotated[One, Option(_GAMES, "N")] = None
    precision: Annotated[One, Option(_PRECISION, "MARGIN")] = None
    metric: Annotated[str, Option("What to measure; see `talus list metrics`.", "NAME")] = WINS


class StudyOptions(Retuning, _Measuring):
    """Every study has these, and adds its own in a subclass."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """A study's own come first, in its help and in its command."""
        options = super().declared().items()
        return dict(sorted(options, key=lambda option: option[0] in StudyOptions.model_fields))

    def terms(self) -> Terms:
        metrics = self.game_type.all_metrics()
        metric = Names("metric", {name: name for name in metrics}).find(self.metric)
        budget = self.retuning_games()
        return Terms(
            None if self.games is None else games_count(self.games),
            None if self.precision is None else margin("precision", self.precision, metric),
            metric,
            list(metrics).index(metric),
            budget or 0,
            seed_number(self.seed),
            budget != 0,
            metrics[metric].is_signed,
        )


class Machines(Options):
    threads: Annotated[One, Option("Default: the cores this process may use.", "N")] = None
    scheduler: Annotated[One, Option("Play on this Dask cluster.", "ADDRESS")] = None


class Running(Machines):
    """Where games are played and kept, which never changes a result."""

    out: Annotated[One, Option(_OUT, "DIR")] = None
    per_game: Annotated[bool, Option("Also keep a row for each game, as Parquet.")] = False
    force: Annotated[bool, Option("Replace files that this same run did not write.")] = False
    on_progress: Any = None  # called with the games so far and those expected in all

    @property
    def folder(self) -> Path | None:
        if self.per_game and self.out is None:
            raise InputError("--per-game needs a folder to write in. Add --out DIR.")
        return None if self.out is None else Path(self.out)
