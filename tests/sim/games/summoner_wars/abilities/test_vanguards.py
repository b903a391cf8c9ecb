from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 12
SURGE = "Summoning Surge"


@pytest.fixture
def play(play):
    return partial(play, faction="Vanguards", knobs=STILL)


def test_greater_healing_heals_two_on_an_adjacent_unit_for_one_magic(play):
    position = ("c3 Sera Eldwyn 2, c2 Archangel 3, b3 Wall 2, e3 Priest 1", "c4 Reaper 2")
    heal = partial(play, *position, magic=["Priest"] * 2)
    result = heal("use c3 c2")
    assert (result.at("c2")["wounds"], result.magic) == (1, ["Priest"])
    assert heal("use c3 c4").horde == "c4 Reaper"
    for square in ("c3", "b3", "e3"):
        with refused(1, WRONG_TARGET):
            heal(f"use c3 {square}")
    for second in ("use c3 c2", "attack c3 c4"):
        with refused(2, NOT_OFFERED):
            heal("use c3 c2", second)
    with refused(1, NOT_OFFERED):
        heal("use c3 c2", magic=[])


@pytest.mark.parametrize(
    ("unit", "path"), [("Archangel", "c3 c4 c5"), ("Angel", "c3 b3"), ("Angel", "d2 e2")]
)
def test_flight_passes_any_card_and_ends_on_an_empty_space(play, unit, path):
    fly = partial(play, f"c2 {unit}, c3 Wall", "c4 Anica, d2 Reaper")
    assert fly(f"move c2 {path}").at(path[-2:])["card"] == unit
    for other in (path[:-3], f"{path} {path[-2]}{int(path[-1]) + 1}"):
        with refused(1, TOO_FAR, BLOCKED):
            fly(f"move c2 {other}")


def test_flight_gives_no_escape_from_engage(play):
    for horde in ("b2 Defender", "b3 Defender"):
        with refused(1, NOT_OFFERED, BLOCKED):
            play("c2 Angel, c3 Wall", horde, "move c2 c3 c4")


def test_greater_flight_passes_on_a_granted_move_but_adds_no_space(play):
    actions = ("play Chant of Haste", "choose 1")
    haste = partial(play, "c2 Archangel, c3 Wall", "", *actions, hand=["Chant of Haste"])
    assert haste("move c2 c3 c4", "move c4 c5").mine == "c3 Wall, c5 Archangel"
    with refused(3, TOO_FAR):
        haste("move c2 c3 c4 c5")


@pytest.mark.parametrize(
    ("coleen", "unit", "wounds"),
    [("b2", "Brute", 1), ("b1", "Brute", 2), ("b2", "Archangel", 2), ("b2", "Sera Eldwyn", 2)],
)
def test_shield_of_light_makes_commons_within_two_need_fours(play, coleen, unit, wounds):
    result = play(f"{coleen} Coleen Brighton, c3 {unit}", "c4 Anica", attack=[3, 4])
    assert result.at("c3")["wounds"] == wounds


def test_shield_of_light_covers_only_her_sides_commons_from_the_opponents_rolls(play):
    mine = "c2 Coleen Brighton, c3 Priest"
    assert play(mine, "c4 Guardian").at("c3")["wounds"] == 1
    assert play(mine, "", "attack c2 c3", attack=[3]).at("c3")["wounds"] == 1
    assert play(mine, "d2 Reaper", "attack c2 d2", attack=[3]).horde == "d2 Reaper 1"
    assert play(mine, "c5 Tundra Orcs/Shaman", attack=[3, 6]).at("c3")["wounds"] == 1


def test_heavens_rain_wounds_every_enemy_unit_within_two_on_three(play):
    horde = "b4 Reaper 2, c5 Ret-Talus, d3 Wall, d5 Anica, e3 Javelineer"
    rain = partial(play, "c3 Jacob Eldwyn, c4 Priest", horde, "use c3")
    result = rain(ability=[3])
    assert result.horde == "c5 Ret-Talus 1, d3 Wall, d5 Anica, e3 Javelineer 1"
    assert (result.mine, result.magic) == ("c3 Jacob Eldwyn, c4 Priest", ["Reaper"])
    assert rain(ability=[2]).horde == horde
    with refused(2, NOT_OFFERED):
        rain("attack c3 d3")


@pytest.mark.parametrize(("wounds", "dice"), [(3, 2), (4, 4), (7, 4)])
def test_transformation_gives_four_dice_from_four_wounds(play, wounds, dice):
    result = play(f"c3 Kalon Lightbringer {wounds}", "c4 Wall", "attack c3 c4", attack=HITS)
    assert result.horde == f"c4 Wall {dice}"


