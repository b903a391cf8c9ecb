"""Playing by hand."""

import itertools
import random
import re

import pytest
from commands import talus, talus_json

from sim.batch.game_loop import Match
from sim.cli.prompter import fitting_actions
from sim.contract.capabilities import HasScenes
from sim.contract.registry import find_game
from sim.contract.scenes import Scene
from sim.games.summoner_wars.engine.actions import Kind, card_of, kind_of
from sim.games.summoner_wars.engine.state import Pile
from sim.lab.lineup import Opponents, line_up
from sim.lab.replays import seated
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


@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize(("game", "sides"), [("duel", "cloaks filth"), ("allure", "gath sylvan")])
def test_taking_every_hint_against_an_opponent_is_the_game_of_a_run(game, sides, index):
    own, other = sides.split()
    (entry,) = line_up(game, None, {"turn_limit": 4}, own, "random", opponents=Opponents(other))
    hand_game, told = HandGame(entry, 0, index), []
    hand_game.play(lambda question: question.hint(), told.append)
    whole = HasScenes.of(entry.setup.game).scenes
    seating, deal = seated(entry, index)
    replayed = [s for s in whole(seating.setup, 0, deal, seating.chooser()) if s.lines]
    assert [scene.rolls for scene in told] == [scene.rolls for scene in replayed]
    assert told[-1].lines == replayed[-1].lines
    assert told[-1].table.areas[-1].name.startswith(("First", "Second")[index])


@pytest.mark.parametrize("index", [0, 1])
def test_the_opponents_hand_and_magic_stay_secret(index):
    """An idle opponent draws most of its deck, and plays none of it."""
    knobs, rival = {"turn_limit": 3, "hand_size": 20}, Opponents("filth", None, "idle")
    (entry,) = line_up("duel", None, knobs, "cloaks", "idle", opponents=rival)
    seen = []
    HandGame(entry, 0, index).play(lambda q: seen.append(q.scene) or 0, seen.append)
    for champion in entry.setup.game.factions().find("filth")["champions"]:
        assert champion not in str(seen)
    other = ("second", "first")[index]
    lines = (
        f"The {other} player builds magic from Zealot",
        f"Zealot goes to the {other} player's hand",
    )
    assert "Zealot" not in str(entry.setup.game.seen_by(Scene(lines), index))
    assert entry.setup.game.seen_by(Scene(lines), 1 - index).lines == lines


def test_the_second_editions_discards_stay_secret():
    """N9. With no magic the opponent can only discard its champions."""
    knobs = {"turn_limit": 6, "hand_size": 20, "magic_cap": 0}
    rival = Opponents("breakers", None, "random")
    (entry,) = line_up("second-edition", None, knobs, "vanguards", "idle", opponents=rival)
    seen = []
    HandGame(entry, 0, 0).play(lambda q: seen.append(q.scene) or 0, seen.append)
    assert "The second player discards a card" in str(seen)
    assert not [name for name in ("Gulldune", "Gwalark", "Kalal") if name in str(seen)]


def test_a_finished_game_joins_a_log_that_playtests_reads(tmp_path):
    log = tmp_path / "games.csv"
    options = "--game", "eternal", "--faction", "open", "--set", "player_health=1", "--log", log
    typed("", *options)
    assert not log.exists()
    typed("1\n" * 300, *options, "--player", "=Ann")
    (row,) = talus_json("playtests", log, "--games", 20)
    assert (row["player"], row["games"], row["wins"]) == ("=Ann", 1, 0)
    assert (row["game"], row["knobs"]) == ("eternal", {"player_health": "1"})


@pytest.mark.parametrize("name", ["duel", "second-edition"])
def test_no_line_names_a_card_that_only_the_opponent_has_seen(name):
    """B20, N9. Whatever the wording: a card is known once it was in sight, or was played."""
    game, chance = find_game(name), random.Random(0)
    piles = [Pile.HAND, Pile.DRAW, Pile.MAGIC, Pile.STASH, *[Pile.DISCARD] * (name != "duel")]
    secret, (own, *others) = {pile + 1 for pile in piles}, game.factions()
    for index, other in enumerate(others):
        setup, known, live = game.set_up(game.variant(), own, other), set(), []

        def choose(record, setup=setup, known=known, live=live):
            live[:], action = [record], record.actions[chance.randrange(record.action_count)]
            if kind_of(action) in (Kind.USE, Kind.SUMMON):
                known.add(setup.cards[card_of(action)].name)
            return action

        for scene in itertools.islice(game.scenes(setup, 0, index, choose), 150):
            names = {card.name for card in setup.cards.values()}
            pieces = (live or [setup.dealt(0, index)])[0].pieces
            known |= {c.name for slot, c in setup.cards.items() if pieces[slot].pile not in secret}
            told = " ".join(game.seen_by(scene, 0).lines)
            for longest in sorted(known, key=len, reverse=True):
                told = told.replace(longest, "")
            assert not [each for each in names - known if re.search(rf"\b{each}\b", told)]
        assert names - known
