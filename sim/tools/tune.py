"""The whole of `talus tune`: tunes each deck in turn, saves its weights, and checks them."""

import functools
import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Self

from sim.ai.learned.policy import learner_in
from sim.ai.players import HEURISTIC, Entry, Player, save_weights
from sim.ai.scripted.failures import PolicyError
from sim.base.errors import InputError
from sim.base.names import file_stems
from sim.batch.runner import Runner
from sim.batch.threads import Backend
from sim.contract.game import RETAIL, Setup
from sim.formats.files import check_folder
from sim.formats.overwrites import check_place, refusal
from sim.lab.lab import Lab
from sim.lab.lineup import deck_label
from sim.lab.option_types import Many, Option
from sim.lab.options import BothSides, Terms
from sim.lab.provenance import tuned_for, weights_of
from sim.lab.study import Result
from sim.stats.standings import Played, deck_of, pooled
from sim.studies.run.study import measure
from sim.tools.checkpoints import SEAL, Checkpoint, Reached, open_checkpoint
from sim.tools.network_tuning import NetworkTuner, OnProgress
from sim.training.evolution import GAMES_A_GENERATION, evolve

log = logging.getLogger(__name__)
_MOST_CHECK_GAMES = 20_000


class TuneOptions(BothSides):
    policy: Annotated[
        Many, Option("The policy, or the weights, to start from. Default: learned.", "NAME|FILE")
    ] = None

    def starting(self, needs_weights: bool) -> Self:
        """Only the heuristic can start from nothing, or share weights among the decks."""
        is_open = needs_weights and self.policy is None
        return self.model_copy(update={"policy": [HEURISTIC]}) if is_open else self


def tune(
    lineup: Sequence[Entry],
    out: Path,
    budget: int,
    seed: int,
    backend: Backend,
    *,
    untuned: bool = False,
    shared: bool = False,
    force: bool = False,
    on_progress: OnProgress = lambda label, done, total: None,
) -> Result:
    """Fit weights to each deck, or with `shared` to all at once, in `budget` games each.

    `out` is a .json file or a folder. Returns the rows of the policies `before` and `after` on
    fresh games. If it is stopped, the same call goes on from there, to the same weights.
    Only `force` replaces a file that this same tuning did not write.
    """
    is_file = out.suffix.lower() == ".json"
    if is_file and len(_fields(lineup, shared)) > 1:
        raise InputError(
            f"{out}: a file holds one faction or deck. Give one, or a folder as --out."
        )
    check_folder(out.parent if is_file else out)
    fields = _fields(lineup, shared)
    stems = ["shared"] if shared else file_stems(deck_label(field[0].setup) for field in fields)
    paths = [out if is_file else out / f"{stem}.json" for stem in stems]
    check = functools.partial(
        _check, Runner(backend, seed, functools.partial(on_progress, "Checking")), budget, shared
    )
    if learner_in(lineup[0].player.policy):
        if untuned:
            raise InputError("a network cannot start from nothing here. Leave out --untuned.")
        trainer = NetworkTuner(budget, seed, backend, shared, force, on_progress)
        trainer.check(fields, paths)
        starts = [field[0].player for field in fields]
        return check(fields, starts, list(map(trainer.fit, fields, paths)))
    kept_at = out.with_name(f"{out.name}.checkpoint") if is_file else out / "tune.checkpoint"
    options = {"--games": budget, "--seed": seed, "--untuned": untuned, "--shared": shared}
    checkpoint, lineup = open_checkpoint(kept_at, lineup, options, force)
    tuner = _Tuner(checkpoint, kept_at, budget, seed, backend, untuned, shared, force, on_progress)
    fields = _fields(lineup, shared)
    check_place(kept_at)
    tuner.check_free(paths)
    if checkpoint.reached:
        log.warning(f"Going on from {kept_at}.")
    try:
        tuned = [tuner.fit(field, path) for field, path in zip(fields, paths, strict=True)]
        result = check(fields, list(map(tuner.start, fields)), tuned)
    except KeyboardInterrupt:
        if checkpoint.reached:
            log.warning("Interrupted. The same command goes on from here.")
        raise
    except PolicyError as failure:
        failure.replay = ""  # no command plays a game with weights on trial
        raise
    kept_at.unlink(missing_ok=True)
    return result


