"""A mistake in a game's file is told in plain words, at the author's own line."""

import pytest
from commands import talus
from own_games import CAVES, FORDS, PIG, edited, positions, setup_of

import sim
from sim.contract.registry import find_game

ADD = "game.pot += die"


def told(path, line, cause):
    return pytest.raises(sim.InputError, match=rf"{path.name}, line {line}: .*{cause}")


@pytest.mark.parametrize(
    ("original", "old", "new", "cause"),
    [
        (PIG, ADD, "game.pot +=", "not valid Python"),
        (PIG, "seats = 2", "seats = 3", "Give 1 to 2"),
        (PIG, "seats = 2", "seets = 2", "Did you mean seats"),
        (PIG, "pot: int", "pot: float", "cannot hold this kind"),
        (PIG, "pot: int", "pot: int = 3", "Set it in `deal`"),
        (PIG, "pot: int", "turn: int", "Talus uses the name turn"),
        (PIG, "PerSeat[int]", "PerSeat[int, 2]", "brackets"),
        (PIG, "knob(100,", "knob(900,", "no whole number from 2 to 200"),
        (PIG, '"roll")', '"roll {card}")', "needs a Card class"),
        (PIG, "def step(game, action)", "def step(game)", "wrong arguments"),
        (PIG, "def step(game, action)", "def step(game, action, die)", "no action has a part"),
        (PIG, ADD, "step(game, action)", "calls itself"),
        (PIG, ADD, "game.pot += dye", "nothing is called dye"),
        (PIG, ADD, "game.pot /= die", "Divide with //="),
        (PIG, ADD, "global rolled", "from one game to the next"),
        (PIG, ADD, "import random", "Move it to the top"),
        (PIG, ADD, "game.say(game.roll(6))", "must change nothing"),
        (FORDS, "Troop, 30]", "Troop, 3000]", "more than 2,039 numbers"),
        (FORDS, "trick: Trick", "trick: str", "an int, a bool or an IntEnum"),
    ],
)
def test_what_can_be_seen_in_the_file(tmp_path, original, old, new, cause):
    path, line = edited(tmp_path, original, old, new)
    with told(path, line, cause):
        find_game(path)


@pytest.mark.parametrize(
    ("head", "luck"),
    [
        ("import random", "random.randint(1, 6)"),
        ("from random import randint", "randint(1, 6)"),
        ("from random import random", "int(6 * random())"),
        ("import numpy as np", "np.random.randint(1, 7)"),
    ],
)
def test_luck_from_elsewhere_is_refused(tmp_path, head, luck):
    path, line = edited(tmp_path, PIG, "game.roll(6)", luck)
    path.write_text(f"{head}\n{path.read_text()}")
    with told(path, line + 1, "no seed would repeat"):
        find_game(path)


def test_a_hidden_number_needs_a_way_to_guess_it(tmp_path):
    path, _ = edited(tmp_path, CAVES, "def determinize", "def unused")
    with pytest.raises(sim.InputError, match=r"add `def determinize(.|\n)*trap: Hidden"):
        find_game(path)


@pytest.mark.parametrize(
    ("original", "old", "new", "cause"),
    [
        (PIG, ADD, "game.pto += die", "Pig has no 'pto'. Did you mean pot"),
        (PIG, ADD, "game.score[-1] += die", "index -1 is out of bounds"),
        (PIG, ADD, "game.target -= die", "cannot be changed"),
        (PIG, ADD, "game.turn += 1", "cannot be changed"),
        (PIG, ADD, "game.score = die", "cannot be replaced whole"),
        (PIG, ADD, "while die: pass", "goes round over 100,000 times"),
        (PIG, ADD, "game.win(2)", "no such seat"),
        (PIG, "game.roll(6)", "game.roll(0)", "at least one side"),
        (FORDS, "game.coins[me] -= card.cost", "card.cost -= 1", "cannot be changed"),
        (FORDS, "game.deck[seat].shuffle()", "game.decks[seat].pop()", "cannot be changed"),
        (FORDS, "game.deck[seat].shuffle()", "game.hand[seat].pop()", "the pile is empty"),
        (FORDS, "game.deck[seat].shuffle()", "game.hand[0].extend(game.deck[0])", "is full"),
        (FORDS, "offer(SEND, card, ford)", "offer(SEND, ford, card)", "fits none of the"),
    ],
)
def test_what_shows_in_a_game(tmp_path, original, old, new, cause):
    path, line = edited(tmp_path, original, old, new)
    with told(path, line, cause):
        list(positions(setup_of(path)))


def test_compiled_rules_check_every_index_and_tell_the_line(tmp_path, monkeypatch):
    """In a process without the tests' own bounds checking."""
    path, line = edited(tmp_path, PIG, ADD, "game.pot += game.score[die // 3]")
    monkeypatch.delenv("NUMBA_BOUNDSCHECK")
    error = talus("run", "--game", path, "--policy", "random", status=2, env={}).stderr
    assert f"line {line}: index 2 is out of bounds. Keep it from 0 to 1." in error
    assert "seed 0, game 0" in error


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("game.pot += die / 2 if game.turn > 900 else die", "not a whole number"),
        (f"{ADD} + sorted([0], key=str)[0]", "cannot be compiled: sorted cannot take"),
    ],
)
def test_what_only_the_compiler_finds(tmp_path, new, cause):
    path, line = edited(tmp_path, PIG, ADD, new)
    with told(path, line, cause):
        _ = find_game(path).step
