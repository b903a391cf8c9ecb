"""L30-L57. Each side starts with 10 gold."""

from collections import Counter

import pytest
from battles import Battle, Position

from sim.games.allure import ALLURE
from sim.games.allure.engine.deal import deal, determinize
from sim.games.allure.engine.state import Game
from sim.games.allure.hexes import NAMES, hex_called
from sim.games.allure.text.notation import Notation
from sim.kernel.primitives import each_bit
from sim.kernel.structs import clone


def opening(knobs=None):
    """A position before the picks, with the built-in kingdoms."""
    position = Position()
    position.setup = ALLURE.set_up(ALLURE.variant(None, knobs), "Arengard", "Gath")
    position.game = clone(position.setup.record)
    position._notations = [Notation(position.setup, side) for side in range(2)]
    deal(position.game, 0, 0)
    return position


def test_l30_a_sample_keeps_all_but_the_order_of_the_decks():
    battle = Battle(policy="heuristic")
    while battle.game.turn < 3:
        battle.step()
    copy = clone(battle.game)
    determinize(copy, battle.game, 1)
    for own, true in zip(copy.players, battle.game.players, strict=True):
        decks = [list(player.deck.cards[: true.deck.size]) for player in (own, true)]
        assert decks[0] != decks[1]
        assert sorted(decks[0]) == sorted(decks[1])
        own.deck, own.pick = true.deck, true.pick
    copy.luck_key, copy.policy_key = battle.game.luck_key, battle.game.policy_key
    assert bytes(copy) == bytes(battle.game)
    assert isinstance(copy, Game)


def test_l32_ten_structures_leave_13_free_hexes_in_each_zone():
    position = opening()
    found = [
        {NAMES[at]: position.name(NAMES[at]) for at in each_bit(player.units)}
        for player in position.game.players
    ]
    for own, fountain, row in zip(found, ("E1", "E7"), (2, 5), strict=True):
        towers = {"B": "Light", "H": "Light", "D": "Heavy", "F": "Heavy"}
        assert own == {fountain: "Fountain"} | {
            f"{c}{row}": f"{t} Tower" for c, t in towers.items()
        }
    assert len(position.play("pick nothing", "pick nothing").options("place")) == 13


def test_l33_a_tower_shoots_only_on_its_owners_turn_and_never_moves():
    position = Position(second="A5 Cave Troll").second("move A5 A4").next_round()
    assert position.life("A4") == 8
    assert not position.options("move")
    assert position.play("shoot B2 A4").life("A4") == 7
    assert not position.is_ready("B2")


def test_l33_structures_are_not_healed_or_pushed_and_no_enemy_exhausts_a_fountain():
    position = Position("C1 Witch, B4 Witch, A1 Witch, A2 Witch").wound("D2", 3)
    position.play("use Mend C1 D2").first("use Gust B4 B5")
    position.first("use Tire A1 E7").first("use Tire A2 D5")
    assert (position.life("D2"), position.name("B5")) == (3, "Light Tower")
    assert (position.is_ready("E7"), position.is_ready("D5")) == (True, False)


@pytest.mark.parametrize(
    ("needed", "may"), [(0, [True, True]), (1, [False, True]), (2, [False] * 2)]
)
def test_l33_the_knob_shelters_the_fountain_behind_towers(needed, may):
    position = Position(
        "E6 Squire, A5 Giant, A1 Witch", knobs={"fountain_needs_towers_down": needed}
    )
    for expected in may:
        options = position.turn_to(0).options()
        assert ("attack E6 E7" in options, "use Zap A1 E7" in options) == (expected, expected)
        if position.name("A5"):
            position.play("attack A5 B5")


def test_l34_the_structures_numbers_are_knobs_and_both_sides_towers_cover_the_gold():
    def numbers(position, where):
        return [position.stat(where, name) for name in ("power", "range", "health")]

    usual, changed = Position(), Position(knobs={"light_tower.health": 9, "heavy_tower.range": 1})
    assert [numbers(usual, at) for at in ("B2", "D2", "E1")] == [[1, 2, 6], [2, 2, 10], [0, 0, 25]]
    assert [numbers(changed, at) for at in ("H5", "F5")] == [[1, 2, 9], [2, 1, 10]]
    gold = "A4", "C4", "E4", "G4", "I4"
    squatters = ", ".join(f"{at} Dummy" for at in gold)
    for position in (Position(second=squatters), Position(squatters).turn_to(1)):
        assert {shot.split()[-1] for shot in position.options("shoot")} == set(gold)


