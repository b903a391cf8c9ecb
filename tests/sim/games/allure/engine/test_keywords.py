"""L27, a row at a time."""

import pytest
from battles import Position


def test_l27_charging_spends_a_step_on_the_targets_hex():
    position = Position("A2 Knight", "A5 Cave Troll, C6 Grunt")
    assert position.options("attack") == ["attack A2 A5 from A4"]  # B4 is three steps away
    position.play("attack A2 A5 from A4")
    assert position.life("A2", "A4", "A5") == (0, 6 + 1 - 5, 8 - 4)
    assert Position("A2 Knight", "A5 Grunt").play("attack A2 A5 from A4").name("A5") == "Knight"
    assert not Position("A2 Knight", "A6 Grunt").options("attack")


@pytest.mark.parametrize(
    ("unit", "turn", "life"),
    [
        ("Skorg Archer", ["move A2 A3", "shoot A3 C4"], 4),
        ("Skorg Archer", ["shoot A2 B3", "move A2 A1"], 4),
        ("Priest", ["move A2 A3", "use Heal A3 A5"], 4),
        ("Priest", ["use Heal A2", "move A2 A3"], 1),
    ],
)
def test_l27_combinable_joins_one_move_before_or_after(unit, turn, life):
    position = Position(f"A2 {unit}, A5 Swordsman", "B3 Dummy, C4 Dummy").wound("A5", 1)
    position.play(*turn)
    assert position.game.seat == 1
    if unit == "Priest":
        assert position.life("A5") == life
    else:
        assert sum(position.life("B3", "C4")) == 40 - 2


def test_l27_a_shot_without_combinable_joins_no_move():
    assert Position("A2 Crossbowman", "A5 Grunt").play("move A2 A3").game.seat == 1
    assert Position("A3 Crossbowman", "A5 Grunt").play("shoot A3 A5").game.seat == 1


def test_l27_an_extra_action_readies_or_spares_and_the_turn_still_passes():
    position = Position("A1 Witch, A2 Witch, C3 Squire, G3 Squire").play("skip C3")
    assert position.first("use Spur A1 C3").is_ready("C3")
    assert position.game.seat == 1
    assert position.first("use Spur A2 G3").first("skip G3").is_ready("G3")
    assert not position.first("skip G3").is_ready("G3")


def test_l27_a_printed_extra_action_comes_every_round():
    position = Position("A3 Twin")
    for _ in range(2):
        assert position.first("skip A3").is_ready("A3")
        assert not position.first("skip A3").is_ready("A3")
        position.next_round()


@pytest.mark.parametrize(
    ("unit", "past_allies", "past_enemies"),
    [
        ("Swordsman", False, False),
        ("Blade Dancer", True, False),
        ("Wisp", True, True),
        ("Angel", True, True),
    ],
)
def test_l27_pathing_and_flying(unit, past_allies, past_enemies):
    wall = "A6 Dummy, B6 Dummy"
    assert ("A5" in Position(f"A7 {unit}, {wall}").moves("A7")) == past_allies
    moves = Position(f"A7 {unit}", wall).moves("A7")
    assert ("A5" in moves, "A6" in moves) == (past_enemies, False)


def test_l27_shield_absorbs_and_is_used_up():
    position = Position("A2 Elven Archer", "A4 Knight").play("shoot A2 A4")
    assert (position.life("A4"), position.stat("A4", "shield")) == (5, 0)
    assert position.next_round().play("shoot A2 A4").life("A4") == 3


@pytest.mark.parametrize(
    ("unit", "health", "shot"), [("Shadow Panther", 3, 0), ("Blade Dancer", 4, 3)]
)
def test_l27_evasion_is_only_against_shots(unit, health, shot):
    assert Position("A2 Catapult", f"A4 {unit}").play("shoot A2 A4").life("A4") == health - shot
    assert Position("A3 Pikeman", f"A4 {unit}").play("attack A3 A4").pile(1, "graveyard") == (
        [unit] * (health <= 3)
    )


def test_l27_backstab_draws_no_retaliation():
    position = Position("A3 Goblin Rager", "A4 Cave Troll").play("attack A3 A4")
    assert position.life("A3", "A4") == (2, 6)


def test_l27_counterstrike_retaliates_in_death():
    assert Position("A2 Cave Troll", "A3 Pikeman").play("attack A2 A3").life("A3") == 8 - 3
    position = Position("A2 Cave Troll", "A3 Pikeman").wound("A2", 3).play("attack A2 A3")
    assert (position.life("A2", "A3"), position.gold) == ((0, 0), (12, 12))


