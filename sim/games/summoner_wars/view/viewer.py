"""The view's side of the contract, and the parts of it that a set-up fixes."""

import ctypes
import functools
import threading
from collections.abc import Callable, Mapping
from typing import Any

from sim.cardkit.viewers import FixedCells, lazy_notation
from sim.contract.game import Setup
from sim.contract.views import Notation, Viewer
from sim.games.summoner_wars.abilities.vocabulary import Rank, Verb
from sim.games.summoner_wars.board import SQUARE_NAMES, column_of, contains, row_of
from sim.games.summoner_wars.engine.actions import Kind
from sim.games.summoner_wars.engine.hidden_cards import determinize_for_decision
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import (
    PHASES_CALLED,
    SECOND_PHASES_CALLED,
    Game,
    Phase,
    is_duel,
)
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.notation import phrase_of
from sim.games.summoner_wars.view import observer
from sim.games.summoner_wars.view.things import Action, Card, Square, View
from sim.kernel.jit import compiled
from sim.kernel.observation import VIEW, Observation
from sim.kernel.switches import switched_on

_RULES, _END = (getattr(Game, field).offset for field in ("rules", "action_count"))
_scratch = threading.local()
_determinize_second = switched_on(determinize_for_decision)
_RENAMED = {Kind.BUILD_WALL: "play", Kind.BUILD_MAGIC: "build"}  # as the notation has them


class SummonerWarsViewer(Viewer):
    view_type = View
    action_type = Action
    observe = staticmethod(observer.observe)

    def new_observation(self, setup: Setup) -> Observation:
        cells = FixedCells(observer.TABLES_END)
        called = SECOND_PHASES_CALLED if setup.record.rules.is_second else PHASES_CALLED
        phases = {moment: name for name, moments in called.items() for moment in moments}
        cells.table(observer.WORDS, (_RENAMED.get(kind, kind.name.lower()) for kind in Kind))
        cells.table(observer.PHASES, (phases.get(phase, "") for phase in Phase))
        cells.table(observer.VERBS, ("" if v == Verb.END else v.name.lower() for v in Verb))
        squares = [_write_square(cells, square, setup) for square in SQUARE_NAMES]
        cells.write(View, VIEW, me=observer.ME, foe=observer.FOE, squares=squares)
        cells.write(View, VIEW, is_duel=is_duel(setup.record))
        printed: dict[tuple[str, int, bool], int] = {}
        for slot, facts in setup.cards.items():
            key = facts.full_name, setup.record.printed[slot].owner, slot == setup.record.rules.boss
            printed[key] = printed.get(key) or _new_card(cells, setup, slot)
            cells.table(observer.AS_PRINTED + slot, [printed[key]])
            cells.table(observer.IN_PLAY + slot, [_new_card(cells, setup, slot)])
        return cells.finish()

    def notation_of(self, setup: Setup) -> Callable[[Any], Notation]:
        return functools.partial(_notation, setup.cards)


def _write_square(cells: FixedCells, square: int, setup: Setup) -> int:
    seat, is_blocked = setup.seat, contains(setup.record.rules.blocked, square)
    rows = {"row": row_of(square) + 1, "my_row": row_of(square_seen_by(seat, square)) + 1}
    start, column = observer.square_at(square), column_of(square) + 1
    return cells.write(
        Square, start, name=SQUARE_NAMES[square], column=column, is_blocked=is_blocked, **rows
    )


def _new_card(cells: FixedCells, setup: Setup, slot: int) -> int:
    facts, printed = setup.cards[slot], setup.record.printed[slot]
    return cells.write(
        Card,
        name=facts.name,
        faction=facts.faction,
        kind=Rank(printed.rank).name.lower(),
        ability=facts.ability,
        attack=printed.attack,
        life=printed.life,
        cost=printed.cost,
        is_ranged=printed.ranged,
        is_unit=facts.is_unit,
        is_mine=printed.owner == setup.seat,
        life_left=printed.life,
        is_boss=slot == setup.record.rules.boss,
        beneath=(),
        attached=(),
    )


def _notation(cards: Mapping[int, Any], game: Any) -> Notation:
    """A move's path takes the engine to find, so this keeps a determinized game, less its keys."""
    if not hasattr(_scratch, "game"):
        _scratch.game = Game()
    copy, actions = _scratch.game, game.actions[: game.action_count]
    target, source = (ctypes.addressof(each) + _RULES for each in (copy, game))
    ctypes.memmove(target, source, _END - _RULES)
    compiled(_determinize_second if game.rules.is_second else determinize_for_decision)(copy, game)
    copy.policy_key = copy.dice_key = 0

    def read(kept: Game) -> Notation:
        table = Table(kept, cards)
        return lambda place: str(phrase_of(table, actions[place]))

    return lazy_notation(Game, ctypes.string_at(ctypes.addressof(copy), _END), read)


class _SecondViewer(SummonerWarsViewer):
    observe = staticmethod(switched_on(observer.observe))


VIEWER, SECOND_VIEWER = SummonerWarsViewer(), _SecondViewer()
