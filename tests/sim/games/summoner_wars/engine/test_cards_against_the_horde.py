"""S22-S28."""

import pytest
from positions import STILL
from refusals import NOT_OFFERED, refused

LAST = {"horde_pile": []}
SWAMP = {"faction": "Swamp Orcs"}


def test_s22_the_opponent_is_the_horde(play):
    result = play(
        "",
        "d6 Anica",
        "play Magic Drain",
        "choose 1",
        hand=["Phoenix Elves/Magic Drain"],
        horde_magic=["Scout"],
    )
    assert (result.magic, result.horde_magic) == (["Scout"], [])


def test_s22_the_horde_has_no_hand_to_discard_from(play):
    position = ("c3 Raechel Loveguard", "c5 Phantom", "attack c3 c5")
    result = play(*position, attack=[3], hand=["Scout"])
    assert (result.magic, result.hand, result.horde_discard) == (["Phantom"], ["Scout"], [])


def test_s23_the_horde_picks_among_the_targets_left_legal(play):
    mine = "c4 Javelineer, e6 Hydrake"
    assert play(mine, "c6 Skeletal Archer", attack=[3], knobs=STILL).mine == f"{mine} 1"
    mine = "c3 Selundar, c5 Guardian Knight, d4 Guardian Knight"
    assert play(mine, "c4 Reaper", attack=[3]).mine == f"{mine} 1"


def test_s23_the_horde_declines_what_is_optional_or_has_a_price(play):
    result = play("c3 Hydrake", "c4 Quen", attack=[3] * 4, horde_magic=["Scout"])
    assert (result.mine, result.horde_magic) == ("c3 Hydrake 2", ["Scout"])
    assert play("c3 Hydrake", "c4 Shikwa", attack=[3] * 2).mine == "c3 Hydrake 1"


def test_s23_the_horde_leaves_a_freeze_on(play):
    result = play(
        "", "d6 Anica", extras={"d6": {"attached": ["Freeze"]}}, horde_magic=["Scout"] * 5
    )
    assert (result.at("d6")["attached"], len(result.horde_magic)) == (["Freeze"], 5)


def test_s24_what_holds_a_unit_holds_the_horde_and_stops_possess(play):
    assert play("c7 Defender", "c6 Phantom", ability=[6]).horde == "c6 Phantom"
    knobs = {"cards.shadow-elves.scout.ability": "Skhull"}
    assert play("b5 Scout", "c6 Reaper", ability=[5], knobs=knobs).discard == ["Reaper"]
    assert play("b6 Scout", "c6 Reaper", ability=[5], knobs=knobs).horde == "c6 Reaper"


def test_s24_the_step_on_entry_is_a_move_and_entering_is_not(play):
    entry = {"horde_pile": ["Reaper"], "spawn": [3], "ability": [5]}
    assert play("c6 Savager", **entry).discard == ["Reaper"]
    assert play("b8 Savager", **entry).horde == "c8 Reaper"


def test_s25_a_unit_taken_for_good_is_no_longer_the_hordes(play):
    result = play("c2 Phantom", "c3 Anica", "move c2", "use c2", ability=[6], **LAST)
    assert (result.outcome, result.mine) == ("win", "c3 Anica")


def test_s25_a_borrowed_unit_still_counts_and_breaches_when_it_returns(play):
    assert play("c5 Kaeseeall", "d5 Anica", "use c5 d5", **LAST).outcome is None
    result = play(
        "c2 Kaeseeall", "d2 Anica", "use c2 d2", "move d2 d1", "build Scout", hand=["Scout"]
    )
    assert (result.outcome, result.magic) == ("breach", ["Scout"])


@pytest.mark.parametrize("wall", ["Ice Wall", "Vine Wall"])
def test_s26_a_wall_bars_the_step(play, wall):
    assert play(f"c4 {wall}", "c6 Reaper", **SWAMP).horde == "c5 Reaper"


