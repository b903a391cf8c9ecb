"""The charts draw their rows, say what was played, and keep users' text as text."""

from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from coins import PLAIN

import sim
from sim.report.charts.style import picture

EVERY = PLAIN | {"faction": None, "games": 400}


def plot_of(figure):
    return next(axes for axes in figure.axes if axes.axison)


def labels_of(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


def whiskers_of(axes):
    return [end for bar in axes.collections for end in bar.get_segments()[0][:, 0]]


def texts_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


def test_win_rates_have_intervals_a_band_and_a_caption():
    table = sim.run(knobs={"boost": 1}, **EVERY)
    figure = sim.charts(table, target="30%", tolerance="10%")["win_rates"]
    axes = plot_of(figure)
    assert labels_of(axes) == ["Blue", "Plain", "Red"]  # their decks are worth 80, 0 and -60
    assert [bar.get_width() for bar in axes.containers[0]] == list(table.win_rate)
    assert whiskers_of(axes) == pytest.approx(table[["ci_low", "ci_high"]].to_numpy().ravel())
    band = axes.patches[-1]
    assert (band.get_x(), band.get_width()) == pytest.approx((0.2, 0.2))
    assert "Rules: fair with boost=1. Policy: idle. Games a row: 400." in figure.get_supxlabel()


def test_endings_are_shares_of_the_games():
    """Every number wins, and each hundred of them is a turn."""
    table = sim.run(knobs={"chance": 1000}, **PLAIN | {"games": 20_000})
    charts = sim.charts(table)
    assert [bar.get_width() for bar in plot_of(charts["outcomes"]).patches] == [1]
    (stairs,) = plot_of(charts["turns"]).patches
    assert list(stairs.get_data().values) == pytest.approx([0] + [0.1] * 10, abs=0.01)


def test_several_policies_make_a_ladder_with_the_best_first():
    table = sim.run(knobs={"reward": 400}, **EVERY | {"policy": ["idle", "random"]})
    charts = sim.charts(table)
    assert list(charts) == ["ladder", "outcomes", "turns"]
    key = charts["ladder"].axes[1].get_legend().get_texts()
    assert [text.get_text() for text in key] == ["random", "idle", "target: 45-55%"]
    assert list(sim.charts(table[table.policy == "idle"])) == ["win_rates", "outcomes", "turns"]


def test_the_heat_map_has_each_row_against_each_column():
    table = sim.run(**EVERY | {"game": "coin-duel"})
    axes = plot_of(sim.charts(table)["matchups"])
    order = ["Blue", "Plain", "Red"]
    cells = table.pivot(index="faction", columns="opponent", values="win_rate").loc[order, order]
    assert labels_of(axes) == order
    assert (axes.collections[0].get_array() == cells.to_numpy()).all()


def test_differences_and_sweeps_draw_their_rows():
    table = sim.impact(of=["deck", "knobs"], **PLAIN | {"faction": "Red", "games": 2000})
    axes = plot_of(sim.charts(table)["impact-deck-red"])
    assert labels_of(axes) == ["Curse", "Dud", "Copper"]  # worth -100, 0 and 20
    ends = table.set_index("name").loc[labels_of(axes), ["ci_low", "ci_high"]]
    assert whiskers_of(axes) == pytest.approx(100 * ends.to_numpy().ravel())
    table = sim.sweep(vary=["boost=-2,2", "nudge=0..2"], games=500, **PLAIN)
    cells = table.pivot(index="boost", columns="nudge", values="win_rate")
    drawn = plot_of(sim.charts(table)["sweep"]).collections[0].get_array()
    assert drawn.tolist() == cells.to_numpy().tolist()


def test_an_experiments_charts_are_named_by_study(tmp_path):
    (tmp_path / "two.toml").write_text(
        'defaults = { game = "coins", faction = "Plain", policy = "idle", games = 100 }\n'
        'study = [{ name = "A", kind = "sweep", vary = { boost = "0..1" } },\n'
        '  { name = "B", kind = "impact", of = "knobs" }]'
    )
    charts = sim.charts(sim.experiment(tmp_path / "two.toml", threads=1))
    assert list(charts) == ["A/sweep", "B/impact-knobs-plain"]
    assert "boost=1 (+1)" in labels_of(plot_of(charts["B/impact-knobs-plain"]))


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text_whatever_their_matplotlib_settings():
    name = "<script>$\\x{$ \u5c71\x07"
    table = sim.compare(tweak={"boost": 1}, **PLAIN | {"games": 50})
    table[["faction", "tweak", "rules"]] = name
    for ending in table.attrs["endings"]:
        ending["faction"] = name
    with matplotlib.rc_context({"text.usetex": True}):
        figure = sim.charts(table)["compare"]
        texts = texts_in(picture(figure, "svg"))
    shown = name.replace("\x07", "?")
    assert {shown, f"The effect of {shown}"} <= set(texts)


def test_a_stored_run_has_each_chart_in_both_formats(tmp_path):
    sim.sweep(vary="boost=0..1", games=50, out=tmp_path, **PLAIN)
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
    assert "Win rate by boost" in texts_in((tmp_path / "sweep.svg").read_bytes())


def test_what_is_no_table_of_a_study_is_refused():
    table = sim.run(games=10, **PLAIN)
    for other in (pd.DataFrame({"win_rate": [0.5]}), table[:0], "folder"):
        with pytest.raises(sim.InputError, match="no table of a study"):
            sim.charts(other)
    with pytest.raises(sim.InputError, match="target cannot be '50'"):
        sim.charts(table, target="50")
