"""The abilities of the Filth's mutations."""

import re

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused


@pytest.fixture
def play(play):
    """Every mutant has a Zealot beneath it."""

    def with_bodies(mine, horde="", *actions, knobs=STILL, **fields):
        squares = re.findall(r"(\w\d) \w+ Mutant", f"{mine}, {horde}")
        extras = {square: {"under": ["Zealot"]} for square in squares}
        return play(mine, horde, *actions, faction="Filth", knobs=knobs, extras=extras, **fields)

    return with_bodies


def test_greater_swiftness_moves_four(play):
    assert play("c2 Bestial Mutant", "", "move c2 c3 c4 d4 d5").mine == "d5 Bestial Mutant"
    with refused(1, TOO_FAR):
        play("c2 Bestial Mutant", "", "move c2 c3 c4 c5 c6 c7")
    assert play("", "c8 Bestial Mutant", knobs={}).horde == "c6 Bestial Mutant"


@pytest.mark.parametrize(
    ("target", "dice"),
    [("Reaper 2", 3), ("Phantom", 1), ("Anica", 5), ("Claw Mutant", 4), ("Wall", 1), ("Oldin", 1)],
)
def test_crushing_grip_rolls_the_targets_printed_life_up_to_five(play, target, dice):
    assert len(play(f"c3 Claw Mutant, c4 {target}", "", "attack c3 c4").rolled) == dice


def test_crushing_grip_adds_bonuses_after_the_limit(play):
    actions = ("play Guild Dwarves/Heroic Feat c3", "attack c3 c4")
    result = play("c3 Claw Mutant, c4 Anica", "", *actions, hand=["Guild Dwarves/Heroic Feat"])
    assert len(result.rolled) == 5 + 2


@pytest.mark.parametrize(("face", "wounds"), [(3, 2), (4, 0)])
def test_ignore_pain_rolls_once_for_a_whole_batch(play, face, wounds):
    result = play("c3 Corpulent Mutant", "c4 Anica", attack=[3, 3], ability=[face])
    assert (result.at("c3")["wounds"], result.rolled) == (wounds, [3, 3, face])


def test_ignore_pain_meets_any_wound_and_only_a_wound(play):
    result = play("c3 Corpulent Mutant", "", "play Burn c3", hand=["Burn"], ability=[4])
    assert (result.mine, result.rolled) == ("c3 Corpulent Mutant", [4])
    assert play("c3 Corpulent Mutant", "c4 Anica", ability=[4]).rolled == [1, 1]


def test_feed_the_brethren_shifts_one_wound_from_a_common_that_moved_beside_it(play):
    mine = "c3 Edible Mutant, c5 Claw Mutant 2"
    assert play(mine, "", "move c5 c4", "use c3").mine == "c3 Edible Mutant 1, c4 Claw Mutant 1"
    assert play(mine, "", "move c5 c4").mine == "c3 Edible Mutant, c4 Claw Mutant 2"
    result = play("c3 Edible Mutant 5, c4 Claw Mutant 1", "", "move c4", "use c3")
    assert (result.mine, result.magic) == ("c4 Claw Mutant", ["Zealot", "Edible Mutant"])


@pytest.mark.parametrize(
    ("unit", "move"),
    [
        ("Vomitus 1", "c5 c4"),
        ("Stone Golem 1", "c5 c4"),
        ("Claw Mutant", "c5 c4"),
        ("Claw Mutant 1", "c5 c4 d4"),
        ("Claw Mutant 1", "c3 c4"),
    ],
)
def test_feed_the_brethren_needs_a_wounded_filth_common_to_end_its_move_there(play, unit, move):
    with refused(2, NOT_OFFERED):
        play(f"c3 Edible Mutant, c5 {unit}", "", f"move {move}", "use Edible Mutant")


