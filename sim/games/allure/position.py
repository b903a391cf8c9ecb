"""A game in mid-play, built by hand and played by notation, without compiling anything."""

from sim.core.contract import Setup
from sim.core.names import Names
from sim.core.structs import clone
from sim.games.allure.engine.dealing import deal
from sim.games.allure.engine.machine import begin_turn, step
from sim.games.allure.engine.piles import put_on
from sim.games.allure.engine.state import Card, Game, Pile, Side, Unit, occupied
from sim.games.allure.engine.units import enter
from sim.games.allure.hexes import hex_called
from sim.games.allure.text.notation import Notation


class Position:
    """It starts before the picks. After `skip_set_up` it is round 1, with structures alone."""

    def __init__(self, setup: Setup, seed: int = 0) -> None:
        self.setup = setup
        self.game: Game = clone(setup.record)
        self._notations = [Notation(setup, side) for side in range(2)]
        deal(self.game, seed, 0)

    def skip_set_up(self) -> None:
        self.game.turn = 1
        self.turn_to(0)

    def turn_to(self, side: Side) -> None:
        """Also lists the actions anew, as any change by hand needs."""
        self.game.seat, self.game.action_count = side, 0
        begin_turn(self.game)

    def card(self, side: Side, name: str) -> Card:
        numbers = {card.name: number for number, card in enumerate(self._notations[side].cards)}
        return Names("card", numbers).find(name)

    def put(self, side: Side, name: str, where: str, is_ready: bool = True) -> Unit:
        enter(self.game, side, self.card(side, name), hex_called(where), is_ready)
        self.turn_to(self.game.seat)
        return self.game.units[hex_called(where)]

    def stack(self, side: Side, pile: str, *names: str) -> None:
        """Adds to the side's `market`, `deck` or `graveyard`; the last comes on top."""
        for name in names:
            put_on(getattr(self.game.players[side], pile), self.card(side, name))
        self.turn_to(self.game.seat)

    def names_in(self, side: Side, pile: str) -> list[str]:
        cards: Pile = getattr(self.game.players[side], pile)
        return [self._notations[side].cards[cards.cards[n]].name for n in range(cards.size)]

    def unit(self, where: str) -> Unit | None:
        at = hex_called(where)
        return self.game.units[at] if occupied(self.game) >> at & 1 else None

    def is_ready(self, where: str) -> bool:
        return bool(self.game.ready >> hex_called(where) & 1)

    def options(self) -> list[str]:
        game = self.game
        return [self._notations[game.seat](game.actions[n]) for n in range(game.action_count)]

    def play(self, *phrases: str) -> None:
        for phrase in phrases:
            legal = Names("action", dict(zip(self.options(), self.game.actions, strict=False)))
            step(self.game, legal.find(phrase))
