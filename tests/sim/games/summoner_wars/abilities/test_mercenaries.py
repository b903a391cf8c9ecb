"""Rallul, his events and the mercenary commons."""

from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

MAGIC = ["Magic"]


@pytest.fixture
def play(play):
    return partial(play, faction="Mercenaries", knobs=STILL)


@pytest.mark.parametrize(("wounds", "cards"), [(2, 2), (2, 1), (1, 1)])
def test_draw_power_draws_up_to_the_wounds_put_on_a_wall(play, wounds, cards):
    actions = ("use c3", f"choose {wounds} c5", f"choose {cards}", "move c3 c4", "attack c4 c5")
    result = play("c3 Rallul", "c5 Wall", *actions, hand=["Etch"] * 5, draw_pile=["Rogue"] * 3)
    assert (result.horde, len(result.hand)) == (f"c5 Wall {wounds}", 5 + cards)


def test_draw_power_works_once_a_turn_and_may_draw_nothing(play):
    position = ("c3 Rallul, c4 Wall", "", "attack c3 c4", "use c3", "choose 2 c4")
    assert play(*position).at("c4")["wounds"] == 2
    assert play(*position, "pass", draw_pile=["Rogue"]).hand == []
    with refused(4, NOT_OFFERED):
        play(*position, "use c3")
    with refused(3, WRONG_TARGET):
        play(*position[:2], "use c3", "choose 1 c4", "choose 2", draw_pile=["Rogue"] * 3)


def test_draw_power_serves_before_summoning(play):
    actions = ("use c3", "choose 1 c4", "choose 1", "summon Apprentice Mage c5")
    result = play("c3 Rallul, c4 Wall", "", *actions, draw_pile=["Apprentice Mage"])
    assert result.mine == "c3 Rallul, c4 Wall 1, c5 Apprentice Mage"


@pytest.mark.parametrize("horde", ["c6 Wall", "d4 Wall", "c4 Reaper, c5 Wall"])
def test_draw_power_needs_a_wall_within_two_in_a_clear_line(play, horde):
    with refused(1, NOT_OFFERED):
        play("c3 Rallul", horde, "use c3")


@pytest.mark.parametrize(("option", "square", "wounds"), [(1, "c4", 2), (2, "c6", 1)])
def test_magic_shot_buys_a_die_or_range(play, option, square, wounds):
    actions = ("use c3", f"choose {option}", f"attack c3 {square}")
    result = play("c3 Apprentice Mage", f"{square} Wall", *actions, magic=MAGIC * 2, attack=[3] * 3)
    assert (result.horde, result.magic) == (f"{square} Wall {wounds}", MAGIC)


def test_magic_shot_needs_a_magic_and_is_for_one_attack(play):
    position = ("c3 Apprentice Mage", "c4 Wall, e3 Wall")
    with refused(1, NOT_OFFERED):
        play(*position, "use c3")
    with refused(3, WRONG_TARGET):
        play(*position, "use c3", "choose 1", "attack c3 e3", magic=MAGIC)
    actions = ("use c3", "choose 1", "attack c3 c4", "attack c3 c4")
    with refused(4, NOT_OFFERED):
        play(*position, *actions, magic=MAGIC)
    assert play(*position, *actions, magic=MAGIC, attack=[3] * 4, turns=2).at("c4")["wounds"] == 3


def test_siphon_takes_one_magic_in_place_of_the_move(play):
    position = ("c3 Rune Mage", "c4 Wall, d3 Wall", "use Siphon c3")
    result = play(*position, "attack c3 c4", horde_magic=["Rogue", "Etch"], attack=[3])
    assert (result.magic, result.horde_magic) == (["Rogue"], ["Etch"])
    assert result.at("c4")["wounds"] == 1
    for second in ("move c3 c2", "use Siphon c3"):
        with refused(2, NOT_OFFERED):
            play(*position, second, horde_magic=["Rogue", "Etch"])


@pytest.mark.parametrize("mine", ["c3 Rune Mage, c4 Wall", "a1 Rune Mage"])
def test_siphon_needs_an_opponents_wall(play, mine):
    with refused(1, NOT_OFFERED):
        play(mine, "e3 Wall", "use Rune Mage", horde_magic=["Rogue"])


