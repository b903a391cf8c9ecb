import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

from sim import InputError

HITS = [3] * 4


@pytest.mark.parametrize(
    ("horde", "actions", "wounds"),
    [
        ("c4 Anica", ["move c2 c3", "attack c3 c4"], 4),
        ("c4 Anica", ["attack c2 c4"], 2),
        ("c4 Anica, b2 Reaper", ["move c2 c3", "attack c3 c4"], 2),
    ],
)
def test_out_of_shadows(play, horde, actions, wounds):
    assert (
        play("c2 Selundar", horde, *actions, attack=HITS, knobs=STILL).at("c4")["wounds"] == wounds
    )


def test_out_of_shadows_adds_nothing_against_a_wall(play):
    assert play("c2 Selundar, c3 Wall", "", "attack c2 c3", attack=HITS).at("c3")["wounds"] == 2


def test_assault_attacks_every_adjacent_enemy_with_its_own_roll(play):
    dice = [3, 1, 1, 3, 3, 3]
    result = play(
        "c3 Hydrake, b3 Scout", "c4 Anica, d3 Dragos", "use c3", "attack c3 c4", attack=dice
    )
    assert (result.horde, result.mine) == ("c4 Anica 1, d3 Dragos 3", "b3 Scout, c3 Hydrake")
    result = play("c3 Hydrake", "c4 Anica, d3 Dragos", "attack c3 c4", attack=[3, 1, 1])
    assert result.horde == "c4 Anica 1, d3 Dragos"


def test_assault_attacks_a_returning_reaver_only_once(play):
    result = play("c4 Hydrake", "c5 Reaver", "use c4", attack=[3] * 3, ability=[6], knobs=STILL)
    assert (result.horde, result.rolled) == ("c3 Reaver 1", [3, 3, 3, 6, 1])


def test_shadow_dancer_cancels_one_die_of_the_first_attack_only(play):
    assert play("c3 Malidala", "c4 Anica", attack=[3, 3]).mine == "c3 Malidala 1"
    assert play("c3 Malidala", "b3 Reaper, c4 Reaper", attack=[1, 3]).mine == "c3 Malidala 1"
    assert play("c3 Malidala", "c4 Guardian").mine == "c3 Malidala 1"


def test_sneak_goes_four_if_nothing_else_moves(play):
    mine = "a1 Xaserbane, f1 Scout"
    assert play(mine, "", "move a1 a2 a3 a4 a5").mine == "a5 Xaserbane, f1 Scout"
    assert play(mine, "", "move a1 a2 a3", "move f1 f2").mine == "a3 Xaserbane, f2 Scout"
    for actions in (["move a1 a2 a3 a4", "move f1 f2"], ["move f1 f2", "move a1 a2 a3 a4"]):
        with refused(2, NOT_OFFERED, TOO_FAR):
            play(mine, "", *actions)
    actions = ("play Stalking Advance", "move f1 f2", "pass", "move a1 a2 a3 a4 a5")
    assert play(mine, "", *actions, hand=["Stalking Advance"]).mine == "a5 Xaserbane, f2 Scout"


def test_shadow_arrows_places_the_ranger_and_sells_one_more_attack(play):
    position = ("c2 Ranger", "c4 Phantom, c7 Phantom", "attack c2 c4")
    common = {"attack": [3, 3], "knobs": STILL}
    assert play(*position, **common).mine == "c2 Ranger"
    result = play(*position, "use c2", **common)
    assert (result.mine, result.magic) == ("c4 Ranger", ["Phantom"])
    result = play(*position, "use c2", "attack c4 c7", **common)
    assert (result.horde, result.magic, result.discard) == ("", ["Phantom"], ["Phantom"])
    with refused(4, NOT_OFFERED):
        play(*position, "use c2", "attack c4 c7", "use c4", **common)


