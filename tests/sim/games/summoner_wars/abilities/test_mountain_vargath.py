from functools import partial

import pytest
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 12
ADVANCE = "Torodin's Advance"


@pytest.fixture
def play(play):
    return partial(play, faction="Mountain Vargath", knobs=STILL)


@pytest.mark.parametrize(
    ("square", "unit", "dice"),
    [
        ("c2", "Rusher", 2),
        ("b3", "Rusher", 2),
        ("b2", "Rusher", 1),
        ("c2", "Quen", 2),
        ("c2", "Smasher", 2),
    ],
)
def test_command_adds_a_die_to_vargath_commons_within_two(play, square, unit, dice):
    result = play(f"{square} Sunderved, c4 {unit}", "c5 Anica", "attack c4 c5", attack=HITS)
    assert result.horde == f"c5 Anica {dice}"


def test_command_does_not_help_the_enemy(play):
    assert play("c3 Sunderved", "c4 Rusher", attack=HITS).mine == "c3 Sunderved 1"


def test_sunder_hammer_wounds_one_adjacent_wall_as_the_turn_ends(play):
    position = ("c3 Growden, c2 Wall, e3 Wall, b3 Brute", "c4 Wall 7")
    assert play(*position, "use c3 c2").at("c2")["wounds"] == 2
    result = play(*position, "build Rusher", "use c3 c4", hand=["Rusher"])
    assert (result.magic, result.rolled) == (["Wall", "Rusher"], [])
    assert play(*position).horde == "c4 Wall 7"
    for square in ("e3", "b3"):
        with refused(1, WRONG_TARGET):
            play(*position, f"use c3 {square}")


def test_chain_lightning_buys_one_more_attack_a_turn(play):
    position = ("c3 Quen", "c5 Anica, e3 Dragos", "attack c3 c5", "use c3", "attack c3 e3")
    result = play(*position, attack=[1, 1, 3, 3], magic=["Brute"] * 2)
    assert (result.horde, result.magic) == ("c5 Anica, e3 Dragos 2", ["Brute"])
    with refused(2, NOT_OFFERED):
        play(*position)
    with refused(4, NOT_OFFERED):
        play(*position, "use c3", magic=["Brute"] * 2)


@pytest.mark.parametrize(
    ("bellor", "attacker", "face", "horde"),
    [
        ("Bellor", "c4 Reaper", 3, "c4 Reaper 1"),
        ("Bellor", "c4 Reaper", 2, "c4 Reaper"),
        ("Bellor", "c4 Skeletal Archer", 3, ""),
        ("Bellor", "c5 Skeletal Archer", 6, "c5 Skeletal Archer"),
        ("Bellor 6", "c4 Elut-Bal", 6, "c4 Elut-Bal"),
    ],
)
def test_retribution_wounds_an_adjacent_attacker_on_three(play, bellor, attacker, face, horde):
    assert play(f"c3 {bellor}", attacker, attack=[3], ability=[face]).horde == horde


def test_retribution_answers_a_miss_and_its_kill_is_magic(play):
    assert play("c3 Bellor", "c4 Reaper 2", attack=[1], ability=[3]).magic == ["Reaper"]


@pytest.mark.parametrize(("luka", "mine"), [("c2", "c2 Luka, c4 Brute"), ("c1", "c1 Luka")])
def test_disruption_field_silences_enemies_within_three(play, luka, mine):
    assert play(f"{luka} Luka, c4 Brute", "c5 Phantom", ability=[6]).mine == mine


def test_disruption_field_is_fixed_as_each_turn_starts(play):
    """Sluggish shows whether the Smasher has its ability: with it, misses wound too."""
    leaves = play("c2 Luka, d5 Brute", "c5 Smasher", "move c2 c1", "attack d5 c5")
    enters = play("c1 Luka, d5 Brute", "c5 Smasher", "move c1 c2", "attack d5 c5")
    assert (leaves.horde, enters.horde) == ("c5 Smasher", "c5 Smasher 1")
    assert play("c2 Luka, c4 Brute", "c5 Phantom", "move c2 c1", ability=[6]).mine == "c1 Luka"


@pytest.mark.parametrize(
    ("others", "dice"), [("b3 Sunderved, c2 Brute", 4), ("b3 Smasher, c2 Wall, b2 Brute", 2)]
)
def test_emboldened_adds_a_die_for_each_adjacent_vargath(play, others, dice):
    result = play(f"c3 Varn, {others}", "c4 Anica, d3 Rusher", "attack c3 c4", attack=HITS)
    assert result.at("c4")["wounds"] == dice


