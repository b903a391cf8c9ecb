"""Words shared by tables and charts. Whatever a user wrote stays plain text."""

import unicodedata
from collections.abc import Sequence

from sim.core.contract import RETAIL, Row


def printable(text: object) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(
        "?" if unicodedata.category(c) in ("Cc", "Cs") and c != "\n" else c for c in str(text)
    )


def percent(rate: float) -> str:
    """Never rounds a rate that is not 0 or 1 to 0% or 100%."""
    if 0 < rate < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def interval(row: Row) -> str:
    """Rounded to a tenth of a point, or finer where that would hide its width."""
    decimals = 1 if row["ci_high"] - row["ci_low"] >= 0.002 else 3
    return f"{100 * row['ci_low']:.{decimals}f}-{row['ci_high']:.{decimals}%}"


def deck_label(row: Row) -> str:
    return str(row["faction"]) + ("" if row["deck"] == RETAIL else f": {row['deck']}")


def knob_list(row: Row) -> str:
    return " ".join(f"{name}={value}" for name, value in row["knobs"].items())


def describe_run(rows: Sequence[Row]) -> str:
    """The rules, the players and the number of games behind some rows."""
    first = rows[0]
    rules = first["rules"]
    if rules != first["preset"]:
        rules += f" ({first['preset']})"
    if first["knobs"]:
        rules += f" with {knob_list(first)}"
    if first["card_files"]:
        rules += f". Card files: {', '.join(first['card_files'])}"
    fewest, most = min(row["games"] for row in rows), max(row["games"] for row in rows)
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    policies = ", ".join(dict.fromkeys(row["policy"] for row in rows))
    return printable(
        f"Game: {first['game']}. Rules: {rules}. Policy: {policies}. "
        f"Games a row: {games}. Seed: {first['seed']}."
    )


def describe_cards(row: Row) -> str:
    return printable(f"{deck_label(row)}, played by {row['policy']}: counts in 100 games")


def caveats(rows: Sequence[Row]) -> list[str]:
    decks: dict[str, set[str]] = {"Card counts are assumed for": set()}
    for row in rows:
        for part, basis in row["unsourced"].items():
            what = "Card counts are" if basis == "assumed" else f"The {part} are only"
            decks.setdefault(f"{what} {basis} for", set()).add(deck_label(row))
        if not row["legal"]:
            decks.setdefault("Not legal", set()).add(deck_label(row))
    notes = [f"{note}: {', '.join(sorted(labels))}." for note, labels in decks.items() if labels]
    return [*notes, "A win rate measures the policy as well as the deck."]
