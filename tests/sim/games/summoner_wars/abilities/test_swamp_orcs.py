from functools import partial

import pytest
from positions import STILL
from refusals import NOT_OFFERED, WRONG_TARGET, refused

HITS = [3] * 12
VINE = "Vine Wall"


@pytest.fixture
def play(play):
    return partial(play, faction="Swamp Orcs", knobs=STILL)


def vines(result):
    return sorted(entry["square"] for entry in result.board if entry["card"] == VINE)


@pytest.mark.parametrize(
    ("mine", "horde", "grown"),
    [
        ("f1 Mugglug, d6 Wall", "", ["c6"]),
        (f"f1 Mugglug, d6 {VINE}", "", ["c6", "d6"]),
        (f"f1 Mugglug, c6 {VINE}", "", ["c6"]),
        ("f1 Mugglug, d7 Wall", "", []),
        ("f1 Mugglug", "d6 Wall", []),
        ("d6 Wall", "", []),
    ],
)
def test_rampant_growth_marks_a_death_beside_an_own_wall(play, mine, horde, grown):
    result = play(f"c5 Savager, {mine}", f"c6 Reaper, {horde}", "attack c5 c6", attack=HITS)
    assert (vines(result), result.magic) == (grown, ["Reaper"])


def test_rampant_growth_works_in_the_enemys_turn_and_in_the_corners(play):
    result = play("f1 Mugglug, c3 Hunter, c2 Wall", "c4 Elut-Bal", attack=HITS)
    assert (vines(result), result.horde_magic) == (["c3"], ["Hunter"])
    assert vines(play("f1 Mugglug, a1 Hunter", "a2 Elut-Bal", attack=HITS)) == ["a1"]


def test_rampant_growth_ignores_walls_and_discarded_units(play):
    assert vines(play("c3 Mugglug, c4 Wall 8, d4 Wall", "", "attack c3 c4", attack=HITS)) == []
    result = play("f1 Mugglug, c3 Savager, d4 Wall", "c6 Reaper", ability=[5], knobs={})
    assert (vines(result), result.discard) == ([], ["Reaper"])


def test_adapt_heals_or_stores_an_enemy_he_destroys(play):
    kill = partial(play, "c3 Blerg 2", "c4 Reaper 2", "attack c3 c4", attack=[3])
    for actions, wounds, magic, under in [
        ((), 2, ["Reaper"], None),
        (("use c3", "choose 1"), 1, ["Reaper"], None),
        (("use c3", "choose 2"), 2, [], ["Reaper"]),
    ]:
        result = kill(*actions)
        blerg = result.at("c3")
        assert (blerg["wounds"], result.magic, blerg.get("under")) == (wounds, magic, under)
    for mine, horde in [("c4 Shaman", ""), ("", "c4 Wall 8"), ("", "c4 Reaver 1")]:
        with refused(2, NOT_OFFERED):
            play(f"c3 Blerg 2, {mine}", horde, "attack c3 c4", "use c3", attack=[3], ability=[6])


@pytest.mark.parametrize(("stored", "dice"), [(0, 2), (1, 3), (4, 6), (5, 6)])
def test_adapt_adds_a_die_a_card_up_to_four(play, stored, dice):
    extras = {"c3": {"under": ["Reaper"] * stored}}
    result = play("c3 Blerg", "c4 Wall", "attack c3 c4", attack=HITS, extras=extras)
    assert result.horde == f"c4 Wall {dice}"


def test_vinemancer_reach_makes_glarg_ranged_with_three_dice_on_a_vine(play):
    on_vine = f"c3 Glarg, c3 {VINE}"
    assert play(on_vine, "c6 Anica", "attack c3 c6", attack=HITS).horde == "c6 Anica 3"
    assert play(f"c3 Glarg, c2 {VINE}", "c4 Anica", "attack c3 c4", attack=HITS).horde == (
        "c4 Anica 2"
    )
    with refused(1, WRONG_TARGET):
        play(on_vine, "c7 Anica", "attack c3 c7")
    with refused(2, WRONG_TARGET):
        play(on_vine, "c6 Anica", "move c3 c4", "attack c4 c6")


