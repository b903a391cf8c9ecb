"""Reads an experiment file into the arguments of its studies."""

import logging
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from sim.base.errors import InputError, located
from sim.base.limits import MOST_ENTRIES, MOST_NAMED, MOST_STUDIES
from sim.base.names import Names, fold, shorten
from sim.base.variants import flatten, looks_like_a_file
from sim.batch.defaults import DEFAULT_GAME
from sim.contract.registry import find_game
from sim.formats.deck_paths import stands_for_several
from sim.formats.files import Record, beside, read_toml, validate, validate_file
from sim.formats.rules_files import RulesFile, rules_from
from sim.training.evolution import GAMES_A_GENERATION

log = logging.getLogger(__name__)
FORMAT = 1


def _as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


def _flat(table: object) -> object:
    if not isinstance(table, dict):
        return table
    pairs = list(flatten(table))
    if len(pairs) > MOST_ENTRIES:
        raise InputError(f"more than {MOST_ENTRIES:,} entries. Give fewer.")
    if len(dict(pairs)) < len(pairs):
        raise InputError("a knob is given twice, in two spellings. Keep one.")
    return dict(pairs)


_Number = Annotated[str, BeforeValidator(_as_text)]  # read later, as on the command line
_Texts = Annotated[
    list[_Number],
    Field(max_length=MOST_NAMED),
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
]
_Knobs = Annotated[dict[str, Any], BeforeValidator(_flat)]
_TextsOrTable = Annotated[
    _Texts,
    BeforeValidator(lambda v: [f"{k}={x}" for k, x in v.items()] if isinstance(v, dict) else v),
]


class _Shared(Record):
    game: str | None = None
    rules: str | None = None
    knobs: _Knobs | None = None
    card_files: _Texts | None = None
    faction: _Texts | None = None
    deck: _Texts | None = None
    allow_illegal: bool | None = None
    policy: _Texts | None = None
    opponent: _Texts | None = None
    opponent_deck: _Texts | None = None
    opponent_policy: _Texts | None = None
    games: _Number | None = None
    precision: _Number | None = None
    metric: str | None = None
    retune: bool | None = None
    retune_games: _Number | None = None
    seed: _Number | None = None


class _Study(_Shared):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    kind: str
    about: str = ""


class _Run(_Study):
    cards: bool | None = None


class _Compare(_Study):
    tweak: _Knobs | None = None
    swap: _TextsOrTable | None = None
    tweak_rules: str | None = None
    tweak_deck: str | None = None
    tweak_policy: str | None = None


class _Sweep(_Study):
    vary: _Knobs


class _Optimize(_Study):
    budget: _Number | None = None


class _Calibrate(_Sweep, _Optimize):
    target: _TextsOrTable | None = None
    tolerance: _Number | None = None
    together: bool | None = None


class _Impact(_Study):
    of: _Texts | None = None
    replacement: str | None = None


class _File(Record):
    format: Literal[1] = 1
    name: str | None = None
    about: str = ""
    defaults: _Shared = _Shared()
    variants: dict[str, RulesFile] = Field(default_factory=dict)
    decks: dict[str, str] = Field(default_factory=dict)
    policies: dict[str, str] = Field(default_factory=dict)
    study: list[dict[str, Any]] = Field(default=[], max_length=MOST_STUDIES)


_KINDS: dict[str, type[_Study]] = {
    "run": _Run,
    "compare": _Compare,
    "sweep": _Sweep,
    "calibrate": _Calibrate,
    "impact": _Impact,
    "optimize": _Optimize,
}
# A study that gives one key of a pair takes neither from the defaults.
_ALTERNATIVES = (
    {"games", "precision"},
    {"faction", "deck"},
    {"opponent", "opponent_deck"},
)
_TABLE_OF = {
    "rules": "variants",
    "tweak_rules": "variants",
    "deck": "decks",
    "opponent_deck": "decks",
    "tweak_deck": "decks",
    "policy": "policies",
    "opponent_policy": "policies",
    "tweak_policy": "policies",
    "card_files": "",
}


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


def read_experiment(path: Path, games: int | None = None) -> Experiment:
    """`games` replaces every count of games and every precision, for a quick look."""
    file = validate_file(_File, read_toml(path), path, FORMAT)
    if not file.study:
        raise InputError(f"{path}: it has no study. Add a [[study]] with a name and a kind.")
    resolver = _Resolver(file, path)
    parts: dict[str, Part] = {}
    for number, table in enumerate(file.study, start=1):
        kind, study, place = _read_study(table, f"{path}: study {number}")
        arguments = _with_defaults(study, file.defaults)
        if games is not None:
            arguments |= {"games": games, "precision": None, "budget": None}
            if arguments.get("retune") or arguments.get("retune_games"):
                arguments["retune_games"] = max(games, GAMES_A_GENERATION)
        if fold(study.name) in parts:
            raise InputError(f"{place}: an earlier study has this name. Give each its own.")
        with located(place):
            given = resolver.resolved({k: v for k, v in arguments.items() if v is not None})
        parts[fold(study.name)] = Part(study.name, kind, study.about, place, given)
    for table_name, name in resolver.unused:
        log.warning(f"{path}: no study uses {table_name}.{name}, so it was not checked.")
    return Experiment(file.name or path.stem, file.about, list(parts.values()))


def _read_study(table: dict[str, Any], place: str) -> tuple[str, _Study, str]:
    head = {fold(key): value for key, value in table.items()}
    place += f" ({shorten(head['name'])})" if "name" in head else ""
    with located(place):
        if "kind" not in head:
            raise InputError(f"kind: missing. Add one of {', '.join(_KINDS)}.")
        kind = Names("kind", {name: name for name in _KINDS}).find(str(head["kind"]))
    return kind, validate(_KINDS[kind], table, place), place


def _with_defaults(study: _Study, defaults: _Shared) -> dict[str, Any]:
    own = study.model_dump(exclude_none=True, exclude={"name", "kind", "about"})
    usual = defaults.model_dump(exclude_none=True)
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

    def resolved(self, arguments: dict[str, Any]) -> dict[str, Any]:
        game = arguments.get("game", DEFAULT_GAME)
        for key in _TABLE_OF.keys() & arguments.keys():
            given = arguments[key]
            found = [self._find(key, each, game) for each in _as_list(given)]
            arguments[key] = found if isinstance(given, list) else found[0]
        return arguments

    def _find(self, key: str, choice: str, game: str) -> object:
        table = _TABLE_OF[key]
        name, meant = self._named.get((table, fold(choice)), (None, choice))
        if (table, name) in self.unused:
            self.unused.remove((table, str(name)))
        if isinstance(meant, RulesFile):
            named = meant.model_copy(update={"name": meant.name or name})
            return rules_from(find_game(game).presets, named, self._path, f"variants.{name}")
        is_file = looks_like_a_file(meant) or not table or (table == "decks" and name)
        if not is_file and key in ("deck", "opponent_deck"):
            if stands_for_several(beside(self._path, meant)):
                return beside(self._path, meant)
            decks = {each: each for kind, (each, _) in self._named.items() if kind[0] == table}
            Names("deck", decks, "Name it under [decks], or give its file or folder.").find(choice)
        return beside(self._path, meant) if is_file else meant


def _as_list(given: Any) -> list[str]:
    return given if isinstance(given, list) else [given]
