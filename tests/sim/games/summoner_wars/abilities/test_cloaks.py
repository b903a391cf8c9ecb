from functools import partial

import pytest
from positions import STILL
from refusals import NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 8


@pytest.fixture
def play(play):
    """The horde stands still unless a test passes its own `knobs`."""
    return partial(play, faction="Cloaks", knobs=STILL)


def test_master_of_the_art_copies_one_cloak_of_either_side_for_the_turn(play):
    actions = ("use c5 f8", "attack c5 c4")
    for mine, horde in [("f8 Dagger", ""), ("", "f8 Dagger")]:
        result = play(f"c5 Vlox, {mine}", f"c4 Anica, {horde}", *actions, attack=[3] * 5)
        assert result.at("c4")["wounds"] == 5
    common = {"attack": [3, 1, 1, 1, 1, 1, 1, 3, 3, 3], "turns": 2}
    result = play("c5 Vlox, f8 Dagger", "c4 Anica", *actions, actions[1], **common)
    assert result.horde == "c4 Anica 3"
    with refused(2, NOT_OFFERED):
        play("c5 Vlox, e8 Scam, f8 Dagger", "", "use c5 f8", "use c5 e8")
    with refused(1, NOT_OFFERED):
        play("c5 Vlox, f8 Stonecloak", "", "use c5 f8")
    with refused(2, NOT_OFFERED):
        play("c5 Vlox, f8 Dagger", "", "move c5", "use c5 f8")


def test_vlox_answers_to_the_name_that_he_copies(play):
    actions = ("use a1 f1", "play Raid a1", "move a1 a2 a3 a4 a5 a6")
    assert play("a1 Vlox, f1 Thief", "", *actions, hand=["Raid"]).at("a6")["card"] == "Vlox"
    actions = ("use a1 c3", "attack c3 c4", "use c3", "choose a1 d4")
    assert play("a1 Vlox, c3 Scrapper", "c4 Anica", *actions, attack=[3]).at("d4")["card"] == "Vlox"


def test_vlox_takes_the_wounds_when_he_copies_cover(play):
    actions = ("use a1 f8", "play Burn a2", "use Cover a1")
    result = play("a1 Vlox, a2 Thief, f8 The Admiral", "", *actions, hand=["Burn"])
    assert result.mine == "a1 Vlox 1, a2 Thief, f8 The Admiral"


@pytest.mark.parametrize(
    ("square", "friend", "horde", "wounds"),
    [
        ("c5", "", "c4 Hydrake", 5),
        ("b4", "", "c4 Hydrake", 2),
        ("c3", "", "c4 Hydrake", 2),
        ("c5", "", "c4 Wall", 2),
        ("c5", "c4 Hydrake", "", 2),
    ],
)
def test_backstab_adds_three_dice_from_behind_an_enemy_unit(play, square, friend, horde, wounds):
    result = play(f"{square} Dagger, {friend}", horde, f"attack {square} c4", attack=[3] * 5)
    assert result.at("c4")["wounds"] == wounds


@pytest.mark.parametrize(("square", "wounds"), [("c3", 5), ("c5", 2)])
def test_the_hordes_dagger_stabs_from_below(play, square, wounds):
    assert play("c4 Vlox", f"{square} Dagger", attack=HITS).mine == f"c4 Vlox {wounds}"


def test_escape_sells_scam_a_move_after_his_attack(play):
    position = ("c3 Scam", "c5 Anica", "move c3 c4", "attack c4 c5", "use c4")
    result = play(*position, "move c4 c3 b3", magic=["Spy"])
    assert (result.mine, result.discard) == ("b3 Scam", ["Spy"])
    with refused(4, TOO_FAR):
        play(*position, "move c4 c3 c2 c1", magic=["Spy"])
    with refused(3, NOT_OFFERED):
        play(*position)
    with refused(1, NOT_OFFERED):
        play("c3 Scam", "c5 Anica", "use c3", magic=["Spy"])


def test_whirling_blade_hits_every_unit_up_to_its_target_with_one_roll(play):
    position = ("c2 Violet, c3 Dagger", "c4 Anica, c5 Wall")
    result = play(*position, "attack c2 c5", attack=[3, 3])
    assert (result.mine, result.horde) == ("c2 Violet, c3 Dagger 2", "c4 Anica 2, c5 Wall 2")
    assert play(*position, "attack c2 c4", attack=[3, 1]).horde == "c4 Anica 1, c5 Wall"
    for horde in ("c4 Anica, c3 Wall", "c6 Anica"):
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play("c2 Violet", horde, f"attack c2 {horde[:2]}")


