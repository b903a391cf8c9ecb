"""The ladder of Legacy's Allure: what the players see, their plain cases, and how they rank."""

import pytest
from battles import FACTIONS, Battle, Position, match
from watching import SEEN, assert_blind, decisions_changed, watcher

from sim.ai.players import Rival, find_player
from sim.batch.game_loop import Match
from sim.contract.registry import policies_for
from sim.games.allure import ALLURE
from sim.games.allure.engine.state import NO_CARD
from sim.games.allure.hexes import hex_called
from sim.kernel.structs import clone


def with_another_future(game, chance):
    """Reorders both market decks, rekeys their shuffles, and changes a pick that is secret."""
    other = clone(game)
    other.luck_key = chance.getrandbits(63)
    for player in other.players:
        size = player.deck.size
        player.deck.cards[:size] = chance.sample(player.deck.cards[:size], size)
    rival = other.players[1 - game.seat]
    rival.pick = chance.choice([NO_CARD, *rival.deck.cards[: rival.deck.size]])
    return other


@pytest.mark.parametrize("policy", sorted(set(policies_for(ALLURE)) - {"expert"}))
@pytest.mark.parametrize("faction", FACTIONS)
def test_no_policy_peeks(faction, policy):
    """`expert` is `lookahead` with a larger budget."""
    battle = Battle(faction, "Gath", policy, {"turn_limit": 8})
    assert decisions_changed(battle, with_another_future) == 0


def test_a_policy_that_peeks_is_caught():
    def choose(game):
        return game.actions[game.players[0].deck.cards[0] % game.action_count]

    assert decisions_changed(Battle(knobs={"turn_limit": 3}), with_another_future, choose) > 0


def test_a_users_policy_sees_the_same_whatever_is_hidden():
    battle = Battle("Sylvan", "Gath", watcher, {"starting_gold": 30})
    assert_blind(battle, with_another_future, 40)


def test_the_view_tells_the_game_as_it_is():
    battle = Battle("Sylvan", "Gath", watcher, {"starting_gold": 30, "turn_limit": 3})
    game = battle.game
    while not game.outcome:
        action = battle.choose(game)
        if game.action_count > 1:
            view, actions = SEEN.pop()
            assert [each.kind for each in actions] == [str(each).split()[0] for each in actions]
            for side, seat in ((view.me, game.seat), (view.foe, 1 - game.seat)):
                lives = {hex_called(unit.hex.name): unit.health_left for unit in side.units}
                assert sum(1 << at for at in lives) == game.players[seat].units
                assert lives == {at: game.units[at].life for at in lives}
                assert side.gold == game.players[seat].gold
        battle.step(action)


def choice_in(position):
    setup = position.setup
    rival = Rival(find_player("idle", setup.other_side()), setup)
    action = Match(setup, find_player("heuristic", setup), rival).chooser()(position.game)
    return position.options()[position.game.actions[: position.game.action_count].index(action)]


def test_the_heuristic_takes_a_large_die():
    position = Position("A3 Squire")
    position.game.dice[hex_called("A4")] = 9
    assert choice_in(position.turn_to(0)) == "move A3 A4"


def test_the_heuristic_finishes_the_fountain_before_any_other_kill():
    position = Position("E6 Swordsman", "D6 Grunt").wound("E7", 3).wound("D6", 1)
    assert choice_in(position) == "attack E6 E7"


def test_the_heuristic_takes_the_kill_and_not_the_blow_that_costs_it_the_unit():
    position = Position("A2 Swordsman", "A3 Cave Troll, A1 Grunt")
    assert choice_in(position.wound("A1", 3).wound("A2", 1)) == "attack A2 A1"


def test_the_heuristic_spends_its_gold():
    position = Position("E2 Tristan", spare=["Swordsman"]).first("skip E2").turn_to(0)
    position.stack(0, "market", "Swordsman")
    assert choice_in(position).startswith("buy Swordsman")


@pytest.mark.parametrize("faction", FACTIONS)
def test_the_heuristic_beats_random_and_ends_its_own_games(faction):
    def share(outcome, other):
        outcomes = match(faction, faction, "heuristic", other=other).play(0, 0, 50).outcomes
        return outcomes[ALLURE.outcomes.index(outcome)] / sum(outcomes)

    assert share("win", "random") >= 0.95
    assert share("turn_limit", "heuristic") < 0.1