@pytest.mark.parametrize(
    ("knobs", "dice"),
    [
        ({}, dict.fromkeys(["A4", "C4", "E4", "G4", "I4"], 3)),
        (
            {"gold_hexes": "a4,c4,g4,i4", "gold_die_start": 2},
            dict.fromkeys(["A4", "C4", "G4", "I4"], 2),
        ),
    ],
)
def test_l35_the_gold_hexes_start_with_dice(knobs, dice):
    position = opening(knobs)
    assert {name: position.die(name) for name in NAMES if position.die(name)} == dice


def test_l36_starting_gold_and_the_handicaps_on_it():
    assert opening().gold == (10, 10)
    assert opening({"starting_gold": 4, "second_player_gold": 2}).gold == (4, 6)
    assert opening({"first_player_gold": -11, "extra_gold.gath": 3}).gold == (0, 13)


@pytest.mark.parametrize("size", [4, 2])
def test_l37_a_pick_joins_the_market_and_the_rest_is_drawn(size):
    position = opening({"market_size": size})
    assert "pick Tristan" not in position.options()
    assert position.play("pick Angel").pile(0, "market") == []  # until both have picked
    position.play("pick nothing")
    assert position.pile(0, "market")[0] == "Angel"
    for side, deck in enumerate((position.setup.deck, position.setup.opponent)):
        assert len(position.pile(side, "market")) == size
        dealt = position.pile(side, "market") + position.pile(side, "deck")
        assert sorted(dealt) == sorted(card.name for card in deck.cards[1:])


def test_l37_the_shuffle_is_fair():
    battle, firsts, games = Battle("Arengard", "Arengard", "idle"), Counter(), 3000
    for index in range(games):
        battle.deal(index)
        battle.step()
        battle.step()
        firsts[battle.game.players[0].market.cards[0]] += 1
    kingdom = battle.game.kingdoms[0]
    for card, copies in Counter(kingdom.copies[: kingdom.size]).items():
        expected = games * copies / kingdom.size
        assert abs(firsts[card] - expected) < 4 * expected**0.5


@pytest.mark.parametrize("is_ready", [True, False])
def test_l38_both_heroes_are_placed_free_and_bare_before_the_first_turn(is_ready):
    position = opening({"second_hero_ready": is_ready}).play("pick nothing", "pick nothing")
    assert "place A3" not in position.options()
    position.play("place A2", "place I6")
    assert (position.name("A2"), position.name("I6")) == ("Tristan", "Kaar'thul")
    assert (position.is_ready("A2"), position.is_ready("I6")) == (True, is_ready)
    assert (position.gold, position.pile(0, "held"), position.pile(1, "held")) == ((10, 10), [], [])
    assert (position.game.turn, position.game.seat) == (1, 0)


def test_l39_the_second_fountain_ends_the_round_and_the_first_starts_the_next():
    position = Position("A3 Squire, C3 Squire", "I5 Grunt").play(
        "skip A3", "rest", "skip B2", "pass"
    )
    assert position.game.turn == 1
    position.play("rest")  # with units still ready on both sides
    assert (position.game.turn, position.game.seat) == (2, 1)


def test_l40_only_a_player_who_has_rested_may_pass_and_may_still_act_later():
    position = Position("A3 Squire")
    assert "pass" not in position.options()
    position.play("rest", "skip B5", "pass", "skip D5", "move A3 A2")
    assert "pass" not in position.options()
    strict = Position("A3 Squire", knobs={"act_after_fountain": False})
    assert strict.play("rest", "skip B5").options() == ["pass"]


def test_l41_income_comes_from_the_second_round_on():
    units = "A4 Squire, C4 Squire, C3 Squire", "I4 Grunt"
    assert Position(*units).next_round().gold == (10 + 5 + 2, 10 + 5 + 1)
    assert Position(*units, {"round_income": 2, "hex_income": 3}).next_round().gold == (18, 15)


