import pytest
from positions import STILL
from refusals import NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

from sim import InputError

DWARVES = {"faction": "Guild Dwarves"}


@pytest.mark.parametrize(("wall", "wounds"), [(", b3 Wall", 1), ("", 2)])
def test_stone_melding_needs_fours_beside_a_wall(play, wall, wounds):
    assert (
        play(f"c3 Oldin{wall}", "c4 Anica", attack=[3, 4], **DWARVES).at("c3")["wounds"] == wounds
    )


def test_stone_melding_is_no_help_against_a_friend(play):
    result = play("a1 Oldin, a2 Defender", "", "attack a2 a1", attack=[3], **DWARVES)
    assert result.at("a1")["wounds"] == 1


@pytest.mark.parametrize(("dice", "wounds"), [([3, 3, 2], 0), ([3, 3, 3], 3)])
def test_shield_block_stops_an_attack_with_any_miss(play, dice, wounds):
    assert play("c3 Baldar", "c4 Skhull", attack=dice).at("c3")["wounds"] == wounds


def test_shield_block_is_no_help_against_a_friend_or_an_unrolled_attack(play):
    assert (
        play("c3 Baldar, c2 Hydrake", "", "attack c2 c3", attack=[3, 3, 2]).at("c3")["wounds"] == 2
    )
    assert play("c3 Baldar", "c4 Guardian").mine == "c3 Baldar 1"


def test_hammer_quake_hits_both_sides_and_each_card_defends_itself(play):
    mine = "c3 Gror, b3 Defender, b2 Smasher, c1 Wall"
    result = play(mine, "c4 Anica, e3 Baldar", "attack c3 c4", attack=[3, 1], knobs=STILL)
    assert result.mine == "b2 Smasher 2, b3 Defender 1, c1 Wall 1, c3 Gror"
    assert result.horde == "c4 Anica 1, e3 Baldar"
    with refused(1, NOT_OFFERED):
        play("c3 Gror", "c5 Anica", "attack c3 c5")


def test_magic_barrier_is_a_choice_in_the_middle_of_the_hordes_attack(play):
    position = ("c3 Thorkur, e5 Defender", "b3 Anica, c4 Dragos, e6 Reaper")
    common = {"attack": [3, 3, 3, 1, 3], "magic": ["Spearman", "Engineer"], **DWARVES}
    result = play(*position, "use c3", **common)
    assert result.mine == "c3 Thorkur 2, e5 Defender 1"
    assert (result.magic, result.discard) == (["Engineer"], ["Spearman"])
    assert play(*position, **common).mine == "c3 Thorkur 3, e5 Defender 1"
    later = play(*position, "pass", "use Thorkur", **common)
    assert "Thorkur on c3 takes 2 wounds" in later.text
    assert later.mine == result.mine
    with refused(2, NOT_OFFERED):
        play(*position, "use c3", "use c3", **common)


@pytest.mark.parametrize(("dice", "magic"), [([1, 1], ["Spearman"]), ([3, 3], [])])
def test_magic_barrier_needs_a_wound_and_a_magic(play, dice, magic):
    with refused(1, NOT_OFFERED):
        play("c3 Thorkur", "c4 Anica", "use c3", attack=dice, magic=magic)


def test_magic_barrier_works_once_in_each_sides_turn_against_any_source(play):
    actions = ("attack c3 c5", "use c3", "use c3")
    result = play(
        "c3 Thorkur 3",
        "b3 Reaper, c5 Cultist",
        *actions,
        attack=[3] * 4,
        ability=[6],
        magic=["Magic"],
    )
    assert (result.mine, result.magic) == ("c3 Thorkur 3", [])


def test_engage_holds_adjacent_enemies_who_still_attack(play):
    assert play("c7 Defender", "c6 Reaper", attack=[3]).mine == "c7 Defender 1"
    assert play("c7 Defender", "c6 Reaper", "move c7 c8").horde == "c4 Reaper"
    with refused(1, NOT_OFFERED):
        play("c3 Scout", "c4 Defender", "move c3 c2")
    assert play("b3 Swordsman", "c5 Defender", "move b3 c3 c4").mine == "c4 Swordsman"
    with pytest.raises(InputError, match="held on c4"):
        play("b3 Swordsman", "c5 Defender", "move b3 c3 c4 d4")


