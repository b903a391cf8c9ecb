"""`talus tune` for `learned`: trains its network further, in legs, and draws its learning curve.

Each leg's network is kept in the cache, from where the same command goes on after an interruption.
"""

import contextlib
import hashlib
import json
import logging
import math
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from sim.ai.learned.models import Model, model_bytes
from sim.ai.learned.policy import Learned, learner_in, with_model
from sim.ai.players import Entry, Player, save_weights
from sim.base.errors import InputError
from sim.batch.defaults import ASIDE
from sim.batch.fingerprints import digest, entry_fingerprint
from sim.batch.jobs import Arm, Job
from sim.batch.runner import Runner
from sim.batch.threads import Backend
from sim.contract.game import Row, Setup
from sim.formats.files import write_bytes
from sim.formats.overwrites import check_place, content_of, refusal
from sim.lab.lineup import deck_label
from sim.lab.options import Terms
from sim.lab.provenance import tuned_for
from sim.lab.rows import level_columns, names_of, sources_of
from sim.tools.checkpoints import SEAL
from sim.training import model_cache
from sim.training.actor_critic import Plan, PlayerFor
from sim.training.further import key_of, plan_for, trained
from sim.training.self_taught import SelfTaught

log = logging.getLogger(__name__)
OnProgress = Callable[[str, int, int], object]  # (what is being done, games played, games in all)
TRAINED = "games of training"
FEWEST_GAMES = 1000
_FEWEST_LEGS, _MOST_LEGS, _LONGEST_LEG = 5, 100, 100_000
_MOST_CURVE_GAMES = 5000  # at each point
_NETWORK, _CURVE = ".npz", ".png"


