"""Getting about in a report: wide tables on a phone, and into a game and back."""

import pytest
from browsing import SIDEWAYS, SMALL_PHONE
from coins import PLAIN
from playwright.sync_api import expect

import sim

NAMES_IN_VIEW = """box => {
  box.scrollLeft = box.scrollWidth;
  const row = box.querySelector("tbody tr"), view = box.getBoundingClientRect();
  row.scrollIntoView({ block: "center", inline: "end" });
  const isSeen = (cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    return left >= view.left - 1 && document.elementFromPoint(left + 2, (top + bottom) / 2) === cell
      && right < view.left + 0.6 * view.width;
  };
  const names = [...row.querySelectorAll(".name")];
  return [box.scrollLeft > 0, names.filter(isSeen).map((cell) => cell.textContent)];
}"""


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    monkeypatch.setattr("sim.report.charts.drawings.chart_files", lambda findings: {})
    monkeypatch.setattr("sim.report.report_page.study_charts", lambda *arguments: [])


@pytest.fixture
def report(tmp_path):
    sim.compare(tweak={"upset": 1000}, out=tmp_path, **PLAIN | {"faction": None, "games": 200})
    return sim.write_report(tmp_path)


def test_a_rows_name_stays_in_view(report, visit):
    box = visit(report, SMALL_PHONE).locator(".scroll").first
    assert box.evaluate(NAMES_IN_VIEW) == [True, ["Plain"]]


def test_all_of_a_rows_names_stay_in_view(tmp_path, visit):
    sides = {"policy": ["idle", "random"], "opponent": "Red", "opponent_policy": "idle"}
    options = PLAIN | sides | {"game": "coin-duel", "faction": "Blue", "knobs": {"reward": -1000}}
    sim.run(games=200, out=tmp_path, **options)
    page = visit(sim.write_report(tmp_path), SMALL_PHONE)
    seen = page.locator(".scroll").first.evaluate(NAMES_IN_VIEW)
    assert seen == [True, ["Blue", "idle", "Red", "idle"]]
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]


def test_a_matrix_names_its_opponents(tmp_path, visit, monkeypatch):
    monkeypatch.setattr("sim.studies.run.findings._MOST_LISTED", 1)
    sim.run(games=10, out=tmp_path, **PLAIN | {"game": "coin-duel"})
    matrix = visit(sim.write_report(tmp_path)).locator(".matrix")
    assert sorted(matrix.locator("th").all_inner_texts()) == ["Blue", "Plain", "Red", "deck"]
    assert matrix.locator("td:first-child").all_inner_texts() == ["Plain"]


def wait_for_game(page):
    expect(page.frame_locator("iframe").locator("#place")).to_have_text("1 / 1")
    page.wait_for_function("document.activeElement.tagName === 'IFRAME'")


def wait_for_report(page, address):
    page.wait_for_function("address => location.href === address", arg=address)
    expect(page.locator("#viewer")).to_be_hidden()


WAYS_BACK = {
    "back": lambda page: page.evaluate("history.back()"),
    "escape": lambda page: page.keyboard.press("Escape"),
    "button": lambda page: page.get_by_role("button", name="Back to the report").click(),
}


def test_every_way_back_leads_to_the_same_place(report, visit):
    page = visit(report, SIDEWAYS)
    address, link = page.url, page.locator("a.game").last
    link.scroll_into_view_if_needed()
    scrolled, entries = page.evaluate("[scrollY, history.length]")
    assert scrolled > 0
    for leave in WAYS_BACK.values():
        link.click()
        wait_for_game(page)
        leave(page)
        wait_for_report(page, address)
        assert page.evaluate("[scrollY, history.length]") == [scrolled, entries + 1]
    page.evaluate("history.forward()")
    wait_for_game(page)
    page.reload()
    wait_for_game(page)
    page.keyboard.press("Escape")
    wait_for_report(page, address)
    assert page.evaluate("scrollY") == scrolled


def test_a_game_opened_by_its_address_closes_to_the_report(report, visit):
    page = visit(report)
    address = page.url
    page.goto("about:blank")
    page.goto(f"{address}#game-1-1")
    wait_for_game(page)
    page.keyboard.press("Escape")
    wait_for_report(page, address)
    expect(page.locator("a.game").first).to_be_in_viewport()
