"""The S rules, up to S21."""

from collections import Counter

import pytest
from games import FACTIONS, Table
from positions import STILL
from refusals import NOT_OFFERED, refused

from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.actions import square_of
from sim.games.summoner_wars.engine.outcomes import horde_to_come
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Phase, Pile

LAST = {"horde_pile": []}
UNBEATABLE = {"breaches_allowed": 100, "attacks_per_turn": 0, "horde.target_order": "above"}


def waves(knobs, turns):
    table = Table(policy="idle", knobs=UNBEATABLE | {"horde.steps": 7} | knobs)
    sizes = []
    for turn in range(1, turns + 1):
        before = horde_to_come(table.game)
        table.play_until(turn)
        sizes.append(before - horde_to_come(table.game))
    return sizes


def test_s1_s2_the_horde_and_its_reserve():
    table = Table()
    draw, reserve = table.names(Pile.DRAW + HORDE), table.names(Pile.RESERVE + HORDE)
    assert (len(draw), len(reserve)) == (22, 15)
    assert Counter(draw + reserve) == {
        **dict.fromkeys(["Anica", "Dragos", "Elut-Bal", "Skhull"], 1),
        **dict.fromkeys(["Cultist", "Phantom", "Reaper", "Reaver"], 5),
        "Skeletal Archer": 7,
        "Zombie Warrior": 6,
    }


@pytest.mark.parametrize("faction", FACTIONS)
def test_s3_the_summoner_starts_alone_on_rows_one_to_four(faction):
    table = Table(faction)
    squares = {SQUARE_NAMES[square_of(action)] for action in table.actions()}
    assert squares == {column + row for column in "abcdef" for row in "1234"}
    table.step()
    size = table.game.size
    assert table.game.occupied.bit_count() == 1
    assert [size[pile + PLAYER] for pile in (Pile.DRAW, Pile.HAND, Pile.MAGIC)] == [30, 0, 0]
    assert "Wall" not in table.names(Pile.DRAW + PLAYER)


def test_s4_the_player_takes_a_whole_first_turn_before_the_horde():
    table = Table(policy="idle")
    table.play_until(1, Phase.MOVE)
    game = table.game
    assert (game.size[Pile.HAND + PLAYER], game.moves_left, game.units[HORDE]) == (5, 3, 0)
    table.play_until(1)
    assert game.units[HORDE].bit_count() == 2


def test_s5_the_corners_and_created_walls_allow_summoning(play):
    scouts = {"hand": ["Scout"] * 3}
    result = play(
        "c3 Ice Wall", "", "summon Scout a1", "summon Scout f1", "summon Scout c4", **scouts
    )
    assert result.mine == "a1 Scout, c3 Ice Wall, c4 Scout, f1 Scout"
    with refused(1, NOT_OFFERED):
        play("", "", "play Ice Wall c3", hand=["Ice Wall"], knobs={"created_walls": False})


def test_s6_an_event_with_nothing_to_act_on_can_be_magic(play):
    assert play("", "", "build Besiege the Walls", hand=["Besiege the Walls"]).magic == [
        "Besiege the Walls"
    ]


def test_s7_the_player_wins_as_soon_as_the_horde_is_gone(play):
    position = ("c3 Hydrake", "c4 Phantom", "attack c3 c4")
    assert play(*position, attack=[3], **LAST).outcome == "win"
    assert play(*position, attack=[3], horde_reserve=["Reaper"]).outcome is None
    assert play(*position, attack=[3], horde_pile=["Reaper"]).outcome is None


@pytest.mark.parametrize(("counts", "outcome"), [(True, None), (False, "win")])
def test_s7_a_possessed_unit_counts_as_the_hordes(play, counts, outcome):
    knobs = {"horde.possessed_count": counts}
    assert play("c5 Scout", "c6 Phantom", ability=[6], knobs=knobs, **LAST).outcome == outcome


@pytest.mark.parametrize(("counts", "outcome"), [(True, "breach"), (False, None)])
def test_s8_a_unit_possessed_on_row_one_is_a_breach(play, counts, outcome):
    knobs = {"horde.possessed_count": counts}
    assert play("c1 Scout", "c2 Phantom", ability=[6], knobs=knobs).outcome == outcome