@dataclass(frozen=True)
class _Tuner:
    checkpoint: Checkpoint
    kept_at: Path
    budget: int
    seed: int
    backend: Backend
    untuned: bool
    shared: bool
    force: bool
    on_progress: OnProgress

    def check_free(self, paths: list[Path], more: str = "") -> None:
        for path in paths:
            check_place(path)
        taken = [p for p in paths if os.path.lexists(p) and not self.checkpoint.has_written(p)]
        if taken and not self.force:
            raise refusal(dict.fromkeys(taken, "not written by this tuning, or edited since"), more)

    def start(self, field: list[Entry]) -> Player:
        player = field[0].player
        kept = player.policy.shared_parameters() if self.shared else player.weights
        weights = {
            n: value for n, value in player.weights.items() if n in kept and not self.untuned
        }
        return replace(player, weights=weights)

    def fit(self, field: list[Entry], path: Path) -> Player:
        """Saves the weights reached so far on Ctrl-C too."""
        setup, start, reached = field[0].setup, self.start(field), self.checkpoint.reached
        whose = "shared weights" if self.shared else deck_label(setup)
        earlier = reached[path.name].search if path.name in reached else None
        generations = evolve(
            field, start, self.budget, Runner(self.backend, self.seed), self.shared, earlier
        )
        total = self.budget // GAMES_A_GENERATION * GAMES_A_GENERATION
        try:
            for games, player, search in generations:
                reached[path.name] = Reached(
                    games=games, weights=dict(player.weights), search=search
                )
                self.checkpoint.save(self.kept_at)
                self.on_progress(f"Tuning the {whose}", games, total)
        finally:
            if path.name in reached:
                self._save(path, setup, start, reached[path.name])
        return replace(start, weights=reached[path.name].weights)

    def _save(self, path: Path, setup: Setup, start: Player, reached: Reached) -> None:
        player = replace(start, weights=reached.weights)
        self.checkpoint.written.append(player.weights_id)
        self.checkpoint.save(self.kept_at)
        facts = tuned_for(setup, start, reached.games, self.seed, self.shared)
        facts[SEAL] = self.checkpoint.seal(facts, player.weights)
        self.check_free([path], "The tuning is kept, and the same command goes on with it.")
        save_weights(path, player, setup, facts)
        log.warning(f"Wrote {path} after {reached.games:,} games.")


def _check(
    runner: Runner,
    budget: int,
    shared: bool,
    fields: list[list[Entry]],
    starts: list[Player],
    tuned: list[Player],
) -> Result:
    checked = [
        entry._replace(player=replace(player, name=name))
        for field, before, after in zip(fields, starts, tuned, strict=True)
        for name, player in (("before", before), ("after", after))
        for entry in field
    ]
    games = max(min(budget // 10, _MOST_CHECK_GAMES) // len(fields[0]), 1)
    lab, measured = Lab(runner, Terms(games, seed=runner.seed)), Result()
    played = measure(checked, lab, measured)
    if lab.is_stopped:
        raise KeyboardInterrupt
    # Under the name `before`, shipped weights would pass for a user's.
    origins = {
        (entry.setup.faction, entry.setup.deck.name): weights_of(start, entry.setup)
        for field, start in zip(fields, starts, strict=True)
        for entry in field
    }
    measured.rows = [
        row | origins[row["faction"], row["deck"]] if row["policy"] == "before" else row
        for row in measured.rows
    ]
    groups: dict[tuple[str, ...], list[Played]] = {}
    for row, tally in played:
        whose = ("all", RETAIL) if shared else deck_of(row)
        named = row | dict(zip(("faction", "deck"), whose, strict=True))
        groups.setdefault((*whose, row["policy"]), []).append((named, tally))
    measured.attrs["standings"] = [pooled(groups[name]) for name in sorted(groups)]
    return measured


def _fields(lineup: Sequence[Entry], shared: bool) -> list[list[Entry]]:
    """The entries that each set of weights is fitted to."""
    fields: dict[object, list[Entry]] = {}
    for entry in lineup:
        fields.setdefault(shared or (entry.setup.faction, entry.setup.deck.name), []).append(entry)
    return list(fields.values())