def test_demonic_visage_bars_the_attack_of_a_horde_unit_that_moves_beside_it(play):
    dice = {"attack": [3, 3], "knobs": {}}
    assert play("c3 Horror Mutant", "c6 Anica", **dice).mine == "c3 Horror Mutant"
    assert play("c3 Horror Mutant", "c4 Anica", **dice).mine == "c3 Horror Mutant 2"
    assert play("c3 Horror Mutant", "c6 Anica", turns=2, **dice).mine == "c3 Horror Mutant 2"


@pytest.mark.parametrize("move", ["move c3", "move c3 c2 c3"])
def test_demonic_visage_bars_every_target_after_any_move(play, move):
    with refused(2, NOT_OFFERED):
        play("c3 The Demagogue", "c4 Horror Mutant, a3 Anica", move, "attack c3 a3")


def test_demonic_visage_spares_friends_passers_by_and_the_placed(play):
    for mine, horde, *actions in (
        ("c4 Horror Mutant, c2 Vomitus", "d3 Anica", "move c2 c3", "attack c3 d3"),
        ("c2 Vomitus", "c4 Horror Mutant, e3 Anica", "move c2 c3 d3", "attack d3 e3"),
        ("a1 Rath", "c4 Horror Mutant 1, d3 Anica", "use a1 c3", "attack c3 d3"),
    ):
        assert "Anica 1" in play(mine, horde, *actions, attack=[3]).horde


@pytest.mark.parametrize("target", ["Anica", "Wall"])
@pytest.mark.parametrize(("dice", "wounds"), [([3, 3], 3), ([3, 2], 1)])
def test_acidic_vomit_adds_a_wound_to_two(play, target, dice, wounds):
    result = play("c3 Spew Mutant", f"c6 {target}", "attack c3 c6", attack=dice)
    assert result.horde == f"c6 {target} {wounds}"


def test_acidic_vomit_counts_wounds_and_not_hits(play):
    position = ("c3 Spew Mutant", "c6 Guardsman", "attack c3 c6")
    assert play(*position, attack=[3, 4]).horde == "c6 Guardsman 1"
    assert play(*position, attack=[4, 4]).magic == ["Guardsman"]


@pytest.mark.parametrize("between", ["Wall", "Reaper"])
def test_insidious_reach_strikes_two_spaces_over_a_card(play, between):
    result = play("c3 Tentacle Mutant", f"c4 {between}, c5 Wall", "attack c3 c5", attack=[3, 3])
    assert result.horde == f"c4 {between}, c5 Wall 2"


@pytest.mark.parametrize("square", ["c6", "d4"])
def test_insidious_reach_keeps_to_two_spaces_of_a_straight_line(play, square):
    with refused(1, NOT_OFFERED):
        play("c3 Tentacle Mutant", f"{square} Anica", f"attack c3 {square}")


def test_greater_flight_crosses_cards_for_three_spaces(play):
    position = ("c2 Winged Mutant", "c3 Wall, c4 Reaper")
    assert play(*position, "move c2 c3 c4 d4").mine == "d4 Winged Mutant"
    for path in ("c3 c4", "c3 c4 c5 c6"):
        with refused(1, TOO_FAR, BLOCKED):
            play(*position, f"move c2 {path}")
    with refused(1, BLOCKED):
        play("c2 Winged Mutant", "c3 Wall, d3 Defender", "move c2 c3 c4")


def test_magic_linked_recovers_a_filth_card_on_destroying_a_unit(play):
    common = {"attack": [3], "horde_discard": ["Reaper", "Claw Mutant"]}
    actions = ("attack c3 c4", "use c3")
    for sides in (("c3 Absorption Mutant", "c4 Phantom"), ("c3 Absorption Mutant, c4 Zealot", "")):
        result = play(*sides, *actions, **common)
        assert (result.discard, result.horde_discard) == (["Claw Mutant"], ["Reaper"])
        assert play(*sides, actions[0], **common).discard == []
    for target in ("Wall 8", "Anica"):
        with refused(2, NOT_OFFERED):
            play("c3 Absorption Mutant", f"c4 {target}", *actions, **common)


