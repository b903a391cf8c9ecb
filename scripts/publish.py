"""Plays the balance study and fills results/ with its summaries: `make results`.

The games are kept in a store of their own, so the same command goes on after an interruption.
"""

import shutil
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from scripts.findings import Studies, findings_page, ladder_picture
from sim.base import interrupts
from sim.base.errors import InputError
from sim.base.names import file_stems
from sim.cli.output import progress_by_label, warn
from sim.formats.files import write_bytes
from sim.lab.options import Running
from sim.lab.study import Result
from sim.runs.experiment_files import Part
from sim.runs.experiments import carry_out_experiment, check_experiment

ROOT = Path(__file__).parents[1]
# Each experiment, with what is kept of its studies' files. Every one keeps its summary.
EXPERIMENTS = {
    "solo-balance": ("outcomes.png",),
    "authors-claims": ("compare.png",),
    "solo-scenarios": ("ladder.png",),
    "duel-matchups": ("matchups*", "ratings*"),
    "second-edition": ("matchups.*", "ratings.*", "compare.png"),
    "eternal-difficulty": ("compare.png",),
    "eternal-forge": (),
    "allure-economy": ("matchups.png", "compare.png", "sweep.png"),
    "rulings": (),
    "solo-remedies": ("balance.png", "rules.toml", "calibrate.png", "optimize.png", "decks/*"),
}
_INTERRUPTED, _BAD_INPUT = 130, 2


def _play(name: str, games: str | None, running: Running) -> dict[str, Result]:
    results: dict[str, Result] = {}
    began = time.monotonic()
    with progress_by_label() as progress:

        def note(part: Part, result: Result) -> None:
            nonlocal began
            progress("", 0, 0)
            results[part.name] = result
            warn(f"{name}, {part.name}: {result.games:,} games, {time.monotonic() - began:.0f} s")
            began = time.monotonic()

        watched = running.model_copy(update={"on_progress": partial(progress, name)})
        checked = check_experiment(ROOT / "experiments" / f"{name}.toml", games, watched)
        with interrupts.held():
            carry_out_experiment(checked, watched, note)
    return results


def _files(store: Path, studies: Studies) -> Iterator[tuple[str, bytes]]:
    yield "README.md", findings_page(studies).encode()
    yield "ladder.png", ladder_picture(studies)
    for name, patterns in EXPERIMENTS.items():
        yield f"{name}/summary.csv", (store / name / "summary.csv").read_bytes()
        for stem in file_stems(studies[name]):
            folder = store / name / stem
            for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
                kept = path.relative_to(folder) if path.parent != folder else f"{stem}-{path.name}"
                if path.suffix != ".svg":
                    yield f"{name}/{kept}", path.read_bytes()


def publish(
    out: Annotated[Path, typer.Option(help="The findings, which are replaced.")] = ROOT / "results",
    store: Annotated[Path, typer.Option(help="The games.")] = ROOT / "build" / "study",
    games: Annotated[
        str | None, typer.Option(help="For a trial, with --out and --store: each row's games.")
    ] = None,
    threads: Annotated[int | None, typer.Option(min=1, help="Default: all cores.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Play anew each study that changed since it was stored.")
    ] = False,
) -> None:
    """Play the balance study, and write its summaries, charts and findings."""
    try:
        if games and out.resolve() == (ROOT / "results").resolve():
            raise InputError("a trial would replace the published study. Add --out DIR.")
        studies = {
            name: _play(name, games, Running(out=store / name, threads=threads, force=force))
            for name in EXPERIMENTS
        }
        files = dict(_files(store, studies))
        for name in EXPERIMENTS:
            shutil.rmtree(out / name, ignore_errors=True)
        for name, data in files.items():
            write_bytes(out / name, data)
    except KeyboardInterrupt:
        warn("Stopped. The same command goes on from here.")
        raise typer.Exit(_INTERRUPTED) from None
    except InputError as error:
        warn(f"Error: {error}")
        raise typer.Exit(_BAD_INPUT) from None
    warn(f"Wrote {len(files)} files to {out}.")


if __name__ == "__main__":
    typer.run(publish)
