"""A variant is a preset with some knobs changed, and perhaps the user's own cards."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from sim.base.errors import InputError, located, tolerated
from sim.base.knobs import Dead, Knob, Value, show
from sim.base.names import Names

Presets = Mapping[str, Mapping[str, Value]]


@dataclass(frozen=True)
class Variant:
    name: str
    preset: str
    changes: Mapping[str, Value]  # what the user set, by the knobs' own names
    preset_values: Mapping[str, Value]
    knobs: Names[Knob]
    cards: Any  # the game's pool of cards
    card_files: tuple[Path, ...]
    swaps: tuple[tuple[str, str], ...] = ()  # (old, new) cards of the automaton, each in its slot

    def __getitem__(self, name: str) -> Value:
        return self.changes.get(name, self.preset_values.get(name, self.knobs.find(name).default))

    def with_knobs(self, settings: Mapping[str, object]) -> "Variant":
        return replace(self, changes={**self.changes, **_parse(self.knobs, settings.items())})

    def changes_under(self, prefix: str) -> dict[str, Value]:
        """The changed knobs `prefix.part`, by part."""
        split = ((name.rpartition("."), value) for name, value in self.changes.items())
        return {part: value for (head, _, part), value in split if head == prefix}

    def killer(
        self,
        name: str,
        does: str,
        mend: str = "Raise {}.",
        plays_as: Callable[[Value], object] | None = None,
    ) -> Dead:
        """A knob as the reason why another is dead. `mend` has {} for its name."""
        return Dead(name, f"{name}={show(self[name])} {does}", mend.format(name), plays_as)


class Rules(NamedTuple):
    """A preset or a rules file. Its knobs are unchecked, since the cards decide which exist."""

    name: str
    preset: str
    preset_values: Mapping[str, Value]
    place: Path | str | None = None  # that errors name
    settings: tuple[tuple[str, object], ...] = ()
    card_files: tuple[Path, ...] = ()


def make_variant(
    rules: Rules,
    settings: Mapping[str, object],
    knobs: Names[Knob],
    cards: object,
    card_files: tuple[Path, ...],
) -> Variant:
    """`settings` go on top of the rules."""
    with located(rules.place):
        changes = _parse(knobs, rules.settings)
    changes |= _parse(knobs, settings.items())
    return Variant(rules.name, rules.preset, changes, rules.preset_values, knobs, cards, card_files)


def looks_like_a_file(name: str | PathLike[str]) -> bool:
    return not isinstance(name, str) or any(mark in name for mark in "./\\")


def flatten(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads `horde.wave = 3` as a table inside a table."""
    pending = list(table.items())[::-1]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending += [(f"{key}.{inner}", item) for inner, item in reversed(value.items())]
        else:
            yield key, value


def _parse(knobs: Names[Knob], settings: Iterable[tuple[str, object]]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for name, raw in settings:
        with tolerated():
            knob = knobs.find(name)
            if knob.name in values:
                raise InputError(f"{knob.name} is set twice, in two spellings. Keep one.")
            values[knob.name] = knob.parse(raw)
    return values
