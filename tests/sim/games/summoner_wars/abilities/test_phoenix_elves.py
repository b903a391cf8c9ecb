from functools import partial

import pytest
from games import Table, card_names
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

from sim.games.summoner_wars.engine.actions import card_of
from sim.games.summoner_wars.engine.places import send
from sim.games.summoner_wars.engine.state import PLAYER, Phase, Pile


@pytest.fixture
def play(play):
    return partial(play, faction="Phoenix Elves")


def test_fire_blast_deals_two_within_two_clear_spaces(play):
    result = play("c2 Prince Elien", "c4 Reaver", "use c2 c4", ability=[6])
    assert (result.magic, result.rolled) == (["Reaver"], [])
    for mine, target in [("", "c5"), (", c3 Archer", "c4"), ("", "d3")]:
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play(f"c2 Prince Elien{mine}", f"{target} Reaver", f"use c2 {target}")


def test_breath_of_flame_wounds_all_up_to_its_target(play):
    position = ("c2 Fire Drake, c3 Wall", "c4 Anica, c5 Dragos, c6 Skhull")
    result = play(*position, "use c2 c4", knobs=STILL | {"horde.attacks_walls": False})
    assert (result.mine, result.horde) == (
        "c2 Fire Drake, c3 Wall 1",
        "c4 Anica 1, c5 Dragos, c6 Skhull",
    )
    assert play(*position, "use c2 c5", knobs=STILL).horde == "c4 Anica 1, c5 Dragos 1, c6 Skhull"
    with refused(1, WRONG_TARGET):
        play(*position, "use c2 c6")


def test_blazing_conscription_borrows_a_neighbour_for_the_turn(play):
    actions = ("use c3 c4", "move c4 c5 c6", "attack c6 c7")
    result = play("c3 Kaeseeall", "c4 Elut-Bal, c7 Anica", *actions, attack=[3] * 4, knobs=STILL)
    assert result.horde == "c6 Elut-Bal, c7 Anica 4"
    with refused(2, NOT_OFFERED):
        play("c3 Kaeseeall", "c5 Anica", "move c3 c4", "use c4 c5")


@pytest.mark.parametrize(("dice", "wounds"), [([1, 1], 1), ([3, 3], 3)])
def test_burning_blade_adds_a_wound_to_any_roll(play, dice, wounds):
    assert play("c3 Maelena", "c4 Anica", "attack c3 c4", attack=dice).at("c4")["wounds"] == wounds


def test_burning_blade_is_separate_from_the_attack(play):
    assert play("c3 Maelena", "c4 Baldar", "attack c3 c4", attack=[3, 1]).horde == "c4 Baldar 1"
    assert play("c3 Maelena", "c4 Cultist", "attack c3 c4", ability=[6]).mine == "c3 Maelena"
    result = play(
        "c4 Maelena", "c5 Reaver", "attack c4 c5", attack=[3, 3], ability=[6], knobs=STILL
    )
    assert result.horde == "c3 Reaver 1"


def test_far_shot_reaches_four(play):
    assert play("c2 Archer", "c6 Phantom", "attack c2 c6", attack=[3]).magic == ["Phantom"]
    with refused(1, NOT_OFFERED):
        play("c2 Archer", "c7 Phantom", "attack c2 c7")


def test_precise_rolls_only_against_walls_and_is_still_an_attack(play):
    result = play("c3 Guardian", "c4 Cultist", "attack c3 c4", ability=[5])
    assert (result.magic, result.rolled, result.mine) == (["Cultist"], [5], "c3 Guardian 1")
    assert play("c3 Guardian, c4 Wall", "", "attack c3 c4", attack=[2]).at("c4")["wounds"] == 0


def test_blaze_step_returns_each_warrior_to_a_wall_at_the_end_of_the_turn(play):
    mine = "c5 Warrior, d5 Warrior, e5 Warrior"
    result = play(mine, "", "build Burn", "use e5 a1", "use c5 f1", hand=["Burn"])
    assert result.mine == "a1 Warrior, d5 Warrior, f1 Warrior"
    with refused(1, WRONG_TARGET):
        play(mine, "", "use c5 b1")


def test_spirit_of_the_phoenix_makes_one_elf_precise(play):
    hand = ["Spirit of the Phoenix"]
    result = play(
        "c3 Maelena", "c4 Anica", "play Spirit of the Phoenix c3", "attack c3 c4", hand=hand
    )
    assert result.horde == "c4 Anica 3"
    with refused(1, WRONG_TARGET):
        play("c3 Maelena, a1 Scout", "", "play Spirit of the Phoenix a1", hand=hand)


@pytest.mark.parametrize(("event", "wounds"), [("Burn", 1), ("Greater Burn", 2)])
def test_burn_wounds_any_common_or_champion(play, event, wounds):
    position = ("c1 Prince Elien", "f8 Anica")
    assert play(*position, f"play {event} f8", hand=[event]).horde == f"f6 Anica {wounds}"
    with refused(1, WRONG_TARGET):
        play(*position, f"play {event} c1", hand=[event])


def test_magic_drain_takes_up_to_two_when_outnumbered(play):
    common = {"hand": ["Magic Drain"], "horde_magic": ["Scout", "Ranger", "Hydrake"]}
    position = ("c1 Maelena, c3 Wall", "a8 Anica, f8 Dragos", "play Magic Drain")
    assert play(*position, "choose 2", **common).magic == ["Ranger", "Scout"]
    assert play(*position, **common).magic == []
    assert play(*position, hand=["Magic Drain"]).discard == ["Magic Drain"]
    with refused(1, NOT_OFFERED):
        play("c1 Maelena", "a8 Anica", "play Magic Drain", **common)


