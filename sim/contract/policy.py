"""What a policy gives the rest of Talus."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sim.contract.game import Setup
from sim.kernel.jit import compiled
from sim.kernel.structs import Struct

Weights = Mapping[str, float]


class Parameter(NamedTuple):
    """One weight that tuning may change."""

    default: float
    spread: float  # the size of a step that matters


class Policy(ABC):
    name: str
    summary: str
    version: int  # rises whenever it would choose differently with the same weights
    memory_type: type[Struct]
    choose: Callable[[Any, Any, Callable[[Any, int], None]], int]
    """Kernel: (record, memory, the game's step) -> the index of an action."""
    is_compiled = True  # if not, `ready_to_choose` gives a plain Python function
    is_in_a_file = True  # if not, it is a function of a program that is running
    fingerprint = ""  # of whatever else decides its play, such as a user's file
    usual_games: int | None = None  # a slow policy's default for each row of a run

    @abstractmethod
    def memory(self, setup: Setup, weights: Weights) -> Any:
        """The policy's own weights and workspace. No game may change how it plays a later one."""

    def version_for(self, setup: Setup) -> int:
        """Later than `version` if a mend changed its play of this set-up alone."""
        return self.version

    def memory_hint(self, record_type: type) -> Any:
        """The type of `memory`: a struct, or a generic named tuple of structs and kernels."""
        return self.memory_type

    def ready_to_choose(self, record_type: type) -> Callable[..., int]:
        """`choose`, as the batch loop calls it."""
        return compiled(self.choose, Record=record_type, Memory=self.memory_type)

    def with_budget(self, budget: int) -> "Policy | None":
        """The same player, searching with this many rollouts at a decision, if it can search."""
        return None

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        """The weights that matter in this set-up."""
        return {}

    def shared_parameters(self) -> dict[str, Parameter]:
        """The weights that all decks have in common, if `parameters` are offsets from them."""
        return {}

    def weight_names(self) -> list[str]:
        """Every weight that a file may hold, whatever the deck."""
        return []

    def shipped_weights(self, setup: Setup) -> Path | None:
        return None

    def for_new_cards(self, weights: Weights, setup: Setup) -> Weights:
        """Shipped weights, with some for the user's cards that are like built-in ones."""
        return weights

    def misgiving(self, setup: Setup) -> str:
        """A warning, if this set-up is beyond what it was written for."""
        return ""
