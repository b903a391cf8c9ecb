"""How often the intervals hold the truth, on games whose truth is known.

RUNS=1000 with `pytest -s` prints the figures of the manual.
"""

import math
import os
from concurrent.futures import Future

import pytest
from coins import PLAIN, options_of

from sim.batch.jobs import Arm, play_block
from sim.batch.runner import Runner
from sim.lab.arms import subjects, with_knobs
from sim.lab.lab import Lab
from sim.lab.rows import result_row
from sim.stats.estimates import difference, level
from sim.stats.standings import pooled

RUNS = int(os.environ.get("RUNS", "400"))
DUEL = {"game": "coin-duel", "faction": "Blue", "opponent": "Plain"}
FIELD = {"game": "coin-duel", "faction": "Blue"}
TOGETHER = {"faction": None}


class Inline:
    """A backend without threads, whose handovers would take longer than these games."""

    slots, block_seconds = 1, 10

    def prepare(self, job, seed, keeps_logs):
        def submit(indices):
            future = Future()
            future.set_result(play_block([arm.matches for arm in job.arms], seed, indices, False))
            return future

        return submit

    def result(self, future):
        return future.result()


def runs(options, tweaks=()):
    """The estimates of each of many runs, each on games of its own."""
    shared = PLAIN | options
    lineup = options_of(shared).line_up()
    (arm,) = subjects(lineup, False, together=True)
    terms = options_of(shared).terms()
    arms, place = (arm, *(with_knobs(arm, tweak) for tweak in tweaks)), terms.metric_place
    runner = Runner(Inline(), 0)
    for runner.seed in range(RUNS):
        lab = Lab(runner, terms)
        if tweaks:
            ((first, *others),) = lab.differences([arms], len(tweaks))
            estimates = [difference(first, other, place, len(tweaks)) for other in others]
        else:
            estimates = [level(lab.levels(arms)[0], place)]
        assert all(each.half_width <= (terms.precision or math.inf) for each in estimates)
        yield estimates


def check(request, held, is_rough):
    """Three standard errors are allowed. A rough case has too few events or seeds to hit 95%."""
    share, error = sum(held) / RUNS, 3 * math.sqrt(0.95 * 0.05 / RUNS)
    print(f"\n{request.node.name}: {share:.1%}")
    assert share >= (0.93 if is_rough else 0.95) - error
    assert is_rough or share <= 0.96 + error


def chance(thousandths, **more):
    return {"knobs": {"chance": thousandths}, **more}


LEVELS = {
    "half": (chance(500, games=400), 0.5, False),
    "near 0": (chance(5, games=1000), 0.005, True),
    "near 100": (chance(995, games=1000), 0.995, True),
    "precision": (chance(300, precision="4%"), 0.3, False),
    "precision near 0": (chance(10, precision="0.7%"), 0.01, True),
    "precision near 100": (chance(998, precision="0.4%"), 0.998, True),
    # Blue wins 58% of the games that it starts, and 58% of the others.
    "duel": (DUEL | {"games": 800}, 0.58, False),
    "field": (FIELD | {"games": 600}, (0.58 + 0.64 + 0.5) / 3, True),
    # The three decks win on nearly the same numbers, so their games are far from independent.
    "together": (TOGETHER | {"games": 600}, (0.5 + 0.44 + 0.58) / 3, False),
    "turns": ({"metric": "turns", "games": 200}, 5.5, False),
    "turns to a precision": ({"metric": "turns", "precision": 0.3}, 5.5, False),
}


@pytest.mark.parametrize("case", LEVELS)
def test_a_level(request, case):
    options, truth, is_rough = LEVELS[case]
    held = [each.low <= truth <= each.high for (each,) in runs(options)]
    check(request, held, is_rough)


DIFFERENCES = {
    "common": (chance(400, games=500), {"chance": 450, "upset": 400}, 0.05, False),
    "none": (chance(400, games=500), {"upset": 400}, 0.0, False),
    "rare": (chance(400, games=500), {"chance": 402}, 0.002, True),
    "near 0": (chance(4, games=1000), {"chance": 10, "upset": 1000}, 0.006, True),
    "near 100": (chance(996, games=1000), {"chance": 990, "upset": 300}, -0.006, True),
    "precision": (chance(400, precision="4%"), {"chance": 450, "upset": 400}, 0.05, False),
    "precision, rare": (chance(400, precision="0.6%"), {"chance": 404}, 0.004, True),
    "precision near 0": (chance(4, precision="1%"), {"chance": 10, "upset": 1000}, 0.006, True),
    # Knobs favour whoever starts, which evens out over the two seats.
    "duel": (DUEL | {"games": 1000}, {"boost": 1, "upset": 500}, 0.0, False),
    "together": (TOGETHER | {"games": 900}, {"nudge": 2, "upset": 500}, 0.04, False),
    "metric": ({"metric": "fine", "games": 500}, {"boost": 1, "upset": 500}, -1.0, False),
    "metric, rare": ({"metric": "fine", "games": 500}, {"chance": 504}, -0.04, True),
}


@pytest.mark.parametrize("case", DIFFERENCES)
def test_a_difference(request, case):
    options, tweak, truth, is_rough = DIFFERENCES[case]
    held = [each.low <= truth <= each.high for (each,) in runs(options, [tweak])]
    check(request, held, is_rough)


def test_many_comparisons_hold_together(request):
    """Without the correction, about one run in five would find an effect where there is none."""
    tweaks = [{"upset": upset} for upset in (30, 60, 100, 200, 300, 500, 700, 1000)]
    held = [all(e.low <= 0 <= e.high for e in each) for each in runs({"games": 600}, tweaks)]
    check(request, held, True)


@pytest.mark.parametrize(("games", "is_rough"), [(400, False), (20, True)])
def test_standings_against_decks_that_share_their_luck(request, tmp_path, games, is_rough):
    """Like decks with one summoner, these get the same number from a seed.

    Blue is worth 80, and they are worth 0 to 60, so it wins 58%, 56%, 54% and 52%.
    """
    for coppers in range(4):
        (tmp_path / f"{coppers}.txt").write_text("Plain Dud " + "Copper " * coppers)
    shared = PLAIN | FIELD | {"opponent_deck": sorted(tmp_path.iterdir()), "games": games}
    arms = [Arm((entry,)) for entry in options_of(shared | {"knobs": {"chance": 100}}).line_up()]
    runner, held = Runner(Inline(), 0), []
    for runner.seed in range(RUNS):
        totals = Lab(runner, options_of(shared).terms()).levels(arms)
        played = zip(arms, (each.tally for each in totals), strict=True)
        row = pooled([(result_row(arm.entries[0], tally, 0), tally) for arm, tally in played])
        held.append(row["ci_low"] <= 0.55 <= row["ci_high"])
    check(request, held, is_rough)
