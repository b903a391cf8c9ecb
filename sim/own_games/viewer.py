"""The view of a user's game for scripted policies, made from the fields that a seat may see.

A view's things are laid out once for a set-up, with a list of the cells to copy into them.
"""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sim.cardkit.viewers import FixedCells
from sim.contract.game import Setup
from sim.contract.views import Notation, Viewer
from sim.kernel.kernels import Codes, kernel
from sim.kernel.observation import (
    ACTIONS,
    CELLS,
    VIEW,
    Observation,
    append,
    begin_decision,
    link,
    new_list,
    take_cells,
)
from sim.kernel.states.cells import MOST_KINDS, MOST_PARTS
from sim.kernel.states.shapes import CardShape, Field, Group, Number, PileShape, Row, Shape
from sim.kernel.things import BaseAction, BaseView, Thing, fields_of
from sim.own_games.blueprint import Blueprint, is_card
from sim.own_games.notation import action_text, card_names
from sim.own_games.record import Table, part_of

# Tables among the fixed cells, after room for the view's own fields.
_COPY_COUNT = VIEW + 1024
_COPIES, _CARDS, _ACTION_SIZE, _KINDS = range(_COPY_COUNT + 1, _COPY_COUNT + 5)
_KIND_SIZE = 1 + 2 * MOST_PARTS  # its text, and for each part its field and whether it is a card
_TABLES_END = _KINDS + MOST_KINDS * _KIND_SIZE
_LEFT_OUT = ("progress", "decks", "shared_cards")
assert _TABLES_END < CELLS


class _Copy(Codes):
    NUMBER = 0
    CARD = 1
    NUMBERS = 2
    CARDS = 3


class Item(Thing):
    """A view's lists hold things, so a number in one has this around it."""

    value: int


@kernel
def _link_card(observation: Observation, cell: int, card: int) -> None:
    link(observation, cell, observation.cells[observation.cells[_CARDS] + card])


@kernel
def observe(table: Table, observation: Observation) -> None:
    begin_decision(observation, table.policy_key, table.decisions)
    cells = observation.cells
    for entry in range(cells[_COPIES], cells[_COPIES] + 3 * cells[_COPY_COUNT], 3):
        how, target, source = cells[entry], cells[entry + 1], cells[entry + 2]
        if how == _Copy.NUMBER:
            cells[target] = table.cells[source]
        elif how == _Copy.CARD:
            _link_card(observation, target, table.cells[source])
        else:
            items = new_list(observation, target, table.cells[source])
            for place in range(source + 1, source + 1 + table.cells[source]):
                thing = take_cells(observation, 1)
                cells[thing] = table.cells[place]
                is_a_card = how == _Copy.CARDS and cells[thing] != 0
                if how == _Copy.NUMBERS or is_a_card:
                    append(
                        observation,
                        items,
                        cells[cells[_CARDS] + cells[thing]] if is_a_card else thing,
                    )
    actions = new_list(observation, ACTIONS, table.action_count)
    for place in range(table.action_count):
        append(observation, actions, _action(observation, table.actions[place]))


@kernel
def _action(observation: Observation, action: int) -> int:
    cells, kind = observation.cells, _KINDS + part_of(action, 0) * _KIND_SIZE
    start = take_cells(observation, cells[_ACTION_SIZE])
    for cell in range(start, start + cells[_ACTION_SIZE]):
        cells[cell] = 0
    link(observation, start, cells[kind])
    for part in range(MOST_PARTS):
        field, number = cells[kind + 1 + 2 * part], part_of(action, 1 + part)
        if field and cells[kind + 2 + 2 * part]:
            _link_card(observation, start + field, number)
        elif field:
            cells[start + field] = number
    return start


def _thing(name: str, base: type, fields: dict[str, Any], **more: Any) -> Any:
    return type(name, (base,), {"__annotations__": fields, **more})