def test_knock_around_moves_a_wounded_unit_three_in_a_clear_line(play):
    knock = partial(play, "c3 Brute, a4 Wall", "c4 Anica", "attack c3 c4", "use c3", attack=[3])
    assert knock("move c4 c5 c6 c7").horde == "c7 Anica 1"
    assert knock("move c4 d4").horde == "d4 Anica 1"
    for path in ("c5 c6 c7 c8", "c5 d5", "b4 a4"):
        with refused(3, TOO_FAR, BLOCKED):
            knock(f"move c4 {path}")
    friend = play("c3 Brute, c4 Quen", "", "attack c3 c4", "use c3", "move c4 c5", attack=[3])
    assert friend.mine == "c3 Brute, c5 Quen 1"


@pytest.mark.parametrize(("target", "face"), [("Anica", 2), ("Wall", 3), ("Reaper 2", 3)])
def test_knock_around_needs_a_wounded_unit_that_survives(play, target, face):
    with refused(2, NOT_OFFERED):
        play("c3 Brute", f"c4 {target}", "attack c3 c4", "use c3", attack=[face])


def test_rush_goes_four_spaces_from_its_own_half(play):
    assert play("c4 Rusher", "", "move c4 c5 c6 d6 d7").mine == "d7 Rusher"
    for move in ("move c4 c5 c6 d6 d7 d8", "move c5 c4 c3 c2"):
        with refused(1, TOO_FAR):
            play(f"{move[5:7]} Rusher", "", move)
    assert play("", "c8 Rusher", knobs={}).horde == "c6 Rusher"


@pytest.mark.parametrize(
    ("mine", "target", "dice"),
    [
        ("c5 Warrior", "Reaper", 2),
        ("c4 Warrior", "Reaper", 1),
        ("c5 Warrior", "Anica", 1),
        ("c5 Warrior", "Wall", 1),
        ("c5 Warrior, c3 Sunderved", "Smasher", 3),
    ],
)
def test_battle_frenzy_adds_a_die_against_commons_from_the_far_half(play, mine, target, dice):
    square = f"d{mine[1]}"
    result = play(mine, f"{square} {target}", f"attack {mine[:2]} {square}", attack=HITS)
    assert result.horde == f"{square} {target} {dice}"


def test_battle_frenzy_counts_the_players_half_for_the_horde(play):
    assert play("c3 Brute", "c4 Warrior", attack=HITS).mine == "c3 Brute 2"
    assert play("c4 Brute", "c5 Warrior", attack=HITS).mine == "c4 Brute 1"


def test_call_lightning_trades_one_wound_for_up_to_two(play):
    call = partial(play, "c3 Storm Mage, c2 Sunderved, b3 Wall", "c4 Anica, e3 Dragos")
    result = call("use c3 c4")
    assert (result.at("c3")["wounds"], result.horde) == (1, "c4 Anica 2, e3 Dragos")
    assert call("use c3", "choose 1 c2").mine == "b3 Wall, c2 Sunderved 1, c3 Storm Mage 1"
    for actions in (["use c3 b3"], ["use c3 e3"], ["use c3 c4", "attack c3 c4"]):
        with refused(len(actions), NOT_OFFERED, WRONG_TARGET):
            call(*actions)


def test_call_lightning_is_not_stopped_by_a_stun(play):
    assert play("c3 Storm Mage", "c4 Deceiver", "use c3 c4").magic == ["Deceiver"]


def test_call_lightning_can_destroy_the_mage(play):
    result = play("c3 Storm Mage 1", "c4 Reaper 1", "use c3 c4")
    assert (result.board, sorted(result.magic)) == ([], ["Reaper", "Storm Mage"])


@pytest.mark.parametrize(
    ("mine", "horde", "wounds"),
    [("", "b3 Wall 6", 1), ("", "b3 Wall 7", 2), ("", "a3 Wall", 2), ("b3 Wall", "", 2)],
)
def test_steadfast_caps_an_attack_beside_a_sound_enemy_wall(play, mine, horde, wounds):
    result = play(f"c3 Warden, {mine}", f"c4 Anica, {horde}", attack=HITS)
    assert result.at("c3")["wounds"] == wounds


def test_steadfast_does_not_cap_other_wounds(play):
    assert play("c3 Warden, c2 Storm Mage", "b3 Wall", "use c2 c3").at("c3")["wounds"] == 2


def test_muster_places_two_commons_next_to_the_summoner(play):
    position = ("c2 Sunderved, c3 Brute, f8 Rusher, a8 Warden, a5 Quen", "f5 Reaper", "play Muster")
    muster = partial(play, *position, hand=["Muster"])
    result = muster("choose c3 b2", "choose f8 c3", "move c3 c4")
    assert result.mine == "a5 Quen, a8 Warden, b2 Brute, c2 Sunderved, c4 Rusher"
    for choices in (["a5 b2"], ["f5 b2"], ["f8 b3"], ["c3 b2", "f8 c3", "a8 d2"]):
        with refused(1 + len(choices), NOT_OFFERED, WRONG_TARGET):
            muster(*(f"choose {choice}" for choice in choices))


