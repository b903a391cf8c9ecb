"""Follows a list's headings, to find where the cards that are not in the deck start and end."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sim.base.names import shorten
from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.entries import Entry, Fate
from sim.cardkit.deck_lists.lines import Part
from sim.cardkit.deck_lists.words import Section
from sim.cardkit.spellings import Spellings

_FATES = {Section.SPARE: Fate.SPARE, Section.CUT: Fate.CUT, Section.MINUS: Fate.MINUS}
_OF_CHANGES = (Section.CHANGES, Section.HISTORY)


class Loose(NamedTuple):
    """Cards after a heading such as `Cut`, that may or may not be under it. They are left out."""

    heading: Part
    entries: list[Entry]
    is_likely_in: bool


@dataclass
class Outline:
    loose: list[Loose] = field(default_factory=list)
    set_up: list[Entry] = field(default_factory=list)  # perhaps counted twice
    in_notes: list[Entry] = field(default_factory=list)
    is_history: bool = False


def outline_of(parts: Sequence[Part], spellings: Spellings[Any]) -> Outline:
    """Takes out the cards under such headings."""
    walk = _Walk(spellings, sum(part.is_after_gap for part in parts) * 1.5 > len(parts))
    _drop_title(parts)
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        walk.visit(part, following)
    walk.close_run()
    return walk.outline


def _drop_title(parts: Sequence[Part]) -> None:
    """`Alternative build` above the only deck is its title."""
    if any(part.heading and part.heading.section is Section.DECK for part in parts):
        return
    for part in itertools.takewhile(lambda part: not part.live, parts):
        is_plain = words.is_plainly_aside(part.text) and not part.skipped
        if part.heading and part.heading.section in _FATES and not is_plain:
            part.heading = None


class _Walk:
    def __init__(self, spellings: Spellings[Any], is_double_spaced: bool) -> None:
        self._spellings, self._is_double_spaced = spellings, is_double_spaced
        self.outline = Outline()
        self._groups: set[str] = set()  # that the deck has cards of
        self._has_cards = False
        self._has_groups = False  # as headings
        self._section: Section | None = None  # outside an aside
        self._aside: Part | None = None  # the heading of the cards that are not in the deck
        self._aside_size = 0
        self._has_subheadings = False
        self._is_loose = False
        self._run: Loose | None = None  # after a line that may or may not head it

    def visit(self, part: Part, following: Part | None) -> None:
        if part.heading:
            self._enter(part, following)
        elif part.is_after_gap and not self._is_double_spaced:
            self.close_run()
            if self._aside and self._aside_size and self._aside.level < 2:
                self._is_loose = True
        self._place(part)
        section = part.heading.section if part.heading else None
        if part.is_inline and section in (Section.SPARE, Section.CUT) and not self._aside:
            if part.text.endswith(","):
                self._open(part)
            elif not part.is_remark and not part.text.lower().startswith("sb"):
                self._run = Loose(part, [], is_likely_in=True)

    def close_run(self) -> None:
        """It is a part of the deck if it brings a class of cards that the deck lacked."""
        run, self._run = self._run, None
        if not run or not run.entries:
            return
        if not self._has_cards or any(map(self._is_needed, run.entries)):
            for entry in run.entries:
                self._keep(entry)
        else:
            for entry in run.entries:
                self._take_out(entry, run.heading)
            self.outline.loose.append(run)

    def _enter(self, part: Part, following: Part | None) -> None:
        assert part.heading
        self.close_run()
        section, groups, is_sure = part.heading
        self.outline.is_history |= section is Section.HISTORY
        if section in _FATES:
            if not part.is_inline:
                self._start_aside(part, following)
        elif self._aside is None:
            self._has_groups |= section is Section.GROUP
            if not part.is_inline:
                self._section = section if self._has_cards or section is not Section.NOTES else None
            elif section is Section.GROUP:
                self._section = None
        elif self._ends_aside(part, groups):
            self._aside, self._section = None, None if part.is_inline else section
        else:
            is_peer = 0 < part.level <= self._aside.level and self._aside_size
            self._has_subheadings |= section is Section.GROUP and not self._aside_size
            if is_peer and not self._has_subheadings:
                self._is_loose = True
            elif is_sure and self._aside_size:
                self._is_loose = not self._has_subheadings and not self._is_nested(part)

    def _start_aside(self, part: Part, following: Part | None) -> None:
        assert part.heading
        heads_remarks = part.is_remark and following and following.is_remark and following.entries
        if heads_remarks and following and following.level <= part.level:  # and perhaps no more
            self._run = Loose(part, [], is_likely_in=True)
            return
        is_a_title = not self._has_cards and part.skipped and not part.text.endswith(":")
        if part.heading.is_sure and not is_a_title:
            self._open(part)
        elif self._has_cards and not self._aside:
            is_plain = words.is_plainly_aside(part.text) and "maybe" not in part.text.lower()
            if part.is_after_gap or (is_plain and not part.is_remark):
                self._run = Loose(part, [], is_likely_in=True)

    def _open(self, part: Part) -> None:
        self._aside, self._aside_size = part, len(part.entries)
        self._has_subheadings = self._is_loose = False

    def _is_nested(self, part: Part) -> bool:
        assert self._aside
        return 0 < self._aside.level < part.level

    def _ends_aside(self, part: Part, groups: frozenset[str]) -> bool:
        """`Commons` does, unless the deck has its commons and these are the sideboard's."""
        assert self._aside
        assert part.heading
        section = part.heading.section
        if section is Section.DECK or section in _OF_CHANGES:
            return True
        if section is Section.PLUS:
            return (
                self._aside.heading is not None and self._aside.heading.section is not Section.SPARE
            )
        if section is not Section.GROUP or self._is_nested(part):
            return False
        new = groups - self._groups - {"card", "role", "mercenary"}
        is_new = bool(new if self._has_groups else new & self._spellings.needed_groups)
        is_new = is_new or not (groups or self._has_cards)
        if 0 < part.level <= self._aside.level:
            return is_new
        if "summoner" in groups or "hero" in groups:
            return is_new and self._aside_size > 0
        return is_new and self._aside_size > 0 and not self._has_subheadings

    def _place(self, part: Part) -> None:
        section = part.heading.section if part.heading and part.is_inline else None
        for entry in part.live:
            is_past_it = self._is_loose or self._leads(entry)
            if self._aside_size and is_past_it and self._is_needed(entry) and section not in _FATES:
                self._aside = None
            if section in _FATES:
                self._take_out(entry, part)
            elif self._aside:
                self._take_out(entry, self._aside)
                if self._is_loose:
                    self._loose().entries.append(entry)
            elif self._run:
                self._run.entries.append(entry)
            else:
                self._keep(entry, section)
        self._aside_size += len(part.entries)

    def _loose(self) -> Loose:
        assert self._aside
        runs = self.outline.loose
        if not runs or runs[-1].heading is not self._aside:
            runs.append(Loose(self._aside, [], is_likely_in=False))
        return runs[-1]

    def _leads(self, entry: Entry) -> bool:
        """A list may start with what was cut from it."""
        cards = self._spellings.matches(entry.name)
        return not self._has_cards and any(map(self._spellings.is_leader, cards))

    def _take_out(self, entry: Entry, heading: Part) -> None:
        assert heading.heading
        title = re.split(r":| - ", heading.text)[0].strip("=-~*,;| \t")
        fate = _FATES[heading.heading.section]
        entry.fate, entry.reason = fate, f"under {shorten(title)!r}"

    def _keep(self, entry: Entry, section: Section | None = None) -> None:
        section = section or self._section
        if section is Section.PLUS:
            entry.take_out(Fate.PLUS, "")
        elif section is Section.SET_UP:
            self.outline.set_up.append(entry)
        elif section is Section.NOTES or (section in _OF_CHANGES and entry.fate is Fate.IN):
            self.outline.in_notes.append(entry)
        self._has_cards = True
        self._groups |= self._groups_of(entry)

    def _is_needed(self, entry: Entry) -> bool:
        """Whether it is the first of a class that no deck can do without."""
        return bool(self._groups_of(entry) & self._spellings.needed_groups - self._groups)

    def _groups_of(self, entry: Entry) -> set[str]:
        cards = self._spellings.matches(entry.name)[:1]
        return {group for card in cards for group in self._spellings.groups(card)}