def test_transformation_ends_when_he_is_healed(play):
    position = ("c3 Kalon Lightbringer 4, c2 Sera Eldwyn", "c4 Wall", "use c2 c3", "attack c3 c4")
    assert play(*position, attack=HITS, magic=["Priest"]).horde == "c4 Wall 2"


@pytest.mark.parametrize(("magic", "dice"), [(1, 0), (2, 1), (5, 2), (8, 4), (11, 4)])
def test_blade_of_light_gives_a_die_for_two_magic_up_to_four(play, magic, dice):
    piles = {"magic": ["Priest"] * magic, "horde_magic": ["Reaper"] * 4}
    result = play("c3 Leah Goodwin", "c4 Wall", "attack c3 c4", attack=HITS, **piles)
    assert (result.at("c4")["wounds"], len(result.magic)) == (dice, magic)


def test_arrow_of_light_makes_the_victims_controller_discard(play):
    hands = {"hand": ["Priest", "Angel"], "horde_hand": ["Cultist", "Phantom"]}
    shoot = partial(play, attack=[3], opponent=True, **hands)
    raechel, shot = "c3 Raechel Loveguard", "attack c3 c5"
    result = shoot(raechel, "c5 Reaper 2", shot, "choose Phantom")
    assert (result.horde_discard, result.discard) == (["Phantom"], [])
    result = shoot(f"{raechel}, c5 Priest 1", "", shot, "choose Angel")
    assert (result.horde_discard, result.discard) == ([], ["Angel"])
    assert len(shoot(raechel, "c5 Reaper 2", shot).horde_discard) == 1
    for target in ("Reaper", "Wall 8"):
        assert shoot(raechel, f"c5 {target}", shot).horde_discard == []
    result = play(raechel, "c5 Reaper 2", shot, attack=[3], hand=["Priest"])
    assert (result.magic, result.hand, result.horde_discard) == (["Reaper"], ["Priest"], [])


@pytest.mark.parametrize("attacker", ["Reaper", "Skeletal Archer"])
@pytest.mark.parametrize(("square", "victim"), [("c5", "c5"), ("c6", "c3")])
def test_protector_draws_the_attacks_of_adjacent_enemies(play, attacker, square, victim):
    result = play(f"c3 Sera Eldwyn, {square} Guardian Knight", f"c4 {attacker}", attack=[3])
    assert [entry["square"] for entry in result.board if entry["wounds"]] == [victim]


def test_protector_allows_any_knight_area_attacks_other_abilities_and_leaving(play):
    horde = "b3 Guardian Knight, c4 Anica, c6 Dragos, f3 Guardian Knight"
    with refused(1, WRONG_TARGET):
        play("c3 Jacob Eldwyn", horde, "attack c3 c4")
    assert play("c3 Raechel Loveguard", horde, "attack c3 f3", attack=[3]).at("f3")["wounds"] == 1
    assert play("c3 Jacob Eldwyn", horde, "use c3", ability=[3]).at("c4")["wounds"] == 1
    assert play("c3 Hydrake", horde, "use c3", attack=[3, 1, 1] * 2).at("c4")["wounds"] == 1
    result = play("c3 Priest", horde, "move c3 d3 d4", "attack d4 c4", attack=[3])
    assert result.at("c4")["wounds"] == 1


def test_healing_is_free_for_a_common_and_costs_one_for_a_champion(play):
    mine = "c3 Priest 1, c2 Sera Eldwyn 1, b3 Archangel 2, d3 Brute 2, e3 Angel 1"
    heal = partial(play, mine, "c4 Reaper 1", "use c3", magic=["Angel"])
    result = heal("choose 1", "choose d3")
    assert (result.at("d3")["wounds"], result.magic) == (1, ["Angel"])
    result = heal("choose 2", "choose b3")
    assert (result.at("b3")["wounds"], result.magic) == (1, [])
    assert heal("choose 1", "choose c4").horde == "c4 Reaper"
    for option, square in [(1, "c3"), (1, "e3"), (1, "b3"), (2, "c2")]:
        with refused(3, WRONG_TARGET):
            heal(f"choose {option}", f"choose {square}")
    with refused(2, WRONG_TARGET):
        heal("choose 2", magic=[])
    with refused(4, NOT_OFFERED):
        heal("choose 1", "choose d3", "attack c3 c4")


def test_hail_of_arrows_adds_a_die_for_each_adjacent_friendly_archer(play):
    mine = ", ".join(f"{square} Stalwart Archer" for square in ("b3", "c3", "d3", "b2"))
    position = (f"{mine}, d2 Priest", "c5 Anica, d5 Dragos, c2 Stalwart Archer")
    result = play(*position, "attack c3 c5", "attack d3 d5", attack=HITS)
    assert (result.at("c5")["wounds"], result.at("d5")["wounds"]) == (3, 2)


