"""A model is a network's rows by name. An encoder tells it about one game."""

import copy
import functools
import hashlib
import io
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile, ZipFile

import numpy as np

from sim.ai.learned.encoding import MOST_ROWS, PLACES, RULES_BUNDLE, Encoding, Features
from sim.ai.learned.network import MOST_TRAITS, Agent, Bundles, Parameters, Trait
from sim.ai.network import Network
from sim.ai.network_files import network_from, rows_of, stored_rows
from sim.ai.samples import LearningPolicy
from sim.base.errors import InputError, located
from sim.base.knobs import show
from sim.base.limits import MOST_MODEL_BYTES
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.formats.files import read_bytes, write_bytes
from sim.kernel.simd import LANES
from sim.kernel.structs import Struct, on_fresh_pages, pointer_to

Traits = Mapping[str, float]
_OWN = "#"  # in the name of a row that is for one ability alone


class Encoder(ABC):
    """What a game tells the network. It names no card."""

    features: Features  # the rows that `encode` adds by number
    encode: Callable[[Any, Any, Encoding, Any], None]
    """Kernel: (record, notes, encoding, the game's step), for the seat to decide.

    It reads nothing hidden.
    """

    @abstractmethod
    def relation(self, place: int, other: int) -> int:
        """A number below RELATIONS, the same for all pairs of places that lie alike."""

    @abstractmethod
    def bundles(self, setup: Setup) -> Iterable[tuple[int, Traits]]:
        """Each that `encode` may add, with the names and amounts of its rows."""

    @abstractmethod
    def notes(self, setup: Setup) -> Struct:
        """The tables and the workspace of `encode`."""


class LookingEncoder(Encoder):
    """Its hints come from a value function, and training further fits only that."""

    values: Network
    is_fitted = False  # then its value function is part of the model

    def with_values(self, values: Network) -> Self:
        other = copy.copy(self)
        other.values, other.is_fitted = values, True
        return other

    @abstractmethod
    def student(self, setup: Setup) -> tuple[LearningPolicy, Weights]:
        """A quick player that reads `values`, and from whose games they learn."""


def at_least(name: str, number: int, most: int) -> dict[str, float]:
    """A trait for each step up, so that what was learnt of 3 counts for 4 too."""
    steps = {f"{name}>={step}": 1.0 for step in range(1, min(number, most) + 1)}
    return steps | ({f"{name}>{most}": (number - most) / most} if number > most else {})


def identity_of(traits: Traits) -> dict[str, float]:
    """A trait for just this combination, whatever its numbers, and whichever card has it."""
    digest = hashlib.sha256(repr(sorted(traits)).encode()).hexdigest()[:8]
    return {f"{_OWN}{digest}": 1.0} if traits else {}


def in_role(role: str, traits: Traits) -> Traits:
    return {f"{role}:{name}": amount for name, amount in traits.items()}


def _rule_traits(setup: Setup) -> list[str]:
    changes = setup.variant.changes.items()
    knobs = setup.variant.knobs
    return [f"set {name}={show(v)}" for name, v in changes if not knobs.find(name).is_per_card]


