"""Playing by hand."""

import re

import pytest
from commands import talus

from sim.batch.game_loop import Match
from sim.cli.prompter import fitting_actions
from sim.lab.lineup import line_up
from sim.tools.hand_play import QUIT, UNDO, HandGame

ACTIONS = ["pass", "move d4", "move d4 d5", "move d4 d5 e5", "summon Scout a1", "summon Scout b1"]


def typed(text, *options):
    return talus("play", "--policy", "heuristic", "--index", 3, *options, typed=text).stdout


@pytest.mark.parametrize(
    ("line", "places"),
    [
        ("3", [2]),
        ("0", []),
        ("7", []),
        ("\N{SUPERSCRIPT TWO}", []),
        ("Move D4 d5", [2]),
        ("m e5", [3]),
        ("scout", [4, 5]),
        ("d5 d4", []),
    ],
)
def test_an_action_is_named_by_number_or_by_words(line, places):
    assert fitting_actions(ACTIONS, line) == places


@pytest.mark.parametrize(("game", "faction"), [("solo", "Shadow Elves"), ("eternal", "fire")])
def test_following_every_hint_is_the_policys_game_whatever_is_undone(game, faction):
    (entry,) = line_up(game, None, None, faction, "random")
    hand_game, asked, told = HandGame(entry, 5, 2), [], []

    def ask(question):
        asked.append(question.actions)
        if len(asked) == 4:
            return (question.hint() + 1) % len(question.actions)
        return UNDO if len(asked) == 5 else question.hint()

    hand_game.play(ask, told.append)
    tally = Match(*entry).play(5, 2, 1)
    assert asked[5] == asked[3]
    assert tally.outcomes[entry.setup.game.outcomes.index(hand_game.outcome)] == 1
    assert (hand_game.turns, len(hand_game.choices)) == (tally.turns, tally.decisions)
    assert told[-1].phase == "Game over"


def test_leaving_gives_no_outcome():
    hand_game = HandGame(line_up("eternal", None, None, "open", "random")[0], 0, 0)
    hand_game.play(lambda question: QUIT, lambda scene: None)
    assert (hand_game.outcome, hand_game.choices) == (None, [])


def test_a_whole_game_in_the_terminal():
    """Whoever only passes loses."""
    told = typed(
        "undo\nhint\nwhat\ncard selundar\npiles\n" + "1\n" * 300, "--faction", "shadow-elves"
    )
    for words in ("nothing to undo", "heuristic would choose", "'what' is no action", "unseen"):
        assert words in told
    assert re.search(r"a1 2r 7/7.*\n.Selundar", told)
    assert max(len(line) for line in told.splitlines() if "a8" in line and "f8  " in line) <= 80
    assert re.search(r"^you +lost", told, re.MULTILINE)
    for policy in ("random", "novice", "heuristic", "lookahead", "expert"):
        assert re.search(rf"^{policy} +(won|lost).* \d+ of \d+", told, re.MULTILINE)


def test_a_cards_name_stays_text_and_the_end_of_input_leaves(tmp_path):
    name = "[bold]=1+1 :smile:"
    (tmp_path / "cards.toml").write_text(
        f'[[card]]\nname = "{name}"\ntype = "unit"\npool = "starter"\ncopies = 20\nstrength = 1'
    )
    options = "--game", "eternal", "--faction", "open", "--card-file", tmp_path / "cards.toml"
    told = typed("", *options)
    assert f"play {name}" in told
    assert re.search(r"^you +left", told, re.MULTILINE)


def test_a_game_of_two_players_is_refused():
    done = talus("play", "--game", "duel", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert "has two players" in done.stderr
