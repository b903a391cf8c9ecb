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
from sim.games.allure.view import looking
from sim.games.allure.view.looking import CardCell, HexCell, ViewCell, hex_at, look, side_at
from sim.games.allure.view.things import Action, View
from sim.games.allure.vocabulary import Stat
from sim.kernel.observation import VIEW, Sight, append, link, new_list, new_text, take_cells


class AllureViewer(views.Viewer):
    view_type = View
    action_type = Action
    look = staticmethod(look)

    def new_sight(self, setup: Setup) -> Sight:
        sight = Sight()
        sight.used, cells = looking.TABLES_END, sight.cells
        text = functools.cache(functools.partial(new_text, sight))
        link(sight, VIEW + ViewCell.ME, side_at(setup.seat))
        link(sight, VIEW + ViewCell.FOE, side_at(1 - setup.seat))
        names = {
            looking.KIND_NAMES: [kind.name.lower() for kind in Kind],
            looking.STAT_NAMES: list(map(word_for, Stat)),
            looking.ABILITY_NAMES: [each.name for each in Notation(setup, setup.seat).abilities],
        }
        for start, words in names.items():
            for cell, word in enumerate(words, start):
                cells[cell] = text(word)
        hexes = new_list(sight, VIEW + ViewCell.HEXES, len(NAMES))
        for at, (name, (column, height)) in enumerate(zip(NAMES, PLACES, strict=True)):
            start = hex_at(at)
            append(sight, hexes, start)
            link(sight, start + HexCell.NAME, text(name))
            cells[start + HexCell.COLUMN], cells[start + HexCell.HEIGHT] = column, height
            cells[start + HexCell.IS_GOLD] = setup.record.rules.gold_hexes >> at & 1
        for slot, card in setup.cards.items():
            start = cells[looking.CARDS + slot] = take_cells(sight, len(CardCell))
            link(sight, start + CardCell.NAME, text(card.name))
            link(sight, start + CardCell.KIND, text(card.type.name.lower()))
            for part in ("gold", *BODY):
                cells[start + CardCell[part.upper()]] = getattr(card, part)
        sight.fixed = sight.used
        return sight

    def notary(self, setup: Setup) -> Callable[[Any], views.Notation]:
        phrase = Notation(setup, setup.seat)

        def notation_of(game: Any) -> views.Notation:
            actions = game.actions[: game.action_count]
            return lambda index: phrase(actions[index])

        return notation_of


VIEWER = AllureViewer()
