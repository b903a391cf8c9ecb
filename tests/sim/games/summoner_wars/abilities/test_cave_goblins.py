from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, refused

HITS = [3] * 8


@pytest.fixture
def play(play):
    """The horde stands still unless a test passes its own `knobs`."""
    return partial(play, faction="Cave Goblins", knobs=STILL)


def test_sly_swaps_sneeks_with_a_goblin_after_building_magic(play):
    result = play("a1 Sneeks, f7 Mook 2", "", "build Slinger", "use a1 f7", hand=["Slinger"])
    assert result.mine == "a1 Mook 2, f7 Sneeks"
    assert play("a1 Sneeks, f7 Slinger", "a2 Defender", "use a1 f7").at("f7")["card"] == "Sneeks"
    for mine, horde in [("f7 Vermin", ""), ("f7 Wall", ""), ("", "f7 Slinger")]:
        with refused(1, NOT_OFFERED):
            play(f"a1 Sneeks, {mine}", horde, "use a1 f7")
    with refused(2, NOT_OFFERED):
        play("a1 Sneeks, b1 Slinger, f7 Mook", "", "use a1 f7", "use f7 b1")


@pytest.mark.parametrize(("cards", "dice"), [(1, 1), (4, 4), (5, 4)])
def test_magic_augmentation_adds_a_die_a_card_up_to_four(play, cards, dice):
    actions = ("use c3", f"choose {cards}", "attack c3 c4")
    result = play("c3 Blarf", "c4 Wall", *actions, magic=["Slinger"] * 5, attack=HITS)
    assert (result.horde, result.discard) == (f"c4 Wall {dice}", [])
    assert (len(result.at("c3")["under"]), len(result.magic)) == (cards, 5 - cards)


def test_magic_augmentation_is_repeatable_and_open_to_either_player(play):
    actions = ("use c3", "choose 1", "move c3 c4", "use c4", "choose 1")
    result = play("c3 Blarf", "", *actions, magic=["Slinger", "Mook", "Krag"])
    assert (sorted(result.at("c4")["under"]), result.magic) == (["Mook", "Slinger"], ["Krag"])
    assert play("", "c5 Blarf", "use c5", "choose 1", magic=["Mook"]).at("c5")["under"] == ["Mook"]
    assert play("", "c5 Blarf", horde_magic=["Mook"]).horde_magic == ["Mook"]
    with refused(1, NOT_OFFERED):
        play("c3 Blarf", "", "use c3")


def test_blarf_may_be_fed_between_the_phases_of_the_other_turn(play):
    """The first `pass` declines the offer before the horde moves."""
    result = play("c3 Blarf", "c8 Anica", "pass", "use c3", "choose 1", magic=["Mook"], knobs={})
    assert result.at("c3")["under"] == ["Mook"]
    assert result.text.index("c6") < result.text.index("Magic Augmentation")


def test_the_cards_beneath_blarf_go_to_his_destroyer(play):
    result = play("c3 Blarf 4", "c4 Dragos", attack=HITS, extras={"c3": {"under": ["Mook"]}})
    assert sorted(result.horde_magic) == ["Blarf", "Mook"]


@pytest.mark.parametrize(
    ("mine", "dice", "wounds"),
    [
        ("a2 Mook, c3 Sneeks", [1, 2, 2], 2),
        ("a1 Mook, c3 Sneeks", [1, 2, 3], 1),
        ("a2 Mook, c3 Slinger", [3], 1),
        ("a2 Mook, c3 Slinger", [2], 0),
        ("a2 Mook, c3 Vermin", [2], 0),
        ("c3 Mook", [2, 2], 0),
    ],
)
def test_taskmaster_adds_one_to_the_dice_of_other_goblins_within_three(play, mine, dice, wounds):
    result = play(mine, "c4 Wall", "attack c3 c4", attack=dice)
    assert (result.at("c4")["wounds"], result.rolled) == (wounds, dice)


def test_taskmaster_does_not_drive_enemy_goblins(play):
    assert play("c3 Mook", "c4 Berserker", attack=[2, 2]).mine == "c3 Mook"


def test_the_eater_eats_an_adjacent_common_of_either_side(play):
    position = ("b3 Berserker, c3 The Eater", "c4 Reaver")
    result = play(*position, "choose c4", ability=[6])
    assert (result.magic, result.rolled) == (["Reaver"], [])
    assert play(*position, "choose b3").magic == ["Berserker"]
    assert play("b3 Berserker, c3 The Eater", "").magic == ["Berserker"]


