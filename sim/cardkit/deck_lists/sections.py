"""Follows a list's headings, to find where the cards that are not in the deck start and end."""

import itertools
import re
from typing import NamedTuple

from sim.base.names import shorten
from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.entries import Entry, Part
from sim.cardkit.deck_lists.words import ASIDE, OF_CHANGES, Fate, Section


class Loose(NamedTuple):
    """Cards after a heading such as `Cut`, that may or may not be under it. They are left out."""

    heading: Part
    entries: list[Entry]
    is_likely_in: bool = True


class Outline:
    """Making one takes out the cards under such headings."""

    def __init__(self, parts: list[Part], needed_groups: frozenset[str]) -> None:
        self.loose: list[Loose] = []
        self.set_up: list[Entry] = []  # perhaps counted twice
        self.in_notes: list[Entry] = []
        self._needed_groups = needed_groups
        self._groups: set[str] = set()  # that the deck has cards of
        self._has_cards = False
        self._has_groups = False  # as headings
        self._section: Section | None = None  # outside an aside
        self._aside: Part | None = None  # the heading of the cards that are not in the deck
        self._aside_size = 0
        self._has_subheadings = self._is_loose = False
        self._run: Loose | None = None  # after a line that may or may not head it
        _drop_title(parts)
        is_double_spaced = sum(part.is_after_gap for part in parts) * 1.5 > len(parts)
        for part, following in itertools.zip_longest(parts, parts[1:]):
            if part.section:
                self._close_run()
                self._enter(part, following)
            elif part.is_after_gap and not is_double_spaced:
                self._close_run()
                self._is_loose |= bool(self._aside and self._aside_size and self._aside.level < 2)
            self._place(part)
            if part.is_inline and part.section in (Section.SPARE, Section.CUT) and not self._aside:
                if part.text.endswith(","):
                    self._open(part)
                elif not part.is_remark and not part.text.lower().startswith("sb"):
                    self._run = Loose(part, [])
        self._close_run()

    def _close_run(self) -> None:
        """It is a part of the deck if it brings a class of cards that the deck lacked."""
        run, self._run = self._run, None
        if not run or not run.entries:
            return
        if not self._has_cards or any(map(self._is_needed, run.entries)):
            for entry in run.entries:
                self._keep(entry, self._section)
        else:
            for entry in run.entries:
                _take_out(entry, run.heading)
            self.loose.append(run)

    def _enter(self, part: Part, following: Part | None) -> None:
        aside, is_a_group = self._aside, part.section is Section.GROUP
        if part.section in ASIDE:
            if not part.is_inline:
                self._start_aside(part, following)
        elif aside is None:
            self._has_groups |= is_a_group
            if not part.is_inline:
                is_a_preface = part.section is Section.NOTES and not self._has_cards
                self._section = None if is_a_preface else part.section
            elif is_a_group:
                self._section = None
        elif self._ends(aside, part):
            self._aside, self._section = None, None if part.is_inline else part.section
        elif not self._aside_size:
            self._has_subheadings |= is_a_group
        elif 0 < part.level <= aside.level or part.is_sure:
            is_below_it = self._has_subheadings or 0 < aside.level < part.level
            self._is_loose = not is_below_it or (self._is_loose and not part.is_sure)

    def _start_aside(self, part: Part, following: Part | None) -> None:
        is_a_title = not self._has_cards and part.skipped and not part.text.endswith(":")
        heads_remarks = following and following.is_remark and following.level <= part.level
        if part.is_remark and heads_remarks and following and following.entries:
            self._run = Loose(part, [])  # it may head no more than those
        elif part.is_sure and not is_a_title:
            self._open(part)
        elif self._has_cards and not self._aside:
            is_plain = words.is_plainly_aside(part.text) and "maybe" not in part.text.lower()
            if part.is_after_gap or (is_plain and not part.is_remark):
                self._run = Loose(part, [])

    def _open(self, part: Part) -> None:
        self._aside, self._aside_size = part, len(part.entries)
        self._has_subheadings = self._is_loose = False

    def _ends(self, aside: Part, part: Part) -> bool:
        """`Commons` does, unless the deck has its commons and these are the sideboard's."""
        if part.section is Section.PLUS:
            return aside.section is not Section.SPARE
        if part.section is not Section.GROUP or 0 < aside.level < part.level:
            return part.section in (Section.DECK, *OF_CHANGES)
        new = part.groups - self._groups - {"card", "role", "mercenary"}
        is_new = bool(new if self._has_groups else new & self._needed_groups)
        is_new = is_new or not (part.groups or self._has_cards)
        if 0 < part.level <= aside.level:
            return is_new
        is_its_own = self._has_subheadings and part.groups.isdisjoint(("summoner", "hero"))
        return is_new and self._aside_size > 0 and not is_its_own

    def _place(self, part: Part) -> None:
        label = part.section if part.is_inline else None
        for entry in part.live:
            # A list may start with what was cut from it.
            is_past_it = self._is_loose or (not self._has_cards and entry.is_leader)
            if self._aside_size and is_past_it and self._is_needed(entry) and label not in ASIDE:
                self._aside = None
            if label in ASIDE:
                _take_out(entry, part)
            elif self._aside:
                _take_out(entry, self._aside)
                if self._is_loose:
                    if not self.loose or self.loose[-1].heading is not self._aside:
                        self.loose.append(Loose(self._aside, [], is_likely_in=False))
                    self.loose[-1].entries.append(entry)
            elif self._run:
                self._run.entries.append(entry)
            else:
                self._keep(entry, label or self._section)
        self._aside_size += len(part.entries)

    def _keep(self, entry: Entry, section: Section | None) -> None:
        if section is Section.PLUS:
            entry.take_out(Fate.PLUS)
        elif section is Section.SET_UP:
            self.set_up.append(entry)
        elif section is Section.NOTES or (section in OF_CHANGES and entry.fate is Fate.IN):
            self.in_notes.append(entry)
        self._has_cards = True
        self._groups |= _groups_of(entry)

    def _is_needed(self, entry: Entry) -> bool:
        """Whether it is the first of a class that no deck can do without."""
        return bool(_groups_of(entry) & self._needed_groups - self._groups)


def _drop_title(parts: list[Part]) -> None:
    """`Alternative build` above the only deck is its title."""
    if all(part.section is not Section.DECK for part in parts):
        for part in itertools.takewhile(lambda part: not part.live, parts):
            if part.section in ASIDE and (part.skipped or not words.is_plainly_aside(part.text)):
                part.section = None


def _take_out(entry: Entry, heading: Part) -> None:
    assert heading.section
    title = re.split(r":| - ", heading.text)[0].strip("=-~*,;| \t")
    entry.fate, entry.reason = ASIDE[heading.section], f"under {shorten(title)!r}"


def _groups_of(entry: Entry) -> set[str]:
    return entry.spellings.groups(entry.cards[0]) if entry.cards else set()
