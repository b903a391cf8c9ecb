"""Win rates by faction and policy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from sim.batch.chunks import Match, Tally
from sim.batch.pool import Job, play_chunks
from sim.core.contract import Row, Setup
from sim.core.knobs import show
from sim.core.players import Player
from sim.studies.intervals import wilson
from sim.studies.limits import (
    DEFAULT_GAME,
    DEFAULT_GAMES,
    DEFAULT_POLICY,
    Count,
    games_count,
    seed_number,
    thread_count,
)
from sim.studies.lineup import NameOrFile, NamesOrFiles, line_up

if TYPE_CHECKING:
    import pandas as pd

OnProgress = Callable[[int, int], object]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `table` holds the games that were finished."""

    def __init__(self, rows: list[Row]) -> None:
        super().__init__()
        self._rows = rows

    @property
    def table(self) -> "pd.DataFrame":
        return _frame(self._rows)


def _frame(rows: list[Row]) -> "pd.DataFrame":
    import pandas as pd  # the command has no need of it, and starts faster without

    return pd.DataFrame(rows)


def run(
    *,
    game: str = DEFAULT_GAME,
    rules: NameOrFile | None = None,
    faction: str | Iterable[str] | None = None,
    deck: NamesOrFiles | None = None,
    allow_illegal: bool = False,
    card_files: NamesOrFiles | None = None,
    policy: NamesOrFiles = DEFAULT_POLICY,
    knobs: Mapping[str, object] | None = None,
    games: Count = DEFAULT_GAMES,
    seed: Count = 0,
    threads: Count | None = None,
    cards: bool = False,
    on_progress: OnProgress | None = None,
) -> "pd.DataFrame":
    """Play `games` games for each deck and policy; return a row for each, best first.

    `faction` names retail decks and `deck` files of your own; with neither, all factions play. A
    deck that breaks a rule needs `allow_illegal`. `card_files` add or replace cards.
    `rules` is a preset or a rules file, and `knobs` changes knobs on top of it. `policy` is a
    built-in policy or a file of weights. `cards` adds a column of that name: what each card did.
    `on_progress` is called with the games played so far and the games in all.
    Raises `InputError` on bad input and `Interrupted` on Ctrl-C.
    """
    games, seed, threads = games_count(games), seed_number(seed), thread_count(threads)
    lineup = line_up(
        game,
        rules,
        knobs,
        faction,
        policy,
        deck=deck,
        card_files=card_files,
        allow_illegal=allow_illegal,
    )
    rows, is_whole = measure(lineup, games, seed, threads, cards, on_progress)
    if not is_whole:
        raise Interrupted(rows)
    return _frame(rows)


def measure(
    lineup: Sequence[tuple[Setup, Player]],
    games: int,
    seed: int,
    threads: int,
    counts_cards: bool,
    on_progress: OnProgress | None,
) -> tuple[list[Row], bool]:
    """The rows, and whether all games were played before any Ctrl-C."""
    matches = [Match(*pair, counts_cards=counts_cards) for pair in lineup]
    totals = [Tally() for _ in matches]
    try:
        for index, tally in play_chunks([Job(m, range(games)) for m in matches], seed, threads):
            totals[index] += tally
            if on_progress:
                on_progress(sum(total.games for total in totals), games * len(matches))
    except KeyboardInterrupt:
        return tabulate(matches, totals, seed), False
    return tabulate(matches, totals, seed), True


def tabulate(matches: Sequence[Match], totals: Sequence[Tally], seed: int) -> list[Row]:
    rows = [_row(m, total, seed) for m, total in zip(matches, totals, strict=True) if total.games]
    return sorted(rows, key=lambda row: -row["win_rate"])


def _row(match: Match, total: Tally, seed: int) -> Row:
    setup, player = match.setup, match.player
    low, high = wilson(total.wins, total.games)
    counts = total.card_counts
    return {
        "game": setup.game.name,
        "rules": setup.variant.name,
        "faction": setup.faction,
        "deck": setup.deck.name,
        "policy": player.name,
        "games": total.games,
        "wins": total.wins,
        "win_rate": total.wins / total.games,
        "ci_low": low,
        "ci_high": high,
        "mean_turns": total.turns / total.games,
        "outcomes": dict(zip(setup.game.outcomes, total.outcomes, strict=False)),
        "preset": setup.variant.preset,
        "knobs": {name: show(value) for name, value in setup.variant.changes.items()},
        "card_files": [str(path) for path in setup.variant.card_files],
        "deck_basis": setup.deck.basis,
        "unsourced": setup.deck.doubts,
        "legal": not setup.deck.broken_rules,
        "seed": seed,
        "game_version": setup.game.version,
        "policy_version": player.policy.version,
        "weights": player.weights_id,
        **({"cards": setup.game.card_counts(setup, counts)} if counts else {}),
    }
