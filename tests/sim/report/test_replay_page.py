"""The replay viewer in a browser."""

import pytest
from browsing import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE
from commands import talus, talus_json

GAMES = {
    "solo": ["--faction", "swamp-orcs"],
    "duel": ["--faction", "filth", "--opponent", "cloaks", "--set", "turn_limit=6"],
    "eternal": ["--faction", "fire"],
    "allure": ["--faction", "gath", "--opponent", "sylvan", "--set", "turn_limit=3"],
}


def place_of(page):
    return tuple(map(int, page.locator("#place").inner_text().split(" / ")))


@pytest.mark.parametrize("game", GAMES)
def test_any_game_can_be_stepped_through(game, tmp_path, visit):
    options = "replay", "--game", game, *GAMES[game], "--policy", "random"
    lines = talus_json(*options, "--html", tmp_path / "game.html")["lines"]
    for size in (DESKTOP, PHONE):
        page = visit(tmp_path / "game.html", size)
        last = place_of(page)[1]
        for key, place in (("ArrowRight", 2), ("ArrowLeft", 1), ("ArrowLeft", 1), ("End", last)):
            page.keyboard.press(key)
            assert place_of(page) == (place, last)
        assert page.locator("#lines").inner_text().strip() in "\n".join(lines)
        page.locator("#slider").fill("4")
        assert place_of(page) == (5, last)
        widest = page.evaluate(
            "Math.max(...scenes.map((_, at) => (go(at), document.documentElement.scrollWidth)))"
        )
        assert widest <= size["width"]
        assert page.locator("#board").is_visible() == (game != "eternal")


CUT_OFF = """ids => {
  const length = (at) => scenes[at].lines.join("").length + 30 * scenes[at].lines.length;
  go([...scenes.keys()].sort((a, b) => length(b) - length(a))[0]);
  const isWhole = (node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const isOnTop = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
    return left >= 0 && right <= innerWidth && isOnTop(top + 2) && isOnTop(bottom - 2);
  };
  const scrolls = (id) => id !== "board" && byId(id).scrollHeight > byId(id).clientHeight + 2;
  return ids.filter((id) => !isWhole(byId(id)) || scrolls(id));
}"""


@pytest.mark.parametrize("game", GAMES)
def test_the_table_the_controls_and_the_longest_step_fit(game, tmp_path, visit):
    options = "--game", game, *GAMES[game], "--policy", "random", "--tweak-policy", "idle"
    talus("replay", *options, "--html", tmp_path / "both.html")
    page = visit(tmp_path / "both.html")
    table = "areas" if game == "eternal" else "board"
    in_a_report = SIDEWAYS | {"width": SIDEWAYS["width"] - 28}
    for size in (DESKTOP, PHONE, SMALL_PHONE, in_a_report, {"width": 844, "height": 390}):
        page.set_viewport_size(size)
        is_upright = size["height"] > size["width"]
        parts = ["lines", "controls", "games", *([] if is_upright else [table])]
        assert page.evaluate(CUT_OFF, parts) == [], size
        assert page.evaluate("document.documentElement.scrollHeight") <= size["height"]
    assert page.locator(f"#{table}").bounding_box()["height"] > 0.75 * size["height"]


def test_a_comparison_finds_a_changed_game_and_shows_both(tmp_path, visit):
    """More breaches allowed can only save a game that a breach had lost."""
    replay = "replay", "--faction", "shadow-elves", "--policy", "heuristic"
    options = *replay, "--tweak", "breaches_allowed=9"
    found = talus_json(*options, "--find", "better", "--html", tmp_path / "both.html")
    alone = talus_json(*replay, "--index", found["index"])
    assert found["lines"] == alone["lines"] != found["tweaked_lines"]
    page = visit(tmp_path / "both.html")
    endings = []
    for tab in ("Baseline", "Tweaked"):
        page.get_by_role("button", name=tab).click()
        endings.append(page.locator(".about:visible b").inner_text())
    assert [ending.split()[1] for ending in endings] == ["breach", "win"]


def test_a_cards_name_stays_text(tmp_path, visit):
    name = "<script>alert(1)</script>"
    (tmp_path / "cards.toml").write_text(
        f'[[card]]\nname = "{name}"\ntype = "unit"\ncost = 1\nstrength = 1\ncopies = 20'
    )
    options = "--game", "eternal", "--faction", "open", "--card-file", tmp_path / "cards.toml"
    talus("replay", *options, "--html", tmp_path / "game.html")
    assert name in visit(tmp_path / "game.html").locator("#log").inner_text()
