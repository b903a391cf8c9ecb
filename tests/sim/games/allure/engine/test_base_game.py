"""L1-L30. Figures follow from the cards: a Swordsman has power 3, movement 3 and health 4."""

import pytest
from battles import TEST_CARDS, Position

from sim.games.allure import ALLURE
from sim.games.allure.hexes import (
    CENTRE,
    DISTANCE,
    HEXES,
    NAMES,
    ZONES,
    beside,
    flood,
    hex_called,
    turned,
    within,
)
from sim.kernel.primitives import each_bit


def names(hexes):
    return {NAMES[at] for at in each_bit(hexes)}


def test_l1_the_map_has_59_hexes_round_e4():
    lengths = dict(zip("ABCDEFGHI", (7, 6, 7, 6, 7, 6, 7, 6, 7), strict=True))
    assert [f"{c}{n + 1}" for c, length in lengths.items() for n in range(length)] == NAMES
    assert (HEXES, NAMES[CENTRE], turned(CENTRE)) == (59, "E4", CENTRE)


def test_l2_neighbours_and_distances():
    assert names(beside(1 << hex_called("B1"))) == {"A1", "A2", "B2", "C1", "C2"}
    assert names(beside(1 << hex_called("A7"))) == {"A6", "B6"}
    assert DISTANCE[hex_called("A1")][hex_called("I7")] == 8 + (12 - 8) // 2
    for at in range(HEXES):
        for steps in range(11):
            assert flood(at, steps, (1 << HEXES) - 1) == within(at, steps)


def test_l3_zones_are_the_two_nearest_hexes_of_each_column_and_a_hex_holds_one_unit():
    assert names(ZONES[0]) == {f"{c}{n}" for c in "ABCDEFGHI" for n in (1, 2)}
    far = {f"{c}{n}" for c in "ACEGI" for n in (6, 7)} | {f"{c}{n}" for c in "BDFH" for n in (5, 6)}
    assert names(ZONES[1]) == far
    assert not {"A4", "B3"} & Position("A3 Swordsman, A4 Squire", "B3 Grunt").moves("A3")


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        (["Tristan", *["Swordsman"] * 32], ""),
        (["Tristan", "Shield Bash", "Hunter's Bow"], ""),
        (["Tristan", "Envoy", "Grunt"], ""),
        (["Anwyn", *["Ursa Minor"] * 20], ""),
        (["Tristan", *["Swordsman"] * 32, "Divine Favor 1"], "costs 161 gold"),
        (["Anwyn", *["Ursa Minor"] * 21], "costs 168 gold"),
        (["Swordsman"], "has 0"),
        (["Tristan", "Anwyn"], "has 2"),
        (["Tristan", "Grunt"], "Grunt is of Gath"),
        (["Tristan", "Quicken"], "ability of Anwyn"),
    ],
)
def test_l4_what_a_kingdom_may_hold(cards, complaint):
    broken = ALLURE.build_deck("Arengard", cards, ALLURE.card_pool([TEST_CARDS])).broken_rules
    assert [complaint in rule for rule in broken] == [True] * bool(complaint)


def test_l4_the_ceiling_is_a_knob():
    poor = ALLURE.variant(None, {"kingdom_gold": 159})
    assert "costs 160 gold" in ALLURE.retail_deck("Gath", poor.cards).broken_rules[0]


def test_l5_a_unit_has_its_printed_numbers_and_without_a_range_is_melee():
    position = Position("A3 Swordsman", "A4 Cave Troll, A5 Grunt")
    numbers = "power", "range", "movement", "health"
    assert [position.stat("A3", number) for number in numbers] == [3, 0, 3, 4]
    assert [position.stat("A4", number) for number in numbers] == [5, 0, 2, 8]
    assert position.options("attack A3") + position.options("shoot A3") == ["attack A3 A4"]


@pytest.mark.parametrize(("regen", "mana"), [(0, 2), (1, 3), (5, 3)])
def test_l6_mana_comes_back_only_by_the_knob_and_never_above_the_printed(regen, mana):
    position = Position("A3 Priest", knobs={"mana_regen": regen})
    assert position.unit("A3").mana == 3
    assert position.play("use Heal A3", "done").next_round().unit("A3").mana == mana


