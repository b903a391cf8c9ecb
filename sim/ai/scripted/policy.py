"""Makes a `Policy` of a function over a game's view."""

import functools
import hashlib
import inspect
import logging
import weakref
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from sim.ai.scripted import failures
from sim.ai.scripted.failures import Function, IllegalChoiceError, PolicyError
from sim.ai.scripted.opened_files import noting_files
from sim.ai.scripted.script import Script, check_arguments, load_script
from sim.base.errors import InputError
from sim.base.names import shorten
from sim.contract.game import GameType, Setup
from sim.contract.policy import Policy, Weights
from sim.contract.views import HasViewer, Notation, Viewer
from sim.kernel.jit import compiled
from sim.kernel.observation import Observation
from sim.kernel.structs import frozen
from sim.kernel.things import Decision

log = logging.getLogger(__name__)
_SUMMARY = "A user's policy."
_USUAL_GAMES_IN_PYTHON = 400


class _Seat(NamedTuple):
    observation: Callable[[], Observation]
    notation_of: Callable[[Any], Notation]


class ScriptedPolicy(Policy):
    version = 1
    memory_type = Observation
    script: Script | None = None  # of a user's file

    def __init__(
        self, name: str, summary: str, viewer: Viewer, load: Callable[[], Function]
    ) -> None:
        """`load` is not called before a game needs it, since it may import numba."""
        self.name, self.summary, self._viewer, self._load = name, summary, viewer, load
        self._ready: dict[type, Callable[..., int]] = {}
        self._seats: dict[int, _Seat] = {}
        self._opened: set[Path] = set()

    @functools.cached_property
    def _function(self) -> Function:
        return self._load()

    @functools.cached_property
    def is_compiled(self) -> bool:  # type: ignore[override]
        return hasattr(self._function, "py_func")

    def memory(self, setup: Setup, weights: Weights) -> Observation:
        token = id(setup.anchor) + setup.seat
        if token not in self._seats:
            observation = self._viewer.new_observation(setup)
            observation.token = token
            self._seats[token] = _Seat(frozen(observation), self._viewer.notation_of(setup))
            weakref.finalize(setup.anchor, self._seats.pop, token, None)
        return self._seats[token].observation()

    def ready_to_choose(self, record_type: type) -> Callable[..., int]:
        if record_type not in self._ready:
            self._ready[record_type] = (
                self._compiled(record_type)
                if self.is_compiled
                else _policy_of(compiled(self._viewer.observe), self._choice_in_python)
            )
        return self._ready[record_type]

    def _compiled(self, record_type: type) -> Callable[..., int]:
        from sim.kernel.user_code import policy as jitted

        function, viewer = self._function, self._viewer
        try:
            choice = jitted.compile_choice(function, viewer.view_type, viewer.action_type)
        except jitted.ReturnTypeError as error:
            raise failures.wrong_type(function, str(error)) from None
        except Exception as error:  # numba's errors have no common base
            raise failures.not_compiled(function, error) from None
        observe = jitted.called_by_address(compiled(viewer.observe))
        return jitted.compile_policy(_policy_of(observe, choice), record_type)

    def _decision(self, record: Any, observation: Observation) -> Decision:
        notation = self._seats[observation.token].notation_of(record)
        return Decision(observation, self._viewer.view_type, self._viewer.action_type, notation)

    def _choice_in_python(self, record: Any, observation: Observation) -> int:
        decision = self._decision(record, observation)
        try:
            with noting_files(self._note_file):
                chosen = self._function(decision.view, decision.actions)
        except SystemExit as leaving:
            raise failures.raised(self._function, leaving) from None
        for index, action in enumerate(decision.actions):
            if action is chosen:
                return index
        is_stale = isinstance(chosen, self._viewer.action_type)
        raise IllegalChoiceError(shorten(repr(chosen)) + " of an earlier decision" * is_stale)

    def _note_file(self, path: Path) -> None:
        if self.script and path not in self._opened:
            self._opened.add(path)
            sources = self.script.sources
            if path not in (sources.policy, *self.script.files) and sources.is_users(path):
                log.warning(
                    f"{self.name} first reads {path} in a game, so a stored run would miss a "
                    "change in it, and it would not travel to a cluster. Read it outside `choose`."
                )

    def blame(self, error: Exception, record: Any, observation: Observation) -> PolicyError | None:
        """The user's side of an error that stopped a game, if this policy was choosing."""
        if not observation.is_being_read:
            return None
        if isinstance(error, PolicyError):
            return error
        if isinstance(error, failures.EndlessTurnError):
            return failures.endless(self._function)
        function, decision = self._function, self._decision(record, observation)
        if self.is_compiled:
            from sim.kernel.user_code.functions import as_plain_python

            function = as_plain_python(function)
        ask_again = functools.partial(function, decision.view, decision.actions)
        if isinstance(error, IllegalChoiceError):
            return failures.illegal(function, str(error), ask_again)
        if self.is_compiled:
            try:
                ask_again()
            except Exception as again:
                # Compiled code calls a field of None a TypeError.
                is_same = type(again) in (type(error), AttributeError)
                error = again if is_same else error
        return failures.raised(function, error)


