"""Keeps trained models between runs. Training gives the same bits again, so any may be lost."""

import contextlib
import json
import math
import os
from collections.abc import Sequence
from pathlib import Path

from sim.ai.learned.models import Encoder, Model, model_bytes, model_from, read_model
from sim.base.errors import InputError
from sim.base.paths import cache_folder
from sim.formats.files import write_bytes

MODELS_KEPT = 200  # of about a megabyte each
_FAILURES = InputError, OSError, RuntimeError


def _path(key: str) -> Path:
    return cache_folder() / "players" / f"{key}.npz"


def recalled(key: str, encoder: Encoder) -> Model | None:
    with contextlib.suppress(*_FAILURES):
        os.utime(_path(key))  # so that it is among the last to go
        return read_model(_path(key), encoder)
    return None


def kept(key: str, model: Model) -> Model:
    """The model as it will be recalled."""
    data = model_bytes(model)
    with contextlib.suppress(*_FAILURES):
        write_bytes(_path(key), data)
        newest_first = sorted(_path(key).parent.glob("*.npz"), key=lambda p: -p.stat().st_mtime)
        for stale in newest_first[MODELS_KEPT:]:
            stale.unlink()
            stale.with_suffix(".json").unlink(missing_ok=True)
    return model_from(data, model.encoder)


def keep_facts(key: str, facts: Sequence[float]) -> None:
    """Some figures about a model."""
    with contextlib.suppress(*_FAILURES):
        write_bytes(_path(key).with_suffix(".json"), json.dumps(facts).encode())


def recalled_facts(key: str, count: int) -> list[float] | None:
    with contextlib.suppress(*_FAILURES, ValueError, TypeError):
        facts = [float(each) for each in json.loads(_path(key).with_suffix(".json").read_bytes())]
        return facts if len(facts) == count and all(map(math.isfinite, facts)) else None
    return None
