from functools import partial

import pytest
from positions import STILL
from refusals import NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

FROZEN = {"attached": ["Freeze"]}


@pytest.fixture
def play(play):
    return partial(play, faction="Tundra Orcs")


@pytest.mark.parametrize(("face", "wounds"), [(3, ""), (4, " 1")])
def test_walls_of_ice_shard_wounds_each_enemy_by_a_wall_once(play, face, wounds):
    mine = "a2 Grognack, c4 Ice Wall, e4 Ice Wall, c3 Smasher"
    result = play(mine, "d4 Anica, e5 Dragos, f6 Skhull", "use a2", ability=[face], knobs=STILL)
    assert result.horde == f"d4 Anica{wounds}, e5 Dragos{wounds}, f6 Skhull"
    assert result.at("c3")["wounds"] == 0


def test_reckless_hits_on_four(play):
    assert (
        play("c3 Blagog", "c4 Anica", "attack c3 c4", attack=[3, 3, 4, 6, 1]).horde == "c4 Anica 2"
    )


def test_wild_swing_spreads_one_roll_to_all_neighbours_on_four(play):
    position = ("c3 Krung, b3 Smasher, c2 Ice Wall", "c4 Anica, d3 Dragos", "attack c3 c4")
    result = play(*position, ability=[4], attack=[3, 3, 1])
    assert result.mine == "b3 Smasher 3, c2 Ice Wall 2, c3 Krung"
    assert result.horde == "c4 Anica 2, d3 Dragos 2"
    assert play(*position, ability=[3], attack=[3, 3, 1]).horde == "c4 Anica 2, d3 Dragos"


@pytest.mark.parametrize("unit", ["Fighter", "Ragnor"])
def test_fury_allows_a_move_and_an_attack_on_five(play, unit):
    position = (
        f"c3 {unit}",
        "c4 Anica, e4 Phantom",
        "attack c3 c4",
        "move c3 d3 e3",
        "attack e3 e4",
    )
    dice = [1, 3] if unit == "Fighter" else [1, 1, 3]
    assert play(*position, ability=[5], attack=dice, knobs=STILL).magic == ["Phantom"]
    with refused(2, NOT_OFFERED):
        play(*position, ability=[4])


def test_fury_chains_without_limit(play):
    attacks = ["attack c3 c4"] * 100
    result = play("c3 Fighter", "c4 Anica", *attacks, ability=[5] * 99, attack=[1] * 99 + [3])
    assert result.horde == "c4 Anica 1"


@pytest.mark.parametrize(("dice", "wounds"), [([3, 6], 2), ([2, 6], 0)])
def test_unwieldy_magic_needs_every_die(play, dice, wounds):
    assert play("c3 Shaman", "c4 Anica", "attack c3 c4", attack=dice).at("c4")["wounds"] == wounds


def test_unwieldy_magic_counts_a_deflected_die_as_a_hit(play):
    result = play(
        "a1 Oldin", "a3 Tundra Orcs/Shaman", attack=[3, 6], knobs=STILL, faction="Guild Dwarves"
    )
    assert result.mine == "a1 Oldin 1"


def test_sluggish_takes_every_die_unrolled(play):
    result = play("c3 Smasher", "c4 Skhull")
    assert (result.mine, result.rolled) == ("c3 Smasher 3", [])


@pytest.mark.parametrize(("wall", "wounds"), [("Ice Wall", 1), ("Wall", 3)])
def test_cold_snap_makes_ice_walls_need_fives(play, wall, wounds):
    assert play(f"a1 Bragg, c4 {wall}", "c5 Skhull", attack=[3, 4, 5]).at("c4")["wounds"] == wounds


def test_cold_snap_does_not_cover_the_enemys_ice_walls(play):
    assert play("c2 Bragg", "c4 Ice Wall", "attack c2 c4", attack=[3, 4]).at("c4")["wounds"] == 2


def test_cold_snap_holds_against_his_own_sides_attacks(play):
    assert play("c2 Bragg, c4 Ice Wall", "", "attack c2 c4", attack=[4, 5]).at("c4")["wounds"] == 1


@pytest.mark.parametrize(
    ("mine", "horde", "price"),
    [("a1 Bragg", "", 3), ("a1 Bragg, b1 Bragg", "", 3), ("", "f8 Bragg", 2)],
)
def test_cold_snap_makes_his_sides_freeze_cost_three(play, mine, horde, price):
    cards = {"hand": ["Freeze"], "magic": ["Smasher"] * 4}
    result = play(mine, f"c6 Anica, {horde}", "play Freeze c6", "use Freeze", **cards)
    assert len(result.magic) == 4 - price


def test_cold_snap_makes_the_opponent_pay_three(play):
    common = {"faction": "Shadow Elves", "magic": ["Scout"] * 4, "extras": {"c3": FROZEN}}
    assert play("c3 Hydrake", "f8 Bragg", "use Freeze", **common).magic == ["Scout"]


@pytest.mark.parametrize("wounds", [0, 1, 4])
def test_wrath_adds_a_die_for_each_wound(play, wounds):
    result = play(f"c3 Gruggar {wounds}", "c4 Anica", "attack c3 c4", attack=[3] * 6)
    assert result.horde == f"c4 Anica {1 + wounds}"


@pytest.mark.parametrize(
    ("target", "dice", "wounds"),
    [("Anica", [2, 3, 4], 2), ("Anica", [1, 5, 6], 4), ("Smasher", [6, 6, 6], 3)],
)
def test_power_surge_scores_two_on_five(play, target, dice, wounds):
    assert (
        play("c3 Rukar", f"c4 {target}", "attack c3 c4", attack=dice).at("c4")["wounds"] == wounds
    )


