"""Chi-squared tests, on fixed seeds. A fair generator fails each once in a thousand seeds."""

from collections import Counter

import pytest
from games import Table
from scipy.stats import chi2, chisquare

from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Die, Pile
from sim.games.summoner_wars.text.board_text import cards_in
from sim.kernel.jit import compiled


def assert_uniform(values, cells):
    counts = Counter(values)
    assert len(counts) == cells
    assert chisquare(list(counts.values())).pvalue > 0.001


def dealt(games, **knobs):
    table = Table(knobs=knobs)
    for index in range(games):
        table.deal(index)
        yield table


@pytest.mark.parametrize("die", list(Die))
def test_one_cards_dice_are_fair_and_independent(die):
    game, throw = Table().game, compiled(roll)
    assert_uniform((tuple(throw(game, int(die), 1) for _ in range(3)) for _ in range(10_000)), 216)


def test_dice_are_independent_across_games_cards_turns_and_purposes():
    throw = compiled(roll)
    throws = []
    for table in dealt(20_000):
        game = table.game
        faces = []
        for die, card, turn in [(1, 2, 1), (1, 3, 1), (1, 2, 2), (2, 2, 1)]:
            game.turn, game.pieces[card].rolls = turn, 0
            faces.append(throw(game, die, card))
        throws.append(tuple(faces))
    assert_uniform(throws, 6**4)
    assert_uniform(((a[0], b[0]) for a, b in zip(throws[::2], throws[1::2], strict=True)), 36)


def test_every_card_is_as_likely_in_every_place():
    decks, hordes = [], []
    for table in dealt(4000):
        game = table.game
        decks.append(cards_in(game, Pile.DRAW + PLAYER))
        hordes.append(cards_in(game, Pile.DRAW + HORDE) + cards_in(game, Pile.RESERVE + HORDE))
    for piles, size in ((decks, 30), (hordes, 37)):
        counts = Counter(pair for pile in piles for pair in enumerate(pile))
        # Rows and columns both have fixed sums, which scales the statistic and costs freedom.
        statistic = chisquare(list(counts.values())).statistic * (size - 1) / size
        assert len(counts) == size**2
        assert chi2.sf(statistic, (size - 1) ** 2) > 0.001


def test_every_order_of_four_cards_is_as_likely():
    champions = []
    for table in dealt(3000, **{"horde.reserve": 0}):
        pile = table.names(Pile.DRAW + HORDE)
        champions.append(tuple(name for name in pile if pile.count(name) == 1))
    assert_uniform(champions, 24)


def test_cards_bound_for_the_reserve_are_shuffled_into_it():
    tables = dealt(3000, **{"horde.reserve_cards": "Skhull"})
    assert_uniform((table.names(Pile.RESERVE + HORDE).index("Skhull") for table in tables), 15)


def test_one_more_card_leaves_the_order_of_the_others_alone():
    plain = Table(knobs={"horde.reserve": 0})
    larger = Table(knobs={"horde.reserve": 0, "horde.count.shadow-elves.scout": 1})
    others = [name for name in larger.names(Pile.DRAW + HORDE) if name != "Scout"]
    assert others == plain.names(Pile.DRAW + HORDE)
