"""A card in a list, with its count and with what its notes say of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from sim.base.names import shorten
from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.items import Item, whole_number
from sim.cardkit.deck_lists.tokens import COUNTS, Kind, Token, count_of, is_times, tokens_of
from sim.cardkit.deck_lists.words import Verdict
from sim.cardkit.spellings import Spellings


class Fate(Enum):
    IN = auto()
    ERASED = auto()  # struck or commented out
    SPARE = auto()
    CUT = auto()
    MINUS = auto()
    PLUS = auto()


@dataclass(eq=False)
class Entry:
    place: str
    name: str
    count: str = ""
    fate: Fate = Fate.IN
    reason: str = ""  # for its fate
    doubt: str = ""  # the error, if it is in the deck
    number: str = ""  # as typed, where it may be a count or a collector's number
    has_note: bool = False
    is_in_words: bool = False  # that may be a sentence about it

    @property
    def item(self) -> Item:
        return Item(self.place, self.name, self.count)

    @property
    def copies(self) -> int:
        """For sums. The game refuses a count that is none."""
        number = whole_number(self.count)
        return 1 if number is None else number

    def __str__(self) -> str:
        return f"{self.count} {shorten(self.name)}".strip()

    def take_out(self, fate: Fate, reason: str) -> None:
        if self.fate in (Fate.IN, Fate.PLUS):
            self.fate, self.reason = fate, reason


FATES = {Verdict.CUT: Fate.CUT, Verdict.SPARE: Fate.SPARE}
_WHICH_NUMBER = "which number is the count? Keep one, or add a header row: card, count."


def annotate(spellings: Spellings[Any], entry: Entry, note: str, is_remark: bool = False) -> None:
    """A remark takes a card out only by saying just that."""
    names_a_card = any(t.kind is Kind.CARD for t in tokens_of(note, spellings))
    said = words.verdict(note, names_a_card)
    entry.has_note = True
    if said in FATES:
        entry.take_out(FATES[said], f"marked {shorten(note)!r}")
    elif said is Verdict.UNCLEAR and not is_remark:
        entry.doubt = (
            f"does {shorten(note)!r} take {shorten(entry.name)} out of the deck? "
            "If so, put # before the line. If not, put # before the note."
        )
    elif factions := spellings.factions_called(note):
        entry.name = spellings.qualified(entry.name, factions) or entry.name


def set_count(
    spellings: Spellings[Any], entry: Entry, before: list[Token], card: Token, rest: Sequence[Token]
) -> None:
    """In `1 Kalal (MS) 103` and `6 Scout (2)` the second number is the card's own."""
    counts, vague = list(before), []
    for n, token in enumerate(rest):
        is_coded = token.kind is Kind.NUMBER and n and rest[n - 1].kind is Kind.NOTE
        if token.kind is Kind.HASH or is_coded:
            vague.append(token)
        elif count_of(token) and (token.kind in COUNTS or not counts or is_times(token)):
            counts.append(token)
    sure = [token for token in counts if is_times(token)] or counts
    sure = [token for token in sure if token.kind in COUNTS or is_times(token)] or sure[:1]
    if len(set(map(count_of, sure))) > 1:
        entry.doubt = _WHICH_NUMBER
    if sure:
        entry.count = count_of(sure[0])
    elif vague and not spellings.any_single(entry.name):
        entry.count, entry.number = count_of(vague[0]), vague[0].text
    elif (split := re.fullmatch(r"(.+) (\d+)", card.text)) and spellings.matches(split[1]):
        entry.doubt = (
            f"is {card.text!r} one card, or {split[2]} copies of {split[1]}? "
            f"Write `1x {card.text}` or `{split[2]}x {split[1]}`."
        )
    if entry.count.startswith(("-", "+")):
        sign, entry.count = entry.count[0], entry.count[1:]
        entry.take_out(Fate.MINUS if sign == "-" else Fate.PLUS, f"marked {sign}")
