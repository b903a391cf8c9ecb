"""The built-in policies that are written just as a user's would be."""

import importlib

from sim.core.scripted.policy import ScriptedPolicy
from sim.games.summoner_wars.view.viewer import VIEWER

NOVICE = ScriptedPolicy(
    "novice",
    "Follows a short list of priorities, like someone on their first evening.",
    VIEWER,
    lambda: importlib.import_module("policies.summoner_wars.novice").choose,
)
NOVICE.version = 2
