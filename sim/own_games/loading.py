"""The entry point by which `find_game` takes a file."""

import contextlib
import threading
from pathlib import Path

from sim.base.errors import InputError
from sim.formats.files import beside, read_bytes
from sim.own_games.blueprint import Blueprint
from sim.own_games.card_game import OwnCardGame
from sim.own_games.game import OwnGame
from sim.own_games.source import Source

_loaded: dict[tuple[Path, Path], OwnGame] = {}
_loading = threading.Lock()


def load_game(path: Path) -> OwnGame:
    """The same object as long as its files are the same, so an edit counts at once."""
    with _loading:
        key = path, path.absolute()
        if key not in _loaded or not _is_current(_loaded[key]):
            _loaded[key] = _read(path)
        return _loaded[key]


def _is_current(game: OwnGame) -> bool:
    with contextlib.suppress(InputError):
        return all(read_bytes(path) == data for path, data in game.files.contents.items())
    return False


def _read(path: Path) -> OwnGame:
    files = {path: read_bytes(path)}
    blueprint = Blueprint(Source(path))
    if not blueprint.card:
        return OwnGame(blueprint, files)
    sheet = beside(path, blueprint.sheet)
    return OwnCardGame(blueprint, files | {sheet: read_bytes(sheet)}, sheet)
