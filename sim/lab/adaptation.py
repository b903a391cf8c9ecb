"""Adapts the learned player to set-ups that it was not shipped for.

One network trains on all the set-ups that are compared, so each gets the same effort and the same
luck. What it trains on follows from those set-ups alone, and not from the other rows of a study, so
that a replay gets the same player.
"""

import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, product
from random import Random
from typing import NamedTuple

from sim.ai.learned.models import Model
from sim.ai.learned.policy import Learned, learner_in, with_model
from sim.ai.players import Entry, Player, sides_of
from sim.base.cores import available_cores
from sim.base.errors import InputError
from sim.batch.fingerprints import setup_fingerprints
from sim.batch.runner import OnProgress, Runner
from sim.batch.threads import Threads
from sim.contract.game import Deck, Setup
from sim.lab.novelty import has_new_deck, has_new_rules
from sim.training import model_cache
from sim.training.further import key_of, plan_for, trained
from sim.training.self_taught import SelfTaught

log = logging.getLogger(__name__)
MOST_COMPARED = 48  # a study with more set-ups shows only some of them
_MOST_SETUPS = 96  # in a course


class _Course(NamedTuple):
    """Each set-up's deck meets all factions, or if only the rules are new, all factions play."""

    setups: Sequence[Setup]
    has_decks: bool

    def description(self) -> object:
        parts = ("rules", "cards", "deck")[: 2 + self.has_decks]
        each = [[setup_fingerprints(setup)[part] for part in parts] for setup in self.setups]
        return self.setups[0].game.version, each

    def spelt_out(self) -> list[Setup]:
        course, share = [], max(_MOST_SETUPS // len(self.setups), 1)
        for number, setup in enumerate(self.setups):
            pairings = self._pairings(setup)
            # Both sides of a comparison get the same pairings, and the points of a sweep others.
            chosen = Random(number // 2).sample(pairings, min(share, len(pairings)))
            for decks in chosen:
                with contextlib.suppress(InputError):  # a knob may not suit every faction
                    course.append(setup.game.set_up(setup.variant, *decks))
        return course or list(self.setups)

    def _pairings(self, setup: Setup) -> list[tuple[Deck | str, ...]]:
        field: list[Deck | str] = list(setup.game.factions(setup.variant.cards))
        if not self.has_decks:
            return list(product(field, repeat=setup.game.seats))
        if setup.game.seats == 1:
            return [(setup.deck,)]
        return [*product([setup.deck], field), *product(field, [setup.deck])]


class Adapter:
    def __init__(self, runner: Runner, games: int | None, seed: int = 0) -> None:
        """`games` is the budget that the user gave. With one it adapts to any set-up."""
        self._runner, self._games, self._seed = runner, games, seed
        self._models: dict[str, Model] = {}

    def among(self, compared: Sequence[Entry]) -> Callable[[Entry], Entry]:
        """Gives any of these entries, or one like them, its players."""
        sides = list(zip(*map(sides_of, compared), strict=True))
        for _, player in chain(*sides):
            self._teach(learner_in(player.policy))
        if not any(self._adapts(player) for side in sides for _, player in side):
            return lambda entry: entry
        courses = [self._course([setup for setup, _ in side]) for side in sides]

        def adapted(entry: Entry) -> Entry:
            setup, player, rival = entry
            player = self._player(player, courses[0])
            rival = rival and rival._replace(player=self._player(rival.player, courses[-1]))
            return Entry(setup, player, rival)

        return adapted

    def _teach(self, learner: Learned | None) -> None:
        """Here, so that a first training has the study's threads and its progress bar."""
        if isinstance(learner, SelfTaught) and learner.is_as_taught:
            runner, schooling = self._runner, learner.schooling
            if not schooling.recall():
                runner.expected = max(runner.expected, runner.games) + schooling.plan.games
                schooling.finish(learner, runner.threads, runner.count)

    def _adapts(self, player: Player) -> bool:
        """A user's own network plays as it is, unless they ask."""
        is_wanted = not player.file if self._games is None else self._games > 0
        learner = learner_in(player.policy)
        return bool(is_wanted and learner and (self._games or learner.adaptation.games))

    def _course(self, setups: list[Setup]) -> _Course | None:
        """For one seat. Against a new deck, it is the course of that deck."""
        others = [setup.other_side() for setup in setups if setup.opponent]
        for side in (setups, others):
            if any(map(has_new_deck, side)):
                return _Course(side, has_decks=True)
        if any(map(has_new_rules, setups)):
            return _Course(setups, has_decks=False)
        return _Course(setups, has_decks=True) if self._games else None

    def _player(self, player: Player, course: _Course | None) -> Player:
        learner = learner_in(player.policy)
        if not (learner and course and self._adapts(player)):
            return player
        return replace(player, policy=with_model(player.policy, self._model(learner, course)))

    def _model(self, learner: Learned, course: _Course) -> Model:
        games = (self._games or learner.adaptation.games) * min(len(course.setups), 2)
        plan, runner = plan_for(learner, games, self._seed), self._runner
        key = key_of(learner, plan, course.description())
        if key not in self._models:
            end = runner.games + games
            runner.expected = max(runner.expected, runner.games) + games
            model = model_cache.recalled(key, learner.encoder)
            if model is None:
                factions = {setup.faction for setup in course.setups}
                whose = "these decks" if len(factions) > 1 else f"the {min(factions)}"
                whose = whose if course.has_decks else "these rules"
                log.warning(f"Adapting the player to {whose}, in {games:,} games. This is kept.")
                fresh = trained(
                    learner.model, course.spelt_out(), plan, runner.threads, runner.count
                )
                model = model_cache.kept(key, fresh)
            model.is_adapted, runner.games, self._models[key] = True, end, model
        return self._models[key]


def adapted(
    compared: Sequence[Entry], games: int | None = None, on_progress: OnProgress | None = None
) -> list[Entry]:
    """Outside a study, with the players that a run or a comparison of these would have."""
    with contextlib.closing(Threads(available_cores())) as backend:
        return list(map(Adapter(Runner(backend, 0, on_progress), games).among(compared), compared))
