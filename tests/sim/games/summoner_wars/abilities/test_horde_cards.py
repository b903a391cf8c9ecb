"""The horde's abilities beyond S17-S21, and their printed form in the player's hands."""

import pytest
from positions import STILL
from refusals import NOT_OFFERED, refused


def test_spirit_drain_takes_the_top_of_the_players_magic_on_a_kill(play):
    magic = ["Ranger", "Hydrake"]
    result = play("c3 Scout", "c4 Anica", attack=[3], magic=magic)
    assert (result.magic, result.horde_magic) == (["Hydrake"], ["Ranger", "Scout"])
    assert play("c3 Scout", "c4 Anica", attack=[3]).horde_magic == ["Scout"]
    assert play("c3 Hydrake", "c4 Anica", attack=[3], magic=magic).magic == magic
    assert play("c3 Ice Wall 2", "c4 Anica", attack=[3], magic=magic).magic == magic


def test_life_drain_heals_one_on_killing_a_unit(play):
    assert play("c3 Scout", "c4 Dragos 2", attack=[3]).horde == "c4 Dragos 1"
    assert play("c3 Scout", "c4 Dragos", attack=[3]).horde == "c4 Dragos"
    assert play("c3 Hydrake", "c4 Dragos 2", attack=[3]).horde == "c4 Dragos 2"
    assert play("c3 Ice Wall 2", "c4 Dragos 2", attack=[3]).horde == "c4 Dragos 2"


def test_summoned_by_blood_takes_two_off_for_each_unit_discarded(play):
    actions = ("use Elut-Bal a1 b2", "summon Elut-Bal a1")
    result = play(
        "a1 Scout, b2 Ranger, c2 Hydrake", "", *actions, hand=["Elut-Bal"], magic=["Magic"] * 4
    )
    assert (result.mine, result.magic) == ("a1 Elut-Bal, c2 Hydrake", ["Magic"])
    assert result.discard == ["Magic"] * 3 + ["Ranger", "Scout"]
    with refused(1, NOT_OFFERED):
        play("b2 Ranger, c1 Selundar", "", "use Elut-Bal", hand=["Elut-Bal"], magic=["Magic"] * 4)


@pytest.mark.parametrize(("face", "mine"), [(2, "c2 Malidala"), (3, "c2 Malidala 1")])
def test_death_curse_wounds_the_attacker_at_any_distance(play, face, mine):
    result = play("c2 Malidala", "c5 Cultist", "attack c2 c5", attack=[3], ability=[face])
    assert (result.mine, result.magic) == (mine, ["Cultist"])


def test_death_curse_needs_an_enemys_attack(play):
    assert play("", "c5 Cultist", "play Burn c5", hand=["Burn"]).rolled == []
    assert play("c3 Prince Elien", "c5 Cultist", "use c3 c5").rolled == []
    assert play("c3 Ranger, c5 Cultist", "", "attack c3 c5", attack=[3]).rolled == [3]


def test_soul_harvest_keeps_the_victim_and_adds_a_die(play):
    result = play("c3 Scout", "c4 Reaper", attack=[3])
    assert (result.at("c4")["under"], result.horde_magic) == (["Scout"], [])
    extras = {"c4": {"under": ["Scout", "Ranger"]}}
    assert play("c3 Hydrake", "c4 Reaper", attack=[3] * 9, extras=extras).mine == "c3 Hydrake 3"
    assert play("c3 Ice Wall 2", "c4 Reaper", attack=[3]).horde_magic == ["Ice Wall"]


def test_soul_harvest_leaves_a_locked_archer_and_the_cards_beneath_a_victim(play):
    assert play("c3 Skeletal Archer", "c4 Reaper", attack=[3], ability=[3]).discard == [
        "Skeletal Archer"
    ]
    result = play("c3 Reaper 2", "c4 Reaper", attack=[3], extras={"c3": {"under": ["Cultist"]}})
    assert (result.at("c4")["under"], result.horde_magic) == (["Reaper"], ["Cultist"])


def test_undying_needs_an_attack_and_a_five(play):
    assert play("", "c5 Reaver 1", "play Burn c5", hand=["Burn"], ability=[6]).magic == ["Reaver"]
    assert play("c4 Scout", "c5 Reaver 1", "attack c4 c5", attack=[3], ability=[4]).magic == [
        "Reaver"
    ]


def test_the_players_reaver_comes_back_beside_its_attacker(play):
    result = play("c3 Reaver", "c4 Anica", "choose d4", attack=[3, 3], ability=[5])
    assert (result.mine, result.horde_magic) == ("d4 Reaver 1", [])


@pytest.mark.parametrize(("face", "pile"), [(2, "magic"), (3, "horde_discard")])
def test_magic_locked_rolls_on_any_destruction(play, face, pile):
    for action in ("attack c3 c5", "play Burn c5"):
        result = play(
            "c3 Ranger", "c5 Skeletal Archer", action, hand=["Burn"], attack=[3], ability=[face]
        )
        assert getattr(result, pile) == ["Skeletal Archer"]
        assert len(result.magic + result.horde_discard) == 1


def test_the_players_zombie_infects_from_the_players_own_discard(play):
    zombie = "Zombie Warrior"
    position = (f"c3 {zombie}", "c4 Phantom", "attack c3 c4")
    result = play(*position, "use c3", attack=[3], discard=[zombie], knobs=STILL)
    assert result.mine == f"c3 {zombie}, c4 {zombie}"
    assert play(*position, attack=[3], discard=[zombie]).mine == f"c3 {zombie}"


def test_infect_needs_an_enemy_unit(play):
    result = play("c3 Ice Wall 2", "c4 Zombie Warrior", attack=[3], discard=["Zombie Warrior"])
    assert result.horde == "c4 Zombie Warrior"
