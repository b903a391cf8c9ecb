"""What a seat may not see reaches no player."""

from collections import Counter

import pytest
from own_games import BIDS, CAVES, FORDS, edited, positions, setup_of

from sim.ai.learned.encoding import Encoding
from sim.contract.registry import policies_for
from sim.kernel.jit import compiled
from sim.kernel.structs import clone
from sim.kernel.things import Decision
from sim.own_games.notation import card_names
from sim.own_games.record import forget_unseen


@pytest.fixture(scope="module")
def setup():
    return setup_of(FORDS, "Drovers", "Wardens")


def state(setup, record):
    return setup.game.machine.state(record, card_names(setup))


def names(*piles):
    return [str(card) for pile in piles for card in pile]


def redealt(record, key):
    forget_unseen(copy := clone(record), key)
    return copy


def test_hidden_cards_stay_with_their_owner_and_seen_ones_in_their_place(setup):
    for record in list(positions(setup))[:-1]:
        true, guess, me = state(setup, record), state(setup, redealt(record, 5)), record.seat
        assert names(guess.hand[me]) == names(true.hand[me])
        assert repr(guess.troops) == repr(true.troops)
        for seat in (0, 1):
            assert len(guess.hand[seat]) == len(true.hand[seat])
            one, other = (Counter(names(g.hand[seat], g.deck[seat])) for g in (guess, true))
            assert one == other


def test_each_unseen_card_is_as_likely_to_be_in_the_other_hand(setup):
    """3 of the Wardens' 14 cards are Knights, and a hand holds 4. The standard error is 0.02."""
    record = next(positions(setup))
    hands = (names(state(setup, redealt(record, key)).hand[1]) for key in range(1500))
    assert sum(hand.count("Knight") for hand in hands) / 1500 == pytest.approx(4 * 3 / 14, abs=0.06)


def test_hands_that_draw_on_one_stock_are_dealt_anew_with_it(tmp_path):
    path, _ = edited(tmp_path, FORDS, "Hidden[PerSeat[Pile[Troop, 30]]]", "Hidden[Pile[Troop, 30]]")
    path.write_text(path.read_text().replace("game.deck[seat]", "game.deck"))
    setup = setup_of(path, "Drovers", "Reedfolk")
    record = next(positions(setup))
    hands = {tuple(sorted(names(state(setup, redealt(record, k)).hand[1]))) for k in range(20)}
    assert len(hands) > 10


def test_a_hidden_number_is_guessed_without_the_true_one():
    setup = setup_of(CAVES)
    record, determinize = next(positions(setup)), setup.game.machine.in_python("determinize")

    def guesses(trap):
        state(setup, record).trap = trap
        for key in range(30):
            determinize(copy := clone(record), record, key)
            yield state(setup, copy).trap

    assert list(guesses(0)) == list(guesses(3))
    assert set(guesses(0)) == {0, 1, 2, 3}


def test_features_that_peek_tell_the_network_nothing(tmp_path):
    peek = "game.feature(game.deck[0][-1].power + game.hand[1][0].cost + game.roll(6))"
    path, _ = edited(tmp_path, FORDS, "game.feature(lead(game, game.seat, ford))", peek)
    setup = setup_of(path, "Drovers", "Wardens", rounds=2)
    setup.game.__dict__.update(zip(("deal", "step"), setup.game.uncompiled(), strict=True))
    encoder, record = policies_for(setup.game).find("learned").encoder, next(positions(setup))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sim.own_games.survey.compiled", lambda kernel: kernel)
        patch.setattr(encoder, "_usual", lambda: [setup])
        notes = encoder.notes(setup)

    def encoded(record):
        encoder.encode(record, notes, encoding := Encoding(), setup.game.step)
        return bytes(encoding)

    assert {encoded(redealt(record, key)) for key in range(8)} == {encoded(record)}
    state(setup, richer := clone(record)).coins[1] += 1
    assert encoded(richer) != encoded(record)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_view_holds_what_its_seat_sees_and_no_more(setup, seat):
    record = list(positions(setup))[8 + seat]
    viewer, own, true = setup.game.viewer(), (setup, setup.other_side())[seat], state(setup, record)
    observation = viewer.new_observation(own)
    compiled(viewer.observe)(record, observation)
    notation = viewer.notation_of(own)(record)
    decision = Decision(observation, viewer.view_type, viewer.action_type, notation)
    view, last = decision.view, decision.actions[-1]
    assert (view.turn, view.rounds, view.me.coins) == (9 + seat, 8, true.coins[seat])
    assert names(view.me.hand) == names(true.hand[seat])
    assert view.foe.hand_size == len(true.hand[1 - seat])
    assert [names(ford.value) for ford in view.foe.troops] == list(
        map(names, true.troops[1 - seat])
    )
    assert not any(hasattr(*pair) for pair in [(view.foe, "hand"), (view.me, "deck")])
    assert [decision.actions[0].kind, last.kind] == ["rest", "send"]
    assert str(last) == f"send {last.card.name} to ford {last.ford}"


def test_a_person_in_one_seat_is_not_told_the_secrets_of_the_other():
    setup = setup_of(BIDS)
    scenes = setup.game.scenes(setup, 0, 0, lambda record: record.actions[1])
    whole = next(scene for scene in scenes if "hide" in "".join(scene.lines))
    own, other = (setup.game.seen_by(whole, seat) for seat in (0, 1))
    assert own.lines == whole.lines
    assert whole.lines[0].endswith(" with 2 coins.")
    assert other.lines == ("First player: hide a card with ? coins.",)
    first = other.table.areas[-1]
    assert [(zone.pieces, zone.unseen) for zone in first.zones] == [((), 1), ((), 1)]
    assert (first.counters, own.table.areas[-1].counters[0].value) == ((), 2)