def test_structural_analysis_adds_two_dice_against_walls(play):
    assert play("c3 Engineer, c4 Wall", "", "attack c3 c4", attack=[3] * 5).at("c4")["wounds"] == 3
    assert play("c3 Engineer", "c4 Anica", "attack c3 c4", attack=[3] * 3).horde == "c4 Anica 1"


@pytest.mark.parametrize(("square", "wounds"), [("c4", 2), ("c5", 1)])
def test_thrust_adds_a_die_against_a_neighbour(play, square, wounds):
    result = play(
        "c3 Spearman", f"{square} Anica", f"attack c3 {square}", attack=[3, 3], knobs=STILL
    )
    assert result.at(square)["wounds"] == wounds


def test_heroic_feat_adds_two_dice_until_the_turn_ends(play):
    hand = ["Heroic Feat"]
    result = play(
        "c3 Baldar", "c4 Anica", "play Heroic Feat c3", "attack c3 c4", attack=[3] * 5, hand=hand
    )
    assert result.horde == "c4 Anica 5"
    assert (
        play("c3 Gror", "c4 Anica", "play Heroic Feat c4", attack=[3] * 4, hand=hand).mine
        == "c3 Gror 2"
    )


def test_besiege_the_walls_spares_the_players_own(play):
    result = play("c3 Wall", "c8 Anica", "play Besiege the Walls", hand=["Besiege the Walls"])
    assert (result.mine, result.horde, result.discard) == (
        "c3 Wall",
        "c6 Anica",
        ["Besiege the Walls"],
    )


def test_besiege_the_walls_deals_three_to_each_enemy_wall(play):
    result = play("", "a6 Wall, f6 Wall 6", "play Besiege the Walls", hand=["Besiege the Walls"])
    assert (result.horde, result.magic) == ("a6 Wall 3", ["Wall"])


def test_charge_trades_the_attack_for_up_to_four_spaces(play):
    assert play("c2 Grungor", "", "move c2 c3 c4 d4 d5").mine == "d5 Grungor"
    result = play("c3 Grungor", "c6 Wall", "move c3 c4 c5", "attack c5 c6", attack=[3] * 4)
    assert result.horde == "c6 Wall 4"
    with refused(2, NOT_OFFERED):
        play("c2 Grungor", "c6 Wall", "move c2 c3 c4 c5", "attack c5 c6")
    with refused(1, TOO_FAR):
        play("c2 Grungor", "", "move c2 c3 c4 c5 c6 c7")


@pytest.mark.parametrize("wounds", [1, 2])
def test_rage_buys_a_die_with_each_wound_for_this_turn(play, wounds):
    actions = ("use c3", f"choose {wounds}", "attack c3 c4", "attack c3 c4")
    result = play("c3 Halvor", "c4 Wall", *actions, turns=2)
    assert (result.mine, len(result.rolled)) == (f"c3 Halvor {wounds}", 1 + wounds + 1)
    with refused(2, WRONG_TARGET):
        play("c3 Halvor", "c4 Wall", "use c3", "choose 3")


def test_rage_that_destroys_him_spends_the_attack(play):
    mine = "c3 Halvor 6, b4 Defender, d4 Defender, c5 Defender"
    position = (mine, "c4 Wall", "use c3", "choose 2", "attack b4 c4", "attack d4 c4")
    result = play(*position)
    assert (result.magic, result.rolled) == (["Halvor"], [1, 1])
    with refused(5, NOT_OFFERED):
        play(*position, "attack c5 c4")


