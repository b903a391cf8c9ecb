"""Changes one number of each deck in a round, until all are in the band or nothing helps."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.ai.players import Entry
from sim.base.knobs import Value
from sim.batch.jobs import Arm
from sim.lab.aims import Aim, Search
from sim.lab.arms import varied, with_knobs
from sim.lab.descent import Descent, Settings, Standing, changed
from sim.lab.lab import Lab, some_of
from sim.studies.balance.candidates import Candidates

_MOST_ROUNDS = 14


@dataclass
class _Track:
    """A deck and its own numbers, or all the decks and the numbers that they share."""

    arm: Arm
    descent: Descent
    standing: Standing | None = None  # None once a change has outdated it
    is_stuck: bool = False


class BalanceSearch:
    def __init__(
        self, lab: Lab, arms: Sequence[Arm], dials: Candidates, aim: Aim, games: int, budget: int
    ) -> None:
        self._lab, self._plain, self._aim = lab, arms, aim
        self.settings: dict[str, Value] = {}
        self.baselines: list[float] = []
        self._dials = {k: dial for each in (*dials.own, dials.shared) for k, dial in each.items()}
        self._own = [
            _Track(lab.tuned(arm)[0], Descent(lab, own, games, budget))
            for arm, own in zip(arms, dials.own, strict=True)
        ]
        self._all = _Track(self._pooled(), Descent(lab, dials.shared, games, budget))
        self._is_duel = arms[0].game.seats > 1

    @property
    def arms(self) -> list[Arm]:
        """The unchanged decks, with the players that the search ended with."""
        return [track.arm for track in self._own]

    def _pooled(self) -> Arm:
        return Arm(tuple(entry for track in self._own for entry in track.arm.entries))

    def run(self) -> list[Search]:
        """How it ended for each deck."""
        self.baselines = [self._standing(track).value for track in self._own]
        is_adapted = False
        for _ in range(_MOST_ROUNDS):
            if self._round([self._all]) or self._round(self._own):
                continue
            if is_adapted or not self.settings or not self._adapt():
                break
            is_adapted = True
        for track in (*self._own, self._all):
            while self._thin(track):
                pass
        return [track.descent.outcome(self._standing(track), self._aim) for track in self._own]

    def _standing(self, track: _Track) -> Standing:
        if track.standing is None:
            track.standing = track.descent.standing(track.arm, self.settings)
        return track.standing

    def _round(self, tracks: list[_Track]) -> bool:
        """Every track steps from the same settings. Returns whether any did."""
        moves: list[tuple[_Track, Settings]] = []
        open_tracks = [track for track in tracks if track.descent.dials and not track.is_stuck]
        off = [t for t in open_tracks if not t.descent.has_arrived(self._standing(t), self._aim)]
        for track in off:
            now, aim = self._standing(track), self._aim
            if self._is_duel and len(off) > 1:
                # The others move too, and close the rest of the gap.
                way = (aim.target - now.value) * (1 - 1 / len(off))
                aim = aim._replace(target=now.value + way) if abs(way) > aim.tolerance else aim
            move = track.descent.step(track.arm, self.settings, now, aim)
            moves += [(track, move)] * bool(move)
            track.is_stuck = not move
            if move and self._is_duel and aim == self._aim and len(tracks) <= 3:
                break  # among so few, two last steps at once would overshoot
        for track, move in moves:
            self._change(track, move)
        return bool(moves)

    def _moved_by(self, track: _Track) -> list[_Track]:
        """Those whose rate its numbers move."""
        is_shared = self._is_duel or track is self._all
        return [*self._own, self._all] if is_shared else [track, self._all]

    def _change(self, track: _Track, move: Settings) -> None:
        self.settings = changed(self._dials, {**self.settings, **move})
        for other in self._moved_by(track):
            other.standing = None

    def _thin(self, track: _Track) -> bool:
        """Takes back a change that later ones made needless. Returns whether it did."""
        count = len(track.descent.dials.keys() & self.settings)
        is_alone = not self._is_duel and self.settings.keys().isdisjoint(self._all.descent.dials)
        if count <= is_alone or not self._is_in_band(track):
            return False
        move = track.descent.thinned(track.arm, self.settings, self._aim)
        if not move:
            return False
        moved = self._moved_by(track)
        inside = [t for t in moved if (t is not self._all or t is track) and self._is_in_band(t)]
        settings, standings = self.settings, [each.standing for each in moved]
        self._change(track, move)
        has_arrived = track.descent.has_arrived(self._standing(track), self._aim)
        if has_arrived and all(map(self._is_in_band, inside)):
            return True
        self.settings = settings
        for each, standing in zip(moved, standings, strict=True):
            each.standing = standing
        return False

    def _is_in_band(self, track: _Track) -> bool:
        return abs(self._standing(track).value - self._aim.target) <= self._aim.tolerance

    def _adapt(self) -> bool:
        """One network for all the decks as they are now. Returns whether the players changed."""
        firsts = [with_knobs(Arm(arm.entries[:1]), self.settings).entries[0] for arm in self._plain]
        adapt = self._lab.adapter([Entry(each.setup, each.player) for each in some_of(firsts)])

        def adapted(entry: Entry) -> Entry:
            setup, player, rival = entry
            rival = rival and rival._replace(player=adapt(Entry(setup, rival.player)).player)
            return Entry(setup, adapt(Entry(setup, player)).player, rival)

        if adapted(firsts[0]).player is firsts[0].player:
            return False
        for track, plain in zip(self._own, self._plain, strict=True):
            track.arm, track.standing = varied(plain, adapted), None
        self._all.arm, self._all.standing = self._pooled(), None
        return True
