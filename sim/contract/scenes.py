"""What a game shows of itself: the table after each thing that happens, in terms of no game.

With one seat a scene holds only what the player may see, since `talus play` draws it.
"""

from typing import Any, Literal, NamedTuple

SHARED = 2  # the side of what belongs to neither
Role = Literal["", "leader", "structure"]


class Number(NamedTuple):
    name: str
    value: int
    # A piece's numbers with an icon are drawn on it; the others show when it is picked.
    icon: Literal["", "melee", "ranged", "shield", "cost", "mana"] = ""


class Note(NamedTuple):
    """A paragraph for whoever reads a piece, shown after its text as `title: text`.

    One explains each thing that bears on the piece and is not its own rule: a keyword, a card
    attached to it or beneath it, an ability that it was given, or how it differs from print.
    """

    title: str  # such as "Armor 2" or "Freeze (attached)"
    text: str


class Piece(NamedTuple):
    """A card or a token."""

    key: int  # the same from scene to scene, and never 0
    name: str
    side: int = SHARED
    numbers: tuple[Number, ...] = ()
    life: int = 0  # 0 if it takes no wounds
    wounds: int = 0
    cell: str = ""  # of two pieces on one cell, the later is on top
    role: Role = ""
    is_spent: bool = False
    tags: tuple[str, ...] = ()  # what holds for it now, in a few words each
    text: str = ""  # its own rule, as it is played
    notes: tuple[Note, ...] = ()  # a stored scene may lack this field


class Cell(NamedTuple):
    name: str
    x: int  # its column
    y: float  # from the bottom, in cells; every other column of hexes is half a cell higher
    side: int = SHARED  # whose ground it is
    prize: str = ""  # a short mark on a cell that is worth holding
    is_blocked: bool = False


class Board(NamedTuple):
    shape: Literal["square", "hex"]
    cells: tuple[Cell, ...]
    pieces: tuple[Piece, ...] = ()
    legend: str = ""  # what its tints and marks mean


class Zone(NamedTuple):
    """A hand, a row or a pile."""

    name: str
    pieces: tuple[Piece, ...] = ()
    unseen: int = 0  # the cards that it holds besides
    is_pile: bool = False  # drawn as a count, and opened on demand; the top piece comes first


class Area(NamedTuple):
    """All that a side has off the board."""

    name: str
    side: int
    counters: tuple[Number, ...] = ()
    zones: tuple[Zone, ...] = ()


class Tabletop(NamedTuple):
    areas: tuple[Area, ...]  # from the far end to seat 0
    board: Board | None = None


class Roll(NamedTuple):
    purpose: str
    faces: tuple[int | str, ...]  # pips, or the letters of symbols


class Arrow(NamedTuple):
    kind: Literal["move", "attack"]
    cells: tuple[str, ...]


class Scene(NamedTuple):
    """Something that happened, and the table after it.

    A scene without lines is the table as it stands at a decision: its phase says what is asked,
    and `touched` holds the piece that asks.
    """

    lines: tuple[str, ...]
    table: Tabletop | None = None
    turn: str = ""  # such as "Turn 3"; the viewer jumps to where it changes
    phase: str = ""
    side: int = SHARED  # who acts
    rolls: tuple[Roll, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    touched: tuple[int, ...] = ()  # keys of pieces


def pooled(scenes: list[Scene]) -> list[Any]:
    """As plain data that holds every value once, since most of a table stays as it was.

    A list or a dict in the pool holds the places of its values. The last entry lists the scenes.
    """
    pool: list[Any] = []
    places: dict[object, int] = {}

    def place_of(value: Any) -> int:
        key = type(value), value
        if key not in places:
            if hasattr(value, "_fields"):
                value = dict(zip(value._fields, map(place_of, value), strict=True))
            elif isinstance(value, tuple):
                value = list(map(place_of, value))
            places[key] = len(pool)
            pool.append(value)
        return places[key]

    pool.append(list(map(place_of, scenes)))
    return pool
