"""The report in a browser. A toss is won with `chance` in 1,000, so the findings are known."""

import base64
import json
import shutil

import pytest
from browsing import DESKTOP, PHONE
from coins import ENV, PLAIN
from commands import talus

import sim

EVERY = PLAIN | {"faction": None, "games": 4000}
NASTY = "=1+1 $x$ <script>alert(1)</script>"
EXPERIMENT = """
name = "<b>All</b> kinds"
[defaults]
game = "coins"
faction = "Plain"
policy = "idle"
games = 1000
[[study]]
name = "Duel"
kind = "run"
game = "coin-duel"
faction = ["Plain", "Red", "Blue"]
[[study]]
name = "Sweep"
kind = "sweep"
vary = { chance = [0, 500, 1000] }
[[study]]
name = "Calibrate"
kind = "calibrate"
vary = { boost = "0..5" }
target = "70%"
[[study]]
name = "Impact"
kind = "impact"
[[study]]
name = "Optimize"
kind = "optimize"
budget = "6k"
"""


@pytest.fixture(autouse=True)
def no_chart_files(monkeypatch):
    monkeypatch.setattr("sim.report.charts.drawings.chart_files", lambda findings: {})


def findings_of(page):
    return " ".join(page.locator("#findings").inner_text().split())


def first_column(table):
    return table.locator("tbody td:first-child").all_inner_texts()


def test_a_run_opens_with_findings_and_its_table_sorts(tmp_path, visit):
    """The decks are worth 80, 0 and -60 in 1,000, so they win 68%, 60% and 54%."""
    sim.run(knobs={"chance": 600}, out=tmp_path, **EVERY)
    page = visit(sim.write_report(tmp_path, target="60%", tolerance="3%"))
    assert page.locator("main h2").first.inner_text() == "Findings"
    for place, deck in (("Above", "Blue"), ("Within", "Plain"), ("Below", "Red")):
        assert f"{place} the target of 57-63%: {deck}." in findings_of(page)
    rates, knobs = page.locator("table").all()[:2]
    assert first_column(rates) == ["Blue", "Plain", "Red"]
    for expected in (["Blue", "Plain", "Red"], ["Red", "Plain", "Blue"]):
        rates.get_by_text("win rate").click()
        assert first_column(rates) == expected
    assert knobs.locator("td").all_inner_texts()[:3] == ["chance", "500", "600"]
    assert "--set chance=600" in page.locator("#command pre").inner_text()


def test_numbers_sort_by_value_and_not_as_text(tmp_path, visit):
    sim.sweep(vary={"chance": [90, 1000, 0, 200]}, out=tmp_path, **PLAIN | {"games": 1000})
    table = visit(sim.write_report(tmp_path)).locator("table").first
    for heading in ("chance", "win rate"):
        table.get_by_text(heading).click()
        chances = table.locator("tbody td:nth-child(2)").all_inner_texts()
        assert chances == ["1000", "200", "90", "0"]


def test_an_experiment_of_every_kind_fits_both_screens(tmp_path, visit):
    (tmp_path / "all.toml").write_text(EXPERIMENT)
    sim.experiment(tmp_path / "all.toml", out=tmp_path / "out")
    shutil.move(sim.write_report(tmp_path / "out"), tmp_path / "sent.html")
    for size in (DESKTOP, PHONE):
        page = visit(tmp_path / "sent.html", size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert len(widths) >= 5
        assert all(300 < width < size["width"] * 1.2 for width in widths)
    assert page.locator("h1").inner_text() == "<b>All</b> kinds"
    assert "Blue won most often" in findings_of(page)
    assert "Nearest to the target of 45-55% is chance=500" in findings_of(page)
    assert page.locator("#findings ul").count() == 5


def test_an_unfinished_experiment_says_so(tmp_path):
    (tmp_path / "all.toml").write_text(EXPERIMENT[: EXPERIMENT.index('[[study]]\nname = "Cal')])
    sim.experiment(tmp_path / "all.toml", out=tmp_path / "out", games=50)
    shutil.rmtree(tmp_path / "out" / "duel")
    assert "Not played yet: Duel." in sim.write_report(tmp_path / "out").read_text()


def test_an_altered_result_is_refused(tmp_path):
    sim.run(out=tmp_path, **PLAIN | {"games": 10})
    results = json.loads((tmp_path / "results.json").read_text())
    (tmp_path / "results.json").write_text(json.dumps(results | {"rows": [{}]}))
    assert "Repeat its command" in talus("report", tmp_path, status=2, env=ENV).stderr


def test_a_real_comparison_shows_cards_and_games_and_keeps_text_as_text(tmp_path, visit):
    deck = tmp_path / "deck.toml"
    deck.write_text(
        f'name = "{NASTY}"\nsummoner = "Selundar"\n'
        'champions = ["Hydrake", "Malidala", "Xaserbane"]\n'
        "commons = { Ranger = 6, Scout = 6, Swordsman = 6 }"
    )
    sim.compare(deck=deck, tweak={"breaches_allowed": 9}, games=400, out=tmp_path / "out")
    deck.unlink()
    page = visit(sim.write_report(tmp_path / "out"))
    assert f"{NASTY}: The tweak raises the win rate" in findings_of(page)
    chart = base64.b64decode(page.locator("img").first.get_attribute("src").partition(",")[2])
    assert b"$x$" in chart
    assert b"<script" not in chart
    assert page.locator("table").nth(1).locator("td").all_inner_texts()[:4] == [
        "breaches_allowed",
        *"009",
    ]
    assert "Malidala" in page.locator(".cards").first.text_content()
    page.get_by_role("link", name="won only with the tweak").click()
    replay = page.frame_locator("iframe")
    replay.locator("#next").click()
    assert replay.locator("#place").inner_text().startswith("2 /")
    assert NASTY in replay.locator("h1").first.inner_text()
    page.get_by_role("button", name="Back to the report").click()
    assert not page.locator("#viewer").is_visible()
