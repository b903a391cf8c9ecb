"""Cards as paragraphs, since their rules are too long for a table."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from sim.contract.game import STAND_IN, Row

_DETAILS = {
    "ability": "ability",
    "effect": "effect",
    "reads_as": "as played",
    "changed": "changed",
    "ruling": "ruling",
}
_SOURCES = {
    "card": "read from the card",
    "listing": "from a published listing",
    "recalled": "only recalled",
    "assumed": "assumed",
    "user": "from a card file",
    STAND_IN: "a stand-in of our own making, not the printed card",
}


def card_lines(rows: Sequence[Row], width: int) -> Iterator[str]:
    for faction, cards in groupby(rows, key=lambda row: row["faction"]):
        yield from (faction, "=" * len(faction), "")
        for card in cards:
            numbers = [
                f"{key} {card[key]}"
                for key in ("attack", "strength", "life", "cost")
                if key in card
            ]
            words = (card.get(key) for key in ("range", "kinds", "symbols"))
            facts = card.get("facts") or filter(None, [card["class"], *numbers, *words])
            yield f"{card['name']} ({', '.join(facts)})"
            details = {label: card.get(key) for key, label in _DETAILS.items()}
            if details["as played"] == details["effect"]:
                del details["effect"]
            for key, text in (details | {"source": _source(card)}).items():
                if text:
                    line = f"  {key}: {text}"
                    yield from textwrap.wrap(line, width, subsequent_indent="    ")
            yield ""


def checked_lines(rows: Sequence[Row], width: int) -> Iterator[str]:
    """Of `talus cards check`."""
    if not rows:
        yield "No errors, and no card is new or changed."
    for row in rows:
        yield row["name"] + f" ({row['faction']})" * bool(row["faction"])
        counts = [f"was played {_times(row['played'])}"] if row["played"] is not None else []
        counts += [f"took effect {_times(n)}"] if (n := row["took_effect"]) is not None else []
        tried = f"In {row['games']:,} games of the {row['deck']} it {' and '.join(counts)}."
        for line in (row["reads_as"], *[tried] * bool(counts), *row["notes"]):
            yield from textwrap.wrap(line, width, initial_indent="  ", subsequent_indent="    ")
        yield ""


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def _source(card: Row) -> str:
    source = _SOURCES[card["basis"]]
    if "confirmed" not in card or card["basis"] == "user":
        return source
    return f"{source}; numbers {'' if card['confirmed'] else 'not '}confirmed by a second source"