def test_l7_raising_a_maximum_raises_the_current_value_equally():
    position = Position("A3 Tristan", spare=["Essence Charm"]).wound("A3", 5)
    position.unit("A3").mana = 0
    position.give(0, "Essence Charm")
    assert (position.life("A3"), position.stat("A3", "health")) == (6, 9)
    assert (position.unit("A3").mana, position.stat("A3", "mana")) == (1, 4)


def test_l7_lowering_health_never_kills():
    spare = ["Heart of Tarrasque", "Longsword"]
    position = Position("A3 Tristan", knobs={"item_slots": 1}, spare=spare).give(0, spare[0])
    position.wound("A3", 2).stack(0, "market", "Longsword")
    position.play("buy Longsword", "discard Heart of Tarrasque")
    assert (position.life("A3"), position.stat("A3", "health")) == (1, 8)


def test_l7_abilities_need_no_slot_and_an_item_needs_all_of_its_own():
    spare = ["Arrest", "Longsword", "Weoxstan's Wizard Gear"]
    for slots, buyable in enumerate([spare[:1], spare[:2], spare]):
        position = Position("A3 Tristan", knobs={"item_slots": slots}, spare=spare)
        offered = position.stack(0, "market", *spare).options("buy")
        assert sorted(offered) == [f"buy {name}" for name in buyable]


def test_l8_turns_alternate_and_an_action_exhausts():
    position = Position("A3 Swordsman, C3 Squire", "I5 Grunt").play("move A3 A5")
    assert (position.game.seat, position.is_ready("A5")) == (1, False)
    position.play("move I5 I6")
    assert position.game.seat == 0
    assert position.moves("C3")
    assert not [option for option in position.options() if option.split()[1:2] == ["A5"]]


def test_l9_a_unit_cannot_move_and_attack_and_a_skip_exhausts_it_in_place():
    position = Position("A3 Swordsman", "A5 Grunt")
    assert not position.options("attack")
    assert not position.play("move A3 A4").turn_to(0).options("attack")
    position = Position("A3 Swordsman").play("skip A3")
    assert (position.name("A3"), position.is_ready("A3")) == ("Swordsman", False)


def test_l10_a_round_readies_and_ends_effects_before_regen_then_burn_then_income():
    position = Position("A4 Troll Berserker, C4 Squire", "I5 Witch, I6 Witch, I7 Witch")
    position.wound("A4", 2).wound("C4", 2).first("skip A4")
    position.game.dice[hex_called("A4")] = 0
    position.second("use Singe I5 A4").second("use Singe I6 C4").second("use Bind I7 A4")
    before = position.gold
    position.next_round()
    # Break has ended, so Regen 1 comes before Burn 2. The Squire is dead before its hex pays.
    assert (position.life("A4", "C4"), position.is_ready("A4")) == ((1, 0), True)
    assert position.gold == (before[0] + 5 + 1, before[1] + 5 + 1)
    assert position.die("C4") == 4


def test_l11_l31_holding_the_centre_after_round_7_wins_nothing_and_nor_does_killing_an_army():
    position = Position("E3 Giant", "E4 Grunt").play("attack E3 E4")
    for _ in range(8):
        position.next_round()
    assert (position.name("E4"), position.game.turn, position.outcome) == ("Giant", 9, None)


def test_l12_units_of_either_side_block_and_passing_beside_an_enemy_is_free():
    assert Position("A7 Grunt").moves("A7") == {"A6", "A5", "B6", "C7", "C6"}  # a tower on B5
    assert not Position("A7 Swordsman, A6 Squire", "B6 Grunt").moves("A7")
    assert "A6" in Position("A3 Swordsman", "B3 Grunt, B4 Grunt").moves("A3")


def test_l13_only_the_first_unit_to_stop_on_the_centre_gains_a_shield():
    position = Position("E3 Swordsman, D3 Squire, F3 Squire").play("move E3 E5")
    assert position.first("move D3 E4").stat("E4", "shield") == 1
    position.next_round().first("move E4 D3").first("move F3 E4")
    assert [position.stat(at, "shield") for at in ("E5", "D3", "E4")] == [0, 1, 0]
    generous = Position("E3 Squire", knobs={"centre_shield": 3})
    assert generous.play("move E3 E4").stat("E4", "shield") == 3


