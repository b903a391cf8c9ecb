"""Sweep, calibrate, impact and optimize, on a game whose answers follow from arithmetic."""

import pytest
from coins import PLAIN, WORTH

import sim
from sim.batch.defaults import MOST_GAMES

STEPS = {"boost": "-4..4", "nudge": "-2..2"}


def aside(played):
    return sum(len(span) for span in played if span.start >= MOST_GAMES)


def test_a_sweep_of_two_knobs():
    table = sim.sweep(vary=["boost=-2..2:2", "nudge=0,5"], games="20k", **PLAIN)
    assert list(zip(table.boost, table.nudge, strict=True)) == [
        (boost, nudge) for boost in (-2, 0, 2) for nudge in (0, 5)
    ]
    expected = 0.5 + 0.1 * table.boost + 0.02 * table.nudge
    assert list(table.win_rate) == pytest.approx(list(expected), abs=0.012)
    assert (
        table.win_rate[5]
        == sim.run(knobs={"boost": 2, "nudge": 5}, games="20k", **PLAIN).win_rate[0]
    )


def test_a_sweep_of_flags_lists_and_a_metric():
    assert list(sim.sweep(vary="idle", games=1, **PLAIN).idle) == ["false", "true"]
    table = sim.sweep(vary={"chance": (n for n in (0, 1000))}, metric="fine", games=50, **PLAIN)
    assert list(table["mean"]) == [10, 0]
    real = {"faction": "Cloaks", "policy": "idle", "games": 1}
    assert list(sim.sweep(vary="horde.waves=1,2;3", **real)["horde.waves"]) == ["1,2", "3"]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ([], "no knob may vary"),
        ("boost=3..1", "is no range"),
        ("boost=1..10", "from -9 to 9"),
        ("chance=0..999999999", "from 1 to 1,000 values"),
        (["boost", "Boost=1"], "varied twice"),
        (["boost", "nudge", "idle"], "one or two knobs"),
        (["boost", "chance=1..100"], "1,900 points"),
    ],
)
def test_bad_ranges(vary, message):
    with pytest.raises(sim.InputError, match=message):
        sim.sweep(vary=vary, **PLAIN)


def test_a_point_that_cannot_be_set_up_is_refused_before_any_game(played):
    with pytest.raises(sim.InputError, match="home_rows=1: start_square"):
        sim.sweep(vary="home_rows=4,1", knobs={"start_square": "c3"}, faction="Cloaks")
    assert not played


def test_a_handicap_for_each_faction(played):
    """Plain wins 50%, Red 44% and Blue 58%."""
    every = PLAIN | {"faction": None, "games": "60k"}
    table = sim.calibrate(vary=STEPS, target="60%", tolerance="1%", **every).set_index("faction")
    assert dict(table.options) == {
        "Plain": "--set boost=1",
        "Red": "--set boost=2 --set nudge=-2",
        "Blue": "--set nudge=1",
    }
    assert (list(table.steps), set(table.verdict)) == ([1, 4, 1], {"on target"})
    assert 0 < aside(played) < 15 * 60_000  # a third of what the 45 settings tried would take
    run = sim.run(**every | {"faction": "Red", "knobs": table.settings["Red"]})
    assert run.wins[0] == table.wins["Red"]


def test_levels_for_all_together():
    """Together they win 50.7%, and 74.7% is the nearest to easy's 75%."""
    every = PLAIN | {"faction": None, "games": "30k"}
    targets = ["easy", "normal", "brutal=11%"]
    table = sim.calibrate(vary=STEPS, target=targets, tolerance="3%", together=True, **every)
    assert list(table.level) == ["easy", "normal", "brutal"]
    assert list(table.settings) == [{"boost": "2", "nudge": "2"}, {}, {"boost": "-4"}]
    assert set(table.faction) == {"all together"}


def test_the_way_off_a_plateau_of_no_wins():
    hopeless = PLAIN | {"knobs": {"chance": 0, "boost": -9}}
    vary = {"boost": None, "nudge": None, "upset": "0..9", "idle": None}
    (options,) = sim.calibrate(
        vary=vary, target="30%", tolerance="3%", budget="5M", **hopeless
    ).options
    assert options == "--set boost=3"