def _policy_of(observe: Function, choice: Function) -> Callable[..., int]:
    """A policy's `choose`. It runs as it is, or compiled if both its parts are."""

    def choose(record: Any, observation: Observation, step: object) -> int:
        observe(record, observation)
        observation.is_being_read = True
        if record.decisions > failures.MOST_DECISIONS_A_TURN * (record.turn + 1):
            raise failures.EndlessTurnError
        index: int = choice(record, observation)
        if index < 0:
            raise IllegalChoiceError("None")
        observation.is_being_read = False
        return index

    return choose


PolicyChoice = str | PathLike[str] | Function | ScriptedPolicy


def is_scripted(choice: PolicyChoice) -> bool:
    if isinstance(choice, (str, PathLike)):
        return Path(choice).suffix.lower() == ".py"
    if not (callable(choice) or isinstance(choice, ScriptedPolicy)):
        raise InputError(
            f"{shorten(repr(choice))} is no policy. Give a name, a file or a function."
        )
    return True


def scripted_policy(choice: Any, game: GameType, folders: tuple[str, ...] = ()) -> ScriptedPolicy:
    """From a user's file or function. `folders` hold modules that the file may import."""
    if isinstance(choice, ScriptedPolicy):
        return choice
    viewer = HasViewer.of(game).viewer()
    if callable(choice):
        check_arguments(choice)
        name = f"{getattr(choice, '__name__', type(choice).__name__)}()"
        policy = ScriptedPolicy(name, _SUMMARY, viewer, lambda: choice)
        policy.fingerprint = hashlib.sha256(_source_of(choice).encode(errors="replace")).hexdigest()
        policy.is_in_a_file = False
    else:
        script = load_script(Path(choice), folders)
        policy = ScriptedPolicy(
            str(Path(choice)), _SUMMARY, viewer, lambda: script.choose or _unrun
        )
        policy.script, policy.fingerprint = script, script.fingerprint
        if script.importer:
            script.importer.close_with(policy)
    policy.usual_games = None if policy.is_compiled else _USUAL_GAMES_IN_PYTHON
    return policy


def _unrun(view: object, actions: object) -> None:
    raise RuntimeError("a policy that was only parsed cannot play")


def script_of(policy: Policy) -> Script | None:
    return policy.script if isinstance(policy, ScriptedPolicy) else None


def _source_of(function: Function) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        code = getattr(inspect.unwrap(function), "__code__", None)
        return repr((code.co_code, code.co_names) if code else type(function))


class Scripts:
    """Loads each file or function of one run once, and names alike functions apart."""

    def __init__(self, game: GameType) -> None:
        self._game = game
        self._loaded: dict[object, ScriptedPolicy] = {}

    def listed(self, choices: PolicyChoice | Iterable[PolicyChoice]) -> list[PolicyChoice]:
        """One choice or several. Names and files of weights come back as they are."""
        if isinstance(choices, str) or not isinstance(choices, Iterable):
            choices = [choices]
        return list(map(self._load, choices))

    def _load(self, choice: PolicyChoice) -> PolicyChoice:
        if not is_scripted(choice):
            return choice
        key = Path(choice) if isinstance(choice, (str, PathLike)) else id(choice)
        if key not in self._loaded:
            policy = scripted_policy(choice, self._game)
            namesakes = sum(each.name.startswith(policy.name) for each in self._loaded.values())
            if namesakes and not policy.is_in_a_file:
                policy.name += f" {namesakes + 1}"
            self._loaded[key] = policy
        return self._loaded[key]
