from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, HELD, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 12
LADEN = {"c3": {"under": ["Reaver", "Cultist"]}}


@pytest.fixture
def play(play):
    return partial(play, faction="Sand Goblins", knobs=STILL)


@pytest.fixture
def storm(play):
    position = ("c2 Krusk, c3 Javelineer, a1 Shaman, b2 Wall", "c5 Anica, d3 Reaper 2, d5 Dragos")
    return partial(play, *position, "use c2", magic=["Shaman"] * 2)


def test_sandstorm_moves_three_units_then_wounds_each_on_four(storm):
    moves = ("move c3 b3", "move c5 c6", "move d3")
    result = storm(*moves, ability=[4, 4, 4])
    assert (result.at("b3")["wounds"], result.horde) == (1, "c6 Anica 1, d5 Dragos")
    assert result.magic == ["Reaper"]
    result = storm(*moves, ability=[3, 3, 3])
    assert (result.at("b3")["wounds"], result.horde) == (0, "c6 Anica, d3 Reaper 2, d5 Dragos")


@pytest.mark.parametrize(
    "actions",
    [
        ["move c2 c1"],
        ["move b2 b3"],
        ["move d5 d6"],
        ["move c5 c6 c7"],
        ["move c5 c4", "move c4 b4"],
        ["move c3", "move c5", "move d3", "move a1"],
        ["move c3", "pass", "use c2"],
    ],
)
def test_sandstorm_is_once_for_three_other_units_within_three(storm, actions):
    with refused(1 + len(actions), NOT_OFFERED, TOO_FAR):
        storm(*actions, magic=["Shaman"] * 4)


def test_sandstorm_costs_two_and_rolls_nothing_for_a_unit_that_cannot_be_moved(storm):
    with refused(1, NOT_OFFERED):
        storm(magic=["Shaman"])
    with refused(2, NOT_OFFERED):
        storm("move c5", extras={"c5": {"attached": ["Freeze"]}})


def test_crazed_holds_biter_next_to_an_enemy(play):
    assert play("c3 Biter, b3 Shaman", "d3 Wall", "move c3 c4 c5").at("c5")["card"] == "Biter"
    assert play("c3 Biter", "d4 Anica", "move c3 c4").mine == "c4 Biter"
    for horde, move in [("d3 Anica", "move c3 c2"), ("d4 Anica", "move c3 c4 c5")]:
        with refused(1, NOT_OFFERED, HELD):
            play("c3 Biter", horde, move)


def test_crazed_does_not_stop_the_hordes_march(play):
    assert play("c7 Shaman", "c6 Biter", knobs={}).horde == "c4 Biter"


def test_crazed_stops_effects_but_not_swaps(play):
    with refused(2, NOT_OFFERED):
        play("c3 Biter, c1 Krusk", "c4 Anica", "use c1", "move c3 c2", magic=["Shaman"] * 2)
    assert play("c3 Biter, c2 Silts", "c4 Anica", "use c2 c3").mine == "c2 Biter, c3 Silts"


def test_cowardly_discards_kreep_on_one_or_two_next_to_an_enemy(play):
    result = play("c3 Kreep", "c4 Anica", ability=[2])
    assert (result.mine, result.discard) == ("", ["Kreep"])
    assert result.magic == result.horde_magic == []
    assert play("c3 Kreep", "c4 Anica, d3 Dragos", ability=[3, 1]).mine == "c3 Kreep"
    assert play("c3 Kreep, c2 Shaman", "c5 Anica, d3 Wall").rolled == []


def test_cowardly_binds_the_horde_too(play):
    assert play("c3 Biter", "c4 Kreep", ability=[2]).horde_discard == ["Kreep"]


def test_cunning_swaps_with_an_adjacent_unit_once_a_turn(play):
    silts = partial(play, "c3 Silts, c2 Wall, e3 Shaman", "c4 Defender")
    assert silts("use c3 c4", "move e3 e4").horde == "c3 Defender"
    assert silts("attack c3 c4", "build Biter", "use c3 c4", hand=["Biter"]).horde == "c3 Defender"
    for actions in (["use c3 c2"], ["use c3 e3"], ["use c3 c4", "use c4 c3"]):
        with refused(len(actions), NOT_OFFERED, WRONG_TARGET):
            silts(*actions)
    assert silts("use c3 c4", "use c4 c3", turns=2).horde == "c4 Defender"


