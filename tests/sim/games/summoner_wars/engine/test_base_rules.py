"""The B rules, as far as solo play reaches them."""

import pytest
from games import Table, card_names
from positions import STILL
from refusals import BLOCKED, NOT_OFFERED, WRONG_TARGET, refused

from sim import InputError
from sim.games.summoner_wars.engine.actions import Kind, card_of, kind_of
from sim.games.summoner_wars.engine.state import PLAYER, Outcome, Phase, Pile

PHOENIX = {"faction": "Phoenix Elves"}
ENDLESS = {"horde.wave": 0, "horde.late_wave": 0}


def build_everything(table, turns):
    """Turn every card into magic, and summon what is free to waste the magic on."""
    while (table.game.turn, table.game.phase) != (turns, Phase.BETWEEN_TURNS):
        builds = [a for a in table.actions() if kind_of(a) == Kind.BUILD_MAGIC]
        table.step((builds or table.actions())[0])


def test_b1_any_number_of_events_unless_limited(play):
    position = ("", "d6 Dragos", "play Burn d6", "play Burn d6")
    assert play(*position, hand=["Burn"] * 2, knobs=STILL).horde == "d6 Dragos 2"
    with refused(2, NOT_OFFERED):
        play(*position, hand=["Burn"] * 2, knobs={"events_per_turn": 1})


def test_b2_any_number_of_cards_become_magic_unless_limited(play):
    position = ("", "", "build Scout", "build Ranger", "build Hydrake")
    hand = ["Hydrake", "Ranger", "Scout"]
    assert play(*position, hand=hand).magic == ["Hydrake", "Ranger", "Scout"]
    with refused(3, NOT_OFFERED):
        play(*position, hand=hand, knobs={"magic_per_turn": 2})


@pytest.mark.parametrize(("reshuffle", "drawn"), [(False, []), (True, ["Scout"])])
def test_b3_an_empty_draw_pile_is_refilled_only_with_own_cards_and_only_on_request(
    reshuffle, drawn
):
    from sim.games.summoner_wars.engine.places import send

    table = Table(policy="idle", knobs=ENDLESS | {"reshuffle": reshuffle})
    build_everything(table, 6)  # 30 cards, five a turn
    names = card_names(table.match.setup)
    for name in ("Shadow Elves/Scout", "Fallen Kingdom/Reaver"):
        card = next(slot for slot in names if names[slot] == name)
        send(table.game, card, Pile.DISCARD + PLAYER)
    table.play_until(7)
    assert table.names(Pile.HAND + PLAYER) == drawn
    assert "Reaver" in table.names(Pile.DISCARD + PLAYER)


def test_b4_diagonal_fire_is_for_ranged_units_on_request(play):
    diagonal = STILL | {"diagonal_fire": True}
    assert play("a2 Ranger", "d5 Dragos", "attack a2 d5", attack=[3], knobs=diagonal).horde == (
        "d5 Dragos 1"
    )
    for mine, horde, action, knobs in [
        ("a2 Ranger", "d5 Dragos", "attack a2 d5", STILL),
        ("a2 Ranger", "e6 Dragos", "attack a2 e6", diagonal),
        ("a2 Ranger, b3 Wall", "d5 Dragos", "attack a2 d5", diagonal),
        ("c4 Swordsman", "d5 Dragos", "attack c4 d5", diagonal),
    ]:
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play(mine, horde, action, knobs=knobs)


def test_b5_killing_your_own_unit_gives_magic_unless_forbidden(play):
    position = ("c2 Swordsman, c3 Scout", "", "attack c2 c3")
    assert play(*position, attack=[3, 1]).magic == ["Scout"]
    with refused(1, NOT_OFFERED):
        play(*position, knobs={"friendly_fire": False})


def test_b8_phases_come_in_order(play):
    result = play(
        "",
        "a4 Dragos",
        *("summon Guardian a1", "play Burn a4", "move a1 a2 a3", "attack a3 a4", "build Archer"),
        hand=["Guardian", "Burn", "Archer"],
        magic=["Warrior"] * 2,
        **PHOENIX,
    )
    assert (result.mine, result.horde, result.magic) == ("a3 Guardian", "a4 Dragos 2", ["Archer"])
    with refused(2, NOT_OFFERED):
        play("a3 Guardian, f2 Archer", "a4 Dragos", "attack a3 a4", "move f2 f3", **PHOENIX)


