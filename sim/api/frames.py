"""Results as DataFrames."""

import math
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sim.base import interrupts
from sim.base.errors import InputError
from sim.batch import folders
from sim.batch.folders import how_to_repeat, manifest_in, results_in
from sim.contract.game import Row

if TYPE_CHECKING:
    import pandas as pd

    from sim.lab.study import Result


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a study. `table` holds the rows that it had reached."""

    def __init__(self, result: "Result") -> None:
        super().__init__()
        self._result = result

    @property
    def table(self) -> "pd.DataFrame":
        return frame_of(self._result.rows, self._result.attrs)


def whole_frame(result: "Result") -> "pd.DataFrame":
    """While Ctrl-C is held."""
    table = frame_of(result.rows, result.attrs)
    if interrupts.is_pressed() or not result.is_whole:
        raise Interrupted(result)
    return table


def frame_of(rows: list[Row], attrs: Row) -> "pd.DataFrame":
    from sim.api.tables import Table  # the commands have no need of pandas, and start faster

    table = Table(rows)
    table.attrs.update(attrs.items())
    return table


def load(folder: str | PathLike[str], *, per_game: bool = False) -> "pd.DataFrame":
    """The table of the study that was stored in a folder, or with `per_game` a row for each game.

    `attrs["manifest"]` says what was played, and whether the run is complete.
    """
    place = Path(folder)
    manifest = manifest_in(place)
    if per_game:
        table = _games_in(place, manifest, how_to_repeat(manifest, f"--out {place} --per-game"))
    else:
        results = results_in(place, manifest)
        table = frame_of(results["rows"], results["attrs"])
    table.attrs["manifest"] = manifest
    return table


def _games_in(place: Path, manifest: Row, mend: str) -> "pd.DataFrame":
    from sim.batch.per_game import parts_in, read_games

    if "studies" in manifest:
        raise InputError(f"{place}: an experiment's games are in its studies' folders. Load those.")
    parts = dict(parts_in(place / folders.GAMES))
    if not parts:
        raise InputError(f"{place}: it has no per-game rows. {mend}")
    for path, is_whole in parts.items():
        if not is_whole:
            raise InputError(f"{path}: damaged. {mend}")
    return read_games(list(parts))


def studies_in(table: "pd.DataFrame") -> dict[str, tuple[list[Row], Row]]:
    """The rows and attrs that a table was made from, by study. A lone study's name is empty."""
    import pandas as pd

    attrs = table.attrs if isinstance(table, pd.DataFrame) else {}
    if not {"study", "studies"} & set(attrs) or table.empty:
        raise InputError(
            "this is no table of a study, or it has no rows. Give what a function such as sim.run "
            "or sim.load returned, or some of its rows."
        )
    if "study" in attrs:
        return {"": (_rows(table), dict(attrs))}  # type: ignore[arg-type]
    return {
        str(name): (_rows(own.dropna(axis="columns", how="all")), attrs["studies"][name])
        for name, own in table.groupby("study", sort=False)
    }


def _rows(table: "pd.DataFrame") -> list[Row]:
    """pandas turned None into NaN, and the whole numbers beside it into floats."""

    def restored(value: object) -> object:
        if not isinstance(value, float):
            return value
        return None if math.isnan(value) else int(value) if value.is_integer() else value

    return [{str(k): restored(v) for k, v in row.items()} for row in table.to_dict("records")]
