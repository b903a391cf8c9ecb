"""Position files, good and bad."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import STILL, play
from refusals import NOT_OFFERED, refused

from sim import InputError
from sim.games.summoner_wars import SOLO

EXAMPLE = (Path(__file__).parents[5] / "docs" / "examples" / "position.toml").read_text()


def resolve(tmp_path, text, encoding="utf-8", seed=0):
    path = tmp_path / "position.toml"
    path.write_bytes(text.encode(encoding))
    return SOLO.resolve(path, SOLO.variant(), seed)


def test_the_manuals_example(tmp_path):
    """The Reaver dies and comes back on d4, then marches to d2; Dragos marches to a3."""
    summary = resolve(tmp_path, EXAMPLE).summary
    assert [tuple(entry.values()) for entry in summary["board"]] == [
        ("c1", "Selundar", "player", 0),
        ("d2", "Reaver", "horde", 1),
        ("a3", "Dragos", "horde", 2),
        ("d5", "Swordsman", "player", 0),
        ("a7", "Phantom", "horde", 0),
        ("b7", "Reaper", "horde", 0),
    ]
    assert (summary["outcome"], summary["magic"]) == (None, ["Scout"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(tmp_path, encoding):
    saved = f"# caf\u00e9\n{EXAMPLE}".replace("\n", "\r\n").replace("Swordsman", "SWORDSMAN")
    assert resolve(tmp_path, saved, encoding) == resolve(tmp_path, EXAMPLE)


def test_when_the_dice_run_out_the_seed_takes_over(tmp_path):
    text = 'faction = "Tundra Orcs"\nhorde_pile = ["Anica", "Dragos"]\n[dice]\nspawn = [3]'
    boards = [resolve(tmp_path, text, seed=seed).summary["board"] for seed in range(20)]
    squares = [{entry["card"]: entry["square"] for entry in board} for board in boards]
    assert {found["Anica"] for found in squares} == {"c7"}
    assert len({found["Dragos"] for found in squares}) > 3


def test_a_shared_name_is_printed_with_its_faction(play):
    hand = ["Magic Drain", "Guild Dwarves/Magic Drain", "Burn"]
    result = play(hand=hand, faction="Phoenix Elves")
    assert result.hand == ["Phoenix Elves/Magic Drain", "Guild Dwarves/Magic Drain", "Burn"]


def test_a_move_may_take_the_long_way(play):
    assert play("a1 Swordsman", "", "move a1 a2 b2 b1").mine == "b1 Swordsman"


def test_actions_after_the_end_are_dropped_but_an_illegal_one_is_not_hidden_by_a_loss(play):
    actions = ("attack c3 c4", "attack c3 c5")
    assert play("c3 Hydrake", "c4 Phantom", *actions, attack=[3], horde_pile=[]).outcome == "win"
    with refused(1, NOT_OFFERED):
        play("c3 Hydrake", "a2 Phantom", "attack c3 a2")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('faction = "Shadow Elves"', "", "faction: missing"),
        ("Shadow Elves", "Shadow Elfs", "faction: unknown faction .* Did you mean Shadow Elves"),
        ('"Reaver"', '"Raever"', "board, entry 3: unknown card 'Raever'. Did you mean Reaver"),
        ('"a5"', '"g5"', "board, entry 4, square: there is no square 'g5'"),
        ('"a5"', '"d4"', "board, entry 4: d4 already holds"),
        ("wounds = 2", "wounds = 5", "board, entry 4: .* at most 4"),
        ("wounds = 2", "wounds = -1", "board, entry 4, wounds: -1 is not allowed"),
        ("wounds = 2", "wound = 2", "board, entry 4: unknown key 'wound'. Did you mean wounds"),
        ('side = "player"', 'side = "me"', "board, entry 1, side: .*'player' or 'horde'"),
        ('side = "player"', 'side = "horde"', "cannot change sides"),
        ('"Swordsman"', '"Selundar"', "2 summoners"),
        ('"Swordsman"', '"Shadows"', "cannot stand there"),
        ('["Skhull"]', '["Shadows"]', "horde_reserve, entry 1: Shadows is no unit"),
        ('["Skhull"]', '"Skhull"', "horde_reserve: .* a valid list"),
        ('["Skhull"]', str(["Reaper"] * 200), "too many"),
        ("[3, 5]", "[3, 7]", "dice, attack, entry 2: 7 is not allowed"),
        ("[dice]", "[dice", "not valid TOML: .*line"),
        ("move d4 d5", "mvoe d4 d5", "actions, entry 1: .* Did you mean move"),
        ("move d4 d5", "move d4 d9", "write it as `move SQUARE SQUARE"),
        ("move d4 d5", "summon Scuot a1", "Did you mean Scout"),
        ("attack d5 d6", "attack d5 a5", "entry 2: .* Legal there: attack d5 d6"),
    ],
)
def test_a_malformed_position_names_the_file_the_place_and_the_mend(tmp_path, old, new, message):
    with pytest.raises(
        InputError, match=rf"^{re.escape(str(tmp_path))}/position.toml: .*{message}"
    ):
        resolve(tmp_path, EXAMPLE.replace(old, new, 1))


WORDS = [
    "c1",
    "c3",
    "c4",
    "c5",
    "d4",
    "d5",
    "a1",
    "Scout",
    "Freeze",
    "Burn",
    "Stalking Advance",
    "1",
]
VERBS = ["move", "attack", "use", "play", "choose", "summon", "build", "pass", "start"]
ACTIONS = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS),
    st.lists(st.sampled_from(WORDS), max_size=3),
)


@given(actions=st.lists(ACTIONS, min_size=1, max_size=3))
def test_any_actions_are_played_or_refused(tmp_path_factory, actions):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    hand = ["Scout", "Freeze", "Burn", "Stalking Advance"]
    try:
        text = play(
            path, "c1 Selundar, c3 Ranger, d4 Scout", "c5 Skhull", *actions, hand=hand, knobs=STILL
        ).text
    except InputError as error:
        text = str(error)
    assert text.startswith(f"{path}: actions, entry") or text.count("\n  > ") >= len(actions)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("move d3 d4", "no card stands on d3"),
        ("attack c2 c5", "no card stands on c5"),
        ("use e2", "no card stands on e2"),
        ("use Sneek", "no card or ability here is called 'Sneek'"),
        ("summon Scout a1", "Scout is not in the hand"),
        ("play Shaddows", "Did you mean Shadows"),
        ("choose Hydrake", "this position has no Hydrake"),
    ],
)
def test_a_slip_of_the_pen_is_not_blamed_on_the_rules(play, action, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        play("c2 Ranger", "c4 Reaper", action, hand=["Swordsman"])
    assert "not legal" not in str(refusal.value)