@pytest.mark.parametrize("size", [0, 5, 7])
def test_b9_the_draw_fills_the_hand(size):
    table = Table(policy="idle", knobs=ENDLESS | {"hand_size": size})
    table.play_until(2)
    assert table.game.size[Pile.HAND + PLAYER] == size
    assert table.game.size[Pile.DRAW + PLAYER] == 30 - size


def test_b10_a_summon_is_paid_from_the_top_of_the_magic_pile(play):
    magic = ["Reaver", "Phantom", "Cultist", "Reaper", "Anica"]
    result = play("", "", "summon Xaserbane f1", hand=["Xaserbane"], magic=magic)
    assert result.mine == "f1 Xaserbane"
    assert result.magic == ["Anica"]
    assert result.discard == ["Reaper", "Cultist", "Phantom", "Reaver"]


@pytest.mark.parametrize(
    ("mine", "action", "magic"),
    [
        ("", "summon Xaserbane f1", 3),
        ("", "summon Xaserbane e1", 4),
        ("f1 Scout", "summon Xaserbane f1", 4),
    ],
)
def test_b10_a_summon_needs_magic_and_an_empty_square_by_a_wall(play, mine, action, magic):
    with refused(1, NOT_OFFERED, WRONG_TARGET):
        play(mine, "", action, hand=["Xaserbane"], magic=["Scout"] * magic)


def test_b11_an_event_resolves_then_is_discarded(play):
    result = play("", "d6 Phantom", "play Into Darkness d6", hand=["Into Darkness"])
    assert (result.hand, result.discard) == ([], ["Into Darkness", "Phantom"])


FOUR = "a2 Ranger, b2 Ranger, c2 Ranger, d2 Ranger"


def test_b12_three_units_move_two_steps(play):
    result = play(FOUR, "", "move a2 a3 a4", "move b2 b3 c3", "move c2 b2")
    assert result.mine == "a4 Ranger, b2 Ranger, c3 Ranger, d2 Ranger"


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (["move a2 a3", "move b2 b3", "move c2 c3", "move d2 d3"], NOT_OFFERED),
        (["move a2", "move b2", "move c2", "move d2 d3"], NOT_OFFERED),
        (["move a2 a3", "move a3 a4"], NOT_OFFERED),
        (["move a2 a3 a4 a5"], "3 steps"),
        (["move a2 b3"], "not adjacent"),
        (["move a2 b2"], "b2 holds a card"),
        (["move a2 b2 b3"], "b2 holds a card"),
    ],
)
def test_b12_illegal_moves(play, actions, cause):
    with refused(len(actions), cause):
        play(FOUR, "", *actions)


def test_b13_three_different_units_attack_whether_or_not_they_moved(play):
    horde = "a4 Anica, b4 Dragos, c4 Skhull, d4 Elut-Bal"
    attacks = ["attack a2 a4", "attack b2 b4", "attack c2 c4"]
    result = play(FOUR, horde, "move d2 e2", *attacks, attack=[3, 3, 3], knobs=STILL)
    assert result.horde == "a4 Anica 1, b4 Dragos 1, c4 Skhull 1, d4 Elut-Bal"
    with refused(4, NOT_OFFERED):
        play(FOUR, horde, *attacks, "attack d2 d4")
    with refused(2, NOT_OFFERED):
        play(FOUR, horde, "attack a2 a4", "attack a2 a4")


@pytest.mark.parametrize(
    ("mine", "target", "legal"),
    [
        ("c2 Ranger", "c5", True),
        ("c2 Ranger", "f2", True),
        ("c7 Ranger", "c4", True),
        ("d2 Ranger", "a2", True),
        ("c2 Ranger", "c6", False),
        ("c2 Ranger, c3 Scout", "c4", False),
        ("c2 Scout", "c3", True),
        ("c2 Scout", "c4", False),
        ("f2 Scout", "a3", False),
    ],
)
def test_b14_reach(play, mine, target, legal):
    position = (mine, f"{target} Dragos", f"attack {mine[:2]} {target}")
    if legal:
        assert play(*position, attack=[3], knobs=STILL).at(target)["wounds"] == 1
    else:
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play(*position)


