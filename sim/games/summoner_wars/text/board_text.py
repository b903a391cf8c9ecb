"""The board and the piles, in plain ASCII."""

from collections.abc import Iterator

from sim.games.summoner_wars.board import COLUMN_NAMES, ROWS, SQUARES, Square, contains
from sim.games.summoner_wars.engine.places import cards_on, life_left
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Card, Game, Pile, Side, magic_held
from sim.games.summoner_wars.table import Table

_CELL = 15
SYMBOL_LETTERS = ("", "M", "MR", "RS", "MS")  # by `Symbols`


def legend(table: Table) -> str:
    marks = "n: life left; +n: cards beneath; *: attached; ~: on a vine."
    marks += " (n): counters." * bool(table.game.rules.counter_kinds)
    marks += " !: the boss." * bool(table.game.rules.boss)
    marks += " ###: blocked." * bool(table.game.rules.blocked)
    if table.game.rules.is_second:
        marks = "n: life left; *: a card under it; (n): boosts. Dice: M melee, R ranged, S special."
    return f"[Name n] is the {table.side_name(HORDE)}'s. {marks}"


def cards_in(game: Game, pile: int) -> list[Card]:
    """Top first."""
    cards = []
    card = game.top[pile]
    while card:
        cards.append(card)
        card = game.pieces[card].next
    return cards


def cards_with(game: Game, host: Card, pile: int) -> list[Card]:
    """The cards beneath a unit, or attached to it."""
    return [card for card in cards_in(game, pile) if game.pieces[card].host == host]


def cards_on_board(game: Game) -> list[Card]:
    """A Vine Wall comes before the unit that stands on it."""
    return [card for at in SQUARES.values() for card in cards_on(game, at)[::-1] if card]


def counters_on(table: Table, card: Card) -> dict[str, int]:
    """By kind. One kind may have no name."""
    if not table.game.rules.counter_kinds:
        return {}
    held = zip(table.ledger.counters.values(), table.game.counters[card], strict=False)
    return {kind: count for kind, count in held if count}


def _cell(table: Table, square: Square) -> str:
    card = table.game.board[square]
    if not card:
        return "###" if contains(table.game.rules.blocked, square) else "."
    piece = table.game.pieces[card]
    marks = f" {life_left(table.game, card)}"
    marks += f"+{piece.cards_beneath}" if piece.cards_beneath else ""
    marks += "*" if cards_with(table.game, card, Pile.ATTACHED) else ""
    marks += "~" if piece.ground else ""
    marks += f"({n})" if (n := sum(counters_on(table, card).values())) else ""
    marks += "!" if card == table.game.rules.boss else ""
    text = table.cards[card].name[: _CELL - len(marks) - 3].rstrip() + marks
    return f"[{text}]" if piece.side == HORDE else text


def draw_board(table: Table) -> Iterator[str]:
    yield "   " + "".join(column.center(_CELL) for column in COLUMN_NAMES).rstrip()
    for row in range(ROWS, 0, -1):
        cells = (_cell(table, SQUARES[f"{column}{row}"]) for column in COLUMN_NAMES)
        yield f" {row} " + "".join(cell.center(_CELL) for cell in cells).rstrip()


def active_events(game: Game, side: Side) -> list[Card]:
    cards = reversed(cards_in(game, Pile.ACTIVE))
    return [c for c in cards if game.printed[c].is_active and game.pieces[c].side == side]


def _with_boosts(table: Table, card: Card) -> str:
    boosts = sum(counters_on(table, card).values())
    return table.name_of(card) + f" ({boosts})" * bool(boosts)


def draw_table(table: Table) -> Iterator[str]:
    """The board, and the piles below it."""
    yield from draw_board(table)
    size = table.game.size
    for side in (PLAYER, HORDE):
        label = f"{table.side_name(side).capitalize()}:".ljust(7)
        line = f" {label} magic {magic_held(table.game, side)}, draw pile {size[Pile.DRAW + side]}"
        line += f", stash {size[Pile.STASH + side]}" * bool(size[Pile.STASH + side])
        if active := [_with_boosts(table, card) for card in active_events(table.game, side)]:
            line += f", active: {' and '.join(active)}"
        if side == table.game.rules.automaton:
            yield f"{line}, reserve {size[Pile.RESERVE + side]}"
        else:
            hand = ", ".join(sorted(map(table.name_of, cards_in(table.game, Pile.HAND + side))))
            yield f"{line}, discard pile {size[Pile.DISCARD + side]}, hand: {hand or 'empty'}"
