"""The studies, as functions that return a DataFrame."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Unpack

from sim.ai.scripted.policy import PolicyChoice
from sim.api.frames import whole_frame
from sim.base import interrupts
from sim.batch.defaults import Count
from sim.lab.knob_ranges import Vary
from sim.lab.lineup import NameOrFile
from sim.lab.options import Amount, Running, Shared
from sim.runs.execution import conduct, make_plan
from sim.runs.experiments import carry_out_experiment, check_experiment
from sim.studies.calibrate.study import Targets
from sim.studies.compare import Swaps

if TYPE_CHECKING:
    from pandas import DataFrame


def _table(kind: str, shared: Shared, **own: object) -> "DataFrame":
    _refuse_unknown(kind, shared, Shared.__annotations__)
    plan = make_plan(kind, {**shared, **own})
    with interrupts.held():
        return whole_frame(conduct(plan, shared))


def _refuse_unknown(function: str, given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given) - set(known):
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")


def run(*, cards: bool = False, **shared: Unpack[Shared]) -> "DataFrame":
    """Win rates: a row for each deck and policy, best first. `cards` adds what each card did.

    Every study takes these keywords, which are the command's options of the same names.
    What is played: `game`, `rules` (a preset or a file), `knobs` (a dict, on top of the rules),
    `card_files`, `faction` and `deck` (with neither, all factions), `allow_illegal`, `policy` (a
    name, a file or your own `choose(view, actions)`), and with two players `opponent`,
    `opponent_deck` and `opponent_policy`.
    What is measured: `games` for each row or a `precision` such as "0.5%", `metric`, `retune`,
    `retune_games` and `seed`.
    Where: `threads` or a Dask `scheduler`; `out`, a folder that keeps the run, and `per_game`.
    `force` replaces files there that this run did not write, and another run that it holds.
    `on_progress` is called with the games so far and the games expected in all.
    Every study raises `InputError` on bad input and `Interrupted` on Ctrl-C.

    With two players `attrs["summary"]` holds the first player's advantage and the ratings. With
    several policies, `attrs["standings"]` has each deck's rate with each of them, and
    `attrs["agreement"]` how far they rank the decks alike.
    """
    return _table("run", shared, cards=cards)


def compare(
    *,
    tweak: Mapping[str, object] | None = None,
    swap: Swaps | None = None,
    tweak_rules: NameOrFile | None = None,
    tweak_deck: NameOrFile | None = None,
    tweak_policy: PolicyChoice | None = None,
    **shared: Unpack[Shared],
) -> "DataFrame":
    """The baseline against all the given tweaks together, on the same seeds.

    `tweak` is a dict of knobs, and `swap` is such as {"Malidala": "Kuldrid"}. `run` lists the
    other keywords.
    """
    others = {"tweak_rules": tweak_rules, "tweak_deck": tweak_deck, "tweak_policy": tweak_policy}
    return _table("compare", shared, tweak=tweak, swap=swap, **others)


def sweep(*, vary: Vary, **shared: Unpack[Shared]) -> "DataFrame":
    """A row for each value of one or two knobs, such as vary={"horde.wave": range(1, 5)}.

    `run` lists the other keywords.
    """
    return _table("sweep", shared, vary=vary)


def calibrate(
    *,
    vary: Vary,
    target: Targets | None = None,
    tolerance: Amount | None = None,
    together: bool = False,
    budget: Count | None = None,
    **shared: Unpack[Shared],
) -> "DataFrame":
    """The smallest change of the knobs in `vary` that brings each deck, or all, to each target.

    `target` is "50%" by default, and may be a list, or a dict of named ones. `run` lists the other
    keywords.
    """
    search = {"tolerance": tolerance, "together": together, "budget": budget}
    return _table("calibrate", shared, vary=vary, target=target, **search)


def impact(
    *,
    of: str | Iterable[str] | None = None,
    replacement: str | None = None,
    **shared: Unpack[Shared],
) -> "DataFrame":
    """What replacing each card changes, `of` the "deck" or the "horde", or each step of "knobs".

    `replacement` is a blank card by default. `run` lists the other keywords.
    """
    return _table("impact", shared, of=of, replacement=replacement)


def optimize(*, budget: Count | None = None, **shared: Unpack[Shared]) -> "DataFrame":
    """The best legal deck found in `budget` games for each faction, and its gain on other games.

    The column `deck_text` is the deck's file. `run` lists the other keywords.
    """
    return _table("optimize", shared, budget=budget)


def experiment(
    file: str | PathLike[str], *, games: Count | None = None, **running: Unpack[Running]
) -> "DataFrame":
    """The rows of all the studies in an experiment file, each with its `study` and `kind`.

    `games` replaces every count of games and every precision in the file. `threads`, `scheduler`,
    `out`, `per_game`, `force` and `on_progress` are as in `run`.
    """
    _refuse_unknown("experiment", running, Running.__annotations__)
    checked = check_experiment(file, games, running)
    with interrupts.held():
        return whole_frame(carry_out_experiment(checked, running))