@pytest.mark.parametrize("spaces", range(4))
def test_burrow_costs_a_die_for_each_space(play, spaces):
    path = [f"c{row}" for row in range(5 - spaces, 6)]
    actions = (f"move {' '.join(path)}", "attack c5 c6")
    result = play(f"{path[0]} Sand Wyrm", "c6 Anica", *actions, attack=HITS)
    assert result.horde == f"c6 Anica {4 - spaces}"


def test_burrow_passes_units_but_not_walls(play):
    burrow = partial(play, "c2 Sand Wyrm, c3 Krusk, d2 Wall", "c4 Anica")
    assert burrow("move c2 c3 c4 c5").mine == "c3 Krusk, c5 Sand Wyrm, d2 Wall"
    for path in ("d2 e2", "c3 c4", "c3 c4 c5 c6"):
        with refused(1, TOO_FAR, BLOCKED):
            burrow(f"move c2 {path}")


def test_burrow_counts_spaces_moved_by_any_means(play):
    actions = ("move c3 c4", "use c2", "move c4 c5", "attack c5 c6")
    result = play("c3 Sand Wyrm, c2 Krusk", "c6 Anica", *actions, attack=HITS, magic=["Biter"] * 2)
    assert result.horde == "c6 Anica 2"


def test_lucky_rolls_one_die_again_once_a_turn(play):
    lucky = partial(play, "a1 Stink, c3 Biter, d4 Slayer", "c4 Anica", "attack c3 c4")
    assert lucky("choose 1", attack=[1, 1, 3, 6]).horde == "c4 Anica 2"
    assert lucky("choose 3", attack=[1, 1, 3, 2]).horde == "c4 Anica"
    assert lucky("pass", "attack d4 c4", "choose 1", attack=[1] * 5 + [3]).horde == "c4 Anica 1"
    for more in (["choose 1"], ["attack d4 c4", "choose 1"]):
        with refused(2 + len(more), NOT_OFFERED):
            lucky("choose 1", *more)


def test_lucky_covers_ability_rolls_but_not_the_enemys_turn(play):
    assert play("a1 Stink, c3 Kreep", "c4 Anica", "choose 2", ability=[2, 3]).discard == []
    for mine in ("c3 Stink", "a1 Stink, c3 Bellor"):
        with refused(1, NOT_OFFERED):
            play(mine, "c4 Anica", "choose 1")


def test_lucky_rerolls_a_sandstorm_die_and_saves_a_bomber(play):
    actions = ("use c2", "move c4", "choose 1")
    result = play("a8 Stink, c2 Krusk", "c4 Anica", *actions, ability=[1, 4], magic=["Biter"] * 2)
    assert result.horde == "c4 Anica 1"
    result = play("a8 Stink, c2 Bomber", "c4 Anica", "attack c2 c4", "choose 2", attack=[2, 3])
    assert (result.discard, result.horde) == ([], "c4 Anica 1")


def test_conceal_bars_one_unit_from_attacking_tark_for_a_turn(play):
    conceal = partial(play, "c3 Tark, c5 Biter", "c4 Anica, d3 Reaper", attack=HITS)
    assert conceal().mine == "c3 Tark 3, c5 Biter"
    assert conceal("use c3 c4").mine == "c3 Tark 1, c5 Biter 2"
    assert play("c3 Tark", "c4 Anica", "use c3 c4", attack=HITS, turns=2).mine == "c3 Tark 2"
    with refused(1, WRONG_TARGET):
        play("c3 Tark", "c4 Ret-Talus, f8 Anica", "use c3 c4")


@pytest.mark.parametrize(("square", "wounds"), [("c4", 1), ("c5", 0)])
def test_camouflage_allows_only_adjacent_attackers(play, square, wounds):
    result = play("c3 Javelineer", f"{square} Skeletal Archer", attack=HITS)
    assert result.at("c3")["wounds"] == wounds


def test_camouflage_is_skipped_by_a_distant_area_attack_but_not_by_other_wounds(play):
    result = play("c3 Gror", "c4 Anica, c5 Javelineer, d3 Javelineer", "attack c3 c4", attack=[3])
    assert result.horde == "c4 Anica 1, c5 Javelineer, d3 Javelineer 1"
    assert play("", "c5 Javelineer", "play Burn c5", hand=["Burn"]).horde == "c5 Javelineer 1"


