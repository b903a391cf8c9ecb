"""The duel's heuristic: turns named weights into the tables that its kernels read."""

import functools
from types import MappingProxyType

from policies.summoner_wars.duel import parameters as known
from policies.summoner_wars.odds import TILT
from policies.summoner_wars.policy import BUDGETS, WarsHeuristic
from policies.summoner_wars.state import MOST_LIFE, Opinion, PolicyState
from policies.summoner_wars.tables import blank_state, set_scales
from sim.contract.game import Setup
from sim.contract.policy import Parameter, Weights
from sim.games.summoner_wars import catalog
from sim.games.summoner_wars.board import COLUMNS, SQUARE_NAMES, column_of, row_of
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import Side, enemy_of
from sim.kernel.structs import Array

BREADTH = 3
_LEAST_WORTH = 0.1


class DuelHeuristic(WarsHeuristic):
    game_name = "duel"
    # Without a search the network gains too little here for its cost.
    search_weights = MappingProxyType({"intuition": 10.0, "build_intuition": 5.0})
    summary = "Scores the position after each action, with the other side's best answer; tuned."

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        return known.OFFSETS | known.card_parameters(setup.deck.cards)

    def shared_parameters(self) -> dict[str, Parameter]:
        return known.SHARED

    def weight_names(self) -> list[str]:
        return _weight_names()

    def state(self, setup: Setup, weights: Weights) -> PolicyState:
        state = blank_state(setup, BREADTH)
        weights = _with_offsets(weights)
        set_scales(state, weights)
        by_square = {stand: _by_square(weights, stand, setup.seat) for stand in known.STANDS}
        foe_walls = _by_square(weights, "wall", enemy_of(setup.seat))
        formed: dict[tuple[str, bool], Opinion] = {}
        for slot, card in setup.cards.items():
            is_own = setup.record.printed[slot].owner == setup.seat
            if (card.full_name, is_own) not in formed:
                opinion = formed[card.full_name, is_own] = _opinion(weights, card, is_own)
                stand = (
                    "wall" if card.wall else "summoner" if card.rank == "summoner" else card.range
                )
                opinion.by_square = foe_walls if card.wall and not is_own else by_square[stand]
            state.opinions[slot] = formed[card.full_name, is_own]
        return state


@functools.cache
def _weight_names() -> list[str]:
    return [*known.SHARED, *known.OFFSETS, *known.card_parameters(catalog.built_in().all_cards())]


def _with_offsets(given: Weights) -> Weights:
    weights = dict(given)
    for name, parameter in known.SHARED.items():
        weight = given.get(name, parameter.default) + given.get(known.OFFSET + name, 0.0)
        weights[name] = abs(weight) if name in known.MAGNITUDES else weight
    return weights


def _by_square(weights: Weights, stand: str, side: Side) -> Array[float]:
    rows = [weights.get(f"{stand}.row_{min(row, 6)}", 0.0) for row in range(1, 9)]
    from_edge = weights[f"{stand}.edge"], 0.0, weights[f"{stand}.middle"]
    worths = Opinion().by_square
    for square in SQUARE_NAMES:
        column = min(column_of(square), COLUMNS - 1 - column_of(square))
        tilt = TILT * square**2  # squared, or two units making the same step would still tie
        worths[square_seen_by(side, square)] = rows[row_of(square)] + from_edge[column] + tilt
    return worths


def _opinion(weights: Weights, card: CardFacts, is_own: bool) -> Opinion:
    """Whoever loses a card also gives the other side a magic, which is its worth at no life."""
    opinion = Opinion()
    kind = "wall" if card.wall else "common" if card.rank == "mutation" else card.rank
    for part in ("in_hand", "keep"):
        worth = weights.get(f"{part}.{kind}", 0.0) + weights.get(f"{part}.{card.path}", 0.0)
        setattr(opinion, part, worth)
    opinion.use = weights["use"] * card.is_unit + weights.get(f"use.{card.path}", 0.0)
    whose = "" if is_own else "foe_"
    opinion.by_life[0] = -weights["foe_magic" if is_own else "magic"]
    for life in range(1, MOST_LIFE + 1):
        if card.rank == "summoner":
            worth = weights[f"{whose}summoner_life"] * life
            worth -= weights[f"{whose}summoner_last_lives"] / life
        elif card.wall:
            worth = weights[f"{whose}wall"] + weights[f"{whose}wall_life"] * life
            worth *= weights["vine"] if card.rank == "wall" and card.faction else 1.0
        else:
            share = weights["wounded_champion" if kind == "champion" else "wounded_common"]
            lost = max(1 - life / max(card.life, 1), 0)
            worth = _unit_worth(weights, card, is_own) * max(1 - share * lost, 0)
        opinion.by_life[life] = worth
    if card.rank == "summoner":
        opinion.by_life[0] = opinion.by_life[1] - weights[f"{whose}summoner_death"]
    return opinion


def _unit_worth(weights: Weights, card: CardFacts, is_own: bool) -> float:
    a_die = weights["unit_attack"] + weights["unit_attack_life"] * card.life
    a_die += weights["unit_ranged"] if card.range == "ranged" else 0.0
    worth = weights["unit"] + a_die * card.attack
    worth += weights["unit_life"] * card.life + weights["unit_cost"] * card.cost
    if not is_own:
        return worth * weights["foe"]
    return max(worth + weights.get(f"worth.{card.path}", 0.0), _LEAST_WORTH)


HEURISTIC = DuelHeuristic()
LOOKAHEAD = HEURISTIC.with_budget(BUDGETS["lookahead"])
EXPERT = HEURISTIC.with_budget(BUDGETS["expert"])