def test_s8_a_breach_ends_the_game_at_once(play):
    result = play(
        "b2 Scout",
        "a3 Reaper, e3 Phantom, f6 Anica",
        horde_pile=["Dragos"],
        knobs={"horde.flank_blocks": False},
    )
    assert (result.outcome, result.rolled) == ("breach", [])
    assert result.horde == "a1 Reaper, e3 Phantom, f6 Anica"


def test_s8_nothing_is_rolled_after_the_summoner_falls(play):
    result = play("c1 Selundar 6, e3 Scout", "c2 Reaper, e4 Anica", attack=[6, 6, 6])
    assert (result.outcome, result.rolled, result.mine) == ("summoner_destroyed", [6], "e3 Scout")


def test_s8_the_last_units_trigger_is_rolled_and_the_attacker_wins_a_tie(play):
    position = ("c3 Selundar 6", "c4 Cultist", "attack c3 c4")
    result = play(*position, attack=[3, 3], ability=[6], **LAST)
    assert (result.outcome, result.mine) == ("win", "")
    assert play(*position, attack=[3, 3], ability=[6]).outcome == "summoner_destroyed"


def test_s8_the_last_reaver_may_come_back(play):
    position = ("c4 Swordsman", "c5 Reaver", "attack c4 c5")
    assert play(*position, attack=[3, 3], ability=[4], **LAST).outcome == "win"
    assert play(*position, attack=[3, 3], ability=[5], **LAST).outcome == "breach"


def test_s9_the_sweep_goes_from_the_bottom_left(play):
    assert play("", "c5 Reaper, c6 Anica").horde == "c3 Reaper, c4 Anica"
    result = play("b3 Hydrake", "a3 Reaper, b2 Reaver, b4 Anica, c3 Cultist", knobs=STILL)
    order = [line.split()[0] for line in result.text.splitlines() if "attacks Hydrake" in line]
    assert order == ["Reaver", "Reaper", "Cultist", "Anica"]


@pytest.mark.parametrize(
    ("mine", "stop"),
    [
        ("", "c4"),
        ("c5 Scout", "c6"),
        ("c4 Wall", "c5"),
        ("b6 Scout", "c6"),
        ("d5 Scout", "c5"),
        ("c7 Scout", "c4"),
        ("b6 Wall", "c4"),
    ],
)
def test_s10_s11_two_steps_unless_barred(play, mine, stop):
    assert play(mine, "c6 Reaper").horde == f"{stop} Reaper"


def test_s10_the_edges_do_not_wrap(play):
    assert play("f5 Scout, a7 Scout", "a6 Reaper, f6 Anica").horde == "a4 Reaper, f6 Anica"


def test_s12_eleven_waves_of_two_then_five_of_three():
    assert waves({}, 16) == [2] * 11 + [3] * 5


def test_s12_a_short_pile_is_topped_up_and_nothing_left_skips_the_phase(play):
    reserve = ["Anica", "Dragos", "Skhull"]
    result = play(horde_pile=["Reaper"], horde_reserve=reserve, spawn=[1, 2])
    assert result.horde == "a7 Reaper, b7 Anica"
    assert play("", "c8 Reaper", **LAST).rolled == []


def test_s13_the_column_is_rolled_until_it_is_free_then_one_step(play):
    result = play("a8 Scout, b7 Scout", horde_pile=["Reaper", "Anica"], spawn=[1, 2, 2, 1, 6])
    assert result.horde == "b8 Reaper, f7 Anica"


def test_s13_s26_a_full_top_row_loses(play):
    mine = "a8 Scout, b8 Scout, c8 Scout, d8 Scout, e8 Wall"
    result = play(f"{mine}, f7 Wall", horde_pile=["Reaper", "Anica"], spawn=[6])
    assert (result.outcome, result.horde) == ("top_row_full", "f8 Reaper")
    assert play(mine, horde_pile=["Reaper", "Anica"], spawn=[6, 6]).outcome is None


def test_s14_every_unit_attacks_once_and_never_its_own_side(play):
    horde = "b3 Reaper, c2 Reaper, c4 Reaper, d3 Reaper, e3 Anica"
    result = play("c3 Hydrake", horde, attack=[3] * 9, knobs=STILL)
    assert (result.mine, result.horde) == ("c3 Hydrake 4", horde)


