"""One row of a result, from its tally."""

from itertools import product

from sim.batch.tallies import LOSS, NEITHER, RESULTS, WIN, Tally
from sim.core.contract import Row
from sim.core.players import Entry, Rival
from sim.studies.intervals import over_seeds, wilson
from sim.studies.provenance import rules_of, weights_of


def result_row(entry: Entry, total: Tally, seed: int) -> Row:
    setup, player, rival = entry
    low, high = _paired_interval(total) if rival else wilson(total.wins, total.games)
    return {
        "game": setup.game.name,
        "rules": setup.variant.name,
        "faction": setup.faction,
        "deck": setup.deck.name,
        "policy": player.name,
        **(_opponent(entry, rival) if rival else {}),
        "games": total.games,
        "wins": total.wins,
        "win_rate": total.wins / total.games,
        "ci_low": low,
        "ci_high": high,
        "mean_turns": total.turns / total.games,
        "outcomes": dict(zip(setup.game.outcomes, total.outcomes, strict=False)),
        **(_first_player(total) if rival else {}),
        **rules_of(setup),
        "deck_basis": setup.deck.basis,
        "unsourced": setup.deck.doubts,
        "legal": not setup.deck.broken_rules,
        "seed": seed,
        "game_version": setup.game.version,
        "policy_version": player.policy.version,
        **weights_of(player, setup),
        **(_opponent_sources(entry, rival) if rival else {}),
        **({"cards": _card_counts(entry, total)} if total.card_counts else {}),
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
        "opponent_policy_version": rival.player.policy.version,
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
    low, high = over_seeds(seeds) if decided else (None, None)
    return {"first_player_rate": rate, "first_player_low": low, "first_player_high": high}


def _card_counts(entry: Entry, total: Tally) -> list[Row]:
    game = entry.setup.game
    rows = game.card_counts(entry.setup, total.card_counts)
    if entry.rival:
        second = game.card_counts(entry.rival.exchanged, total.second_card_counts)
        for row, more in zip(rows, second, strict=True):
            counts = (key for key, value in more.items() if isinstance(value, int))
            row |= {key: row[key] + more[key] for key in counts if key != "copies"}
    return rows