def test_the_eater_is_discarded_without_an_adjacent_common(play):
    result = play("b3 Sneeks, c3 The Eater, d4 Slinger", "c4 Anica")
    assert (result.discard, result.magic, result.horde_magic) == (["The Eater"], [], [])
    result = play("", "", "summon The Eater a1", hand=["The Eater"], magic=["Slinger"] * 4)
    assert result.discard[0] == "The Eater"


def test_the_eater_feeds_after_relentless_attacks(play):
    mine = "b4 Fighter, c3 The Eater"
    result = play(mine, "c4 Phantom", "attack b4 c4", attack=[3])
    assert (result.magic, result.discard) == (["Phantom"], ["The Eater"])


def test_the_eater_follows_its_controller(play):
    assert play("c3 Berserker", "c4 The Eater").horde_magic == ["Berserker"]
    assert play("", "c4 The Eater").horde_discard == ["The Eater"]
    assert play("c3 Kaeseeall", "c4 The Eater", "use c3 c4").discard == ["The Eater"]


def test_tireless_moves_krag_three_after_the_other_moves(play):
    mine, knobs = "a1 Krag, f1 Slinger", {"moves_per_turn": 1}
    result = play(mine, "", "move f1 f2", "move a1 a2 a3 b3", knobs=knobs)
    assert result.mine == "b3 Krag, f2 Slinger"
    for second in ("move f1 f2", "move a2 a3"):
        with refused(2, NOT_OFFERED):
            play(mine, "", "move a1 a2", second)
    with refused(1, TOO_FAR):
        play(mine, "", "move a1 a2 a3 a4 a5")


def test_krag_steps_with_the_horde_like_any_of_its_units(play):
    assert play("", "c7 Krag", knobs={}).horde == "c5 Krag"


def test_relentless_adds_reeker_and_two_fighters_to_the_attacks(play):
    mine = "a3 Fighter, b3 Fighter, c3 Fighter, d3 Reeker, e3 Sneeks"
    position = (mine, "a4 Wall, b4 Wall, c4 Wall, d4 Wall, e4 Wall", "attack e3 e4")
    common = {"attack": HITS, "knobs": STILL | {"attacks_per_turn": 1}}
    actions = ("use d3", "attack d3 d4", "attack a3 a4", "attack c3 c4")
    result = play(*position, *actions, **common)
    assert result.horde == "a4 Wall 1, b4 Wall, c4 Wall 1, d4 Wall 2, e4 Wall 3"
    with refused(6, NOT_OFFERED):
        play(*position, *actions, "attack b3 b4", **common)


@pytest.mark.parametrize(("card", "dice"), [("Fighter", 1), ("Reeker", 2)])
def test_a_relentless_unit_attacks_once_and_only_after_the_attack_phase(play, card, dice):
    for second in ("attack c3 c4", "attack d4 c4"):
        with refused(2, NOT_OFFERED):
            play(f"c3 {card}, d4 Sneeks", "c4 Wall", "attack c3 c4", second)
    assert play("c3 Sneeks", f"c4 {card}", attack=HITS).mine == f"c3 Sneeks {dice}"


def test_curse_wounds_an_adjacent_unit_as_the_turn_starts(play):
    result = play("c3 Scagg", "c4 Anica", "use c3 c4", "move c3 c2", "attack c2 c4", attack=[3])
    assert result.horde == "c4 Anica 2"
    assert play("c3 Scagg, c4 Sneeks", "", "use c3 c4").at("c4")["wounds"] == 1
    result = play("c3 Scagg", "c4 Cultist", "use c3 c4", ability=[6])
    assert (result.magic, result.rolled) == (["Cultist"], [])
    for horde in ("c4 Wall", "d4 Anica"):
        with refused(1, NOT_OFFERED):
            play("c3 Scagg", horde, f"use c3 {horde[:2]}")
    with refused(2, NOT_OFFERED):
        play("c3 Scagg", "c4 Anica", "move c3", "use c3 c4")
    assert play("c3 Sneeks", "c4 Scagg").mine == "c3 Sneeks"