@pytest.mark.parametrize(
    ("dice", "hit_on", "wounds"),
    [([1, 2, 2], 3, 0), ([2, 3, 6], 3, 2), ([3, 4, 5], 3, 3), ([3, 4, 5], 5, 1), ([1, 1, 1], 1, 3)],
)
def test_b15_each_die_of_three_or_more_wounds(play, dice, hit_on, wounds):
    result = play("c3 Hydrake", "c4 Anica", "attack c3 c4", attack=dice, knobs={"hit_on": hit_on})
    assert result.at("c4")["wounds"] == wounds


def test_b15_b16_a_card_whose_wounds_reach_its_life_tops_the_destroyers_magic(play):
    result = play("c3 Hydrake", "c4 Anica 4", "attack c3 c4", attack=[3, 3, 1], magic=["Scout"])
    assert (result.horde, result.magic) == ("", ["Anica", "Scout"])


def test_b16_a_discarded_card_gives_no_magic_and_triggers_nothing(play):
    result = play("", "d6 Cultist", "play Into Darkness d6", hand=["Into Darkness"])
    assert (result.magic, result.rolled) == ([], [])
    assert "Cultist" in result.discard


def test_b17_a_trigger_resolves_before_the_action_goes_on(play):
    """The curse kills Hydrake, so the rest of its Assault never happens."""
    result = play(
        "c3 Hydrake 7", "b3 Cultist, d3 Dragos", "use c3", attack=[3] * 6, ability=[3], knobs=STILL
    )
    assert (result.mine, result.horde) == ("", "d3 Dragos")


def test_b18_a_wall_has_nine_life_and_blocks_moves_and_fire(play):
    assert play("c2 Hydrake, c3 Wall 5", "", "attack c2 c3", attack=[3] * 3).at("c3")["wounds"] == 8
    assert play("c2 Hydrake, c3 Wall 6", "", "attack c2 c3", attack=[3] * 3).magic == ["Wall"]
    for action in ("move c2 c3 c4", "attack c2 c5"):
        with refused(1, WRONG_TARGET, BLOCKED):
            play("c2 Ranger, c3 Wall", "c5 Dragos", action)


def test_b19_a_game_is_called_off_after_the_turn_limit():
    for knobs, turns in [({}, 100), ({"turn_limit": 7}, 7)]:
        table = Table(policy="idle", knobs=ENDLESS | knobs)
        table.play_out()
        assert (table.game.outcome, table.game.turn) == (Outcome.TURN_LIMIT, turns)


def test_b20_the_choices_from_a_draw_pile_do_not_show_its_order():
    from sim.games.summoner_wars.engine.places import send

    orders, offers = set(), set()
    for index in range(12):
        table = Table("Phoenix Elves", "idle", {"hand_size": 0}, index=index)
        names = card_names(table.match.setup)
        hero = next(slot for slot in names if names[slot].endswith("A Hero Is Born"))
        send(table.game, hero, Pile.HAND + PLAYER)
        table.play_until(1, Phase.EVENTS)
        table.step(next(action for action in table.actions() if card_of(action) == hero))
        orders.add(tuple(table.names(Pile.DRAW + PLAYER)))
        offers.add(tuple(table.actions()))
    assert (len(orders), len(offers), len(offers.pop())) == (12, 1, 3)


def test_b21_the_player_orders_triggers_that_fall_together(play):
    """The Ranger may shoot again before the Cultist's curse kills it."""
    position = ("c3 Ranger", "c5 Cultist, c7 Dragos", "attack c3 c5")
    dice = {"attack": [3, 3], "ability": [6], "knobs": STILL}
    assert play(*position, "use c3", "attack c5 c7", **dice).horde == "c7 Dragos 1"
    with refused(3, NOT_OFFERED):
        play(*position, "use Cultist", "use c3", **dice)
    assert play(*position, **dice).mine == ""  # the curse is forced


def test_b21_an_event_whose_condition_fails_cannot_be_played(play):
    with pytest.raises(InputError, match="condition"):
        play("c1 Selundar", "d6 Phantom", "play Into Darkness", hand=["Into Darkness"])


