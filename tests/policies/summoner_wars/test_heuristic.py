"""The heuristic wins, and finds the plays that any player would."""

import re
from dataclasses import replace

import pytest
from games import FACTIONS, match
from positions import write_position

from sim.ai.players import Entry, find_player
from sim.batch.fingerprints import outdated_fingerprints
from sim.batch.game_loop import Match
from sim.contract.game import Setup
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.engine.state import Phase
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.position import read_position
from sim.stats.intervals import wilson

ROOTED = {"moves_per_turn": 0, "attacks_per_turn": 0}


@pytest.fixture
def turn(tmp_path):
    """The actions that the heuristic takes in a position, and the game afterwards."""

    def play(faction, mine, horde, policy="heuristic", **fields):
        path = tmp_path / "position.toml"
        variant = write_position(path, mine, horde, faction=faction, **fields)
        table = read_position(path, variant, 0).table
        setup = Setup(
            SOLO, variant, SOLO.retail_deck(faction, variant.cards), table.game, table.cards
        )
        choose = Match(setup, find_player(policy, setup)).chooser()
        narrator, game = Narrator(table), table.game
        while not game.outcome and (game.turn, game.phase) != (1, Phase.BETWEEN_TURNS):
            narrator.play(choose(game))
        return re.findall(r"> ([^#\n]*\w)", "\n".join(narrator.take_lines())), game

    return play


@pytest.mark.slow
def test_it_wins_45_percent_with_the_shadow_elves():
    tally = match("Shadow Elves", "heuristic").play(12345, 0, 2000)
    assert wilson(tally.wins, tally.games)[0] >= 0.45


@pytest.mark.slow
@pytest.mark.thorough
def test_the_tuned_weights_and_the_value_function_each_win_games():
    def wins(change):
        matches = (match(faction, "heuristic") for faction in FACTIONS)
        return sum(
            Match(each.setup, replace(each.player, weights=change(each.player.weights)))
            .play(777, 0, 80)
            .wins
            for each in matches
        )

    shipped = wins(dict)
    assert shipped > wins(lambda weights: {})
    assert shipped > wins(lambda weights: weights | {"intuition": 0, "build_intuition": 0})


def test_it_blocks_a_breach_that_it_cannot_prevent_by_killing(turn):
    _, game = turn("Tundra Orcs", "f1 Grognack, c2 Smasher", "a3 Anica")
    assert not game.outcome


def test_it_takes_a_sure_kill_with_an_ability(turn):
    actions, game = turn("Phoenix Elves", "c3 Prince Elien", "c5 Reaver", horde_pile=[])
    assert (actions[-1], game.outcome) == ("choose c5", 1)


def test_it_burns_a_unit_that_nothing_else_can_stop(turn):
    actions, game = turn("Phoenix Elves", "f4 Prince Elien", "a2 Phantom", hand=["Burn"])
    assert (actions[:2], game.outcome) == (["play Burn", "choose a2"], 0)


def test_it_raises_the_barrier_against_a_killing_wound(turn):
    knobs = {"moves_per_turn": 0, "attacks_per_turn": 0}
    position = ("Guild Dwarves", "f1 Oldin, c3 Thorkur 3", "c4 Reaper")
    actions, _ = turn(*position, magic=["Engineer"], attack=[3], knobs=knobs)
    assert actions == ["use c3"]


@pytest.mark.parametrize("policy", ["heuristic", "learned"])
@pytest.mark.parametrize(
    ("mine", "horde", "wanted"),
    [
        ("c2 Violet, c3 Vlox 4", "c5 Reaper", []),
        ("c2 Gror, b2 Vlox 5", "c3 Reaper", []),
        ("a1 Vlox, c2 Gror", "c3 Reaper, d3 Reaver 1", []),  # it could come back on row 1
        ("a1 Vlox, c2 Violet", "c4 Phantom, c5 Phantom", ["attack c2 c5"]),
    ],
)
def test_it_counts_the_units_that_a_piercing_shot_or_a_splash_strikes(
    turn, policy, mine, horde, wanted
):
    knobs = {"moves_per_turn": 0, "horde.steps": 0}
    actions, _ = turn("Cloaks", mine, horde, policy, knobs=knobs)
    assert [action for action in actions if action.startswith("attack c2")] == wanted


def test_only_a_piercing_shot_or_a_splash_makes_it_version_4():
    matches = [match(name, "heuristic") for name in ("Cloaks", "Guild Dwarves", "Shadow Elves")]
    assert [each.player.policy.version_for(each.setup) for each in matches] == [4, 4, 3]
    # A stored run plays those rows again. The Cloaks' have an earlier version of the game too.
    entries = [Entry(each.setup, each.player, None) for each in matches]
    assert [len(outdated_fingerprints(entry)) for entry in entries] == [2, 1, 0]


def test_it_does_not_shoot_a_reaver_from_row_two(turn):
    knobs = {"moves_per_turn": 0, "horde.steps": 0}
    actions, _ = turn("Shadow Elves", "c2 Selundar", "c5 Reaver", knobs=knobs)
    assert actions == []


@pytest.mark.parametrize(
    ("faction", "mine", "horde", "fields", "wanted"),
    [
        (
            "Benders",
            "f3 Tacullu",
            "a3 Phantom",
            {"hand": ["Mind Control"], "magic": ["Magic"]},
            "choose a3",
        ),
        (
            "Cloaks",
            "f4 Vlox",
            "a2 Reaper",
            {"hand": ["Assassinate"], "magic": ["Magic"] * 2},
            "choose a2",
        ),
        ("Shadow Elves", "f6 Selundar, a3 Taliya", "b3 Reaper", {"knobs": ROOTED}, "use a3"),
        (
            "Mountain Vargath",
            "d1 Sunderved, f6 Brute",
            "c3 Anica",
            {"knobs": ROOTED, "hand": ["Muster"]},
            "play Muster",
        ),
    ],
)
def test_it_stops_a_breach_with_whatever_card_can(turn, faction, mine, horde, fields, wanted):
    actions, game = turn(faction, mine, horde, **fields)
    assert (wanted in actions, game.outcome) == (True, 0)