@pytest.mark.parametrize(
    ("column", "order"), [("c", ["c5", "c3", "d4", "b4"]), ("d", ["d5", "d3", "c4", "e4"])]
)
def test_s15_summoner_below_middle_edge_above(play, column, order):
    above, *others = order
    cases = [(f"{above} Selundar", others, above)]
    cases += [(f"{above} Hydrake", others[n:], (others[n:] or [above])[0]) for n in range(4)]
    for first, squares, victim in cases:
        mine = ", ".join([first, *(f"{square} Hydrake" for square in squares)])
        result = play(mine, f"{column}4 Reaper", attack=[3], knobs=STILL)
        assert [e["square"] for e in result.board if e["wounds"]] == [victim]


@pytest.mark.parametrize(
    ("mine", "horde", "knobs", "victim"),
    [
        ("c3 Hydrake, d6 Hydrake", "", {}, ["c3"]),
        ("c5 Hydrake, f6 Selundar", "", {}, ["f6"]),
        ("c2 Hydrake", "", {}, []),
        ("c3 Selundar, c4 Hydrake", "", {}, ["c4"]),
        ("c3 Hydrake", ", c5 Reaper", {}, []),
        ("b5 Hydrake, e4 Hydrake, d7 Hydrake", "", {"diagonal_fire": True}, ["e4"]),
        ("b5 Hydrake, c8 Hydrake", "", {"diagonal_fire": True}, ["c8"]),
        ("b7 Hydrake, d7 Hydrake", "", {"diagonal_fire": True}, ["d7"]),
    ],
)
def test_s15_the_same_order_holds_at_range(play, mine, horde, knobs, victim):
    result = play(mine, f"c6 Skeletal Archer{horde}", attack=[3], knobs=STILL | knobs)
    assert [e["square"] for e in result.board if e["wounds"]] == victim


def test_s15_a_wall_below_is_attacked_only_for_want_of_a_unit(play):
    assert play("c3 Wall", "c4 Reaper", attack=[3]).mine == "c3 Wall 1"
    assert play("c3 Wall, c5 Hydrake", "c4 Reaper", attack=[3]).mine == "c3 Wall, c5 Hydrake 1"
    assert play("b4 Wall, c2 Wall", "c4 Skeletal Archer", knobs=STILL).rolled == []
    assert play("c3 Wall", "c4 Reaper", knobs={"horde.attacks_walls": False}).rolled == []


def test_s16_kills_go_to_the_hordes_magic(play):
    result = play("c3 Scout", "c4 Cultist", attack=[3], horde_magic=["Ranger"])
    assert result.horde_magic == ["Scout", "Ranger"]


ZOMBIE = "Zombie Warrior"


def test_s17_infect_takes_from_the_hordes_magic_then_the_players_discard(play):
    position = ("c3 Scout", f"c4 {ZOMBIE}")
    result = play(*position, attack=[3], horde_magic=[ZOMBIE], discard=[ZOMBIE])
    assert result.horde == f"c3 {ZOMBIE}, c4 {ZOMBIE}"
    assert (result.horde_magic, result.discard) == (["Scout"], [ZOMBIE])
    result = play(*position, attack=[3], discard=["Ranger", ZOMBIE, "Scout", ZOMBIE])
    assert result.discard == ["Ranger", "Scout", ZOMBIE]
    assert (
        play(*position, attack=[3], horde_discard=[ZOMBIE], magic=[ZOMBIE]).horde == f"c4 {ZOMBIE}"
    )


@pytest.mark.parametrize(("scout", "hydrake", "wounds"), [("d4", "e4", 1), ("b4", "a4", 0)])
def test_s17_the_new_zombie_attacks_if_the_sweep_has_yet_to_reach_it(play, scout, hydrake, wounds):
    result = play(
        f"{scout} Scout, {hydrake} Hydrake", f"c4 {ZOMBIE}", attack=[3, 3], discard=[ZOMBIE]
    )
    assert result.at(hydrake)["wounds"] == wounds


def test_s18_possess_takes_the_unit_with_most_life_left(play):
    mine = "c3 Hydrake 6, b4 Xaserbane 1, d4 Selundar"
    result = play(mine, "c4 Phantom", ability=[6])
    assert (result.horde, result.horde_discard) == ("b4 Xaserbane 1", ["Phantom"])
    assert play(mine, "c4 Phantom", ability=[5]).horde == "c4 Phantom"


