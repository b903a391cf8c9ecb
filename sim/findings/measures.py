"""The words and figures that the studies' tables and charts share."""

from collections.abc import Sequence

from sim.contract.game import ADAPTED, WINS, Row
from sim.findings.words import (
    interval,
    interval_of_mean,
    pairing_label,
    percent,
    players_of,
)

FRESH_GAMES = "The search saw none of these games."


def is_of_wins(row: Row) -> bool:
    return bool(row.get("metric", WINS) == WINS)


def measure_name(row: Row) -> str:
    return "win rate" if is_of_wins(row) else str(row["metric"]).replace("_", " ")


def level_of(row: Row) -> tuple[float, float, float]:
    """The row's metric, and the ends of its interval."""
    if is_of_wins(row):
        return row["win_rate"], row["ci_low"], row["ci_high"]
    return row["mean"], row["mean_low"], row["mean_high"]


def amount(row: Row, value: float) -> str:
    return percent(value) if is_of_wins(row) else f"{value:.2f}"


def level_span(row: Row) -> str:
    return interval(row) if is_of_wins(row) else interval_of_mean(row)


def change_scale(row: Row) -> int:
    """A change of win rate is in points."""
    return 100 if is_of_wins(row) else 1


def change(row: Row, value: float) -> str:
    """With as many decimals as keep a small change from looking like none."""
    scaled = value * change_scale(row)
    decimals = next((n for n in range(2 - is_of_wins(row), 6) if round(scaled, n)), 6)
    return f"{scaled:+.{decimals}f}" if value else "0"


def change_span(row: Row, prefix: str = "ci") -> str:
    return f"{change(row, row[f'{prefix}_low'])} to {change(row, row[f'{prefix}_high'])}"


def change_unit(row: Row) -> str:
    return f"change in {measure_name(row)}" + (", in points" if is_of_wins(row) else "")


def subject_labels(rows: Sequence[Row]) -> list[str]:
    """With the policy, where the rows have several."""
    has_several = len(set(map(players_of, rows))) > 1
    return [pairing_label(row) + f", {players_of(row)}" * has_several for row in rows]


def by_subject(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for label, row in labelled(rows):
        groups.setdefault(label, []).append(row)
    return groups


def retuning_note(rows: Sequence[Row]) -> list[str]:
    sources = {row["weights_source"] for row in rows}
    if any(ADAPTED in source for source in sources):
        return [
            "The player was adapted to the set-ups shown, with the same effort for each. "
            "The intervals allow for the luck of that."
        ]
    if "retuned" in sources:
        whose = (
            "The player's weights, but not the opponent's," if "opponent" in rows[0] else "Weights"
        )
        return [f"{whose} were retuned for each set-up shown."]
    if sources <= {"none", "user's code"}:
        return []
    return ["Weights were not retuned, which can undersell a change. --retune tunes them first."]


def margin_note(rows: Sequence[Row]) -> str:
    widest = max(max(high - value, value - low) for value, low, high in map(level_of, rows))
    reach = change(rows[0], widest).lstrip("+") + " points" * is_of_wins(rows[0])
    return f"Each 95% interval reaches at most {reach} either way."


def mean_name(row: Row) -> str:
    return measure_name(row) if is_of_wins(row) else f"mean of {measure_name(row)}"


def games_column(rows: Sequence[Row]) -> list[str]:
    """Its header, if the rows differ in their games."""
    return ["games"] if len({row["games"] for row in rows}) > 1 else []


def labelled(rows: Sequence[Row]) -> list[tuple[str, Row]]:
    return list(zip(subject_labels(rows), rows, strict=True))
