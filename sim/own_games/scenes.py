"""Tells a user's game line by line, and draws its table from the fields of its state."""

from collections import Counter
from collections.abc import Iterator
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
from sim.own_games.record import forget_unseen

_SEATS = ("First player", "Second player")
_MOST_SPREAD = 12  # a longer pile is drawn as a count
_ICONS: dict[str, Any] = {  # columns of these names are drawn on the card
    **dict.fromkeys(("attack", "power", "strength", "damage"), "melee"),
    **dict.fromkeys(("defense", "defence", "armor", "armour", "guard", "shield"), "shield"),
    **dict.fromkeys(("cost", "price"), "cost"),
}


class Narrator:
    """Plays the author's own functions, since only they call `say`."""

    def __init__(self, blueprint: Blueprint, machine: Machine, setup: Setup) -> None:
        self._blueprint, self._machine, self._setup = blueprint, machine, setup
        self._table, self._names = clone(setup.record), card_names(setup)
        self._game = machine.state(self._table, self._names)
        self._leaves = list(leaves_of(blueprint.fields))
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
            turn, seat, is_over = table.turn, table.seat, table.cells[at.VERDICT]
            yield self._scene([], turn, seat)._replace(phase=f"{self._sides[seat]} to choose")
            action = choose(table)
            step(table, action)
            if not is_over:
                words = action_text(self._blueprint.kinds, self._names, action)
                yield self._scene([f"{self._sides[seat]}: {words}."], turn, seat)
        yield self._scene([self._ending()], table.turn, SHARED)

    def _ending(self) -> str:
        outcome, turn = self._table.outcome, self._table.turn
        if outcome in (at.DRAW, at.UNFINISHED):
            how = "drawn" if outcome == at.DRAW else "called off at the turn limit"
            return f"The game is {how}, on turn {turn}."
        if len(self._sides) == 1:
            return f"The game is {'won' if outcome == at.WIN else 'lost'} on turn {turn}."
        return f"{self._sides[outcome - 1]} wins on turn {turn}."

    def _scene(self, lines: list[str], turn: int, side: int) -> Scene:
        said = self._game._around.said
        lines, said[:] = [*lines, *said], []
        self._seen.clear()
        areas = [self._area(self._sides[seat], seat) for seat in range(len(self._sides))]
        areas.insert(1, self._area("Table", SHARED))
        shown = tuple(area for area in reversed(areas) if area.counters or area.zones)
        return Scene(tuple(lines), Tabletop(shown, self._board()), f"Turn {turn}", side=side)

    def _area(self, name: str, side: int) -> Area:
        counters, zones, cells = [], [], self._table.cells
        for leaf in self._leaves:
            if leaf.owner != (NEITHER if side == SHARED else 1 + side):
                continue
            label, cell = " ".join(leaf.path).replace("_", " "), leaf.cells[0]
            is_on_board = len(leaf.path) > 1 and self._blueprint.has("draw_board")
            if not isinstance(leaf.shape, Number):
                zones.append(self._zone(label, leaf, side))
            elif leaf.sight != "nobody" and not is_on_board:
                counters.append(drawn.Number(label, cells[cell]))
        return Area(name, side, tuple(counters), tuple(zones))

    def _zone(self, label: str, leaf: Leaf, side: int) -> Zone:
        cell, cells, shape = leaf.cells[0], self._table.cells, leaf.shape
        if isinstance(shape, PileShape):
            items, shape = [cells[cell + 1 + place] for place in range(cells[cell])], shape.item
        else:
            items = [cells[cell]] * bool(cells[cell])
        if leaf.sight == "nobody":
            return Zone(label, unseen=len(items), is_pile=True)
        is_pile = "discard" in label or len(items) > _MOST_SPREAD
        pieces = [self._piece(item, shape, side) for item in items]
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

    def _board(self) -> Board | None:
        columns, rows = self._blueprint.board_size
        if not columns:
            return None
        squares = {
            (x, y): f"{chr(ord('a') + x)}{y + 1}" for x in range(columns) for y in range(rows)
        }
        pieces = []
        for name, column, row, seat in self._tokens(squares):
            side = seat if seat in (0, 1) else SHARED
            key = self._key((str(name), side))
            pieces.append(Piece(key, str(name), side, cell=squares[column, row]))
        return Board(
            "square", tuple(Cell(name, *xy) for xy, name in squares.items()), tuple(pieces)
        )

    def _tokens(self, squares: dict[tuple[int, int], str]) -> list[Any]:
        source, table = self._blueprint.source, clone(self._table)
        if not self._blueprint.has("draw_board"):
            return []
        if len(self._sides) == 1:  # `talus play` shows it
            forget_unseen(table, 0)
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
