"""What tuning keeps on disk, so that the same command can go on after it is stopped."""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from sim.ai.players import Entry, Player
from sim.base.errors import InputError
from sim.base.limits import MOST_STORED_BYTES
from sim.batch.fingerprints import digest
from sim.contract.game import Row, Setup
from sim.contract.policy import Weights
from sim.formats.files import read_bytes, write_bytes
from sim.formats.overwrites import content_of
from sim.lab.lineup import identity, rival_identity
from sim.training.evolution import Search

SEAL = "digest"  # a key of `tuned_for`


class Reached(BaseModel):
    """How far one set of weights has come."""

    games: int
    weights: dict[str, float]
    search: Search


class Checkpoint(BaseModel):
    format: Literal[1] = 1
    plan: dict[str, str]  # all that decides the result, by the words that a refusal uses
    # Tuning may overwrite the very files that it started from, so it remembers what they held.
    first_weights: dict[str, dict[str, float]]
    written: list[str] = []  # the ids of the weights saved so far
    reached: dict[str, Reached] = {}  # by the name of the output file

    def save(self, path: Path) -> None:
        write_bytes(path, self.model_dump_json().encode())

    def seal(self, tuned_for: Row, weights: Weights) -> str:
        """Goes into a file of weights, by which the same tuning knows it, even once finished."""
        numbers = {name: float(value) for name, value in weights.items()}
        return digest([self.plan, tuned_for, numbers])

    def has_written(self, path: Path) -> bool:
        """And nobody has edited it since."""
        with contextlib.suppress(
            ValueError, LookupError, TypeError, AttributeError, RecursionError
        ):
            file = json.loads(content_of(path) or b"")
            if SEAL not in file["tuned_for"] and path.name in self.reached:
                return bool(file["weights"] == self.reached[path.name].weights)
            return bool(
                file["tuned_for"].pop(SEAL) == self.seal(file["tuned_for"], file["weights"])
            )
        return False


def open_checkpoint(
    path: Path, lineup: Sequence[Entry], options: Row, force: bool
) -> tuple[Checkpoint, list[Entry]]:
    """The checkpoint at `path` or a new one, and the line-up as it was when tuning began."""
    try:
        if os.path.lexists(path):
            return _resumed(path, lineup, options)
    except InputError:
        if not force:
            raise
    first = {_key(*side): dict(side[1].weights) for side in _sides(lineup)}
    return Checkpoint(plan=_plan(lineup, options), first_weights=first), list(lineup)


def _resumed(path: Path, lineup: Sequence[Entry], options: Row) -> tuple[Checkpoint, list[Entry]]:
    try:
        checkpoint = Checkpoint.model_validate_json(read_bytes(path, MOST_STORED_BYTES))
    except (InputError, ValidationError):
        raise InputError(
            f"{path}: not a checkpoint that this Talus can read. "
            "Delete it or add --force to start afresh, or name another --out."
        ) from None
    lineup = [_as_at_first(entry, checkpoint) for entry in lineup]
    plan = _plan(lineup, options)
    if changed := [part for part in plan if plan[part] != checkpoint.plan.get(part)]:
        was = [
            f"{part} {checkpoint.plan.get(part)}" if part in options else part for part in changed
        ]
        raise InputError(
            f"{path}: an unfinished tuning with another set-up ({', '.join(was)}). Repeat its "
            "command to finish it, add --force to start afresh, or name another --out."
        )
    return checkpoint, lineup


def _sides(lineup: Sequence[Entry]) -> Iterator[tuple[Setup, Player]]:
    for setup, player, rival in lineup:
        yield setup, player
        if rival:
            yield setup.other_side(), rival.player


def _key(setup: Setup, player: Player) -> str:
    return " / ".join(identity(setup, player))


def _as_at_first(entry: Entry, checkpoint: Checkpoint) -> Entry:
    def restored(setup: Setup, player: Player) -> Player:
        if player.weights_id not in checkpoint.written:
            return player
        first = checkpoint.first_weights.get(_key(setup, player), player.weights)
        return replace(player, weights=first)

    setup, player, rival = entry
    if rival:
        rival = rival._replace(player=restored(setup.other_side(), rival.player))
    return Entry(setup, restored(setup, player), rival)


def _plan(lineup: Sequence[Entry], options: Row) -> dict[str, str]:
    game = lineup[0].setup.game
    version = max(game.version_of(entry.setup) for entry in lineup)
    players = [player for _, player in _sides(lineup)]
    return {option: str(value) for option, value in options.items()} | {
        "the game or its version": f"{game.name} {version}",
        "the decks": _digest((identity(*e[:2])[:2], rival_identity(e)[:2]) for e in lineup),
        "the rules or cards": _digest(bytes(entry.setup.record) for entry in lineup),
        "the policies": _digest({(p.policy.name, p.policy.version): 0 for p in players}),
        "the starting weights": _digest(player.weights_id for player in players),
    }


def _digest(parts: Iterable[object]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(repr(part).encode())
    return whole.hexdigest()[:16]
