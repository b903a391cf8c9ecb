"""B20: what the player cannot see changes no decision."""

import random

import pytest
from duels import PRESETS, Bout
from games import FACTIONS, Table
from hidden_cards import with_another_future, with_another_hand
from watching import decisions_changed

from sim.contract.registry import policies_for
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.hidden_cards import determinize_for_decision
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Die, Pile
from sim.games.summoner_wars.text.board_text import cards_in
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

SLOW = {"lookahead": (1, 12), "expert": (1, 3)}  # games, and turns in each


@pytest.mark.parametrize("policy", list(policies_for(SOLO)))
@pytest.mark.parametrize("faction", FACTIONS)
def test_no_policy_peeks(faction, policy):
    games, turns = SLOW.get(policy, (5, 100))
    table = Table(faction, policy, {"starting_magic": 6, "turn_limit": turns})
    assert decisions_changed(table, with_another_future, games=games) == 0


@pytest.mark.parametrize(("policy", "games"), [("heuristic", 6), ("lookahead", 2)])
@pytest.mark.parametrize("card", ["Kalal", "Owl Familiar", "The Seer", "Holleas", "Kalu"])
def test_abilities_that_look_into_a_pile_show_nothing_more(card, policy, games):
    facts = built_in().find_card(card)
    table = Table(
        random_deck(facts.faction, random.Random(0), [facts]), policy, {"starting_magic": 12}
    )
    assert decisions_changed(table, with_another_future, games=games) == 0


@pytest.mark.parametrize(
    "peek",
    [
        lambda game: game.top[Pile.DRAW + PLAYER],
        lambda game: min(cards_in(game, Pile.RESERVE + HORDE)),
        lambda game: roll(clone(game), Die.ATTACK, 1),
    ],
)
def test_a_policy_that_peeks_is_caught(peek):
    def choose(game):
        return game.actions[peek(game) % game.action_count]

    assert decisions_changed(Table(), with_another_future, choose, 2) > 0


@pytest.mark.parametrize("policy", list(policies_for(DUEL)))
@pytest.mark.parametrize("faction", FACTIONS)
def test_no_decision_in_a_duel_depends_on_the_other_hand(faction, policy):
    chance = random.Random(faction)
    decks = random_deck(faction, chance), random_deck(chance.choice(FACTIONS), chance)
    knobs = {"starting_magic": 4, "turn_limit": {"heuristic": 25, "expert": 2}.get(policy, 4)}
    for rules, pair in zip(PRESETS, [(faction, chance.choice(FACTIONS)), decks], strict=True):
        bout = Bout(*pair, policy, knobs, rules)
        assert decisions_changed(bout, with_another_hand, games=1 if policy in SLOW else 2) == 0


@pytest.mark.parametrize("pile", [Pile.HAND, Pile.MAGIC, Pile.DRAW])
def test_a_policy_that_peeks_at_the_opponents_cards_is_caught(pile):
    def choose(game):
        return game.actions[(game.turn + game.top[pile + 1 - game.seat]) % game.action_count]

    assert decisions_changed(Bout(knobs={"turn_limit": 8}), with_another_hand, choose, 2) > 0


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_sample_is_the_same_whatever_the_other_hand(faction):
    bout, chance = Bout(faction, "Filth", "heuristic", {"turn_limit": 6}), random.Random(0)
    piles = range(Pile.DRAW, Pile.RESERVE)
    while not bout.game.outcome:
        dealt = []
        for game in (bout.game, with_another_hand(bout.game, chance)):
            copy = clone(game)
            compiled(determinize_for_decision)(copy, game)
            dealt.append([cards_in(copy, pile) for pile in piles])
        assert dealt[0] == dealt[1]
        assert [len(cards) for cards in dealt[0]] == [bout.game.size[pile] for pile in piles]
        bout.step()