class Model:
    is_adapted = False  # for one study, so that the luck of that training is in its results

    def __init__(self, encoder: Encoder, learnt: Mapping[str, Any] | None = None) -> None:
        """A feature that `learnt` lacks counts for nothing. Without it the model is untrained."""
        self.encoder, self.parameters = encoder, on_fresh_pages(Parameters)
        spreads = encoder.features.spreads
        self.places = {name: n for n, name in enumerate(dict.fromkeys([*spreads, *(learnt or ())]))}
        rows = rows_of(self.parameters)
        if learnt is None:
            noise = np.random.default_rng(0).normal(size=(len(spreads), LANES))
            rows[: len(spreads)] = noise * np.array(list(spreads.values()))[:, None]
        else:
            rows[[self.places[name] for name in learnt]] = list(learnt.values())
        pairs = [[encoder.relation(a, b) for b in range(PLACES)] for a in range(PLACES)]
        self._relations = np.array(pairs, np.int8)

    def copy(self) -> "Model":
        return Model(self.encoder, self.named_rows())

    def named_rows(self) -> dict[str, Any]:
        return dict(zip(self.places, rows_of(self.parameters), strict=False))

    @property
    def fitted_values(self) -> Network | None:
        encoder = self.encoder
        return encoder.values if isinstance(encoder, LookingEncoder) and encoder.is_fitted else None

    @functools.cached_property
    def digest(self) -> str:
        """Of a model that is no longer trained."""
        rows = rows_of(self.parameters)[: len(self.places)]
        values = rows_of(self.fitted_values).tobytes() if self.fitted_values else b""
        return hashlib.sha256(
            rows.tobytes() + repr(list(self.places)).encode() + values
        ).hexdigest()

    def meet_rules(self, setup: Setup) -> None:
        """So that it can tell them from other rules, even where the encoder does not."""
        for name in _rule_traits(setup):
            if len(self.places) < MOST_ROWS:
                self.places.setdefault(name, len(self.places))

    def bundles(self, setup: Setup, learns: bool = False) -> Bundles:
        """One that `learns` gets a blank row for each trait that it has not met."""
        traits, known = [], {name: 1.0 for name in _rule_traits(setup) if name in self.places}
        for bundle, named in [*self.encoder.bundles(setup), (RULES_BUNDLE, known)]:
            # The row of no amount clears a bundle whose traits are all unknown.
            traits.append((bundle, 0, 0.0, 0))
            for name, amount in sorted(named.items()):
                if learns and len(self.places) < MOST_ROWS:
                    self.places.setdefault(name, len(self.places))
                if amount and name in self.places:
                    own = name.partition(_OWN)[2]
                    identity = 1 + zlib.crc32(own.encode()) % 32_000 if own else 0
                    traits.append((bundle, self.places[name], amount, identity))
        bundles = Bundles()
        bundles.count = min(len(traits), MOST_TRAITS)
        np.frombuffer(bundles.traits, np.dtype(Trait))[: bundles.count] = traits[:MOST_TRAITS]  # type: ignore[call-overload]
        np.frombuffer(bundles.relations, np.int8)[:] = self._relations.ravel()  # type: ignore[call-overload]
        return bundles

    def seat(self, agent: Agent, bundles: Bundles) -> None:
        """The model must outlive the agent."""
        agent.source = pointer_to(self.parameters)
        agent.feature_count = len(self.encoder.features.spreads)
        agent.bundles, agent.is_ready = bundles, False


def model_from(data: bytes, encoder: Encoder) -> Model:
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MOST_MODEL_BYTES:
            raise ValueError
        with np.load(io.BytesIO(data)) as file:
            names, rows = file["names"].tolist(), file["rows"]
            if isinstance(encoder, LookingEncoder) and "values" in file:
                encoder = encoder.with_values(network_from(file["values"]))
        if rows.shape != (len(names), LANES) or not np.isfinite(rows).all():
            raise ValueError
        return Model(encoder, dict(zip(names, rows, strict=True)))
    except (BadZipFile, zlib.error, ValueError, LookupError, TypeError, EOFError, MemoryError):
        raise InputError("not a network that Talus wrote, or damaged. Tune it again.") from None


def read_model(path: Path, encoder: Encoder) -> Model:
    data = read_bytes(path, MOST_MODEL_BYTES)
    with located(path):
        return model_from(data, encoder)


def model_bytes(model: Model) -> bytes:
    """In 16-bit floats, so a model that is read back differs a little."""
    named, data = model.named_rows(), io.BytesIO()
    arrays: dict[str, Any] = {"rows": np.array(list(named.values()), np.float16)}
    if model.fitted_values:
        arrays["values"] = stored_rows(model.fitted_values)
    np.savez_compressed(data, names=list(named), **arrays)
    return data.getvalue()


def write_model(path: Path, model: Model) -> None:
    write_bytes(path, model_bytes(model))
