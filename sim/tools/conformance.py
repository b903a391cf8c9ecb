"""`talus check-game`: what every game must do, tested through the contract alone."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import product
from os import PathLike
from random import Random
from typing import Annotated, Any, NamedTuple

from sim.ai.learned.models import Model
from sim.ai.learned.policy import Learned
from sim.ai.learned.trail import goes_in_circles
from sim.ai.players import Player, find_player
from sim.base.errors import InputError, RunawayError
from sim.base.knobs import Choice, Flag, Integer, Knob, Value, knob_text
from sim.base.names import parse_count
from sim.batch.defaults import seed_number
from sim.batch.game_loop import OUTCOME, Seating
from sim.contract.capabilities import HasMetrics
from sim.contract.game import GameType, Row, Setup
from sim.contract.registry import find_game, is_a_game_file, policies_for
from sim.kernel.jit import compiled
from sim.kernel.structs import clone
from sim.lab.option_types import Knobs, One, Option, Options
from sim.lab.options import Ruled
from sim.training.self_taught import SelfTaught

LOADS = "it loads and compiles"
_MOST_PAIRINGS, _MOST_CARD_KNOBS = 9, 60
_WATCHED_SHARE = 50  # of the games, one in so many is followed step by step
_MOST_STEPS = 100_000
_UNCOMPILED_STEPS, _HIDDEN_LOOKS = 150, 8  # for each game that is followed
_GAMES = "Random games to play. Each check takes a share of them. Default: 2000."


class CheckOptions(Options):
    rules: Annotated[One, Ruled.declared()["rules"]] = None
    knobs: Annotated[Knobs, Ruled.declared()["knobs"]] = None
    games: Annotated[One, Option(_GAMES, "N")] = "2000"
    seed: Annotated[One, Ruled.declared()["seed"]] = "0"


class _FailedError(Exception):
    """Its argument is the detail."""


class _Game(NamedTuple):
    setup: Setup
    seed: int
    number: int

    def __str__(self) -> str:
        setup = self.setup
        sides = " against ".join(deck.faction for deck in (setup.deck, setup.opponent) if deck)
        return f"a random game of {sides}" if setup.deck.cards else "a random game"


def _decision(record: Any) -> tuple[Any, ...]:
    if record.outcome:
        return record.outcome, record.turn, record.progress
    return record.seat, record.turn, record.actions[: record.action_count]


class _Checks:
    """Each returns what it tried, or raises `_FailedError`."""

    def __init__(self, game: GameType, setups: list[Setup], games: int, seed: int) -> None:
        self._game, self._setups, self._games, self._seed = game, setups, games, seed
        self._deal, self._step = compiled(game.deal), compiled(game.step)
        self._determinize = compiled(game.determinize)
        self._measure = compiled(game.measure) if isinstance(game, HasMetrics) else None
        count = max(games // _WATCHED_SHARE, 2)
        self._watched = [_Game(setups[n % len(setups)], seed, n) for n in range(count)]

    def _walk(self, record: Any, key: int, step: Any = None) -> Iterator[int]:
        """Plays on at random, and yields each action before it takes it."""
        chance = Random(key)
        for _ in range(_MOST_STEPS):
            if record.outcome:
                return
            record.decisions += record.action_count > 1
            yield (action := record.actions[chance.randrange(record.action_count)])
            (step or self._step)(record, action)
        raise _FailedError(f"a game goes on for {_MOST_STEPS:,} actions. Give it a sure end.")

    def _trail(self, record: Any, key: int) -> list[Any]:
        trail = [_decision(record) for _ in self._walk(record, key)]
        seats = product(range(self._game.seats), range(len(self._game.metrics)))
        measured = [self._measure(record, *each) for each in seats] if self._measure else []
        return [*trail, _decision(record), measured]

    def _dealt(self, game: _Game, record: Any = None) -> Any:
        record = record or clone(game.setup.record)
        self._deal(record, game.seed, game.number)
        return record

    def _outcomes(self, setup: Setup, games: int) -> list[str]:
        players = [find_player("random", setup)] * self._game.seats
        _, played = Seating(setup, *players).play(self._seed, 0, games, counts_cards=False)
        return [self._game.outcomes[outcome - 1] for outcome in played[:, OUTCOME]]

    def no_errors(self) -> str:
        each = max(self._games // len(self._setups), 1)
        with contextlib.suppress(RunawayError):  # the next check tells of that
            for setup in self._setups:
                self._outcomes(setup, each)
        return f"{each * len(self._setups):,} random games."

    def ends(self) -> str:
        each = max(self._games // len(self._setups), 1)
        outcomes = [name for setup in self._setups for name in self._outcomes(setup, each)]
        if unfinished := outcomes.count(self._game.unfinished):
            raise _FailedError(
                f"{unfinished:,} of {len(outcomes):,} random games were called off at the turn "
                "limit. Give the game a sure end, or declare a knob turn_limit of your own."
            )
        for game in self._watched:
            for _ in self._walk(record := self._dealt(game), game.number):
                if goes_in_circles(record.decisions, record.turn):
                    raise _FailedError(
                        f"{game} has {record.decisions} decisions by turn {record.turn}, which "
                        "the players take for going in circles. End its turns sooner."
                    )
        return f"{len(outcomes):,} random games."

    def repeats(self) -> str:
        for game in self._watched:
            first, again = (self._trail(self._dealt(game), game.number) for _ in range(2))
            if first != again:
                raise _FailedError(
                    f"{game} went otherwise the second time. Take all luck from the game's own "
                    "dice and shuffles, and keep nothing outside its state."
                )
        return f"{len(self._watched)} games, each played twice."

    def leaves_nothing(self) -> str:
        for game in self._watched:
            fresh = self._trail(self._dealt(game), game.number)
            used = self._dealt(game._replace(number=game.number + 1))
            self._trail(used, game.number + 1)
            if self._trail(self._dealt(game, used), game.number) != fresh:
                raise _FailedError(
                    f"{game} went otherwise after another game. Have the deal reset all that a "
                    "game changes, and keep nothing outside its state."
                )
        return f"{len(self._watched)} games, each played first and after another."

    def hides(self) -> str:
        choosers, looks = {setup: self._chooser(setup) for setup in self._setups}, 0
        for game in self._watched:
            record = self._dealt(game)
            records = [clone(record) for _ in self._walk(record, game.number)]
            for key, seen in enumerate(records):
                copy = self._redealt(seen, key)
                if _decision(copy) != _decision(seen):
                    raise _FailedError(
                        f"in turn {seen.turn} of {game}, the legal actions change when the hidden "
                        "things are dealt anew. List them from what the player may see, and "
                        "roll no die there."
                    )
            for seen in Random(game.number).sample(records, min(len(records), _HIDDEN_LOOKS)):
                self._look(game, seen, choosers[game.setup])
            looks += len(records)
        return f"{looks:,} decisions, with the hidden things and the dice dealt anew."

    def _redealt(self, record: Any, key: int) -> Any:
        copy = clone(record)
        self._determinize(copy, record, key)
        return copy

    def _look(self, game: _Game, record: Any, choose: Callable[[Any], int] | None) -> None:
        """Both are dealt anew, since a game may count its shuffles."""
        one, other = (self._redealt(record, ~(2 * record.decisions + n)) for n in (0, 1))
        one.policy_key = other.policy_key = record.policy_key
        if self._trail(self._redealt(one, 2), 0) != self._trail(self._redealt(other, 2), 0):
            raise _FailedError(
                f"in turn {record.turn} of {game}, what a search imagines depends on the true "
                "hidden things. Make `determinize` keep nothing of them."
            )
        if choose and choose(one) != choose(other):
            raise _FailedError(
                f"in turn {record.turn} of {game}, the learned player chooses otherwise when the "
                "hidden things are dealt anew. Tell it only what its seat may see."
            )

    def _chooser(self, setup: Setup) -> Callable[[Any], int] | None:
        """A network that has yet to be trained shows a leak as well, and costs no time."""
        policies = policies_for(self._game)
        policy = policies.find("learned") if "learned" in policies else None
        if not isinstance(policy, Learned):
            return None
        if isinstance(policy, SelfTaught):
            policy = policy.with_model(Model(policy.encoder))
        return Seating(setup, *[Player(policy.name, policy, {})] * self._game.seats).chooser()

    def limits(self) -> str:
        each, played, refused = max(self._games // _WATCHED_SHARE // 2, 1), 0, 0
        for setup, knobs in self._extremes():
            try:
                variant = setup.variant.with_knobs(knobs)
                changed = self._game.set_up(variant, setup.deck, setup.opponent)
            except InputError:  # a refusal in plain words is no fault
                refused += 1
                continue
            try:
                self._outcomes(changed, each)
            except (InputError, IndexError, ArithmeticError) as error:
                raise _FailedError(
                    f"with {knob_text(knobs)}: {error}\nMend the rules, or narrow the range."
                ) from None
            played += 1
        more = f" The game refuses {refused} more." * bool(refused)
        return f"{played} settings, in {each} games each.{more}"

    def _extremes(self) -> Iterator[tuple[Setup, dict[str, Value]]]:
        """Each knob alone, and then those of the rules all at once."""
        first = self._setups[0]
        of_rules = [knob for knob in first.variant.knobs.values() if not knob.is_per_card]
        homes = {name: s for s in self._setups for name in self._game.numbers_in_play(s)}
        of_cards = [k for k in map(first.variant.knobs.find, homes) if k.is_per_card]
        most = min(len(of_cards), _MOST_CARD_KNOBS, self._games)
        for knob in (*of_rules, *Random(0).sample(of_cards, most)):
            for value in _limits(knob):
                yield homes.get(knob.name, first), {knob.name: value}
        ranged = [k for k in of_rules if _limits(k) and k.name != self._game.unfinished]
        for end in (0, -1) if len(ranged) > 1 else ():
            yield first, {knob.name: _limits(knob)[end] for knob in ranged}

    def seats_alike(self) -> str:
        mirror, steps = self._game.mirrored, 0
        if mirror(self._dealt(self._watched[0])) is None:
            return "The game does not say that they are."
        for game in self._watched:
            for action in self._walk(record := self._dealt(game), game.number):
                own, other = clone(record), mirror(record)
                self._step(own, action)
                self._step(other, action)
                differing = self._game.differences(own, mirror(other), record)
                if differing:
                    raise _FailedError(
                        f"in turn {record.turn} of {game}, the same action from the other seat "
                        f"gives another {differing[0]}. Look for a 0 or a 1 in place of a seat. "
                        "A field that holds a seat needs the type Seat."
                    )
                steps += 1
        return f"{steps:,} actions, each also taken with the seats exchanged."

    def uncompiled(self) -> str:
        (deal, step), steps = self._game.uncompiled(), 0
        for game in self._watched:
            if steps > _UNCOMPILED_STEPS * len(self._watched):
                break
            plain, record = clone(game.setup.record), self._dealt(game)
            deal(plain, game.seed, game.number)
            for action in self._walk(record, game.number):
                if _decision(plain) != _decision(record):
                    break
                plain.decisions, steps = record.decisions, steps + 1
                step(plain, action)
            if _decision(plain) != _decision(record):
                raise _FailedError(
                    f"by turn {record.turn}, {game} goes otherwise in plain Python. Look for a "
                    "number beyond 18 digits, or a list outside the state that the rules change."
                )
        return f"{steps:,} actions, compiled and in plain Python."


_CHECKS = {
    "it plays, with every index in bounds": _Checks.no_errors,
    "games end": _Checks.ends,
    "a seed repeats": _Checks.repeats,
    "a game leaves nothing for the next": _Checks.leaves_nothing,
    "hidden things change no decision": _Checks.hides,
    "knobs at their limits play": _Checks.limits,
    "the seats are alike": _Checks.seats_alike,
    "it plays the same uncompiled": _Checks.uncompiled,
}


def _limits(knob: Knob) -> tuple[Value, ...]:
    if isinstance(knob.domain, Integer):
        return knob.domain.low, knob.domain.high
    if isinstance(knob.domain, Choice):
        return knob.domain.words
    return (False, True) if isinstance(knob.domain, Flag) else ()


def _setups(game: GameType, options: CheckOptions) -> list[Setup]:
    """Every faction, and as many pairings as a small game has."""
    variant = game.variant(options.rules, options.knobs)
    factions = list(game.factions(variant.cards))
    pairings = list(product(factions, repeat=game.seats))
    if len(pairings) > _MOST_PAIRINGS and game.seats > 1:
        pairings = list(zip(factions, [*factions[1:], factions[0]], strict=True))
    return [game.set_up(variant, *pairing) for pairing in pairings]


def _row(check: str, passed: bool, detail: str) -> Row:
    return {"check": check, "passed": passed, "detail": detail}


def check_game(name: str | PathLike[str] | GameType, options: CheckOptions) -> list[Row]:
    """It stops at an error in the rules, since every later check would only meet it again."""
    games, seed = parse_count("games", options.games, 1, 10**7), seed_number(options.seed)
    game = name if isinstance(name, GameType) or is_a_game_file(name) else find_game(name)
    try:
        game = game if isinstance(game, GameType) else find_game(game)
        checks = _Checks(game, _setups(game, options), games, seed)
    except InputError as error:
        return [_row(LOADS, False, str(error))]
    seats = "Two seats" if game.seats > 1 else "One seat"
    rows = [_row(LOADS, True, f"{game.title}. {seats}.")]
    for check, run in _CHECKS.items():
        try:
            rows.append(_row(check, True, run(checks)))
        except (_FailedError, InputError, IndexError, ArithmeticError) as error:
            rows.append(_row(check, False, str(error)))
            if run is _Checks.no_errors:
                break
    return rows
