"""A learned player with no shipped network: it trains from nothing when it is first needed."""

import functools
import logging
import math
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sim.ai.learned.models import Encoder, Model
from sim.ai.learned.policy import Adaptation, Learned
from sim.ai.players import Player, Rival
from sim.ai.search import Effort
from sim.base import interrupts
from sim.base.cores import available_cores
from sim.base.errors import InputError
from sim.base.version import own_version
from sim.batch.defaults import ASIDE
from sim.batch.fingerprints import digest
from sim.batch.game_loop import OUTCOME, Match
from sim.contract.game import ADAPTED, Setup
from sim.training import model_cache
from sim.training.actor_critic import Plan, Trainer

log = logging.getLogger(__name__)
Count = Callable[[int], object]  # is told of the games as they are played
_TEST_GAMES = 8000
_SMALL_GAIN = 0.02
_SECONDS_BETWEEN_LINES = 15


class Gain(NamedTuple):
    """What the second half of training added to the chance of a win."""

    mean: float
    margin: float  # of its 95% interval

    @property
    def verdict(self) -> str:
        if self.mean + self.margin < _SMALL_GAIN:
            return "levelled off"
        return "nearly levelled off" if self.mean - self.margin < _SMALL_GAIN else "still rising"

    def __str__(self) -> str:
        figures = f"{100 * self.mean:+.1f} \u00b1 {100 * self.margin:.1f} points"
        return f"{self.verdict}: the second half gained {figures}"


class Schooling:
    """One training, which all copies of a player share."""

    def __init__(
        self,
        encoder: Encoder,
        course: Callable[[], tuple[Sequence[Setup], Sequence[Setup]]],
        plan: Plan,
        game: object,
    ) -> None:
        """`course` gives the usual set-ups and some changed ones. `game` describes them."""
        self.encoder, self._course, self.plan = encoder, course, plan
        self.key = digest([own_version(), Learned.version, plan, game])
        self.model: Model | None = None
        self.gain: Gain | None = None

    def recall(self) -> bool:
        if self.model is None and (
            facts := model_cache.recalled_facts(self.key, len(Gain._fields))
        ):
            self.model, self.gain = model_cache.recalled(self.key, self.encoder), Gain(*facts)
        return self.model is not None

    def finish(self, learner: Learned, threads: int, count: Count | None = None) -> Model:
        if not self.recall():
            usual, changed = self._course()
            halfway, last = self._train(usual, changed, threads, count)
            model = model_cache.kept(self.key, last)
            self.gain = _gain(learner.with_model(halfway), learner.with_model(model), usual)
            model_cache.keep_facts(self.key, self.gain)
            self.model = model
        assert self.model is not None
        return self.model

    def _train(
        self, usual: Sequence[Setup], changed: Sequence[Setup], threads: int, count: Count | None
    ) -> tuple[Model, Model]:
        games, done = self.plan.games, 0
        log.warning(f"Teaching the player {usual[0].game.title}, in {games:,} games. This is kept.")
        course = [*list(usual) * math.ceil(len(changed) / len(usual) or 1), *changed]
        trainer = Trainer(Model(self.encoder), course)
        halfway, said = trainer.averaged(), time.monotonic()

        def on_batch(more: int) -> None:
            nonlocal done, halfway, said
            if done < games // 2 <= done + more:
                halfway = trainer.averaged()
            done += more
            if count:
                count(more)
            if time.monotonic() - said > _SECONDS_BETWEEN_LINES:
                log.warning(f"Teaching the player: {done:,} of {games:,} games.")
                said = time.monotonic()
            if interrupts.is_pressed():
                raise KeyboardInterrupt

        try:
            with interrupts.heeded():
                for _ in trainer.train(self.plan, threads, on_batch):
                    pass
        except InputError as error:
            error.add_note("training, where some games have numbers changed a little")
            raise
        return halfway, trainer.averaged()


def _gain(before: Learned, after: Learned, setups: Sequence[Setup]) -> Gain:
    """With two seats the one plays the other. Alone, both play the same deals."""
    old, new, gains = Player(before.name, before, {}), Player(after.name, after, {}), []
    count = math.ceil(_TEST_GAMES / 2 / len(setups))
    for number, setup in enumerate(setups):
        games = 0, ASIDE + number * count, count
        if setup.opponent:
            exchanged = setup.game.set_up(setup.variant, setup.deck, setup.opponent).other_side()
            logs = Match(setup, new, Rival(old, exchanged)).play_logged(*games)[1]
            first, second = ((each[:, OUTCOME] == 1) * 1 - (each[:, OUTCOME] == 2) for each in logs)
            gains.append((first - second) / 4)
        else:
            logs = [Match(setup, player).play_logged(*games)[1][0] for player in (new, old)]
            gains.append((logs[0][:, OUTCOME] == 1) * 1.0 - (logs[1][:, OUTCOME] == 1))
    every = np.concatenate(gains)
    return Gain(float(every.mean()), float(1.96 * every.std(ddof=1) / math.sqrt(len(every))))


class SelfTaught(Learned):
    summary = "A small network that teaches itself the game, the first time that it is needed."

    def __init__(
        self, schooling: Schooling, adaptation: Adaptation, effort: Effort, rungs: Mapping[int, str]
    ) -> None:
        super().__init__(schooling.encoder, Path(), adaptation, effort, rungs)
        self.schooling = schooling
        self.fingerprint = schooling.key  # known before it trains, and the same training repeats

    @functools.cached_property
    def model(self) -> Model:
        return self.schooling.finish(self, available_cores())

    @property
    def is_as_taught(self) -> bool:
        return self.fingerprint == self.schooling.key

    @property
    def origin(self) -> str:
        """For results. It trains nothing."""
        gain = self.schooling.gain if self.schooling.model else None
        if not self.is_as_taught:
            return f"{ADAPTED} from self-taught" + (f" ({gain.verdict})" if gain else "")
        return f"self-taught in {self.schooling.plan.games:,} games" + (f", {gain}" if gain else "")
