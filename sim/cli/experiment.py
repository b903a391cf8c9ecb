"""`talus experiment`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.ai.scripted.script import parsing_only
from sim.base import interrupts
from sim.cli.options import Json, with_options
from sim.cli.output import print_findings, print_json, print_lines, progress_by_label
from sim.cli.streams import is_unread
from sim.cli.studies import finish
from sim.lab.options import Running
from sim.lab.study import Result
from sim.runs.experiment_files import Part
from sim.runs.experiments import carry_out_experiment, check_experiment


@with_options
def experiment(
    file: Annotated[Path, Argument(metavar="FILE.toml")],
    running: Running,
    check: Annotated[
        bool, Option("--check", help="Check the file. Play nothing, and run none of its Python.")
    ] = False,
    games: Annotated[
        str | None,
        Option(
            metavar="N", help="For a quick look: replaces the file's games, budgets and precisions."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the studies of an experiment file."""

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

        def show(part: Part, result: Result) -> None:
            progress("", 0, 0)
            finished.append(part)
            if not as_json:
                print_lines([f"== {part.name} ==", *filter(None, [part.about.strip()]), ""])
                print_findings(result)
                print_lines([""])
            if is_unread() and not running.out:
                raise SystemExit  # the other studies would be played for nobody

        def on_progress(done: int, total: int) -> None:
            progress(f"Study {len(finished) + 1}", done, total)

        watched = running.model_copy(update={"on_progress": on_progress})
        whole = carry_out_experiment(checked, watched, show)
        if as_json:
            print_json(whole.rows)
        finish(whole, running.out)
