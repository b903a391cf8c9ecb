"""`talus replay` and `talus tune`, as functions."""

import html as markup
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sim.api.frames import frame_of
from sim.api.inputs import naming_tables, with_files
from sim.base import interrupts
from sim.batch.backends import backend_for
from sim.batch.defaults import DEFAULT_TUNING_GAMES, Count, games_count, seed_number
from sim.batch.runner import OnProgress
from sim.formats.files import validate
from sim.formats.overwrites import write_new
from sim.lab.option_types import Options
from sim.tools import tune as tuning
from sim.tools.replay import Chosen, ReplayOptions, check_page, choose_game

if TYPE_CHECKING:
    from pandas import DataFrame

AnyOptions = TypeVar("AnyOptions", bound=Options)


class Replay:
    """One game. It prints as text, and a notebook shows it on a board to step through."""

    def __init__(self, game: Chosen) -> None:
        self._game, self.seed, self.index = game, game.seed, game.number
        self.lines = list(game.lines(game.entry))
        self.tweaked_lines = list(game.lines(game.tweaked)) if game.tweaked else None

    def __str__(self) -> str:
        return "\n".join(self._game.text())

    def _repr_html_(self) -> str:
        page = markup.escape(self._game.page())
        return (
            f'<iframe sandbox="allow-scripts" width="100%" height="720" srcdoc="{page}"></iframe>'
        )


def _options(model: type[AnyOptions], given: dict[str, Any], function: str) -> AnyOptions:
    if unknown := given.keys() - model.model_fields:
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")
    files = with_files(model, given)
    lists = {key: list(v) for key, v in files.items() if isinstance(v, (tuple, set))}
    return validate(model, files | lists, function)


def replay(
    *, html: str | PathLike[str] | None = None, force: bool = False, **options: Any
) -> Replay:
    """One game of a run, with `seed`, `index`, `lines` and `tweaked_lines`.

    Its keywords are the command's options. `html` names a page to write.
    """
    if html:
        check_page(Path(html), force)
    with naming_tables():
        game = choose_game(_options(ReplayOptions, options, "replay"))
    if html:
        write_new(Path(html), game.page().encode(), force)
    return Replay(game)


def tune(
    out: str | PathLike[str],
    *,
    games: Count = DEFAULT_TUNING_GAMES,
    untuned: bool = False,
    shared: bool = False,
    force: bool = False,
    threads: Count | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    **options: Any,
) -> "DataFrame":
    """Fits a player to a set-up, and writes it to `out`, which any study takes as its `policy`.

    It returns the rows of the players `before` and `after`, on fresh games. Its other keywords
    are the command's options.
    """
    with naming_tables():
        tuned = _options(tuning.TuneOptions, options, "tune").starting(untuned or shared)
        numbers, lineup = (games_count(games), seed_number(tuned.seed)), tuned.line_up()

    def tell(label: str, done: int, total: int) -> None:
        if label and on_progress:
            on_progress(done, total)

    how = {"untuned": untuned, "shared": shared, "force": force}
    with backend_for(threads, scheduler) as backend, interrupts.held():
        result = tuning.tune(lineup, Path(out), *numbers, backend, **how, on_progress=tell)
    return frame_of(result.rows, result.attrs)
