"""A stored run counts its cards for the report."""

import pytest

import sim

pytestmark = pytest.mark.usefixtures("no_charts")


def test_a_stored_run_counts_as_the_cards_option_does_and_keeps_its_rows(tmp_path):
    terms = {"faction": "Shadow Elves", "policy": "random", "games": 20}
    stored, counted = sim.run(out=tmp_path, **terms), sim.run(cards=True, **terms)
    assert list(stored.columns) == list(counted.columns.drop("cards"))
    assert stored.attrs["card_use"][0]["cards"] == counted.cards[0]


def test_with_two_seats_a_decks_own_cards_are_summed_over_its_opponents():
    sides = {"faction": "Cloaks", "opponent": ["Filth", "Benders"]}
    table = sim.run(game="duel", policy="random", games=4, cards=True, **sides)
    (use,) = table.attrs["card_use"]
    first, second = ([card for card in cards if card["side"] == "player"] for cards in table.cards)
    assert use["games"] == 8
    assert [card["copies"] for card in use["cards"]] == [card["copies"] for card in first]
    assert [card["played"] for card in use["cards"]] == [
        a["played"] + b["played"] for a, b in zip(first, second, strict=True)
    ]