def test_l27_damage_return_is_pure_outlives_its_bearer_and_spares_shooters():
    position = Position("A2 Shieldbearer", "A3 Spikecollar Hound").play("attack A2 A3")
    assert position.life("A2") == 6 - (2 - 1) - 1
    assert Position("A2 Cave Troll", "A3 Spikecollar Hound").play("attack A2 A3").life("A3") == 7
    assert Position("A2 Catapult", "A3 Spikecollar Hound").play("shoot A2 A3").life("A2") == 3


def test_l27_trample_harms_each_victim_once_without_retaliation():
    position = Position("A2 Predator Wurm", "A3 Cave Troll, A4 Shieldbearer").play("trample A2 A3")
    assert position.options("trample") == ["trample A2 A4"]
    position.play("trample A2 A4")
    assert position.options() == ["move A2 A5", "move A2 B3", "move A2 B4"]
    assert position.play("move A2 A5").life("A3", "A4", "A5") == (8 - 3, 6 - 2, 10)


@pytest.mark.parametrize(("victim", "may"), [("Squire", True), ("Grunt", False)])
def test_l27_a_trample_ends_on_a_victims_hex_only_by_killing_it(victim, may):
    position = Position("A2 Predator Wurm", f"A5 {victim}")
    assert ("trample A2 A5" in position.options()) == may
    if may:
        assert position.play("trample A2 A5", "move A2 A5").name("A5") == "Predator Wurm"


@pytest.mark.parametrize(("unit", "harm"), [("Skorg Archer", 1), ("Crossbowman", 2)])
def test_l27_armor_lessens_each_packet_but_not_a_piercing_one(unit, harm):
    position = Position(f"A3 {unit}", "A5 Shieldbearer").play("shoot A3 A5")
    assert position.life("A5") == 6 - harm


def test_l27_cast_range_and_spell_power():
    spare = ["Lightning Bolt", "Weoxstan's Wizard Gear", "Arcane Stone"]
    position = Position("A2 Kaar'thul", "A6 Cave Troll", spare=spare).give(0, spare[0])
    assert "use Lightning Bolt A2 A6" not in position.options()
    assert position.give(0, *spare[1:]).play("use Lightning Bolt A2 A6").life("A6") == 8 - 4


def test_l27_spell_power_adds_only_to_magic():
    spare = ["Shield Bash", "Arcane Stone"]
    position = Position("A2 Tristan", "A3 Cave Troll", spare=spare).give(0, *spare)
    assert position.play("use Shield Bash A2 A3").life("A3") == 8 - 3


@pytest.mark.parametrize(
    ("unit", "use"), [("Dragon Hatchling", "Scorch"), ("Thorn Dryad", "Venom")]
)
def test_l27_burn_and_poison_are_pure_and_drop_by_1(unit, use):
    position = Position(f"A3 {unit}", "A5 Shieldbearer").play(f"use {use} A3 A5")
    assert [position.next_round().life("A5") for _ in range(3)] == [4, 3, 3]


def test_l27_regen_heals_each_round():
    position = Position("A3 Troll Berserker").wound("A3", 4)
    assert [position.next_round().life("A3") for _ in range(3)] == [5, 6, 6]


def test_l27_root_disarm_silence_and_break_last_for_the_round():
    position = Position("A1 Witch, A5 Swordsman", "A6 Angel").play("use Bind A1 A6")
    assert [option for option in position.options() if " A6" in option] == ["skip A6"]
    assert position.stat("A6", "flying") == 0
    assert position.first("attack A5 A6").life("A5") == 4
    kinds = {
        each.split()[0] for each in position.next_round().turn_to(1).options() if " A6" in each
    }
    assert (kinds, position.stat("A6", "flying")) == ({"skip", "move", "attack", "use"}, 1)


def test_l27_break_takes_a_heros_abilities_bonuses_and_leaves_its_items():
    spare = ["Tranquility", "Light Chainmail"]
    position = Position("A3 Anwyn", "A7 Witch", spare=spare).give(0, *spare)
    position.second("use Bind A7 A3")
    assert (position.stat("A3", "regen"), position.stat("A3", "armor")) == (0, 1)


def test_l27_spellproof_bars_only_the_enemys_abilities():
    position = Position("A1 Witch, A4 Squire", "A5 Vesuvian Disruptor, A7 Witch")
    assert not [option for option in position.options("use") if option.endswith("A5")]
    assert "attack A4 A5" in position.options()
    assert "use Ward A7 A5" in position.turn_to(1).options()


def test_l27_steadfast_ignores_hindrances_and_pushes():
    position = Position("A3 Witch, A1 Witch", "A4 Shieldbearer").play("use Gust A3 A4")
    position.first("use Bind A1 A4")
    assert (position.stat("A4", "armor"), "attack A4 A3" in position.options()) == (1, True)
    assert position.moves("A4")
