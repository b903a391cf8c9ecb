"""Pig: roll a die as often as you dare. Hold to bank what you rolled, for a 1 loses it."""

from sim.game_kit import PerSeat, State, actions, knob

HOLD, ROLL = actions("hold", "roll")


class Pig(State):
    seats = 2
    seats_alike = True

    target: int = knob(100, 2, 200, "the score that wins")
    score: PerSeat[int]
    pot: int  # rolled in this turn, and not yet banked


def deal(game):
    """Every field starts at 0, and Pig needs nothing else."""


def legal_actions(game):
    if game.pot > 0:
        game.offer(HOLD)
    game.offer(ROLL)


def step(game, action):
    if action == HOLD:
        bank(game)
        return
    die = game.roll(6)
    if die == 1:
        game.say(f"A 1, which loses {game.pot}.")
        game.pot = 0
        game.end_turn()
        return
    game.pot += die
    game.say(f"A {die}, which makes {game.pot}.")
    if game.score[game.seat] + game.pot >= game.target:
        game.win(game.seat)
        bank(game)


def bank(game):
    game.score[game.seat] += game.pot
    game.say(f"The score is {game.score[0]} to {game.score[1]}.")
    game.pot = 0
    game.end_turn()
