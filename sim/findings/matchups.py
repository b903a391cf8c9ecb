"""The pairings of a two-player run as a matrix, and the words that go with it."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.contract.game import Row
from sim.findings.words import deck_label, interval, opponent_of, percent, players_of, printable

RATINGS = "Bradley-Terry ratings: the mean is 0, and 100 points more means winning 64% of games."


class Matrix(NamedTuple):
    decks: list[str]  # the strongest first
    opponents: list[str]
    cells: dict[tuple[str, str], Row]  # a run that was cut short lacks some


def rows_of(field: Row, rows: Sequence[Row]) -> list[Row]:
    keys = ("policy", "opponent_policy")
    return [row for row in rows if all(row[key] == field[key] for key in keys)]


class Field(NamedTuple):
    end: str  # of its files' names: each pair of policies after the first has its number
    summary: Row
    rows: list[Row]
    ratings: list[Row]


def numbered_fields(rows: Sequence[Row], attrs: Row) -> list[Field]:
    """Of the policies and decks that the rows have. Only a two-player run has any."""
    fields = []
    for number, summary in enumerate(attrs.get("summary", []), start=1):
        if own := rows_of(summary, rows):
            decks = set(map(deck_label, own))
            ratings = [row for row in summary["ratings"] if deck_label(row) in decks]
            end = f"-{number}" if number > 1 else ""
            fields.append(Field(end, summary | {"ratings": ratings}, own, ratings))
    return fields


def matrix_of(field: Row, rows: Sequence[Row]) -> Matrix:
    cells = {(deck_label(row), deck_label(opponent_of(row))): row for row in rows}

    def ranked(side: int) -> list[str]:
        rates: dict[str, list[float]] = {}
        for pairing, row in cells.items():
            rates.setdefault(pairing[side], []).append(row["win_rate"] * (1 if side else -1))
        return sorted(rates, key=lambda label: sum(rates[label]) / len(rates[label]))

    decks = [deck_label(row) for row in field["ratings"]] or ranked(0)
    opponents = ranked(1)
    return Matrix(decks, decks if set(opponents) == set(decks) else opponents, cells)


def describe_matrix(field: Row) -> str:
    return printable(f"Win rate in % of each row against each column ({players_of(field)})")


def describe_margin(rows: Sequence[Row]) -> str:
    widest = max(max(r["ci_high"] - r["win_rate"], r["win_rate"] - r["ci_low"]) for r in rows)
    return f"Each cell's 95% interval reaches at most {100 * widest:.1f} points either way."


def describe_field(field: Row, rows: Sequence[Row] = ()) -> list[str]:
    has_draws = any(row.get("outcomes", {}).get("draw") for row in rows)
    lines = [
        f"In all, with {printable(players_of(field))}: {field['games']:,} games, "
        f"{field['mean_turns']:.1f} turns on average, "
        f"{percent(field['undecided_rate'])} {'drawn or ' * has_draws}at the turn limit."
    ]
    if field["first_player_rate"] is not None:
        lines.append(
            f"The first player won {percent(field['first_player_rate'])} of the decided games "
            f"(95% interval: {interval(field, 'first_player')})."
        )
    return lines
