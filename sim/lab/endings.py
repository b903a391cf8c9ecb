"""How, and on which turn, the games of a result ended."""

from collections import Counter
from collections.abc import Iterable

from sim.contract.capabilities import HasMetrics
from sim.contract.game import Row, Setup
from sim.lab.rows import PooledNames, pooled_names
from sim.stats.totals import Tally


def endings(results: Iterable[tuple[Row, Setup, Tally]]) -> list[Row]:
    """An entry for each deck with each policy, over all its opponents."""
    pooled: dict[PooledNames, tuple[Setup, Tally]] = {}
    for row, setup, tally in results:
        names = pooled_names(row)
        pooled[names] = setup, pooled[names][1] + tally if names in pooled else tally
    return [
        dict(names)
        | {"games": tally.games, "turns": _turns(setup, tally)}
        | {"circumstances": _circumstances(setup, tally)}
        for names, (setup, tally) in pooled.items()
    ]


def _turns(setup: Setup, tally: Tally) -> dict[str, list[int]]:
    """For each outcome, the games that ended so on turn 0, turn 1 and so on."""
    turns: list[list[int]] = [[] for _ in setup.game.outcomes]
    for outcome, turn, games in tally.by_turn:
        turns[outcome] += [0] * (turn - len(turns[outcome])) + [games]
    return dict(zip(setup.game.outcomes, turns, strict=True))


def _circumstances(setup: Setup, tally: Tally) -> dict[str, Row]:
    found = {}
    for place, (name, circumstance) in enumerate(setup.game.circumstances.items()):
        words = HasMetrics.of(setup.game).circumstance_words(setup, name)
        games = Counter(dict.fromkeys(words.values() if circumstance.is_ordered else (), 0))
        for of, code, count in tally.by_circumstance:
            if of == place:
                games[words[code]] += count
        found[name] = circumstance._asdict() | {"games": dict(games)}
    return found
