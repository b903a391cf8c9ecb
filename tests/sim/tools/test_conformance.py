"""Every game passes `talus check-game`, and each check catches a planted fault."""

import itertools

import pytest
from commands import talus_json
from own_games import CAVES, FORDS, PIG, edited

import sim
from sim.contract.registry import policies_for
from sim.kernel.states.cells import LUCK
from sim.own_games import survey
from sim.own_games.loading import _read
from sim.tools import conformance
from sim.tools.conformance import CheckOptions, check_game

ADD = "game.pot += die"


@pytest.mark.parametrize(
    "game", ["solo", "duel", "second-edition", "eternal", "allure", PIG, FORDS, CAVES]
)
def test_our_games_pass(game):
    table = sim.check_game(game, games=20)
    assert list(table.detail[~table.passed]) == []
    assert len(table) == 9


def test_a_failure_is_exit_status_2(tmp_path):
    path, line = edited(tmp_path, PIG, ADD, "game.pot +=")
    (row,) = talus_json("check-game", path, status=2)
    assert (row["check"], row["passed"]) == ("it loads and compiles", False)
    assert f"line {line}" in row["detail"]


@pytest.fixture
def failed(monkeypatch):
    """The checks that a game fails, with nothing compiled: each fault would cost seconds."""
    monkeypatch.setattr("sim.kernel.jit.compiler.compiled", lambda entry, structs: entry)
    monkeypatch.setattr("sim.kernel.user_code.rules.is_jit_off", lambda: True)
    monkeypatch.setattr(survey, "_STEPS", 50)
    monkeypatch.setattr(conformance, "_HIDDEN_LOOKS", 1)

    def failed(game):
        rows = check_game(game, CheckOptions(games="4"))
        return [row["check"] for row in rows if not row["passed"]]

    return failed


@pytest.fixture
def pig(tmp_path):
    """To 20, which is quicker."""

    def pig(old="", new=""):
        path, _ = edited(tmp_path, PIG, old, new)
        path.write_text(path.read_text().replace("knob(100, 2, 200", "knob(20, 2, 30"))
        return _read(path)

    return pig


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ("", "", None),
        (ADD, "game.pot += game.score[die]", "it plays, with every index in bounds"),
        ("game.win(game.seat)", "pass", "games end"),
        (ADD, f"{ADD} + 0 // (game.target - 2)", "knobs at their limits play"),
        ("game.score[game.seat] += game.pot", "game.score[0] += game.pot", "the seats are alike"),
        ("if game.pot > 0:", "if game.roll(2) == 1:", "hidden things change no decision"),
    ],
)
def test_a_fault_in_the_file_fails_its_check(failed, pig, old, new, check):
    assert failed(pig(old, new)) == [check] * bool(check)


def test_actions_that_depend_on_the_other_hand_are_caught(failed, tmp_path):
    peek = "if card.cost <= game.hand[1 - me][0].cost and"
    path, _ = edited(tmp_path, FORDS, "if card.cost <= game.coins[me] and", peek)
    assert "hidden things change no decision" in failed(_read(path))


def test_luck_from_outside_the_seed_is_caught(failed, pig):
    game, counter = pig(), itertools.count()
    deal = game.deal
    game.deal = lambda record, seed, index: deal(record, seed, next(counter))
    assert "a seed repeats" in failed(game)


def test_a_deal_that_keeps_the_last_score_is_caught(failed, pig):
    game = pig()
    deal = game.deal

    def careless(record, seed, index):
        score = game.machine.state(record).score
        kept = list(score)
        deal(record, seed, index)
        score[0], score[1] = kept

    game.deal = careless
    checks = failed(game)
    assert "a game leaves nothing for the next" in checks
    assert "a seed repeats" not in checks


def test_a_search_that_keeps_the_true_dice_is_caught(failed, pig):
    game = pig()
    determinize = game.determinize

    def leaky(copy, record, key):
        determinize(copy, record, key)
        copy.cells[LUCK] ^= record.cells[LUCK]

    game.determinize = leaky
    assert failed(game) == ["hidden things change no decision"]


def test_a_player_that_sees_the_dice_is_caught(failed, pig, monkeypatch):
    def peeking(record, memory, step):
        return record.cells[LUCK] % record.action_count

    game = pig()
    monkeypatch.setattr(conformance, "_HIDDEN_LOOKS", 8)
    policies_for(game).find("learned").ready_to_choose = lambda record_type: peeking
    assert failed(game) == ["hidden things change no decision"]


def test_rules_that_go_otherwise_in_python_are_caught(failed, pig):
    game = pig()
    game.uncompiled = pig("game.roll(6)", "game.roll(5)").uncompiled
    assert failed(game) == ["it plays the same uncompiled"]