@pytest.mark.parametrize(
    ("arguments", "verdict", "options"),
    [
        ({"vary": "nudge=-2..2", "target": "90%"}, "out of reach", "--set nudge=2"),
        ({"vary": "boost", "target": "63%", "tolerance": "1%"}, "out of reach", "--set boost=1"),
        ({"vary": "nudge", "target": "68%", "budget": 2500}, "budget spent", "--set nudge=1"),
        (
            {"vary": "boost", "target": 2, "metric": "fine", "tolerance": 0.3},
            "on target",
            "--set boost=3",
        ),
    ],
)
def test_what_calibration_says(arguments, verdict, options):
    shared = PLAIN | {"games": "20k"}
    if "budget" in arguments:
        arguments = arguments | {"vary": "nudge=0..9"}
    (row,) = sim.calibrate(**shared | arguments).itertuples()
    assert (row.verdict, row.options) == (verdict, options)


def test_a_card_is_worth_what_the_rules_say(played):
    table = sim.impact(games="40k", **PLAIN | {"faction": "Red"})
    assert list(zip(table.name, table.copies, strict=True)) == [
        ("Curse", 1),
        ("Copper", 2),
        ("Dud", 1),
    ]
    assert list(-1000 * table.delta) == pytest.approx([WORTH[n] for n in table.name], abs=5)
    assert list(table.verdict) == ["higher", "lower", "cannot tell"]
    assert table.fresh_low[0] < 0.1 < table.fresh_high[0]
    assert table.fresh_delta[0] != table.delta[0]
    assert aside(played) == 2 * 40_000


def test_impact_widens_its_intervals_for_their_number():
    """Three comparisons need 2.394 deviations in place of 1.96."""
    red = PLAIN | {"faction": "Red", "games": 5000}
    many = sim.impact(replacement="Gold", **red).set_index("name").loc["Curse"]
    alone = sim.compare(swap="Curse=Gold", **red).loc[0]
    assert many.delta == alone.delta
    widths = [row.ci_high - row.ci_low for row in (many, alone)]
    assert widths[0] / widths[1] == pytest.approx(2.394 / 1.96, rel=1e-3)


def test_the_step_that_matters_most():
    table = sim.impact(of="knobs", knobs={"boost": 9, "chance": 0}, games=5000, **PLAIN)
    assert list(table.tweak[:1]) == ["boost=8"]
    assert set(table.tweak[1:3]) == {"nudge=1", "nudge=-1"}
    assert set(table.tweak[3:]) == {"chance=1", "reward=1", "reward=-1"}


@pytest.mark.parametrize(
    "more", [{}, {"metric": "fine"}, {"game": "coin-duel"}], ids=["wins", "a cost", "duel"]
)
def test_the_best_legal_deck(more, played, tmp_path, no_charts):
    """One Gold and two Silver are the most allowed, which gains 390 on Red's -60."""
    shared = PLAIN | {"faction": "Red", "games": 6000} | more
    (row,) = sim.optimize(budget="200k", out=tmp_path, **shared).itertuples()
    assert row.deck_text == "Red Copper Gold Silver Silver"
    assert row.ci_low < (-3.9 if "metric" in more else 0.39) < row.ci_high
    seats = 2 if "game" in more else 1
    assert 150_000 < row.search_games == seats * aside(played) <= 200_000
    if not more:
        from_file = sim.run(**shared | {"faction": None, "deck": tmp_path / row.deck_file})
        assert from_file.win_rate[0] == row.tweaked


@pytest.mark.parametrize("budget", [288, 500, 1234])
def test_a_small_budget_is_kept(budget, played):
    (row,) = sim.optimize(budget=budget, games=1, **PLAIN).itertuples()
    assert 0 < row.search_games == aside(played) <= budget


def test_a_real_deck_is_written_legal(tmp_path, no_charts):
    shared = {"policy": "random", "metric": "horde_left", "games": 40, "threads": 1}
    shared["knobs"] = {"starting_magic": 20}
    (row,) = sim.optimize(faction="Filth", budget=1000, out=tmp_path, **shared).itertuples()
    assert row.tweak != "none"
    again = sim.run(deck=tmp_path / row.deck_file, **shared)
    assert (again.legal[0], again["mean"][0]) == (True, row.tweaked)
