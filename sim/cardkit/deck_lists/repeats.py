"""A card on two lines adds up, unless one of them is a title, a comment or a change."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from sim.base.errors import InputError
from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.entries import Entry, Fate
from sim.cardkit.deck_lists.lines import Part
from sim.cardkit.deck_lists.sections import Outline
from sim.cardkit.spellings import Spellings


def card_of(entry: Entry, spellings: Spellings[Any]) -> str:
    """Alike for each way to write it."""
    return next((card.name for card in spellings.matches(entry.name)), entry.name)


def drop_talk(parts: Sequence[Part], outline: Outline, spellings: Spellings[Any]) -> None:
    """Moves the entries that only talk about a card to their line's `skipped`."""
    in_notes = set(outline.in_notes)
    talk = in_notes | set(_afterword(parts))
    by_card = defaultdict(list)
    for entry in (entry for part in parts for entry in part.entries if entry.fate is Fate.IN):
        by_card[card_of(entry, spellings)].append(entry)
    dropped = {entry for entry in talk if entry.is_in_words and not entry.count}
    title = set(parts[0].entries) if parts and not parts[0].heading else set()
    for name, entries in by_card.items():
        is_single = spellings.any_single(name)
        is_leader = any(map(spellings.is_leader, spellings.matches(name)))
        vague = [
            entry
            for entry in entries
            if entry in in_notes
            or (not entry.count and (entry.is_in_words or (is_single and entry.has_note)))
            or (not entry.count and is_leader and entry in title)
        ]
        firm = set(entries) - set(vague)
        if firm and (is_single or any(entry.count for entry in firm)):
            dropped.update(vague)
        elif is_single:
            dropped.update([entry for entry in vague if entry not in dropped][1:])
        if words.group_of(entries[0].name) and entries[1:]:  # `Walls (3)` above `3 Wall`
            rest = sum(entry.copies for entry in entries[1:])
            dropped.update(e for e in entries[:1] if e.copies == rest and e.name != entries[1].name)
    for part in parts:
        if any(entry in dropped for entry in part.entries):
            part.entries = [entry for entry in part.entries if entry not in dropped]
            part.skipped = part.skipped if part.entries else [part.text]


def _afterword(parts: Sequence[Part]) -> list[Entry]:
    """The entries of the paragraphs below the last that plainly lists a card."""
    entries: list[Entry] = []
    paragraph: list[Entry] = []
    for part in reversed(parts):
        is_headed = part.heading and part.heading.section is words.Section.GROUP
        if is_headed or any(entry.count or not entry.is_in_words for entry in part.live):
            return entries
        paragraph += part.live
        if part.is_after_gap:
            entries += paragraph
            paragraph = []
    return []


def settle_changes(entries: Sequence[Entry], is_history: bool, spellings: Spellings[Any]) -> None:
    """`-1 Scout` beside `6 Scout` leaves five, or tells how there came to be six."""
    listed: Counter[str] = Counter()
    for entry in entries:
        if entry.fate is Fate.IN:
            listed[card_of(entry, spellings)] += entry.copies
    changes = {e: card_of(e, spellings) for e in entries if e.fate in (Fate.PLUS, Fate.MINUS)}
    changes = {entry: card for entry, card in changes.items() if spellings.matches(card)}
    is_made = is_history or any(
        not listed[card]
        if entry.fate is Fate.MINUS
        else listed[card] and spellings.any_single(card)
        for entry, card in changes.items()
    )
    is_pending = any(e.fate is Fate.PLUS and not listed[card] for e, card in changes.items())
    for entry in entries:
        card = card_of(entry, spellings)
        if not listed[card]:
            entry.fate = Fate.IN if entry.fate is Fate.PLUS else entry.fate
        elif entry.fate in (Fate.CUT, Fate.MINUS) and _is_all_of_it(entry, listed[card], spellings):
            raise InputError(
                f"{entry.place}: {entry} is taken out here, but the deck lists it too. "
                "Delete the line that does not hold."
            )
        elif entry in changes and (is_pending or not is_made):
            sign = "+" if entry.fate is Fate.PLUS else "-"
            raise InputError(
                f"{entry.place}: is the change {sign}{entry.copies} {card} already made in the "
                f"{listed[card]} that the deck lists? Give the final count, and delete this line."
            )
        elif entry in changes:
            entry.fate, entry.reason = Fate.ERASED, "a change that the list shows already"


def _is_all_of_it(entry: Entry, listed: int, spellings: Spellings[Any]) -> bool:
    """`Cut: 2 Scout` beside `5 Scout` are other copies."""
    return not entry.count or spellings.any_single(entry.name) or entry.copies == listed
