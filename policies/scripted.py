"""The built-in policies that are written just as a user's would be."""

import importlib
from collections.abc import Callable
from typing import Any

from sim.ai.scripted.policy import ScriptedPolicy
from sim.contract.policies_package import own_policies
from sim.games.summoner_wars.view.viewer import VIEWER


def _novice() -> Callable[..., Any]:
    with own_policies():
        choose: Callable[..., Any] = importlib.import_module("policies.summoner_wars.novice").choose
    return choose


NOVICE = ScriptedPolicy(
    "novice",
    "Follows a short list of priorities, like someone on their first evening.",
    VIEWER,
    _novice,
)
NOVICE.version = 2
