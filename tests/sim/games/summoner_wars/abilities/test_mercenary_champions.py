"""The mercenary champions. Khan Queso shares his test with the Vermin."""

from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

MAGIC = ["Magic"]


@pytest.fixture
def play(play):
    return partial(play, faction="Mercenaries", knobs=STILL)


@pytest.mark.parametrize("sides", [("c3 Etch, c4 Wall", ""), ("c3 Etch", "c4 Wall")])
def test_rune_master_wounds_a_wall_to_turn_a_discard_into_magic(play, sides):
    result = play(*sides, "use c3 c4", "choose 1", discard=["Rogue", "Vermin"])
    assert (result.at("c4")["wounds"], result.magic, result.discard) == (1, ["Rogue"], ["Vermin"])
    assert play(*sides, "use c3 c4", "pass", discard=["Rogue"]).magic == []
    with refused(2, NOT_OFFERED):
        play(*sides, "use c3", "attack c3 c4")


@pytest.mark.parametrize("mine", ["c3 Etch, c5 Wall", "a1 Etch"])
def test_rune_master_needs_an_adjacent_wall_card(play, mine):
    with refused(1, NOT_OFFERED):
        play(mine, "", "use Etch", discard=["Rogue"])


@pytest.mark.parametrize("mage", ["Rune Mage", "Time Mage", "Apprentice Mage"])
@pytest.mark.parametrize(("square", "dice"), [("b2", 2), ("a2", 1)])
def test_mage_master_gives_each_mage_within_two_a_die(play, mage, square, dice):
    assert len(play(f"{square} Mundol, c3 {mage}", "c4 Wall", "attack c3 c4").rolled) == dice


def test_mage_master_helps_neither_himself_nor_other_units_nor_enemies(play):
    position = ("c3 Mundol, b3 Rune Mage, d4 Rogue", "c4 Wall")
    assert len(play(*position, "attack c3 c4").rolled) == 3
    assert len(play(*position, "attack d4 c4").rolled) == 1
    assert len(play("c3 Mundol", "c4 Rune Mage").rolled) == 1


@pytest.mark.parametrize(("option", "pile"), [(1, "hand"), (2, "discard"), (3, "magic")])
def test_manipulate_destiny_sends_the_top_card_of_the_walls_player(play, option, pile):
    piles = {"draw_pile": ["Rogue", "Etch"], "horde_pile": ["Reaper", "Anica"]}
    seer = partial(play, knobs={"horde.wave": 0}, **piles)
    for mine in ("c3 The Seer, c4 Wall", "a1 The Seer"):
        result = seer(mine, "", "use The Seer", "choose 1", f"choose {option}")
        assert (getattr(result, pile), result.draw_pile) == (["Rogue"], ["Etch"])
    result = seer("c3 The Seer", "c4 Wall", "use c3", "choose 2", f"choose {option}", opponent=True)
    assert (getattr(result, f"horde_{pile}"), result.horde_pile) == (["Reaper"], ["Anica"])


def test_manipulate_destiny_needs_a_wall_and_replaces_the_attack(play):
    with refused(1, NOT_OFFERED):
        play("c3 The Seer, d4 Wall", "", "use c3", draw_pile=["Rogue"])
    with refused(2, NOT_OFFERED):
        play("c3 The Seer, c4 Wall", "", "use c3", "attack c3 c4", draw_pile=["Rogue"])


def test_repelling_stench_moves_each_adjacent_enemy_one_space_even_after_a_miss(play):
    position = ("c3 Bodgan, c2 Rogue", "b3 Reaper, c4 Anica, d3 Dragos", "attack c3 c4", "use c3")
    result = play(*position, "move c4 c5", "move b3 a3")
    assert result.horde == "a3 Reaper, c5 Anica, d3 Dragos"
    for move in ("move c4 c5 c6", "move c2 c1"):
        with refused(3, NOT_OFFERED, TOO_FAR):
            play(*position, move)


