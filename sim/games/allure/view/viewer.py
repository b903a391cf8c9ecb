"""The view's side of the contract, and the parts of it that a set-up fixes."""

import functools
from collections.abc import Callable
from typing import Any

from sim.contract import views
from sim.contract.game import Setup
from sim.games.allure.cards.facts import BODY
from sim.games.allure.cards.phrases import word_for
from sim.games.allure.engine.actions import Kind
from sim.games.allure.hexes import NAMES, PLACES
from sim.games.allure.text.notation import Notation
from sim.games.allure.view import observer
from sim.games.allure.view.observer import CardCell, HexCell, ViewCell, hex_at, observe, side_at
from sim.games.allure.view.things import Action, View
from sim.games.allure.vocabulary import Stat
from sim.kernel.observation import VIEW, Observation, append, link, new_list, new_text, take_cells


class AllureViewer(views.Viewer):
    view_type = View
    action_type = Action
    observe = staticmethod(observe)

    def new_observation(self, setup: Setup) -> Observation:
        observation = Observation()
        observation.used, cells = observer.TABLES_END, observation.cells
        text = functools.cache(functools.partial(new_text, observation))
        link(observation, VIEW + ViewCell.ME, side_at(setup.seat))
        link(observation, VIEW + ViewCell.FOE, side_at(1 - setup.seat))
        names = {
            observer.KIND_NAMES: [kind.name.lower() for kind in Kind],
            observer.STAT_NAMES: list(map(word_for, Stat)),
            observer.ABILITY_NAMES: [each.name for each in Notation(setup, setup.seat).abilities],
        }
        for start, words in names.items():
            for cell, word in enumerate(words, start):
                cells[cell] = text(word)
        hexes = new_list(observation, VIEW + ViewCell.HEXES, len(NAMES))
        for at, (name, (column, height)) in enumerate(zip(NAMES, PLACES, strict=True)):
            start = hex_at(at)
            append(observation, hexes, start)
            link(observation, start + HexCell.NAME, text(name))
            cells[start + HexCell.COLUMN], cells[start + HexCell.HEIGHT] = column, height
            cells[start + HexCell.IS_GOLD] = setup.record.rules.gold_hexes >> at & 1
        for slot, card in setup.cards.items():
            start = cells[observer.CARDS + slot] = take_cells(observation, len(CardCell))
            link(observation, start + CardCell.NAME, text(card.name))
            link(observation, start + CardCell.KIND, text(card.type.name.lower()))
            for part in ("gold", *BODY):
                cells[start + CardCell[part.upper()]] = getattr(card, part)
        observation.fixed = observation.used
        return observation

    def notation_of(self, setup: Setup) -> Callable[[Any], views.Notation]:
        phrase = Notation(setup, setup.seat)

        def notation_of(game: Any) -> views.Notation:
            actions = game.actions[: game.action_count]
            return lambda index: phrase(actions[index])

        return notation_of


VIEWER = AllureViewer()