@pytest.mark.parametrize(("die", "wounds"), [(3, 0), (4, 1)])
def test_a_reckless_slinger_hits_on_four(play, die, wounds):
    assert play("c2 Slinger", "c5 Anica", "attack c2 c5", attack=[die]).at("c5")["wounds"] == wounds
    assert play("c2 Sneeks", "c5 Slinger", attack=[die]).at("c2")["wounds"] == wounds


def test_a_berserkers_assault_attacks_every_adjacent_enemy_unit(play):
    position = ("b3 Slinger, c3 Berserker", "c2 Wall, c4 Anica, d3 Dragos")
    common = {"attack": [3, 1, 3, 3], "knobs": STILL | {"attacks_per_turn": 1}}
    result = play(*position, "use c3", "attack c3 c4", **common)
    assert (result.horde, result.mine) == ("c2 Wall, c4 Anica 1, d3 Dragos 2", position[0])
    result = play(*position, "attack c3 c4", attack=[3, 1])
    assert result.horde == "c2 Wall, c4 Anica 1, d3 Dragos"


def test_a_beast_rider_rides_seven_in_a_clear_straight_line(play):
    actions = ("move a1 a2 a3 a4 a5 a6 a7 a8", "attack a8 b8")
    assert play("a1 Beast Rider", "b8 Phantom", *actions, attack=[3]).magic == ["Phantom"]
    assert play("a1 Beast Rider", "", "move a1 a2 b2").mine == "b2 Beast Rider"
    for path in ("a1 a2 a3 b3", "a1 b1 c1 d1"):
        with refused(1, TOO_FAR, BLOCKED):
            play("a1 Beast Rider, c1 Slinger", "", f"move {path}")


@pytest.mark.parametrize(
    ("mine", "horde", "dice", "survives"),
    [
        ("b3 Wall", "c4 Anica", [3, 3], True),
        ("", "c4 Anica, b3 Wall", [3, 3], True),
        ("b3 Wall", "c4 Anica", [1, 4], False),
        ("b2 Wall", "c4 Anica", [1, 3], False),
        ("b3 Wall", "c4 Guardian", [], False),
    ],
)
def test_scale_wall_shields_a_climber_beside_a_wall(play, mine, horde, dice, survives):
    assert ("Climber" in play(f"c3 Climber, {mine}", horde, attack=dice).mine) == survives


def test_scale_wall_works_in_the_corners_and_not_against_friends(play):
    assert play("a1 Climber", "a3 Skeletal Archer", attack=[3]).mine == "a1 Climber"
    mine = "b3 Wall, c3 Climber, c4 Sneeks"
    assert play(mine, "", "attack c4 c3", attack=HITS).magic == ["Climber"]


def test_a_climber_crosses_walls_but_not_units(play):
    assert play("c2 Climber", "c3 Wall", "move c2 c3 c4").mine == "c4 Climber"
    assert play("c2 Climber, c3 Wall", "", "move c2 c3 c4").mine == "c3 Wall, c4 Climber"
    for horde, path in [("c3 Anica", "c3 c4"), ("c3 Wall", "c3"), ("c3 Wall", "c3 c4 c5")]:
        with refused(1, TOO_FAR, BLOCKED):
            play("c2 Climber", horde, f"move c2 {path}")


@pytest.mark.parametrize("card", ["Slinger", "Fighter"])
def test_goblin_rage_gives_free_goblins_one_more_attack(play, card):
    position = (f"c3 {card}", "c4 Wall, d3 Wall", "play Goblin Rage", "play Goblin Rage")
    actions = ("attack c3 c4", "use Swift Strike c3", "attack c3 d3")
    common = {"hand": ["Goblin Rage"] * 2, "attack": [4] * 3, "knobs": {"attacks_per_turn": 1}}
    assert play(*position, *actions, **common).horde == "c4 Wall 1, d3 Wall 1"
    with refused(6, NOT_OFFERED):
        play(*position, *actions, actions[1], **common)
    with refused(7, NOT_OFFERED):
        play(*position, *actions, *actions, turns=2, **common)


@pytest.mark.parametrize("card", ["Sneeks", "Climber", "Scout"])
def test_goblin_rage_leaves_out_other_units(play, card):
    actions = ("play Goblin Rage", "attack c3 c4", "use Swift Strike c3")
    with refused(3, NOT_OFFERED):
        play(f"c3 {card}", "c4 Wall", *actions, hand=["Goblin Rage"])


