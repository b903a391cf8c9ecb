"""Words for a decision's actions, worked out only when a policy asks for them."""

import ctypes
import functools
import threading
from collections.abc import Callable
from typing import Any

from sim.contract.views import Notation
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.hidden_cards import determinize_for_decision
from sim.games.summoner_wars.engine.state import Card, Game
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.notation import phrase_of

_RULES_START, _RULES_END = (getattr(Game, field).offset for field in ("rules", "seat"))
_scratch = threading.local()


class NotationSource:
    """A move's path takes the engine to find, so a notation keeps a determinized game."""

    def __init__(self, new_table: Callable[[], Table]) -> None:
        self._new_table = new_table

    @functools.cached_property
    def _names(self) -> tuple[dict[Card, CardFacts], list[str]]:
        table = self._new_table()
        return table.cards, table.labels

    def __call__(self, game: Any) -> Notation:
        state, seat, actions = _sampled(game), game.seat, game.actions[: game.action_count]
        tables: list[Table] = []

        def notation(index: int) -> str:
            if not tables:
                copy: Any = Game()
                ctypes.memmove(ctypes.addressof(copy), state, len(state))
                copy.seat = seat
                tables.append(Table(copy, *self._names))
            return str(phrase_of(tables[0], actions[index]))

        return notation


def _sampled(game: Any) -> bytes:
    """The state and the rules, with the unseen cards dealt anew and no key to the dice."""
    if not hasattr(_scratch, "game"):
        from sim.kernel.jit import compiled  # listing the policies must not wait for numba

        _scratch.game, _scratch.determinize = Game(), compiled(determinize_for_decision)
    copy = _scratch.game
    target, source = (ctypes.addressof(each) + _RULES_START for each in (copy, game))
    ctypes.memmove(target, source, _RULES_END - _RULES_START)
    _scratch.determinize(copy, game)
    copy.policy_key = copy.dice_key = 0
    return ctypes.string_at(ctypes.addressof(copy), _RULES_END)
