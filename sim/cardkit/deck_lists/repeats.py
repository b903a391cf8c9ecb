"""A card on two lines adds up, unless one of them is a title, a comment or a change."""

from collections import Counter

from sim.base.errors import InputError
from sim.base.groups import grouped
from sim.cardkit.deck_lists.entries import Entry, Part, entries_of
from sim.cardkit.deck_lists.words import Fate, Section, group_of


def drop_talk(parts: list[Part], in_notes: set[Entry]) -> None:
    """Moves the entries that only talk about a card to their line's `skipped`."""
    talk = in_notes.union(_afterword(parts))
    listed = (entry for entry in entries_of(parts) if entry.fate is Fate.IN)
    dropped = {entry for entry in talk if entry.is_in_words and not entry.count}
    title = set(parts[0].entries) if parts and not parts[0].section else set()
    for entries in grouped(listed, lambda entry: entry.card_name).values():
        is_single = entries[0].is_single
        vague = [
            entry
            for entry in entries
            if entry in in_notes
            or (not entry.count and (entry.is_in_words or (is_single and entry.has_note)))
            or (not entry.count and entry.is_leader and entry in title)
        ]
        firm = set(entries) - set(vague)
        if firm and (is_single or any(entry.count for entry in firm)):
            dropped.update(vague)
        elif is_single:
            dropped.update([entry for entry in vague if entry not in dropped][1:])
        if group_of(entries[0].name) and entries[1:]:  # `Walls (3)` above `3 Wall`
            rest = sum(entry.copies for entry in entries[1:])
            dropped.update(e for e in entries[:1] if e.copies == rest and e.name != entries[1].name)
    for part in parts:
        if any(entry in dropped for entry in part.entries):
            part.entries = [entry for entry in part.entries if entry not in dropped]
            part.skipped = part.skipped if part.entries else [part.text]


def _afterword(parts: list[Part]) -> list[Entry]:
    """The entries of the paragraphs below the last that plainly lists a card."""
    entries: list[Entry] = []
    paragraph: list[Entry] = []
    for part in reversed(parts):
        is_headed = part.section is Section.GROUP
        if is_headed or any(entry.count or not entry.is_in_words for entry in part.live):
            return entries
        paragraph += part.live
        if part.is_after_gap:
            entries += paragraph
            paragraph = []
    return []


def settle_changes(parts: list[Part]) -> None:
    """`-1 Scout` beside `6 Scout` leaves five, or tells how there came to be six."""
    entries, listed = entries_of(parts), Counter[str]()
    for entry in entries:
        listed[entry.card_name] += entry.copies * (entry.fate is Fate.IN)
    added = {entry for entry in entries if entry.fate is Fate.PLUS and entry.cards}
    removed = {entry for entry in entries if entry.fate is Fate.MINUS and entry.cards}
    is_made = all(listed[entry.card_name] for entry in added) and (
        any(part.section is Section.HISTORY for part in parts)
        or any(not listed[entry.card_name] for entry in removed)
        or any(entry.is_single for entry in added)
    )
    for entry in entries:
        copies = listed[entry.card_name]
        # `Cut: 2 Scout` beside `5 Scout` are other copies.
        is_all_of_it = not entry.count or entry.is_single or entry.copies == copies
        if not copies:
            entry.fate = Fate.IN if entry.fate is Fate.PLUS else entry.fate
        elif entry.fate in (Fate.CUT, Fate.MINUS) and is_all_of_it:
            raise InputError(
                f"{entry.place}: {entry} is taken out here, but the deck lists it too. "
                "Delete the line that does not hold."
            )
        elif entry in added or entry in removed:
            if not is_made:
                change = f"{'+' if entry in added else '-'}{entry.copies} {entry.card_name}"
                raise InputError(
                    f"{entry.place}: is the change {change} already made in the {copies} that "
                    "the deck lists? Give the final count, and delete this line."
                )
            entry.erase("a change that the list shows already")