@pytest.mark.parametrize(
    ("mine", "target", "dice"),
    [
        ("c3 Sneeks", "Anica", 3),
        ("c3 Sneeks, b4 Slinger, d4 Mook", "Wall", 5),
        ("c3 Sneeks, b4 Vermin, d4 Wall, b3 Slinger", "Anica", 3),
        ("c2 Slinger, b4 Sneeks", "Anica", 2),
        ("c3 Vermin, b4 Sneeks", "Anica", 1),
    ],
)
def test_gang_up_adds_a_die_for_each_other_goblin_beside_the_target(play, mine, target, dice):
    hand = ["Goblin Horde Attack"] * 2
    actions = (*(f"play {card}" for card in hand), f"attack {mine[:2]} c4")
    result = play(mine, f"c4 {target}, c5 Slinger", *actions, hand=hand, attack=[4] * 8)
    assert result.at("c4")["wounds"] == dice


def test_both_relentless_fighters_strike_twice_under_goblin_rage(play):
    actions = ["play Goblin Rage"]
    for square in ("c3", "d4"):
        actions += [f"attack {square} c4", f"use Swift Strike {square}", f"attack {square} c4"]
    result = play("c3 Fighter, d4 Fighter", "c4 Wall", *actions, hand=["Goblin Rage"], attack=HITS)
    assert result.horde == "c4 Wall 4"


def test_goblin_horde_attack_ends_with_the_turn(play):
    actions = ("play Goblin Horde Attack", "attack c3 c4", "attack c3 c4")
    common = {"hand": ["Goblin Horde Attack"], "attack": HITS, "turns": 2}
    assert play("b4 Slinger, c3 Sneeks", "c4 Wall", *actions, **common).horde == "c4 Wall 7"


def test_goblin_rush_moves_three_free_goblins_two_spaces_besides_their_moves(play):
    mine = "a1 Fighter, b1 Slinger, c1 Slinger, d1 Slinger, e1 Sneeks, f1 Climber"
    rush = ("play Goblin Rush", "move a1 a2 a3", "move b1 b2", "move c1 c2")
    assert play(mine, "", *rush, "move a3 a4 a5", hand=["Goblin Rush"]).at("a5")
    common = {"hand": ["Goblin Rush"], "knobs": {"moves_per_turn": 0}}
    for done, path in [(4, "d1 d2"), (2, "a3 a4"), (1, "e1 e2"), (1, "f1 f2"), (1, "a1 a2 a3 a4")]:
        with refused(done + 1, NOT_OFFERED, TOO_FAR):
            play(mine, "", *rush[:done], f"move {path}", **common)


@pytest.mark.parametrize(
    ("mine", "horde", "wounds"),
    [
        ("Sneeks", "Skhull", 1),
        ("Mook", "Skhull", 1),
        ("Wall", "Skhull", 3),
        ("Hydrake", "Skhull", 3),
        ("Sneeks", "Phoenix Elves/Guardian", 1),
    ],
)
def test_goblin_invincibility_lets_only_sixes_wound_goblins(play, mine, horde, wounds):
    common = {"hand": ["Goblin Invincibility"], "attack": [3, 5, 6]}
    result = play(f"c3 {mine}", f"c4 {horde}", "play Goblin Invincibility", **common)
    assert result.at("c3")["wounds"] == wounds


def test_a_five_under_taskmaster_beats_goblin_invincibility(play):
    position = ("c3 Sneeks", "c4 Berserker, c6 Mook", "play Goblin Invincibility")
    assert play(*position, hand=["Goblin Invincibility"], attack=[4, 5]).mine == "c3 Sneeks 1"


def test_goblin_invincibility_covers_all_goblins_until_the_next_turn(play):
    common = {"hand": ["Goblin Invincibility"], "attack": [5] * 8}
    position = ("a3 Sneeks, c3 Mook", "a4 Anica, c4 Dragos", "play Goblin Invincibility")
    assert play(*position, **common).mine == "a3 Sneeks, c3 Mook"
    assert play(*position, turns=2, **common).mine == "a3 Sneeks 2, c3 Mook 2"
    position = ("c2 Sneeks, c3 Mook", "c4 Violet", "play Goblin Invincibility")
    assert play(*position, **common).mine == "c2 Sneeks, c3 Mook"