def test_slow_forfeits_the_attack_after_two_spaces(play):
    result = play("c3 Stone Golem", "c5 Wall", "move c3 c4", "attack c4 c5", attack=[3, 3])
    assert result.horde == "c5 Wall 2"
    with refused(2, NOT_OFFERED):
        play("c2 Stone Golem", "c5 Wall", "move c2 c3 c4", "attack c4 c5")
    for square, dice in (("c5", 2), ("c6", 0)):
        assert len(play("c3 Etch", f"{square} Stone Golem", knobs={}).rolled) == dice


def test_slow_ignores_a_move_outside_the_movement_phase(play):
    actions = ("attack c2 c3", "use c2", "move c3 c4 c5", "attack c5 c6")
    assert (
        play("c2 Urick, c3 Stone Golem", "c6 Wall", *actions, attack=[3, 1, 3]).horde == "c6 Wall 1"
    )


def test_leap_crosses_units_in_a_straight_line(play):
    assert play("c2 Bounder, c3 Etch", "c4 Reaper", "move c2 c3 c4 c5").mine.endswith("c5 Bounder")
    assert play("c2 Bounder", "", "move c2 c3 d3").mine == "d3 Bounder"
    for horde, path in (
        ("c3 Wall", "c3 c4"),
        ("c3 Reaper", "c3 d3"),
        ("c3 Reaper", "c3"),
        ("", "c3 c4 d4"),
        ("", "c3 c4 c5 c6"),
    ):
        with refused(1, TOO_FAR, BLOCKED):
            play("c2 Bounder", horde, f"move c2 {path}")


def test_swift_moves_three(play):
    assert play("c2 Bow Grounder", "", "move c2 c3 c4 d4").mine == "d4 Bow Grounder"
    with refused(1, TOO_FAR):
        play("c2 Bow Grounder", "", "move c2 c3 c4 c5 c6")


@pytest.mark.parametrize(("face", "horde"), [(3, "c4 Anica"), (4, "c4 Anica 1")])
def test_dark_pact_may_wound_a_neighbour_before_the_move(play, face, horde):
    actions = ("move c3 c2", "use c3", "move c3 c2")
    result = play("c3 Demon Hand", "c4 Anica", *actions, ability=[face])
    assert (result.mine, result.horde) == ("c2 Demon Hand", horde)
    assert play("c3 Demon Hand", "c4 Anica", actions[0], ability=[face]).rolled == []


def test_dark_pact_comes_before_a_granted_move_too(play):
    actions = ("attack c2 c3", "use c2", "move c3 c4", "use c3 d3", "move c3 c4")
    result = play("c2 Urick, c3 Demon Hand", "d3 Anica", *actions, attack=[3], ability=[4])
    assert (result.mine, result.horde) == ("c2 Urick, c4 Demon Hand 1", "d3 Anica 1")


def test_dark_pact_wounds_the_summoner_when_it_is_destroyed(play):
    mine = "a1 Rallul, c3 Demon Hand 2"
    assert play(mine, "c4 Anica", attack=[3]).mine == "a1 Rallul 1"
    assert play(mine, "", "play Burn c3", hand=["Burn"]).mine == "a1 Rallul 1"
    assert play(mine, "c5 Skhull", "move c3 c4", ability=[5]).mine == "a1 Rallul"
    assert play("a1 Rallul", "c3 Demon Hand 2", "play Burn c3", hand=["Burn"]).mine == "a1 Rallul"


def test_mental_clarity_sorts_three_cards_in_place_of_the_attack(play):
    pile = ["Etch", "Rogue", "Vermin", "Mundol"]
    position = ("c3 Owl Familiar", "c4 Wall", "use c3")
    result = play(*position, "choose Rogue", "pass", "choose Etch", draw_pile=pile)
    assert result.draw_pile == ["Vermin", "Etch", "Mundol", "Rogue"]
    assert play(*position, draw_pile=["Etch"]).draw_pile == ["Etch"]
    for action in ("choose Mundol", "attack c3 c4"):
        with refused(2, NOT_OFFERED, WRONG_TARGET):
            play(*position, action, draw_pile=pile)


@pytest.mark.parametrize(
    ("target", "wounds"), [("c4 Anica", 3), ("d5 Anica", 1), ("c6 Anica", 1), ("c4 Wall", 1)]
)
def test_lesser_backstab_adds_two_dice_from_behind(play, target, wounds):
    result = play("c5 Rogue", target, f"attack c5 {target[:2]}", attack=[3] * 4)
    assert result.horde == f"{target} {wounds}"


def test_lesser_backstab_needs_an_enemy_and_turns_with_the_side(play):
    assert len(play("c5 Rogue, c4 Etch", "", "attack c5 c4").rolled) == 1
    assert len(play("c5 Etch", "c4 Rogue").rolled) == 3
    assert len(play("c3 Etch", "c4 Rogue").rolled) == 1


