"""The defaults and limits of the arguments that every study takes."""

from sim.base.cores import available_cores
from sim.base.names import parse_count

MOST_GAMES = 10**12  # a run plays the games before this index; tuning plays those after it
ASIDE = 3 * MOST_GAMES  # beyond tuning's too: the first index of searches and second opinions
DEFAULT_GAME = "solo"
DEFAULT_POLICY = "learned"
DEFAULT_GAMES = 4_000
_GAMES_IN_ALL = {1: 16_000, 2: 64_000}  # by seats: a run's rows get fewer games to stay within it
DEFAULT_TUNING_GAMES = "200k"
DEFAULT_RETUNING_GAMES = "100k"
# The default budgets of searches, in times the games of a row.
CALIBRATION_BUDGET = 50
OPTIMIZATION_BUDGET = 100
_FEWEST_BY_DEFAULT = 200
Count = int | str


def games_count(games: Count) -> int:
    return parse_count("games", games, 1, MOST_GAMES)


def default_games(rows: int, seats: int, usual: int | None = None) -> int:
    """`usual` is a slow policy's own default, which many pairings cut by the same share."""
    share = _GAMES_IN_ALL[seats] // rows // _FEWEST_BY_DEFAULT * _FEWEST_BY_DEFAULT
    games = min(max(share, _FEWEST_BY_DEFAULT), DEFAULT_GAMES)
    if usual is None:
        return games
    return min(usual, games) if seats == 1 else max(usual * games // DEFAULT_GAMES, 1)


def game_index(index: Count) -> int:
    return parse_count("index", index, 0, MOST_GAMES - 1)


def seed_number(seed: Count) -> int:
    return parse_count("seed", seed, 0, 2**63 - 1)


def thread_count(threads: Count | None) -> int:
    return available_cores() if threads is None else parse_count("threads", threads, 1, 1024)
