"""`talus bench`."""

import math
from collections.abc import Sequence
from typing import Annotated

import typer

from sim.base import interrupts
from sim.batch.defaults import seed_number, thread_count
from sim.batch.game_loop import Match
from sim.cli.options import Json, with_options
from sim.cli.output import print_json, print_lines, print_table, progress_bar, warn
from sim.contract.game import Row
from sim.contract.registry import policies_for
from sim.findings.blocks import Table
from sim.findings.words import deck_label, describe_rules, describe_weights
from sim.lab.option_types import Many, One, Option
from sim.lab.options import BothSides, Machines
from sim.tools.bench import measure_play, measure_start, slow_on_one_deck

_POLICY = "Default: all built-in ones, the slow on one deck."


class _Timed(BothSides):
    policy: Annotated[Many, Option(_POLICY, "NAME|FILE", repeats=True)] = None
    threads: Annotated[One, Machines.declared()["threads"]] = None


@with_options
def bench(
    timed: _Timed,
    seconds: Annotated[
        float, typer.Option(min=0.01, max=600, metavar="S", help="The length of one timing.")
    ] = 1.0,
    start: Annotated[bool, typer.Option(help="Also time a cold compile and a warm start.")] = True,
    as_json: Json = False,
) -> None:
    """Measure games and decisions a second, and start-up time."""

    seed_value, thread_counts = seed_number(timed.seed), sorted({1, thread_count(timed.threads)})
    policies = timed.policy or list(policies_for(timed.game_type))
    lineup = timed.model_copy(update={"policy": policies}).line_up(mirrors=True)
    if not (timed.policy or timed.faction or timed.deck):
        lineup = slow_on_one_deck(lineup)
    matches = [Match(*entry) for entry in sorted(lineup, key=lambda entry: entry.player.name)]
    with interrupts.heeded(), progress_bar("Timings") as on_progress:
        result = measure_play(matches, seed_value, thread_counts, seconds, on_progress)
    if start:
        warn("Timing a first compile in an empty cache.")
        with interrupts.heeded():  # so that its cache is removed
            result |= measure_start(timed.game)
    if as_json:
        print_json(result)
        return
    speeds = result["speeds"]
    print_lines([describe_rules(speeds[0]), f"Weights: {describe_weights(speeds)}.", ""])
    print_table(_speed_table(speeds))
    lines = ["", "No peer measured: install the `bench` extra for OpenSpiel."]
    if peer := result["peer"]:
        lines[1] = (
            f"Peer, OpenSpiel's random 8x8 breakthrough on one thread: "
            f"{peer['games_per_second']:,.0f} games/s, "
            f"{peer['decisions_per_second']:,.0f} decisions/s."
        )
    if start:
        lines.append(
            f"`talus run --games 1`: {result['cold_start_seconds']:.1f} s with the first compile, "
            f"{result['warm_start_seconds']:.1f} s warm."
        )
    print_lines(lines)


def _two_digits_or_more(figure: float, decimals: int) -> str:
    needed = 1 - math.floor(math.log10(figure)) if figure else 0
    return f"{figure:,.{max(decimals, needed)}f}"


def _speed_table(rows: Sequence[Row]) -> Table:
    def times(ratio: float | None, decimals: int) -> str:
        return "" if ratio is None else f"{_two_digits_or_more(ratio, decimals)}x"

    headers = ["policy", "faction", "threads", "games/s", "decisions/s", "vs one\nthread"]
    headers += ["games\nvs peer", "decisions\nvs peer"]
    cells = (
        [
            row["policy"],
            deck_label(row) + (f" against {row['opponent']}" if "opponent" in row else ""),
            row["threads"],
            _two_digits_or_more(row["games_per_second"], 0),
            _two_digits_or_more(row["decisions_per_second"], 0),
            times(row["speedup"] if row["threads"] > 1 else None, 2),
            times(row["games_vs_peer"], 3),
            times(row["decisions_vs_peer"], 2),
        ]
        for row in rows
    )
    return Table(headers, list(cells), ["policy", "faction"])
