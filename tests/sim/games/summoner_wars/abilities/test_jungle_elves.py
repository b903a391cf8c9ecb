from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 12
NEGATION, HASTE = "Chant of Negation", "Chant of Haste"


@pytest.fixture
def play(play):
    return partial(play, faction="Jungle Elves", knobs=STILL)


def test_chant_of_growth_gives_a_die_for_one_magic_until_the_turn_ends(play):
    position = ("a1 Abua Shi, e5 Lioneer", "e6 Wall", "use a1 e5")
    result = play(*position, "attack e5 e6", magic=["Archer"] * 2, attack=HITS)
    assert (result.horde, result.magic) == ("e6 Wall 4", ["Archer"])
    later = ("build Archer", "attack e5 e6")
    cards = {"magic": ["Archer"], "hand": ["Archer"]}
    assert play(*position, *later, **cards, attack=HITS, turns=2).horde == "e6 Wall 3"


def test_chant_of_growth_needs_magic_and_a_jungle_elf_and_replaces_the_attack(play):
    position = ("a1 Abua Shi, e5 Lioneer, f1 Smasher", "a3 Anica")
    with refused(1, NOT_OFFERED):
        play(*position, "use a1 e5")
    with refused(1, WRONG_TARGET):
        play(*position, "use a1 f1", magic=["Archer"])
    with refused(2, NOT_OFFERED):
        play(*position, "use a1 e5", "attack a1 a3", magic=["Archer"])


@pytest.mark.parametrize(
    ("actions", "dice"),
    [
        (["attack c3 c5"], 4),
        (["move c3 c4", "attack c4 c5"], 2),
        (["move c3", "attack c3 c5"], 2),
        (["play Chant of Deception c3 e5", "attack e5 c5"], 4),
        ([f"play {HASTE}", "choose 1", "move c3 c4", "attack c4 c5"], 2),
    ],
)
def test_power_shot_adds_two_dice_unless_she_has_moved(play, actions, dice):
    hand = ["Chant of Deception", HASTE]
    result = play("c3 Makeinda Ru, e5 Archer", "c5 Anica", *actions, hand=hand, attack=HITS)
    assert result.horde == f"c5 Anica {dice}"


@pytest.mark.parametrize("unit", ["Miti Mumway", "Elephant", "Torodin"])
def test_trample_wounds_the_commons_it_passes(play, unit):
    position = (f"c3 {unit}, d3 Lioneer", "c4 Reaper")
    assert play(*position, "move c3 c4 c5").horde == "c4 Reaper 1"
    assert play(*position, "move c3 d3 e3").mine == f"d3 Lioneer 1, e3 {unit}"
    assert play(*position, "move c3 b3 b4").horde == "c4 Reaper"
    assert play(f"c3 {unit}", "c4 Reaper 2", "move c3 c4 c5").magic == ["Reaper"]


@pytest.mark.parametrize("path", ["c4", "c4 c5 c6", "b3 a3", "d3 e3", "c2 c1"])
def test_trample_ends_on_an_empty_space_and_passes_only_commons(play, path):
    with refused(1, TOO_FAR, BLOCKED):
        play("c3 Miti Mumway, d3 Abua Shi, c2 Wall", "c4 Reaper 2, b3 Anica", f"move c3 {path}")


def test_trample_works_on_a_granted_move(play):
    actions = (f"play {HASTE}", "choose 1", "move c3 c4 c5", "move c5 c4 c3")
    assert play("c3 Miti Mumway", "c4 Reaper", *actions, hand=[HASTE]).horde == "c4 Reaper 2"


def test_swift_shot_gives_one_more_attack_a_turn(play):
    position = ("c3 Shikwa", "c5 Anica, e3 Dragos", "attack c3 c5", "use c3", "attack c3 e3")
    result = play(*position, attack=[1, 3], knobs=STILL | {"attacks_per_turn": 1})
    assert result.horde == "c5 Anica, e3 Dragos 1"
    with refused(4, NOT_OFFERED):
        play(*position, "use c3")


def test_far_shot_reaches_four_spaces_in_a_clear_line(play):
    assert play("c2 Kadara", "c6 Anica", "attack c2 c6", attack=HITS).horde == "c6 Anica 2"
    for mine, square in [("c2 Kadara", "c7"), ("c2 Kadara, c5 Archer", "c6")]:
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play(mine, f"{square} Anica", f"attack c2 {square}")


