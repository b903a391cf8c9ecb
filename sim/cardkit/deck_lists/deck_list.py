"""Reads a table or plain lines as a deck, and says all that it leaves out or adds."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sim.base.errors import InputError, located
from sim.base.groups import grouped
from sim.base.limits import MOST_ENTRIES
from sim.base.names import fold, shorten
from sim.cardkit.deck_lists import markup
from sim.cardkit.deck_lists.entries import Entry, Part, entries_of
from sim.cardkit.deck_lists.items import Builder, Built
from sim.cardkit.deck_lists.lines import parts_of
from sim.cardkit.deck_lists.marks import apply_marks, join_counts
from sim.cardkit.deck_lists.repeats import drop_talk, settle_changes
from sim.cardkit.deck_lists.sections import Outline
from sim.cardkit.deck_lists.tables import COUNT_HEADINGS, table_parts
from sim.cardkit.deck_lists.tokens import Line
from sim.cardkit.deck_lists.totals import wrong_totals
from sim.cardkit.deck_lists.words import Fate
from sim.cardkit.spellings import Spellings
from sim.contract.game import Deck
from sim.formats.grids import Sheet

_MOST_SKIPPED = 10  # that are named, unless the deck is not legal


def listed_deck(sheet: Sheet, spellings: Spellings[Any], build: Builder) -> Deck:
    parts = table_parts(sheet, spellings)
    parts = _line_parts(sheet, spellings) if parts is None else parts
    with located(sheet.path):
        join_counts(parts)
    apply_marks(parts)
    outline = Outline(parts, spellings.needed_groups)
    drop_talk(parts, set(outline.in_notes))
    _drop_other_numbers(parts)
    reading = _Reading(parts, spellings, build)
    is_legal = False
    try:
        with located(sheet.path):
            reading.settle(outline)
        built = reading.built()
        is_legal = not built.deck.broken_rules
    finally:  # they may explain an error too
        for note in reading.notes(names_all=not is_legal):
            sheet.warn(note)
    for note in (*built.notes, *wrong_totals(parts, built.deck, built.sizes, spellings)):
        sheet.warn(note)
    return built.deck


def _line_parts(sheet: Sheet, spellings: Spellings[Any]) -> list[Part]:
    lines, last, size = sheet.lines(), 0, 0
    places = [line.place for line in lines]
    parts: list[Part] = []
    with located(sheet.path):
        texts = markup.mark_struck(places, ["\t".join(x.cells).replace("\n", " ") for x in lines])
        for place, text in zip(places, texts, strict=False):
            if fold(text) in COUNT_HEADINGS and text != "#":
                raise InputError(f"{place}: there is no column of cards. Add one called card.")
            number = int(place.rpartition(" ")[2])
            for part in parts_of(Line(place, text, spellings)):
                part.is_after_gap, last = number > last + 1, number
                parts.append(part)
                size += max(len(part.entries) + len(part.skipped), 1)
                if size > MOST_ENTRIES:
                    raise InputError(f"more than {MOST_ENTRIES:,} entries. Is it the right file?")
    return parts


def _drop_other_numbers(parts: list[Part]) -> None:
    """`Version 2` above or below the list is no unknown card, and nor is `Wins: 5`."""
    known = [n for n, part in enumerate(parts) if any(entry.cards for entry in part.entries)]
    if not known:
        return
    gaps = (n for n, part in enumerate(parts) if n > known[-1] and part.is_after_gap)
    for part in parts[: known[0]] + parts[next(gaps, len(parts)) :]:
        is_counted = re.search(r"^\d|\b[x\u00d7] ?\d|\t|\d[,;]|[,;]\d", part.text, re.I)
        is_a_typo = any(entry.spellings.is_misspelt(entry.name) for entry in part.entries)
        if part.live and not (is_counted or is_a_typo or part.place.startswith("row")):
            part.entries, part.skipped = [], [part.text]


class _Reading:
    """Where a list can be read in two ways, only one may give a legal deck."""

    def __init__(self, parts: list[Part], spellings: Spellings[Any], build: Builder) -> None:
        self._parts, self._spellings, self._build = parts, spellings, build
        self._notes: list[str] = []

    def settle(self, outline: Outline) -> None:
        for loose in outline.loose if not self._kept() else ():
            for entry in loose.entries:
                entry.fate = Fate.IN
        self._find_leader()
        self._settle_loose(outline)
        settle_changes(self._parts)
        if doubtful := next((entry for entry in self._kept() if entry.doubt), None):
            raise InputError(f"{doubtful.place}: {doubtful.doubt}")
        self._settle_numbers()
        in_words = [entry for entry in self._kept() if entry.is_in_words and not entry.count]
        self._drop_if_needed(outline.set_up, "the deck's counts include its set-up")
        self._drop_if_needed(outline.in_notes or in_words, "taken as a comment")

    def built(self, entries: Sequence[Entry] | None = None) -> Built:
        entries = self._kept() if entries is None else entries
        chosen = set(entries)
        out = [e.item for e in entries_of(self._parts) if e not in chosen or not e.copies]
        return self._build([entry.item for entry in entries], out)

    def notes(self, names_all: bool) -> Iterator[str]:
        yield from self._notes
        kept = {entry.card_name for entry in self._kept()}
        out = [
            entry
            for part in self._parts
            for entry in part.entries
            if not entry.is_live
            # A remark may be a title, or no card at all.
            if not part.is_remark or (entry.cards and (entry.count or entry.name not in kept))
        ]
        for reason, entries in grouped(out, lambda entry: entry.reason).items():
            yield f"left out, {reason}: {', '.join(f'{e} ({e.place})' for e in entries)}."
        skipped = [(p, text) for p in self._parts if not p.is_remark for text in p.skipped]
        for part, text in skipped if names_all else skipped[:_MOST_SKIPPED]:
            is_a_comment = (part.mentions and not part.entries) or self._spellings.matches(text)
            cause = "is taken as a comment" if is_a_comment else "names no card that Talus knows"
            yield f"{part.place}: {shorten(text)!r} {cause}, and is skipped."
        if not names_all and (more := skipped[_MOST_SKIPPED:]):
            yield f"{len(more)} more lines are skipped, from {more[0][0].place} on."

    def _kept(self) -> list[Entry]:
        return [entry for part in self._parts for entry in part.live]

    def _is_legal(self, entries: Sequence[Entry]) -> bool:
        try:
            return not self.built(entries).deck.broken_rules
        except InputError:
            return False

    def _find_leader(self) -> None:
        """A title may be the only line that names the summoner."""
        if not self._kept() or any(entry.is_leader for entry in self._kept()):
            return
        gone = {e.card_name for e in entries_of(self._parts) if e.reason != "commented out"}
        for part in itertools.takewhile(lambda part: not part.live, self._parts):
            cards = (card for name in part.mentions for card in self._spellings.matches(name))
            named = {card.name for card in cards if self._spellings.is_leader(card)} - gone
            if len(named) == 1 and not re.search(r"(?i)\b(vs|against|anti|beat)", part.text):
                entry = Entry(self._spellings, part.place, named.pop())
                part.entries, part.skipped, part.mark = [entry], [], ""
                self._notes.append(f"{part.place}: {entry} is added, since the title names it.")
                return

    def _settle_loose(self, outline: Outline) -> None:
        kept = self._kept()
        runs = [run for run in outline.loose if run.entries[0].fate is not Fate.IN]
        for run in runs[:_MOST_SKIPPED]:
            is_clear = not run.is_likely_in or self._is_legal(kept)
            others = [entry for each in runs for entry in each.entries]
            if is_clear and not any(self._is_legal(kept + more) for more in (run.entries, others)):
                continue
            first, title = run.entries[0], shorten(run.heading.text)
            raise InputError(
                f"{first.place}: is {first} in the deck, or does it belong to {title!r} "
                f"({run.heading.place})? Put `Deck:` or `Cut:` on a line above it."
            )

    def _settle_numbers(self) -> None:
        """`Fighter #7` is seven of them, or the seventh, or card 7 of its set."""
        kept = self._kept()
        numbered = [entry for entry in kept if entry.number]
        is_repeated = len({entry.card_name for entry in numbered}) < len(numbered)
        if not numbered or (not is_repeated and self._is_legal(kept)):
            return
        has_counts = any(entry.copies > 1 and not entry.number for entry in kept)
        are_ones = self._is_legal([replace(e, count="") if e.number else e for e in kept])
        if is_repeated or (has_counts and are_ones):
            for entry in numbered if are_ones or not self._is_legal(kept) else ():
                entry.count = ""
            return
        if not all(entry.cards for entry in kept):
            return  # the plainer error
        numbers = ", ".join(f"{e.name} {e.number} ({e.place})" for e in numbered[:20])
        raise InputError(
            f"read as counts, these numbers make no legal deck: {numbers}. "
            f"Write each count before its card, as in `{numbered[0].count}x {numbered[0].name}`."
        )

    def _drop_if_needed(self, entries: Sequence[Entry], reason: str) -> None:
        kept, spare = self._kept(), set(entries)
        rest = [entry for entry in kept if entry not in spare]
        if len(rest) < len(kept) and not self._is_legal(kept) and self._is_legal(rest):
            for entry in spare.intersection(kept):
                entry.erase(reason)
