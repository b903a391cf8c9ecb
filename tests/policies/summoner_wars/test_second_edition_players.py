"""The second edition's players see nothing hidden, and play to win."""

import pytest
from playing import Playing, pairing
from watching import assert_blind, decisions_changed, watcher

import sim
from sim.games.summoner_wars.engine.places import lift, put_on_pile
from sim.games.summoner_wars.engine.state import Mark, Pile
from sim.games.summoner_wars.second.game import SECOND
from sim.games.summoner_wars.text.board_text import cards_in
from sim.kernel.structs import clone


def playing(policy):
    variant = SECOND.variant(None, {"turn_limit": 4})
    return Playing(pairing(SECOND, variant, "Vanguards", "Fallen Kingdom", policy))


def with_other_secrets(game, chance):
    """N9: the rival's hand, draw pile and unshown discards, one's own draw pile, and the dice."""
    other, rival = clone(game), 1 - game.seat
    other.dice_key = chance.getrandbits(63)
    discards = cards_in(game, Pile.DISCARD + rival)
    unshown = [card for card in discards if game.pieces[card].marks & Mark.FACE_DOWN]
    theirs = [*cards_in(game, Pile.HAND + rival), *cards_in(game, Pile.DRAW + rival), *unshown]
    for cards in (theirs, list(cards_in(game, Pile.DRAW + game.seat))):
        for card, old in zip(chance.sample(cards, len(cards)), cards, strict=True):
            lift(other, card)
            put_on_pile(other, card, game.pieces[old].pile)
            other.pieces[card].marks = game.pieces[old].marks
    return other


@pytest.mark.parametrize("policy", ["novice", "learned", "lookahead"])
def test_no_policy_peeks(policy):
    assert decisions_changed(playing(policy), with_other_secrets) == 0


def test_a_policy_that_peeks_is_caught():
    def choose(game):
        return game.actions[game.top[Pile.HAND + 1 - game.seat] % game.action_count]

    assert decisions_changed(playing("random"), with_other_secrets, choose) > 0


def test_a_users_policy_sees_the_same_whatever_is_hidden():
    assert_blind(playing(watcher), with_other_secrets, 80)


def test_learned_beats_random_with_every_deck():
    sides = {"opponent": "Vanguards", "opponent_policy": "random"}
    assert (sim.run(game="second-edition", **sides, games=10).wins >= 9).all()
