"""The policy `learned`, which takes the action that its network scores highest."""

import copy
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from sim.ai.learned.models import Encoder, Model, read_model
from sim.contract.game import Setup
from sim.contract.policy import Policy, Weights
from sim.kernel.structs import Struct


class Learned(Policy):
    name = "learned"
    summary = "A small network, trained by playing, that knows a card by what it does."
    version = 1

    def __init__(
        self, encoder: Encoder, memory_type: type[Struct], choose: Callable[..., int], file: Path
    ) -> None:
        """The memory holds an `agent` and the encoder's `notes`."""
        self.encoder, self.memory_type, self.choose, self.file = encoder, memory_type, choose, file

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

    def memory(self, setup: Setup, weights: Weights) -> Struct:
        memory: Any = self.memory_type()
        self.model.seat(memory.agent, self.model.bundles(setup))
        memory.notes = self.encoder.notes(setup)
        return memory  # type: ignore[no-any-return]
