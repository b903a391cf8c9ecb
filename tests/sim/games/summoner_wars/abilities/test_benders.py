from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 8


@pytest.fixture
def play(play):
    """The horde stands still unless a test passes its own `knobs`."""
    return partial(play, faction="Benders", knobs=STILL)


@pytest.mark.parametrize(("card", "cost"), [("Anica", 6), ("Reaver", 2), ("Scout", 0)])
def test_counter_summon_discards_a_unit_for_its_cost(play, card, cost):
    result = play("c2 Tacullu", f"c5 {card}", "use c2 c5", magic=["Mimic"] * 6)
    assert (result.horde, result.rolled, len(result.magic)) == ("", [], 6 - cost)
    assert result.discard == [card] + ["Mimic"] * cost


def test_counter_summon_follows_the_attacks_and_may_take_a_friend(play):
    actions = ("attack c2 c4", "use c2 b2")
    result = play("b2 Deceiver, c2 Tacullu", "c4 Phantom", *actions, attack=HITS)
    assert (result.mine, result.discard) == ("c2 Tacullu", ["Deceiver", "Phantom"])
    with refused(2, NOT_OFFERED):
        play("c2 Tacullu", "c4 Scout, d2 Scout", "use c2 c4", "use c2 d2")


@pytest.mark.parametrize(
    "horde", ["c6 Scout", "d3 Scout", "c4 Scout, c3 Wall", "c4 Anica", "c4 Ret-Talus", "c4 Wall"]
)
def test_counter_summon_needs_a_common_or_champion_in_a_clear_line_and_its_cost(play, horde):
    with refused(1, NOT_OFFERED):
        play("c2 Tacullu", horde, f"use c2 {horde[:2]}", magic=["Mimic"] * 5)


def test_mind_capture_takes_the_target_with_its_earlier_wounds(play):
    position = ("c2 Gulldune", "c4 Anica 4", "attack c2 c4")
    result = play(*position, "use c2", attack=HITS)
    assert (result.mine, result.magic) == ("c2 Gulldune, c4 Anica 4", [])
    assert play(*position, attack=HITS).magic == ["Anica"]
    result = play("c2 Gulldune", "c4 Cultist", "attack c2 c4", "use c2", attack=HITS)
    assert (result.mine, result.rolled) == ("c2 Gulldune, c4 Cultist", [3, 3])


@pytest.mark.parametrize(
    ("friend", "horde"),
    [("", "c4 Anica 3"), ("", "c4 Wall 8"), ("", "c4 Ret-Talus 4"), ("c4 Breaker", "")],
)
def test_mind_capture_needs_a_lethal_attack_on_an_enemy_common_or_champion(play, friend, horde):
    with refused(2, NOT_OFFERED):
        play(f"c2 Gulldune, {friend}", horde, "attack c2 c4", "use c2", attack=HITS)


def test_the_hordes_gulldune_captures_nothing(play):
    assert play("c2 Breaker", "c4 Gulldune", attack=HITS).horde_magic == ["Breaker"]


def test_cover_comes_before_mind_capture(play):
    position = ("c2 Gulldune", "c4 Phantom, d4 The Admiral", "attack c2 c4", "use d4")
    assert play(*position, attack=[3, 3], opponent=True).horde == "c4 Phantom, d4 The Admiral 2"


@pytest.mark.parametrize(("option", "pile"), [(1, "draw_pile"), (2, "horde_pile")])
def test_glimpse_the_future_sends_two_of_four_to_the_bottom(play, option, pile):
    cards = ["Anica", "Dragos", "Reaper", "Reaver", "Skhull"]
    actions = ("move c2", "use c2", f"choose {option}", "choose Anica", "choose Reaper")
    common = {pile: cards, "knobs": {"horde.wave": 0}}
    tops = set()
    for kept in ("Dragos", "Reaver"):
        after = getattr(play("c2 Kalal", "", *actions, f"choose {kept}", **common), pile)
        assert (set(after[:2]), after[2]) == ({"Dragos", "Reaver"}, "Skhull")
        assert set(after[3:]) == {"Anica", "Reaper"}
        tops.add(after[0])
    assert len(tops) == 2
    with refused(4, WRONG_TARGET):
        play("c2 Kalal", "", *actions[:3], "choose Skhull", **common)


def test_glimpse_the_future_follows_any_move_by_her_controller_once_a_turn(play):
    position, pile = ("c2 Kalal, d2 Controller", "d4 Anica"), ["Mimic"]
    blast = ("attack d2 d4", "use d2", "move c2 c3", "use c3", "choose 1")
    assert "Glimpse the Future" in play(*position, *blast, draw_pile=pile).text
    with refused(7, NOT_OFFERED):
        play(*position, "move c2", "use c2", "choose 1", *blast, draw_pile=pile)
    with refused(1, NOT_OFFERED):
        play(*position, "use c2", draw_pile=pile)
    with refused(4, NOT_OFFERED):
        play("d2 Controller", "c2 Kalal, d4 Anica", *blast, draw_pile=pile, opponent=True)


