"""The words and figures that the studies' tables and charts share."""

from collections.abc import Iterable, Sequence

from sim.contract.game import BLANK, WINS, Row
from sim.findings.words import (
    interval,
    interval_of_mean,
    pairing_label,
    percent,
    players_of,
    printable,
)

_VERDICTS = {
    "perhaps": "its interval leaves out zero, but among so many rows chance could do that.",
    "cannot tell": "the interval includes zero. More games narrow it.",
}
_CALIBRATIONS = {
    "cannot tell": "the interval crosses the edge of the tolerance, or another setting's does. "
    "More games narrow it.",
    "not confirmed": "it was on target in the search, but not on fresh games.",
    "out of reach": "no setting that the search tried is on target, and the nearest is shown. "
    "Allow other knobs or wider ranges, or raise --tolerance.",
    "budget spent": "the search ended early, and the nearest setting so far is shown. "
    "Raise --budget, or narrow the ranges.",
}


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
    for label, row in zip(subject_labels(rows), rows, strict=True):
        groups.setdefault(label, []).append(row)
    return groups


def retuning_note(rows: Sequence[Row]) -> list[str]:
    sources = {row["weights_source"] for row in rows}
    if "retuned" in sources:
        whose = (
            "The player's weights, but not the opponent's," if "opponent" in rows[0] else "Weights"
        )
        return [f"{whose} were retuned for each set-up shown."]
    if sources <= {"none", "user's code"}:
        return []
    return ["Weights were not retuned, which can undersell a change. --retune tunes them first."]


def verdict_notes(rows: Sequence[Row]) -> list[str]:
    notes = _CALIBRATIONS if "target" in rows[0] else _VERDICTS
    used = (word for word in notes if any(word in row["verdict"] for row in rows))
    return [f"{word.capitalize()}: {notes[word]}" for word in used]


def sentence(row: Row, what: str = "The tweak") -> str:
    """A difference in words."""
    name = f"the {measure_name(row)}" if is_of_wins(row) else measure_name(row)
    if row["identical"]:
        return f"{what} changed {name} on none of these seeds."
    span = f"{change_span(row)}{' points' * is_of_wins(row)}"
    if row["verdict"] not in ("higher", "lower"):
        return f"Cannot tell whether {what.lower()} changes {name} ({span})."
    verb = "raises" if row["delta"] > 0 else "lowers"
    ends = f"from {amount(row, row['baseline'])} to {amount(row, row['tweaked'])}"
    return f"{what} {verb} {name} {ends} ({span})."


def impact_title(kind: str, attrs: Row) -> str:
    if kind == "knobs":
        return "Each number one step up or down"
    new = "a blank" if attrs["replacement"] == BLANK else attrs["replacement"]
    return printable(f"One copy of each card of the {kind} replaced by {new}")


def impact_label(row: Row) -> str:
    return f"{row['tweak']} ({row['step']:+})" if row.get("step") else str(row["name"])


def impact_note(attrs: Row) -> str:
    return (
        f"The intervals are widened for {attrs['comparisons']:,} comparisons, "
        "so that all of them hold together in 95% of runs."
    )


def by_kind(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row["of"], []).append(row)
    return groups


def margin_note(rows: Sequence[Row]) -> str:
    widest = max(max(high - value, value - low) for value, low, high in map(level_of, rows))
    reach = change(rows[0], widest).lstrip("+") + " points" * is_of_wins(rows[0])
    return f"Each 95% interval reaches at most {reach} either way."


def target_label(row: Row) -> str:
    scale, unit = change_scale(row), "%" * is_of_wins(row)
    target = f"{scale * row['target']:g}{unit}"
    name = "" if row["level"] == target else f"{row['level']}: "
    return f"{name}{target} +/-{scale * row['tolerance']:.3g}"
