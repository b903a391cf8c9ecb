"""Words shared by tables and charts. Whatever a user wrote stays plain text."""

import re
from collections.abc import Sequence

from sim.base.knobs import knob_text
from sim.contract.game import FIELD, RETAIL, TOGETHER, Row

TOO_FEW = "too few games"
_MOST_LISTED = 16
_UNPRINTABLE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SOME_OF = {FIELD: "part of the field", TOGETHER: "some of the decks"}


def printable(text: object) -> str:
    """Without control characters, which a terminal would obey and an SVG file may not hold."""
    return _UNPRINTABLE.sub("?", str(text))


def percent(rate: float) -> str:
    """Never rounds a rate that is not 0 or 1 to 0% or 100%."""
    if 0 < rate < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def whole_points(rate: float) -> str:
    """Likewise never 0 or 100 for a rate that is not."""
    points = 100 * rate
    return "<1" if 0 < points < 1 else ">99" if 99 < points < 100 else f"{points:.0f}"


def interval(row: Row, prefix: str = "ci") -> str:
    """Rounded to a tenth of a point, or finer where that would hide its width."""
    low, high = row[f"{prefix}_low"], row[f"{prefix}_high"]
    if low is None:
        return TOO_FEW
    decimals = 1 if high - low >= 0.002 else 3
    return f"{100 * low:.{decimals}f}-{high:.{decimals}%}"


def interval_of_mean(row: Row) -> str:
    low, high = row["mean_low"], row["mean_high"]
    decimals = 2 if high - low >= 0.02 else 4
    return f"{low:.{decimals}f} to {high:.{decimals}f}"


def deck_label(row: Row) -> str:
    return str(row["faction"]) + ("" if row["deck"] == RETAIL else f": {row['deck']}")


def opponent_of(row: Row) -> Row:
    """What a row says of its other side, under the names that it uses for its own."""
    facts = {key.removeprefix("opponent_"): row[key] for key in row if key.startswith("opponent_")}
    return {"faction": row["opponent"], **facts}


def pairing_label(row: Row) -> str:
    against = f" against {deck_label(opponent_of(row))}" if "opponent" in row else ""
    return deck_label(row) + against


def players_of(row: Row) -> str:
    is_even = row.get("opponent_policy", row["policy"]) == row["policy"]
    return str(row["policy"]) + ("" if is_even else f" against {row['opponent_policy']}")


def _briefly(value: object) -> object:
    """A scenario's tables are told in words, where there is room."""
    return "[...]" if str(value).startswith("[{") else value


def describe_rules(row: Row) -> str:
    rules = row["rules"]
    if rules != row["preset"]:
        rules += f" ({row['preset']})"
    if row["knobs"]:
        knobs = {name: _briefly(value) for name, value in row["knobs"].items()}
        rules += f" with {knob_text(knobs)}"
    if row["card_files"]:
        rules += f". Card files: {', '.join(row['card_files'])}"
    return printable(f"Game: {row['game']}. Rules: {rules}.")


def describe_weights(rows: Sequence[Row]) -> str:
    """Where each policy's weights come from, with their id if all its rows have the same."""
    ids: dict[tuple[str, str], set[str]] = {}
    for row in [*rows, *(opponent_of(row) for row in rows if "opponent" in row)]:
        ids.setdefault((row["policy"], row["weights_source"]), set()).add(row["weights"])
    is_alone = len({policy for policy, _ in ids}) == 1
    parts = []
    for (policy, source), known in ids.items():
        which = f"id {min(known)}" if len(known) == 1 else "each faction's own"
        if any(known) or source != "none":
            parts.append(f"{policy}: " * (not is_alone) + source + f" ({which})" * any(known))
    return printable("; ".join(parts) or "none")


def describe_run(rows: Sequence[Row], between: str = "\n") -> str:
    """The rules, the players and the number of games behind some rows."""
    first = rows[0]
    fewest, most = min(row["games"] for row in rows), max(row["games"] for row in rows)
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    policies = ("; " if "opponent" in first else ", ").join(dict.fromkeys(map(players_of, rows)))
    unit = (
        f"pairing: {games}, half from each seat"
        if "first_player_rate" in first
        else f"row: {games}"
    )
    return printable(
        f"{describe_rules(first)} Policy: {policies}. Games a {unit}. Seed: {first['seed']}."
        f"{between}Weights: {describe_weights(rows)}."
    )


def describe_cards(row: Row) -> str:
    return printable(f"{pairing_label(row)}, played by {players_of(row)}: counts in 100 games")


def caveats(rows: Sequence[Row]) -> list[str]:
    decks: dict[str, set[str]] = {"Card counts are assumed for": set()}
    for label, side in _sides(rows):
        for part, basis in side["unsourced"].items():
            what = "Card counts are" if basis == "assumed" else f"The {part} are only"
            what = "The starting layout is" if part == "layout" else what
            decks.setdefault(f"{what} {basis} for", set()).add(label)
    notes = [f"{note}: {', '.join(sorted(labels))}." for note, labels in decks.items() if labels]
    return [*notes, *warnings(rows), "A win rate measures the policy as well as the deck."]


def warnings(rows: Sequence[Row]) -> list[str]:
    """The caveats that a reader must not miss."""
    illegal = ", ".join(sorted({label for label, side in _sides(rows) if not side["legal"]}))
    return [f"Not legal: {illegal}."] * bool(illegal) + _stand_ins(rows)


def _sides(rows: Sequence[Row]) -> list[tuple[str, Row]]:
    sides = [*rows, *(opponent_of(row) for row in rows if "opponent" in row)]
    return [(_SOME_OF.get(side["faction"]) or deck_label(side), side) for side in sides]


def _stand_ins(rows: Sequence[Row]) -> list[str]:
    shares = sorted(row["stand_in_share"] for row in rows)
    if not any(shares):
        return []
    span = " to ".join(dict.fromkeys(map(percent, (shares[0], shares[-1]))))
    share = f"{span} of the cards are stand-ins of our own making, not the printed ones."
    if all(row.get("rests_on") is None for row in rows):
        return [f"{share} This run did not check whether one of them decides its result."]
    return [share, *dict.fromkeys(printable(text) for row in rows for text in row["rests_on"])]


def listing(names: Sequence[str], of: int) -> str:
    if len(names) == of > 1:
        return f"all {of}"
    more = f", and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
    return ", ".join(names[:_MOST_LISTED]) + more