def test_telepathic_command_gives_a_common_one_attack_more(play):
    actions = ("attack c4 c5", "use c1", "attack c4 c5")
    knobs = STILL | {"attacks_per_turn": 1}
    result = play("c1 Sorgwen, c4 Parasite", "c5 Anica", *actions, attack=[3, 3], knobs=knobs)
    assert result.horde == "c5 Anica 2"
    for mine in ("b1 Sorgwen, c4 Parasite", "c1 Sorgwen, c4 Kalal"):
        with refused(2, NOT_OFFERED):
            play(mine, "c5 Anica", actions[0], f"use {mine[:2]}", actions[2])


def test_levitate_lifts_gwalark_and_the_friends_that_start_within_two(play):
    assert play("c2 Gwalark", "c3 Anica", "move c2 c3 c4").mine == "c4 Gwalark"
    assert (
        play("a2 Gwalark, c2 Tacullu, c3 Wall", "", "move c2 c3 c4").at("c4")["card"] == "Tacullu"
    )
    for mine, path in [
        ("a1 Gwalark, c2 Breaker", "c2 c3 c4"),
        ("c2 Gwalark", "c2 c3"),
        ("c2 Gwalark", "c2 c3 c4 c5"),
    ]:
        with refused(1, TOO_FAR, BLOCKED):
            play(mine, "c3 Anica", f"move {path}")
    with refused(1, BLOCKED):
        play("c2 Breaker", "c3 Gwalark", "move c2 c3 c4")


def test_levitate_lasts_for_the_whole_move(play):
    """Fear stops the move for a roll on c3, out of Gwalark's reach."""
    result = play("a2 Gwalark, c2 Swordsman, c4 Wall", "d3 Skhull", "move c2 c3 c4 c5")
    assert result.at("c5")["card"] == "Swordsman"


TWINS = pytest.mark.parametrize(("one", "twin"), [("Kalu", "Talu"), ("Talu", "Kalu")])


@TWINS
@pytest.mark.parametrize("in_hand", [True, False])
def test_mind_link_fetches_the_twin_for_nothing(play, one, twin, in_hand):
    piles = {"hand": [one, twin]} if in_hand else {"hand": [one], "draw_pile": [twin]}
    actions, magic = (f"summon {one} a1", "use a1"), ["Mimic"] * 7
    result = play("", "", *actions, f"choose {twin} a2", magic=magic, **piles)
    assert (result.mine, result.magic) == (f"a1 {one}, a2 {twin}", ["Mimic"])
    with refused(3, WRONG_TARGET):
        play("", "", *actions, f"choose {twin} b2", magic=magic, **piles)


@TWINS
def test_mind_link_copies_the_wounds_of_an_attack_on_a_twin_of_the_same_side(play, one, twin):
    mine = f"c3 {one}, f1 {twin}"
    assert play(mine, "c4 Anica", attack=[3, 3]).mine == f"c3 {one} 2, f1 {twin} 2"
    assert play(mine, "", "play Burn c3", hand=["Burn"]).mine == f"c3 {one} 1, f1 {twin}"
    assert play(f"c3 {one}", f"c4 Anica, f8 {twin}", attack=[3, 3]).at("f8")["wounds"] == 0
    assert play(f"c3 {one} 5, f1 {twin}", "c4 Anica", attack=[3, 3]).mine == f"f1 {twin} 2"
    result = play("c3 Parasite", f"c4 {one}, f8 {twin}", "attack c3 c4", attack=[3])
    assert result.horde == f"c4 {one} 1, f8 {twin} 1"


@TWINS
def test_a_twin_killed_by_mind_link_is_his_own_sides_magic(play, one, twin):
    result = play(f"c3 {one}, f1 {twin} 5", "c4 Dragos 2", attack=[3, 1])
    assert (result.magic, result.horde_magic, result.horde) == ([twin], [], "c4 Dragos 2")


def test_an_attack_on_both_twins_is_copied_both_ways(play):
    result = play("c2 Violet", "c3 Kalu, c4 Talu", "attack c2 c4", attack=[3, 1])
    assert result.horde == "c3 Kalu 2, c4 Talu 2"


BREAK = ("c2 Breaker", "c4 Anica", "attack c2 c4", "use c2")
PILE = {"horde_pile": ["Reaper", "Skhull"], "knobs": STILL | {"horde.wave": 0}}


