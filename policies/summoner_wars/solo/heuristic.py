"""The solo heuristic: turns named weights into the tables that its kernels read."""

import copy
import functools
import json
import math
from pathlib import Path
from typing import Self

from policies.summoner_wars.policy import BUDGETS, WEIGHTS, WarsHeuristic
from policies.summoner_wars.solo import parameters as known
from policies.summoner_wars.solo.waves import read_waves
from policies.summoner_wars.state import MOST_LIFE, Opinion, PolicyState
from policies.summoner_wars.tables import (
    LEEWAY,
    blank_state,
    grants_chances,
    set_scales,
    stores_cards,
)
from sim.contract.game import Setup
from sim.contract.policy import Parameter, Weights
from sim.games.summoner_wars import catalog
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Verb
from sim.games.summoner_wars.board import COLUMNS, ROWS, SQUARE_NAMES, column_of, row_of
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Printed
from sim.kernel.primitives import lowest_bit
from sim.kernel.structs import Array

BREADTH = 7
CUES_FILE = "cues.json"
_USUAL_HORDE_STEPS = 2
_BOSS_STAKE = 15.0
_SHAPES = ("victory", "horde.movement", "blocked_squares", "scenario.rules")


class Heuristic(WarsHeuristic):
    game_name = "solo"
    summary = "Scores the position after each action, by tuned weights and a value function."
    breadth, leeway = BREADTH, LEEWAY  # as a `PolicyState` has them

    def with_breadth(self, breadth: int, leeway: float) -> Self:
        other = copy.copy(self)
        other.breadth, other.leeway = breadth, leeway
        return other

    @functools.cached_property
    def cue_weights(self) -> list[float]:
        return read_cue_weights(WEIGHTS / self.game_name / CUES_FILE)

    def with_cue_weights(self, weights: list[float]) -> Self:
        other = copy.copy(self)
        other.cue_weights = weights
        vars(other).pop("fingerprint", None)
        return other

    def learnt(self) -> bytes:
        return super().learnt() + json.dumps(self.cue_weights).encode()

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        rules = setup.record.rules
        hooks = rules.with_hook[PLAYER]
        printed = setup.record.printed
        own = {card for slot, card in setup.cards.items() if printed[slot].owner != HORDE}
        matters = (
            (known.WALLS, any(card.wall for card in setup.cards.values())),
            (known.VINES, hooks[Hook.SNARES]),
            (known.STORES, stores_cards(own)),
            (known.CHANCES, grants_chances(rules)),
            (known.FORESIGHT, any(step.verb == Verb.REVEAL for step in rules.steps)),
            (known.SPARE_BREACH, setup.variant["breaches_allowed"]),
        )
        idle = {name for group, does_matter in matters if not does_matter for name in group}
        every = _parameters_in(setup)
        return {name: parameter for name, parameter in every.items() if name not in idle}

    def misgiving(self, setup: Setup) -> str:
        variant = setup.variant
        changed = [name for name in _SHAPES if variant[name] != variant.knobs.find(name).default]
        return (
            f"{self.name} judges positions by a model of the usual scenario, and this one is "
            f"beyond it ({', '.join(changed)}). Its rates may be too low. "
            "`learned` adapts to a scenario."
        ) * bool(changed)

    def weight_names(self) -> list[str]:
        return list(_untuned())

    def state(self, setup: Setup, weights: Weights) -> PolicyState:
        state = blank_state(setup, self.breadth, self.leeway)
        weights = {**_defaults_in(setup), **weights}
        weights |= {name: abs(weights[name]) for name in known.MAGNITUDES | known.SPARE_BREACH}
        game = setup.record
        set_scales(state, weights)
        read_waves(state.waves, setup)
        state.cue_weights[: len(self.cue_weights)] = self.cue_weights  # type: ignore[index,assignment]
        for row in range(1, ROWS):
            to_go = max(row - row_of(lowest_bit(game.rules.back_rows[PLAYER])), 1)
            state.danger[row] = _danger(weights, to_go, game.rules.horde_steps)
        by_square = {stand: _by_square(weights, stand) for stand in known.STANDS}
        summoner = game.rules.summoners[PLAYER]
        for slot, card in setup.cards.items():
            printed = game.printed[slot]
            _form_opinion(state.opinions[slot], weights, card, printed)
            state.opinions[slot].by_square = by_square[_stand(printed, slot == summoner)]
        if state.boss:
            state.opinions[state.boss].as_foe += _BOSS_STAKE
        _value_summoner(state.opinions[summoner], weights)
        return state