def test_l13_an_advance_counts():
    assert Position("E3 Giant", "E4 Grunt").play("attack E3 E4").stat("E4", "shield") == 1


def test_l14_l16_a_target_that_lives_retaliates_even_exhausted_and_again():
    position = Position("A3 Swordsman, A5 Pikeman", "A4 Dummy, B3 Shieldbearer, B4 Grunt")
    assert position.play("attack A3 A4").life("A3", "A4") == (4, 17)
    position = Position("A3 Cave Troll, A5 Cave Troll", "A4 Giant").second("skip A4")
    position.play("attack A3 A4").first("attack A5 A4")
    assert position.life("A3", "A4", "A5") == (0, 10, 0)  # and it has not advanced
    position = Position("A3 Cave Troll", "A4 Knight").second("attack A4 A3")
    assert position.life("A3", "A4") == (8 - 4, 6 + 1 - 5)


def test_l15_a_killer_advances_unharmed():
    position = Position("A2 Cave Troll", "A3 Grunt").play("attack A2 A3")
    assert (position.name("A2"), position.name("A3"), position.life("A3")) == (
        None,
        "Cave Troll",
        8,
    )


@pytest.mark.parametrize(("choice", "end"), [("done", "A2"), ("advance A2 A3", "A3")])
def test_l15_the_knob_makes_the_advance_a_choice(choice, end):
    position = Position("A2 Cave Troll", "A3 Grunt", {"melee_advance": "may"})
    assert position.play("attack A2 A3", choice).name(end) == "Cave Troll"


def test_l15_a_rooted_killer_stays():
    position = Position("A2 Cave Troll", "A3 Thorn Dryad").second("use Venom A3 A2")
    assert position.play("attack A2 A3").life("A2", "A3") == (8, 0)


def test_l17_a_shot_reaches_its_range_over_anything_and_draws_no_answer():
    position = Position("A2 Elven Archer, A4 Squire", "A3 Cave Troll, A5 Goblin Rager, A6 Grunt")
    assert position.options("shoot A2") == ["shoot A2 A3", "shoot A2 A5"]
    assert position.play("shoot A2 A3").life("A2", "A3") == (2, 6)
    assert position.next_round().play("shoot A2 A5").life("A2", "A5") == (2, 0)


def test_l18_no_attack_without_power_in_melee_by_a_ranged_unit_or_on_an_ally():
    position = Position("A3 Wisp, B3 Elven Archer, A2 Swordsman", "A4 Grunt")
    assert not position.options("attack")
    assert not position.options("shoot A3")
    assert position.options("shoot B3") == ["shoot B3 A4", "shoot B3 B5", "shoot B3 D5"]


def test_l19_an_ability_costs_the_action_and_mana_and_draws_no_answer():
    position = Position(
        "A3 Kaar'thul", "A4 Cave Troll, A6 Grunt, A7 Grunt", spare=["Lightning Bolt"]
    )
    position.give(0, "Lightning Bolt")
    assert position.options("use Lightning Bolt A3 A") == [
        "use Lightning Bolt A3 A4",
        "use Lightning Bolt A3 A6",
    ]
    position.play("use Lightning Bolt A3 A4")
    assert (position.life("A3", "A4"), position.unit("A3").mana) == ((6, 5), 3)
    assert not position.is_ready("A3")
    position.next_round().unit("A3").mana = 0
    assert not position.turn_to(0).options("use")


def test_l19_effects_may_fall_on_the_user():
    position = Position("A3 Witch", "A6 Grunt").wound("A3", 1).play("use Drain A3 A6")
    assert position.life("A3", "A6") == (3, 2)


@pytest.mark.parametrize(("retaliates", "life"), [(False, 3), (True, 1)])
def test_l20_a_ranged_unit_retaliates_only_by_the_knob(retaliates, life):
    position = Position("A3 Squire", "A4 Skorg Archer", {"ranged_retaliates": retaliates})
    assert position.play("attack A3 A4").life("A3", "A4") == (life, 2)


