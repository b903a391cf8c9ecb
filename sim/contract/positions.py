"""A set-up whose games all start in mid-play."""

from dataclasses import dataclass
from typing import Any

from sim.contract.game import Setup
from sim.kernel.chance import derive, game_key
from sim.kernel.jit import compiled
from sim.kernel.structs import clone


@dataclass(frozen=True, eq=False)
class Position(Setup):
    """Each game deals the unseen cards anew and has its own dice, as the player would find it."""

    mark: str = ""  # tells it from any other position
    first_action: int | None = None  # the place of the action that every game begins with

    def dealt(self, seed: int, index: int) -> Any:
        record, key = clone(self.record), game_key(seed, index)
        compiled(self.game.determinize)(record, self.record, derive(key, 0))
        record.policy_key = derive(key, 1)
        if self.first_action is not None:
            record.actions[0], record.action_count = record.actions[self.first_action], 1
        return record