@pytest.mark.parametrize(
    ("mine", "horde", "grown"),
    [
        ("", "c4 Reaper", ["c4"]),
        ("f1 Mugglug, d4 Wall", "c4 Reaper", ["c4"]),
        ("", "c4 Anica", []),
        ("", "c4 Wall 8", []),
        ("c4 Shaman", "", []),
    ],
)
def test_vinemancer_sow_marks_where_splub_destroys_an_enemy(play, mine, horde, grown):
    assert vines(play(f"c3 Splub, {mine}", horde, "attack c3 c4", attack=[3] * 3)) == grown


def test_disruptive_makes_events_but_not_walls_cost_one(play):
    glurp = partial(play, "c3 Glurp", "", hand=["Ambush", "Wall"])
    assert glurp("play Ambush", magic=["Hunter"] * 2).magic == ["Hunter"]
    assert glurp("play Wall a3", magic=["Hunter"]).magic == ["Hunter"]
    assert glurp("play Wall a3").mine == "a3 Wall, c3 Glurp"
    with refused(1, NOT_OFFERED):
        glurp("play Ambush")
    assert play("", "c8 Glurp", "play Ambush", hand=["Ambush"]).discard == ["Ambush"]


@pytest.mark.parametrize(
    ("mine", "horde", "dice"),
    [
        (f"d5 {VINE}", "c5 Anica", 3),
        (f"c5 {VINE}", "c5 Anica", 3),
        ("", f"c5 Anica, d5 {VINE}", 3),
        (f"c1 {VINE}, d5 Wall, d6 {VINE}", "c5 Anica", 2),
        (f"d5 {VINE}", "c5 Wall", 2),
    ],
)
def test_vinemancer_choke_adds_a_die_against_a_unit_by_a_vine(play, mine, horde, dice):
    assert play(f"c2 Murk, {mine}", horde, "attack c2 c5", attack=HITS).at("c5")["wounds"] == dice


def test_vinemancer_entangle_buys_a_vine_under_a_surviving_target(play):
    actions = ("attack c2 c5", "use c2")
    result = play("c2 Splack", "c5 Anica", *actions, magic=["Hunter"])
    assert (vines(result), result.horde, result.magic) == (["c5"], "c5 Anica", [])
    with refused(2, NOT_OFFERED):
        play("c2 Splack", "c5 Anica", *actions)
    for target in ("Reaper 2", "Ret-Talus", "Wall"):
        with refused(2, NOT_OFFERED):
            play("c2 Splack", f"c5 {target}", *actions, magic=["Hunter"], attack=HITS)


@pytest.mark.parametrize(
    ("squares", "path", "dice"),
    [
        ("c4", "c3 c4", 2),
        ("c3", "c3 c4", 2),
        ("c3", "c2 c3 c4", 2),
        ("c2 c3 c4", "c2 c3 c4", 2),
        ("c4", "c4", 1),
        ("d4", "c3 c4", 1),
    ],
)
def test_vinemancer_ambush_adds_one_die_after_moving_onto_or_off_a_vine(play, squares, path, dice):
    mine = ", ".join([f"{path[:2]} Hunter", *(f"{square} {VINE}" for square in squares.split())])
    result = play(mine, "c6 Anica", f"move {path}", "attack c4 c6", attack=HITS)
    assert result.horde == f"c6 Anica {dice}"


def test_vinemancer_ambush_lasts_one_turn(play):
    actions = ("move c3 c4", "build Shaman", "attack c4 c6")
    result = play(
        f"c3 Hunter, c4 {VINE}", "c6 Anica", *actions, hand=["Shaman"], attack=HITS, turns=2
    )
    assert result.horde == "c6 Anica 1"