@pytest.mark.parametrize(("face", "spaces"), [(2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_burst_of_speed_rolls_once_for_more_spaces(play, face, spaces):
    charge = partial(play, "c1 Charger", "", "move c1 c2 c3", ability=[face, 6])
    onwards = "move " + " ".join(f"c{3 + step}" for step in range(spaces + 1))
    result = charge(onwards) if spaces else charge()
    assert (result.mine, result.rolled) == (f"c{3 + spaces} Charger", [face])
    with refused(2, NOT_OFFERED, TOO_FAR):
        charge(f"{onwards} c{4 + spaces}")


def test_burst_of_speed_follows_fear_and_only_a_move_of_the_movement_phase(play):
    result = play("c3 Charger", "c5 Skhull", "move c3 c4", ability=[5, 6], knobs=STILL)
    assert (result.mine, result.rolled) == ("", [5])
    actions = ("play Chant of Haste", "choose 2", "move c3 c4")
    assert play("c3 Charger", "", *actions, hand=["Chant of Haste"]).rolled == []
    assert play("", "c6 Charger", ability=[6]).horde == "c4 Charger"


@pytest.mark.parametrize(("dice", "mine"), [([6, 6, 2], "c3 Thwarter"), ([3, 3, 3], "")])
def test_ice_shield_cancels_an_attack_with_a_miss(play, dice, mine):
    assert play("c3 Thwarter", "c4 Skhull", attack=dice).mine == mine


def test_ice_shield_stops_only_the_opponents_rolled_attacks(play):
    assert play("c3 Thwarter", "c4 Guardian").mine == "c3 Thwarter 1"
    assert (
        play("c3 Thwarter, c2 Smasher", "", "attack c2 c3", attack=[3, 1]).at("c3")["wounds"] == 1
    )
    result = play("c3 Rukar", "c4 Thwarter", "attack c3 c4", attack=[6, 6, 1])
    assert result.horde == "c4 Thwarter"


def test_an_ice_wall_goes_on_the_players_half_with_three_life(play):
    result = play("", "c5 Skhull", "play Ice Wall c4", hand=["Ice Wall"], attack=[3, 3, 1])
    assert (result.mine, result.discard) == ("c4 Ice Wall 2", [])
    assert play("c4 Ice Wall", "c5 Skhull", attack=[3] * 3).horde_magic == ["Ice Wall"]
    with refused(1, WRONG_TARGET):
        play("", "", "play Ice Wall c5", hand=["Ice Wall"])


def test_freeze_stops_moves_attacks_and_abilities(play):
    result = play("c7 Smasher", "c6 Phantom", "play Freeze c6", hand=["Freeze"], ability=[6])
    assert (result.horde, result.rolled, result.discard) == ("c6 Phantom", [], [])
    assert (
        play("c3 Fighter", "c5 Skhull", "move c3 c4", ability=[6], extras={"c5": FROZEN}).rolled
        == []
    )
    for action in ("move c3 c2", "attack c3 c4"):
        with refused(1, NOT_OFFERED):
            play("c3 Krung", "c4 Anica", action, extras={"c3": FROZEN})


def test_freeze_is_discarded_with_its_unit_which_cannot_come_back(play):
    result = play(
        "c4 Krung",
        "c5 Reaver",
        "attack c4 c5",
        attack=[3] * 3,
        ability=[1, 6],
        extras={"c5": FROZEN},
    )
    assert (result.magic, result.discard) == (["Reaver"], ["Freeze"])


def test_freeze_can_be_paid_off_for_two(play):
    common = {"extras": {"c6": FROZEN}}
    result = play("", "c6 Anica", "use Freeze c6", magic=["Fighter"] * 3, **common)
    assert (result.horde, result.magic) == ("c4 Anica", ["Fighter"])
    assert result.discard == ["Freeze", "Fighter", "Fighter"]
    with refused(1, NOT_OFFERED):
        play("", "c6 Anica", "use Freeze", magic=["Fighter"], **common)


def test_freeze_can_be_paid_off_between_the_hordes_phases(play):
    result = play(
        "c5 Krung",
        "c6 Anica",
        "pass",
        "use Freeze",
        magic=["Fighter"] * 2,
        attack=[3],
        extras={"c6": FROZEN},
    )
    assert result.text.index("cannot move") < result.text.index("use Freeze")
    assert result.mine == "c5 Krung 1"


def test_reinforcements_summons_two_commons_free_when_outnumbered(play):
    hand = ["Tundra Orcs/Reinforcements", "Ice Wall", "Smasher", "Smasher", "Smasher", "Krung"]
    position = ("c1 Grognack", "a8 Anica, f8 Dragos", "play Ice Wall c3", "play Reinforcements")
    result = play(*position, "summon Smasher c4", "summon Smasher a1", hand=hand)
    assert result.mine == "a1 Smasher, c1 Grognack, c3 Ice Wall, c4 Smasher"
    for summons in (["summon Krung a1"], [f"summon Smasher {s}" for s in ("a1", "f1", "c4")]):
        with refused(len(position) - 2 + len(summons), NOT_OFFERED):
            play(*position, *summons, hand=hand)
    with refused(1, NOT_OFFERED):
        play("c1 Grognack", "a8 Anica", "play Reinforcements", hand=hand)
