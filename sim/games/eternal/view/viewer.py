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
from sim.games.eternal.view import looking
from sim.games.eternal.view.things import Action, View
from sim.games.eternal.vocabulary import CardType, Effect, Influence, word_of
from sim.kernel.observation import Sight, new_text


class EternalViewer(Viewer):
    view_type = View
    action_type = Action
    look = staticmethod(looking.look)

    def new_sight(self, setup: Setup) -> Sight:
        sight = Sight()
        sight.used = looking.TABLES_END
        tables = {
            looking.NO_WORD: [""],
            looking.KINDS: list(map(word_of, Kind)),
            looking.TYPES: list(map(word_of, CardType)),
            looking.EFFECTS: list(map(word_of, Effect)),
            looking.INFLUENCES: list(map(word_of, Influence)),
            looking.SIDES: ["you", "eremot"],
            looking.NAMES: ["", *(card.name for card in setup.cards.values())],
        }
        for start, words in tables.items():
            for place, word in enumerate(words, start):
                sight.cells[place] = new_text(sight, word)
        sight.fixed = sight.used
        return sight

    def notary(self, setup: Setup) -> Callable[[Any], Notation]:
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
