"""A knob is a rule or a number that a run can change, with the values that it may take."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.base.errors import InputError, located
from sim.base.names import fold, shorten

Value = Any  # a whole number, a flag, a word, or a tuple of them


def show(value: Value) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (tuple, list)):
        return ",".join(map(show, value)) or "none"
    return str(value)


def knob_text(knobs: Mapping[str, Value], between: str = " ") -> str:
    return between.join(f"{name}={show(value)}" for name, value in knobs.items())


class Domain(ABC):
    """Reads a value from text, from TOML or from Python."""

    description: str

    @abstractmethod
    def parse(self, raw: object) -> Value: ...

    def refusal(self, raw: object) -> InputError:
        return InputError(f"{shorten(show(raw))!r} is not allowed. Give {self.description}.")


class Integer(Domain):
    def __init__(self, low: int, high: int, word: str | None = None) -> None:
        self.low, self.high, self.word = low, high, word
        self.description = f"{low} to {high}" + (f", or {word}" if word else "")

    def parse(self, raw: object) -> Value:
        text = str(raw).strip().casefold()
        if text == self.word:
            return text
        whole = re.fullmatch(r"([+-]?[0-9]{1,9})(\.0*)?", text)
        if whole and self.low <= int(whole[1]) <= self.high:
            return int(whole[1])
        raise InputError(
            f"{shorten(show(raw))!r} is not allowed. Give a whole number from {self.description}."
        )


class Flag(Domain):
    description = "true or false"
    YES = ("true", "yes", "on", "1")

    def parse(self, raw: object) -> Value:
        text = fold(str(raw))
        if text not in (*self.YES, "false", "no", "off", "0"):
            raise self.refusal(raw)
        return text in self.YES


class Choice(Domain):
    def __init__(self, words: tuple[str, ...], description: str = "") -> None:
        self.words = words
        self.description = description or f"one of {', '.join(words)}"

    def parse(self, raw: object) -> Value:
        if fold(str(raw)) not in self.words:
            raise self.refusal(raw)
        return fold(str(raw))


class ListOf(Domain):
    def __init__(
        self, item: Domain, shortest: int = 0, longest: int = 64, repeats: bool = False
    ) -> None:
        self.item, self.shortest, self.longest, self.repeats = item, shortest, longest, repeats
        none = "" if shortest else "none, or "
        self.description = f"{none}a list with commas, each {item.description}"

    def parse(self, raw: object) -> Value:
        parts = raw if isinstance(raw, (list, tuple)) else str(raw).strip(" []").split(",")
        items = tuple(self.item.parse(p) for p in parts if fold(str(p)) not in ("", "none"))
        if not self.shortest <= len(items) <= self.longest:
            raise InputError(f"{len(items)} entries. Give {self.shortest} to {self.longest}.")
        if not self.repeats and len(set(items)) < len(items):
            raise InputError(f"{show(items)!r} repeats an entry. Name each once.")
        return items


@dataclass(frozen=True)
class Knob:
    name: str
    default: Value
    domain: Domain
    meaning: str
    is_per_card: bool = False
    is_added: bool = False  # after the first release, with a default that changed no game

    def parse(self, raw: object) -> Value:
        with located(self.name):
            return self.domain.parse(raw)


class Dead(NamedTuple):
    """Why a knob changes nothing in a set-up."""

    by: str  # the knob that kills it; none, if that is the choice of cards
    reason: str  # it ends "This knob changes nothing, since ..."
    mend: str
    plays_as: Callable[[Value], object] | None = None  # if only some of its values play alike
    judges_decks: bool = False  # so it is worth setting, though it changes no game
    is_by_rules_alone: bool = False  # so it is dead in a position too, whatever cards that holds

    def everywhere(self) -> "Dead":
        return self._replace(is_by_rules_alone=True)

    def holds_for(self, values: Iterable[Value]) -> bool:
        """Whether these values of the knob all give the same games."""
        if self.plays_as is None:
            return True
        different = set(values)
        return len(different) > 1 and len(set(map(self.plays_as, different))) == 1


ABSENT = Dead(
    "", "no game here has such a card", "Play a faction or a deck that holds it, or name another."
)


def lacking(what: str) -> Dead:
    """For a rule that no card of the set-up calls on."""
    return Dead("", f"no game here has {what}", "Play cards that it bears on.")
