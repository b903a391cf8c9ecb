"""A scene's table for the terminal. The other side is in brackets, so colour is never needed."""

from collections import Counter
from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sim.base.names import fold
from sim.contract.scenes import Area, Board, Note, Piece, Tabletop, Zone
from sim.findings.words import printable

_STYLES = ("bold cyan", "bold yellow", "")  # by side
_CELL = 11  # six of them fit 80 columns
_HEX = 7  # and nine of these
_KEY = "[Name]: a foe. 2m, 2r: melee or ranged attack. 3/4: life left. *: see `card`."
_HEX_KEY = "[Name]: a foe. The number is its life left. `card E4` gives the rest."


def tabletop_text(table: Tabletop) -> Iterator[RenderableType]:
    far, *near = table.areas
    yield from _area(far)
    if table.board:
        yield _board(table.board)
        yield Text(_HEX_KEY if table.board.shape == "hex" else _KEY, style="dim")
    for area in near:
        yield from _area(area)


def _board(board: Board) -> Table:
    on_top = {piece.cell: piece for piece in board.pieces}
    names = {(cell.x, cell.y): cell.name for cell in board.cells}
    columns, rows = (sorted(set(each)) for each in zip(*names, strict=True))
    if board.shape == "hex":
        honeycomb = Table(box=None, show_header=False, padding=(0, 1, 0, 0))
        for _ in columns:
            honeycomb.add_column(width=_HEX, no_wrap=True, overflow="crop")
        for y in reversed(rows):
            cells = (names.get((x, y), "") for x in columns)
            honeycomb.add_row(*(_hex(name, on_top.get(name)) for name in cells))
        return honeycomb
    grid = Table(box=box.SQUARE, show_header=False, show_lines=True, padding=0)
    for _ in columns:
        grid.add_column(width=_CELL + 1, no_wrap=True, overflow="crop")
    for y in reversed(rows):
        cells = (names.get((x, y), "") for x in columns)
        grid.add_row(*(_cell(name, on_top.get(name)) for name in cells))
    return grid


def _cell(name: str, piece: Piece | None) -> Text:
    if piece is None:
        return Text(f"{name}\n", style="dim")
    figures = [f"{number.value}{number.icon[:1]}" for number in piece.numbers]
    figures += [f"{piece.life - piece.wounds}/{piece.life}" + "*" * bool(piece.tags)]
    title = printable(piece.name)
    title = f"[{title[: _CELL - 1]}]" if piece.side else title
    style = _STYLES[piece.side]
    return Text.assemble((name, "dim"), " ", (" ".join(figures), style), "\n", (title, style))


def _hex(name: str, piece: Piece | None) -> Text:
    if piece is None:
        return Text(f"{name}\n", style="dim")
    title = f"[{printable(piece.name)[: _HEX - 2]}]" if piece.side else printable(piece.name)
    life, style = f"{piece.life - piece.wounds}" + "*" * bool(piece.tags), _STYLES[piece.side]
    return Text.assemble((name, "dim"), " ", (life, style), "\n", (title, style))


def _area(area: Area) -> Iterator[Text]:
    figures = [f"{number.name} {number.value}" for number in area.counters]
    figures += [f"{z.name} {len(z.pieces) + z.unseen}" for z in area.zones if z.is_pile]
    yield Text.assemble((f"{area.name}: ", _STYLES[area.side]), printable(", ".join(figures)))
    for zone in area.zones:
        if not zone.is_pile and zone.pieces:
            yield Text(printable(f"  {zone.name}: {_contents(zone, True)}"))


def _contents(zone: Zone, in_full: bool) -> str:
    copies = Counter(_summary(piece) if in_full else piece.name for piece in zone.pieces)
    cards = [f"{count}x " * (count > 1) + card for card, count in copies.items()]
    return "; ".join(cards + [f"{zone.unseen} unseen"] * bool(zone.unseen)) or "empty"


def _summary(piece: Piece) -> str:
    facts = [f"{number.name} {number.value}" for number in piece.numbers]
    facts += [f"life {piece.life - piece.wounds}"] * bool(piece.life)
    facts += piece.tags
    return piece.name + f" ({', '.join(facts)})" * bool(facts)


def pile_lines(table: Tabletop) -> list[str]:
    zones = ((area, zone) for area in table.areas for zone in area.zones if zone.is_pile)
    return [f"{area.name}, {zone.name}: {_contents(zone, False)}" for area, zone in zones]


def card_texts(table: Tabletop, wanted: str) -> list[str]:
    """Of the cards in sight on that cell, or whose name holds those words.

    Failing those, the notes whose title does: on a keyword, or on a card that lies on another.
    """
    pieces = [*(table.board.pieces if table.board else ())]
    pieces += [piece for area in table.areas for zone in area.zones for piece in zone.pieces]
    word = fold(wanted)
    found = [p for p in pieces if word == fold(p.cell)] or [
        p for p in pieces if word in fold(p.name)
    ]
    cards = dict.fromkeys((f"{_summary(piece)}. {piece.text}", piece.notes) for piece in found)
    lines = [line for head, notes in cards for line in (head, *(f"  {_told(n)}" for n in notes))]
    notes = (note for piece in pieces for note in piece.notes if word in fold(note.title))
    return lines or list(dict.fromkeys(map(_told, notes)))


def _told(note: Note) -> str:
    return f"{note.title}: {note.text}"