@pytest.mark.parametrize(("ceiling", "risen"), [(0, 8), (6, 6)])
def test_l42_only_the_dice_of_empty_hexes_rise(ceiling, risen):
    position = Position("A4 Squire, C3 Squire", knobs={"gold_die_max": ceiling})
    position.play("move C3 C4").next_round().play("move C4 C3")
    for _ in range(4):
        position.next_round()
    assert [position.die(at) for at in ("A4", "C4", "G4", "C3")] == [3, 4, risen, 0]


@pytest.mark.parametrize(
    ("first", "second", "turn", "gain"),
    [
        ("A3 Squire", "", ["move A3 A4"], 3),
        ("A4 Squire", "", ["skip A4"], 3),
        ("A4 Catapult", "A6 Dummy", ["shoot A4 A6"], 3),
        ("A3 Giant", "A4 Dummy", ["attack A3 A4"], 3 + 1),
        ("A3 Squire", "B3 Dummy", ["move A3 A6"], 0),
        ("A4 Squire", "A5 Giant", ["attack A4 A5"], 0),
        ("A2 Witch, A3 Squire", "A5 Dummy, B4 Dummy", ["use Gust A2 A3", "choose A4"], 0),
    ],
)
def test_l43_a_unit_that_ends_its_own_turn_on_a_die_takes_it(first, second, turn, gain):
    blockers = ", B3 Dummy" * ("Witch" in first)
    position = Position(first, second + blockers).play(*turn)
    assert (position.gold[0], position.die("A4")) == (10 + gain, 0 if gain else 3)


@pytest.mark.parametrize(
    ("gold", "reward"),
    [(0, 1), (5, 1), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4), (20, 4), (21, 5), (99, 5)],
)
def test_l44_the_reward_follows_the_cost(gold, reward):
    position = Position("A2 Giant", "A3 Grunt")
    position.game.kingdoms[1].cards[position.card(1, "Grunt")].gold = gold
    assert position.play("attack A2 A3").gold == (10 + reward, 10)


def test_l44_the_table_is_a_knob():
    position = Position("A2 Giant", "A3 Cave Troll", {"bounty_table": "0,7,7,8,9"})
    assert position.play("attack A2 A3").gold == (17, 10)


@pytest.mark.parametrize(
    ("held", "bonus", "reward"),
    [([], 3, 1 + 3), (["Longsword", "Arrest"], 3, 2 + 3), (["Longsword"], 0, 1)],
)
def test_l45_a_hero_pays_by_what_it_holds_and_a_bonus(held, bonus, reward):
    position = Position("A2 Giant", "A3 Tristan", {"hero_bounty_bonus": bonus}, held).give(1, *held)
    assert position.play("attack A2 A3").gold == (10 + reward, 10)


def test_l46_retaliation_towers_and_burn_earn_rewards_and_towers_pay():
    assert Position("A2 Squire", "A3 Cave Troll").play("attack A2 A3").gold == (10, 11)
    assert Position(second="A3 Goblin Lackey").play("shoot B2 A3").gold == (11, 10)
    burnt = Position("A1 Witch", "A7 Elven Archer").play("use Singe A1 A7").next_round()
    assert burnt.gold == (10 + 2 + 5, 10 + 5)
    assert Position("A5 Giant").play("attack A5 B5").gold == (10 + 2, 10)
    assert Position("C6 Giant").play("attack C6 D5").gold == (10 + 3, 10)


def test_l46_a_unit_killed_by_its_own_side_pays_nobody():
    position = Position("A1 Witch, A2 Squire").play("use Doom A1 A2")
    assert (position.pile(0, "graveyard"), position.gold) == (["Squire"], (10, 10))


def test_l47_units_go_to_their_owners_graveyard_and_come_back_clean_but_towers_leave():
    position = Position("A2 Giant, C6 Giant, I1 Witch", "A3 Swordsman, G6 Angel")
    position.play("use Singe I1 A3").first("attack A2 A3").first("attack C6 D5")
    assert (position.pile(0, "graveyard"), position.pile(1, "graveyard")) == ([], ["Swordsman"])
    position.second("use Resurrection G6", "choose Swordsman G7")
    assert (position.life("G7"), position.stat("G7", "burn")) == (4, 0)