def test_a_hero_is_born_fetches_a_champion(play):
    common = {
        "hand": ["A Hero Is Born"],
        "draw_pile": ["Archer", "Maelena", "Fire Drake"],
    }
    assert play("", "", "play A Hero Is Born", "choose Fire Drake", **common).hand == ["Fire Drake"]
    with refused(2, WRONG_TARGET):
        play("", "", "play A Hero Is Born", "choose Archer", **common)


def test_a_hero_is_born_shuffles_the_draw_pile():
    table = Table("Phoenix Elves", "idle", {"hand_size": 0})
    names = card_names(table.match.setup)
    hero = next(slot for slot in names if names[slot].endswith("A Hero Is Born"))
    send(table.game, hero, Pile.HAND + PLAYER)
    table.play_until(1, Phase.EVENTS)
    before = table.names(Pile.DRAW + PLAYER)
    table.step(next(action for action in table.actions() if card_of(action) == hero))
    table.step()
    before.remove(*table.names(Pile.HAND + PLAYER))
    after = table.names(Pile.DRAW + PLAYER)
    assert sorted(after) == sorted(before)
    assert after != before


@pytest.mark.parametrize("pile", ["hand", "draw_pile"])
def test_holleas_summons_a_fire_beast_for_two_instead_of_attacking(play, pile):
    position = ("c2 Holleas", "c4 Anica", "use c2", "choose Fire Beast c3")
    common = {pile: ["Fire Beast"], "magic": ["Burn"] * 3, "attack": [3, 3]}
    result = play(*position, "attack c3 c4", **common)
    assert (result.mine, result.horde) == ("c2 Holleas, c3 Fire Beast", "c4 Anica 2")
    assert result.magic == ["Burn"]
    with refused(3, NOT_OFFERED):
        play(*position, "attack c3 c4", knobs={"attacks_per_turn": 1}, **common)
    with refused(3, NOT_OFFERED):
        play(*position, "attack c2 c3", **common)
    with refused(2, WRONG_TARGET):
        play(*position[:3], "choose Fire Beast d3", **common)
    with refused(1, NOT_OFFERED):
        play(*position, **common | {"magic": ["Burn"]})


def test_holleas_pays_for_a_vain_search_and_shuffles_only_a_searched_pile(play):
    pile = ["Archer", "Warrior", "Guardian", "Fencer", "Laleya", "Rahlee", "Maelena", "Burn"]
    position, magic = ("c2 Holleas", "", "use c2"), ["Burn"] * 2
    assert play(*position, magic=magic).magic == []
    position = (*position, "choose Fire Beast c3")
    assert play(*position, magic=magic, hand=["Fire Beast"], draw_pile=pile).draw_pile == pile
    after = play(*position, magic=magic, draw_pile=[*pile, "Fire Beast"]).draw_pile
    assert sorted(after) == sorted(pile)
    assert after != pile


@pytest.mark.parametrize(("horde", "wounds"), [("c3 Anica", 3), ("c3 Wall", 3), ("c4 Anica", 2)])
def test_thrust_adds_a_die_against_an_adjacent_card(play, horde, wounds):
    result = play("c2 Laleya", horde, f"attack c2 {horde[:2]}", attack=[3] * 3, knobs=STILL)
    assert result.horde == f"{horde} {wounds}"


def test_greater_flight_goes_three_over_any_cards(play):
    position = ("c2 Rahlee, c3 Wall", "c4 Anica")
    assert play(*position, "move c2 c3 c4 c5").at("c5")["card"] == "Rahlee"
    for path in ("c3 c4", "c3 c4 c5 c6"):
        with refused(1, TOO_FAR, BLOCKED):
            play(*position, f"move c2 {path}")
    with refused(1, BLOCKED):
        play("c2 Rahlee, c3 Wall", "d3 Defender", "move c2 c3 c4")


def test_riposte_wounds_an_adjacent_attacker_if_the_fencer_survives(play):
    assert play("c3 Fencer", "c4 Anica").horde == "c4 Anica 1"
    assert play("c3 Fencer", "c4 Anica", attack=[3]).horde == "c4 Anica"
    assert play("c3 Fencer", "c4 Cultist", ability=[6]).magic == ["Cultist"]
    assert play("c3 Fencer", "c5 Skeletal Archer", knobs=STILL).horde == "c5 Skeletal Archer"
    assert play("c3 Fencer, c4 Archer", "", "attack c4 c3").magic == ["Archer"]
    assert play("c3 Archer", "c4 Fencer", "attack c3 c4").horde_magic == ["Archer"]


def test_hellfire_wounds_the_beast_and_every_adjacent_unit(play):
    position = ("b3 Prince Elien, c2 Wall, c3 Fire Beast", "c4 Cultist, d3 Anica, d4 Dragos")
    result = play(*position, "use c3", ability=[6], knobs=STILL)
    assert result.mine == "b3 Prince Elien 1, c2 Wall, c3 Fire Beast 1"
    assert (result.horde, result.magic) == ("d3 Anica 1, d4 Dragos", ["Cultist"])
    assert play("c3 Fire Beast 2", "", "use c3").magic == ["Fire Beast"]
    with refused(2, NOT_OFFERED):
        play(*position, "use c3", "attack c3 d3")