@pytest.mark.parametrize(("target", "wounds"), [("c4 Anica", 2), ("c4 Wall", 2), ("d4 Anica", 1)])
def test_reach_adds_a_die_or_strikes_diagonally(play, target, wounds):
    result = play("c3 Spear Grounder", target, f"attack c3 {target[:2]}", attack=[3] * 3)
    assert result.horde == f"{target} {wounds}"


@pytest.mark.parametrize("target", ["d4 Wall", "e5 Anica", "c5 Anica"])
def test_reach_goes_one_diagonal_step_and_to_units_only(play, target):
    with refused(1, NOT_OFFERED):
        play("c3 Spear Grounder", target, f"attack c3 {target[:2]}")


def test_stolen_armor_wounds_its_wall_even_when_free(play):
    summon = partial(play, hand=["Stonecloak"], magic=MAGIC)
    assert summon("c3 Wall", "", "summon Stonecloak c4").mine == "c3 Wall 3, c4 Stonecloak"
    result = summon("c3 Wall 6", "", "summon Stonecloak c4")
    assert (result.mine, result.magic) == ("c4 Stonecloak", ["Wall"])
    actions = ("play Reinforcements", "summon Stonecloak c4")
    result = play(
        "c3 Wall", "c8 Anica", *actions, hand=["Guild Dwarves/Reinforcements", "Stonecloak"]
    )
    assert result.mine == "c3 Wall 3, c4 Stonecloak"


@pytest.mark.parametrize("square", ["c4", "a1", "e5"])
def test_stolen_armor_needs_a_friendly_wall_with_three_life(play, square):
    with refused(1, NOT_OFFERED):
        play(
            "c3 Wall 7", "e6 Wall", f"summon Stonecloak {square}", hand=["Stonecloak"], magic=MAGIC
        )


def test_tough_needs_fours_of_an_opponents_roll(play):
    assert play("c3 Sword Grounder", "c4 Anica", attack=[3, 4]).mine == "c3 Sword Grounder 1"
    assert play("c3 Sword Grounder", "c4 Saella").mine == ""
    result = play("c3 Sword Grounder, c2 Rogue", "", "attack c2 c3", attack=[3])
    assert result.at("c3")["wounds"] == 1


def test_blink_takes_two_steps_any_way_and_through_any_card(play):
    position = ("c3 Time Mage", "d4 Wall, c4 Reaper")
    for path in ("d4 e5", "c4 b5", "b2"):
        assert play(*position, f"move c3 {path}").mine == f"{path[-2:]} Time Mage"
    for path in ("d4", "d4 e5 f6"):
        with refused(1, TOO_FAR, BLOCKED):
            play(*position, f"move c3 {path}")


@pytest.mark.parametrize("carrier", ["Vermin", "Khan Queso"])
def test_plague_rolls_for_each_adjacent_unit_after_a_move(play, carrier):
    position = (f"c2 {carrier}, b3 Rallul, d3 Wall", "c4 Reaper, d4 Dragos", "move c2 c3")
    result = play(*position, ability=[5, 5, 5])
    assert (result.mine, result.horde) == (
        f"b3 Rallul 1, c3 {carrier}, d3 Wall",
        "c4 Reaper 1, d4 Dragos",
    )
    for faces, total in (([4, 4], 0), ([4, 6], 1)):
        assert sum(card["wounds"] for card in play(*position, ability=faces).board) == total
    assert play(f"c3 {carrier}", "c4 Phantom", "move c3", ability=[5]).magic == ["Phantom"]
    with refused(1, NOT_OFFERED):
        play(f"c3 {carrier}", "c4 Defender", "move c3")


def test_plague_follows_a_granted_move(play):
    actions = ("attack c2 c3", "use c2", "move c3 c4")
    result = play("c2 Urick, c3 Khan Queso", "c5 Anica", *actions, attack=[3], ability=[5])
    assert result.horde == "c5 Anica 1"


def test_plague_follows_the_hordes_steps_but_not_a_barred_one(play):
    assert play("c3 Etch", "c6 Vermin", ability=[5, 5], knobs={}).mine == "c3 Etch 1"
    assert play("c3 Etch", "c4 Vermin", ability=[5, 5], knobs={}).mine == "c3 Etch"