def test_each_unit_under_whirling_blade_counts_as_attacked(play):
    result = play("c2 Violet", "c3 Baldar, c4 Anica", "attack c2 c4", attack=[3, 1])
    assert result.horde == "c3 Baldar, c4 Anica 1"
    result = play("c2 Violet", "c3 Cultist, c4 Cultist", "attack c2 c4", attack=[3], ability=[3, 3])
    assert (result.mine, result.magic) == ("c2 Violet 2", ["Cultist"] * 2)


@pytest.mark.parametrize(("die", "wounds"), [(3, 0), (4, 1)])
def test_aerial_strike_wounds_a_common_within_three_on_four(play, die, wounds):
    actions = ("move c2 c3", "use c3 d5", "attack c3 c4")
    result = play("c2 Hawk", "c4 Anica, d5 Reaper", *actions, ability=[die], attack=[3, 3])
    assert (result.at("d5")["wounds"], result.at("c4")["wounds"]) == (wounds, 2)
    result = play("c2 Hawk, d2 Scrapper", "", "move c2", "use c2 d2", ability=[die])
    assert result.at("d2")["wounds"] == wounds


def test_aerial_strike_needs_a_move_and_a_common_within_three(play):
    for horde in ("d6 Reaper", "c4 Anica"):
        with refused(2, NOT_OFFERED):
            play("c2 Hawk", horde, "move c2 c3", f"use c3 {horde[:2]}")
    with refused(1, NOT_OFFERED):
        play("c2 Hawk", "c4 Reaper", "use c2 c4")


def test_charm_borrows_a_common_to_move_and_attack(play):
    position = ("c2 Sin-Sin", "c4 Cultist, c7 Anica", "use c2 c4", "move c4 c5 c6", "attack c6 c7")
    assert play(*position, attack=HITS).horde == "c6 Cultist, c7 Anica 2"
    with refused(3, NOT_OFFERED):
        play(*position, knobs=STILL | {"attacks_per_turn": 1})
    with refused(2, NOT_OFFERED):
        play(*position[:3], "attack c2 c4")
    for horde in ("c5 Reaper", "d3 Reaper", "c4 Anica", "c4 Reaper, c3 Wall"):
        with refused(1, NOT_OFFERED):
            play("c2 Sin-Sin", horde, f"use c2 {horde[:2]}")


def test_a_charmed_thief_under_raid_moves_five_and_stays_a_friend(play):
    actions = ("play Raid c2", "use c1 c2", "move c2 c3 c4 c5 c6 c7")
    assert play("c1 Sin-Sin, c2 Thief", "", *actions, hand=["Raid"]).mine == "c1 Sin-Sin, c7 Thief"


def test_a_charmed_units_end_of_turn_ability_serves_the_charmer(play):
    result = play("c2 Sin-Sin", "c4 Phoenix Elves/Warrior", "use c2 c4", "pass", "use c4 a1")
    assert (result.horde, result.outcome) == ("a1 Warrior", "breach")


def test_cover_takes_whole_batches_as_often_as_asked(play):
    position = ("a2 The Admiral, c3 Thief", "c4 Anica, d3 Dragos")
    result = play(*position, "use a2", "use a2", attack=HITS)
    assert result.mine == "a2 The Admiral 4, c3 Thief"
    assert play(*position, attack=HITS).mine == "a2 The Admiral"
    result = play(*position, "play Greater Burn c3", "use a2", hand=["Greater Burn"])
    assert result.mine == "a2 The Admiral 2, c3 Thief"


def test_the_hordes_admiral_does_not_cover(play):
    result = play("c3 Dagger", "c4 Phantom, d4 The Admiral", "attack c3 c4", attack=[3])
    assert result.horde == "d4 The Admiral"


def test_the_admiral_who_dies_covering_is_the_attackers_magic(play):
    result = play("a2 The Admiral 7, c3 Thief", "c4 Dragos", "use a2", attack=HITS)
    assert (result.mine, result.horde_magic) == ("c3 Thief", ["The Admiral"])


@pytest.mark.parametrize(("square", "card"), [("a1", "Thief"), ("a2", "Vlox"), ("a2", "Wall")])
def test_cover_needs_a_common_or_champion_within_three(play, square, card):
    with refused(1, NOT_OFFERED):
        play(f"{square} The Admiral, c3 {card}", "c4 Anica", f"use {square}", attack=HITS)


def test_greater_sneak_goes_five_if_nothing_else_moves(play):
    mine = "a1 Gunner, f1 Thief"
    assert play(mine, "", "move a1 a2 a3 a4 a5 b5").mine == "b5 Gunner, f1 Thief"
    assert play(mine, "", "move a1 a2 a3", "move f1 f2").mine == "a3 Gunner, f2 Thief"
    for actions in (["move a1 a2 a3 a4", "move f1 f2"], ["move f1", "move a1 a2 a3 a4"]):
        with refused(2, NOT_OFFERED, TOO_FAR):
            play(mine, "", *actions)
    with refused(1, TOO_FAR):
        play(mine, "", "move a1 a2 a3 a4 a5 a6 a7")


