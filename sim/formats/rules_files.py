"""Reads a preset's name or a rules file."""

from os import PathLike
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sim.base.errors import located
from sim.base.limits import MOST_NAMED
from sim.base.names import Names
from sim.base.variants import Presets, Rules, flatten, looks_like_a_file
from sim.formats.files import Record, beside, read_toml, validate_file

FORMAT = 1


class RulesFile(Record):
    format: Literal[1] = 1
    name: str | None = None
    preset: str | None = None
    card_files: list[str] = Field(default=[], max_length=MOST_NAMED)
    knobs: dict[str, Any] = Field(default_factory=dict)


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
    settings = tuple(flatten(file.knobs))
    card_files = tuple(beside(path, name) for name in file.card_files)
    return Rules(file.name or path.stem, preset, presets[preset], place, settings, card_files)


def _preset_names(presets: Presets) -> Names[str]:
    hint = f"Choose from {', '.join(presets)}, or give a .toml file."
    return Names("preset", {name: name for name in presets}, hint)