@pytest.mark.parametrize(
    ("friend", "dice"),
    [
        ("c3 Zealot", 3),
        ("c3 Bestial Mutant", 2),
        ("c3 Her", 1),
        ("c3 Bounder", 1),
        ("d4 Zealot", 1),
    ],
)
def test_incite_brethren_gives_adjacent_unmutated_commons_two_dice(play, friend, dice):
    result = play(f"c2 Incanter Mutant, c4 Anica, {friend}", "", f"attack {friend[:2]} c4")
    assert len(result.rolled) == dice


def test_incite_brethren_helps_neither_itself_nor_an_enemy(play):
    assert len(play("c2 Incanter Mutant, c3 Zealot", "", "attack c2 c3").rolled) == 1
    assert len(play("c2 Incanter Mutant", "c3 Filth/Zealot").rolled) == 1


def test_nullify_trades_the_mutant_for_an_opponents_event(play):
    position = ("c3 Vomitus", "f8 Spellsucker Mutant", "play Burn")
    result = play(*position, "use f8", hand=["Burn"], opponent=True)
    assert (result.mine, result.horde, result.discard) == ("c3 Vomitus", "", ["Burn"])
    assert result.horde_magic == ["Zealot", "Spellsucker Mutant"]
    assert play(*position, hand=["Burn"]).mine == "c3 Vomitus 1"


def test_nullify_leaves_no_room_for_a_second_copy(play):
    shield = "Shield of the Hopeful"
    position = (
        "c3 Zealot",
        "c4 Anica, f8 Spellsucker Mutant",
        "attack c4 c3",
        f"play {shield}",
        "use f8",
    )
    common = {"hand": [shield] * 2, "attack": [3], "opponent": True}
    assert play(*position, **common).mine == ""
    with refused(4, NOT_OFFERED):
        play(*position, f"play {shield}", **common)


def test_nullify_ignores_walls_and_its_own_sides_events(play):
    with refused(2, NOT_OFFERED):
        play("", "f8 Spellsucker Mutant", "play Wall c3", "use f8", hand=["Wall"], opponent=True)
    with refused(2, NOT_OFFERED):
        play("c3 Spellsucker Mutant", "c6 Anica", "play Burn", "use c3", hand=["Burn"])


def test_living_wall_is_a_wall_only_for_its_controllers_summons(play):
    result = play("c6 Stoneflesh Mutant", "", "summon Zealot c7", hand=["Zealot"])
    assert result.mine == "c6 Stoneflesh Mutant, c7 Zealot"
    with refused(1, WRONG_TARGET):
        play("", "c6 Stoneflesh Mutant", "summon Zealot c7", hand=["Zealot"])
    result = play("c5 Zealot", "c6 Stoneflesh Mutant", "attack c5 c6", attack=[3])
    assert result.horde == "c6 Stoneflesh Mutant 1"


def test_dimensional_shift_lets_unmutated_commons_through(play):
    assert play("c3 Void Mutant, c2 Zealot", "", "move c2 c3 c4").at("c4")["card"] == "Zealot"
    for unit in ("Claw Mutant", "Her", "Rogue"):
        with refused(1, BLOCKED):
            play(f"c3 Void Mutant, c2 {unit}", "", "move c2 c3 c4")


@pytest.mark.parametrize("square", ["e7", "a5", "f1"])
def test_dimensional_shift_sends_a_common_that_stops_on_it_to_any_wall(play, square):
    position = ("c3 Void Mutant, c2 Zealot, a4 Wall", "e8 Wall", "move c2 c3")
    result = play(*position, f"choose {square}")
    assert (result.at(square)["card"], result.at("c3")["card"]) == ("Zealot", "Void Mutant")


def test_dimensional_shift_destroys_a_common_that_is_not_placed(play):
    result = play("c3 Void Mutant, c2 Cultist", "", "move c2 c3", "pass")
    assert (result.mine, result.magic) == ("c3 Void Mutant", ["Cultist"])
