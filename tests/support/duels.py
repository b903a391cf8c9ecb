"""Duels from the start, and from a position with written actions for both sides."""

import re

from playing import Playing, pairing

from sim.games.summoner_wars import DUEL
from sim.games.summoner_wars.board import SQUARE_NAMES, SQUARES
from sim.games.summoner_wars.engine.places import lift, put_on_pile
from sim.games.summoner_wars.engine.state import BOTTOM, NOBODY, TOP, Die, Phase, Pile
from sim.games.summoner_wars.table import Slot, Table, lay_table, stock
from sim.games.summoner_wars.text.board_text import cards_in
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.notation import parse, phrase_of
from sim.games.summoner_wars.text.written_actions import Follower

PRESETS = list(DUEL.presets)
PILES = {"hand": Pile.HAND, "draw": Pile.DRAW, "magic": Pile.MAGIC, "discard": Pile.DISCARD}


def duel(
    first="Shadow Elves", second="Tundra Orcs", policy="random", knobs=None, rules=None, other=None
):
    return pairing(DUEL, DUEL.variant(rules, knobs), first, second, policy, other)


class Bout(Playing):
    def __init__(self, *args, index=0, **kwargs):
        super().__init__(duel(*args, **kwargs), index)
        self.table = Table(self.game, self.setup.cards)

    def phrases(self):
        return [str(phrase_of(self.table, action)) for action in self.actions()]

    def play_until(self, turn, side, phase):
        while (self.game.turn, self.game.active, self.game.phase) != (turn, side, phase):
            assert not self.game.outcome
            self.step()

    def names(self, pile, side):
        return [self.table.cards[card].name for card in cards_in(self.game, pile + side)]

    def board(self, side):
        """`c1 Selundar, d4 Hydrake 2`: squares, cards and wounds."""
        pieces = ((self.game.pieces[card], facts) for card, facts in self.table.cards.items())
        return ", ".join(
            sorted(
                f"{SQUARE_NAMES[piece.square]} {facts.name} {piece.wounds or ''}".strip()
                for piece, facts in pieces
                if piece.pile == Pile.BOARD and piece.side == side
            )
        )


class Position(Bout):
    """At the start of a turn, with no draw. Piles are `hand=([bottom's], [top's])`, top first."""

    def __init__(
        self,
        bottom,
        top,
        *,
        starts=BOTTOM,
        rules="classic",
        knobs=None,
        attack=(),
        ability=(),
        **piles,
    ):
        variant = DUEL.variant(rules, {"opening_handicap": False, "hand_size": 0} | (knobs or {}))
        slots, wounds, piled = [], {}, []
        for side, entries in ((BOTTOM, bottom), (TOP, top)):
            parts = [
                re.fullmatch(r"(\w\d) (.+?)(?: (\d+))?", e).groups() for e in entries.split(", ")
            ]
            faction = variant.cards.factions.find(variant.cards.find_card(parts[0][1]).faction)
            for square, name, hurt in parts:
                card = variant.cards.find_card(name, faction)
                slots.append(Slot(card, side, Pile.NOWHERE, SQUARES[square]))
                wounds[len(slots)] = int(hurt or 0)
            for key, names in piles.items():
                for name in reversed(names[side]):
                    slots.append(Slot(variant.cards.find_card(name, faction), side, Pile.GONE))
                    piled.append((len(slots), PILES[key] + side))
            slots += [Slot(wall, side, Pile.RESERVE + side) for wall in stock(variant, faction)]
        self.type, self.variant = DUEL, variant
        self.table = lay_table(variant, slots, NOBODY)
        game = self.game = self.table.game
        self.deal(0)
        for card, hurt in wounds.items():
            game.pieces[card].wounds = hurt
        for card, pile in piled:
            lift(game, card)
            put_on_pile(game, card, pile)
        for die, faces in ((Die.ATTACK, attack), (Die.ABILITY, ability)):
            game.forced[die].count = len(faces) + 40
            game.forced[die].faces[: len(faces) + 40] = [*faces, *[1] * 40]
        game.phase, game.active, game.turn = Phase.BETWEEN_TURNS, 1 - starts, starts
        self.asked = []

    def play(self, *actions, turns=1):
        """Through so many players' turns. `asked` gets each written action with who took it."""
        narrator, follower = Narrator(self.table), Follower(self.table, list(map(parse, actions)))
        while not self.game.outcome:
            action, phrase = follower.next_action()
            if action:
                self.asked.append((self.game.seat, str(phrase or phrase_of(self.table, action))))
            narrator.play(action, phrase)
            turns -= self.game.phase == Phase.BETWEEN_TURNS
            if not turns:
                break
        follower.finish()
        self.text = "\n".join(narrator.take_lines())
        return self