def read_cue_weights(path: Path) -> list[float]:
    return list(json.loads(path.read_bytes()))


@functools.lru_cache(maxsize=1)  # tuning asks for one set-up again and again
def _defaults_in(setup: Setup) -> Weights:
    return {name: float(p.default) for name, p in _parameters_in(setup).items()}


def _parameters_in(setup: Setup) -> dict[str, Parameter]:
    cards = setup.cards.items()
    own = [card for slot, card in cards if setup.record.printed[slot].owner != HORDE]
    foes = [card for slot, card in cards if setup.record.printed[slot].owner == HORDE]
    return known.parameters_for(own, foes)


@functools.cache
def _untuned() -> dict[str, float]:
    cards = [*catalog.built_in().all_cards(), catalog.WALL]
    every = known.parameters_for(cards, (card for card in cards if card.is_unit))
    return {name: float(parameter.default) for name, parameter in every.items()}


def _danger(weights: Weights, row: int, steps: int) -> float:
    """Rows count by the turns that the horde needs from there."""
    usual_row = math.ceil(row * _USUAL_HORDE_STEPS / max(steps, 1))
    return weights[f"danger.row_{min(usual_row + 1, 7)}"]


def _stand(printed: Printed, is_summoner: bool) -> str:
    return "summoner" if is_summoner else "ranged" if printed.ranged else "melee"


def _by_square(weights: Weights, stand: str) -> Array[float]:
    worths = Opinion().by_square
    for square in SQUARE_NAMES:
        row = row_of(square) + 1
        worth = weights.get(f"{stand}.row_{min(row, 6)}", 0.0) - 0.5 * max(row - 6, 0)
        from_edge = min(column_of(square), COLUMNS - 1 - column_of(square))
        worths[square] = (
            worth + (weights[f"{stand}.edge"], 0, weights[f"{stand}.middle"])[from_edge]
        )
    return worths


def _form_opinion(opinion: Opinion, weights: Weights, card: CardFacts, printed: Printed) -> None:
    opinion.as_foe = abs(
        weights.get(f"foe.{card.path}", known.plain_threat(printed.attack, printed.life))
    )
    opinion.in_hand = weights.get(f"in_hand.{card.path}", 0.0)
    opinion.use = weights.get(f"use.{card.path}", 0.0)
    opinion.keep = weights.get(f"keep.{card.path}", 0.0)
    if card.is_unit:
        worth = known.plain_worth(printed.attack, printed.life, printed.ranged)
        worth = max(worth + weights.get(f"worth.{card.path}", 0.0), 0.1)
        share = weights["wounded_common" if printed.rank == Rank.COMMON else "wounded_champion"]
        for life in range(1, MOST_LIFE + 1):
            opinion.by_life[life] = worth * (1 - share * max(1 - life / printed.life, 0))


def _value_summoner(opinion: Opinion, weights: Weights) -> None:
    for life in range(1, MOST_LIFE + 1):
        opinion.by_life[life] = (
            weights["summoner_life"] * life - weights["summoner_last_lives"] / life
        )
    opinion.by_life[0] = opinion.by_life[1] - weights["summoner_death"]


HEURISTIC = Heuristic()
LOOKAHEAD = HEURISTIC.with_budget(BUDGETS["lookahead"])
EXPERT = HEURISTIC.with_budget(BUDGETS["expert"])
