"""Win rates by faction and policy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sim.batch.chunks import Match
from sim.batch.pool import Job, play_chunks
from sim.batch.tallies import Tally
from sim.core.contract import Row
from sim.core.players import Entry
from sim.studies.agreement import agreement, standings
from sim.studies.fields import summarise
from sim.studies.limits import (
    DEFAULT_GAME,
    DEFAULT_POLICY,
    Count,
    default_games,
    games_count,
    seed_number,
    thread_count,
)
from sim.studies.lineup import (
    NameOrFile,
    NamesOrFiles,
    Opponents,
    Policies,
    identity,
    line_up,
    rival_identity,
    usual_games,
)
from sim.studies.rows import result_row

if TYPE_CHECKING:
    import pandas as pd

OnProgress = Callable[[int, int], object]


class Measured(NamedTuple):
    rows: list[Row]
    summary: list[Row]  # with two seats: one for each pair of policies
    games: int  # that were played
    is_whole: bool  # no Ctrl-C cut it short


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `table` holds the games that were finished."""

    def __init__(self, measured: Measured) -> None:
        super().__init__()
        self._measured = measured

    @property
    def table(self) -> "pd.DataFrame":
        return _frame(self._measured)


def _frame(measured: Measured) -> "pd.DataFrame":
    import pandas as pd  # the command has no need of it, and starts faster without

    table = pd.DataFrame(measured.rows)
    if measured.summary:
        table.attrs["summary"] = measured.summary
    if standing := standings(measured.rows):
        table.attrs |= {"standings": standing, "agreement": agreement(standing)}
    return table


def run(
    *,
    game: str = DEFAULT_GAME,
    rules: NameOrFile | None = None,
    faction: str | Iterable[str] | None = None,
    deck: NamesOrFiles | None = None,
    allow_illegal: bool = False,
    card_files: NamesOrFiles | None = None,
    policy: Policies = DEFAULT_POLICY,
    opponent: str | Iterable[str] | None = None,
    opponent_deck: NamesOrFiles | None = None,
    opponent_policy: Policies | None = None,
    knobs: Mapping[str, object] | None = None,
    games: Count | None = None,
    seed: Count = 0,
    threads: Count | None = None,
    cards: bool = False,
    on_progress: OnProgress | None = None,
) -> "pd.DataFrame":
    """Play `games` games for each deck and policy; return a row for each, best first.

    `faction` names retail decks and `deck` files of your own; with neither, all factions play. A
    deck that breaks a rule needs `allow_illegal`. `card_files` add or replace cards.
    `rules` is a preset or a rules file, and `knobs` changes knobs on top of it. `policy` is a
    built-in policy, a file of weights, or your own `choose(view, actions)` or its file.
    `cards` adds a column of that name: what each card did.
    In a two-player game each meets every `opponent` and `opponent_deck`, by default all factions,
    and the table's `attrs["summary"]` holds the first player's advantage and the ratings.
    With several policies, `attrs["standings"]` has each deck's rate with each of them, and
    `attrs["agreement"]` how far they rank the decks alike.
    `on_progress` is called with the games played so far and the games in all.
    Raises `InputError` on bad input and `Interrupted` on Ctrl-C.
    """
    games = None if games is None else games_count(games)
    seed, threads = seed_number(seed), thread_count(threads)
    lineup = line_up(
        game,
        rules,
        knobs,
        faction,
        policy,
        deck=deck,
        card_files=card_files,
        allow_illegal=allow_illegal,
        opponents=Opponents(opponent, opponent_deck, opponent_policy),
    )
    measured = measure(lineup, games, seed, threads, cards, on_progress)
    if not measured.is_whole:
        raise Interrupted(measured)
    return _frame(measured)


def measure(
    lineup: Sequence[Entry],
    games: int | None,
    seed: int,
    threads: int,
    counts_cards: bool,
    on_progress: OnProgress | None,
) -> Measured:
    """A pairing that is listed from both sides is played once."""
    seats = lineup[0].setup.game.seats
    sides = [(identity(entry.setup, entry.player), rival_identity(entry)) for entry in lineup]
    places: dict[object, int] = {}
    jobs: list[Job] = []
    for entry, (own, other) in zip(lineup, sides, strict=True):
        if (other, own) not in places:
            places[own, other] = len(jobs)
            match = Match(*entry, counts_cards=counts_cards)
            count = games or default_games(len(lineup), seats, usual_games(entry))
            jobs.append(Job(match, match.indices(count)))
    totals, is_whole = _play(jobs, seed, threads, on_progress)
    tallies = [
        totals[places[pair]] if pair in places else totals[places[pair[::-1]]].for_opponent()
        for pair in sides
    ]
    results = [
        (result_row(entry, tally, seed), tally)
        for entry, tally in zip(lineup, tallies, strict=True)
        if tally.games
    ]
    rows = sorted((row for row, _ in results), key=lambda row: -row["win_rate"])
    summary = summarise(results) if lineup[0].rival else []
    return Measured(rows, summary, sum(total.games for total in totals), is_whole)


def _play(
    jobs: Sequence[Job], seed: int, threads: int, on_progress: OnProgress | None
) -> tuple[list[Tally], bool]:
    totals = [Tally() for _ in jobs]
    games = sum(len(job.games) * len(job.match.seatings) for job in jobs)
    try:
        for index, tally in play_chunks(jobs, seed, threads):
            totals[index] += tally
            if on_progress:
                on_progress(sum(total.games for total in totals), games)
    except KeyboardInterrupt:
        return totals, False
    return totals, True