def test_fear_discards_an_enemy_common_that_steps_beside_a_savager_on_five(play):
    fear = partial(play, knobs={})
    result = fear("c3 Savager", "c6 Reaper", ability=[5])
    assert (result.horde, result.discard, result.magic) == ("", ["Reaper"], [])
    assert fear("c3 Savager", "c6 Reaper", ability=[4, 6]).horde == "c4 Reaper"
    assert fear("b5 Savager, d5 Savager", "c6 Reaper", ability=[4, 5]).horde == ""
    assert fear("c3 Savager", "c6 Anica", ability=[6]).horde == "c4 Anica"
    assert fear("c3 Savager", "c5 Reaper", "move c3 c4", ability=[6]).horde == "c5 Reaper"
    assert fear("c3 Savager, c5 Hunter", "", "move c5 c4", ability=[6]).rolled == []


@pytest.mark.parametrize(
    ("wall", "dice", "survives"),
    [
        (f"b3 {VINE}", [3, 4], True),
        (f"c3 {VINE}", [3, 4], True),
        (f"b3 {VINE}", [1, 5], False),
        (f"b2 {VINE}", [3, 1], False),
        ("b3 Wall", [3, 1], False),
    ],
)
def test_vinemancer_guard_needs_fives_by_a_vine(play, wall, dice, survives):
    assert ("Shaman" in play(f"c3 Shaman, {wall}", "c4 Anica", attack=dice).mine) == survives


def test_vinemancer_guard_stops_only_the_opponents_rolled_attacks(play):
    mine = f"c3 Shaman, b3 {VINE}, c2 Hunter"
    assert play(mine, "", "attack c2 c3", attack=[3]).magic == ["Shaman"]
    assert play(mine, "c4 Guardian").horde_magic == ["Shaman"]
    assert play(f"c2 Hunter, b3 {VINE}", "c3 Shaman", "attack c2 c3", attack=[4]).magic == []


def test_vinemancer_animate_spends_a_vine_on_a_die_or_on_range(play):
    mine = f"c3 Conjurer, a2 {VINE}, a1 {VINE}, c2 Wall"
    animate = partial(play, mine, "d3 Anica, c6 Dragos", attack=HITS)
    result = animate("use c3 a2", "choose 1", "attack c3 d3")
    assert (result.horde, vines(result), result.magic) == ("c6 Dragos, d3 Anica 2", ["a1"], [])
    assert animate("use c3 a2", "choose 2", "attack c3 c6").horde == "c6 Dragos 1, d3 Anica"
    assert vines(animate()) == ["a1", "a2"]
    for actions in (["use c3 a1"], ["use c3 c2"], ["use c3 a2", "choose 1", "attack c3 c6"]):
        with refused(len(actions), WRONG_TARGET):
            animate(*actions)


def test_vinemancer_animate_is_once_a_turn_and_may_spend_the_vine_beneath(play):
    position = (f"c3 Conjurer, c3 {VINE}, c2 {VINE}", "", "use c3", f"choose {VINE} c3", "choose 1")
    assert play(*position).mine == f"c2 {VINE}, c3 Conjurer"
    with refused(4, NOT_OFFERED):
        play(*position, "use c3")


def test_spore_carrier_leaves_a_vine_when_destroyed_but_not_when_discarded(play):
    result = play("c3 Swamp Beast", "c4 Elut-Bal", attack=HITS)
    assert (result.mine, result.horde_magic) == (f"c3 {VINE}", ["Swamp Beast"])
    assert vines(play(f"c3 Swamp Beast, c3 {VINE}", "c4 Elut-Bal", attack=HITS)) == ["c3"]
    assert play("c3 Swamp Beast", "c5 Skhull", "move c3 c4", ability=[5]).mine == ""
    assert play("c3 Savager", "c4 Swamp Beast", "attack c3 c4", attack=HITS).mine == "c3 Savager"


def test_vine_growth_goes_on_an_empty_space_by_an_own_wall(play):
    position = (f"c4 Wall, e6 {VINE}, b4 Hunter", "a7 Wall")
    grow = partial(play, *position, hand=["Vine Growth"])
    for square in ("c5", "e7", "a1"):
        assert vines(grow(f"play Vine Growth {square}")) == sorted([square, "e6"])
    for square in ("b4", "d5", "a8", "e6"):
        with refused(1, WRONG_TARGET):
            grow(f"play Vine Growth {square}")
    with refused(1, NOT_OFFERED):
        play("c4 Wall", "", "play Vine Growth", hand=["Vine Growth"], faction="Vanguards")


