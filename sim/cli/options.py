"""Turns the declared options into a command's own."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from sim.base.errors import InputError
from sim.base.names import fold, shorten
from sim.formats.files import validate
from sim.lab.option_types import Options
from sim.lab.options import Running

Force = Annotated[bool, typer.Option("--force", help=Running.declared()["force"].help)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def with_options(function: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is an `Options` model stands for all of that model's options."""
    models, parameters = {}, []
    for name, own in inspect.signature(function).parameters.items():
        if inspect.isclass(own.annotation) and issubclass(own.annotation, Options):
            models[name] = own.annotation
            parameters += _parameters(own.annotation)
        else:
            parameters.append(own.replace(kind=own.KEYWORD_ONLY))

    @functools.wraps(function)
    def command(**typed: Any) -> None:
        filled = {name: validate(m, _taken(m, typed), "talus") for name, m in models.items()}
        function(**typed, **filled)

    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _parameters(model: type[Options]) -> list[inspect.Parameter]:
    parameters = []
    for name, option in model.declared().items():
        default = model.model_fields[name].default
        kind: Any = list[str] | None if option.repeats else str | None if option.metavar else bool
        text = option.help + " Repeatable." * option.repeats
        typed = typer.Option(model.flag(name), metavar=option.metavar or None, help=text)
        if option.is_argument:
            bare = Annotated[str | None, typer.Argument(metavar=option.metavar, help=text)]
            only = inspect.Parameter.KEYWORD_ONLY
            parameters.append(
                inspect.Parameter(f"bare_{name}", only, default=None, annotation=bare)
            )
            typed.hidden = True
        parameters.append(
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=default,
                annotation=Annotated[kind, typed],
            )
        )
    return parameters


def _taken(model: type[Options], typed: dict[str, Any]) -> dict[str, Any]:
    """Removes the model's options from those typed, and returns the ones that were given."""
    given = {}
    for name, option in model.declared().items():
        typed[name] = typed.pop(f"bare_{name}", None) or typed[name]
        if (value := typed.pop(name)) not in ([], model.model_fields[name].default):
            given[name] = _knobs_from(value, model.flag(name)) if option.sets_knobs else value
    return given


def _knobs_from(settings: list[str], option: str) -> dict[str, object]:
    """The last `--set` of a knob wins."""
    knobs: dict[str, tuple[str, str]] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals or not value.strip():
            raise InputError(
                f"{option} {shorten(setting)}: there is no value. "
                "Write KNOB=VALUE, e.g. horde.wave=3."
            )
        knobs[fold(name)] = name, value
    return dict(knobs.values())
