"""The view's side of the contract, and the parts of it that a set-up fixes."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sim.contract.game import Setup
from sim.contract.views import Notation, Viewer
from sim.games.summoner_wars.abilities.vocabulary import Rank, Verb
from sim.games.summoner_wars.board import SQUARE_NAMES, column_of, row_of
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import Phase, is_duel
from sim.games.summoner_wars.view import places
from sim.games.summoner_wars.view.notation import NotationSource
from sim.games.summoner_wars.view.observer import observe, square_at
from sim.games.summoner_wars.view.places import CardCell, SquareCell, ViewCell, Word
from sim.games.summoner_wars.view.things import Action, View
from sim.kernel.observation import VIEW, Observation, append, link, new_list, new_text, take_cells

Texts = Callable[[str], int]
# The engine's moments within and between the phases go by the rulebook's names.
_PHASES = {
    "setup": "SETUP",
    "draw": "BETWEEN_TURNS START DRAW",
    "summon": "SUMMON",
    "events": "EVENTS",
    "move": "MOVE_STARTS MOVE MOVE_ENDS HORDE_MOVE HORDE_ENTER",
    "attack": "ATTACK_STARTS ATTACK AFTER_ATTACKS ATTACK_ENDS HORDE_ATTACK",
    "build": "BUILD_MAGIC",
    "end": "END HAND_OVER",
}


class SummonerWarsViewer(Viewer):
    view_type = View
    action_type = Action
    observe = staticmethod(observe)

    def new_observation(self, setup: Setup) -> Observation:
        observation = Observation()
        observation.used = places.TABLES_END
        text = functools.cache(functools.partial(new_text, observation))
        link(observation, VIEW + ViewCell.ME, places.ME)
        link(observation, VIEW + ViewCell.FOE, places.FOE)
        observation.cells[VIEW + ViewCell.IS_DUEL] = is_duel(setup.record)
        _write_words(observation, text)
        _write_squares(observation, text, setup.seat)
        printed: dict[tuple[str, int], int] = {}
        for slot, facts in setup.cards.items():
            key = facts.full_name, setup.record.printed[slot].owner
            if key not in printed:
                printed[key] = _new_card(observation, text, setup, slot)
            observation.cells[places.AS_PRINTED + slot] = printed[key]
            observation.cells[places.IN_PLAY + slot] = _new_card(observation, text, setup, slot)
        observation.fixed = observation.used
        return observation

    def notation_of(self, setup: Setup) -> Callable[[Any], Notation]:
        game: Any = setup.game
        return NotationSource(functools.partial(game.table_of, replace(setup, record=None)))


def _write_words(observation: Observation, text: Texts) -> None:
    for word in Word:
        observation.cells[places.WORDS + word] = text(word.name.lower())
    for name, moments in _PHASES.items():
        for moment in moments.split():
            observation.cells[places.PHASES + Phase[moment]] = text(name)
    for verb in Verb:
        observation.cells[places.VERBS + verb] = text("" if verb == Verb.END else verb.name.lower())


def _write_squares(observation: Observation, text: Texts, seat: int) -> None:
    squares = new_list(observation, VIEW + ViewCell.SQUARES, len(SQUARE_NAMES))
    for square, name in SQUARE_NAMES.items():
        start = square_at(square)
        append(observation, squares, start)
        link(observation, start + SquareCell.NAME, text(name))
        observation.cells[start + SquareCell.COLUMN] = column_of(square) + 1
        observation.cells[start + SquareCell.ROW] = row_of(square) + 1
        observation.cells[start + SquareCell.MY_ROW] = row_of(square_seen_by(seat, square)) + 1


def _new_card(observation: Observation, text: Texts, setup: Setup, slot: int) -> int:
    facts, printed = setup.cards[slot], setup.record.printed[slot]
    start = take_cells(observation, len(CardCell))
    links = {
        CardCell.NAME: text(facts.name),
        CardCell.FACTION: text(facts.faction),
        CardCell.KIND: text(Rank(printed.rank).name.lower()),
        CardCell.ABILITY: text(facts.ability),
        CardCell.BENEATH: places.EMPTY_LIST,
        CardCell.ATTACHED: places.EMPTY_LIST,
    }
    for cell, target in links.items():
        link(observation, start + cell, target)
    numbers = {
        CardCell.ATTACK: printed.attack,
        CardCell.LIFE: printed.life,
        CardCell.LIFE_LEFT: printed.life,
        CardCell.COST: printed.cost,
        CardCell.IS_RANGED: printed.ranged,
        CardCell.IS_UNIT: facts.is_unit,
        CardCell.IS_MINE: printed.owner == setup.seat,
    }
    for cell, number in numbers.items():
        observation.cells[start + cell] = number
    return start


VIEWER = SummonerWarsViewer()
