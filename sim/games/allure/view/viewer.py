"""The view's side of the contract, and the parts of it that a set-up fixes."""

from collections.abc import Callable
from typing import Any

from sim.cardkit.viewers import FixedCells
from sim.contract import views
from sim.contract.game import Setup
from sim.games.allure.cards.facts import BODY
from sim.games.allure.cards.phrases import word_for
from sim.games.allure.engine.actions import Kind
from sim.games.allure.hexes import NAMES, PLACES
from sim.games.allure.text.notation import Notation
from sim.games.allure.view import observer
from sim.games.allure.view.observer import hex_at, observe, side_at
from sim.games.allure.view.things import Action, Card, Hex, View
from sim.games.allure.vocabulary import Stat
from sim.kernel.observation import VIEW, Observation


class AllureViewer(views.Viewer):
    view_type = View
    action_type = Action
    observe = staticmethod(observe)

    def new_observation(self, setup: Setup) -> Observation:
        cells, gold = FixedCells(observer.TABLES_END), setup.record.rules.gold_hexes
        cells.table(observer.KIND_NAMES, (kind.name.lower() for kind in Kind))
        cells.table(observer.STAT_NAMES, map(word_for, Stat))
        cells.table(observer.ABILITY_NAMES, (a.name for a in Notation(setup, setup.seat).abilities))
        hexes = [
            cells.write(Hex, hex_at(at), name=NAMES[at], column=x, height=y, is_gold=gold >> at & 1)
            for at, (x, y) in enumerate(PLACES)
        ]
        cells.write(View, VIEW, me=side_at(setup.seat), foe=side_at(1 - setup.seat), hexes=hexes)
        for slot, card in setup.cards.items():
            numbers = {part: getattr(card, part) for part in ("gold", *BODY)}
            start = cells.write(Card, name=card.name, kind=card.type.name.lower(), **numbers)
            cells.table(observer.CARDS + slot, [start])
        return cells.finish()

    def notation_of(self, setup: Setup) -> Callable[[Any], views.Notation]:
        phrase = Notation(setup, setup.seat)

        def notation_of(game: Any) -> views.Notation:
            actions = game.actions[: game.action_count]
            return lambda index: phrase(actions[index])

        return notation_of


VIEWER = AllureViewer()