def test_l21_damage_stays_until_it_kills_and_healing_only_removes_it():
    position = Position("A2 Elven Archer", "A3 Grunt, A7 Witch").play("shoot A2 A3").next_round()
    assert position.life("A3") == 2
    assert position.second("use Mend A7 A3").life("A3") == 4
    position.first("shoot A2 A3").next_round().play("shoot A2 A3")
    assert position.unit("A3") is None


@pytest.mark.parametrize(
    ("ability", "armored", "resistant"), [("Zap", 3, 2), ("Stone", 2, 3), ("Doom", 3, 3)]
)
def test_l22_armor_is_for_physical_damage_and_magic_resist_for_magic(ability, armored, resistant):
    position = Position("A1 Witch, A2 Witch", "A6 Shieldbearer, A7 Grand Wizard")
    position.play(f"use {ability} A1 A6").first(f"use {ability} A2 A7")
    assert position.life("A6", "A7") == (6 - armored, 4 - resistant)


def test_l23_evasion_and_armor_come_before_shield_and_damage_is_never_below_0():
    position = Position("A2 Catapult, A3 Apprentice Wizard", "A5 Blade Dancer, I6 Witch, I7 Witch")
    position.second("use Plate I6 A5").second("use Ward I7 A5").play("shoot A3 A5")
    assert (position.life("A5"), position.stat("A5", "shield")) == (4, 2)
    position.first("shoot A2 A5")
    assert (position.life("A5"), position.stat("A5", "shield")) == (4, 2 - (4 - 1 - 2))


def test_l24_plus_adds_a_bare_number_replaces_a_lower_one_and_nothing_falls_below_0():
    position = Position("A3 Shieldbearer, C1 Witch, C2 Witch, G1 Witch, G2 Witch")
    steps = ("Plate C1", "armor", 2), ("Scale C2", "armor", 4), ("Plate G1", "armor", 4)
    for use, stat, value in (*steps, ("Sap G2", "power", 0)):
        assert position.first(f"use {use} A3").stat("A3", stat) == value


def test_l25_a_buff_ends_with_the_round_but_a_shield_and_an_item_stay():
    position = Position("A3 Tristan, A2 Tactician, C1 Witch", spare=["Longsword"])
    position.give(0, "Longsword").play("use Command A2 A3", "done").first("use Ward C1 A3")
    assert (position.stat("A3", "power"), position.stat("A3", "shield")) == (3 + 2 + 1, 2)
    position.next_round()
    assert (position.stat("A3", "power"), position.stat("A3", "shield")) == (3 + 2, 2)


def test_l26_a_death_is_checked_after_each_packet():
    position = Position("A3 Troll Berserker").wound("A3", 1).play("use Frenzy A3")
    assert (position.unit("A3"), position.game.seat) == (None, 1)
    # The acting player's blow comes first, so the Fountain falls before its bearer could answer.
    position = Position("E6 Goblin Lackey", knobs={"fountain.power": 5, "fountain.health": 1})
    assert (position.play("attack E6 E7").outcome, position.life("E6")) == ("win", 1)


def test_l28_a_push_needs_room_and_exhausts_nothing():
    position = Position("A4 Witch", "A5 Grunt").play("use Gust A4 A5", "choose A7")
    assert (position.name("A7"), position.is_ready("A7")) == ("Grunt", True)
    position = Position("A6 Witch", "A7 Grunt, B6 Grunt").play("use Gust A6 A7")
    assert (position.name("A7"), position.game.seat) == ("Grunt", 1)


def test_l29_a_token_enters_exhausted_pays_as_0_gold_and_vanishes():
    position = Position("A3 Grove Keeper", "A6 Catapult").play("use Sprout A3", "choose Sapling A4")
    assert (position.name("A4"), position.is_ready("A4")) == ("Sapling", False)
    position.play("shoot A6 A4")
    assert (position.unit("A4"), position.pile(0, "graveyard")) == (None, [])
    assert position.gold == (10, 11)
