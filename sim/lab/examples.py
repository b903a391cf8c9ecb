"""A few games of a study, recorded with it so that its report needs none of the user's files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sim.ai.players import Entry
from sim.batch.jobs import Arm
from sim.contract.game import Row
from sim.findings.endings import CITED
from sim.lab.changed_games import Compared, changed_games
from sim.lab.lineup import deck_label
from sim.lab.replays import CHANGED, LOSS, WIN, cheap_search, find_index, recordings
from sim.stats.totals import JobTotals

_MOST_EXAMPLES = 3


class Wish(NamedTuple):
    """For a game that ends in some way, among those of one row."""

    entry: Entry
    outcome: str  # as `find_index` takes it
    games: int
    compared: Compared | None = None  # with it, for the changed games of all its rows
    number: int | None = None  # or just the game of this --index, and perhaps its `tweaked` twin
    tweaked: Entry | None = None


def plain_wishes(entry: Entry, games: int) -> list[Wish]:
    return [Wish(entry, WIN, games), Wish(entry, LOSS, games)]


def compared_wishes(
    arms: Sequence[Arm], totals: Sequence[JobTotals], tweak: Callable[[Entry], Entry], metric: int
) -> list[Wish]:
    games = sum(before.tally.games for before, _ in totals)
    return [Wish(arms[0].entries[0], CHANGED, games, Compared(arms, totals, tweak, metric))]


def examples(wishes: Iterable[Wish], seed: int) -> list[Row]:
    return list(islice(_granted(wishes, seed), _MOST_EXAMPLES))


def _granted(wishes: Iterable[Wish], seed: int) -> Iterator[Row]:
    for entry, outcome, games, compared, chosen, tweaked in wishes:
        if chosen is not None:
            yield _example(entry, seed, chosen, CITED, tweaked)
        elif compared:
            changed, looked_at = changed_games(compared, seed)
            for own, number, how in changed:
                yield _example(own, seed, number, how, compared.tweak(own)) | {"among": looked_at}
        elif (index := find_index(entry, seed, outcome, games=cheap_search(games))) is not None:
            yield _example(entry, seed, index, outcome)


def _example(
    entry: Entry, seed: int, index: int, outcome: str, tweaked: Entry | None = None
) -> Row:
    against = f" against {deck_label(entry.setup.other_side())}" if entry.rival else ""
    players = [entry.player.name, *([entry.rival.player.name] if entry.rival else [])]
    return {
        "deck": deck_label(entry.setup) + against,
        "policy": " against ".join(dict.fromkeys(players)),
        "outcome": outcome,
        "index": index,
        "games": recordings(entry, seed, index, tweaked),
    }
