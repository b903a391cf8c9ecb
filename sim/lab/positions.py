"""Puts the entries of a study at the position of a file."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeVar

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


Options = TypeVar("Options", bound=PositionOptions)


class Start:
    """A position file, as the start of a study's games."""

    def __init__(self, options: PositionOptions) -> None:
        self._game, self._path = PlaysPositions.of(options.game_type), Path(options.position)
        self._seed = seed_number(options.seed)
        first = self._game.set_up_position(self._path, options.variant(), self._seed)
        self.mark, self._sides = digest(str(read_toml(self._path))), {"faction": [first.faction]}
        if first.opponent:
            self._sides["opponent"] = [first.opponent.faction]
        for side, (own,) in self._sides.items():
            named = (
                self._game.as_deck(str(n), first.variant) for n in getattr(options, side) or ()
            )
            deck = "deck" if side == "faction" else "opponent_deck"
            if getattr(options, deck) or any(each.faction != own for each in named):
                raise InputError(
                    f"{self._path} holds its own cards, of the {own}. "
                    f"Leave out --{side} and --{deck.replace('_', '-')}."
                )

    def narrow(self, options: Options) -> Options:
        """To the factions of the position."""
        return options.model_copy(update=self._sides)

    def place(self, entry: Entry) -> Entry:
        """Under the entry's rules, and with its player."""
        setup = self._game.set_up_position(self._path, entry.setup.variant, self._seed)
        return entry._replace(setup=replace(setup, mark=self.mark))
