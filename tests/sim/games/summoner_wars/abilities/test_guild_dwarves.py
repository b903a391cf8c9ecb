import pytest
from positions import STILL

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
    with pytest.raises(InputError, match="not legal"):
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
    with pytest.raises(InputError, match="entry 2"):
        play(*position, "use c3", "use c3", **common)


@pytest.mark.parametrize(("dice", "magic"), [([1, 1], ["Spearman"]), ([3, 3], [])])
def test_magic_barrier_needs_a_wound_and_a_magic(play, dice, magic):
    with pytest.raises(InputError, match="not legal"):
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
    with pytest.raises(InputError, match="not legal"):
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


def test_besiege_the_walls_deals_three_to_each_enemy_wall():
    """The horde has no walls, so the test hands it two."""
    from games import Table, card_names

    from sim.games.summoner_wars.board import SQUARES
    from sim.games.summoner_wars.engine.actions import card_of
    from sim.games.summoner_wars.engine.places import enter_play, send
    from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Phase, Pile

    table = Table("Guild Dwarves", "idle", {"walls_kept": 2, "hand_size": 0})
    names = card_names(table.match.setup)
    fresh, battered = (slot for slot in names if names[slot] == "Wall")
    siege = next(slot for slot in names if names[slot].endswith("Besiege the Walls"))
    enter_play(table.game, fresh, SQUARES["a6"], HORDE)
    enter_play(table.game, battered, SQUARES["f6"], HORDE)
    table.game.pieces[battered].wounds = 6
    send(table.game, siege, Pile.HAND + PLAYER)
    table.play_until(1, Phase.EVENTS)
    table.step(next(action for action in table.actions() if card_of(action) == siege))
    assert (table.game.pieces[fresh].wounds, table.names(Pile.MAGIC + PLAYER)) == (3, ["Wall"])