def test_shadow_arrows_needs_magic_for_the_second_attack(play):
    with refused(3, NOT_OFFERED):
        play(
            "c2 Ranger",
            "c4 Skeletal Archer, c7 Phantom",
            "attack c2 c4",
            "use c2",
            "attack c4 c7",
            attack=[3],
            ability=[6],
        )


def test_each_scout_in_the_enemy_half_adds_a_move(play):
    rangers = "a1 Ranger, b1 Ranger, c1 Ranger, d1 Ranger, e1 Ranger"
    moves = [f"move {column}1 {column}2" for column in "abcde"]
    assert play(f"{rangers}, a5 Scout, b8 Scout", "", *moves).at("e2")
    with refused(5, NOT_OFFERED):
        play(f"{rangers}, a5 Scout, b4 Scout", "", *moves)


def test_swift_goes_three(play):
    assert play("a1 Swordsman", "", "move a1 a2 a3 b3").mine == "b3 Swordsman"
    with pytest.raises(InputError, match="4 steps"):
        play("a1 Swordsman", "", "move a1 a2 a3 b3 c3")


def test_shadows_takes_a_fallen_elf_back_from_the_hordes_magic(play):
    common = {"attack": [3], "hand": ["Shadows", "Shadows"], "magic": ["Ranger"]}
    result = play("c3 Scout", "c4 Anica", "play Shadows", **common)
    assert (result.magic, result.horde_magic) == (["Scout"], ["Ranger"])
    assert (result.hand, result.discard) == (["Shadows"], ["Shadows"])
    assert play("c3 Scout", "c4 Cultist", **common).horde_magic == ["Scout"]


@pytest.mark.parametrize(
    ("mine", "horde"), [("c3 Scout", "c4 Reaper"), ("c3 Slinger", "c4 Anica"), ("", "")]
)
def test_shadows_needs_a_shadow_elf_in_the_hordes_magic(play, mine, horde):
    with refused(1, NOT_OFFERED):
        play(mine, horde, "play Shadows", attack=[3], hand=["Shadows"])


def test_summon_the_night_slows_the_horde_and_shortens_its_reach(play):
    result = play(
        "c3 Hydrake",
        "a6 Reaper, c6 Skeletal Archer",
        "play Summon the Night",
        hand=["Summon the Night"],
        horde_pile=["Anica"],
        spawn=[6],
        knobs={"horde.entry_steps": 2},
    )
    assert (result.horde, result.rolled) == ("a5 Reaper, c5 Skeletal Archer, f6 Anica", [6])


def test_stalking_advance_moves_each_elf_one_step_besides_its_move(play):
    mine, hand = "a1 Scout, c1 Selundar, e1 Slinger", ["Stalking Advance"]
    actions = ("play Stalking Advance", "move a1 a2", "move c1 c2", "move a2 a3 a4")
    assert play(mine, "", *actions, hand=hand).mine == "a4 Scout, c2 Selundar, e1 Slinger"
    with refused(2, NOT_OFFERED):
        play(
            mine, "", "play Stalking Advance", "move e1 e2", hand=hand, knobs={"moves_per_turn": 0}
        )


def test_into_darkness_discards_up_to_two_cheap_commons(play):
    position = ("c1 Selundar", "a6 Reaper, b6 Reaver, c6 Phantom, d6 Anica")
    common = {"hand": ["Into Darkness"], "knobs": STILL}
    result = play(*position, "play Into Darkness a6 b6", **common)
    assert (result.horde, result.magic) == ("c6 Phantom, d6 Anica", [])
    for squares in ("d6", "a6 b6 c6"):
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play(*position, f"play Into Darkness {squares}", **common)
    with refused(1, WRONG_TARGET):
        play(
            *position,
            "play Into Darkness a6",
            hand=["Into Darkness"],
            knobs={"horde.cards.reaper.cost": 3},
        )


