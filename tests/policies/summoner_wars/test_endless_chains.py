"""Fury has no limit (FAQ 2.15.2.1), so a player has to let a harmless chain end."""

import pytest
from duels import duel
from games import match

FIGHTER = "cards.tundra-orcs.fighter"
HARMLESS = {f"{FIGHTER}.roll": 1, f"{FIGHTER}.attack": 0, f"{FIGHTER}.life": 50, "turn_limit": 8}


@pytest.mark.parametrize("policy", ["random", "novice", "heuristic", "lookahead"])
def test_a_game_ends_although_fury_never_fails_and_never_wounds(policy):
    assert match("Tundra Orcs", policy, HARMLESS).play(0, 0, 2).games == 2
    assert duel("Tundra Orcs", "Cloaks", policy, HARMLESS).play(0, 0, 1).games == 2
