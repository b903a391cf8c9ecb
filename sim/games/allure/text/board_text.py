"""A scene's table as text, with the first player's end at the bottom."""

from collections.abc import Iterator

from sim.contract.scenes import Area, Board, Cell, Piece, Tabletop

LEGEND = (
    "A unit shows its name and the health left, with any Shield after a +. The first player's are",
    "in capitals and start at the bottom. $3 is a gold hex and its die.",
)
_WIDTH = 10
_LETTERS = 5


def draw_table(table: Tabletop) -> list[str]:
    assert table.board
    far, near = table.areas
    return [*_side(far), *_map(table.board), *_side(near)]


def _map(board: Board) -> Iterator[str]:
    units = {unit.cell: unit for unit in board.pieces}
    cells = {(cell.x, cell.y): _cell(cell, units.get(cell.name)) for cell in board.cells}
    columns, rows = (sorted(set(each)) for each in zip(*cells, strict=True))
    for y in reversed(rows):
        yield "".join(cells.get((x, y), "").center(_WIDTH) for x in columns).rstrip()


def _cell(cell: Cell, unit: Piece | None) -> str:
    if unit is None:
        return f"{cell.name.lower()} {cell.prize}" if cell.prize else f".{cell.name.lower()}"
    *first, last = unit.name.split()
    name = (first[0][:2] + last.capitalize() if first else last)[:_LETTERS]
    name = name.lower() if unit.side else name.upper()
    shield = "".join(f"+{number.value}" for number in unit.numbers if number.icon == "shield")
    return f"{name} {unit.life - unit.wounds}{shield}{cell.prize}"


def _side(area: Area) -> Iterator[str]:
    market, *held, deck, graveyard = area.zones
    side, gold = area.name.removesuffix(" player"), area.counters[0].value
    offers = ", ".join(f"{card.name} ({card.numbers[0].value})" for card in market.pieces)
    yield f"{side}: {gold} gold, {deck.unseen} in the deck. Market: {offers or 'empty'}."
    piles = {"Holds": held[0].pieces if held else (), "Graveyard": graveyard.pieces[::-1]}
    for title, cards in piles.items():
        if cards:
            yield f"  {title}: {', '.join(card.name for card in cards)}."