def test_arching_shot_passes_units_but_not_walls(play):
    result = play("c2 Archer, c3 Abua Shi", "c4 Dragos, c5 Anica", "attack c2 c5", attack=[3])
    assert (result.mine, result.horde) == ("c2 Archer, c3 Abua Shi", "c4 Dragos, c5 Anica 1")
    for between, square in [("Wall", "c5"), ("Lioneer", "c6")]:
        with refused(1, WRONG_TARGET):
            play(f"c2 Archer, c3 {between}", f"{square} Anica", f"attack c2 {square}")


def test_hunting_pride_moves_every_lioness_after_the_movement_phase(play):
    mine = ", ".join([*(f"{column}2 Lioness" for column in "abcd"), "f2 Archer"])
    moves = [f"move {column}2 {column}3 {column}4" for column in "dcba"]
    result = play(mine, "", "move f2 f3", *moves, knobs={"moves_per_turn": 1})
    assert result.mine == "a4 Lioness, b4 Lioness, c4 Lioness, d4 Lioness, f3 Archer"
    for second in ("move f2 f3", "move a3 a4"):
        with refused(2, NOT_OFFERED):
            play(mine, "", "move a2 a3", second)
    with refused(1, TOO_FAR):
        play(mine, "", "move a2 a3 a4 a5")


@pytest.mark.parametrize(("unit", "dice"), [("Lioneer", 3), ("Cavalry Knight", 2)])
def test_rider_goes_seven_spaces_in_a_clear_line_and_may_attack(play, unit, dice):
    ride = "move c1 c2 c3 c4 c5 c6 c7 c8"
    result = play(f"c1 {unit}", "d8 Anica", ride, "attack c8 d8", attack=HITS)
    assert result.horde == f"d8 Anica {dice}"
    assert play(f"c1 {unit}", "", "move c1 c2 d2").mine == f"d2 {unit}"
    for horde, move in [("c5 Reaper", ride), ("", "move c1 c2 c3 d3")]:
        with refused(1, TOO_FAR, BLOCKED):
            play(f"c1 {unit}", horde, move)


def test_rider_is_for_the_movement_phase_only(play):
    knobs = {"cards.jungle-elves.lioneer.cost": 2}
    with refused(3, TOO_FAR):
        actions = (f"play {HASTE}", "choose 2", "move c1 c2 c3 c4")
        play("c1 Lioneer", "", *actions, hand=[HASTE], knobs=knobs)


def test_pummel_gives_one_more_attack_if_no_die_missed(play):
    again = ("attack c3 c4", "use c3", "attack c3 c4")
    assert play("c3 Gorilla", "c4 Anica", *again, attack=[3] * 4).horde == "c4 Anica 4"
    assert play("c3 Gorilla", "c4 Smasher", *again).magic == ["Smasher"]
    with refused(2, NOT_OFFERED):
        play("c3 Gorilla", "c4 Anica", *again, attack=[6, 2])
    with refused(4, NOT_OFFERED):
        play("c3 Gorilla", "c4 Anica", *again, "use c3", attack=HITS)


@pytest.mark.parametrize(("square", "dice"), [("c4", 2), ("c6", 1), ("d4", 1), ("a5", 1)])
def test_elite_training_shoots_diagonally_and_adds_a_die_when_adjacent(play, square, dice):
    result = play("c3 Jungle Guard", f"{square} Anica", f"attack c3 {square}", attack=HITS)
    assert result.horde == f"{square} Anica {dice}"


@pytest.mark.parametrize("square", ["f6", "a5", "d5"])
def test_elite_training_needs_a_clear_diagonal_of_two(play, square):
    with refused(1, WRONG_TARGET):
        play("c3 Jungle Guard, b4 Archer", f"{square} Anica", f"attack c3 {square}")


def test_chant_of_negation_silences_enemies_until_the_next_turn(play):
    position = ("c3 Lioneer", "c4 Phantom", f"play {NEGATION}")
    common = {"hand": [NEGATION], "ability": [6]}
    assert play(*position, **common).horde == "c4 Phantom"
    assert play(*position, **common, turns=2).horde == "c3 Lioneer"


def test_chant_of_negation_takes_drawbacks_too_and_spares_friends(play):
    actions = (f"play {NEGATION}", "attack c3 c4")
    result = play("c3 Makeinda Ru", "c4 Smasher", *actions, hand=[NEGATION], attack=[3, 1, 1, 3])
    assert result.horde == "c4 Smasher 2"


