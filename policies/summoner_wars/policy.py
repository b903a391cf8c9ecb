"""What the rungs from `heuristic` up share: one kernel, and a budget that tells them apart."""

import copy
import functools
import hashlib
import math
from abc import abstractmethod
from pathlib import Path
from types import MappingProxyType
from typing import Self

from policies.shipped import weights_file
from policies.summoner_wars.efforts import spend
from policies.summoner_wars.lookalikes import lookalikes
from policies.summoner_wars.profiles import forget_last_game
from policies.summoner_wars.ranking import lay_copy, prepare, rank_actions
from policies.summoner_wars.search import search
from policies.summoner_wars.search_state import SearchState
from policies.summoner_wars.self_play import study
from policies.summoner_wars.state import PolicyState
from policies.summoner_wars.trials import Step
from sim.ai.learned.trail import goes_in_circles
from sim.ai.network import Network
from sim.ai.network_files import read_network, rows_of
from sim.ai.samples import LearningPolicy, SampleLog
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.actions import PASS, Kind, kind_of
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import Game, Operation, Phase
from sim.kernel.kernels import kernel
from sim.kernel.structs import Struct, pointer_to

WEIGHTS = Path(__file__).parent / "weights"
BUDGETS = {"lookahead": 10, "expert": 128}
_USUAL_GAMES = (40, 200), (math.inf, 20)  # a row's, up to each budget


@kernel
def choose(game: Game, searcher: SearchState, step: Step) -> int:
    state = searcher.state
    prepare(game, state)
    if not searcher.rollout.card_count:
        lay_copy(searcher.rollout, game)
    if _is_in_an_endless_chain(game):
        return 0
    is_opening = game.phase == Phase.SETUP and not state.in_duel
    if is_opening and searcher.opening:
        return searcher.opening - 1
    if searcher.effort.searches and not is_opening and game.phase != Phase.MULLIGAN:
        return search(game, searcher, step)
    choice = rank_actions(game, state, step, state.breadth)
    if is_opening:
        searcher.opening = choice + 1
        forget_last_game(game, state)  # as in the games that skip this search
    return study(game, searcher, choice) if searcher.is_learning else choice


@kernel
def _is_in_an_endless_chain(game: Game) -> bool:
    """Knobs can make Fury always grant another attack, and that attack never do harm."""
    if not goes_in_circles(game.decisions, game.turn):
        return False
    is_optional = game.actions[0] == PASS and top_frame(game).operation == Operation.SCRIPT
    return is_optional and kind_of(game.actions[game.action_count - 1]) == Kind.ATTACK


class WarsHeuristic(LearningPolicy):
    game_name: str
    name = "heuristic"
    version = 3
    memory_type = SearchState
    choose = staticmethod(choose)
    budget = 0  # rollouts at one decision, at most
    search_weights: Weights = MappingProxyType({})  # that only a search uses

    @abstractmethod
    def state(self, setup: Setup, weights: Weights) -> PolicyState:
        """With its weights, but not yet its network."""

    def version_for(self, setup: Setup) -> int:
        """Version 4 counts every unit that a splash or a piercing shot strikes."""
        sides = setup.record.rules.with_hook
        hits_others = any(hooks[Hook.SPLASH] | hooks[Hook.PIERCES] for hooks in sides)
        return max(self.version, 4) if hits_others else self.version

    @functools.cached_property
    def network(self) -> Network:
        return _shipped_network(WEIGHTS / self.game_name / "values.npz")

    @functools.cached_property
    def fingerprint(self) -> str:  # type: ignore[override]
        return f"{hashlib.sha256(self.learnt()).hexdigest()} {self.budget}"

    def learnt(self) -> bytes:
        """All that it was taught, other than its weights."""
        return rows_of(self.network).tobytes()

    def with_values(self, network: Network) -> Self:
        other = copy.copy(self)
        other.network = network
        vars(other).pop("fingerprint", None)
        return other

    def with_budget(self, budget: int) -> Self:
        name = next((name for name, known in BUDGETS.items() if known == budget), None)
        other = copy.copy(self)
        vars(other).pop("fingerprint", None)
        other.budget, other.name = budget, name or f"lookahead:budget={budget}"
        other.summary = f"Plans whole phases and rolls the best plans forward; budget {budget}."
        other.usual_games = next(games for most, games in _USUAL_GAMES if budget <= most)
        return other

    def open_sample_log(self, memory: Struct, sample_log: SampleLog) -> None:
        assert isinstance(memory, SearchState)
        memory.is_learning = memory.state.consults = True
        memory.sample_log = pointer_to(sample_log)

    def shipped_weights(self, setup: Setup) -> Path | None:
        return weights_file(WEIGHTS / self.game_name, setup, lookalikes().faction_like(setup.deck))

    def for_new_cards(self, weights: Weights, setup: Setup) -> Weights:
        return lookalikes().lent(weights, setup.variant.cards.all_cards())

    def memory(self, setup: Setup, weights: Weights) -> SearchState:
        searcher = SearchState()
        searcher.state = self.judging_state(setup, weights)
        if self.budget:
            spend(searcher, self.budget)
            if setup.opponent:
                searcher.other_state = self.judging_state(setup.other_side(), weights)
        return searcher

    def judging_state(self, setup: Setup, weights: Weights) -> PolicyState:
        state = self.state(setup, {**weights, **self.search_weights} if self.budget else weights)
        state.accumulator.network = pointer_to(self.network)
        state.consults = bool(self.budget or state.scales.intuition or state.scales.build_intuition)
        return state


_shipped_network = functools.cache(read_network)
