"""A set-up whose games all start in mid-play."""

from dataclasses import dataclass
from typing import Any

from sim.contract.game import Setup
from sim.kernel.chance import derive, game_key
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

_MOST_PASSED = 200  # decisions on the way to an action of the plan


@dataclass(frozen=True, eq=False)
class Position(Setup):
    """Each game deals the unseen cards anew and has its own dice, as the player would find it."""

    plan: tuple[int, ...] = ()  # the actions that each begins with, as far as its luck allows
    turn: int = 0  # in which they are taken
    mark: str = ""  # tells it from any other position
    playing: int = 0  # with two seats an index is played twice, and each playing has its own luck

    def dealt(self, seed: int, index: int) -> Any:
        record, key = clone(self.record), game_key(seed, index * self.game.seats + self.playing)
        compiled(self.game.determinize)(record, self.record, derive(key, 0))
        record.policy_key = derive(key, 1)
        for action in self.plan:
            if (ready := self._before(record, action)) is not None:
                compiled(self.game.step)(record := clone(ready), action)
                if record.outcome:  # the game loop takes the last step
                    ready.actions[0], ready.action_count = action, 1
                    return ready
        return record

    def at_a_choice(self, seed: int) -> Any:
        """One game after the plan, if the player has another choice in the turn."""
        record = self._before(self.dealt(seed, 0), None)
        return record if record is not None and record.seat == self.seat else None

    def _before(self, start: Any, action: int | None) -> Any:
        """A copy that has passed until the action is a choice, or else None."""
        record = clone(start)
        for _ in range(_MOST_PASSED):
            if record.outcome or record.turn > self.turn:
                break
            legal = record.actions[: record.action_count]
            if len(legal) > 1 and (action is None or action in legal):
                return record
            compiled(self.game.step)(record, legal[0])
        return None