class OwnViewer(Viewer):
    observe = staticmethod(observe)

    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint = blueprint
        self._types: dict[object, Any] = {}
        columns = {f.name: _plain(f.shape, str) for f in getattr(blueprint.card, "fields", ())}
        self._card = _thing(
            "Card", Thing, {"name": str, "faction": str, **columns}, __repr__=lambda self: self.name
        )
        parts = (part for kind in blueprint.kinds for part in kind.parts)
        hints = {part: self._card | None if is_card(part) else int for part in parts}
        self.action_type = _thing("Action", BaseAction, {"kind": str, **hints})
        fields = [field for field in blueprint.state.fields if field.name not in _LEFT_OUT]
        self._shared = [field for field in fields if not _is_per_seat(field.shape)]
        self._owned = [field for field in fields if _is_per_seat(field.shape)]
        sides = {
            side: _thing(side.title(), Thing, self._hints(self._fields_of(seat, 0), seat == 0))
            for seat, side in enumerate(("me", "foe")[: blueprint.seats])
        }
        self._sides = sides if self._owned else {}
        self.view_type = _thing("View", BaseView, self._hints(self._shared, False) | self._sides)

    def _fields_of(self, side: int, seat: int) -> list[Field]:
        """One side's part of each field that there is one of for each seat."""
        rows: list[Any] = [field.shape for field in self._owned]
        return [
            field._replace(at=field.at + (side ^ seat) * row.item.size, shape=row.item)
            for field, row in zip(self._owned, rows, strict=True)
        ]

    def _shown(self, fields: Iterable[Field], is_mine: bool) -> Iterable[Field]:
        """Of an unseen pile only its length, which is its first cell."""
        for field in fields:
            if field.sight == "all" or (field.sight == "owner" and is_mine):
                yield field
            if isinstance(field.shape, PileShape):
                yield Field(f"{field.name}_size", field.at, Number())

    def _hints(self, fields: Iterable[Field], is_mine: bool) -> dict[str, Any]:
        return {f.name: self._hint(f.shape, is_mine) for f in self._shown(fields, is_mine)}

    def _hint(self, shape: Shape, is_mine: bool) -> Any:
        if isinstance(shape, Number):
            return _plain(shape, int)
        if isinstance(shape, CardShape):
            return self._card | None
        if isinstance(shape, Group):
            return self._group(shape, is_mine)
        if isinstance(shape, PileShape):
            return Sequence[self._card if isinstance(shape.item, CardShape) else Item]  # type: ignore[misc]
        return Sequence[self._group(_as_group(shape.item), is_mine)]  # type: ignore[misc]

    def _group(self, shape: Group, is_mine: bool) -> Any:
        if (shape, is_mine) not in self._types:
            self._types[shape, is_mine] = _thing(
                shape.name, Thing, self._hints(shape.fields, is_mine)
            )
        return self._types[shape, is_mine]

    def new_observation(self, setup: Setup) -> Observation:
        cells, copies = FixedCells(_TABLES_END), list[int]()

        def lay(thing: Any, start: int, fields: Iterable[Field], at: int, is_mine: bool) -> int:
            start = cells.write(thing, start)
            for name, offset, shape, _ in self._shown(fields, is_mine):
                if isinstance(shape, Group):
                    cells.write(thing, start, **{name: group(shape, at + offset, is_mine)})
                elif isinstance(shape, Row):
                    places = range(at + offset, at + offset + shape.size, shape.item.size)
                    items = [group(_as_group(shape.item), place, is_mine) for place in places]
                    cells.write(thing, start, **{name: items})
                else:
                    is_pile = isinstance(shape, PileShape)
                    how = 2 * is_pile + isinstance(getattr(shape, "item", shape), CardShape)
                    copies.extend((how, start + fields_of(thing)[name].place, at + offset))
            return start

        def group(shape: Group, at: int, is_mine: bool) -> int:
            return lay(self._group(shape, is_mine), 0, shape.fields, at, is_mine)

        lay(self.view_type, VIEW, self._shared, 0, False)
        for side, (name, thing) in enumerate(self._sides.items()):
            own = lay(thing, 0, self._fields_of(side, setup.seat), 0, side == 0)
            cells.write(self.view_type, VIEW, **{name: own})
        cards = [0, *(self._laid_card(cells, card) for card in setup.cards.values())]
        places = fields_of(self.action_type)
        for number, kind in enumerate(self._blueprint.kinds):
            parts = (n for part in kind.parts for n in (places[part].place, is_card(part)))
            cells.table(_KINDS + number * _KIND_SIZE, [kind.name, *parts])
        observation = cells.finish()
        first = take_cells(observation, len(copies) + len(cards))
        cells.table(first, [*copies, *cards])
        cells.table(_COPY_COUNT, [len(copies) // 3, first, first + len(copies), len(places)])
        return cells.finish()

    def _laid_card(self, cells: FixedCells, card: Any) -> int:
        values = [card.name, card.faction, *card.values]
        named = dict(zip(fields_of(self._card), values, strict=True))
        return cells.write(self._card, 0, **named)

    def notation_of(self, setup: Setup) -> Callable[[Any], Notation]:
        words = functools.partial(action_text, self._blueprint.kinds, card_names(setup))

        def notation(table: Any) -> Notation:
            actions = table.actions[: table.action_count]
            return lambda place: words(actions[place])

        return notation


def _plain(shape: Shape, of_words: type) -> type:
    assert isinstance(shape, Number)
    return bool if shape.kind == "flag" else of_words if shape.words else int


def _is_per_seat(shape: Shape) -> bool:
    return isinstance(shape, Row) and shape.is_per_seat


def _as_group(shape: Shape) -> Group:
    return shape if isinstance(shape, Group) else Group("Item", (Field("value", 0, shape),), 1)
