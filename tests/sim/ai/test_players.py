import json

import pytest
from games import match

from sim import InputError
from sim.ai.players import find_player, save_weights

FORMAT_1 = {
    "format": 1,
    "game": "solo",
    "policy": "heuristic",
    "policy_version": 1,
    "weights": {"breach": 70, "keep.shadow-elves.scout": -1.5},
}


def load(tmp_path, data):
    (tmp_path / "w.json").write_text(json.dumps(data))
    return find_player(tmp_path / "w.json", match().setup)


def test_format_1_opens(tmp_path):
    assert load(tmp_path, FORMAT_1).weights == FORMAT_1["weights"]


def test_saved_weights_come_back_the_same(tmp_path):
    shipped = match(policy="heuristic")
    save_weights(tmp_path / "w.json", shipped.player, shipped.setup, {})
    again = match(policy=tmp_path / "w.json")
    assert again.player.weights_id == shipped.player.weights_id != ""
    assert again.play(0, 0, 20) == shipped.play(0, 0, 20)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade Talus"),
        ({"game": "chess"}, "for the game 'chess'"),
        ({"weights": {"braech": 1}}, "Did you mean breach"),
        ({"weights": {"breach": float("nan")}}, "weights, breach: nan is not allowed"),
        ({"weights": []}, "weights: .* is not allowed"),
    ],
)
def test_bad_weights(tmp_path, change, message):
    with pytest.raises(InputError, match=f"w.json: .*{message}"):
        load(tmp_path, FORMAT_1 | change)
