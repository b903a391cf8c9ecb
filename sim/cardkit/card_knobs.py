"""The knobs of single cards, and which knobs a set-up leaves with no effect."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, Self, TypeVar

from sim.base.knobs import Dead, Domain, Knob, Value
from sim.base.variants import Variant

Change = Callable[[str, Value, Domain, str], Value]
"""Takes the last part of a knob's name, and its value, domain and meaning. Gives a new value."""


class Tweakable(Protocol):
    """A card that goes through its numbers once, both to list its knobs and to apply them."""

    @property
    def knob_prefix(self) -> str: ...

    def renumbered(self, change: Change) -> Self: ...


Card = TypeVar("Card", bound=Tweakable)


def card_knobs(card: Tweakable) -> list[Knob]:
    """Those whose names do not start with `cards` count as rules."""
    found, prefix = [], card.knob_prefix

    def note(part: str, value: Value, domain: Domain, meaning: str) -> Value:
        found.append(Knob(f"{prefix}.{part}", value, domain, meaning, prefix.startswith("cards.")))
        return value

    card.renumbered(note)
    return found


def tweaked(card: Card, variant: Variant) -> Card:
    """The card with the variant's knobs applied."""
    prefix = f"{card.knob_prefix}."
    if not any(name.startswith(prefix) for name in variant.changes):
        return card
    return card.renumbered(lambda part, value, *_: variant.changes.get(prefix + part, value))


def numbers_in(variant: Variant, cards: Iterable[Tweakable]) -> dict[str, int]:
    """The whole-number knobs of the rules and of these cards, with their values."""
    names = [name for name in variant.knobs if "." not in name]
    names += [knob.name for card in cards for knob in card_knobs(card)]
    return {n: variant[n] for n in names if n in variant.knobs and type(variant[n]) is int}


def dead_among(
    names: Iterable[str], of_rules: Mapping[str, Dead], of_card: Callable[[str], Dead | None]
) -> dict[str, Dead]:
    return {name: dead for name in names if (dead := of_rules.get(name) or of_card(name))}
