"""The set-up that each logged game was played under."""

import shlex
from pathlib import Path
from typing import Any, NamedTuple

from sim.ai.learned.policy import Learned
from sim.base.errors import InputError, located
from sim.base.names import shorten
from sim.base.variants import looks_like_a_file
from sim.batch.jobs import Arm
from sim.contract.registry import find_game
from sim.formats.files import beside
from sim.formats.game_logs import LoggedGame
from sim.lab.options import StudyOptions
from sim.lab.written_decks import side_in

_KEYS = ("faction", "deck", "opponent", "opponent_deck", "opponent_policy")
_KEYS += ("rules", "knobs", "card_files")  # type: ignore[assignment]


class Played(NamedTuple):
    arm: Arm  # with several entries if the log leaves the opponent open
    games: list[LoggedGame]


def by_setup(path: Path, games: list[LoggedGame], options: StudyOptions) -> list[Played]:
    """The options stand for whatever a row leaves out."""
    options = _in_the_logs_game(path, games, options)
    by_cells: dict[tuple[str, ...], Played] = {}
    by_arm: dict[tuple[str, ...], Played] = {}
    for game in games:
        key = tuple(game.cells.get(key, "") for key in _KEYS)
        if key not in by_cells:
            with located(f"{path}: {game.place}"):
                arm = _arm(path, game.cells, options)
            by_cells[key] = by_arm.setdefault(tuple(arm.fingerprints), Played(arm, []))
        by_cells[key].games.append(game)
    return list(by_arm.values())


def _in_the_logs_game(path: Path, games: list[LoggedGame], options: StudyOptions) -> StudyOptions:
    """A column called `game` may as well number the games, and then it says nothing."""
    named: dict[str, str] = {}
    for game in games:
        text = game.cells.get("game", "")
        try:
            named.setdefault(find_game("" if looks_like_a_file(text) else text).name, game.place)
        except InputError:
            continue
    if "game" not in options.model_fields_set and named:
        options = options.model_copy(update={"game": next(iter(named))})
    for name, place in named.items():
        if name != options.game_type.name:
            raise InputError(
                f"{path}: {place}: this is a game of {name}, and not of {options.game_type.name}. "
                "Keep a log for each game."
            )
    return options


def _arm(path: Path, cells: dict[str, str], options: StudyOptions) -> Arm:
    given: dict[str, Any] = {"knobs": (options.knobs or {}) | _knobs(cells.get("knobs", ""))}
    if rules := cells.get("rules"):
        given["rules"] = beside(path, rules) if looks_like_a_file(rules) else rules
    if files := cells.get("card_files"):
        own = (beside(path, name.strip()) for name in files.split(";"))
        given["card_files"] = [*(options.card_files or ()), *own]
    game = options.game_type
    factions = game.factions(options.model_copy(update=given).variant().cards)
    sides = [("faction", "deck"), ("opponent", "opponent_deck")][: game.seats]
    for keys in sides:
        side = side_in(path, cells.get(keys[0], ""), cells.get(keys[1], ""), factions)
        given |= dict(zip(keys, side, strict=True)) if any(side) else {}
    if game.seats > 1:
        logged = cells.get("opponent_policy", Learned.name)
        if looks_like_a_file(logged) and not options.opponent_policy:
            raise InputError("opponent_policy: a log runs no file. Give it with --opponent-policy.")
        given["opponent_policy"] = options.opponent_policy or [logged]
    entries = options.model_copy(update=given).line_up(checks_knobs=False)
    if len({(entry.setup.faction, entry.setup.deck.name) for entry in entries}) > 1:
        raise InputError("faction: missing. Add the one that was played.")
    return Arm(tuple(entries))


def _knobs(text: str) -> dict[str, str]:
    try:
        return dict(setting.split("=", 1) for setting in shlex.split(text))
    except ValueError:
        raise InputError(
            f"knobs: {shorten(text)!r} cannot be read. Write KNOB=VALUE, with spaces between."
        ) from None
