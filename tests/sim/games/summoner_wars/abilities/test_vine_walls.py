from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, WRONG_TARGET, refused

from sim import InputError

HITS = [3] * 12
VINE = "Vine Wall"


@pytest.fixture
def play(play):
    return partial(play, faction="Swamp Orcs", knobs=STILL)


@pytest.mark.parametrize("unit", ["Blerg", "Glurp", "Savager", "Swamp Beast"])
def test_leaving_takes_a_four_and_failure_costs_a_wound(play, unit):
    position = (f"c3 {unit}, c3 {VINE}", "", "move c3 c4 c5")
    assert play(*position, ability=[4]).mine == f"c3 {VINE}, c5 {unit}"
    assert play(*position, ability=[3]).mine == f"c3 {VINE}, c3 {unit} 1"


@pytest.mark.parametrize(
    "unit", ["Mugglug", "Glarg", "Splub", "Murk", "Splack", "Hunter", "Shaman", "Conjurer"]
)
def test_vinemancers_leave_without_rolling(play, unit):
    result = play(f"c3 {unit}, c3 {VINE}, c4 {VINE}", "", "move c3 c4 c5")
    assert (result.at("c5")["card"], result.rolled) == (unit, [])


def test_entering_and_standing_still_need_no_roll(play):
    assert play(f"c3 Blerg, c3 {VINE}", "", "move c3").rolled == []
    result = play("c3 Blerg", f"c4 {VINE}", "move c3 c4")
    assert (result.mine, result.rolled) == ("c4 Blerg", [])
    with refused(1, BLOCKED):
        play(f"c3 Blerg, c4 {VINE}, c4 Hunter", "", "move c3 c4")


def test_every_vine_left_takes_a_roll(play):
    result = play(f"c3 Blerg, c3 {VINE}, c4 {VINE}", "", "move c3 c4 c5", ability=[4, 3])
    assert result.mine == f"c3 {VINE}, c4 {VINE}, c4 Blerg 1"


def test_a_pushed_unit_rolls_and_has_one_try_a_turn(play):
    push = ("attack c2 c3", "use c2", "move c3 c4")
    shove = partial(play, f"c2 Brute, c3 {VINE}", "c3 Anica", *push, attack=[3])
    assert (shove(ability=[4]).horde, shove(ability=[3]).horde) == ("c4 Anica 1", "c3 Anica 2")
    stuck = (f"c2 Brute, c3 {VINE}, c3 Blerg", "", "move c3 c4")
    with pytest.raises(InputError, match=r"actions, entry [34]"):
        play(*stuck, *push, attack=[3], ability=[3, 6])
    assert play(*stuck, "move c3 c4", ability=[3, 6], turns=2).mine.endswith("c4 Blerg 1")


def test_a_unit_killed_by_the_roll_is_magic_for_the_vines_controller(play):
    assert play(f"c3 Blerg 5, c3 {VINE}", "", "move c3 c4").magic == ["Blerg"]
    assert play("c3 Blerg 5", f"c3 {VINE}", "move c3 c4").horde_magic == ["Blerg"]
    assert play(f"c6 {VINE}", "c6 Reaper 2", knobs={}).magic == ["Reaper"]


def test_being_swapped_off_needs_no_roll(play):
    result = play(f"c3 Silts, c3 {VINE}, c4 Blerg", "", "use c3 c4")
    assert (result.mine, result.rolled) == (f"c3 {VINE}, c3 Blerg, c4 Silts", [])


@pytest.mark.parametrize("unit", ["Angel", "Archangel"])
def test_a_flier_crosses_without_a_roll_and_may_stop_but_then_rolls_to_leave(play, unit):
    result = play(f"c2 {unit}, c3 {VINE}", "", "move c2 c3 c4")
    assert (result.mine, result.rolled) == (f"c3 {VINE}, c4 {unit}", [])
    result = play(f"c2 {unit}, c3 {VINE}", "", "move c2 c3", "move c3 c4", turns=2)
    assert result.mine == f"c3 {VINE}, c3 {unit} 1"


