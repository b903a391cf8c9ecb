"""What a game gives so that users can write policies for it.

It declares what a player sees as `sim.kernel.things`, and writes them into an `Observation`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from sim.contract.capabilities import Capability
from sim.contract.game import Setup
from sim.kernel.observation import Observation

Notation = Callable[[int], str]  # the words for an action, by its place in the list


class Viewer(ABC):
    view_type: type  # a BaseView
    action_type: type  # a BaseAction
    observe: Callable[[Any, Observation], None]
    """Kernel: (record, observation). After `begin_decision` it writes the view and the actions."""

    @abstractmethod
    def new_observation(self, setup: Setup) -> Observation:
        """With all that stays the same for this seat, such as names."""

    @abstractmethod
    def notation_of(self, setup: Setup) -> Callable[[Any], Notation]:
        """From a record to the notation of its actions, which must hold nothing hidden.

        It must not keep `setup` or its record alive.
        """


class HasViewer(Capability):
    lack = "takes no policies in Python. Name a built-in one."

    @abstractmethod
    def viewer(self) -> Viewer: ...