@pytest.mark.parametrize(
    ("unit", "copies", "dice"), [("Priest", 1, 3), ("Priest", 2, 5), ("Angel", 1, 1)]
)
def test_holy_judgment_gives_priests_two_dice_each_for_a_turn(play, unit, copies, dice):
    position = (f"c3 {unit}", "c4 Wall", *["play Holy Judgment"] * copies)
    judge = partial(play, *position, hand=["Holy Judgment"] * 2 + ["Angel"], attack=HITS)
    assert judge("attack c3 c4").horde == f"c4 Wall {dice}"
    assert judge("build Angel", "attack c3 c4", turns=2).horde == "c4 Wall 1"


def test_divine_strength_may_heal_one_wound_on_each_own_common(play):
    mine = "a1 Sera Eldwyn 1, b1 Archangel 1, c1 Brute 2, d1 Priest 1, e1 Angel 1"
    heal = partial(play, mine, "f8 Reaper 1", "play Divine Strength", hand=["Divine Strength"])
    assert heal("choose c1", "choose d1", "choose e1").mine.endswith("Brute 1, d1 Priest, e1 Angel")
    assert heal("choose d1").mine.endswith("Brute 2, d1 Priest, e1 Angel 1")
    for square in ("a1", "b1", "c1", "f8"):
        with refused(3, WRONG_TARGET):
            heal("choose c1", f"choose {square}")


@pytest.fixture
def surge(play):
    position = ("c1 Sera Eldwyn, e3 Wall", "a8 Anica, f8 Dragos", f"play {SURGE}")
    discard = ["Reaper", "Reaver", "Cultist", "Phantom"]
    return partial(play, *position, hand=[SURGE, "Priest", "Wall"], discard=discard)


def test_summoning_surge_takes_up_to_three_from_the_top_of_the_discard_pile(surge):
    result = surge("choose 3")
    assert sorted(result.magic) == ["Cultist", "Reaper", "Reaver"]
    assert result.discard == [SURGE, "Phantom"]
    assert (surge("choose 1").magic, surge().magic) == (["Reaper"], [])
    assert surge(discard=[]).discard == [SURGE]
    with refused(2, WRONG_TARGET):
        surge("choose 4")


def test_summoning_surge_allows_summoning_at_the_usual_cost_in_this_phase(surge):
    result = surge("choose 3", "play Wall a4", "summon Priest a5")
    assert (result.at("a5")["card"], len(result.magic)) == ("Priest", 1)
    for actions in (["choose 1"], ["choose 3", "move c1 c2"]):
        with refused(2 + len(actions), NOT_OFFERED):
            surge(*actions, "summon Priest a1")


def test_summoning_surge_needs_fewer_units(play):
    with refused(1, NOT_OFFERED):
        play("c1 Sera Eldwyn", "a8 Anica, f8 Wall", f"play {SURGE}", hand=[SURGE])


def test_intercession_moves_wounds_onto_the_summoner(play):
    position = ("a1 Sera Eldwyn, f5 Archangel 5, c3 Wall 1", "f8 Anica 1", "play Intercession")
    intercede = partial(play, *position, hand=["Intercession"])
    assert intercede("choose 3 f5").mine == "a1 Sera Eldwyn 3, c3 Wall 1, f5 Archangel 2"
    for choice in ("6 f5", "1 c3", "1 f8"):
        with refused(2, WRONG_TARGET):
            intercede(f"choose {choice}")


def test_intercession_can_destroy_the_summoner(play):
    position = ("a1 Sera Eldwyn 1, f5 Archangel 5", "", "play Intercession", "choose 5 f5")
    assert play(*position, hand=["Intercession"]).outcome == "summoner_destroyed"


def test_an_illegal_intercession_is_refused_though_the_default_would_end_the_game(play):
    position = ("a1 Sera Eldwyn 1, f5 Archangel 5", "", "play Intercession", "choose 2 f4")
    with refused(2, "no card stands on f4"):
        play(*position, hand=["Intercession"])


@pytest.mark.parametrize(
    ("faction", "champion"), [("Vanguards", "Archangel"), ("Tundra Orcs", "Krung")]
)
def test_a_hero_is_born_takes_a_champion_from_the_draw_pile(play, faction, champion):
    piles = {"hand": ["A Hero Is Born"], "draw_pile": ["Priest", champion], "discard": ["Rukar"]}
    hero = partial(play, "", "", "play A Hero Is Born", faction=faction, **piles)
    result = hero(f"choose {champion}")
    assert (result.hand, result.draw_pile) == ([champion], ["Priest"])
    for card in ("Priest", "Rukar"):
        with refused(2, WRONG_TARGET):
            hero(f"choose {card}")
