"""How an option is declared, once for the command, the function and the experiment file."""

import datetime
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal

from pydantic import ConfigDict, PlainValidator

from sim.base.errors import InputError
from sim.base.limits import MOST_ENTRIES
from sim.base.names import shorten
from sim.base.variants import flatten
from sim.formats.files import Record

ANY_FILE: Final = "cards"  # as `Option.files`: like a card file, it has no names of its own


@dataclass(frozen=True)
class Option:
    """Goes into a field's `Annotated`. Without a `metavar` it is a flag."""

    help: str
    metavar: str = ""
    flag: str = ""  # if it is not the field's name
    repeats: bool = False
    sets_knobs: bool = False  # the command takes KNOB=VALUE, and the others a table
    files: Literal["", "rules", "cards", "deck", "policy"] = ""  # the kind that it may name
    is_argument: bool = False  # it may also stand without its flag


class Options(Record):
    model_config = ConfigDict(defer_build=True)  # `talus --help` validates nothing

    @classmethod
    def match_keys(cls, data: Any) -> Any:
        """In Python, None stands for the default."""
        if isinstance(data, dict):
            data = {key: value for key, value in data.items() if value is not None}
        return super().match_keys(data)

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """By the field's name."""
        fields = cls.model_fields.items()
        return {name: m for name, field in fields for m in field.metadata if isinstance(m, Option)}

    def given(self) -> dict[str, Any]:
        """Those that are not left at their defaults."""
        return {k: getattr(self, k) for k in self.declared() if k in self.model_fields_set}

    @classmethod
    def flag(cls, name: str) -> str:
        return cls.declared()[name].flag or f"--{name.replace('_', '-')}"


def _one(value: Any) -> Any:
    """A number is read later, as on the command line. Python may also give a path or a function."""
    if isinstance(value, (bool, list, dict, datetime.date, datetime.time)):
        raise InputError(f"{shorten(repr(value))} is not allowed. It should be a valid string.")
    return str(value) if isinstance(value, numbers.Real) else value


def _many(value: Any) -> list[Any]:
    return list(map(_one, value if isinstance(value, (list, range)) else [value]))


def _pairs(value: Any) -> list[Any]:
    return _many([f"{k}={v}" for k, v in value.items()] if isinstance(value, Mapping) else value)


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(
            f"{shorten(repr(value))} is not allowed. It should be a table of keys and values."
        )
    pairs = list(flatten(value))
    if len(pairs) > MOST_ENTRIES:
        raise InputError(f"more than {MOST_ENTRIES:,} entries. Give fewer.")
    if len(dict(pairs)) < len(pairs):
        raise InputError("a knob is given twice, in two spellings. Keep one.")
    return dict(pairs)


def _table_or_texts(value: Any) -> dict[str, Any] | list[str]:
    return _table(value) if isinstance(value, Mapping) else _many(value)


One = Annotated[Any, PlainValidator(_one)]
Many = Annotated[list[Any] | None, PlainValidator(_many)]
Pairs = Annotated[list[str] | None, PlainValidator(_pairs)]  # a table becomes texts of NAME=VALUE
Knobs = Annotated[dict[str, Any] | None, PlainValidator(_table)]
KnobRanges = Annotated[dict[str, Any] | list[str] | None, PlainValidator(_table_or_texts)]
