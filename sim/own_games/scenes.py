"""Tells a user's game line by line, and draws its table from the fields of its state."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sim.base.errors import InputError
from sim.contract import scenes as drawn
from sim.contract.capabilities import Chooser
from sim.contract.game import Setup
from sim.contract.scenes import SHARED, Area, Board, Cell, Piece, Scene, Tabletop, Zone
from sim.kernel.states import cells as at
from sim.kernel.states.shapes import CardShape, Number, PileShape
from sim.kernel.structs import clone
from sim.own_games import failures
from sim.own_games.blueprint import Blueprint
from sim.own_games.declarations import Token
from sim.own_games.leaves import NEITHER, Leaf, leaves_of
from sim.own_games.machine import Machine
from sim.own_games.notation import action_text, card_names
from sim.own_games.record import Table

_SEATS = ("First player", "Second player")
_MOST_SPREAD = 12  # a longer pile is drawn as a count
_ICONS: dict[str, Any] = {  # columns of these names are drawn on the card
    **dict.fromkeys(("attack", "power", "strength", "damage"), "melee"),
    **dict.fromkeys(("defense", "defence", "armor", "armour", "guard", "shield"), "shield"),
    **dict.fromkeys(("cost", "price"), "cost"),
}


class WholeScene(Scene):
    """Until the next one is asked for, it can be drawn again for one seat."""

    seen_by: Callable[[int], Scene]


def _items(table: Table, leaf: Leaf, seat: int) -> list[int]:
    cell = leaf.cells[seat]
    if not isinstance(leaf.shape, PileShape):
        return [table.cells[cell]]
    return [table.cells[cell + 1 + place] for place in range(table.cells[cell])]


class Narrator:
    """Plays the author's own functions, since only they call `say`."""

    def __init__(self, blueprint: Blueprint, machine: Machine, setup: Setup) -> None:
        self._blueprint, self._machine, self._setup = blueprint, machine, setup
        self._table, self._names = clone(setup.record), card_names(setup)
        self._game = machine.state(self._table, self._names)
        self._leaves, self._kinds = list(leaves_of(blueprint.fields)), blueprint.kinds
        self._keys: dict[object, int] = {}
        self._seen = Counter[object]()
        self._sides = ["Player"]
        if setup.opponent:
            factions = setup.faction, setup.opponent.faction
            named = (f"{seat} ({faction})" for seat, faction in zip(_SEATS, factions, strict=True))
            self._sides = list(named if any(setup.deck.cards) else _SEATS)

    def scenes(self, seed: int, index: int, choose: Chooser) -> Iterator[Scene]:
        table = self._table
        deal, step = (self._machine.in_python(n, lambda _: self._game) for n in ("deal", "step"))
        deal(table, seed, index)
        yield self._scene(["The game is dealt."], 1, SHARED)
        while not table.outcome:
            turn, seat, before = table.turn, table.seat, clone(table)
            yield self._scene([], turn, seat, phase=f"{self._sides[seat]} to choose")
            action = choose(table)
            step(table, action)
            if not before.cells[at.VERDICT]:
                words = functools.partial(action_text, self._kinds, self._names, action)
                own, public = (
                    [f"{self._sides[seat]}: {words(shows)}."]
                    for shows in (None, functools.partial(self._is_public, before))
                )
                yield self._scene(own, turn, seat, public)
        yield self._scene([self._ending()], table.turn, SHARED)

    def _is_public(self, before: Table, is_a_card: bool, number: int) -> bool:
        """A card is, if it was or is in plain sight. A number is, unless a secret one changed."""
        tables, seat = (before, self._table), before.seat
        leaves = (leaf for leaf in self._leaves if leaf.holds_cards == is_a_card)
        if is_a_card:
            shown = (leaf for leaf in leaves if leaf.sight == "all")
            return any(number in _items(table, leaf, seat) for leaf in shown for table in tables)
        secrets = (leaf for leaf in leaves if leaf.sight == "owner" and leaf.is_seen)
        return all(_items(before, leaf, seat) == _items(tables[1], leaf, seat) for leaf in secrets)

    def _ending(self) -> str:
        outcome, turn = self._table.outcome, self._table.turn
        if outcome in (at.DRAW, at.UNFINISHED):
            how = "drawn" if outcome == at.DRAW else "called off at the turn limit"
            return f"The game is {how}, on turn {turn}."
        if len(self._sides) == 1:
            return f"The game is {'won' if outcome == at.WIN else 'lost'} on turn {turn}."
        return f"{self._sides[outcome - 1]} wins on turn {turn}."

    def _scene(
        self, lines: list[str], turn: int, side: int, public: Sequence[str] = (), phase: str = ""
    ) -> Scene:
        said = self._game._around.said
        self._game._around.said = []

        def seen_by(seat: int | None) -> Scene:
            told = public if public and seat not in (None, side) else lines
            return Scene((*told, *said), self._tabletop(seat), f"Turn {turn}", phase, side)

        whole = WholeScene(*seen_by(None if self._setup.opponent else 0))
        whole.seen_by = seen_by
        return whole

    def _tabletop(self, viewer: int | None) -> Tabletop:
        """Without a viewer, both seats' secrets show."""
        self._seen.clear()
        areas = [self._area(self._sides[seat], seat, viewer) for seat in range(len(self._sides))]
        areas.insert(1, self._area("Table", SHARED, viewer))
        shown = tuple(area for area in reversed(areas) if area.counters or area.zones)
        return Tabletop(shown, self._board(viewer))

    def _area(self, name: str, side: int, viewer: int | None) -> Area:
        counters, zones = [], []
        for leaf in self._leaves:
            if leaf.owner != (NEITHER if side == SHARED else 1 + side):
                continue
            label, items = " ".join(leaf.path).replace("_", " "), _items(self._table, leaf, 0)
            is_shown = leaf.sight == "all" or (leaf.sight == "owner" and viewer in (None, side))
            is_on_board = len(leaf.path) > 1 and self._blueprint.has("draw_board")
            if isinstance(leaf.shape, Number):
                counters += [drawn.Number(label, items[0])] * (is_shown and not is_on_board)
            elif is_shown:
                zones.append(self._zone(label, leaf, items, side))
            elif isinstance(leaf.shape, PileShape):
                zones.append(Zone(label, unseen=len(items), is_pile=True))
        return Area(name, side, tuple(counters), tuple(zones))

    def _zone(self, label: str, leaf: Leaf, items: list[int], side: int) -> Zone:
        shape = leaf.shape.item if isinstance(leaf.shape, PileShape) else leaf.shape
        is_pile = "discard" in label or len(items) > _MOST_SPREAD
        held = (item for item in items if item or isinstance(leaf.shape, PileShape))
        pieces = [self._piece(item, shape, side) for item in held]
        return Zone(label, tuple(pieces[:: -1 if is_pile else 1]), is_pile=is_pile)

    def _key(self, thing: object) -> int:
        """Copies are alike, so they are told apart by their order on the table."""
        self._seen[thing] += 1
        return self._keys.setdefault((thing, self._seen[thing]), 1 + len(self._keys))

    def _piece(self, item: int, shape: Number | CardShape, side: int) -> Piece:
        key = self._key((shape, item, side))
        if isinstance(shape, Number):
            return Piece(key, next((w for w, n in shape.words if n == item), str(item)), side)
        if not item:
            return Piece(key, self._names[item], side)
        card = self._setup.cards[item]
        columns = [(f.name, value) for f, value in zip(shape.fields, card.values, strict=True)]
        numbers = tuple(
            drawn.Number(name, value, _ICONS.get(name, ""))
            for name, value in columns
            if type(value) is int
        )
        words = (
            (n, value)
            for n, value in columns
            if value not in (False, "none") and type(value) is not int
        )
        tags = tuple(name if value is True else f"{name}: {value}" for name, value in words)
        return Piece(key, card.name, side, numbers, tags=tags, text=card.effect)

    def _board(self, viewer: int | None) -> Board | None:
        columns, rows = self._blueprint.board_size
        if not columns:
            return None
        squares = {
            (x, y): f"{chr(ord('a') + x)}{y + 1}" for x in range(columns) for y in range(rows)
        }
        pieces = []
        for name, column, row, seat in self._tokens(squares, viewer):
            side = seat if seat in (0, 1) else SHARED
            key = self._key((str(name), side))
            pieces.append(Piece(key, str(name), side, cell=squares[column, row]))
        return Board(
            "square", tuple(Cell(name, *xy) for xy, name in squares.items()), tuple(pieces)
        )

    def _tokens(self, squares: dict[tuple[int, int], str], viewer: int | None) -> list[Any]:
        source, table = self._blueprint.source, clone(self._table)
        if not self._blueprint.has("draw_board"):
            return []
        for leaf in self._leaves if viewer is not None else ():
            first = leaf.cells[viewer or 0] + isinstance(leaf.shape, PileShape)
            for cell in range(first, leaf.cells[viewer or 0] + leaf.shape.size):
                table.cells[cell] *= leaf.is_seen
        line = source.line_of("draw_board")
        try:
            tokens = list(source.names["draw_board"](self._machine.state(table, self._names)))
        except Exception as error:
            raise InputError(failures.raised_in(source.file, error, line)) from error
        for token in tokens:
            if not isinstance(token, Token) or token[1:3] not in squares:
                cause = f"{token!r} is not on the board. Give Token(name, column, row), from 0."
                raise source.mistake(line, cause)
        return tokens
