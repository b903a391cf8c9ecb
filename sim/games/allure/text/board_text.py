"""The map as text, with the first player's end at the bottom."""

from collections.abc import Iterator, Sequence

from sim.games.allure.cards.facts import Card
from sim.games.allure.engine.state import Game, Pile, Side, occupied
from sim.games.allure.hexes import COLUMNS, NAMES, NOWHERE, PLACES, Hex
from sim.games.allure.vocabulary import Stat
from sim.kernel.primitives import each_bit

Cards = Sequence[Sequence[Card]]  # by side
SIDES = ("First", "Second")
LEGEND = (
    "A unit shows its name and the health left, with any Shield after a +. The first player's are",
    "in capitals and start at the bottom. $3 is a gold hex and its die.",
)
_WIDTH = 10
_LETTERS = 5


def _short_name(name: str) -> str:
    *first, last = name.split()
    return (first[0][:2] + last.capitalize() if first else last)[:_LETTERS]


def _cell(game: Game, cards: Cards, at: Hex) -> str:
    gold = f"${game.dice[at] or ''}" * (game.rules.gold_hexes >> at & 1)
    if not occupied(game) >> at & 1:
        return f"{NAMES[at].lower()} {gold}" if gold else f".{NAMES[at].lower()}"
    unit = game.units[at]
    name, shield = _short_name(cards[unit.side][unit.card].name), unit.now[Stat.SHIELD]
    name = name.lower() if unit.side else name.upper()
    return f"{name} {unit.life}" + f"+{shield}" * bool(shield) + gold


def draw_map(game: Game, cards: Cards) -> Iterator[str]:
    cells = {PLACES[at]: _cell(game, cards, at) for at in each_bit((1 << NOWHERE) - 1)}
    for y in sorted({y for _, y in PLACES}, reverse=True):
        row = (cells.get((column, y), "").center(_WIDTH) for column in range(len(COLUMNS)))
        yield "".join(row).rstrip()


def describe_side(game: Game, cards: Cards, side: Side) -> Iterator[str]:
    player = game.players[side]

    def listed(pile: Pile, has_prices: bool = False) -> str:
        held = (cards[side][pile.cards[place]] for place in range(pile.size))
        return ", ".join(card.name + f" ({card.gold})" * has_prices for card in held)

    market = listed(player.market, has_prices=True) or "empty"
    yield f"{SIDES[side]}: {player.gold} gold, {player.deck.size} in the deck. Market: {market}."
    for title, pile in (("Holds", player.held), ("Graveyard", player.graveyard)):
        if pile.size:
            yield f"  {title}: {listed(pile)}."
