"""What a report says of its games, rules and tweak. A toss is won with `chance` in 1,000."""

import html
import json
import re

import pytest
from coins import PLAIN, options_of

import sim
from sim.lab.replays import find_index


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    monkeypatch.setattr("sim.report.charts.drawings.chart_files", lambda findings: {})
    monkeypatch.setattr("sim.report.report_page.study_charts", lambda *arguments: [])


def report_of(folder):
    """Its words, without the games' own pages."""
    page = sim.write_report(folder).read_text()
    words = re.sub(r"<(script|style).*?</\1>|<[^>]+>", " ", page, flags=re.DOTALL)
    return " ".join(html.unescape(words).split())


def examples_in(folder):
    return json.loads((folder / "examples.json").read_text())["examples"]


def first_gain(before, after, **options):
    """By the search of `talus replay --find better`."""
    old, new = (
        options_of(PLAIN | options | {"knobs": knobs}).line_up()[0] for knobs in (before, after)
    )
    return find_index(old, options["seed"], "better", new)


def test_a_rare_change_is_shown_without_a_search(tmp_path, played):
    """One game in 1,000 is gained. Some seed has its first far beyond a tenth of the games."""
    gains = {seed: first_gain({}, {"chance": 501}, seed=seed) for seed in range(8)}
    seed = max(gains, key=gains.get)
    assert 500 < gains[seed] < 5000
    played.clear()
    sim.compare(tweak={"chance": 501}, games=5000, seed=seed, out=tmp_path, **PLAIN)
    assert f"won only with the tweak (game {gains[seed]})" in report_of(tmp_path)
    assert sum(map(len, played)) == 2 * 5000


def test_stored_totals_that_name_no_changes_are_searched(tmp_path, monkeypatch):
    options = PLAIN | {"games": 5000, "seed": 1}
    for name, tweak in (("rare", {"chance": 501}), ("none", {"idle": True})):
        with monkeypatch.context() as patch:
            patch.setattr("sim.batch.jobs.replace", lambda totals, **changes: totals)
            patch.setattr("sim.runs.execution.examples", lambda wishes, seed: [])
            patch.setattr("sim.runs.manifests.own_version", lambda: "0.1.0")
            sim.compare(tweak=tweak, out=tmp_path / name, **options)
        sim.compare(tweak=tweak, out=tmp_path / name, **options)
    gain = first_gain({}, {"chance": 501}, seed=1)
    assert f"won only with the tweak (game {gain})" in report_of(tmp_path / "rare")
    assert "none among the 500 of the 5,000 games that were" in report_of(tmp_path / "none")


def test_a_change_is_found_in_whichever_row_has_it(tmp_path):
    """Blue has 80 to spare, so at a chance of 999 only Plain can lose."""
    options = PLAIN | {"faction": ["Blue", "Plain"], "knobs": {"chance": 1000}}
    table = sim.compare(tweak={"chance": 999}, games=5000, out=tmp_path, **options)
    assert list(table["identical"]) == [True, False]
    assert "Plain, played by idle: won only without the tweak" in report_of(tmp_path)


def test_a_tweak_that_changes_nothing_says_so(tmp_path):
    sim.compare(tweak={"idle": True}, games=1000, out=tmp_path, **PLAIN)
    assert "changed the result of no game, of the 1,000 played: each ended" in report_of(tmp_path)
    assert [game["label"] for game in examples_in(tmp_path)[0]["games"]] == ["Baseline", "Tweaked"]


def test_a_changed_length_is_not_called_a_changed_result(tmp_path):
    """Every game is won, and the number that is drawn anew sets its length."""
    options = PLAIN | {"knobs": {"chance": 1000}, "games": 10}
    sim.compare(tweak={"upset": 1000}, out=tmp_path, **options)
    report = report_of(tmp_path)
    assert "the result of no game, of the 10 played, but it did change how some" in report
    assert "the tweak changed its turns" in report


def test_a_duels_change_is_shown_from_the_seat_that_has_it(tmp_path):
    """A better chance helps the first player, and the deck plays first in the even games."""
    options = PLAIN | {"game": "coin-duel", "opponent": "Plain", "games": 10_000}
    table = sim.compare(tweak={"chance": 501}, out=tmp_path, **options)
    assert table["identical"].all()  # each win gained is lost from the other seat
    seats = {each["outcome"]: each["index"] % 2 for each in examples_in(tmp_path)}
    assert seats == {"better": 0, "worse": 1}


def test_a_report_without_games_says_why(tmp_path):
    options = PLAIN | {"tweak": {"boost": 1}, "games": 100}
    sim.compare(out=tmp_path / "tuned", **options | {"policy": "gambler", "retune_games": 4000})
    assert "No games were recorded, since the weights that --retune" in report_of(
        tmp_path / "tuned"
    )

    def stop(games, expected):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sim.compare(out=tmp_path / "stopped", on_progress=stop, **options)
    assert "No games were recorded, since the run was stopped" in report_of(tmp_path / "stopped")


def test_a_swap_is_named(tmp_path):
    sim.compare(swap="2x Dud=Gold", allow_illegal=True, games=100, out=tmp_path, **PLAIN)
    report = report_of(tmp_path)
    assert "The effect of a tweak: swap 2x Dud=Gold" in report
    assert re.search(r"won only with the tweak \(game \d+\). The tweak: swap 2x Dud=Gold", report)
    assert "Not legal with the tweak: Plain." in report
    assert [game["title"] for game in examples_in(tmp_path)[0]["games"]] == [
        "Coins: Plain (retail deck), played by idle",
        "Coins: Plain (swap 2x Dud=Gold), played by idle",
    ]


def test_card_use_and_games_name_the_tweaked_deck_policy_and_horde(tmp_path):
    tweaks = {"tweak_deck": "filth", "tweak_policy": "idle", "swap": "horde:Dragos=Skhull"}
    sim.compare(faction="cloaks", policy="random", games=2, threads=1, out=tmp_path, **tweaks)
    report = report_of(tmp_path)
    assert "Cloaks, played by random, baseline (2 games)" in report
    assert "Filth, played by idle, tweaked: deck retail (Filth), swap horde:Dragos=Skhull" in report
    before, after = (game["details"][0] for game in examples_in(tmp_path)[0]["games"])
    assert "swap" not in before
    assert "swap Dragos=Skhull in the horde" in after


@pytest.mark.parametrize(
    ("game", "sides", "preset"),
    [
        ("duel", {"faction": "cloaks", "opponent": "filth"}, "streamlined"),
        ("eternal", {"faction": "fire", "rules": "legendary"}, "legendary"),
    ],
)
def test_a_preset_is_no_changed_rule(game, sides, preset, tmp_path, no_charts):
    sim.run(game=game, policy="random", games=2, threads=1, out=tmp_path, **sides)
    rules = f"Changed rules No rule is changed: all are those of the preset {preset}. Card use"
    assert rules in report_of(tmp_path)


def test_changes_are_measured_from_the_preset(tmp_path):
    """The preset `kind` has a boost of 2, and `fair` the default of 0."""
    options = PLAIN | {"rules": "kind", "games": 10}
    sim.run(knobs={"boost": 0}, out=tmp_path / "run", **options)
    assert "knob preset kind here meaning boost 2 0 100" in report_of(tmp_path / "run")
    sim.compare(tweak_rules="fair", out=tmp_path / "both", **options)
    assert (
        "from the preset kind, and the tweak from fair. "
        "knob preset kind baseline tweaked meaning boost 2 2 0 100"
    ) in report_of(tmp_path / "both")