@pytest.mark.parametrize(("takes_turn", "seat"), [(True, 1), (False, 0)])
@pytest.mark.parametrize("extra", ["buy Squire A1", "summon A1", "return Squire"])
def test_l48_an_extra_action_takes_the_turn_and_exhausts_nothing(extra, takes_turn, seat):
    position = Position("A3 Squire", knobs={"buy_takes_turn": takes_turn})
    ready = position.stack(0, "market", "Squire").stack(0, "graveyard", "Squire").game.ready
    position.play(extra)
    assert (position.game.seat, position.game.ready) == (seat, ready)


def test_l49_a_purchase_is_paid_in_full_and_replaced_from_the_top_of_the_deck():
    position = Position(knobs={"market_size": 2}, spare=["Squire", "Angel", "Priest", "Knight"])
    position.stack(0, "market", "Squire", "Angel").stack(0, "deck", "Knight", "Priest")
    position.stack(1, "market", "Priest")
    assert {option.split()[1] for option in position.options("buy")} == {"Squire"}
    position.play("buy Squire A1")
    assert (position.gold[0], position.pile(0, "market")) == (8, ["Angel", "Priest"])


def test_l49_with_an_empty_deck_the_place_stays_empty_until_a_card_is_returned():
    position = Position(spare=["Squire", "Priest"]).stack(0, "market", "Squire")
    assert position.play("buy Squire A1").pile(0, "market") == []
    position.stack(0, "graveyard", "Priest").first("return Priest")
    assert (position.pile(0, "market"), position.pile(0, "deck")) == (["Priest"], [])


def test_l50_a_bought_unit_enters_an_empty_hex_of_the_zone_exhausted():
    position = Position(spare=["Squire"]).stack(0, "market", "Squire")
    free = [option.split()[-1] for option in position.options("buy")]
    assert sorted(free) == sorted(
        {*["A1", "A2", "B1", "C1", "C2", "D1", "E2", "F1", "G1", "G2", "H1", "I1", "I2"]}
    )
    assert not position.play("buy Squire C2").is_ready("C2")
    full = Position(second=", ".join(f"{at} Grunt" for at in free), spare=["Squire"])
    assert not full.stack(0, "market", "Squire").options("buy")
    assert not full.options("summon")


def test_l51_an_item_works_at_once_and_may_be_bought_for_a_dead_hero():
    position = Position("A3 Tristan", spare=["Longsword"]).give(0, "Longsword")
    assert (position.stat("A3", "power"), position.is_ready("A3")) == (5, True)
    dead = Position(spare=["Longsword"]).give(0, "Longsword")
    assert dead.play("summon A1").stat("A1", "power") == 5


def test_l51_only_a_higher_level_may_be_bought_and_it_destroys_the_lower():
    levels = ["Divine Favor 1", "Divine Favor 2"]
    position = Position("A3 Tristan", spare=levels).give(0, levels[0])
    assert position.stack(0, "market", *levels).options("buy") == ["buy Divine Favor 2"]
    position.play("buy Divine Favor 2")
    assert (position.pile(0, "held"), position.pile(0, "graveyard")) == (levels[1:], levels[:1])
    assert (position.stat("A3", "shield"), position.turn_to(0).options("buy")) == (2, [])


def test_l52_a_new_item_replaces_chosen_ones_without_a_refund():
    held, gear = ["Longsword", "Light Chainmail", "Arcane Stone"], "Weoxstan's Wizard Gear"
    position = Position("A3 Tristan", spare=[*held, gear, "Arrest"]).give(0, *held, "Arrest")
    position.stack(0, "market", gear).play(f"buy {gear}")
    assert sorted(position.options()) == sorted(f"discard {name}" for name in held)
    position.play("discard Longsword", "discard Arcane Stone")
    assert position.pile(0, "held") == ["Light Chainmail", "Arrest", gear]
    assert position.pile(0, "graveyard") == ["Longsword", "Arcane Stone"]
    assert (position.gold[0], position.stat("A3", "power"), position.game.seat) == (4, 3, 1)


def slain_hero(knobs=None):
    position = Position("A3 Tristan", "A4 Giant", knobs, ["Heart of Tarrasque"])
    assert not position.options("summon")
    position.give(0, "Heart of Tarrasque").unit("A3").mana = 0
    return position.second("attack A4 A3")


