"""The table as a scene holds it. The forge deck is a count, and your deck has no order."""

import functools
from collections.abc import Iterable

from sim.contract.scenes import SHARED, Area, Number, Piece, Tabletop
from sim.contract.scenes import Zone as Shown
from sim.games.eternal.engine.state import EREMOT, YOU, Card, Side, Zone
from sim.games.eternal.table import Table
from sim.games.eternal.text.card_notes import card_notes
from sim.games.eternal.text.words import effect_text, title_of
from sim.games.eternal.vocabulary import Influence, Skill, words_in

_FOR_SALE = (Zone.ROW, Zone.SEEK_POWERS, Zone.MERCENARIES)


class Painter:
    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        self._text = functools.cache(self._text_of)
        self._pieces: dict[tuple[Card, Side, bytes], Piece] = {}

    def tabletop(self) -> Tabletop:
        game = self._game
        level = Number(f"level (you lose at {game.rules.losing_level})", game.level)
        eremot = Area("Eremot", EREMOT, (self._health(EREMOT), level), self._in_play(EREMOT))
        supply = (
            self._spread("row", self._table.cards_in(Zone.ROW), SHARED),
            Shown("forge deck", (), game.sizes[Zone.FORGE], True),
            self._pile("on the Throne", Zone.SEEK_POWERS, SHARED),
            self._pile("mercenaries", Zone.MERCENARIES, SHARED),
            self._pile("banished", Zone.BANISHED, SHARED),
        )
        power = Number("power", game.players[YOU].power)
        counters = self._health(YOU), power, Number("Warp tokens", game.warp_tokens)
        yours = (
            *self._in_play(YOU),
            self._spread("hand", self._table.cards_in(Zone.HAND), YOU),
            self._pile("deck", Zone.DECK, YOU),
            self._pile("discard", Zone.DISCARD, YOU),
        )
        forge = Area("The forge", SHARED, (), supply)
        return Tabletop((eremot, forge, Area("You", YOU, counters, yours)))

    def _health(self, side: Side) -> Number:
        return Number("health", self._game.players[side].health)

    def _in_play(self, side: Side) -> tuple[Shown, ...]:
        cards = self._table.cards_in(Zone.PLAY + side)
        attackers = [card for card in cards if self._game.pieces[card].is_attacker]
        others = self._spread("in play", (card for card in cards if card not in attackers), side)
        return (self._spread("attacking", attackers, side), others) if attackers else (others,)

    def _spread(self, name: str, cards: Iterable[Card], side: Side) -> Shown:
        return Shown(name, tuple(self._piece(card, side) for card in cards))

    def _pile(self, name: str, zone: Zone, side: Side) -> Shown:
        cards = sorted(self._table.cards_in(zone), key=lambda c: (self._table.name_of(c), c))
        return self._spread(name, cards, side)._replace(is_pile=True)

    def _piece(self, card: Card, side: Side) -> Piece:
        if (state := (card, side, bytes(self._game.pieces[card]))) not in self._pieces:
            self._pieces[state] = self._painted(card, side)
        return self._pieces[state]

    def _painted(self, card: Card, side: Side) -> Piece:
        piece, facts = self._game.pieces[card], self._table.facts_of(card)
        is_for_sale = piece.zone in _FOR_SALE
        numbers = [Number("cost", facts.cost, "cost")] * is_for_sale
        numbers += [Number("strength", piece.strength, "melee")] * facts.is_unit
        numbers += [Number("Defense", piece.defense, "shield")] * bool(piece.defense)
        words = [*words_in(Influence, piece.influence), *words_in(Skill, piece.skills)]
        tags = [*map(title_of, words), *["Warp"] * (facts.warp and piece.zone == Zone.ROW)]
        return Piece(
            card,
            facts.name,
            side,
            tuple(numbers),
            role="structure" if facts.type == "relic" else "",
            tags=tuple(tags),
            text=self._text(piece.design),
            notes=card_notes(self._table, card, side),
        )

    def _text_of(self, design: int) -> str:
        facts, rules = self._table.designs[design], self._game.rules
        return f"{facts.type.capitalize()}. {effect_text(facts, rules.power_threshold)}".strip()
