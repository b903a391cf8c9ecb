"""Finds the tuned weights that come with a policy."""

from pathlib import Path

from sim.base.names import fold
from sim.contract.game import Setup


def weights_file(folder: Path, setup: Setup) -> Path | None:
    """`folder/<preset>/<faction>.json`, or else the preset's `shared.json`."""
    paths = (folder / setup.variant.preset / f"{s}.json" for s in (fold(setup.faction), "shared"))
    return next((path for path in paths if path.exists()), None)