def test_l53_a_dead_hero_comes_back_free_whole_exhausted_and_with_its_items():
    position = slain_hero().play("summon I1")
    assert (position.life("I1"), position.unit("I1").mana) == (8 + 3, 3)
    assert (position.gold[0], position.is_ready("I1")) == (10, False)


def test_l53_the_knobs_give_it_a_price_a_delay_and_an_action():
    assert not slain_hero({"hero_summon_cost": 11}).options("summon")
    position = slain_hero(
        {"hero_summon_cost": 4, "hero_summon_delay": 2, "hero_summon_ready": True}
    )
    assert not position.next_round().options("summon")
    position.next_round().play("summon I1")
    assert (position.gold[0], position.is_ready("I1")) == (10 + 5 + 5 - 4, True)


def place_of_a_returned_card(seed, knobs):
    position = Position(knobs={"market_size": 1} | knobs, spare=["Squire", "Angel"], seed=seed)
    position.stack(0, "market", "Squire").stack(0, "deck", "Squire", "Squire")
    position.stack(0, "graveyard", "Angel").stack(1, "graveyard", "Squire")
    assert position.options("return") == ["return Angel"]
    assert (position.play("return Angel").gold[0], position.pile(0, "graveyard")) == (10 - 3, [])
    return position.pile(0, "deck").index("Angel")


def test_l54_a_card_is_returned_for_its_reward_to_any_place_or_to_the_bottom():
    assert {place_of_a_returned_card(seed, {}) for seed in range(15)} == {0, 1, 2}
    assert {place_of_a_returned_card(seed, {"return_to": "bottom"}) for seed in range(5)} == {0}


def test_l55_a_dead_fountain_ends_the_game_at_once():
    one_blow = {"fountain.health": 20}
    assert Position("E6 Giant").play("attack E6 E7").outcome is None
    assert Position("E6 Giant", knobs=one_blow).play("attack E6 E7").outcome == "win"
    assert Position(second="E2 Giant", knobs=one_blow).second("attack E2 E1").outcome == "loss"


def test_l55_two_at_once_are_a_draw():
    position = Position("A1 Witch", "A7 Witch", {"fountain.health": 2})
    assert position.play("use Singe A1 E7", "use Singe A7 E1").next_round().outcome == "draw"


def test_l55_the_limit_counts_whole_rounds():
    position = Position()
    assert [position.next_round().outcome for _ in range(40)] == [None] * 39 + ["turn_limit"]
    assert position.game.turn == 40


@pytest.mark.parametrize(("bear", "price"), [("Ursa Major", 12), ("Ursa Minor", 8)])
def test_l56_the_bears_cost_one_more(bear, price):
    position = Position(knobs={"starting_gold": price}, spare=[bear]).stack(0, "market", bear)
    assert position.play(f"buy {bear} A1").gold[0] == 0
    poorer = Position(knobs={"starting_gold": price - 1}, spare=[bear])
    assert not poorer.stack(0, "market", bear).options("buy")


def test_l57_a_start_of_battle_card_applies_when_bought_and_is_destroyed():
    position = Position("A3 Squire", knobs={"item_slots": 0}, spare=["War Banner"])
    position.stack(0, "market", "War Banner").play("buy War Banner")
    position.play(next(option for option in position.options() if option.endswith("A3")))
    assert (position.pile(0, "held"), position.pile(0, "graveyard")) == ([], ["War Banner"])
    assert position.is_ready("A3")
    assert [position.next_round().stat("A3", stat) for stat in ("power", "shield")] == [2, 1]


def test_l57_it_needs_a_living_target():
    assert not Position(spare=["Seed Pouch"]).stack(0, "market", "Seed Pouch").options("buy")


def test_l57_a_unit_or_a_card_with_other_effects_stays():
    position = Position("A3 Tristan", spare=["Herald", "Signet"]).stack(
        0, "market", "Herald", "Signet"
    )
    position.play("buy Herald A1", "use Fanfare A1 A3").first("buy Signet", "use Signet A3")
    assert (position.name("A1"), position.pile(0, "held")) == ("Herald", ["Signet"])
    assert (position.stat("A3", "shield"), position.stat("A3", "power")) == (4, 4)
    assert position.game.ready >> hex_called("A3") & 1
    assert not position.next_round().options("use")
