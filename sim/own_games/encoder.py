"""Derives what the network is told of a user's game from its visible fields, cards and actions."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sim.ai.learned.encoding import MOST_FEATURES, RULES_BUNDLE, Features
from sim.ai.learned.models import Encoder, Traits, at_least, identity_of, in_role
from sim.ai.learned.network import MOST_TRAITS
from sim.contract.game import Setup
from sim.kernel.states import cells as at
from sim.kernel.states.shapes import Number, PileShape
from sim.own_games import encoding
from sim.own_games.blueprint import Blueprint, is_card
from sim.own_games.cards import Design
from sim.own_games.encoding import COMMON, MOST_BAGS, MOST_READINGS, SEAT_BUNDLES, Bag, Notes
from sim.own_games.leaves import Leaf, leaves_of
from sim.own_games.survey import Survey, survey

_MOST_STEPS = 16  # of a number's scale
_HEADROOM = 1.25  # good play and other knobs go beyond what random play showed
_WIDEST = 400  # values of a number in a pile or an action that are told apart
_CARD_STEPS = 8


class _Scale(NamedTuple):
    leaf: Leaf
    low: int
    high: int
    steps: int
    row: int


class _Role(NamedTuple):
    """A place where cards or numbers are."""

    name: str
    width: int  # 0 for cards, whose count depends on the set-up


class OwnEncoder(Encoder):
    encode = staticmethod(encoding.encode)

    def __init__(self, blueprint: Blueprint, usual: Callable[[], Sequence[Setup]]) -> None:
        """The `usual` set-ups are surveyed once the network is first needed."""
        self._blueprint, self._usual = blueprint, usual
        self._leaves = list(leaves_of(blueprint.fields))
        self._columns = [field.name for field in getattr(blueprint.card, "fields", ())]

    @functools.cached_property
    def _survey(self) -> Survey:
        return survey(self._usual(), self._blueprint.has("features"))

    def _numbers(self) -> Iterator[Leaf]:
        """A pile's first cell is its length, which all can see."""
        yield Leaf(("turn",), Number(), (at.TURN, at.TURN))
        for place in range(self._survey.features):
            yield Leaf((f"feature {place}",), Number(), (at.FEATURES + place,) * 2)
        for place, knob in enumerate(self._blueprint.knobs):
            yield Leaf((knob.name,), Number(), (at.KNOBS + place,) * 2)
        for leaf in self._leaves:
            if isinstance(leaf.shape, PileShape) or (
                leaf.is_seen and isinstance(leaf.shape, Number)
            ):
                yield leaf

    @functools.cached_property
    def _rows(self) -> tuple[Features, int, int, list[_Scale]]:
        features, names = Features(COMMON), [kind.name for kind in self._blueprint.kinds]
        heads, kinds = features.take_heads(names), features.take("action", names)
        numbers, scales = list(self._numbers())[:MOST_READINGS], list[_Scale]()
        each = (MOST_FEATURES - len(features.spreads)) // len(numbers) - 2
        for leaf in numbers:
            cells = list(leaf.cells)
            low, high = (
                int(self._survey.lowest[cells].min()),
                int(self._survey.highest[cells].max()),
            )
            top = max(int(high * _HEADROOM), low + 1)
            steps = min(top - low + 1, _MOST_STEPS, each)
            is_a_knob = at.KNOBS <= cells[0] < at.DECKS
            steps = 0 if steps < 3 or is_a_knob else steps
            name = f"number {len(scales)} {leaf.name}"
            row = features.take(name, ["value", "change"], 0.2)
            features.take(name, steps, 0.03)
            scales.append(_Scale(leaf, low, top, steps, row))
        return features, heads, kinds, scales

    @property
    def features(self) -> Features:  # type: ignore[override]
        return self._rows[0]

    def relation(self, place: int, other: int) -> int:
        return 0

    def _roles(self, notes: Notes) -> Iterator[tuple[Bag, _Role]]:
        """Those of the actions come first, in case the bundles run out."""
        for number, kind in enumerate(self._blueprint.kinds):
            for place, part in enumerate(kind.parts):
                highest = self._survey.highest_parts.get((number, 1 + place), 0)
                width = 0 if is_card(part) else _width(highest)
                yield notes.parts[number][place], _Role(f"{kind.name} {part}", width)
        for leaf in self._leaves:
            if not leaf.is_seen or isinstance(leaf.shape, Number):
                continue
            is_a_pile, width = isinstance(leaf.shape, PileShape), 0
            if not leaf.holds_cards:
                spans = (self._survey.highest[c + 1 : c + leaf.shape.size] for c in leaf.cells)
                width = _width(max(int(span.max()) for span in spans))
            for is_its_top in (False, True)[: 1 + (is_a_pile and leaf.sight == "all")]:
                if notes.bag_count < MOST_BAGS:
                    bag = notes.bags[notes.bag_count]
                    notes.bag_count += 1
                    bag.cells[0], bag.cells[1] = leaf.cells
                    bag.is_a_pile, bag.is_its_top = is_a_pile, is_its_top
                    yield bag, _Role(leaf.name + " top" * is_its_top, width)

    def _traits(self, card: Design) -> Traits:
        traits = {"card": 1.0}
        for name, value in zip(self._columns, card.values, strict=True):
            if type(value) is int:
                steps = at_least(name, value, _CARD_STEPS) | at_least(
                    f"-{name}", -value, _CARD_STEPS
                )
                traits |= {step: amount / 2 for step, amount in steps.items()}
                traits[name] = max(min(value, 4 * _CARD_STEPS), -4 * _CARD_STEPS) / _CARD_STEPS
            elif value:
                traits[f"{name}={value}"] = 1.0
        return traits | identity_of(traits)

    def _bundles(self, setup: Setup, notes: Notes) -> Iterator[tuple[int, Traits]]:
        """It tells each bag of the notes where its bundles are."""
        cards = [{"no card": 1.0}, *map(self._traits, setup.cards.values())]
        cells, decks = setup.record.cells, list[dict[str, float]]()
        for start in range(at.DECKS, at.HIDDEN, 1 + at.MOST_IN_A_DECK)[:2]:
            decks.append({})
            for card in cells[start + 1 : start + 1 + cells[start]]:
                for name, amount in cards[card].items():
                    decks[-1][name] = decks[-1].get(name, 0.0) + amount / cells[start]
        for seat in range(SEAT_BUNDLES):
            yield (
                seat,
                {**in_role("my deck", decks[seat]), **in_role("their deck", decks[1 - seat])},
            )
        first, room = SEAT_BUNDLES, MOST_TRAITS - 4 * sum(map(len, decks)) - at.MOST_KNOBS - 4
        for bag, role in self._roles(notes):
            items = [{f"={n}": 1.0, "value": n / role.width} for n in range(role.width)] or cards
            size = sum(1 + len(traits) for traits in items)
            if first + len(items) <= RULES_BUNDLE and size <= room:
                bag.first, bag.width = first, len(items)
                yield from enumerate((in_role(role.name, traits) for traits in items), first)
                first, room = first + len(items), room - size

    def bundles(self, setup: Setup) -> Iterator[tuple[int, Traits]]:
        return self._bundles(setup, Notes())

    def notes(self, setup: Setup) -> Notes:
        notes, (_, heads, kinds, scales) = Notes(), self._rows
        notes.heads, notes.kinds, notes.reading_count = heads, kinds, len(scales)
        notes.has_features, notes.redeals = map(self._blueprint.has, ("features", "determinize"))
        notes.seen = notes.trial = setup.record
        for reading, (leaf, low, high, steps, row) in zip(notes.readings, scales, strict=False):
            reading.cells[0], reading.cells[1] = leaf.cells
            reading.is_a_seat = leaf.shape == Number("seat")
            reading.changes = at.TURN < leaf.cells[0] < at.FIXED or leaf.cells[0] >= at.FEATURES
            reading.low, reading.steps, reading.row = low, steps, row
            reading.per_unit = min(2 / max(high, -low), 1.0)
            reading.steps_a_unit = (steps - 1) / (high - low)
        for _ in self._bundles(setup, notes):
            pass
        return notes


def _width(highest: int) -> int:
    return min(int(highest * _HEADROOM) + 2, _WIDEST)