def test_scavenge_stores_the_units_it_destroys(play):
    for mine, horde, victim in [("", "c4 Reaper 2", "Reaper"), ("c4 Shaman", "", "Shaman")]:
        result = play(f"c3 Scavenger, {mine}", horde, "attack c3 c4", attack=[3])
        assert (result.at("c3")["under"], result.magic) == ([victim], [])
    assert play("c3 Scavenger", "c4 Wall 8", "attack c3 c4", attack=[3]).magic == ["Wall"]
    result = play("c3 Scavenger", "c4 Reaver 1", "attack c3 c4", attack=[3], ability=[6])
    assert (result.horde, result.at("c3").get("under")) == ("c2 Reaver 1", None)


def test_scavenge_discards_a_card_to_cancel_a_batch_of_wounds(play):
    result = play("c3 Scavenger", "c4 Elut-Bal", attack=HITS, extras=LADEN)
    assert (result.mine, len(result.at("c3")["under"]), len(result.discard)) == (
        "c3 Scavenger",
        1,
        1,
    )
    assert play("c3 Scavenger", "c4 Elut-Bal", extras=LADEN).discard == []
    assert play("c3 Scavenger", "c4 Reaper", attack=HITS).mine == "c3 Scavenger 1"
    assert play("c3 Scavenger", "", "play Burn c3", hand=["Burn"], extras=LADEN).mine == (
        "c3 Scavenger"
    )


def test_scavenge_is_forced_so_it_works_for_the_horde(play):
    result = play("c2 Biter", "c3 Scavenger", "attack c2 c3", attack=[3] * 3, extras=LADEN)
    assert (result.horde, len(result.horde_discard)) == ("c3 Scavenger", 1)


def test_escape_buys_two_spaces_after_an_attack(play):
    escape = partial(play, "c2 Shaman", "c5 Anica", "move c2 c3", "attack c3 c5", "use c3")
    result = escape("move c3 b3 a3", magic=["Biter"])
    assert (result.mine, result.magic) == ("a3 Shaman", [])
    with refused(3, NOT_OFFERED):
        escape()
    with refused(4, TOO_FAR):
        escape("move c3 b3 a3 a2", magic=["Biter"])


def test_hasty_attacks_again_on_six_and_is_discarded_on_a_miss(play):
    bomber = partial(play, "c3 Bomber", "c5 Anica", "attack c3 c5")
    again = ("use c3", "attack c3 c5")
    result = bomber(*again * 3, attack=[6, 6, 6, 3])
    assert (result.mine, result.horde) == ("c3 Bomber", "c5 Anica 4")
    result = bomber(*again, attack=[6, 2])
    assert (result.mine, result.discard, result.horde_magic) == ("", ["Bomber"], [])
    with refused(2, NOT_OFFERED):
        bomber(*again, attack=[5])


def test_hasty_with_a_six_and_a_miss_lands_the_hit_and_ends(play):
    knobs = STILL | {"cards.sand-goblins.bomber.attack": 2}
    result = play("c3 Bomber", "c5 Anica", "attack c3 c5", attack=[6, 1], knobs=knobs)
    assert (result.mine, result.horde) == ("", "c5 Anica 1")


def test_hasty_counts_a_deflected_die_as_a_hit_and_binds_the_horde(play):
    result = play("c3 Bomber", "c5 Guardsman", "attack c3 c5", attack=[3])
    assert (result.mine, result.horde) == ("c3 Bomber", "c5 Guardsman")
    assert play("c3 Biter", "c5 Bomber", attack=[2]).horde_discard == ["Bomber"]


@pytest.mark.parametrize(
    ("target", "wounds"), [("Anica 1", 4), ("Anica", 2), ("Ret-Talus 1", 3), ("Wall 1", 3)]
)
def test_blood_craze_adds_a_die_against_wounded_commons_and_champions(play, target, wounds):
    result = play("c3 Slayer", f"c4 {target}", "attack c3 c4", attack=HITS)
    assert result.at("c4")["wounds"] == wounds


