from types import SimpleNamespace

import pytest

from scripts.blind_spots import is_thrown, unused_cards


def test_a_card_is_unused_below_one_chance_in_a_hundred():
    cards = [
        {"card": "Never", "side": "player", "drawn": 200, "played": 1, "offered": 0, "used": 0},
        {"card": "Just", "side": "player", "drawn": 200, "played": 2, "offered": 99, "used": 0},
        {"card": "Idle", "side": "player", "drawn": 200, "played": 90, "offered": 100, "used": 0},
        {"card": "Theirs", "side": "horde", "drawn": 200, "played": 0},
        {"card": "Dear", "copies": 1, "bought": 4},
        {"card": "Starter", "pool": "starter", "copies": 6, "bought": 0},
        {"card": "Fountain", "copies": 0, "bought": 0},
        {"card": "Hero", "copies": 1, "bought": 0, "attacks": 900},
    ]
    assert list(unused_cards(cards, 500)) == [
        "Never (played 1 times in 200)",
        "Idle (used 0 times in 100)",
        "Dear (bought 4 times in 500)",
    ]


@pytest.mark.parametrize(
    ("after_acting", "after_passing", "expected"), [(2, 0, True), (2, 2, False), (1, 0, False)]
)
def test_a_game_is_thrown_only_if_passing_had_saved_the_turn(after_acting, after_passing, expected):
    def step(record, action):
        record.outcome, record.turn = after_acting if action else after_passing, 2

    def dealt(seed, index):
        return SimpleNamespace(outcome=0, seat=0, turn=1, actions=[0, 1])

    seating = SimpleNamespace(
        setup=SimpleNamespace(dealt=dealt), step=step, chooser=lambda: lambda record: 1
    )
    assert is_thrown(SimpleNamespace(seatings=[seating]), 0) == expected
