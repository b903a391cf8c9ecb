"""Makes a command of a study."""

import sys
from collections.abc import Callable
from typing import Any

from sim.base import interrupts
from sim.cli.options import Json, with_options
from sim.cli.output import print_findings, print_json, progress_bar, warn
from sim.lab.options import Running
from sim.lab.study import Result, Study
from sim.runs.execution import conduct, make_plan


def study_command(study: type[Study]) -> Callable[..., None]:
    def command(options: Any, running: Running, as_json: Json = False) -> None:
        plan = make_plan(study.name, options.given(), running)
        with interrupts.held():
            with progress_bar("Games") as on_progress:
                result = conduct(plan, running, on_progress)
            if as_json:
                print_json(result.rows)
            else:
                print_findings(result)
            finish(result, running.out)

    command.__annotations__["options"], command.__doc__ = study.options, study.__doc__
    return with_options(command)


def finish(result: Result, out: object) -> None:
    """While Ctrl-C is held."""
    sys.stdout.flush()
    if result.written:
        warn(f"Wrote {', '.join(result.written)} in {out}")
    if interrupts.is_pressed():
        going_on = " The same command goes on from here." if out else ""
        warn(f"Interrupted after {result.games:,} games.{going_on}")