def test_wither_costs_a_magic_or_a_wound_on_the_summoner(play):
    mine = "a1 Selundar, c3 Kuldrid"
    result = play(mine, "", "choose yes", magic=["Scout"])
    assert (result.mine, result.discard) == (mine, ["Scout"])
    result = play(mine, "", magic=["Scout"])
    assert (result.mine, result.magic) == ("a1 Selundar 1, c3 Kuldrid", ["Scout"])
    assert play(mine, "").at("a1")["wounds"] == 1
    assert play("a1 Selundar", "f8 Kuldrid").mine == "a1 Selundar"


@pytest.mark.parametrize(
    ("friend", "horde", "wounds"),
    [("", "c4 Phantom", 0), ("c4 Scout", "", 0), ("", "c4 Wall 8", 1), ("", "c4 Anica", 1)],
)
def test_wither_spares_a_phase_in_which_kuldrid_destroyed_a_unit(play, friend, horde, wounds):
    position = (f"a1 Selundar, c3 Kuldrid, {friend}", horde, "attack c3 c4")
    assert play(*position, attack=[3]).at("a1")["wounds"] == wounds
    assert play(*position, attack=[3], turns=2, knobs=STILL).at("a1")["wounds"] == wounds + 1


def test_melek_rides_seven_in_a_clear_straight_line(play):
    actions = ("move a1 a2 a3 a4 a5 a6 a7 a8", "attack a8 b8")
    assert play("a1 Melek", "b8 Phantom", *actions, attack=[3]).magic == ["Phantom"]
    for path in ("a1 a2 a3 b3", "a1 b1 c1 d1"):
        with refused(1, TOO_FAR, BLOCKED):
            play("a1 Melek, c1 Scout", "", f"move {path}")


def test_return_spirit_sends_an_adjacent_common_to_its_controllers_hand(play):
    result = play("c3 Taliya, c4 Blade Master 1", "", "build Scout", "use c3 c4", hand=["Scout"])
    assert (result.mine, result.hand, result.magic) == ("c3 Taliya", ["Blade Master"], ["Scout"])
    position, extras = ("c3 Taliya", "c4 Reaper", "use c3 c4"), {"c4": {"under": ["Scout"]}}
    result = play(*position, extras=extras)
    assert (result.horde, result.horde_hand, result.hand) == ("", [], [])
    assert (result.magic, result.discard) == ([], ["Scout"])
    result = play(*position, extras=extras, opponent=True)
    assert (result.horde_hand, result.discard) == (["Reaper"], ["Scout"])
    for horde in ("c4 Anica", "d4 Reaper"):
        with refused(1, NOT_OFFERED):
            play("c3 Taliya", horde, f"use c3 {horde[:2]}")


def test_swift_strike_gives_the_blade_master_one_more_attack(play):
    position = ("c3 Blade Master", "c4 Anica, d3 Dragos", "attack c3 c4", "use c3")
    common = {"attack": [3, 3], "knobs": {"attacks_per_turn": 1}}
    assert play(*position, "attack c3 d3", **common).horde == "c4 Anica 1, d3 Dragos 1"
    assert play(*position, "attack c3 c4", **common).horde == "c4 Anica 2, d3 Dragos"
    with refused(4, NOT_OFFERED):
        play(*position, "attack c3 c4", "use c3", **common)


def test_shadow_step_summons_one_hunter_a_turn_beside_a_shadow_elf(play):
    position = ("c5 Selundar, e5 Vermin", "a7 Scout", "use Hunter")
    common = {"hand": ["Hunter"] * 2, "magic": ["Scout"] * 4}
    result = play(*position, "summon Hunter c6", "summon Hunter a1", **common)
    assert (result.mine, result.magic) == ("a1 Hunter, c5 Selundar, c6 Hunter, e5 Vermin", [])
    for square in ("e6", "a8", "d6"):
        with refused(2, WRONG_TARGET):
            play(*position, f"summon Hunter {square}", **common)
    with refused(3, NOT_OFFERED):
        play(*position, "summon Hunter c6", "use Hunter", **common)
    with refused(1, NOT_OFFERED):
        play(*position, hand=["Hunter"], magic=["Scout"])
