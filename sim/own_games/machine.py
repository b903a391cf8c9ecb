"""Joins an author's functions into the kernels of a game, in machine code and in Python."""

import ast
import ctypes
import functools
import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from types import FunctionType
from typing import Any

from sim.ai.scripted.failures import at_line
from sim.base.errors import InputError
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.states import cells as at
from sim.kernel.states import parts
from sim.kernel.states.cells import ANSWER
from sim.kernel.states.parts import MistakeError, Surroundings, cell, coded, set_cell
from sim.kernel.structs import clone
from sim.own_games import failures, record
from sim.own_games.blueprint import Blueprint, is_card
from sim.own_games.failures import CompiledRulesError, RulesError
from sim.own_games.record import (
    DEAL,
    FIRST_METRIC,
    LIST_FEATURES,
    REDEAL,
    Table,
    copy_game,
    count_card,
    forget_unseen,
    remember,
    reset,
    show_decision,
    show_outcome,
)
from sim.own_games.source import WHOLE

Function = Callable[..., Any]
_MOST_STEPS_A_TURN = 20_000
_TRIAL_STEPS = 1000
_SIM = Path(__file__).parents[1]
_OWN_CODE = ("own_games/*.py", "kernel/states/*.py", "kernel/user_code/*.py", "kernel/chance.py")

# The functions below are templates. Each game gets copies, in which these names are its own.
obey: Any = None
work: Any = None
rules_deal: Any = None
rules_legal_actions: Any = None
rules_step: Any = None
rules_features: Any = None
rules_determinize: Any = None
rules_metric: Any = None
state_in: Any = None
address: Any = None
TOKEN = 0


class StuckError(MistakeError):
    """A mistake that no one line makes. Its arguments are the function to blame, and the cause."""


@kernel
def deal(table: Table, seed: int, index: int) -> None:
    reset(table, seed, index)
    remember(table)
    obey(table, DEAL)
    show_decision(table)


@kernel
def step(table: Table, action: int) -> None:
    if table.keeps_counts and action >= 0:
        count_card(table, action)
    remember(table)
    obey(table, action)
    if action != LIST_FEATURES:
        show_decision(table)
    if action >= 0:
        show_outcome(table)


@kernel
def determinize(copy: Table, table: Table, key: int) -> None:
    copy_game(copy, table)
    forget_unseen(copy, key)
    remember(copy)
    obey(copy, REDEAL)
    show_decision(copy)


@kernel
def measure(table: Table, seat: int, metric: int) -> int:
    remember(table)
    obey(table, FIRST_METRIC - 2 * metric - seat)
    return table.cells[ANSWER]


def _obey_compiled(table: Table, order: int) -> None:
    has_failed = False
    try:
        work(state_in(table.cells), order)
    except Exception:
        has_failed = True
    if has_failed:
        raise CompiledRulesError(TOKEN, address(table), order)


def _list_actions(game: Any) -> None:
    set_cell(game, at.OFFER_COUNT, 0)
    if not 0 <= cell(game, at.SEAT) < cell(game, at.SEATS):
        raise StuckError("step", "game.seat is left at a seat that there is not. The first is 0.")
    if cell(game, at.VERDICT) == 0:
        rules_legal_actions(game)
        if cell(game, at.OFFER_COUNT) == 0:
            raise StuckError(
                "legal_actions",
                "no action is legal, and the game is not over. Offer one, such as a pass.",
            )


def _work_deal(game: Any, order: int) -> None:
    rules_deal(game)
    _list_actions(game)


def _work_determinize(game: Any, order: int) -> None:
    rules_determinize(game)
    _list_actions(game)


def _work_step(game: Any, order: int) -> None:
    if order == LIST_FEATURES:
        set_cell(game, at.FEATURE_COUNT, 0)
        rules_features(game)
        return
    if order == REDEAL:
        rules_determinize(game)
    elif cell(game, at.VERDICT) == 0:
        set_cell(game, at.STEPS, cell(game, at.STEPS) + 1)
        if cell(game, at.STEPS) > _MOST_STEPS_A_TURN:
            raise StuckError("step", "a turn never ends. Call game.end_turn() when it is over.")
        rules_step(game, order)
    _list_actions(game)


