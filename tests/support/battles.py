"""Legacy's Allure: positions that are played by notation, uncompiled, and whole compiled games."""

from pathlib import Path

from playing import Playing, pairing

from sim.games.allure import ALLURE
from sim.games.allure.engine.deal import deal
from sim.games.allure.engine.machine import begin_turn, step
from sim.games.allure.engine.piles import put_on
from sim.games.allure.engine.state import occupied
from sim.games.allure.engine.units import enter
from sim.games.allure.hexes import hex_called
from sim.games.allure.text.notation import Notation
from sim.games.allure.vocabulary import Stat
from sim.kernel.structs import clone

FACTIONS = list(ALLURE.factions())
TEST_CARDS = Path(__file__).with_name("allure-cards.toml")
_POOL = ALLURE.card_pool([TEST_CARDS])


class Position:
    """Round 1, with the structures and these units, such as "E3 Swordsman, E2 Tristan".

    Markets and decks are empty. Cards that come into play later are named in `spare`.
    """

    def __init__(self, first="", second="", knobs=None, spare=(), seed=0):
        sides = [
            [unit.split(" ", 1) for unit in text.split(", ") if unit] for text in (first, second)
        ]
        variant = ALLURE.variant(None, knobs)
        variant = type(variant)(**vars(variant) | {"cards": _POOL})
        decks = [_kingdom([name for _, name in units] + list(spare)) for units in sides]
        self.setup = ALLURE.set_up(variant, *decks)
        self.game = clone(self.setup.record)
        self._notations = [Notation(self.setup, side) for side in range(2)]
        deal(self.game, seed, 0)
        self.game.turn = 1
        for side, units in enumerate(sides):
            for where, name in units:
                enter(self.game, side, self.card(side, name), hex_called(where), True)
        self.turn_to(0)

    def card(self, side, name):
        return [card.name for card in self._notations[side].cards].index(name)

    def turn_to(self, side):
        """Also lists the actions anew, as any change by hand needs."""
        self.game.seat, self.game.action_count = side, 0
        begin_turn(self.game)
        return self

    def options(self, start=""):
        game, phrase = self.game, self._notations[self.game.seat]
        phrases = map(phrase, game.actions[: game.action_count])
        return [each for each in phrases if each.startswith(start)]

    def play(self, *phrases):
        for phrase in phrases:
            assert phrase in self.options(), self.options(phrase.split()[0]) or self.options()
            step(self.game, self.game.actions[self.options().index(phrase)])
        return self

    def first(self, *phrases):
        """One turn of the first player's, whoever was to act."""
        return self.turn_to(0).play(*phrases)

    def second(self, *phrases):
        return self.turn_to(1).play(*phrases)

    def next_round(self):
        return self.first("rest").play("rest")

    def stack(self, side, pile, *names):
        """Adds to the side's `market`, `deck` or `graveyard`; the last comes on top."""
        for name in names:
            put_on(getattr(self.game.players[side], pile), self.card(side, name))
        return self.turn_to(self.game.seat)

    def give(self, side, *names):
        """Buys items and abilities, at no cost."""
        gold = self.game.players[side].gold
        for name in names:
            self.game.players[side].gold = 99
            self.stack(side, "market", name).turn_to(side).play(f"buy {name}")
        self.game.players[side].gold = gold
        return self.turn_to(0)

    def pile(self, side, pile):
        cards = getattr(self.game.players[side], pile)
        return [self._notations[side].cards[card].name for card in cards.cards[: cards.size]]

    def unit(self, where):
        at = hex_called(where)
        return self.game.units[at] if occupied(self.game) >> at & 1 else None

    def name(self, where):
        unit = self.unit(where)
        return unit and self._notations[unit.side].cards[unit.card].name

    def life(self, *hexes):
        """The health left, which is 0 on an empty hex."""
        lives = tuple(self.unit(where).life if self.unit(where) else 0 for where in hexes)
        return lives if hexes[1:] else lives[0]

    def stat(self, where, name):
        return self.unit(where).now[Stat[name.upper()]]

    def wound(self, where, life):
        """Leaves it that much health."""
        self.unit(where).life = life
        return self.turn_to(self.game.seat)

    def is_ready(self, where):
        return bool(self.game.ready >> hex_called(where) & 1)

    def die(self, where):
        return self.game.dice[hex_called(where)]

    def moves(self, where):
        return {option.split()[-1] for option in self.options(f"move {where} ")}

    @property
    def gold(self):
        return tuple(player.gold for player in self.game.players)

    @property
    def outcome(self):
        return ALLURE.outcomes[self.game.outcome - 1] if self.game.outcome else None


def _kingdom(names):
    heroes = [name for name in names if _POOL.find(name).type.name == "HERO"] or ["Tristan"]
    others = [name for name in names if _POOL.find(name).type.name not in ("HERO", "TOKEN")]
    return ALLURE.build_deck("Arengard", [heroes[0], *others], _POOL)


def match(first="Arengard", second="Gath", policy="random", knobs=None, other=None, **options):
    variant = ALLURE.variant(None, knobs, options.pop("card_files", ()))
    return pairing(ALLURE, variant, first, second, policy, other, **options)


class Battle(Playing):
    def __init__(self, *args, of=None, index=0, **kwargs):
        super().__init__(of or match(*args, **kwargs), index)
