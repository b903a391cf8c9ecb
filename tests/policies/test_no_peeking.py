"""B20: what the player cannot see changes no decision."""

import random

import pytest
from games import FACTIONS, Table
from random_decks import random_deck

from sim.core.registry import policies_for
from sim.core.structs import clone
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.dealing import known_on_top
from sim.games.summoner_wars.engine.places import lift, put_on_pile
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Die, Pile
from sim.games.summoner_wars.text.drawing import cards_in


def with_another_future(game, chance):
    """Reorder the player's draw pile, mix the horde's two piles, and rekey the dice.

    Only the cards that the player has seen and put on top stay where they are.
    """
    other = clone(game)
    other.dice_key = chance.getrandbits(63)
    for piles in ([Pile.DRAW + PLAYER], [Pile.DRAW + HORDE, Pile.RESERVE + HORDE]):
        known = {pile: cards_in(other, pile)[: known_on_top(other, pile)] for pile in piles}
        places = [pile for pile in piles for _ in range(other.size[pile] - len(known[pile]))]
        cards = [
            card for pile in piles for card in cards_in(other, pile) if card not in known[pile]
        ]
        chance.shuffle(cards)
        back_on_top = [(card, pile) for pile in piles for card in reversed(known[pile])]
        for card, pile in [*zip(cards, places, strict=True), *back_on_top]:
            lift(other, card)
            put_on_pile(other, card, pile)
    return other


def decisions_changed(table, choose, games):
    chance = random.Random(0)
    changed = 0
    for index in range(games):
        table.deal(0, index)
        while not table.game.outcome:
            other = with_another_future(table.game, chance)
            action = choose(table.game)
            changed += choose(other) != action
            table.step(action)
    return changed


@pytest.mark.parametrize("policy", list(policies_for(SOLO)))
@pytest.mark.parametrize("faction", FACTIONS)
def test_no_policy_peeks(faction, policy):
    table = Table(faction, policy, {"starting_magic": 6})
    assert decisions_changed(table, table.choose, 10) == 0


@pytest.mark.parametrize("card", ["Kalal", "Owl Familiar", "The Seer", "Holleas", "Kalu"])
def test_abilities_that_look_into_a_pile_show_nothing_more(card):
    facts = built_in().find_card(card)
    table = Table(
        random_deck(facts.faction, random.Random(0), [facts]), "heuristic", {"starting_magic": 12}
    )
    assert decisions_changed(table, table.choose, 6) == 0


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

    assert decisions_changed(Table(), choose, 2) > 0