def _work_measure(game: Any, order: int) -> None:
    asked = FIRST_METRIC - order
    set_cell(game, ANSWER, rules_metric(game, asked % 2, asked // 2))


_ENTRIES: dict[str, Any] = {each.__name__: each for each in (deal, step, determinize, measure)}
_WORKS = ("_list_actions", *(f"_work_{name}" for name in _ENTRIES))


@functools.cache
def own_code() -> str:
    """The compile cache follows kernels only, and not what the rules are compiled with."""
    files = sorted(path for pattern in _OWN_CODE for path in _SIM.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _copied(function: Function, names: dict[str, Any]) -> Any:
    new = FunctionType(function.__code__, names, function.__name__)
    new.__annotations__ = function.__annotations__
    return new


class Machine:
    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint, self._source = blueprint, blueprint.source
        facts = ast.dump(self._source.tree), blueprint.reach.described(), blueprint.state
        # A new comment or layout is no reason to compile or to train again.
        self.fingerprint = hashlib.sha256(repr([facts, blueprint.kinds]).encode()).hexdigest()
        self._mark = hashlib.sha256((self.fingerprint + own_code()).encode()).hexdigest()[:15]
        self._plain = self._joined(self._source.names, lambda function: function)
        self._plain["card_at"] = self._card_at

    def _glue(self) -> str:
        """The calls whose arguments differ from game to game."""
        blueprint, arguments = self._blueprint, ["game", "kind"]
        for part in blueprint.step_parts:
            places = (1 + k.parts.index(part) if part in k.parts else 0 for k in blueprint.kinds)
            shifts = tuple(at.PART_BITS * (place or 1 + at.MOST_PARTS) for place in places)
            number = f"action >> {shifts}[kind] & {at.PART_MASK}"
            arguments.append(f"card_at(game, {number})" if is_card(part) else number)
        lines = ["def rules_step(game, action):", f" kind = action & {at.PART_MASK}"]
        lines += [f" own_step({', '.join(arguments)})", "def rules_metric(game, seat, metric):"]
        for place, name in enumerate(blueprint.metrics):
            lines.append(f" if metric == {place}: return coded(own_{name}(game, seat))[0]")
        return "\n".join([*lines, " return 0", "def nothing(game): pass"])

    def _joined(self, own: dict[str, Any], wrap: Callable[[Function], Function]) -> dict[str, Any]:
        functions = self._blueprint.reach.functions
        names = globals() | {f"own_{name}": own[name] for name in functions} | {"coded": coded}
        exec(self._glue(), names)
        names |= {name: wrap(names[name]) for name in ("rules_step", "rules_metric", "nothing")}
        for name in ("deal", "legal_actions", "features", "determinize"):
            names[f"rules_{name}"] = own[name] if name in functions else names["nothing"]
        names |= {name: wrap(_copied(globals()[name], names)) for name in _WORKS}
        return names

    def _card_at(self, game: parts.State, number: int) -> parts.Card:
        shape = self._blueprint.card
        assert shape is not None
        return parts.Card(game._around, at.CARDS + number * shape.width, shape)

    def state(self, table: Table, card_names: Sequence[str] = ()) -> Any:
        return parts.read(Surroundings(table.cells, card_names), 0, self._blueprint.state)

    def in_python(self, name: str, state_of: Callable[[Table], Any] | None = None) -> Function:
        """A kernel that runs the author's own functions, where a debugger can follow them."""

        def obey(table: Table, order: int) -> None:
            try:
                self._plain[f"_work_{name}"]((state_of or self.state)(table), order)
            except Exception as error:
                if type(error).__name__ == "BdbQuit":  # the author leaves the debugger
                    raise
                raise RulesError(self._words_for(error, order, table)) from error

        return _copied(_ENTRIES[name], globals() | {"obey": obey})  # type: ignore[no-any-return]

    def _blamed(self, order: int) -> str:
        if order <= FIRST_METRIC:
            return list(self._blueprint.metrics)[(FIRST_METRIC - order) // 2]
        return {DEAL: "deal", LIST_FEATURES: "features", REDEAL: "determinize"}.get(order, "step")

    def _words_for(self, error: Exception, order: int, table: Table) -> str:
        source, game = self._source, self.state(table)
        if isinstance(error, StuckError):
            words = at_line(source.file, source.line_of(error.args[0]), error.args[1])
        else:
            words = failures.raised_in(source.file, error, source.line_of(self._blamed(order)))
        values = ((knob, getattr(game, knob.name)) for knob in self._blueprint.knobs)
        changed = "".join(f", {k.name}={value}" for k, value in values if value != k.default)
        return f"{words}\nIt was turn {table.cells[at.TURN]}{changed}."

    def take_failures(self) -> None:
        """Copies of a file share their machine code, and an error names the one last in use."""
        failures.MACHINES[int(self._mark, 16)] = self

    def failure_at(self, address: int, order: int) -> str:
        table = clone(Table.from_address(address))  # type: ignore[attr-defined]
        size = table.cells[at.CHANGING] * record.CELL_BYTES
        ctypes.memmove(table.cells, table.before, size)
        name = "measure" if order <= FIRST_METRIC else "deal" if order == DEAL else "step"
        try:
            self.in_python(name).__globals__["obey"](table, order)
        except RulesError as error:
            return str(error)
        cause = "this fails only when it is compiled. Look for a number beyond 18 digits."
        return at_line(self._source.file, self._source.line_of(self._blamed(order)), cause)

    def _try_in_python(self, table: Table) -> None:
        """Python tells an ordinary mistake far better than the compiler does."""
        deal, step, chance = self.in_python("deal"), self.in_python("step"), Random(0)
        table.outcome = at.DRAW
        for index in range(_TRIAL_STEPS):
            if table.outcome:
                deal(table, 0, index)
            step(table, table.actions[chance.randrange(table.action_count)])

    @functools.cached_property
    def _compiled(self) -> dict[str, Any]:
        from sim.kernel.user_code import rules

        blueprint, wrap = self._blueprint, functools.partial(rules.jitted, mark=self._mark)
        own = rules.BUILT_INS | self._source.names | blueprint.reach.constants
        own |= {WHOLE: rules.whole, "__name__": rules.__name__}
        module = ast.Module(list(blueprint.reach.functions.values()), [])
        exec(compile(module, self._source.file, "exec", dont_inherit=True), own)
        own |= {name: wrap(own[name]) for name in blueprint.reach.functions}
        names = self._joined(own, wrap)
        names |= {"state_in": rules.state_reader(blueprint.state), "address": rules.address}
        names |= {"card_at": blueprint.card and rules.card_reader(blueprint.card)}
        names["TOKEN"] = int(self._mark, 16)
        return names

    def ready(self, name: str, sample: Callable[[], Table]) -> Function:
        """A kernel that is known to compile. `sample` gives a record to look for errors with."""
        from sim.kernel.user_code import rules

        if rules.is_jit_off():
            return self.in_python(name)
        names = self._compiled | {"work": self._compiled[f"_work_{name}"]}
        guarded = rules.jitted(_copied(_obey_compiled, names), f"{name}_{self._mark}")
        entry = _copied(_ENTRIES[name], globals() | {"obey": guarded})
        entry.__qualname__ = f"{name}_{self._mark}"
        # The cache keeps a few versions of each name, and one game must not push out another.
        entry.__name__ = f"{name}_{self._blueprint.state.name}"
        self.take_failures()
        try:
            compiled(entry)
        except InputError:
            raise
        except Exception as error:  # numba's errors have no common base
            self._try_in_python(sample())
            line = self._source.line_of(name if self._blueprint.has(name) else "step")
            raise failures.not_compiled(self._source.file, error, line) from None
        return entry  # type: ignore[no-any-return]
