"""The manual keeps up with the rules and the knobs."""

import re
from pathlib import Path

import pytest

from sim.games.allure import ALLURE
from sim.games.eternal import ETERNAL
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.second.game import SECOND

ROOT = Path(__file__).parents[1]
RULES = {"rules": {"B": 27, "S": 28, "D": 3}, "eternal-rules": {"E": 54}, "allure-rules": {"L": 57}}
MANUALS = {
    SOLO: ["rules"],
    DUEL: ["rules"],
    SECOND: ["second-edition-rules"],
    ETERNAL: ["eternal-rules"],
    ALLURE: ["allure-rules", "allure"],
}


@pytest.mark.parametrize("page", RULES)
def test_every_rule_has_a_test_and_a_place_in_the_manual(page):
    sources = "".join(path.read_text() for path in (ROOT / "tests").rglob("engine/test_*.py"))
    tested = {
        word.upper() for name in re.findall(r"def test_(\w+)", sources) for word in name.split("_")
    }
    described = set(re.findall(r"\*\*([A-Z]\d+)\*\*", (ROOT / f"docs/{page}.md").read_text()))
    rules = [f"{kind}{n + 1}" for kind, count in RULES[page].items() for n in range(count)]
    assert [rule for rule in rules if rule not in tested & described] == []


@pytest.mark.parametrize("game", MANUALS, ids=lambda game: game.name)
def test_the_manual_names_every_rule_knob(game):
    """Those of one family, such as a tower's numbers, may be named together."""
    manual = "".join((ROOT / f"docs/{page}.md").read_text() for page in MANUALS[game])
    knobs = [k.name for k in game.knobs().values() if not k.is_per_card and ".count." not in k.name]
    names = [name.split(".")[0] for name in knobs] if game is ALLURE else knobs
    assert [name for name in names if f"`{name}" not in manual] == []
