"""What all studies have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from sim.ai.learned.policy import learner_in
from sim.ai.players import Entry
from sim.base.errors import located
from sim.contract.game import Row
from sim.findings.findings import Findings
from sim.lab.examples import Wish, plain_wishes
from sim.lab.lab import Lab
from sim.lab.options import StudyOptions
from sim.lab.stand_ins import mark_stand_ins
from sim.training.evolution import tunable


@dataclass
class Result:
    """A study adds to it as it goes, so that Ctrl-C loses nothing that was finished."""

    rows: list[Row] = field(default_factory=list)
    attrs: Row = field(default_factory=dict)  # what is said of the rows together
    files: dict[str, bytes] = field(default_factory=dict)
    games: int = 0
    is_whole: bool = False
    written: list[str] = field(default_factory=list)


class Study(ABC):
    """Making one checks all of its input, and plays nothing. Its docstring is its help."""

    name: ClassVar[str]  # of its module, its command and its function
    options: ClassVar[type[StudyOptions]]
    findings: ClassVar[type[Findings]]
    varies_setups: ClassVar[bool] = False  # so it alone knows which knobs are dead in all of them
    stays_here = ""  # its games, if only this machine can play them and no replay reaches them

    @classmethod
    def suited_to(cls, options: Any) -> "type[Study]":
        """A command that answers several questions may have a study for each."""
        return cls

    def __init__(self, options: StudyOptions, lineup: list[Entry] | None = None) -> None:
        self.lineup = lineup or options.line_up(checks_knobs=not self.varies_setups)
        self.game = self.lineup[0].setup.game
        self.terms = options.terms()
        self.question: Row = {}  # its own arguments, as it understood them
        self.tweaked: list[Entry] = []  # set-ups that the user named beside the line-up
        self.check_tunable(self.lineup)

    def check_tunable(self, entries: Iterable[Entry]) -> None:
        if self.terms.retune_games:
            with located("--retune"):
                for setup, player, _ in {entry.player.name: entry for entry in entries}.values():
                    if not learner_in(player.policy):
                        tunable(setup, player, self.terms.retune_games)

    def files(self) -> Iterable[str]:
        """What it may write beside its summary, before its first game. A chart has no ending."""
        return [self.name]

    def wishes(self, rows: list[Row]) -> list[Wish]:
        """The games to record as examples, the most telling first."""
        return plain_wishes(self.lineup[0], rows[0]["games"])

    def play_and_check(self, lab: Lab, result: Result) -> None:
        self.play(lab, result)
        mark_stand_ins(self.lineup, lab, result.rows)
        if not lab.is_stopped:
            lab.lookout.warn(self.terms.seed)

    @abstractmethod
    def play(self, lab: Lab, result: Result) -> None:
        """The result may depend on nothing but the totals that it asks of the lab."""
