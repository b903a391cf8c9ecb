"""Eternal's ladder: what the players see, what they do in plain cases, and how they rank."""

import json

import pytest
from eremot import PLANS, Driver, Scene, card, match, power, unit, variant_with
from watching import SEEN, assert_blind, decisions_changed, watcher

from sim.ai.players import find_player
from sim.batch.game_loop import Match
from sim.contract.registry import policies_for
from sim.games.eternal import ETERNAL
from sim.games.eternal.engine.state import EREMOT, YOU, Zone
from sim.games.eternal.engine.zones import Purpose, top_of_forge
from sim.games.eternal.text.notation import phrases
from sim.kernel.structs import clone


def with_another_future(game, chance):
    """Both decks are drawn by keys that follow from this one."""
    other = clone(game)
    other.luck = chance.getrandbits(63)
    return other


@pytest.mark.parametrize("policy", list(policies_for(ETERNAL)))
@pytest.mark.parametrize("rules", ETERNAL.presets)
def test_no_policy_peeks(rules, policy):
    driver = Driver("Open", policy, rules=rules)
    assert decisions_changed(driver, with_another_future) == 0


def test_a_policy_that_peeks_is_caught():
    def choose(game):
        return game.actions[top_of_forge(clone(game), Purpose.VANGUARD) % game.action_count]

    assert decisions_changed(Driver(), with_another_future, choose) > 0


def test_a_users_policy_sees_the_same_whatever_is_hidden():
    assert_blind(Driver("Open", watcher).start(), with_another_future, 60)


def test_the_view_tells_the_game_as_it_is():
    driver = Driver("Open", watcher, {"player_health": 60}).start()
    game, table = driver.game, driver.table
    while not game.outcome:
        action = driver.choose(game)
        if game.action_count > 1:
            view, actions = SEEN.pop()
            assert list(map(str, actions)) == phrases(table)
            assert [view.health, view.eremot_health] == [
                game.players[side].health for side in (YOU, EREMOT)
            ]
            for cards, zone in ((view.hand, Zone.HAND), (view.eremot_in_play, Zone.EREMOT_PLAY)):
                assert [each.name for each in cards] == table.names_in(zone)
                assert all(each.is_mine == (zone == Zone.HAND) for each in cards)
        driver.step(action)


def turn_of_the_heuristic(scene, variant_cards):
    """The actions of one turn, in a game that holds these cards too."""
    setup = ETERNAL.set_up(variant_with(variant_cards), "Open")
    choose, taken = Match(setup, find_player("heuristic", setup)).chooser(), []
    game, turn = scene.game, scene.game.turn
    while not game.outcome and game.turn == turn:
        place = game.actions[: game.action_count].index(choose(game))
        taken.append(phrases(scene.table)[place])
        ETERNAL.step(game, game.actions[place])
    return taken


def test_the_heuristic_blocks_the_attacker_that_would_end_the_game():
    cards = [unit("Guard", 3), unit("Raider", 3)]
    scene = Scene(health=3, hand=cards[:1], eremot_in_play=cards[1:])
    assert "block Raider with Guard" in turn_of_the_heuristic(scene, cards)


def test_the_heuristic_buys_the_better_of_two_cards_at_one_price():
    cards = [power(3), unit("Runt", 1, cost=3), unit("Giant", 5, cost=3)]
    scene = Scene(hand=cards[:1], row=cards[1:])
    assert [a for a in turn_of_the_heuristic(scene, cards) if "Runt" in a or "Giant" in a] == [
        "buy Giant"
    ]


def test_the_heuristic_aims_lethal_damage_at_eremot():
    cards = [card("Bolt", {"do": "damage", "amount": 2, "target": "player"})]
    scene = Scene(eremot_health=2, hand=cards)
    assert turn_of_the_heuristic(scene, cards)[-1] == "target Eremot"


def test_the_heuristic_does_not_draw_itself_into_the_last_level():
    cards = [card("Study", {"do": "draw", "amount": 1})]
    scene = Scene(level=6, hand=cards, discard=["Diplomacy"], bare=True)
    assert "play Study" not in turn_of_the_heuristic(scene, cards)


def wins(policy, rules, games):
    return match("Open", policy, rules=rules).play(0, 0, games).outcomes[0]


def test_the_heuristic_beats_random_and_finds_each_difficulty_harder():
    """Each gap is asked to be 10 points, which is over four standard errors."""
    standard, legendary, scion = (wins("heuristic", rules, 1000) for rules in ETERNAL.presets)
    assert standard - 100 > legendary > scion + 100
    assert scion > wins("random", "standard", 1000) + 100


@pytest.mark.parametrize("rules", ETERNAL.presets)
@pytest.mark.parametrize("plan", PLANS)
def test_each_plan_has_weights_for_each_difficulty(plan, rules):
    played = match(plan, rules=rules)
    path = played.player.policy.shipped_weights(played.setup)
    assert (path.parent.name, path.stem) == (rules, plan.lower())


def test_a_file_of_weights_for_lookahead_is_the_heuristics_with_a_search(tmp_path):
    file = {"format": 1, "game": "eternal", "policy": "lookahead", "policy_version": 1}
    (tmp_path / "mine.json").write_text(json.dumps(file | {"weights": {"thrift": 2}}))
    player = find_player(tmp_path / "mine.json", ETERNAL.set_up(ETERNAL.variant(), "Open"))
    assert (player.policy.guide.name, player.weights) == ("heuristic", {"thrift": 2})
