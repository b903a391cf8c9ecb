"""Neither side of the board is special."""

import random

import pytest
from duels import PRESETS, Bout
from games import FACTIONS

from sim.batch.game_loop import Seating
from sim.contract.game import Setup
from sim.games.summoner_wars import DUEL
from sim.games.summoner_wars.board import TURNED
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.games.summoner_wars.engine.actions import Kind, kind_of, make_action, square_of
from sim.games.summoner_wars.engine.routes import SQUARE_BITS
from sim.games.summoner_wars.engine.state import TOP, Phase, Pile
from sim.games.summoner_wars.setups import duel_table
from sim.games.summoner_wars.text.board_text import cards_in
from sim.kernel.jit import compiled

RICH = {"starting_magic": 8, "turn_limit": 25}


def turned(square):
    return square and square ^ TURNED


def turned_action(action):
    """The squares that a move crosses follow its number of steps."""
    action ^= make_action(0, 0, square_of(action) ^ turned(square_of(action)), 0)
    for shift in range(32, 62, SQUARE_BITS) if kind_of(action) == Kind.MOVE else ():
        action ^= (TURNED if action >> shift & TURNED else 0) << shift
    return action


def state(game, is_turned):
    cards = [game.pieces[card] for card in range(1, game.card_count + 1)]
    board = [
        (turned(piece.square) if is_turned else piece.square, piece.side ^ is_turned, piece.wounds)
        for piece in cards
        if piece.pile == Pile.BOARD
    ]
    piles = [cards_in(game, pile ^ is_turned) for pile in range(Pile.DRAW, Pile.WAITING)]
    return game.outcome, game.turn, game.progress, board, piles


def replay_turned_round(bout, games, spoil=lambda rules: None):
    setup = bout.match.setup
    other = duel_table(setup.variant, setup.deck, setup.opponent, first_side=TOP).game
    spoil(other.rules)
    for index in range(games):
        bout.deal(index)
        compiled(DUEL.deal)(other, 0, index)
        while not bout.game.outcome:
            listed = other.actions[: other.action_count]
            assert sorted(map(turned_action, bout.actions())) == sorted(listed)
            action = bout.choose(bout.game)
            bout.step(action)
            compiled(DUEL.step)(other, turned_action(action))
            assert other.seat != bout.game.seat or bout.game.outcome
            if bout.game.phase == Phase.BETWEEN_TURNS or bout.game.outcome:
                assert state(other, True) == state(bout.game, False)


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("faction", FACTIONS)
def test_with_seats_exchanged_and_the_board_turned_round_a_game_ends_the_same(faction, rules):
    chance = random.Random(faction + rules)
    replay_turned_round(Bout(faction, chance.choice(FACTIONS), "heuristic", rules=rules), 2)
    for policy in ("random", "heuristic"):
        decks = random_deck(faction, chance), random_deck(chance.choice(FACTIONS), chance)
        replay_turned_round(Bout(*decks, policy, RICH, rules), 1)


def test_a_rule_that_favours_one_side_is_caught():
    def spoil(rules):
        rules.summon_squares = 0b1000010

    with pytest.raises(AssertionError):
        replay_turned_round(Bout(policy="heuristic"), 2, spoil)


@pytest.mark.parametrize("rules", PRESETS)
def test_the_heuristic_breaks_ties_alike_from_either_end(rules):
    decisions = differences = 0
    for number, faction in enumerate(FACTIONS):
        bout = Bout(faction, FACTIONS[number - 3], "heuristic", rules=rules)
        match, setup = bout.match, bout.match.setup
        table = duel_table(setup.variant, setup.deck, setup.opponent, first_side=TOP)
        other = table.game
        turned_setup = Setup(
            DUEL, setup.variant, setup.opponent, other, table.cards, (), setup.deck
        )
        choose = Seating(turned_setup, match.rival.player, match.player).chooser()
        compiled(DUEL.deal)(other, 0, 0)
        while not bout.game.outcome:
            action = bout.choose(bout.game)
            differences += choose(other) != turned_action(action)
            bout.step(action)
            compiled(DUEL.step)(other, turned_action(action))
        decisions += other.decisions
    assert differences < 0.003 * decisions