def test_blindside_calls_in_scrapper_after_scrapper(play):
    position = ("a1 Scrapper, c3 Scrapper, f1 Scrapper", "c4 Anica")
    first = ("attack c3 c4", "use c3", "choose a1 b4")
    result = play(*position, *first, "attack b4 c4", "use b4", "choose f1 c5", attack=[3, 3])
    assert (result.mine, result.horde) == ("b4 Scrapper, c3 Scrapper, c5 Scrapper", "c4 Anica 2")
    for choice in ("a1 b3", "c3 b4"):
        with refused(3, WRONG_TARGET):
            play(*position, *first[:2], f"choose {choice}", attack=[3])


@pytest.mark.parametrize(
    ("friend", "horde", "die"),
    [("", "c4 Anica", 2), ("", "c4 Phantom", 3), ("", "c4 Wall", 3), ("c4 Dagger", "", 3)],
)
def test_blindside_needs_a_wounded_enemy_that_survives(play, friend, horde, die):
    with refused(2, NOT_OFFERED):
        play(f"a1 Scrapper, c3 Scrapper, {friend}", horde, "attack c3 c4", "use c3", attack=[die])


def test_blindside_needs_the_wound_to_land_on_a_target_that_stands(play):
    position = ("a1 Scrapper, c3 Scrapper", "c4 Reaver 1, d4 The Admiral", "attack c3 c4")
    with refused(2, NOT_OFFERED):
        play(*position, "use c3", attack=[3], ability=[6])
    with refused(3, NOT_OFFERED):
        play(*position, "use d4", "use c3", attack=[3], opponent=True)


def test_steal_recalls_or_destroys_a_thief_on_the_far_row(play):
    result = play("c8 Thief", "", "choose 1", "choose f1")
    assert (result.mine, result.magic) == ("f1 Thief", [])
    result = play("c8 Thief", "", "choose 2")
    assert (result.mine, result.magic) == ("", ["Thief"])
    assert play("a1 Vlox, c8 Thief, f1 Scam", "").magic == ["Thief"]
    assert play("c7 Thief", "").mine == "c7 Thief"


def test_steal_takes_a_card_of_the_opponents_choice_for_each_thief(play):
    common = {"horde_hand": ["Reaper", "Anica", "Skhull"], "opponent": True}
    result = play("c8 Thief", "", "choose 2", "choose Anica", **common)
    assert (result.magic, result.horde_hand) == (["Anica", "Thief"], ["Reaper", "Skhull"])
    result = play("c8 Thief, d8 Thief", "", **common)
    assert (result.mine, len(result.magic)) == ("a1 Thief, f1 Thief", 2)


@pytest.mark.parametrize(
    ("target", "die", "wounds"),
    [("Anica", 6, 3), ("Anica", 5, 1), ("Wall", 6, 1), ("Smasher", 6, 1)],
)
def test_fatal_slash_makes_a_six_three_hits_on_a_unit(play, target, die, wounds):
    result = play("c3 Slasher", f"c4 {target}", "attack c3 c4", attack=[die])
    assert result.at("c4")["wounds"] == wounds


def test_shadow_dancer_cancels_all_three_hits_of_a_fatal_slash(play):
    assert play("c3 Slasher", "c4 Malidala", "attack c3 c4", attack=[6]).horde == "c4 Malidala"


def test_sniper_shot_reaches_five_after_at_most_one_step(play):
    for square, moves in [("c2", []), ("c1", ["move c1 c2"])]:
        result = play(f"{square} Sniper", "c7 Anica", *moves, "attack c2 c7", attack=HITS)
        assert result.horde == "c7 Anica 2"
    result = play("a2 Sniper", "c5 Anica", "move a2 b2 c2", "attack c2 c5", attack=HITS)
    assert result.horde == "c5 Anica 2"
    for path, target in [("a2 b2 c2", "c6"), ("c2 b2 c2", "c6"), ("c2", "c8")]:
        with refused(2, NOT_OFFERED):
            play(f"{path[:2]} Sniper", f"{target} Anica", f"move {path}", f"attack c2 {target}")


def test_the_hordes_sniper_reaches_five_only_if_it_hardly_moved(play):
    assert play("c2 Vlox", "c7 Sniper", attack=HITS).mine == "c2 Vlox 2"
    assert play("c2 Vlox", "c8 Sniper", attack=HITS, knobs={}).mine == "c2 Vlox"


def test_magic_drain_takes_up_to_two_when_outnumbered(play):
    common = {"hand": ["Magic Drain"], "horde_magic": ["Thief", "Scam", "Spy"]}
    position = ("c1 Vlox, c3 Wall", "a8 Anica, f8 Dragos", "play Magic Drain")
    assert play(*position, "choose 2", **common).magic == ["Scam", "Thief"]
    with refused(1, NOT_OFFERED):
        play("c1 Vlox", "a8 Anica", "play Magic Drain", **common)