@pytest.mark.parametrize("cards", [[], ["Etch", "Rogue"]])
def test_magic_pulse_adds_a_die_for_each_card_made_magic_this_turn(play, cards):
    actions = ("play Magic Pulse", *(f"choose {card}" for card in cards), *["attack c3 c4"] * 2)
    hand = ["Magic Pulse", "Etch", "Rogue", "Vermin"]
    result = play("c3 Rallul", "c4 Wall", *actions, hand=hand, turns=2)
    assert (result.magic, result.discard) == (cards[::-1], ["Magic Pulse"])
    assert len(result.rolled) == 2 + len(cards) + 2


def test_wall_transference_moves_a_wall_of_ones_own_within_ones_half(play):
    position = ("c3 Wall 4", "c6 Wall", "play Wall Transference")
    assert play(*position, "choose c3 f4", hand=["Wall Transference"]).mine == "f4 Wall 4"
    for choice in ("choose c3 f5", "choose c6 f4"):
        with refused(2, WRONG_TARGET):
            play(*position, choice, hand=["Wall Transference"])


@pytest.mark.parametrize("pile", ["discard", "horde_discard"])
@pytest.mark.parametrize("card", ["Stone Golem", "Wall"])
def test_reform_stone_returns_a_golem_or_a_wall_to_ones_half(play, card, pile):
    piles = {"hand": ["Reform Stone"], pile: ["Rogue", card]}
    assert play("", "", "play Reform Stone", f"choose {card} d4", **piles).mine == f"d4 {card}"
    with refused(2, WRONG_TARGET):
        play("", "", "play Reform Stone", f"choose {card} d5", **piles)


def test_reform_stone_needs_stone_in_a_discard_pile(play):
    with refused(1, NOT_OFFERED):
        play("", "", "play Reform Stone", hand=["Reform Stone"], discard=["Rogue"], magic=["Wall"])


def test_fury_of_godshome_shifts_up_to_three_wounds_from_every_wall(play):
    position = ("c3 Wall 5", "c4 Anica, e6 Wall 2, e7 Dragos", "play Fury of Godshome")
    fury = partial(play, *position, hand=["Fury of Godshome"])
    result = fury("choose c4", "choose 3", "choose e7", "choose 2")
    assert (result.mine, result.horde) == ("c3 Wall 2", "c4 Anica 3, e6 Wall, e7 Dragos 2")
    result = fury("pass", "choose e7", "choose 1")
    assert (result.mine, result.horde) == ("c3 Wall 5", "c4 Anica, e6 Wall 1, e7 Dragos 1")


@pytest.mark.parametrize("square", ["c2", "d4"])
def test_fury_of_godshome_spares_summoners_and_the_distant(play, square):
    position = ("c3 Wall 5, c2 Rallul", "c4 Reaper, d4 Anica", "play Fury of Godshome")
    hand = ["Fury of Godshome"]
    assert play(*position, "choose c4", "choose 3", hand=hand).magic == ["Reaper"]
    with refused(2, WRONG_TARGET):
        play(*position, f"choose {square}", hand=hand)


def test_channeled_summon_summons_beside_golems_and_walls_at_cost(play):
    actions = ("summon Stone Golem c6", "summon Rogue c7", "summon Vermin e3")
    common = {"hand": ["Channeled Summon", "Stone Golem", "Rogue", "Vermin"], "magic": MAGIC * 5}
    result = play("c5 Stone Golem, e2 Wall", "", "play Channeled Summon", *actions, **common)
    assert result.mine == "c5 Stone Golem, c6 Stone Golem, c7 Rogue, e2 Wall, e3 Vermin"
    assert result.magic == MAGIC


def test_channeled_summon_is_for_ones_own_golems_in_this_phase(play):
    common = {"hand": ["Channeled Summon", "Rogue"], "magic": MAGIC}
    with refused(2, WRONG_TARGET):
        play("", "c5 Stone Golem", "play Channeled Summon", "summon Rogue c6", **common)
    actions = ("play Channeled Summon", "move c5", "summon Rogue c6")
    with refused(3, WRONG_TARGET):
        play("c5 Stone Golem", "", *actions, turns=2, **common)


def test_channeled_summon_makes_golems_walls_for_other_cards(play):
    hand = ["Channeled Summon", "Wall Transference", "Stonecloak"]
    golem = partial(play, "c5 Stone Golem", "", "play Channeled Summon", hand=hand, magic=MAGIC)
    assert golem("play Wall Transference", "choose c5 f2").mine == "f2 Stone Golem"
    assert golem("summon Stonecloak c6").mine == "c6 Stonecloak"