def test_blur_buys_a_move_and_a_second_attack(play):
    position = ("c3 Duggle", "c4 Reaper, e4 Reaver", "attack c3 c4", "use c3")
    actions = ("move c3 d3 e3", "attack e3 e4")
    result = play(*position, *actions, magic=MAGIC * 2, attack=[1, 1, 3, 1])
    assert (result.mine, result.horde) == ("e3 Duggle", "c4 Reaper, e4 Reaver 1")
    assert result.magic == MAGIC
    with refused(5, NOT_OFFERED):
        play(*position, *actions, "use e3", magic=MAGIC * 2)


def test_blur_follows_a_kill_and_may_spend_it(play):
    actions = ("attack c3 c4", "use c3", "pass", "attack c3 d3")
    result = play("c3 Duggle", "c4 Phantom, d3 Wall", *actions, attack=[3] * 4)
    assert (result.horde, result.discard) == ("d3 Wall 2", ["Phantom"])


@pytest.mark.parametrize(
    ("mine", "horde", "magic"),
    [("", "c4 Anica", 1), ("", "c4 Wall", 1), (", c4 Rogue", "", 1), ("", "c4 Reaper", 0)],
)
def test_blur_needs_an_enemy_common_and_a_magic(play, mine, horde, magic):
    with refused(2, NOT_OFFERED):
        play(f"c3 Duggle{mine}", horde, "attack c3 c4", "use c3", magic=MAGIC * magic)


@pytest.mark.parametrize(("square", "wounds"), [("b2", 0), ("a2", 2)])
def test_body_guard_wounds_him_away_from_his_summoner(play, square, wounds):
    assert play(f"{square} Rallul, c3 Grubs").at("c3")["wounds"] == wounds
    assert play(f"{square} Rallul", "c3 Grubs").horde == "c3 Grubs"


def test_body_guard_moves_him_at_the_end_of_a_turn_near_his_summoner(play):
    mine = "c1 Rallul, c2 Grubs"
    assert play(mine, "", "move c2 c3", "use c3", "move c3 c4 c5").at("c5")["card"] == "Grubs"
    with refused(2, NOT_OFFERED):
        play(mine, "", "move c2 c3 c4", "use c4")


@pytest.mark.parametrize(("path", "dice"), [("c2 c3 c4 c5", 4), ("c3 c4 c5", 3), ("d4 c4 c5", 3)])
def test_gore_adds_a_die_this_turn_after_three_straight_spaces(play, path, dice):
    actions = (f"move {path}", "attack c5 c6", "attack c5 c6")
    assert len(play(f"{path[:2]} Hulgorad", "c6 Wall", *actions, turns=2).rolled) == dice + 3


@pytest.mark.parametrize("path", ["d2 e2 e3", "c3 c4 c5"])
def test_gore_needs_a_straight_and_empty_line(play, path):
    with refused(1, TOO_FAR, BLOCKED):
        play("c2 Hulgorad, c3 Rogue", "", f"move c2 {path}")


def test_gore_counts_being_knocked_three_spaces(play):
    actions = ("attack c1 c2", "use c1", "move c2 c3 c4 c5", "attack c5 c6")
    result = play("c1 Urick, c2 Hulgorad", "c6 Wall", *actions, attack=[3] * 7)
    assert result.horde == "c6 Wall 4"


def test_regenerate_buys_one_wound_back_after_a_move(play):
    result = play("c3 Khexhu 3", "", "move c3 c4", "use c4", magic=MAGIC * 2)
    assert (result.mine, result.magic) == ("c4 Khexhu 2", MAGIC)
    with refused(1, NOT_OFFERED):
        play("c3 Khexhu 3", "", "use c3", magic=MAGIC)
    with refused(2, NOT_OFFERED):
        play("c3 Khexhu 3", "", "move c3 c4", "use c4")


def test_regenerate_follows_any_move_but_once_a_turn(play):
    knock = partial(play, "c3 Khexhu 2, c2 Urick", "", magic=MAGIC * 2, attack=[3])
    actions = ("attack c2 c3", "use c2", "move c3 c4", "use c4")
    assert knock(*actions).at("c4")["wounds"] == 2
    with refused(6, NOT_OFFERED):
        knock("move c3", "use c3", *actions)


