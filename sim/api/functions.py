"""The studies, as functions that return a DataFrame."""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.api.frames import frame_of, whole_frame
from sim.api.inputs import as_files, naming_tables, with_files
from sim.base import interrupts
from sim.batch.defaults import Count
from sim.formats.files import validate
from sim.lab.lineup import listed
from sim.lab.options import Running, StudyOptions
from sim.runs.execution import conduct, make_plan
from sim.runs.experiments import carry_out_experiment, check_experiment
from sim.studies import find_study
from sim.tools import card_check, conformance

if TYPE_CHECKING:
    from pandas import DataFrame

_KINDS = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD
_OF_EVERY_STUDY = """
It returns a DataFrame, whose `attrs` hold what is said of the rows together. It raises
`InputError` on bad input and `Interrupted` on Ctrl-C.

Its keywords are the command's options. A repeatable one takes a value or a list, and one of
NAME=VALUE a dict. A deck, cards or another table may be a dict or a DataFrame in place of
its file. A policy may be your own `choose(view, actions)`. `on_progress` is called with
the games so far and the games expected in all.
"""


@functools.cache
def study_function(kind: str) -> Callable[..., "DataFrame"]:
    study = find_study(kind)
    model = study.options

    first = [name for name, option in model.declared().items() if option.is_argument]

    def function(*arguments: Any, **given: Any) -> "DataFrame":
        if len(arguments) > len(set(first) - set(given)):
            raise TypeError(f"{kind}() got {len(arguments)} positional arguments. Use keywords.")
        given |= zip(first, arguments, strict=False)
        running = _running(kind, given, model.model_fields)
        with naming_tables():
            own = with_files(model, {k: v for k, v in given.items() if k in model.model_fields})
            plan = make_plan(kind, own, running)
        with interrupts.held():
            return whole_frame(conduct(plan, running, running.on_progress))

    own = [
        inspect.Parameter(name, _KINDS[name in first], default=field.default)
        for name, field in model.model_fields.items()
        if name not in StudyOptions.model_fields
    ]
    shared = inspect.Parameter("shared", inspect.Parameter.VAR_KEYWORD)
    function.__signature__ = inspect.Signature([*own, shared])  # type: ignore[attr-defined]
    function.__module__, function.__name__, function.__qualname__ = "sim", kind, kind
    keywords = (f"{k}: {v.help}" for k, v in (model.declared() | Running.declared()).items())
    function.__doc__ = "\n".join([inspect.getdoc(study) or "", _OF_EVERY_STUDY, *keywords])
    return function


def _running(function: str, given: Mapping[str, Any], others: Iterable[str] = ()) -> Running:
    if unknown := set(given) - {*Running.model_fields, *others}:
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")
    return validate(Running, {k: given[k] for k in given if k in Running.model_fields}, function)


def experiment(
    file: str | PathLike[str], *, games: Count | None = None, **running: Any
) -> "DataFrame":
    """The rows of all the studies in an experiment file, each with its `study` and `kind`.

    `games` replaces every count of games and every precision in the file. `threads`, `scheduler`,
    `out`, `per_game`, `force` and `on_progress` are as in `run`.
    """
    where = _running("experiment", running)
    checked = check_experiment(file, games, where)
    with interrupts.held():
        return whole_frame(carry_out_experiment(checked, where))


def check_cards(
    files: str | PathLike[str] | Iterable[str | PathLike[str]], *, threads: int = 0, **options: Any
) -> "DataFrame":
    """A row for each new or changed card: how it reads, and what it did in some trial games.

    It raises one `InputError` that lists every error. Its keywords are the command's options.
    """
    with naming_tables():
        paths = list(map(Path, listed(as_files("files", files))))
        given = validate(card_check.CheckOptions, with_files(card_check.CheckOptions, options))
        return frame_of(card_check.check_cards(paths, given, threads), {})


def check_game(game: str | PathLike[str], **options: Any) -> "DataFrame":
    """A row for each check of a game's file. Its keywords are the command's options."""
    given = validate(conformance.CheckOptions, options, "check_game")
    return frame_of(conformance.check_game(game, given), {})
