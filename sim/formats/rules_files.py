"""Reads a preset's name or a rules file."""

from collections.abc import Container
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sim.base.errors import InputError, located
from sim.base.limits import MOST_NAMED
from sim.base.names import Names
from sim.base.variants import Presets, Rules, flatten, looks_like_a_file
from sim.formats.files import Record, beside, read_toml, validate_file

FORMAT = 1
# A file's lists of tables are knobs too, so that they travel and compare like any other.
_TABLES = {"board": "scenario.board", "wave": "scenario.waves", "rule": "scenario.rules"}


class RulesFile(Record):
    format: Literal[1] = 1
    name: str | None = None
    preset: str | None = None
    card_files: list[str] = Field(default=[], max_length=MOST_NAMED)
    knobs: dict[str, Any] = Field(default_factory=dict)
    board: list[dict[str, Any]] = Field(default=[], max_length=MOST_NAMED)
    wave: list[dict[str, Any]] = Field(default=[], max_length=MOST_NAMED)
    rule: list[dict[str, Any]] = Field(default=[], max_length=MOST_NAMED)


def read_rules(presets: Presets, rules: str | PathLike[str] | None) -> Rules:
    """The first preset is the default."""
    known = _preset_names(presets)
    if rules is None or str(rules) in known or not looks_like_a_file(rules):
        preset = known.find(next(iter(presets)) if rules is None else str(rules))
        return Rules(preset, preset, presets[preset])
    path = Path(rules)
    return rules_from(presets, validate_file(RulesFile, read_toml(path), path, FORMAT), path, path)


def rules_from(presets: Presets, file: RulesFile, path: Path, place: Path | str) -> Rules:
    """`path` holds it, and errors name `place`."""
    with located(place):
        preset = _preset_names(presets).find(
            next(iter(presets)) if file.preset is None else file.preset
        )
    tables = ((knob, getattr(file, key)) for key, knob in _TABLES.items() if getattr(file, key))
    settings = (*flatten(file.knobs), *tables)
    card_files = tuple(beside(path, name) for name in file.card_files)
    return Rules(file.name or path.stem, preset, presets[preset], place, settings, card_files)


def check_tables(rules: Rules, knobs: Container[str], game: str) -> None:
    for key, knob in _TABLES.items():
        if knob in dict(rules.settings) and knob not in knobs:
            raise InputError(
                f"{rules.place}: {key}: the game {game} has no scenario to add it to. "
                "Remove it, or play --game solo."
            )


def _preset_names(presets: Presets) -> Names[str]:
    hint = f"Choose from {', '.join(presets)}, or give a .toml file."
    return Names("preset", {name: name for name in presets}, hint)
