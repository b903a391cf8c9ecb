"""The policy `learned`, which takes the action that its network scores highest."""

import copy
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from sim.ai.learned.encoding import Encoding
from sim.ai.learned.models import Encoder, Model, read_model
from sim.ai.learned.network import Agent, best_action, goes_in_circles
from sim.contract.game import Machine, Setup
from sim.contract.policy import Policy, Weights
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel

Record = TypeVar("Record", bound=Machine)
Notes = TypeVar("Notes")


class Seat(NamedTuple, Generic[Record, Notes]):
    """Its memory. `encode` is compiled apart, so that play and training share the code."""

    agent: Agent
    notes: Notes
    encode: Callable[[Record, Notes, Encoding, Callable[[Record, int], None]], None]


@kernel
def choose(record: Record, seat: Seat[Record, Notes], step: Callable[[Record, int], None]) -> int:
    if goes_in_circles(record.decisions, record.turn):
        return 0
    encode = seat.encode
    encode(record, seat.notes, seat.agent.encoding, step)
    return best_action(seat.agent)


class Learned(Policy):
    name = "learned"
    summary = "A small network, trained by playing, that knows a card by what it does."
    version = 1
    choose = staticmethod(choose)

    def __init__(self, encoder: Encoder, file: Path) -> None:
        self.encoder, self.file = encoder, file
        record_type, self._notes_type, *_ = encoder.encode.__annotations__.values()
        self.memory_type = Seat[record_type, self._notes_type]  # type: ignore[valid-type,name-defined]

    @functools.cached_property
    def model(self) -> Model:
        return read_model(self.file, self.encoder)

    @functools.cached_property
    def fingerprint(self) -> str:  # type: ignore[override]
        return self.model.digest()

    def with_model(self, model: Model) -> Self:
        other = copy.copy(self)
        other.model, other.fingerprint = model, model.digest()
        return other

    def ready_to_choose(self, record_type: type) -> Callable[..., int]:
        return compiled(choose, Record=record_type, Notes=self._notes_type)

    def memory(self, setup: Setup, weights: Weights) -> Seat[Any, Any]:
        agent = Agent()
        self.model.seat(agent, self.model.bundles(setup))
        return Seat(agent, self.encoder.notes(setup), compiled(self.encoder.encode))
