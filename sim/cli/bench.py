"""`talus bench`."""

from typing import Annotated

from typer import Option

from sim.base import interrupts
from sim.batch.defaults import DEFAULT_GAME, seed_number, thread_count
from sim.cli import options
from sim.cli.output import print_json, print_lines, print_table, progress_bar, warn
from sim.findings.words import describe_rules, describe_weights
from sim.report.tables import speed_table


def bench(
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: options.Factions = None,
    deck: options.Decks = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    policy: Annotated[
        list[str] | None,
        Option(
            metavar="NAME|FILE",
            help="Repeatable. Default: all built-in ones, the slow on one deck.",
        ),
    ] = None,
    opponent: options.OpponentFactions = None,
    opponent_deck: options.OpponentDecks = None,
    opponent_policy: options.OpponentPolicies = None,
    settings: options.Settings = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    seconds: Annotated[
        float, Option(min=0.01, max=600, metavar="S", help="The length of one timing.")
    ] = 1.0,
    start: Annotated[bool, Option(help="Also time a cold compile and a warm start.")] = True,
    as_json: options.Json = False,
) -> None:
    """Measure games and decisions a second, and start-up time."""
    from sim.batch.game_loop import Match
    from sim.contract.registry import find_game, policies_for
    from sim.lab.lineup import Opponents, line_up
    from sim.tools import bench

    seed_value, thread_counts = seed_number(seed), sorted({1, thread_count(threads)})
    policies = policy or list(policies_for(find_game(game)))
    lineup = line_up(
        game,
        rules,
        options.knobs_from(settings),
        faction or None,
        policies,
        deck=deck or None,
        card_files=card_files,
        allow_illegal=allow_illegal,
        opponents=Opponents(opponent or None, opponent_deck or None, opponent_policy or None),
        mirrors=True,
    )
    if not (policy or faction or deck):
        lineup = bench.slow_on_one_deck(lineup)
    matches = [Match(*entry) for entry in sorted(lineup, key=lambda entry: entry.player.name)]
    with interrupts.heeded(), progress_bar("Timings") as on_progress:
        result = bench.measure_play(matches, seed_value, thread_counts, seconds, on_progress)
    if start:
        warn("Timing a first compile in an empty cache.")
        with interrupts.heeded():  # so that its cache is removed
            result |= bench.measure_start(game)
    if as_json:
        print_json(result)
        return
    speeds = result["speeds"]
    print_lines([describe_rules(speeds[0]), f"Weights: {describe_weights(speeds)}.", ""])
    print_table(speed_table(speeds))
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