def test_grapple_holds_a_common_and_wounds_it_as_the_next_turn_starts(play):
    result = play("c7 Kogar", "c6 Reaper", attack=[3], knobs={})
    assert (result.mine, result.horde) == ("c7 Kogar", "c6 Reaper")
    assert play("c7 Kogar", "c6 Reaper", turns=2, knobs={}).horde == "c6 Reaper 1"
    assert play("c7 Kogar", "c6 Phantom", turns=2).magic == ["Phantom"]
    assert play("c7 Kogar", "c6 Anica", knobs={}).horde == "c4 Anica"


def test_grapple_is_forced_even_on_a_friend_and_takes_only_one(play):
    assert play("c3 Kogar, c2 Stone Golem", turns=2).at("c2")["wounds"] == 1
    result = play("c7 Kogar", "c6 Reaper, d7 Reaver", "choose c6", attack=[3, 3])
    assert result.mine == "c7 Kogar 1"


def test_grapple_does_not_wound_once_the_two_are_parted(play):
    position = ("c3 Stone Golem, b4 Urick", "c4 Kogar", "attack b4 c4", "attack b4 c4")
    parted = play(*position, "use b4", "move c4 d4", attack=[1] * 4 + [3], turns=2)
    assert parted.at("c3")["wounds"] == 0
    assert play(*position, turns=2).at("c3")["wounds"] == 1


def test_grapple_outlasts_kogar_but_then_does_not_wound(play):
    position = ("c4 Kogar 5, d5 Etch", "c3 Anica, c5 Reaper")
    assert play(*position, attack=[3] * 3).mine == "d5 Etch"
    assert play(*position, attack=[3], turns=2).horde == "c3 Anica, c5 Reaper"


@pytest.mark.parametrize(("actions", "cards"), [(["use c3"], 7), ([], 5)])
def test_wisdom_may_draw_to_seven(play, actions, cards):
    first_turn = ("pass", "move c3")
    result = play("c3 Magos", "", *first_turn, *actions, draw_pile=["Rogue"] * 9, turns=2)
    assert len(result.hand) == cards


@pytest.mark.parametrize("face", [1, 3])
def test_cursed_blade_wounds_her_after_each_attack(play, face):
    assert play("c3 Malevolence", "c4 Wall", "attack c3 c4", attack=[face]).mine.endswith(" 1")
    assert play("c3 Malevolence", "c4 Wall").mine == "c3 Malevolence"
    assert play("c3 Etch", "c4 Malevolence", attack=[face]).horde == "c4 Malevolence 1"


def test_cursed_blade_makes_her_her_own_sides_magic_after_the_attack(play):
    result = play("c3 Malevolence 6", "c4 Reaper", "attack c3 c4", attack=[3] * 4)
    assert result.magic == ["Malevolence", "Reaper"]


def test_disguised_takes_a_commons_place_and_wounds_at_full_cost(play):
    summon = partial(play, hand=["Naan'Nashi"], magic=MAGIC * 5)
    result = summon("a2 Rallul, d6 Demon Hand 2", "", "use Naan'Nashi")
    assert (result.mine, result.magic) == ("a2 Rallul, d6 Naan'Nashi 2", [])
    assert result.discard == ["Demon Hand", *MAGIC * 5]
    assert summon("", "", "summon Naan'Nashi a1").mine == "a1 Naan'Nashi"
    with refused(1, NOT_OFFERED):
        summon("a2 Rallul, c3 Etch", "d6 Reaper", "use Naan'Nashi")
    with refused(1, NOT_OFFERED):
        summon("d6 Rogue", "", "use Naan'Nashi", magic=MAGIC * 4)


def test_disguised_discards_both_cards_of_a_mutant(play):
    common = {
        "hand": ["Naan'Nashi"],
        "magic": MAGIC * 5,
        "extras": {"c3": {"under": ["Filth/Zealot"]}},
    }
    result = play("c3 Claw Mutant", "", "use Naan'Nashi", **common)
    assert (sorted(result.discard[:2]), result.magic) == (["Claw Mutant", "Zealot"], [])