def test_duck_and_cover_camouflages_goblins_until_the_next_turn(play):
    horde = "a5 Skeletal Archer, c5 Skeletal Archer, e4 Reaper"
    position = ("a3 Krusk, c3 Smasher, e3 Biter", horde, "play Duck and Cover")
    duck = partial(play, *position, hand=["Duck and Cover"], attack=HITS)
    assert duck().mine == "a3 Krusk, c3 Smasher 1, e3 Biter 1"
    assert duck(turns=2).mine == "a3 Krusk 1, c3 Smasher 2, e3 Biter 2"


def test_taunt_places_two_enemy_commons_next_to_goblins_within_three(play):
    horde = "a5 Reaper, f5 Reaver, e3 Cultist, a6 Reaper, b3 Anica"
    taunt = partial(play, "a2 Krusk, f2 Biter, b7 Smasher", horde, "play Taunt", hand=["Taunt"])
    result = taunt("choose a5 b2", "choose f5 f3")
    assert result.horde == "a6 Reaper, b2 Reaper, b3 Anica, e3 Cultist, f3 Reaver"
    for choices in (
        ["a5 f3"],
        ["a6 a3"],
        ["a6 b8"],
        ["b3 b2"],
        ["a5 b2", "b2 a3"],
        ["a5 b2", "f5 f3", "e3 e2"],
    ):
        with refused(1 + len(choices), NOT_OFFERED, WRONG_TARGET):
            taunt(*(f"choose {choice}" for choice in choices))


@pytest.mark.parametrize(
    ("copies", "extras", "dice"), [(1, LADEN, 3), (2, LADEN, 3), (1, {}, 1), (0, LADEN, 1)]
)
def test_shiny_adds_two_dice_to_a_scavenger_that_holds_a_card(play, copies, extras, dice):
    actions = [*["play Shiny"] * copies, "attack c3 c4"]
    common = {"hand": ["Shiny"] * 2, "attack": HITS, "extras": extras}
    assert play("c3 Scavenger", "c4 Anica", *actions, **common).horde == f"c4 Anica {dice}"


def test_shiny_lasts_one_turn_and_is_for_scavengers(play):
    common = {"hand": ["Shiny", "Biter"], "attack": HITS, "extras": LADEN}
    assert play("c3 Slayer", "c4 Wall", "play Shiny", "attack c3 c4", **common).horde == "c4 Wall 2"
    later = ("play Shiny", "build Biter", "attack c3 c4")
    assert play("c3 Scavenger", "c4 Wall", *later, **common, turns=2).horde == "c4 Wall 1"


def test_shiny_goes_by_the_ability_and_not_by_the_name(play):
    shiny = partial(play, hand=["Shiny"], attack=HITS, extras=LADEN)
    actions = ("play Shiny", "attack c3 c4")
    lent = {"cards.sand-goblins.slayer.ability": "Scavenger"}
    assert shiny("c3 Slayer", "c4 Wall", *actions, knobs=lent).horde == "c4 Wall 4"
    lost = {"cards.sand-goblins.scavenger.ability": "none"}
    assert shiny("c3 Scavenger", "c4 Wall", *actions, knobs=lost).horde == "c4 Wall 1"


def test_mirage_moves_and_heals_walls_and_allows_summoning(play):
    cards = {"hand": ["Mirage", "Shaman"], "magic": ["Biter"]}
    mirage = partial(play, "a3 Wall 5, c3 Wall 2, e3 Wall 4", "", "play Mirage", **cards)
    result = mirage("choose a3 a4", "choose c3 d1", "summon Shaman a5")
    assert (result.mine, result.magic) == ("a4 Wall 2, a5 Shaman, d1 Wall, e3 Wall 4", [])
    assert mirage("summon Shaman c4").at("c4")["card"] == "Shaman"
    for actions in (["choose a3 a5"], ["choose a3 a4", "choose a4 a3"], ["summon Shaman c6"]):
        with refused(1 + len(actions), WRONG_TARGET):
            mirage(*actions)


def test_mirage_allows_summoning_without_a_wall_and_only_in_this_phase(play):
    mirage = partial(play, "c2 Krusk", "", "play Mirage", hand=["Mirage", "Bomber"])
    assert mirage("summon Bomber a1").mine == "a1 Bomber, c2 Krusk"
    with refused(3, NOT_OFFERED):
        mirage("move c2 c3", "summon Bomber a1")
