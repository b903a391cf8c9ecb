from pathlib import Path

import pytest
from battles import match
from recordings import check_recording

RECORDED = Path(__file__).parent / "recorded"


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize(
    "pairing", [("Arengard", "Gath"), ("Gath", "Sylvan"), ("Sylvan", "Arengard")], ids="-".join
)
def test_recorded_games(pairing, policy):
    """Random players would take until the limit, so they get a short one."""
    knobs = {"turn_limit": 8} if policy == "random" else {}
    name = "-".join([*pairing, policy]).lower()
    check_recording(RECORDED, name, match(*pairing, policy, knobs))
