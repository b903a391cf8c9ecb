"""Reading a card in the viewer."""

import re

import pytest
from commands import talus

from sim.contract.scenes import Area, Board, Cell, Note, Piece, Scene, Tabletop, Zone, pooled
from sim.report.replay_page import replay_page

SHOW_TAGGED = """tag => {
  const isTagged = (piece) => piece.tags.some((each) => each.startsWith(tag));
  const spread = (area) => area.zones.flatMap((zone) => (zone.is_pile ? [] : zone.pieces));
  const open = ({ board, areas }) => board?.pieces ?? areas.flatMap(spread);
  go(scenes.findIndex((scene) => open(scene.table).some(isTagged)));
}"""


@pytest.mark.parametrize(
    ("options", "tag", "title"),
    [
        ("--faction tundra-orcs", "Freeze attached", "Freeze (attached)"),
        ("--game eternal --faction fire", "Warp", "Warp"),
        (
            "--game allure --faction gath --opponent sylvan --set turn_limit=6",
            "Flying",
            "Flying",
        ),
    ],
)
def test_what_is_on_a_card_is_explained(options, tag, title, tmp_path, visit):
    talus("replay", *options.split(), "--policy", "random", "--html", tmp_path / "game.html")
    page = visit(tmp_path / "game.html")
    page.evaluate(SHOW_TAGGED, tag)
    page.locator(".piece:not(.gone) .tags", has_text=tag).first.click()
    explained = page.locator("#card .note", has=page.locator("b", has_text=title)).first
    assert re.fullmatch(r"[^:]+: \S+ \S+ .+\.", explained.inner_text(), re.DOTALL)


def test_a_card_shows_its_rule_as_played(tmp_path, visit):
    knobs = "cards.tundra-orcs.grognack.ability=Precise", "cards.tundra-orcs.grognack.life=12"
    options = "--faction", "tundra-orcs", "--policy", "random", *(f"--set={each}" for each in knobs)
    talus("replay", *options, "--html", tmp_path / "game.html")
    page = visit(tmp_path / "game.html")
    page.keyboard.press("ArrowDown")
    page.locator("#pieces .leader").click()
    facts, rule = page.locator("#card p").all_inner_texts()[:2]
    assert "life 12 of 12" in facts
    assert "Precise:" in rule
    assert "Walls of Ice Shard" not in rule


def page_of(path, has_notes=True):
    """A unit on a wall, and a pile of one card."""
    wall = Piece(1, "Vine Wall", cell="a1", text="It may be stood on.")
    unit = Piece(2, "Hunter", cell="a1", text="It shoots.", notes=(Note("<i>Net</i>", "Caught."),))
    pile = Zone("discard pile", (Piece(3, "Ambush", text="It surprises."),), is_pile=True)
    board = Board("square", (Cell("a1", 0, 0), Cell("b1", 1, 0)), (wall, unit))
    scenes = pooled(
        [Scene((line,), Tabletop((Area("You", 0, (), (pile,)),), board)) for line in "ab"]
    )
    for entry in scenes:
        if isinstance(entry, dict) and not has_notes:
            entry.pop("notes", None)
    game = {"label": "", "title": "A game", "details": [], "ending": "", "scenes": scenes}
    path.write_text(replay_page(game))
    return path


def test_the_keyboard_reads_cards_and_opens_piles(tmp_path, visit):
    page = visit(page_of(tmp_path / "game.html"))
    card = page.locator("#card")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Space")
    assert card.locator("b").all_inner_texts() == ["Hunter on a1", "<i>Net</i>", "Vine Wall on a1"]
    press("Escape")
    assert card.is_hidden()
    press("Tab", "Enter", "Tab", "Enter")
    assert "It surprises." in card.inner_text()
    assert page.locator("#place").inner_text() == "1 / 2"


def test_a_stored_game_without_notes_opens(tmp_path, visit):
    page = visit(page_of(tmp_path / "game.html", has_notes=False))
    page.get_by_text("Hunter").click()
    assert "It shoots." in page.locator("#card").inner_text()
