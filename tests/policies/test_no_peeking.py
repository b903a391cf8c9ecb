"""B20: what the player cannot see changes no decision."""

import random

import pytest
from duels import PRESETS, Bout
from games import FACTIONS, Table

from sim.core.jit import compiled
from sim.core.registry import policies_for
from sim.core.structs import clone
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.decks.drafting import random_deck
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.places import lift, put_on_pile
from sim.games.summoner_wars.engine.sampling import known_on_top, sample, sees_other_hand
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Die, Mark, Pile
from sim.games.summoner_wars.text.drawing import cards_in

SLOW = {"lookahead": (1, 12), "expert": (1, 3)}  # games, and turns in each


def with_another_future(game, chance):
    """Reorder the player's draw pile, mix the horde's two piles, and rekey the dice.

    Only the cards that the player has seen and put on top stay where they are.
    """
    other = clone(game)
    other.dice_key = chance.getrandbits(63)
    for piles in ([Pile.DRAW + PLAYER], [Pile.DRAW + HORDE, Pile.RESERVE + HORDE]):
        known = {pile: cards_in(other, pile)[: known_on_top(other, pile, PLAYER)] for pile in piles}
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
            if table.game.action_count == 1:
                table.step()
                continue
            other = with_another_future(table.game, chance)
            action = choose(table.game)
            changed += choose(other) != action
            table.step(action)
    return changed


@pytest.mark.parametrize("policy", list(policies_for(SOLO)))
@pytest.mark.parametrize("faction", FACTIONS)
def test_no_policy_peeks(faction, policy):
    games, turns = SLOW.get(policy, (5, 100))
    table = Table(faction, policy, {"starting_magic": 6, "turn_limit": turns})
    assert decisions_changed(table, table.choose, games) == 0


@pytest.mark.parametrize(("policy", "games"), [("heuristic", 6), ("lookahead", 2)])
@pytest.mark.parametrize("card", ["Kalal", "Owl Familiar", "The Seer", "Holleas", "Kalu"])
def test_abilities_that_look_into_a_pile_show_nothing_more(card, policy, games):
    facts = built_in().find_card(card)
    table = Table(
        random_deck(facts.faction, random.Random(0), [facts]), policy, {"starting_magic": 12}
    )
    assert decisions_changed(table, table.choose, games) == 0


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


def with_another_hand(game, chance):
    """Mix all that the opponent holds unseen, reorder one's own draw pile and rekey the dice."""
    other = clone(game)
    other.dice_key = chance.getrandbits(63)
    seat, rival = game.seat, 1 - game.seat
    hand = [] if sees_other_hand(game) else [Pile.HAND + rival]
    for piles in ([Pile.DRAW + seat], [Pile.DRAW + rival, Pile.MAGIC + rival, *hand]):
        order = {pile: cards_in(other, pile) for pile in piles}
        unseen = order[piles[0]][known_on_top(game, piles[0], seat) :]
        if piles[1:]:
            unseen += [card for card in order[piles[1]] if game.pieces[card].marks & Mark.FACE_DOWN]
            unseen += order.get(Pile.HAND + rival, [])
        instead = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        for card in (card for cards in order.values() for card in cards):
            lift(other, card)
        for pile, cards in order.items():
            for card in reversed(cards):
                put_on_pile(other, instead.get(card, card), pile)
        for card, substitute in instead.items():
            other.pieces[substitute].marks = game.pieces[card].marks
    return other


def duel_decisions_changed(bout, choose, games):
    chance = random.Random(0)
    changed = 0
    for index in range(games):
        bout.deal(index)
        while not bout.game.outcome:
            if bout.game.action_count == 1:
                bout.step()
                continue
            other = with_another_hand(bout.game, chance)
            action = choose(bout.game)
            changed += choose(other) != action
            bout.step(action)
    return changed


@pytest.mark.parametrize("policy", list(policies_for(DUEL)))
@pytest.mark.parametrize("faction", FACTIONS)
def test_no_decision_in_a_duel_depends_on_the_other_hand(faction, policy):
    chance = random.Random(faction)
    decks = random_deck(faction, chance), random_deck(chance.choice(FACTIONS), chance)
    knobs = {"starting_magic": 4, "turn_limit": {"heuristic": 25, "expert": 2}.get(policy, 4)}
    for rules, pair in zip(PRESETS, [(faction, chance.choice(FACTIONS)), decks], strict=True):
        bout = Bout(*pair, policy, knobs, rules)
        assert duel_decisions_changed(bout, bout.choose, 1 if policy in SLOW else 2) == 0


@pytest.mark.parametrize("pile", [Pile.HAND, Pile.MAGIC, Pile.DRAW])
def test_a_policy_that_peeks_at_the_opponents_cards_is_caught(pile):
    def choose(game):
        return game.actions[(game.turn + game.top[pile + 1 - game.seat]) % game.action_count]

    assert duel_decisions_changed(Bout(knobs={"turn_limit": 8}), choose, 2) > 0


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_sample_is_the_same_whatever_the_other_hand(faction):
    bout, chance = Bout(faction, "Filth", "heuristic", {"turn_limit": 6}), random.Random(0)
    piles = range(Pile.DRAW, Pile.RESERVE)
    while not bout.game.outcome:
        dealt = []
        for game in (bout.game, with_another_hand(bout.game, chance)):
            copy = clone(game)
            compiled(sample)(copy, game)
            dealt.append([cards_in(copy, pile) for pile in piles])
        assert dealt[0] == dealt[1]
        assert [len(cards) for cards in dealt[0]] == [bout.game.size[pile] for pile in piles]
        bout.step()
