"""The view's side of the contract, and the texts that a set-up fixes."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

from sim.cardkit.viewers import FixedCells, lazy_notation
from sim.contract.game import Setup
from sim.contract.views import Notation, Viewer
from sim.games.eternal.engine.actions import Kind
from sim.games.eternal.engine.state import POSITION_BYTES, Game
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.table import Table
from sim.games.eternal.text.notation import phrases
from sim.games.eternal.view import observer
from sim.games.eternal.view.things import Action, View
from sim.games.eternal.vocabulary import CardType, Effect, Influence, word_of
from sim.kernel.observation import Observation


class EternalViewer(Viewer):
    view_type = View
    action_type = Action
    observe = staticmethod(observer.observe)

    def new_observation(self, setup: Setup) -> Observation:
        cells = FixedCells(observer.TABLES_END)
        cells.table(observer.NO_WORD, [""])
        cells.table(observer.KINDS, map(word_of, Kind))
        cells.table(observer.TYPES, map(word_of, CardType))
        cells.table(observer.EFFECTS, map(word_of, Effect))
        cells.table(observer.INFLUENCES, map(word_of, Influence))
        cells.table(observer.SIDES, ["you", "eremot"])
        cells.table(observer.NAMES, ["", *(card.name for card in setup.cards.values())])
        return cells.finish()

    def notation_of(self, setup: Setup) -> Callable[[Any], Notation]:
        return functools.partial(_notation, dict(setup.cards))


def _notation(designs: dict[int, CardFacts], game: Any) -> Notation:
    """It keeps the position without its luck, and the actions, which follow it in the record."""
    size = POSITION_BYTES + game.action_count * ctypes.sizeof(ctypes.c_int64)
    state = bytearray(ctypes.string_at(ctypes.addressof(game), size))
    for key in (getattr(Game, field) for field in ("luck", "policy_key")):
        state[key.offset : key.offset + key.size] = bytes(key.size)
    return lazy_notation(Game, state, lambda copy: phrases(Table(copy, designs)).__getitem__)


VIEWER = EternalViewer()
