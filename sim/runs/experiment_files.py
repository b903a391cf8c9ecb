"""Reads an experiment file into the arguments of its studies."""

import functools
import logging
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, create_model

from sim.base.errors import InputError, located
from sim.base.limits import MOST_NAMED, MOST_STUDIES
from sim.base.names import Names, fold, shorten
from sim.base.variants import looks_like_a_file
from sim.batch.defaults import DEFAULT_GAME
from sim.contract.registry import find_game, is_a_game_file
from sim.formats.deck_paths import stands_for_several
from sim.formats.files import Record, beside, read_toml, validate, validate_file
from sim.formats.rules_files import RulesFile, rules_from
from sim.lab.option_types import Option, Options
from sim.lab.options import Retuning, StudyOptions
from sim.studies import STUDIES, find_study
from sim.training.evolution import GAMES_A_GENERATION

log = logging.getLogger(__name__)
FORMAT = 1


class _Heading(Record):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    kind: str
    about: str = ""


class _File(Record):
    format: Literal[1] = 1
    name: str | None = None
    about: str = ""
    defaults: StudyOptions = Field(default_factory=StudyOptions)
    variants: dict[str, RulesFile] = Field(default_factory=dict)
    decks: dict[str, str] = Field(default_factory=dict)
    policies: dict[str, str] = Field(default_factory=dict)
    study: list[dict[str, Any]] = Field(default=[], max_length=MOST_STUDIES)


# A study that gives one key of a pair takes neither from the defaults.
_ALTERNATIVES = (
    {"games", "precision"},
    {"faction", "deck"},
    {"opponent", "opponent_deck"},
)


_TABLES = {
    "rules": "variants",
    "deck": "decks",
    "policy": "policies",
    "cards": "",
}  # by kind of file


class Part(NamedTuple):
    name: str
    kind: str
    about: str
    place: str  # for errors
    arguments: dict[str, Any]


class Experiment(NamedTuple):
    name: str
    about: str
    parts: list[Part]


_RETUNING = set(Retuning.model_fields)


def read_experiment(path: Path, games: int | None = None) -> Experiment:
    """`games` replaces every count of games and every precision, for a quick look."""
    file = validate_file(_File, read_toml(path), path, FORMAT)
    if not file.study:
        raise InputError(f"{path}: it has no study. Add a [[study]] with a name and a kind.")
    resolver = _Resolver(file, path)
    parts: dict[str, Part] = {}
    for number, table in enumerate(file.study, start=1):
        head, kind, own, place = _read_study(table, f"{path}: study {number}")
        arguments = _with_defaults(own, _given(file.defaults, f"{path}: defaults"))
        if games is not None:
            arguments |= {"games": games, "precision": None, "budget": None}
            asked = Retuning(**{key: arguments[key] for key in _RETUNING & arguments.keys()})
            with located(place):
                arguments["retune_games"] = (
                    max(games, GAMES_A_GENERATION) if asked.retuning_games() else 0
                )
        if fold(head.name) in parts:
            raise InputError(f"{place}: an earlier study has this name. Give each its own.")
        with located(place):
            given = {key: value for key, value in arguments.items() if value is not None}
            given = resolver.resolved(given, find_study(kind).options)
        parts[fold(head.name)] = Part(head.name, kind, head.about, place, given)
    for table_name, name in resolver.unused:
        log.warning(f"{path}: no study uses {table_name}.{name}, so it was not checked.")
    return Experiment(file.name or path.stem, file.about, list(parts.values()))


def _read_study(table: dict[str, Any], place: str) -> tuple[_Heading, str, dict[str, Any], str]:
    head = {fold(key): value for key, value in table.items()}
    place += f" ({shorten(head['name'])})" if "name" in head else ""
    with located(place):
        if "kind" not in head:
            raise InputError(f"kind: missing. Add one of {', '.join(STUDIES)}.")
        kind = Names("kind", {name: name for name in STUDIES}).find(str(head["kind"]))
    study = validate(_model_of(kind), table, place)
    return study, kind, _given(study, place), place


@functools.cache
def _model_of(kind: str) -> Any:
    return create_model(kind, __base__=(_Heading, find_study(kind).options))


def _given(options: Options, place: str) -> dict[str, Any]:
    given = options.given()
    for key, value in given.items():
        if isinstance(value, list) and len(value) > MOST_NAMED:
            raise InputError(f"{place}: {key}: more than {MOST_NAMED:,} entries. Give fewer.")
    return given


def _with_defaults(own: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    dropped = {key for pair in _ALTERNATIVES if pair & own.keys() for key in pair}
    if own.get("retune") is False:
        dropped.add("retune_games")
    knobs = {fold(k): (k, v) for each in (usual, own) for k, v in each.get("knobs", {}).items()}
    inherited = {key: value for key, value in usual.items() if key not in dropped}
    return inherited | own | {"knobs": dict(knobs.values()) or None}


class _Resolver:
    """Looks up the file's own names, and finds other files from its folder."""

    def __init__(self, file: _File, path: Path) -> None:
        self._path = path
        tables = {name: getattr(file, name) for name in ("variants", "decks", "policies")}
        self.unused = [(table, name) for table, named in tables.items() for name in named]
        self._named = {(t, fold(name)): (name, tables[t][name]) for t, name in self.unused}
        if len(self._named) < len(self.unused):
            raise InputError(f"{path}: a name is given twice, in two spellings. Keep one.")

    def resolved(self, arguments: dict[str, Any], model: type[Options]) -> dict[str, Any]:
        game = arguments.get("game", DEFAULT_GAME)
        if is_a_game_file(game):
            game = arguments["game"] = str(beside(self._path, game))
        for key, option in model.declared().items():
            if option.files in _TABLES and key in arguments:
                find, given = functools.partial(self._find, option, game), arguments[key]
                arguments[key] = list(map(find, given)) if isinstance(given, list) else find(given)
        return arguments

    def _find(self, option: Option, game: str, choice: str) -> object:
        table = _TABLES[option.files]
        name, meant = self._named.get((table, fold(choice)), (None, choice))
        if (table, name) in self.unused:
            self.unused.remove((table, str(name)))
        if isinstance(meant, RulesFile):
            named = meant.model_copy(update={"name": meant.name or name})
            return rules_from(find_game(game).presets, named, self._path, f"variants.{name}")
        is_file = looks_like_a_file(meant) or not table or (table == "decks" and name)
        if not is_file and table == "decks" and option.repeats:
            if stands_for_several(beside(self._path, meant)):
                return beside(self._path, meant)
            decks = {each: each for kind, (each, _) in self._named.items() if kind[0] == table}
            Names("deck", decks, "Name it under [decks], or give its file or folder.").find(choice)
        return beside(self._path, meant) if is_file else meant
