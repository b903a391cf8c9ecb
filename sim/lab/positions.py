"""Puts the entries of a study at the position of a file."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.batch.defaults import seed_number
from sim.batch.fingerprints import digest
from sim.contract.capabilities import PlaysPositions
from sim.formats.files import read_toml
from sim.lab.option_types import ANY_FILE, One, Option
from sim.lab.options import StudyOptions

_POSITION = "Start every game from this position file, after its actions."


class PositionOptions(StudyOptions):
    position: Annotated[One, Option(_POSITION, "FILE", files=ANY_FILE)] = None


class Start:
    """A position file, as the start of a study's games."""

    def __init__(self, options: PositionOptions) -> None:
        self._game, self._path = PlaysPositions.of(options.game_type), Path(options.position)
        self._seed = seed_number(options.seed)
        first = self._game.set_up_position(self._path, options.variant(), self._seed)
        self.mark, self.faction = digest(str(read_toml(self._path))), first.faction
        named = [self._game.as_deck(str(name), first.variant) for name in options.faction or ()]
        if options.deck or any(deck.faction != first.faction for deck in named):
            raise InputError(
                f"{self._path} holds its own cards, of the {first.faction}. "
                "Leave out --faction and --deck."
            )

    def place(self, entry: Entry) -> Entry:
        """Under the entry's rules, and with its player."""
        setup = self._game.set_up_position(self._path, entry.setup.variant, self._seed)
        return entry._replace(setup=replace(setup, mark=self.mark))