def test_chant_of_negation_covers_later_arrivals(play):
    entry = {"horde_pile": ["Guardian"], "spawn": [3], "hand": [NEGATION], "knobs": {}}
    assert play("c6 Shikwa", "", **entry).mine == "c6 Shikwa 1"
    assert play("c6 Shikwa", "", f"play {NEGATION}", **entry).mine == "c6 Shikwa"


def test_chant_of_negation_leaves_a_freeze_in_force(play):
    frozen = {"extras": {"c6": {"attached": ["Freeze"]}}, "knobs": {}}
    assert play("", "c6 Anica", f"play {NEGATION}", hand=[NEGATION], **frozen).horde == "c6 Anica"


def test_chant_of_negation_ends_before_a_stun_at_the_start_of_the_next_turn(play):
    actions = (f"play {NEGATION}", "build Archer", "move c3 c2")
    negate = partial(play, "c3 Lioneer", hand=[NEGATION, "Archer"], turns=2)
    assert negate("c4 Reaper", *actions).mine == "c2 Lioneer"
    with refused(3, NOT_OFFERED):
        negate("c4 Deceiver", *actions)


def test_chant_of_deception_swaps_two_jungle_elves_even_if_held(play):
    position = ("a1 Abua Shi 1, e5 Archer, f1 Smasher", "e6 Defender")
    common = {"hand": ["Chant of Deception"], "extras": {"a1": {"attached": ["Freeze"]}}}
    result = play(*position, "play Chant of Deception a1 e5", **common)
    assert result.mine == "a1 Archer, e5 Abua Shi 1, f1 Smasher"
    assert result.at("e5")["attached"] == ["Freeze"]
    for other in ("f1", "e6"):
        with refused(1, WRONG_TARGET):
            play(*position, f"play Chant of Deception a1 {other}", **common)


def test_chant_of_life_heals_two_wounds_for_one_magic(play):
    position = ("a1 Abua Shi 2, b3 Wall 2, c3 Shikwa 3, f1 Smasher 1", "f8 Anica 2")
    chant = partial(play, *position, hand=["Chant of Life"], magic=["Archer"])
    result = chant("play Chant of Life c3")
    assert (result.at("c3")["wounds"], result.magic) == (1, [])
    assert chant("play Chant of Life f1").at("f1")["wounds"] == 0
    assert chant("play Chant of Life", "choose 1 c3").at("c3")["wounds"] == 2
    for square in ("a1", "b3", "f8"):
        with refused(1, WRONG_TARGET):
            chant(f"play Chant of Life {square}")
    with refused(1, NOT_OFFERED):
        chant("play Chant of Life c3", magic=[])


def test_chant_of_haste_moves_one_leader_or_three_cheap_commons(play):
    mine = "a1 Abua Shi, b1 Shikwa, c1 Archer, d1 Gorilla, e1 Lioness, f1 Lioneer, f8 Archer"
    haste = partial(play, mine, "", f"play {HASTE}", hand=[HASTE])
    assert haste("choose 1", "move a1 a2 a3", "move a3 a4 a5").at("a5")["card"] == "Abua Shi"
    commons = ("choose 2", "move c1 c2 c3", "move d1 d2", "move e1 e2")
    only_haste = partial(haste, knobs={"moves_per_turn": 0})
    assert "c3 Archer, d2 Gorilla, e2 Lioness" in only_haste(*commons).mine
    for actions in [
        ("choose 1", "move a1 a2", "move b1 b2"),
        ("choose 1", "move c1 c2"),
        ("choose 2", "move f1 f2"),
        ("choose 2", "move c1 c2", "move c2 c3"),
        (*commons, "move f8 f7"),
    ]:
        with refused(1 + len(actions), NOT_OFFERED):
            only_haste(*actions)


def test_chant_of_salvation_takes_any_card_from_the_draw_pile(play):
    piles = {"hand": ["Chant of Salvation"], "draw_pile": ["Archer", "Shikwa", HASTE]}
    result = play("", "", "play Chant of Salvation", f"choose {HASTE}", **piles)
    assert (result.hand, sorted(result.draw_pile)) == ([HASTE], ["Archer", "Shikwa"])
    with refused(2, WRONG_TARGET):
        play("", "", "play Chant of Salvation", "choose Kadara", **piles, discard=["Kadara"])
