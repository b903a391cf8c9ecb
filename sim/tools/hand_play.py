"""A game in which a person decides, and how the policies do on the same deal."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sim.ai.players import Entry, Player, find_player
from sim.contract.capabilities import HasScenes
from sim.contract.game import Row
from sim.contract.registry import policies_for
from sim.contract.scenes import SHARED, Scene
from sim.contract.views import HasViewer
from sim.kernel.structs import clone
from sim.lab.replays import seated

UNDO, QUIT = -1, -2  # what a person may answer, beside the place of an action


class Question(NamedTuple):
    scene: Scene
    actions: list[str]
    hint: Callable[[], int]
    can_undo: bool


class _Choice(NamedTuple):
    record: Any  # as it stood
    action: int


class _StopError(Exception):
    """Leaves the game's own loop, with the person's answer."""


@dataclass
class HandGame:
    entry: Entry  # its player gives the hints
    seed: int
    index: int
    choices: list[_Choice] = field(default_factory=list)
    outcome: str | None = None  # None if the person left
    turns: int = 0

    @property
    def _seat(self) -> int:
        """The person's, as in a replay of this index."""
        return self.index % self.entry.setup.game.seats

    def play(self, ask: Callable[[Question], int], tell: Callable[[Scene], None]) -> None:
        """An undo deals the game again, and repeats all choices but the last in silence."""
        is_first = True
        while True:
            try:
                self._play_through(ask, tell, is_first)
            except _StopError as stop:
                if stop.args[0] == UNDO:
                    self.choices.pop()
                    is_first = False
                    continue
            return

    def _play_through(
        self, ask: Callable[[Question], int], tell: Callable[[Scene], None], is_told: bool
    ) -> None:
        seating, deal = seated(self.entry, self.index)
        setup, seat, answer_of_rival = seating.setup, self._seat, seating.chooser()
        game = HasScenes.of(setup.game)
        notation_of = HasViewer.of(game).viewer().notation_of(setup.other_side() if seat else setup)
        repeated = [choice.action for choice in reversed(self.choices)]
        scene, live = Scene(()), setup.record

        def choose(record: Any) -> int:
            nonlocal is_told, live
            live, self.turns = record, record.turn
            if record.action_count == 1 or (self.entry.rival and record.seat != seat):
                return int(answer_of_rival(record))
            before = clone(record)
            record.decisions += 1
            if repeated:
                return int(repeated.pop())
            is_told, actions = True, record.actions[: record.action_count]
            hint = functools.partial(self._hint, before)
            phrases = list(map(notation_of(record), range(len(actions))))
            answer = ask(Question(scene, phrases, hint, bool(self.choices)))
            if answer in (UNDO, QUIT):
                raise _StopError(answer)
            self.choices.append(_Choice(before, actions[answer]))
            return int(actions[answer])

        for whole in game.scenes(setup, self.seed, deal, choose):
            scene = _from_seat(game.seen_by(whole, seat), seat) if self.entry.rival else whole
            if is_told and scene.lines:
                tell(scene)
        self.outcome, self.turns = self._outcome(live.outcome - 1), live.turn

    def _outcome(self, of_seat_0: int) -> str:
        return self.entry.setup.game.outcomes[
            of_seat_0 ^ self._seat if of_seat_0 < 2 else of_seat_0
        ]

    def _hint(self, record: Any) -> int:
        action = seated(self.entry, self.index)[0].chooser()(clone(record))
        return list(record.actions[: record.action_count]).index(action)

    def rivals(self) -> Iterator[Row]:
        """Each policy's own game, and how many of the person's choices it would have made too."""
        for player in self._players():
            match, deal = seated(self.entry._replace(player=player), self.index)
            tally, _ = match.play(self.seed, deal, 1, counts_cards=False)
            # A new chooser each time, since a search remembers a plan that the person may leave.
            same = sum(match.chooser()(clone(record)) == action for record, action in self.choices)
            outcome = self._outcome(tally.outcomes.index(1))
            yield {"policy": player.name, "outcome": outcome, "turns": tally.turns, "same": same}

    def _players(self) -> list[Player]:
        setup, own = self.entry.setup, self.entry.player
        names = [name for name in policies_for(setup.game) if name != "idle"]
        players = [find_player(name, setup) for name in names]
        return players + [own] * (own.name not in names)


def _from_seat(scene: Scene, seat: int) -> Scene:
    """The terminal draws side 0 as one's own, and its area last."""
    if not (seat and (table := scene.table)):
        return scene

    def turned(thing: Any) -> Any:
        return thing if thing.side == SHARED else thing._replace(side=1 - thing.side)

    board = table.board and table.board._replace(pieces=tuple(map(turned, table.board.pieces)))
    return scene._replace(
        table=table._replace(areas=tuple(map(turned, table.areas[::-1])), board=board)
    )