@dataclass(frozen=True)
class NetworkTuner:
    budget: int
    seed: int
    backend: Backend
    shared: bool
    force: bool
    on_progress: OnProgress

    def check(self, fields: Sequence[list[Entry]], paths: Sequence[Path]) -> None:
        if self.budget < FEWEST_GAMES:
            raise InputError(f"{self.budget} games are too few. Give at least {FEWEST_GAMES}.")
        for field, path in zip(fields, paths, strict=True):
            rivals = {entry.rival.player.policy for entry in field if entry.rival}
            if len({each.name for each in rivals}) > 1 or not all(r.is_compiled for r in rivals):
                raise InputError(
                    "a network trains against one policy, built in or compiled. "
                    "Give one such --opponent-policy."
                )
            self._check_free(field, path)

    def _check_free(self, field: list[Entry], path: Path, more: str = "") -> None:
        files = [path.with_suffix(ending) for ending in (path.suffix, _NETWORK, _CURVE)]
        for file in files:
            check_place(file)
        own = self._written(field, path)
        taken = [f for f in files if os.path.lexists(f) and f not in own]
        if taken and not self.force:
            raise refusal(dict.fromkeys(taken, "not written by this tuning, or edited since"), more)

    def _written(self, field: list[Entry], path: Path) -> list[Path]:
        """The files that this same tuning wrote, and nobody has edited."""
        with contextlib.suppress(
            ValueError, LookupError, TypeError, AttributeError, RecursionError
        ):
            file = json.loads(content_of(path) or b"")
            if file["tuned_for"].pop(SEAL) == self._seal(field, file["tuned_for"], file["network"]):
                marks = {
                    path.with_suffix(end): mark for end, mark in file["tuned_for"]["files"].items()
                }
                return [path, *(f for f, mark in marks.items() if _mark(content_of(f)) == mark)]
        return []

    def _seal(self, field: list[Entry], facts: Row, network: str) -> str:
        return digest([list(map(entry_fingerprint, field)), facts, network])

    def fit(self, field: list[Entry], path: Path) -> Player:
        setup, start, _ = field[0]
        whose = "all decks" if self.shared else f"the {deck_label(setup)}"
        curve = []
        for games, model in self._legs(field, f"Tuning {whose}"):
            player = replace(start, policy=with_model(start.policy, model), file=str(path))
            curve.append(self._point(field, player, games))
        files = {_NETWORK: model_bytes(model), _CURVE: _picture(curve)}
        facts = tuned_for(setup, start, self.budget, self.seed, self.shared)
        facts["curve"] = {row[TRAINED]: round(row["win_rate"], 4) for row in curve}
        facts = json.loads(json.dumps(facts | {"files": {k: _mark(v) for k, v in files.items()}}))
        network = path.with_suffix(_NETWORK).name
        facts[SEAL] = self._seal(field, facts, network)
        self._check_free(field, path, "The tuning is kept, and the same command goes on with it.")
        for ending, data in files.items():
            write_bytes(path.with_suffix(ending), data)
        save_weights(path, player, setup, facts, network)
        log.warning(
            f"Wrote {path} and its network {network} after {self.budget:,} games. "
            f"Its learning curve is {path.with_suffix(_CURVE).name}."
        )
        return player

    def _legs(self, field: list[Entry], label: str) -> Iterator[tuple[int, Model]]:
        """The games so far and the model, from the start on."""
        learner = learner_in(field[0].player.policy)
        assert learner is not None
        if isinstance(learner, SelfTaught) and learner.is_as_taught:
            learner.schooling.finish(learner, Runner(self.backend, self.seed).threads)
        (course, opponent), done, model = _course(field), 0, learner.model
        described = list(map(entry_fingerprint, field))

        def count(games: int) -> None:
            nonlocal done
            self.on_progress(label, done := min(done + games, self.budget), self.budget)

        yield 0, model
        for plan in self._plans(learner):
            end = done + plan.games
            described = [key := key_of(learner, plan, described)]
            threads = Runner(self.backend, self.seed).threads
            try:
                model = model_cache.recalled(key, learner.encoder) or model_cache.kept(
                    key, trained(model, course, plan, threads, count, opponent)
                )
            except KeyboardInterrupt:
                log.warning("Interrupted. The same command goes on from about here.")
                raise
            yield (done := end), model

    def _plans(self, learner: Learned) -> Iterator[Plan]:
        whole = plan_for(learner, self.budget)
        legs = min(max(math.ceil(self.budget / _LONGEST_LEG), _FEWEST_LEGS), _MOST_LEGS)
        for leg, (first, last) in enumerate(pairwise(whole.paces(legs + 1))):
            games = self.budget * (leg + 1) // legs - self.budget * leg // legs
            rates, entropies = zip(first, last, strict=True)
            seed = (self.seed * _MOST_LEGS + leg) % 2**63
            yield whole._replace(games=games, rates=rates, entropies=entropies, seed=seed)

    def _point(self, field: list[Entry], player: Player, trained_games: int) -> Row:
        """On games that neither training nor any run plays."""
        arm, terms = Arm(tuple(e._replace(player=player) for e in field)), Terms(seed=self.seed)
        indices = arm.indices_for(min(self.budget // 40, _MOST_CURVE_GAMES))
        job = Job((arm,), range(ASIDE, ASIDE + indices))
        ((totals,),) = Runner(self.backend, self.seed).play([job])
        figures = {TRAINED: trained_games} | level_columns(totals, terms)
        return names_of(arm) | figures | sources_of(arm, terms)


def _course(field: list[Entry]) -> tuple[list[Setup], PlayerFor | None]:
    """With two seats, each pairing from either seat, and the opponent in it."""
    opponents = {
        own: rival.player for setup, _, rival in field if rival for own in (setup, rival.exchanged)
    }
    return (
        (list(opponents), opponents.__getitem__) if opponents else ([e.setup for e in field], None)
    )


def _mark(data: bytes | None) -> str:
    return hashlib.sha256(data or b"").hexdigest()[:16]


def _picture(curve: list[Row]) -> bytes:
    from sim.report.charts.sweeps import learning_curve  # matplotlib takes long to import

    return learning_curve(curve, TRAINED)
