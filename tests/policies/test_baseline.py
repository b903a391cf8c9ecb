from collections import Counter

from games import Table
from scipy.stats import chisquare

from sim.games.summoner_wars.engine.state import PLAYER, Pile


def test_idle_places_the_summoner_and_does_nothing_more():
    table = Table(policy="idle")
    table.step()
    start = table.game.units[PLAYER]
    table.play_until(2)
    size = table.game.size
    assert (table.game.units[PLAYER], size[Pile.HAND + PLAYER], size[Pile.MAGIC + PLAYER]) == (
        start,
        5,
        0,
    )


def test_random_is_uniform_over_the_legal_actions():
    table = Table()
    picks = Counter()
    for index in range(5000):
        table.deal(index)
        picks[table.choose(table.game)] += 1
    assert len(picks) == 24
    assert chisquare(list(picks.values())).pvalue > 0.001