@pytest.mark.parametrize("copies", [1, 2])
@pytest.mark.parametrize(("square", "dice"), [("c4", 2), ("c1", 2), ("b1", 1)])
def test_greater_command_reaches_four_and_never_adds_two(play, copies, square, dice):
    actions = [*["play Greater Command"] * copies, "attack c5 c6"]
    hand = ["Greater Command"] * 2
    result = play(f"{square} Sunderved, c5 Rusher", "c6 Anica", *actions, hand=hand, attack=HITS)
    assert result.horde == f"c6 Anica {dice}"


@pytest.mark.parametrize(("square", "dice"), [("c3", 2), ("c1", 1)])
def test_greater_command_gives_way_to_command_next_turn(play, square, dice):
    actions = ("play Greater Command", "build Brute", "attack c5 c6")
    common = {"hand": ["Greater Command", "Brute"], "attack": [1, 1, 3, 3], "turns": 2}
    result = play(f"{square} Sunderved, c5 Rusher", "c6 Anica", *actions, **common)
    assert result.horde == f"c6 Anica {dice}"


def test_greater_command_is_an_ability_so_a_frozen_sunderved_gives_nothing(play):
    actions = ("play Greater Command", "attack c5 c6")
    common = {"hand": ["Greater Command"], "extras": {"c3": {"attached": ["Freeze"]}}}
    result = play("c3 Sunderved, c5 Rusher", "c6 Wall", *actions, attack=HITS, **common)
    assert result.horde == "c6 Wall 1"


def test_superior_planning_fetches_an_event_from_the_draw_or_discard_pile(play):
    piles = {"draw_pile": ["Muster", "Wall", "Brute"], "discard": [ADVANCE], "magic": ["Fall Back"]}
    position = ("c1 Torodin", "", "play Superior Planning")
    plan = partial(play, *position, hand=["Superior Planning"], **piles)
    assert plan("choose Muster").hand == ["Muster"]
    assert plan(f"choose {ADVANCE}", f"play {ADVANCE}", "move c1 c2 c3 c4").mine == "c4 Torodin"
    for card in ("Wall", "Brute", "Fall Back", "Superior Planning"):
        with refused(2, WRONG_TARGET):
            plan(f"choose {card}")


@pytest.mark.parametrize(("copies", "spaces"), [(0, 2), (1, 4), (2, 6)])
def test_torodins_advance_adds_two_spaces_each(play, copies, spaces):
    plays = [f"play {ADVANCE}"] * copies
    advance = partial(play, "c1 Torodin, a1 Quen", "", *plays, hand=[ADVANCE] * 2)
    move = "move " + " ".join(f"c{row}" for row in range(1, spaces + 2))
    assert advance(move).mine == f"a1 Quen, c{spaces + 1} Torodin"
    for action in (f"{move} c{spaces + 2}", "move a1 a2 a3 a4"):
        with refused(copies + 1, TOO_FAR):
            advance(action)


def test_torodin_wounds_a_unit_once_a_move(play):
    actions = (f"play {ADVANCE}", "move c3 c4 c5 c4 b4")
    assert play("c3 Torodin", "c4 Reaper", *actions, hand=[ADVANCE]).horde == "c4 Reaper 1"


def test_fall_back_gathers_the_summoner_and_two_commons_as_the_turn_ends(play):
    mine = "c2 Wall, c6 Sunderved, a8 Brute, b8 Rusher, e8 Warden, f8 Quen"
    position = (mine, "c7 Anica", "play Fall Back c2", "attack c6 c7")
    fall_back = partial(play, *position, hand=["Fall Back"])
    gather = ("use Fall Back c2", "choose c1", "choose a8 b2", "choose b8 d2")
    assert fall_back(*gather).mine.startswith("b2 Brute, c1 Sunderved, c2 Wall, d2 Rusher")
    assert fall_back().at("c6")["card"] == "Sunderved"
    for done, choice in [(1, "b1"), (2, "f8 b2"), (4, "e8 c3")]:
        with refused(3 + done, NOT_OFFERED, WRONG_TARGET):
            fall_back(*gather[:done], f"choose {choice}")


def test_fall_back_needs_its_wall(play):
    with refused(1, NOT_OFFERED):
        play("c6 Sunderved", "", "play Fall Back", hand=["Fall Back"])
    with refused(3, NOT_OFFERED):
        actions = ("play Fall Back c2", "attack c3 c2", "use Fall Back")
        play("c2 Wall 8, c3 Sunderved", "", *actions, hand=["Fall Back"], attack=HITS)