def test_memory_break_leaves_or_discards_the_top_card_and_the_horde_never_pays(play):
    assert play(*BREAK, "pass", **PILE).horde_pile == ["Reaper", "Skhull"]
    result = play(*BREAK, "choose Reaper", horde_magic=["Mimic"], **PILE)
    assert (result.horde_pile, result.discard) == (["Skhull"], ["Reaper"])
    assert result.horde_magic == ["Mimic"]


def test_an_opponent_may_pay_one_against_memory_break(play):
    common = {"horde_magic": ["Mimic"], "opponent": True, **PILE}
    result = play(*BREAK, "choose Reaper", "choose yes", **common)
    assert (result.horde_pile, result.horde_discard) == (["Skhull", "Reaper"], ["Mimic"])
    assert play(*BREAK, "choose Reaper", "pass", **common).discard == ["Reaper"]


def test_memory_break_needs_an_attack_on_an_enemy_unit_dead_or_alive(play):
    result = play("c2 Breaker", "c4 Phantom", *BREAK[2:], "choose Reaper", attack=[3], **PILE)
    assert (result.magic, result.discard) == (["Phantom"], ["Reaper"])
    for mine, horde in [("c2 Breaker", "c4 Wall"), ("c2 Breaker, c4 Kalal", "")]:
        with refused(2, NOT_OFFERED):
            play(mine, horde, *BREAK[2:], **PILE)


def test_telekinetic_blast_moves_a_unit_within_two_by_one(play):
    position = ("b2 Tacullu, c2 Controller", "c4 Anica, c5 Dragos, d3 Controller, d2 Wall")
    actions = ("attack c2 d2", "use c2")
    assert play(*position, *actions, "move c4 b4").at("b4")["card"] == "Anica"
    assert play(*position, *actions, "move b2 b1").at("b1")["card"] == "Tacullu"
    for path in ("c4 b4 a4", "c5 c6", "d3 d4", "c2 c1", "d2 e2"):
        with refused(3, NOT_OFFERED, TOO_FAR):
            play(*position, *actions, f"move {path}")


def test_stun_holds_the_commons_that_start_a_turn_beside_a_deceiver(play):
    result = play("c4 Deceiver", "c3 Phantom, c5 Cultist, d5 Reaper", attack=HITS, knobs={})
    assert (result.horde, result.horde_magic) == ("c3 Phantom, c5 Cultist, d4 Reaper", [])
    assert result.rolled == [3]
    assert play("c4 Deceiver", "c5 Anica", attack=HITS).mine == ""


@pytest.mark.parametrize("action", ["move c3 c2", "attack c3 d3"])
def test_stun_outlasts_the_deceiver_but_not_the_turn(play, action):
    position = ("c3 Breaker", "c4 Deceiver, d3 Wall", "play Burn c4", action)
    with refused(2, NOT_OFFERED):
        play(*position, hand=["Burn"])
    assert play(*position, hand=["Burn"], turns=2).magic == ["Deceiver"]


def test_a_stunned_phantom_tries_no_possess(play):
    assert play("c4 Deceiver", "c5 Phantom", ability=[6], knobs={}).mine == "c4 Deceiver"


def test_stun_spares_late_arrivals_friends_and_what_replaces_an_attack(play):
    actions = ("move c2 c3", "attack c3 c4")
    assert play("c2 Breaker", "c4 Deceiver", *actions, attack=[3]).magic == ["Deceiver"]
    assert play("c2 Breaker, d2 Deceiver", "", actions[0]).at("c3")["card"] == "Breaker"
    assert play("c3 Fire Beast", "c4 Deceiver", "use c3").magic == ["Deceiver"]


def test_the_mind_witch_has_an_enemys_ability_for_the_turn(play):
    position = ("c2 Mind Witch", "c5 Swordsman")
    assert play(*position, "use c2 c5", "move c2 d2 e2 f2").mine == "f2 Mind Witch"
    with refused(3, TOO_FAR):
        play(*position, "use c2 c5", "move c2 d2 e2 f2", "move f2 f3 f4 f5", turns=2)
    for mine, horde in [("", "c6 Swordsman"), ("c4 Swordsman", ""), ("", "c4 Wall")]:
        with refused(1, NOT_OFFERED):
            play(f"c2 Mind Witch, {mine}", horde, f"use c2 {(mine or horde)[:2]}")


def test_the_mind_witch_has_the_enemys_name_too(play):
    position = ("b2 Controller, c2 Mind Witch", "c4 Controller, b4 Anica")
    blast = ("attack b2 b4", "use b2", "move c2 c1")
    assert play(*position, *blast).at("c1")["card"] == "Mind Witch"
    with refused(4, NOT_OFFERED):
        play(*position, "use c2 c4", *blast)


def test_the_mind_witch_misses_the_start_of_the_turn(play):
    actions = ("use c2 c4", "move c2 c3", "attack c3 c4")
    assert play("c2 Mind Witch", "c4 Selundar", *actions, attack=HITS).horde == "c4 Selundar 2"


