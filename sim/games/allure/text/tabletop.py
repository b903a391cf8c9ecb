"""The map and the piles as a scene holds them."""

import functools

from sim.contract.game import Setup
from sim.contract.scenes import SHARED, Area, Board, Cell, Number, Piece, Tabletop, Zone
from sim.games.allure.cards.facts import Card
from sim.games.allure.engine.state import Game, Pile, Side, is_structure, occupied
from sim.games.allure.hexes import HEXES, NAMES, NOWHERE, PLACES, ZONES, Hex
from sim.games.allure.setups import cards_of
from sim.games.allure.text.card_notes import CardNotes, keywords_of, shorthand
from sim.games.allure.text.words import keyword_name
from sim.games.allure.vocabulary import FIRST_KEYWORD, STATS, Stat, Type
from sim.kernel.primitives import each_bit

SIDES = ("First", "Second")
_LEGEND = "Tinted: the starting zones. $: a gold hex and its die. Striped: exhausted."


def card_key(side: Side, card: int) -> int:
    """Of a card that is not on the map. Copies share it; a unit has its serial."""
    return -(1 + side + 2 * card)


class Painter:
    def __init__(self, setup: Setup) -> None:
        self._cards = [cards_of(setup, side) for side in range(2)]
        self._notes = CardNotes(setup)
        self._printed = functools.cache(self._as_printed)

    def tabletop(self, game: Game) -> Tabletop:
        cells = tuple(_cell(game, at) for at in range(HEXES))
        units = tuple(self._unit(game, at) for at in each_bit(occupied(game)))
        areas = self._area(game, 1), self._area(game, 0)
        return Tabletop(areas, Board("hex", cells, units, _LEGEND))

    def _as_printed(self, side: Side, number: int) -> Piece:
        card = self._cards[side][number]
        numbers = [Number("gold", card.gold, "cost")]
        numbers += _body(card.power, card.range, card.movement)
        numbers += [Number("slots", card.slots)] * bool(card.slots)
        piece = Piece(card_key(side, number), card.name, side, tuple(numbers), card.health)
        notes = self._notes.of_card(side, number)
        return piece._replace(tags=keywords_of(card), text=_text(card), notes=notes)

    def _unit(self, game: Game, at: Hex) -> Piece:
        unit = game.units[at]
        now, card = unit.now, self._cards[unit.side][unit.card]
        numbers = _body(now[Stat.POWER], now[Stat.RANGE], now[Stat.MOVEMENT])
        numbers += [Number("Shield", now[Stat.SHIELD], "shield")] * bool(now[Stat.SHIELD])
        numbers += [Number(f"mana (of {now[Stat.MANA]})", unit.mana)] * bool(now[Stat.MANA])
        tags = (
            keyword_name(Stat(stat), now[stat])
            for stat in range(FIRST_KEYWORD, STATS)
            if now[stat] and stat != Stat.SHIELD
        )
        return Piece(
            unit.serial,
            card.name,
            unit.side,
            tuple(numbers),
            now[Stat.HEALTH],
            now[Stat.HEALTH] - unit.life,
            NAMES[at],
            "structure" if is_structure(unit) else "leader" if card.type == Type.HERO else "",
            not game.ready >> at & 1,
            tuple(tags),
            _text(card),
            self._notes.of_unit(game, unit),
        )

    def _area(self, game: Game, side: Side) -> Area:
        player = game.players[side]

        def pieces(pile: Pile) -> tuple[Piece, ...]:
            return tuple(self._printed(side, pile.cards[place]) for place in range(pile.size))

        counters = [Number("gold", player.gold)]
        if game.turn and player.hero == NOWHERE:
            counters.append(Number("the hero may return in round", player.hero_due))
        zones = [
            Zone("market", pieces(player.market)),
            *[Zone("the hero holds", pieces(player.held))] * bool(player.held.size),
            Zone("deck", (), player.deck.size, True),
            Zone("graveyard", pieces(player.graveyard)[::-1], 0, True),
        ]
        return Area(f"{SIDES[side]} player", side, tuple(counters), tuple(zones))


def _cell(game: Game, at: Hex) -> Cell:
    column, half_hexes = PLACES[at]
    side = next((side for side in range(2) if ZONES[side] >> at & 1), SHARED)
    prize = f"${game.dice[at] or ''}" * (game.rules.gold_hexes >> at & 1)
    return Cell(NAMES[at], column, half_hexes / 2, side, prize)


def _body(power: int, reach: int, movement: int) -> list[Number]:
    numbers = [
        Number("power", power, "ranged" if reach else "melee"),
        Number("range", reach),
        Number("movement", movement),
    ]
    return [number for number in numbers if number.value]


def _text(card: Card) -> str:
    return f"{card.type.name.capitalize()}. {shorthand(card)}".strip()