def test_vine_guard_protects_swamp_orcs_by_a_vine_until_the_next_turn(play):
    mine = f"a3 Mugglug, b3 {VINE}, c3 Halvor, e3 Blerg"
    position = (mine, "a4 Reaper, c4 Reaper, e4 Reaper", "play Vine Guard")
    guard = partial(play, *position, hand=["Vine Guard"], attack=[4] * 6)
    assert guard().mine == f"a3 Mugglug, b3 {VINE}, c3 Halvor 1, e3 Blerg 1"
    assert guard(attack=[5]).at("a3")["wounds"] == 1
    assert guard(turns=2).at("a3")["wounds"] == 1


def test_vine_guard_does_not_waive_the_roll(play):
    result = play(f"c3 Blerg, c3 {VINE}", "", "play Vine Guard", "move c3 c4", hand=["Vine Guard"])
    assert result.mine == f"c3 {VINE}, c3 Blerg 1"


def test_vine_guard_and_ambush_are_abilities_which_luka_forbids(play):
    position = (f"c3 Blerg, c3 {VINE}", "c4 Reaper, e4 Luka")
    cards = {"hand": ["Vine Guard", "Ambush"], "attack": [3]}
    assert play(*position, "play Vine Guard", **cards).at("c3")["wounds"] == 1
    assert play(*position, "play Ambush", "move c3 c2", **cards).at("c3")["card"] == "Blerg"


def test_ensnare_places_two_commons_on_free_vines_within_four(play):
    mine = f"c3 {VINE}, e3 {VINE}, a3 {VINE}, a3 Savager, f1 {VINE}, b3 Blerg"
    ensnare = partial(play, mine, "c7 Reaper, e4 Reaver", "play Ensnare", hand=["Ensnare"])
    result = ensnare("choose a3 e3", "choose c7 c3")
    assert (result.horde, result.at("e3")["card"]) == ("c3 Reaper, e4 Reaver", "Savager")
    for choices in (
        ["c7 e3"],
        ["b3 c3"],
        ["c7 c4"],
        ["c7 c3", "e4 c3"],
        ["a3 e3", "c7 c3", "e4 f1"],
    ):
        with refused(1 + len(choices), NOT_OFFERED, WRONG_TARGET):
            ensnare(*(f"choose {choice}" for choice in choices))


def test_ensnare_is_no_move(play):
    mine = f"c3 {VINE}, b3 Savager, e3 {VINE}, f1 Hunter"
    actions = ("play Ensnare", "choose c7 c3", "choose f1 e3", "attack e3 c3")
    result = play(mine, "c7 Reaper", *actions, hand=["Ensnare"], attack=HITS, ability=[6])
    assert result.horde == "c3 Reaper 1"


@pytest.mark.parametrize(("unit", "dice"), [("Mugglug", 4), ("Savager", 4), ("Hunter", 2)])
def test_ambush_gives_swamp_orcs_vinemancer_ambush_once(play, unit, dice):
    actions = ("play Ambush", "play Ambush", "move c3 c4", "attack c4 c5")
    result = play(f"c3 {unit}, c3 {VINE}", "c5 Anica", *actions, hand=["Ambush"] * 2, attack=HITS)
    assert result.horde == f"c5 Anica {dice}"


def test_ambush_is_for_swamp_orcs_that_cross_a_vine_this_turn(play):
    ambush = partial(play, hand=["Ambush", "Hunter"], attack=HITS)
    assert ambush("c3 Blerg", "c4 Wall", "play Ambush", "attack c3 c4").horde == "c4 Wall 2"
    for unit, wait in [("Smasher", []), ("Blerg", ["build Hunter"])]:
        actions = ("play Ambush", *wait, "move c3 c4")
        result = ambush(f"c3 {unit}, c3 {VINE}", "", *actions, turns=2)
        assert result.mine == f"c3 {VINE}, c3 {unit} 1"
