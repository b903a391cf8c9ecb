"""What a result says of the rules and the weights behind it."""

import functools
from pathlib import Path

from sim.ai.players import Player
from sim.base.knobs import show
from sim.base.names import fold
from sim.base.paths import shown_paths
from sim.contract.game import Row, Setup
from sim.formats.files import read_json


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


def weights_of(player: Player, setup: Setup, prefix: str = "") -> Row:
    return {
        f"{prefix}weights": player.weights_id,
        f"{prefix}weights_source": _source(player, setup),
    }


def _source(player: Player, setup: Setup) -> str:
    policy = player.policy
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
    tuned_for = read_json(path).get("tuned_for", {})
    source = f"shipped for {tuned_for['preset']}" if tuned_for.get("preset") else "shipped"
    if fold(path.stem) == fold(faction):
        return source
    return f"{source}, borrowed from {tuned_for.get('faction') or 'all factions'}"
