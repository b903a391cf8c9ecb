"""A user's game, as the rest of Talus sees it."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sim.base.errors import InputError
from sim.base.knobs import Knob
from sim.base.names import Names
from sim.base.variants import Variant
from sim.batch.fingerprints import digest
from sim.contract.capabilities import Chooser, HasGauges, HasMetrics, HasScenes
from sim.contract.game import Deck, GameFiles, Metric, Setup
from sim.contract.policy import Policy
from sim.contract.scenes import Scene
from sim.contract.views import HasViewer, Viewer
from sim.kernel.states import cells as at
from sim.kernel.states.shapes import Number, PileShape
from sim.kernel.structs import clone
from sim.own_games.blueprint import TURN_LIMIT, Blueprint, is_card
from sim.own_games.leaves import MINE, NEITHER, THEIRS, Leaf, leaves_of
from sim.own_games.machine import Machine
from sim.own_games.player import players_for
from sim.own_games.record import NO_POOL, Table, gauge
from sim.own_games.scenes import Narrator, WholeScene
from sim.own_games.viewer import OwnViewer


class OwnGame(HasGauges, HasMetrics, HasScenes, HasViewer):
    outcomes = ("win", "loss", "draw", TURN_LIMIT.name)
    files: GameFiles
    gauge = staticmethod(gauge)

    def __init__(self, blueprint: Blueprint, files: Mapping[Path, bytes]) -> None:
        """`files` starts with the game's own."""
        self.blueprint, self.machine = blueprint, Machine(blueprint)
        self.name, self.seats = Path(blueprint.source.file).name, blueprint.seats
        self.essence = self.machine.fingerprint  # all that a player can learn from
        marks = [blueprint.source.text, self.essence]
        self.files = GameFiles(blueprint.source.file, files, digest(marks))
        self.metrics = {
            name: Metric(meaning, is_signed=True) for name, meaning in blueprint.metrics.items()
        }
        self.rule_knobs = {knob.name: knob for knob in blueprint.knobs}
        self.unfinished = "" if TURN_LIMIT.name in self.rule_knobs else TURN_LIMIT.name
        self.rule_knobs.setdefault(TURN_LIMIT.name, TURN_LIMIT)
        self.leaves = list(leaves_of(blueprint.fields))
        self._gauged = [leaf for leaf in self.leaves if _is_a_gauge(leaf)][: at.MOST_GAUGES]
        self.gauges = {leaf.name: _gauge_words(leaf) for leaf in self._gauged}
        self._blank = self._blank_table()

    @property
    def title(self) -> str:
        return self.blueprint.title

    # Each is compiled when it is first asked for, so that a mistake is told in the author's terms.
    deal: Any = functools.cached_property(lambda self: self._ready("deal"))
    step: Any = functools.cached_property(lambda self: self._ready("step"))
    determinize: Any = functools.cached_property(lambda self: self._ready("determinize"))
    measure: Any = functools.cached_property(lambda self: self._ready("measure"))

    def _ready(self, name: str) -> Callable[..., Any]:
        def sample() -> Any:
            return self.set_up(self.variant(), next(iter(self.factions()))).record

        return self.machine.ready(name, sample)

    def uncompiled(self) -> tuple[Callable[..., None], Callable[..., None]]:
        return self.machine.in_python("deal"), self.machine.in_python("step")

    def knobs(self, pool: Any = None) -> Names[Knob]:
        return Names("knob", self.rule_knobs)

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        values = {knob.name: setup.variant[knob.name] for knob in self.blueprint.knobs}
        return {name: value for name, value in values.items() if type(value) is int}

    def own_policies(self) -> list[Policy]:
        return players_for(self, self.blueprint, self.essence)

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        self.machine.take_failures()
        own = self.as_deck(deck, variant)
        other = self.as_deck(opponent or own, variant) if self.seats > 1 else None
        table = clone(self._blank)
        for place, knob in enumerate(self.blueprint.knobs):
            table.cells[at.KNOBS + place] = int(variant[knob.name])
        table.cells[at.TURN_LIMIT] = variant[TURN_LIMIT.name]
        cards = self.lay_cards(table, variant, [own, other] if other else [own])
        return Setup(self, variant, own, table, cards, opponent=other)

    def lay_cards(self, table: Table, variant: Variant, decks: Sequence[Deck]) -> dict[int, Any]:
        return {}

    def _blank_table(self) -> Table:
        blueprint, table = self.blueprint, Table()
        table.cells[at.SEATS], table.cells[at.CHANGING] = self.seats, blueprint.state.size
        for place, kind in enumerate(blueprint.kinds):
            cards = sum(is_card(part) << number for number, part in enumerate(kind.parts))
            table.cells[at.PART_COUNTS + place] = 1 + len(kind.parts) + 8 * cards
        for place, cell in enumerate(cell for leaf in self._gauged for cell in leaf.cells):
            table.cells[at.GAUGES + place] = cell
        hidden = [leaf for leaf in self.leaves if not leaf.is_seen]
        if len(hidden) > at.MOST_HIDDEN:
            raise InputError(
                f"{blueprint.source.file}: more than {at.MOST_HIDDEN} things are hidden. "
                "Keep them in piles."
            )
        table.cells[at.HIDDEN_COUNT] = len(hidden)
        for place, leaf in enumerate(hidden):
            for offset, value in enumerate((*leaf.cells, self._pool_of(leaf))):
                table.cells[at.HIDDEN + 3 * place + offset] = value
        return table

    def _pool_of(self, leaf: Leaf) -> int:
        """A seat with a hidden pile of its own keeps to its own cards. Others draw on one stock."""
        if not isinstance(leaf.shape, PileShape):
            if not self.blueprint.has("determinize"):
                raise self.blueprint.mistake(
                    None,
                    leaf.path[0],
                    "Talus can deal hidden piles anew, but cannot guess this. Make it a Pile, or "
                    "add `def determinize(game):` to give it a value that it might have.",
                )
            return NO_POOL
        piles = (each for each in self.leaves if isinstance(each.shape, PileShape))
        alike = [each for each in piles if each.shape.item == leaf.shape.item]  # type: ignore[union-attr]
        has_own = any(each.owner == MINE and not each.is_seen for each in alike)
        owner = leaf.owner if has_own else NEITHER
        return 2 * owner + isinstance(leaf.shape.item, Number)

    def mirrored(self, record: Table) -> Table | None:
        if not self.blueprint.seats_alike:
            return None
        other = clone(record)
        cells, own = other.cells, record.cells
        decks = leaves_of(field for field in self.blueprint.state.fields if field.name == "decks")
        for leaf in (*self.leaves, *decks):
            (first, second), size = leaf.cells, leaf.shape.size
            cells[first : first + size] = own[second : second + size]  # type: ignore[index]
            if leaf.shape == Number("seat") and cells[first] in (0, 1):
                cells[first] ^= 1
        other.seat = cells[at.SEAT] = 1 - record.seat
        exchanged = {at.WIN: at.LOSS, at.LOSS: at.WIN}
        cells[at.VERDICT] = exchanged.get(own[at.VERDICT], own[at.VERDICT])
        other.outcome = exchanged.get(record.outcome, record.outcome)
        return other

    def differences(self, record: Table, other: Table, start: Table) -> list[str]:
        if record.cells[at.USES_OF_LUCK] - start.cells[at.USES_OF_LUCK] > 1:
            return []  # a loop over the seats gives them the same dice in another order
        one, two = self.machine.state(record), self.machine.state(other)
        names = ["seat", *(field.name for field in self.blueprint.fields)]
        differing = [n for n in names if repr(getattr(one, n)) != repr(getattr(two, n))]
        return differing + ["the outcome"] * (record.outcome != other.outcome)

    def viewer(self) -> Viewer:
        return self._viewer

    @functools.cached_property
    def _viewer(self) -> OwnViewer:
        return OwnViewer(self.blueprint)

    def scenes(self, setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[Scene]:
        return Narrator(self.blueprint, self.machine, setup).scenes(seed, index, choose)

    def seen_by(self, scene: Scene, seat: int) -> Scene:
        assert isinstance(scene, WholeScene)
        return scene.seen_by(seat)

    def narrate(self, setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[str]:
        turn = ""
        for scene in self.scenes(setup, seed, index, choose):
            if scene.lines and scene.turn != turn:
                yield from ("", turn := scene.turn)
            yield from (f"  {line}" for line in scene.lines)


def _is_a_gauge(leaf: Leaf) -> bool:
    """A plain number or a pile's length, that is the seat's own or everyone's."""
    is_a_count = isinstance(leaf.shape, PileShape) or (leaf.is_seen and leaf.shape == Number())
    return is_a_count and leaf.owner != THEIRS and len(leaf.path) == 1


def _gauge_words(leaf: Leaf) -> str:
    """They follow a number."""
    name = leaf.path[0].replace("_", " ")
    return f"cards in {name}" if leaf.holds_cards else f"in {name}"