def test_prey_places_him_by_a_wounded_common_in_place_of_his_move(play):
    position = ("a1 Rath", "e7 Reaper 1", "use a1 e8")
    assert play(*position, "attack e8 e7", attack=[3, 3]).magic == ["Reaper"]
    with refused(2, NOT_OFFERED):
        play(*position, "move e8 f8")
    with refused(1, NOT_OFFERED):
        play("a1 Rath, c3 Stone Golem 1", "e7 Reaper, b7 Anica 1", "use a1")


@pytest.mark.parametrize("target", ["Anica", "Wall"])
def test_clean_shot_wounds_without_a_roll_whether_or_not_he_attacked(play, target):
    position = ("c3 Rygos", f"b3 Wall, c6 {target}")
    assert play(*position, "use c3 c6").at("c6")["wounds"] == 1
    assert play(*position, "attack c3 b3", "use c3 c6").at("c6")["wounds"] == 1
    assert play(*position).at("c6")["wounds"] == 0


@pytest.mark.parametrize("horde", ["c7 Anica", "d4 Anica", "c5 Anica, b3 Reaper"])
def test_clean_shot_needs_a_line_of_three_and_no_adjacent_enemy(play, horde):
    with refused(1, NOT_OFFERED):
        play("c3 Rygos", horde, "use c3")


def test_clean_shot_needs_a_clear_line(play):
    with refused(1, WRONG_TARGET):
        play("c3 Rygos, b3 Rogue", "c4 Wall, c5 Anica", "use c3 c5")


def test_precise_wounds_units_without_dice_but_rolls_against_walls(play):
    assert play("c3 Saella", "c4 Guardsman", "attack c3 c4").horde == "c4 Guardsman 2"
    assert play("c3 Saella", "c4 Wall", "attack c3 c4", attack=[3, 1]).horde == "c4 Wall 1"
    actions = ("play Heroic Feat c3", "attack c3 c4")
    result = play("c3 Saella", "c4 Anica", *actions, hand=["Guild Dwarves/Heroic Feat"])
    assert result.horde == "c4 Anica 4"


def test_shadow_summon_returns_him_to_hand_healed_and_too_late_to_build(play):
    result = play("c3 Sairook 3", "", "use c3")
    assert (result.mine, result.hand) == ("", ["Sairook"])
    result = play("c3 Sairook 3", "", "use c3", "summon Sairook a1", magic=MAGIC * 4, turns=2)
    assert (result.mine, result.magic) == ("a1 Sairook", [])
    with refused(2, NOT_OFFERED):
        play("c3 Sairook", "", "use c3", "build Sairook")


def test_shadow_summon_serves_an_opponent_but_not_the_horde(play):
    assert play("", "c6 Sairook").horde == "c6 Sairook"
    assert play("", "c6 Sairook", "use c6", opponent=True).horde_hand == ["Sairook"]


@pytest.mark.parametrize("path", ["c5 c6 c7", "d4"])
def test_knock_around_moves_a_wounded_survivor_in_a_line(play, path):
    result = play("c3 Urick", "c4 Anica", "attack c3 c4", "use c3", f"move c4 {path}", attack=[3])
    assert result.horde == f"{path[-2:]} Anica 1"


@pytest.mark.parametrize("path", ["c5 d5", "c5 c6 c7 c8", "d4 e4"])
def test_knock_around_keeps_to_three_clear_spaces(play, path):
    position = ("c3 Urick", "c4 Anica, d4 Reaper", "attack c3 c4", "use c3")
    with refused(3, TOO_FAR, BLOCKED):
        play(*position, f"move c4 {path}", attack=[3])


@pytest.mark.parametrize(("target", "face"), [("Anica", 2), ("Wall", 3), ("Phantom", 3)])
def test_knock_around_needs_a_unit_that_is_wounded_and_lives(play, target, face):
    with refused(2, NOT_OFFERED):
        play("c3 Urick", f"c4 {target}", "attack c3 c4", "use c3", attack=[face])
