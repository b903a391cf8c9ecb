"""`talus experiment`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sim.base import interrupts
from sim.cli import options
from sim.cli.output import print_findings, print_json, print_lines, progress_by_label
from sim.cli.shared import finish
from sim.cli.streams import is_unread

if TYPE_CHECKING:
    from sim.lab.options import Running
    from sim.lab.study import Result
    from sim.runs.experiment_files import Part


def experiment(
    file: Annotated[Path, Argument(metavar="FILE.toml")],
    check: Annotated[
        bool, Option("--check", help="Check the file. Play nothing, and run none of its Python.")
    ] = False,
    games: Annotated[
        str | None,
        Option(
            metavar="N", help="For a quick look: replaces the file's games, budgets and precisions."
        ),
    ] = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    per_game: options.PerGame = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Run the studies of an experiment file."""
    from sim.ai.scripted.script import parsing_only
    from sim.runs.experiments import carry_out_experiment, check_experiment

    running: Running = {
        "threads": threads,
        "scheduler": scheduler,
        "out": out,
        "per_game": per_game,
        "force": force,
    }
    if check:
        with parsing_only():  # it is what one tries first on a file from somebody else
            parts = check_experiment(file, games, running).experiment.parts
        if as_json:
            print_json([{"study": part.name, "kind": part.kind} for part in parts])
        else:
            print_lines([f"{file} is in order.", *(f"  {p.kind}: {p.name}" for p in parts)])
        return
    checked = check_experiment(file, games, running)
    with interrupts.held(), progress_by_label() as progress:
        finished: list[Part] = []

        def show(part: "Part", result: "Result") -> None:
            progress("", 0, 0)
            finished.append(part)
            if not as_json:
                print_lines([f"== {part.name} ==", *filter(None, [part.about.strip()]), ""])
                print_findings(part.kind, result.rows, result.attrs)
                print_lines([""])
            if is_unread() and not out:
                raise SystemExit  # the other studies would be played for nobody

        running["on_progress"] = lambda done, total: progress(
            f"Study {len(finished) + 1}", done, total
        )
        whole = carry_out_experiment(checked, running, show)
        if as_json:
            print_json(whole.rows)
        finish(whole, out)
