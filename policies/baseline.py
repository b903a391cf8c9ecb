"""The two players that need to know nothing of the game."""

from collections.abc import Callable
from typing import TypeVar

from sim.contract.game import Machine, Setup
from sim.contract.policy import Policy, Weights
from sim.kernel.chance import derive, uniform_below
from sim.kernel.kernels import kernel
from sim.kernel.structs import Struct, struct

Record = TypeVar("Record", bound=Machine)


@struct
class NoMemory(Struct):
    unused: int


@kernel
def choose_first(record: Record, memory: NoMemory, step: Callable[[Record, int], None]) -> int:
    return 0


@kernel
def choose_any(record: Record, memory: NoMemory, step: Callable[[Record, int], None]) -> int:
    return uniform_below(derive(record.policy_key, record.decisions), record.action_count)


class _Baseline(Policy):
    version = 1
    memory_type = NoMemory

    def __init__(self, name: str, summary: str, choose: Callable[..., int]) -> None:
        self.name, self.summary, self.choose = name, summary, choose

    def memory(self, setup: Setup, weights: Weights) -> Struct:
        return NoMemory()


IDLE = _Baseline(
    "idle", "Makes the choices that it must, and otherwise does nothing.", choose_first
)
RANDOM = _Baseline("random", "Picks uniformly among the legal actions.", choose_any)