def test_assassinate_destroys_any_common_for_two(play):
    position = ("a1 Thief", "e8 Anica, f8 Reaver")
    common = {"hand": ["Assassinate"], "magic": ["Spy", "Raid"], "ability": [6]}
    result = play(*position, "play Assassinate f8", **common)
    assert (result.horde, result.magic, result.rolled) == ("e8 Anica", ["Reaver"], [])
    assert play(*position, "play Assassinate a1", **common).magic == ["Thief"]
    with refused(1, WRONG_TARGET):
        play(*position, "play Assassinate e8", **common)
    with refused(1, NOT_OFFERED):
        play(*position, "play Assassinate f8", **common | {"magic": ["Spy"]})


@pytest.mark.parametrize(
    ("card", "option", "price"), [("Scrapper", 1, 0), ("Dagger", 2, 2), ("Vlox", 2, 2)]
)
def test_cloak_of_shadows_lets_only_sixes_wound_one_unit(play, card, option, price):
    actions = ("play Cloak of Shadows", f"choose {option} c3")
    common = {"hand": ["Cloak of Shadows"], "magic": ["Spy"] * 2, "attack": [5, 6, 5, 6]}
    result = play(f"c3 {card}, e3 Scam", "c4 Dragos, e4 Anica", *actions, **common)
    assert (result.mine, len(result.magic)) == (f"c3 {card} 1, e3 Scam 2", 2 - price)


def test_cloak_of_shadows_needs_its_price_and_ends_with_the_next_turn(play):
    common = {"hand": ["Cloak of Shadows"], "magic": ["Spy"], "attack": [5, 5]}
    position = ("c3 Scrapper", "c4 Reaper", "play Cloak of Shadows")
    assert play(*position, turns=2, **common).mine == "c3 Scrapper 1"
    assert play("c3 Scrapper", "c4 Guardian", position[2], **common).mine == "c3 Scrapper 1"
    with refused(1, NOT_OFFERED):
        play("c3 Vlox", *position[1:], **common)


def test_spy_sends_two_down_keeps_two_and_discards_one(play):
    pile = ["Anica", "Dragos", "Reaper", "Reaver", "Skhull", "Phantom"]
    choices = [f"choose {card}" for card in ("Skhull", "Anica", "Dragos", "Reaver")]
    common = {"hand": ["Spy"], "horde_pile": pile, "knobs": {"horde.wave": 0}}
    result = play("", "", "play Spy", *choices, **common)
    after = result.horde_pile
    assert (set(after[:2]), after[2]) == ({"Dragos", "Reaver"}, "Phantom")
    assert (set(after[3:]), result.horde_discard) == ({"Skhull", "Anica"}, ["Reaper"])
    with refused(2, WRONG_TARGET):
        play("", "", "play Spy", "choose Phantom", **common)


@pytest.mark.parametrize("size", [3, 4])
def test_spy_discards_nothing_from_a_short_pile(play, size):
    pile = ["Anica", "Dragos", "Reaper", "Reaver"][:size]
    actions = ("play Spy", "choose Anica", "choose Dragos")
    result = play("", "", *actions, hand=["Spy"], horde_pile=pile, knobs={"horde.wave": 0})
    assert (set(result.horde_pile[-2:]), len(result.horde_pile)) == ({"Anica", "Dragos"}, size)


def test_spy_sees_the_reserve_once_the_hordes_draw_pile_is_empty(play):
    reserve = ["Anica", "Dragos", "Reaper", "Reaver", "Skhull"]
    common = {"hand": ["Spy"], "horde_reserve": reserve, "knobs": {"horde.late_wave": 0}}
    result = play("", "", "play Spy", *(f"choose {card}" for card in reserve[1:]), **common)
    assert (result.horde_discard, len(result.horde_reserve)) == (["Anica"], 4)


def test_each_raid_lengthens_one_thiefs_move_by_three_for_the_turn(play):
    position, hand = ("a1 Thief, e1 Gunner, f1 Thief", "", "play Raid a1"), ["Raid"] * 2
    assert play(*position, "move a1 a2 a3 a4 a5 a6", hand=hand).at("a6")
    assert play(*position, "play Raid a1", "move a1 a2 a3 a4 a5 a6 a7 b7 c7", hand=hand).at("c7")
    for action in ("move a1 a2 a3 a4 a5 a6 a7", "move f1 f2 f3 f4", "play Raid e1"):
        with refused(2, WRONG_TARGET, TOO_FAR):
            play(*position, action, hand=hand)
    with refused(3, TOO_FAR):
        play(*position, "move a1", "move a1 a2 a3 a4", hand=hand, turns=2)