@pytest.mark.parametrize(("face", "horde"), [(4, "c4 Reaper"), (3, "c6 Reaper 1")])
def test_s26_a_unit_on_a_vine_rolls_once_to_leave_it(play, face, horde):
    result = play("c6 Vine Wall", "c6 Reaper", ability=[face, 6], **SWAMP)
    assert (result.horde, result.rolled) == (horde, [face])


def test_s26_a_barred_step_off_a_vine_is_not_rolled(play):
    assert play("c6 Vine Wall, c5 Vine Wall", "c6 Reaper", **SWAMP).horde == "c6 Reaper"


def test_s24_s26_a_phantom_kept_on_a_vine_tries_no_possess(play):
    knobs = {"cards.fallen-kingdom.phantom.life": 2}
    result = play("c6 Vine Wall, c7 Blerg", "c6 Phantom", ability=[3, 6], knobs=knobs, **SWAMP)
    assert result.horde == "c6 Phantom 1"


def test_s26_vines_take_up_room_on_the_top_row(play):
    vines = ", ".join(f"{column}8 Vine Wall" for column in "abcde")
    entry = {"horde_pile": ["Reaper"], "spawn": [1, 6], **SWAMP}
    assert play(vines, **entry).horde == "f7 Reaper"
    assert play(f"{vines}, f8 Vine Wall", **entry).outcome == "top_row_full"


def test_s15_s26_the_unit_on_a_vine_is_attacked_and_not_the_vine(play):
    result = play("c3 Vine Wall, c3 Blerg", "c4 Reaper", attack=[3], **SWAMP)
    assert result.mine == "c3 Vine Wall, c3 Blerg 1"


def test_s27_the_corners_count_as_next_to_a_wall(play):
    assert play("a1 Oldin", "a2 Anica", attack=[3, 4], faction="Guild Dwarves").mine == "a1 Oldin 1"
    assert play("d5 Phoenix Elves/Warrior", "", "use d5 f1").mine == "f1 Warrior"


def test_s27_an_effect_that_needs_the_wall_itself_finds_none(play):
    for mine, action in [("a1 Growden", "use a1"), ("a1 Sunderved", "play Fall Back")]:
        with refused(1, NOT_OFFERED):
            play(mine, "", action, hand=["Fall Back"], faction="Mountain Vargath")


def test_s28_a_possessed_unit_attacks_once(play):
    result = play("c3 Xaserbane, b4 Malidala", "c4 Hydrake", attack=[3] * 6)
    assert result.mine == "b4 Malidala, c3 Xaserbane 3"
    assert play("c3 Hydrake", "c4 Bomber", attack=[6, 6]).mine == "c3 Hydrake 1"


def test_s22_its_draw_pile_is_the_one_that_it_now_draws_from(play):
    spy = ("", "", "play Spy")
    quiet = {"horde.wave": 0, "horde.late_wave": 0}
    reserve = ["Reaper"] * 4 + ["Anica"]
    late = play(*spy, *["choose Reaper"] * 4, hand=["Spy"], horde_reserve=reserve, knobs=quiet)
    early = play(*spy, hand=["Spy"], horde_pile=["Phantom"], horde_reserve=reserve, knobs=quiet)
    assert (late.horde_discard, late.horde_reserve) == (["Anica"], ["Reaper"] * 4)
    assert (early.horde_discard, early.horde_pile, early.horde_reserve) == (
        [],
        ["Phantom"],
        reserve,
    )


def test_s22_a_card_sent_to_its_hand_is_out_of_the_game(play):
    result = play("c3 Taliya", "c4 Reaper", "use c3 c4", horde_pile=[])
    assert (result.outcome, result.horde_hand, result.horde_discard, result.magic) == (
        "win",
        [],
        [],
        [],
    )


def test_s28_what_needs_its_controllers_summoner_does_nothing(play):
    result = play("a1 Selundar", "f6 Grubs, e6 Kuldrid")
    assert (result.mine, result.horde) == ("a1 Selundar", "e4 Kuldrid, f4 Grubs")
