"""The rows of results, from totals."""

from collections.abc import Sequence
from itertools import product

from sim.ai.players import Entry, Rival
from sim.batch.fingerprints import digest
from sim.batch.jobs import Arm
from sim.contract.game import FIELD, OWN_NAMES, TOGETHER, WINS, Row
from sim.lab.options import Terms
from sim.lab.provenance import rules_of, weights_of
from sim.stats.estimates import WINS_PLACE, difference, is_identical, level, mean
from sim.stats.intervals import over_seeds, widened, wilson
from sim.stats.totals import LOSS, NEITHER, RESULTS, WIN, Tally, Totals

PooledNames = tuple[tuple[str, str], ...]
_POOLED_BY = (*OWN_NAMES, "opponent_policy", "variant")
_EVERYONE = {"faction": TOGETHER, "opponent": FIELD}


def result_row(entry: Entry, total: Tally, seed: int) -> Row:
    """Of `talus run`."""
    ends = _paired_interval(total) if entry.rival else wilson(total.wins, total.games)
    low, high = widened(total.wins / total.games, ends, total.widening)
    return {
        **_names(entry),
        "games": total.games,
        "wins": total.wins,
        "win_rate": total.wins / total.games,
        "ci_low": low,
        "ci_high": high,
        "mean_turns": total.turns / total.games,
        "outcomes": dict(zip(entry.setup.game.outcomes, total.outcomes, strict=False)),
        **(_first_player(total) if entry.rival else {}),
        **_sources(entry, seed),
    }


def level_columns(totals: Totals, terms: Terms) -> Row:
    counts = {"games": totals.tally.games, "wins": totals.tally.wins}
    return counts | level(totals, WINS_PLACE).named("win_rate") | metric_columns(totals, terms)


def metric_columns(totals: Totals, terms: Terms) -> Row:
    if terms.metric == WINS:
        return {}
    mean = level(totals, terms.metric_place)
    if not terms.is_signed:
        mean = mean._replace(low=max(mean.low, 0.0))
    return {"metric": terms.metric} | mean.named("mean", "mean")


def difference_row(
    arms: Sequence[Arm], totals: Sequence[Totals], terms: Terms, about: Row, comparisons: int = 1
) -> Row:
    """Of a baseline and a tweaked arm. It names the baseline."""
    (before, after), place = totals, terms.metric_place
    change = difference(before, after, place, comparisons)
    return {
        **names_of(arms[0]),
        **about,
        "metric": terms.metric,
        "games": before.tally.games,
        "baseline": mean(before, place),
        "tweaked": mean(after, place),
        **change.named("delta"),
        "verdict": change.verdict,
        "identical": is_identical(before, after, place),
        **sources_of(arms[0], terms),
        "tweaked_weights": sources_of(arms[1], terms)["weights"],
    }


def names_of(arm: Arm) -> Row:
    row = _merged([_names(entry) for entry in arm.entries])
    setup = arm.entries[0].setup
    everyone = ", ".join(setup.game.factions(setup.variant.cards)) if arm.entries[1:] else None
    return row | {key: word for key, word in _EVERYONE.items() if row.get(key, "") == everyone}


def sources_of(arm: Arm, terms: Terms, baseline: Arm | None = None) -> Row:
    """With a `baseline` the knobs are its, since other columns hold those that the study set."""
    row = _merged([_sources(entry, terms.seed) for entry in arm.entries])
    return row | rules_of((baseline or arm).entries[0].setup)


def _merged(rows: list[Row]) -> Row:
    """What the entries of one arm say, as one row."""
    merged = {}
    for key, first in rows[0].items():
        values = [row[key] for row in rows]
        if values.count(first) == len(values):
            merged[key] = first
        elif isinstance(first, dict):
            merged[key] = {part: value for each in values for part, value in each.items()}
        elif isinstance(first, bool):
            merged[key] = all(values)
        elif key.endswith("_version"):
            merged[key] = max(values)
        elif isinstance(first, float):
            merged[key] = sum(values) / len(values)
        else:
            is_id = key.endswith("weights")
            merged[key] = digest(values)[:8] if is_id else ", ".join(dict.fromkeys(values))
    return merged


def _names(entry: Entry) -> Row:
    setup, player, rival = entry
    return {
        "game": setup.game.name,
        "rules": setup.variant.name,
        "faction": setup.faction,
        "deck": setup.deck.name,
        "policy": player.name,
        **(_opponent(entry, rival) if rival else {}),
    }


def _sources(entry: Entry, seed: int) -> Row:
    setup, player, rival = entry
    return {
        **rules_of(setup),
        "deck_basis": setup.deck.basis,
        "unsourced": setup.deck.doubts,
        "legal": not setup.deck.broken_rules,
        "stand_in_share": setup.stand_in_share,
        "seed": seed,
        "game_version": setup.game.version_of(setup),
        "policy_version": player.policy.version_for(setup),
        **weights_of(player, setup),
        **(_opponent_sources(entry, rival) if rival else {}),
    }


def _opponent(entry: Entry, rival: Rival) -> Row:
    deck = entry.setup.other_side().deck
    return {
        "opponent": deck.faction,
        "opponent_deck": deck.name,
        "opponent_policy": rival.player.name,
    }


def _opponent_sources(entry: Entry, rival: Rival) -> Row:
    deck = entry.setup.other_side().deck
    return {
        "opponent_deck_basis": deck.basis,
        "opponent_unsourced": deck.doubts,
        "opponent_legal": not deck.broken_rules,
        "opponent_policy_version": rival.player.policy.version_for(entry.setup),
        **weights_of(rival.player, rival.exchanged.other_side(), "opponent_"),
    }


def _seeds(total: Tally) -> list[tuple[int, int, int]]:
    """(result when first, result when second, seeds like that)."""
    counts = total.pairs.sum(axis=0).tolist()
    return [(first, second, counts[first][second]) for first, second in product(RESULTS, RESULTS)]


def _paired_interval(total: Tally) -> tuple[float, float]:
    return over_seeds(((a == WIN) + (b == WIN), 2, seeds) for a, b, seeds in _seeds(total))


def _first_player(total: Tally) -> Row:
    """Of the games that somebody won, whichever deck went first."""
    seeds = [
        ((a == WIN) + (b == LOSS), (a != NEITHER) + (b != NEITHER), count)
        for a, b, count in _seeds(total)
    ]
    decided = sum(games * count for _, games, count in seeds)
    rate = sum(won * count for won, _, count in seeds) / decided if decided else None
    low, high = (None, None) if rate is None else widened(rate, over_seeds(seeds), total.widening)
    return {"first_player_rate": rate, "first_player_low": low, "first_player_high": high}


def pooled_names(row: Row) -> PooledNames:
    """What the rows of one deck and policy have in common, whoever the opponent."""
    return tuple((key, row[key]) for key in _POOLED_BY if key in row)
