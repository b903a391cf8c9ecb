"""What a study says of its rows, for the terminal, the files and the page alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from sim.contract.game import Row
from sim.findings.blocks import Bars, Block
from sim.findings.charts import Drawing
from sim.findings.measures import retuning_note
from sim.findings.targets import Band
from sim.findings.words import printable
from sim.formats.grids import Grid


class Findings(ABC):
    """Made from rows and attrs alone, so that a stored run, or some of its rows, gives them too."""

    title: str
    verdicts: Mapping[str, str] = {}  # the meanings of those that need a word
    shows_baselines = True  # its example games are of the set-up before its changes
    opens_with_sentences = False  # in the terminal too, and not only on the page

    @classmethod
    def suited_to(cls, attrs: Row) -> "type[Findings]":
        """A study that answers several questions may have findings for each."""
        return cls

    def __init__(self, rows: Sequence[Row], attrs: Row, band: Band | None = None) -> None:
        self.rows, self.attrs, self.band = rows, attrs, band or Band()

    @abstractmethod
    def sentences(self) -> Iterable[str]:
        """For a reader who knows neither Talus nor statistics.

        Each holds at any number of games, or says that these games cannot tell.
        """

    @abstractmethod
    def blocks(self) -> Iterable[Block]: ...

    @abstractmethod
    def charts(self) -> Iterable[tuple[str, Drawing]]:
        """Each with the name of its file."""

    def sketches(self) -> Iterable[Bars]:
        """Charts for the terminal, between its sentences and its tables."""
        return ()

    def heading(self) -> str:
        return self.title

    def scenario(self) -> list[str]:
        """How the goal and the table differ from the usual ones, if they do."""
        return [printable(self.attrs["scenario"])] if "scenario" in self.attrs else []

    def lead(self) -> list[str]:
        """What a reader must know before the first table."""
        return []

    def notes(self) -> list[str]:
        """How to read the tables."""
        used = (word for word in self.verdicts if any(word in row["verdict"] for row in self.rows))
        meanings = [f"{word.capitalize()}: {self.verdicts[word]}" for word in used]
        return meanings + retuning_note(self.rows)

    def appendix(self) -> Iterable[Block]:
        """For the terminal alone, since the page has a section of its own for it."""
        return ()

    def sheets(self) -> Iterable[tuple[str, Grid]]:
        """CSV files beside the summary, by name."""
        return ()