def test_b22_within_counts_steps_ignores_blockers_and_leaves_out_the_unit(play):
    horde = "c4 Anica, c5 Dragos, c6 Skhull, d4 Elut-Bal, e4 Reaper"
    result = play("c3 Gror", horde, "attack c3 c4", attack=[3, 1], knobs=STILL)
    assert result.horde == "c4 Anica 1, c5 Dragos 1, c6 Skhull, d4 Elut-Bal 1, e4 Reaper"
    assert result.mine == "c3 Gror"


def test_b23_an_ability_instead_of_attacking_uses_an_attack_and_extra_attacks_do_not(play):
    one = STILL | {"attacks_per_turn": 1}
    with refused(2, NOT_OFFERED):
        play(
            "c2 Prince Elien, d4 Guardian",
            "c4 Anica",
            "use c2 c4",
            "attack d4 c4",
            knobs=one,
            **PHOENIX,
        )
    result = play(
        "c3 Tundra Orcs/Fighter",
        "c4 Anica",
        *["attack c3 c4"] * 2,
        attack=[3, 3],
        ability=[5],
        knobs=one,
    )
    assert result.horde == "c4 Anica 2"


def test_b24_after_moving_needs_a_move_of_the_movement_phase(play):
    knobs = STILL | {"cards.shadow-elves.scout.ability": "Phantom"}
    common = {"ability": [6], "knobs": knobs, "hand": ["Stalking Advance"]}
    assert play("c3 Scout", "c5 Anica", "move c3 c4", "use c4", **common).mine == "c5 Anica"
    assert play("c4 Scout", "c5 Anica", "move c4", "use c4", **common).mine == "c5 Anica"
    with refused(3, NOT_OFFERED):
        play("c3 Scout", "c5 Anica", "play Stalking Advance", "move c3 c4", "use c4", **common)


def test_b25_cards_beneath_follow_topmost_first(play):
    extras = {"c4": {"under": ["Scout", "Ranger"]}}
    result = play("c3 Hydrake", "c4 Reaper", "attack c3 c4", attack=[3] * 3, extras=extras)
    assert result.magic == ["Ranger", "Scout", "Reaper"]


def test_b25_all_wounds_are_placed_before_any_card_is_removed(play):
    """Gror dies of the first Cultist's curse, and his quake has still killed the second."""
    result = play(
        "c3 Gror 6", "b3 Cultist, c5 Cultist", "attack c3 b3", attack=[3, 3], ability=[6, 6]
    )
    assert (result.magic, result.horde_magic) == (["Cultist", "Cultist"], ["Gror"])


def test_b25_events_stack(play):
    feats = ["play Heroic Feat c3"] * 2
    result = play(
        "c3 Defender", "c4 Anica", *feats, "attack c3 c4", hand=["Heroic Feat"] * 2, attack=[3] * 9
    )
    assert result.horde == "c4 Anica 5"


def test_b26_placing_is_not_moving(play):
    """No Fear roll for the Ranger put next to Skhull."""
    result = play(
        "c3 Ranger", "c5 Phantom, d5 Skhull", "attack c3 c5", "use c3", attack=[3], ability=[6]
    )
    assert result.mine == "c5 Ranger"


def test_b27_walls_count_as_events_and_reactions_do_not(play):
    knobs = {"events_per_turn": 1}
    with refused(2, NOT_OFFERED):
        play(
            "",
            "d6 Anica",
            "play Ice Wall a3",
            "play Freeze d6",
            hand=["Ice Wall", "Freeze"],
            knobs=knobs,
        )
    hand = ["Summon the Night", "Shadows"]
    result = play(
        "c3 Scout",
        "c4 Anica",
        "play Summon the Night",
        "play Shadows",
        hand=hand,
        attack=[3],
        knobs=knobs,
    )
    assert result.magic == ["Scout"]


def test_b27_without_friendly_fire_side_effects_still_hit_friends(play):
    knobs = STILL | {"friendly_fire": False}
    result = play("c2 Fire Drake, c3 Guardian", "c5 Anica", "use c2 c5", knobs=knobs)
    assert (result.mine, result.horde) == ("c2 Fire Drake, c3 Guardian 1", "c5 Anica 1")
    with refused(1, WRONG_TARGET):
        play("c2 Fire Drake, c3 Guardian", "c5 Anica", "use c2 c3", knobs=knobs)
