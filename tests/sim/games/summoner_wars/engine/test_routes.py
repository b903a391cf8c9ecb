"""The legs that the engine lists are exactly those that a walk square by square allows."""

import itertools
import random

import pytest
from positions import write_position

from sim import InputError
from sim.games.summoner_wars.board import SQUARE_NAMES, bit, surrounding
from sim.games.summoner_wars.engine.actions import Kind, argument_of, card_of, kind_of, square_of
from sim.games.summoner_wars.engine.state import Phase
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.paths import first_leg, path_of
from sim.games.summoner_wars.text.position import read_position
from sim.kernel.primitives import each_bit

MOVERS = ["Swordsman", "Lioneer", "Elephant", "Bounder", "Time Mage", "Rahlee", "Climber", "Zealot"]
FRIENDS = ["Void Mutant", "Gwalark", "Scout", "Wall", "Vine Wall", "Vine Wall"]
FOES = ["Skhull", "Defender", "Reaper", "Phantom", "Anica"]
LONGEST_TRIED = 4


def table_at_its_move(path, mover, chance):
    squares = [f"{column}{row}" for column in "bcde" for row in "3456"]
    chance.shuffle(squares)
    mine = [mover, *chance.sample(FRIENDS, 3)]
    sides = [
        ", ".join(f"{squares.pop()} {name}" for name in names)
        for names in (mine, chance.sample(FOES, 3))
    ]
    table = read_position(path, write_position(path, *sides), 0).table
    narrator = Narrator(table)
    while table.game.phase < Phase.MOVE:
        narrator.play(table.game.actions[0])
    return table


def paths_from(start):
    paths = [(start,)]
    for path in paths:
        if len(path) <= LONGEST_TRIED:
            paths += [(*path, square) for square in each_bit(surrounding(bit(path[-1])))]
    return paths[1:]


def ending(action):
    return SQUARE_NAMES[square_of(action)], argument_of(action) >> 8


@pytest.mark.parametrize("mover", MOVERS)
def test_listed_legs_and_written_paths_agree(tmp_path, mover):
    compared = 0
    for seed in range(3):
        game = table_at_its_move(tmp_path / "p.toml", mover, random.Random(f"{mover}{seed}")).game
        start = game.pieces[1].square
        listed = [
            action
            for action in game.actions[: game.action_count]
            if (kind_of(action), card_of(action)) == (Kind.MOVE, 1)
        ]
        for action in listed:
            assert first_leg(game, 1, path_of(game, action))[0] == action
        for path in paths_from(start) if listed else ():
            is_orthogonal = all(abs(a - b) in (1, 8) for a, b in itertools.pairwise(path))
            if not is_orthogonal and (mover != "Time Mage" or len(path) > 3):
                continue
            try:
                leg, _ = first_leg(game, 1, path)
            except InputError:
                continue
            assert ending(leg) in map(ending, listed), [SQUARE_NAMES[square] for square in path]
            compared += 1
    assert compared > 10
