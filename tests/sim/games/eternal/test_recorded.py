from pathlib import Path

import pytest
from eremot import match
from recordings import check_recording

RECORDED = Path(__file__).parent / "recorded"


@pytest.mark.parametrize(
    ("plan", "rules", "policy"),
    [
        ("Open", "standard", "random"),
        ("Open", "standard", "heuristic"),
        ("Fire", "standard", "heuristic"),
        ("Time", "legendary", "heuristic"),
        ("Justice", "legendary", "heuristic"),
        ("Primal", "scion", "heuristic"),
        ("Shadow", "scion", "heuristic"),
    ],
)
def test_recorded_games(plan, rules, policy):
    """A random player buys too little to meet most cards, so the heuristic plays too."""
    check_recording(RECORDED, f"{plan}-{rules}-{policy}".lower(), match(plan, policy, rules=rules))
