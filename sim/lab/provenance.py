"""What a result says of the rules and the weights behind it."""

import functools
from pathlib import Path

from sim.ai.learned.policy import learner_in
from sim.ai.players import Player
from sim.base.knobs import show
from sim.base.names import fold
from sim.base.paths import shown_paths
from sim.contract.game import ADAPTED, Row, Setup
from sim.formats.files import read_json
from sim.training.self_taught import SelfTaught


class Retuned(dict[str, float]):
    """Weights that a study tuned for itself."""


def rules_of(setup: Setup) -> Row:
    return {
        "preset": setup.variant.preset,
        "knobs": {name: show(value) for name, value in setup.variant.changes.items()},
        "card_files": card_files_of(setup),
    }


def card_files_of(setup: Setup) -> list[str]:
    files = setup.variant.card_files
    shown = shown_paths(files)
    return [shown[path] for path in files]


def tuned_for(setup: Setup, start: Player, games: int, seed: int, is_shared: bool) -> Row:
    """What a file of weights says of the tuning that made it."""
    return {
        **({} if is_shared else {"faction": setup.faction, "deck": setup.deck.name}),
        **rules_of(setup),
        "game_version": setup.game.version_of(setup),
        "games": games,
        "seed": seed,
        "started_from": start.weights_id or "untuned",
    }


def weights_of(player: Player, setup: Setup, prefix: str = "") -> Row:
    return {
        f"{prefix}weights": player.weights_id,
        f"{prefix}weights_source": _source(player, setup),
    }


def _source(player: Player, setup: Setup) -> str:
    policy = player.policy
    if isinstance(learner := learner_in(policy), SelfTaught) and not player.file:
        return learner.origin
    if learner:
        return ADAPTED if learner.model.is_adapted else "user's file" if player.file else "shipped"
    if policy.fingerprint and not policy.weight_names():
        return "user's code"
    if isinstance(player.weights, Retuned):
        return "retuned"
    if not player.weights:
        return "untuned" if policy.weight_names() else "none"
    shipped = policy.shipped_weights(setup) if player.name == policy.name else None
    return _shipped(shipped, setup.faction) if shipped else "user's file"


@functools.cache
def _shipped(path: Path, faction: str) -> str:
    """By the file's own word, since a preset without weights borrows those of another."""
    facts = read_json(path).get("tuned_for", {})
    source = f"shipped for {facts['preset']}" if facts.get("preset") else "shipped"
    if fold(path.stem) == fold(faction):
        return source
    return f"{source}, borrowed from {facts.get('faction') or 'all factions'}"
