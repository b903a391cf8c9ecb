"""The study plays another reading of every ruling of ours that has a knob."""

import re
import tomllib
from pathlib import Path

import pytest

from sim.contract.registry import find_game

ROOT = Path(__file__).parents[1]
PRESETS_OWN = {"diagonal_fire", "friendly_fire"}  # B27 says what they mean, and has no knob itself


def knobs_in_rulings(page, game):
    entries = re.split(r"\n- |\n\n| \| ", (ROOT / "docs" / page).read_text())
    ours = " ".join(entry.partition("*Ours:*")[2] for entry in entries)
    known = set(find_game(game).knobs())
    return set(re.findall(r"`([a-z_.]+)(?: = [^`]*)?`", ours)) & known


def names_in(table, prefix=""):
    for name, value in table.items():
        yield from names_in(value, f"{name}.") if isinstance(value, dict) else [prefix + name]


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("rules.md", "solo"),
        ("eternal-rules.md", "eternal"),
        ("allure-rules.md", "allure"),
        ("second-edition-rules.md", "second-edition"),
    ],
)
def test_each_has_a_study(page, game):
    studies = tomllib.loads((ROOT / "experiments" / "rulings.toml").read_text())["study"]
    played = {name for each in studies if each["game"] == game for name in names_in(each["tweak"])}
    assert played >= knobs_in_rulings(page, game) - PRESETS_OWN > set()