@pytest.mark.parametrize(
    ("mine", "wounds"),
    [
        ("c2 Tordok, c3 Stone Golem", 1),
        ("b2 Tordok, c3 Stone Golem", 2),
        ("c2 Tordok, c3 Gror", 2),
        ("c2 Tordok, c3 Oldin", 2),
        ("c2 Tordok, c3 Wall", 2),
        ("c3 Tordok", 2),
    ],
)
def test_rune_of_protection_needs_fives_against_adjacent_commons(play, mine, wounds):
    assert play(mine, "c4 Anica", attack=[4, 5], **DWARVES).at("c3")["wounds"] == wounds


def test_rune_of_protection_is_no_help_to_enemies_or_against_friends_or_unrolled_attacks(play):
    assert play("c2 Tordok", "c3 Reaper", "attack c2 c3", attack=[3, 3]).horde == "c3 Reaper 2"
    mine = "c2 Tordok, c3 Ballista"
    assert play(mine, "", "attack c2 c3", attack=[3, 3]).at("c3")["wounds"] == 2
    assert play(mine, "c4 Saella").at("c3")["wounds"] == 2


@pytest.mark.parametrize(("target", "wounds"), [("Anica", 1), ("Wall", 3)])
def test_siege_engine_shoots_five_spaces_and_batters_walls(play, target, wounds):
    result = play("c2 Ballista", f"c7 {target}", "attack c2 c7", attack=[3] * 4, knobs=STILL)
    assert result.horde == f"c7 {target} {wounds}"
    for horde in (f"c8 {target}", f"c4 Reaper, c7 {target}"):
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play("c2 Ballista", horde, f"attack c2 {horde.split()[-2]}")


@pytest.mark.parametrize(
    "moves", [["move c3 c4"], ["attack c2 c3", "use c2", "move c3 c4"]], ids=["own", "knocked"]
)
def test_siege_engine_cannot_attack_once_moved_by_any_means(play, moves):
    with refused(len(moves) + 1, NOT_OFFERED):
        play("c3 Ballista, c2 Urick", "c7 Wall", *moves, "attack c4 c7", attack=[3])


def test_tough_needs_fours_of_an_opponents_roll(play):
    assert play("c3 Guardsman", "c4 Anica", attack=[3, 4]).mine == "c3 Guardsman 1"
    assert play("c3 Guardsman", "c4 Saella").mine == "c3 Guardsman 2"
    assert play("c3 Guardsman", "", "play Burn c3", hand=["Burn"]).mine == "c3 Guardsman 1"


def test_reinforcements_summon_two_commons_free_when_outnumbered(play):
    hand = ["Reinforcements", "Wall", "Guardsman", "Ballista", "Engineer", "Gror"]
    position = ("c1 Oldin", "a8 Reaper, b8 Reaper", "play Wall c3", "play Reinforcements")
    summons = ("summon Guardsman c4", "summon Ballista a1")
    result = play(*position, *summons, hand=hand, **DWARVES)
    assert result.mine == "a1 Ballista, c1 Oldin, c3 Wall, c4 Guardsman"
    assert play(*position, "pass", hand=hand, **DWARVES).mine == "c1 Oldin, c3 Wall"
    for actions in ([*summons, "summon Engineer b3"], ["summon Gror c4"], ["summon Ballista d4"]):
        with refused(2 + len(actions), NOT_OFFERED, WRONG_TARGET):
            play(*position, *actions, hand=hand, **DWARVES)
    with refused(1, NOT_OFFERED):
        play("c1 Oldin", "a8 Reaper, b8 Wall", "play Reinforcements", hand=hand, **DWARVES)


def test_a_hero_is_born_fetches_a_champion_and_shuffles(play):
    common = {"hand": ["A Hero Is Born"], **DWARVES}
    pile = ["Defender", "Baldar", "Gror"]
    result = play("", "", "play A Hero Is Born", "choose Gror", draw_pile=pile, **common)
    assert (result.hand, sorted(result.draw_pile)) == (["Gror"], ["Baldar", "Defender"])
    assert "shuffle" in result.text
    with refused(1, NOT_OFFERED):
        play("", "", "play A Hero Is Born", draw_pile=["Defender"], discard=["Gror"], **common)
