"""What holds at every decision, under any knobs."""

import random
from collections import Counter

import pytest
from battles import FACTIONS, Battle, match
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.core.knobs import Flag, Integer
from sim.games.allure import ALLURE
from sim.games.allure.engine.state import FOUNTAIN, HERO, Outcome
from sim.games.allure.hexes import FOUNTAINS, HEXES, NOWHERE
from sim.games.allure.text.notation import Notation
from sim.games.allure.vocabulary import Stat, Type

KNOBS = [knob for knob in ALLURE.knobs().values() if not knob.is_per_card]
NUMBERS = {knob.name: knob.domain for knob in KNOBS if isinstance(knob.domain, Integer)}
RULINGS = {knob.name: [True, False] for knob in KNOBS if isinstance(knob.domain, Flag)} | {
    "melee_advance": ["must", "may"],
    "return_to": ["shuffle", "bottom"],
    "gold_hexes": [[], ["e1", "a1"], ["a4", "c4", "g4", "i4"]],
}


def cards_in(pile):
    return pile.cards[: pile.size]


def check_side(game, side):
    player, kingdom = game.players[side], game.kingdoms[side]
    units = {at: game.units[at] for at in range(HEXES) if player.units >> at & 1}
    for unit in units.values():
        assert unit.side == side
        assert 0 < unit.life <= unit.now[Stat.HEALTH]
        assert 0 <= unit.mana <= unit.now[Stat.MANA]
        assert min(unit.now) >= 0
    assert [at for at, unit in units.items() if unit.card == HERO] == [player.hero] * (
        player.hero != NOWHERE
    )
    assert [at for at, unit in units.items() if unit.card == FOUNTAIN] == [FOUNTAINS[side]] * (
        not game.fallen >> side & 1
    )
    assert player.gold >= 0
    assert player.market.size <= game.rules.market_size
    assert sum(kingdom.cards[card].slots for card in cards_in(player.held)) <= game.rules.item_slots
    if game.turn:
        piles = (player.deck, player.market, player.held, player.graveyard)
        cards = [card for pile in piles for card in cards_in(pile)]
        cards += [u.card for u in units.values() if kingdom.cards[u.card].type == Type.UNIT]
        cards += [game.deed.bought] * bool(game.deed.bought and game.seat == side)
        assert Counter(cards) == Counter(kingdom.copies[: kingdom.size])


def check(battle):
    game = battle.game
    first, second = (player.units for player in game.players)
    assert not first & second
    assert not game.ready & ~(first | second)
    assert not any(game.dice[at] for at in range(HEXES) if not game.rules.gold_hexes >> at & 1)
    assert bool(game.fallen) == (game.outcome not in (Outcome.NONE, Outcome.TURN_LIMIT))
    assert game.turn <= game.rules.turn_limit
    for side in range(2):
        check_side(game, side)
    if not game.outcome:
        phrases = set(map(Notation(battle.setup, game.seat), battle.actions()))
        assert len(phrases) == len(battle.actions()) > 0


def play_checked(battle, chance, most_steps, every):
    """The heuristic with one action in five at random, which reaches more than either alone."""
    for step in range(most_steps):
        if battle.game.outcome or step % every == 0:
            check(battle)
        if battle.game.outcome:
            break
        battle.step(chance.choice(battle.actions()) if chance.random() < 0.2 else None)


@pytest.mark.parametrize("second", FACTIONS)
@pytest.mark.parametrize("first", FACTIONS)
def test_the_invariants_hold_under_the_usual_rules(first, second):
    battle = Battle(first, second, "heuristic")
    play_checked(battle, random.Random(first + second), 20_000, 3)
    assert battle.game.outcome


@settings(max_examples=20)
@given(
    knobs=st.fixed_dictionaries(
        {},
        optional={n: st.integers(d.low, d.high) for n, d in NUMBERS.items() if n != "kingdom_gold"}
        | {name: st.sampled_from(values) for name, values in RULINGS.items()},
    ),
    seed=st.integers(0, 999),
)
def test_the_invariants_hold_under_any_knobs(knobs, seed):
    chance = random.Random(seed)
    play_checked(
        Battle(*chance.sample(FACTIONS, 2), "heuristic", knobs, index=seed), chance, 400, 7
    )


@pytest.mark.parametrize("name", [name for name in NUMBERS if name != "kingdom_gold"])
def test_games_end_with_a_knob_at_either_end_of_its_range(name):
    for value in (NUMBERS[name].low, NUMBERS[name].high):
        for policy in ("random", "heuristic"):
            assert sum(match("Gath", "Sylvan", policy, {name: value}).play(0, 0, 1).outcomes) == 2


def test_a_game_depends_on_its_seed_and_index_alone():
    played = match(policy="heuristic")
    whole = played.play_logged(4, 0, 12)[1][0]
    assert played.play_logged(4, 8, 4)[1][0].tolist() == whole[8:].tolist()
    assert played.play_logged(5, 0, 12)[1][0].tolist() != whole.tolist()
