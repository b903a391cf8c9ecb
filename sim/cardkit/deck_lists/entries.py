"""What a list is read as: its parts, and the cards in each with their counts and notes."""

from dataclasses import dataclass, field
from typing import Any

from sim.base.names import shorten
from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.items import Item, whole_number
from sim.cardkit.deck_lists.tokens import cards_in
from sim.cardkit.deck_lists.words import Fate, Section
from sim.cardkit.spellings import Spellings

STRUCK_COUNT = "the count of {} is struck out, but not its name. Mend either."


@dataclass(eq=False)
class Entry:
    spellings: Spellings[Any]
    place: str
    name: str
    count: str = ""
    fate: Fate = Fate.IN
    reason: str = ""  # for its fate
    doubt: str = ""  # the error, if it is in the deck
    number: str = ""  # as typed, where it may be a count or a collector's number
    has_note: bool = False
    is_in_words: bool = False  # that may be a sentence about it

    def __str__(self) -> str:
        return f"{self.count} {shorten(self.name)}".strip()

    @property
    def item(self) -> Item:
        return Item(self.place, self.name, self.count)

    @property
    def copies(self) -> int:
        """For sums. The game refuses a count that is none."""
        number = whole_number(self.count)
        return 1 if number is None else number

    @property
    def cards(self) -> list[Any]:
        """Those that it may mean."""
        return self.spellings.matches(self.name)

    @property
    def card_name(self) -> str:
        """Alike for each way to write it."""
        return next((card.name for card in self.cards), self.name)

    @property
    def is_single(self) -> bool:
        return self.spellings.any_single(self.name)

    @property
    def is_leader(self) -> bool:
        return any(map(self.spellings.is_leader, self.cards))

    @property
    def is_live(self) -> bool:
        return self.fate in (Fate.IN, Fate.PLUS)

    def take_out(self, fate: Fate, reason: str = "") -> None:
        if self.is_live:
            self.fate, self.reason = fate, reason

    def erase(self, reason: str) -> None:
        self.fate, self.reason = Fate.ERASED, reason

    def annotate(self, note: str, is_remark: bool = False) -> None:
        """A remark takes a card out only by saying just that."""
        fate = words.verdict(note, names_a_card=bool(cards_in(note, self.spellings)))
        self.has_note = True
        if fate in words.OUT:
            self.take_out(fate, f"marked {shorten(note)!r}")
        elif fate is Fate.UNCLEAR and not is_remark:
            self.doubt = (
                f"does {shorten(note)!r} take {shorten(self.name)} out of the deck? "
                "If so, put # before the line. If not, put # before the note."
            )
        elif factions := self.spellings.factions_called(note):
            self.name = self.spellings.qualified(self.name, factions) or self.name


@dataclass(eq=False)
class Part:
    """A line or a row, or the piece of a line from one label to the next."""

    place: str
    text: str
    section: Section | None = None  # that it heads
    groups: frozenset[str] = frozenset()  # the classes of card that its heading names
    is_sure: bool = False  # that it is a heading, and not just a phrase with such a word in it
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    stated: int | None = None  # the number in a heading, or without one a total
    mentions: list[str] = field(default_factory=list)  # the cards in a title or a sentence
    mark: str = ""  # before it: a bullet or a sign, which only the other lines can tell
    is_after_gap: bool = False
    is_inline: bool = False  # its heading is a label, with the rest on the same line

    @property
    def is_remark(self) -> bool:
        return self.mark.startswith(("#", "//"))

    @property
    def level(self) -> int:
        """Of a heading in Markdown."""
        return self.mark.count("#")

    @property
    def live(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_live]


def entries_of(parts: list[Part]) -> list[Entry]:
    return [entry for part in parts for entry in part.entries]