def test_cards_beneath_the_mind_witch_count_only_while_she_copies_their_ability(play):
    position = ("c2 Mind Witch", "c4 Anica, d4 Reaper")
    common = {"extras": {"c2": {"under": ["Phantom"]}}, "attack": [3] * 3}
    assert play(*position, "use c2 d4", "attack c2 c4", **common).at("c4")["wounds"] == 3
    assert play(*position, "attack c2 c4", **common).at("c4")["wounds"] == 2
    result = play("c2 Mind Witch", "c4 Reaper 2", "use c2 c4", "attack c2 c4", attack=[3])
    assert (result.at("c2")["under"], result.magic) == (["Reaper"], [])
    result = play("c2 Mind Witch", "c3 Dragos", **common)
    assert sorted(result.horde_magic) == ["Mind Witch", "Phantom"]


def test_life_drain_heals_the_parasite_when_it_destroys_a_unit(play):
    actions = ("attack c3 c4", "use c3")
    result = play("c3 Parasite 1", "c4 Phantom", *actions, attack=[3])
    assert (result.mine, result.magic) == ("c3 Parasite", ["Phantom"])
    assert play("c3 Parasite 1, c4 Breaker", "", *actions, attack=[3]).mine == "c3 Parasite"
    for horde in ("c4 Wall 8", "c4 Anica"):
        with refused(2, NOT_OFFERED):
            play("c3 Parasite 1", horde, *actions, attack=[3])


def test_mind_control_buys_a_common_in_the_players_half(play):
    common = {"hand": ["Mind Control"], "magic": ["Mimic"] * 2}
    result = play("", "c4 Reaper 1", "play Mind Control c4", "move c4 c5", turns=2, **common)
    assert (result.mine, result.magic) == ("c5 Reaper 1", [])
    assert play("", "c4 Scout", "play Mind Control c4", hand=["Mind Control"]).mine == "c4 Scout"
    for horde, magic in [("c5 Reaper", 6), ("c4 Anica", 6), ("c4 Reaper", 1)]:
        with refused(1, NOT_OFFERED):
            play(
                "", horde, f"play Mind Control {horde[:2]}", **common | {"magic": ["Mimic"] * magic}
            )


def test_a_stunned_unit_stays_stunned_under_mind_control(play):
    with refused(2, NOT_OFFERED):
        play("c3 Deceiver", "c4 Scout", "play Mind Control c4", "move c4 c5", hand=["Mind Control"])


def test_mimic_takes_an_event_but_no_wall_from_the_opponents_hand(play):
    theirs = ["Burn", "Wall", "Ice Wall", "Reaper"]
    common = {"hand": ["Mimic"], "horde_hand": theirs, "opponent": True}
    result = play("", "c5 Anica", "play Mimic", "choose Burn", "play Burn c5", **common)
    assert (result.horde, result.horde_hand) == ("c5 Anica 1", theirs[1:])
    assert result.discard == ["Burn", "Mimic"]
    assert play("", "", "play Mimic", "choose Burn", "build Burn", **common).magic == ["Burn"]
    assert play("", "", "play Mimic", "pass", **common).horde_hand == theirs
    for card in theirs[1:]:
        with refused(2, WRONG_TARGET):
            play("", "", "play Mimic", f"choose {card}", **common)


def test_a_stolen_vine_growth_makes_no_vine_wall(play):
    common = {"hand": ["Mimic"], "horde_hand": ["Vine Growth"], "opponent": True}
    actions = ("play Mimic", "choose Vine Growth", "play Vine Growth c4")
    with refused(3, NOT_OFFERED):
        play("c2 Tacullu, c3 Wall", "", *actions, **common)


def test_magic_drain_takes_up_to_two_when_outnumbered(play):
    common = {"hand": ["Magic Drain"], "horde_magic": ["Breaker", "Kalal", "Mimic"]}
    position = ("c1 Tacullu, c3 Wall", "a8 Anica, f8 Dragos", "play Magic Drain")
    assert play(*position, "choose 2", **common).magic == ["Kalal", "Breaker"]
    with refused(2, WRONG_TARGET):
        play(*position, "choose 3", **common)
    with refused(1, NOT_OFFERED):
        play("c1 Tacullu", "a8 Anica, f8 Wall", "play Magic Drain", **common)


def test_a_hero_is_born_fetches_a_champion(play):
    common = {"hand": ["A Hero Is Born"], "draw_pile": ["Breaker", "Kalal", "Sorgwen"]}
    assert play("", "", "play A Hero Is Born", "choose Sorgwen", **common).hand == ["Sorgwen"]
    with refused(2, WRONG_TARGET):
        play("", "", "play A Hero Is Born", "choose Breaker", **common)
