"""The view's side of the contract, and the texts that a set-up fixes."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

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
from sim.kernel.observation import Observation, new_text


class EternalViewer(Viewer):
    view_type = View
    action_type = Action
    observe = staticmethod(observer.observe)

    def new_observation(self, setup: Setup) -> Observation:
        observation = Observation()
        observation.used = observer.TABLES_END
        tables = {
            observer.NO_WORD: [""],
            observer.KINDS: list(map(word_of, Kind)),
            observer.TYPES: list(map(word_of, CardType)),
            observer.EFFECTS: list(map(word_of, Effect)),
            observer.INFLUENCES: list(map(word_of, Influence)),
            observer.SIDES: ["you", "eremot"],
            observer.NAMES: ["", *(card.name for card in setup.cards.values())],
        }
        for start, words in tables.items():
            for place, word in enumerate(words, start):
                observation.cells[place] = new_text(observation, word)
        observation.fixed = observation.used
        return observation

    def notation_of(self, setup: Setup) -> Callable[[Any], Notation]:
        return functools.partial(_notation, dict(setup.cards))


def _notation(designs: dict[int, CardFacts], game: Any) -> Notation:
    """It keeps the position without its luck, and finds the words only if they are asked for."""
    state = bytearray(ctypes.string_at(ctypes.addressof(game), POSITION_BYTES))
    for key in (getattr(Game, field) for field in ("luck", "policy_key")):
        state[key.offset : key.offset + key.size] = bytes(key.size)
    actions = game.actions[: game.action_count]

    @functools.cache
    def words() -> list[str]:
        copy: Any = Game()
        ctypes.memmove(ctypes.addressof(copy), bytes(state), len(state))
        copy.actions[: len(actions)] = actions
        return phrases(Table(copy, designs))

    return lambda place: words()[place]


VIEWER = EternalViewer()
