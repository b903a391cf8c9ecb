"""One whole game as scenes: one for each card that is played, bought, used or blocked with."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sim.contract.capabilities import Chooser
from sim.contract.game import Setup
from sim.contract.scenes import Scene, Tabletop
from sim.games.eternal.engine.actions import Action
from sim.games.eternal.engine.journal import Event
from sim.games.eternal.engine.machine import step
from sim.games.eternal.engine.state import EREMOT, Entry, Game, Phase
from sim.games.eternal.table import Table
from sim.games.eternal.text.narration import ending, lines_of
from sim.games.eternal.text.tabletop import Painter
from sim.kernel.structs import clone
from sim.kernel.watch import watched

_PHASES: dict[int, str] = {Phase.MAIN: "Main phase", Phase.BLOCK: "Combat", Phase.END: "Clean-up"}
# One of these is written between any two pieces of work.
_WATCHED = ("entry_count", "queue_start", "is_sweeping", "block_step", "best_rank", "phase")
_CHANGING_BYTES = Game.rules.offset  # type: ignore[attr-defined]
_DRAWS, _HITS = (Event.DRAW, Event.SHUFFLE), (Event.HIT, Event.LIFESTEAL)
_NOTED_AFTERWARDS = (Event.PLAY, Event.EREMOT_PLAY, *_DRAWS, *_HITS)
_OPENERS = (Event.TURN, Event.BUY, Event.WARP, Event.EREMOT_PLAY, Event.BLOCK)


def scenes(setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[Scene]:
    table = Table(setup.dealt(seed, index), dict(setup.cards))
    director = _Director(table)
    while not table.game.outcome:
        yield director.question()
        yield from director.play(choose(table.game))
    yield director.question()._replace(lines=(ending(table),), phase="Game over", touched=())


class _Director:
    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        self._past = replace(table, game=clone(table.game))  # is set back to each moment in turn
        self._painter = Painter(self._past)
        self._watched = watched(table.game, _WATCHED, self._look)
        # The first and the last state that was seen while the journal had so many entries.
        self._first: dict[int, bytes] = {}
        self._last: dict[int, bytes] = {}
        self._shown = Tabletop(())
        table.game.keeps_journal = True

    def question(self) -> Scene:
        game, scene = self._game, self._scene_at(self._state())
        if asking := game.aiming:
            asked = f"a target for {self._table.name_of(asking)}"
        elif asking := game.attacker:
            asked = f"a blocker for {self._table.name_of(asking)}"
        else:
            asked = "settle Eremot's tie" * (game.active == EREMOT)
        phase = ": ".join(filter(None, [scene.phase, asked]))
        return scene._replace(phase=phase, touched=(asking,) * bool(asking))

    def play(self, action: Action) -> list[Scene]:
        game = self._game
        game.entry_count, self._first, self._last = 0, {}, {}
        step(self._watched, action)
        self._look()
        entries = [game.journal[place] for place in range(game.entry_count)]
        cuts = pairwise([*self._openings(entries), len(entries)])
        return [self._scene(entries[a:b], b) for a, b in cuts if entries[a].event != Event.TURN]

    def _state(self) -> bytes:
        return bytes(memoryview(self._game).cast("B")[:_CHANGING_BYTES])

    def _look(self) -> None:
        state = self._last[self._game.entry_count] = self._state()
        self._first.setdefault(self._game.entry_count, state)

    def _openings(self, entries: list[Entry]) -> Iterator[int]:
        """What a card does as soon as you play it belongs to the same scene."""
        first = None
        for place, entry in enumerate(entries):
            if not first or first.event == Event.TURN or self._opens(entries, place, first):
                first = entry
                yield place

    def _opens(self, entries: list[Entry], place: int, first: Entry) -> bool:
        previous, entry = entries[place - 1 : place + 1]
        if entry.event == Event.PLAY:
            return previous.event != Event.WARP
        if entry.event == Event.EFFECT:
            return entry.design != first.design or first.event == Event.EREMOT_PLAY
        if entry.event in _DRAWS:
            # An effect's own draw comes before any other work.
            return previous.event not in _DRAWS and self._first[place] is not self._last[place]
        return previous.event not in _HITS if entry.event in _HITS else entry.event in _OPENERS

    def _scene(self, entries: list[Entry], end: int) -> Scene:
        is_done = entries[-1].event in _NOTED_AFTERWARDS
        before = self._shown
        scene = self._scene_at(self._last[end - 1] if is_done else self._first[end])
        lines = tuple(line.strip() for line in lines_of(self._table, entries))
        return scene._replace(lines=lines, touched=self._touched(entries, before))

    def _scene_at(self, state: bytes) -> Scene:
        game = self._past.game
        memoryview(game).cast("B")[: len(state)] = state
        self._shown = self._painter.tabletop()
        turn = f"Turn {game.turn}" + ", Eremot" * (game.active == EREMOT) if game.turn else "Set-up"
        return Scene((), self._shown, turn, _PHASES.get(game.phase, ""), game.active)

    def _touched(self, entries: list[Entry], before: Tabletop) -> tuple[int, ...]:
        """The journal names designs, so: what has changed, or else all copies of what acts."""
        earlier = {(z.name, p) for area in before.areas for z in area.zones for p in z.pieces}
        shown = [(z.name, p) for a in self._shown.areas for z in a.zones for p in z.pieces]
        named = {(e.side, self._table.designs[e.design].name) for e in entries if e.design}
        acting = [(zone, p) for zone, p in shown if (p.side, p.name) in named]
        changed = [p.key for zone, p in acting if (zone, p) not in earlier]
        where = "attacking" if entries[0].event in _HITS else "in play"
        if changed and entries[0].event not in _HITS:
            return tuple(changed)
        return tuple(p.key for zone, p in acting if zone == where)