def test_s18_ties_go_by_the_directions_of_s15(play):
    assert play("b4 Scout, d4 Ranger", "c4 Phantom", ability=[6], knobs=STILL).horde == "d4 Ranger"
    assert play("c4 Ranger, e4 Scout", "d4 Phantom", ability=[6], knobs=STILL).horde == "c4 Ranger"


def test_s18_no_target_no_die_and_none_on_entry(play):
    assert play("c3 Selundar", "c4 Phantom", attack=[2], ability=[6]).rolled == [2]
    entry = {"horde_pile": ["Phantom"], "spawn": [3], "ability": [6]}
    assert play("c6 Scout", **entry).horde == "c7 Phantom"
    assert play("c6 Scout", **entry, knobs={"horde.possess_on_entry": True}).horde == "c6 Scout"


@pytest.mark.parametrize(("square", "ends"), [("d6", "d4"), ("b6", "b6")])
def test_s18_the_possessed_unit_moves_if_the_sweep_has_yet_to_reach_it(play, square, ends):
    assert play(f"{square} Scout", "c6 Phantom", ability=[6]).horde == f"{ends} Scout"


def test_s19_a_possessed_unit_marches_two_and_is_the_players_magic_when_destroyed(play):
    assert play("", "c6 Swordsman").horde == "c4 Swordsman"
    assert play("c3 Ranger", "c5 Scout", "attack c3 c5", attack=[3]).magic == ["Scout"]


def test_s19_passive_and_forced_abilities_work_and_choices_do_not(play):
    assert play("c3 Hydrake", "c4 Maelena", attack=[1, 1]).mine == "c3 Hydrake 1"
    assert play("c3 Hydrake", "c4 Guardian").mine == "c3 Hydrake 1"
    assert play("c3 Hydrake", "c4 Tundra Orcs/Fighter", attack=[3], ability=[6]).rolled == [3]
    result = play("c3 Hydrake", "c4 Thorkur", "attack c3 c4", attack=[3] * 3, horde_magic=["Scout"])
    assert (result.horde, result.horde_magic) == ("c4 Thorkur 3", ["Scout"])


def test_s20_undying_puts_the_reaver_below_its_attacker(play):
    result = play(
        "c4 Malidala", "c7 Reaver", "attack c4 c7", attack=[3, 3], ability=[5], knobs=STILL
    )
    assert (result.horde, result.magic) == ("c3 Reaver 1", [])


@pytest.mark.parametrize(
    ("mine", "shot"), [("c4 Malidala, c3 Scout", "c4 c7"), ("c1 Malidala", "c1 c4")]
)
def test_s20_without_an_empty_square_there_it_stays(play, mine, shot):
    square = shot[-2:]
    result = play(
        mine, f"{square} Reaver", f"attack {shot}", attack=[3, 3], ability=[6], knobs=STILL
    )
    assert (result.horde, result.magic) == (f"{square} Reaver 1", [])


def test_s20_on_row_one_it_is_a_breach(play):
    result = play("c2 Swordsman", "c3 Reaver", "attack c2 c3", attack=[3, 3], ability=[5])
    assert (result.outcome, result.horde) == ("breach", "c1 Reaver 1")


def test_s21_fear_rolls_for_every_step_next_to_skhull(play):
    position = ("b3 Swordsman", "c5 Skhull", "move b3 c3 c4 b4")
    assert play(*position, ability=[4], knobs=STILL).mine == "b4 Swordsman"
    result = play(*position, ability=[5], knobs=STILL)
    assert (result.mine, result.horde_discard, result.horde_magic) == ("", ["Swordsman"], [])
    assert play("c3 Swordsman", "c5 Skhull", "move c3 c4 b4 b5", ability=[4, 6]).mine == ""


def test_s21_no_roll_for_summons_champions_standing_still_or_skhulls_own_steps(play):
    for mine, horde, actions in [
        ("", "a2 Skhull", ["summon Scout a1"]),
        ("c3 Hydrake", "c5 Skhull", ["move c3 c4"]),
        ("c4 Scout", "c5 Skhull", ["move c4"]),
        ("c3 Scout", "c6 Skhull", []),
    ]:
        assert play(mine, horde, *actions, hand=["Scout"], ability=[6]).rolled == [1, 1, 1]