def test_a_trampler_wounds_a_unit_on_a_vine_and_spares_the_vine(play):
    result = play(f"c2 Elephant, c3 {VINE}", "c3 Reaper", "move c2 c3 c4")
    assert (result.mine, result.horde) == (f"c3 {VINE}, c4 Elephant", "c3 Reaper 1")


def test_a_unit_discarded_or_killed_leaves_its_vine(play):
    result = play(f"c3 Blerg, c4 {VINE}, c4 Swamp Beast", "", "attack c3 c4", attack=HITS)
    assert result.mine == f"c3 Blerg, c4 {VINE}"
    result = play(f"c3 Hunter, c4 {VINE}", "c5 Skhull", "move c3 c4", ability=[5])
    assert result.mine == f"c4 {VINE}"


def test_a_unit_killed_by_the_roll_beside_a_wall_grows_no_second_vine(play):
    result = play(f"a2 Mugglug, c3 Blerg 5, c3 {VINE}", "", "move c3 c4")
    assert result.mine == f"a2 Mugglug, c3 {VINE}"


def test_a_summon_goes_next_to_a_vine_but_not_onto_one(play):
    summon = partial(play, f"c6 {VINE}, c5 {VINE}", "", hand=["Shaman"], magic=["Hunter"])
    assert summon("summon Shaman c7").at("c7")["card"] == "Shaman"
    with refused(1, WRONG_TARGET):
        summon("summon Shaman c5")


def test_a_vine_blocks_fire(play):
    for archer in ("Hunter", "Jungle Elves/Archer"):
        with refused(1, WRONG_TARGET):
            play(f"c2 {archer}, c3 {VINE}", "c4 Anica", "attack c2 c4")


def test_a_vine_has_two_life_and_gives_no_magic(play):
    position = (f"c2 Blerg, c3 {VINE}", "", "attack c2 c3")
    assert play(*position, attack=[3]).mine == f"c2 Blerg, c3 {VINE} 1"
    result = play(*position, attack=HITS)
    assert (result.mine, result.magic, result.discard) == ("c2 Blerg", [], [])
    result = play(f"c3 {VINE}", "c4 Elut-Bal", attack=HITS)
    assert (result.mine, result.horde_magic) == ("", [])


def test_an_attack_picks_the_unit_or_the_vine_beneath(play):
    attack = partial(play, f"c2 Savager, c3 {VINE}", "c3 Reaper", attack=[3] * 3)
    unit, wall = attack("attack c2 c3"), attack("attack wall c2 c3")
    assert (unit.mine, unit.horde) == (f"c2 Savager, c3 {VINE}", "")
    assert (wall.mine, wall.horde) == ("c2 Savager", "c3 Reaper")


def test_a_unit_is_adjacent_to_the_vine_beneath_it(play):
    assert play(f"c3 Blerg, c3 {VINE}", "", "attack wall c3 c3", attack=HITS).mine == "c3 Blerg"
    result = play(f"c3 Growden, c3 {VINE}", "", "use c3", f"choose {VINE} c3")
    assert result.mine == "c3 Growden"
    assert play(f"a2 Grognack, c6 {VINE}", "c6 Anica", "use a2", ability=[4]).horde == "c6 Anica 1"


def test_an_area_attack_hits_the_unit_and_the_vine(play):
    result = play(f"c3 Krung, c4 {VINE}", "c4 Anica", "attack c3 c4", attack=[3], ability=[4])
    assert (result.mine, result.horde) == (f"c3 Krung, c4 {VINE} 1", "c4 Anica 1")


def test_there_are_fifteen_and_a_destroyed_one_can_grow_again(play):
    all_out = ", ".join(f"{column}{row} {VINE}" for column in "abcde" for row in "123")
    position = (f"{all_out}, c6 Splub, a4 Blerg", "c7 Reaper")
    assert play(*position, "attack c6 c7", attack=HITS).mine.count(VINE) == 15
    assert play(*position, "attack a4 a3", "attack c6 c7", attack=HITS).at("c7")["card"] == VINE
