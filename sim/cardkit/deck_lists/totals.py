"""Checks the numbers that a list states about itself against what was read."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from sim.base.names import shorten
from sim.cardkit.deck_lists.entries import Part, entries_of
from sim.cardkit.deck_lists.words import Fate, Section
from sim.cardkit.spellings import Spellings
from sim.contract.game import Deck


def wrong_totals(
    parts: list[Part], deck: Deck, sizes: Collection[int], spellings: Spellings[Any]
) -> Iterator[str]:
    """`sizes` are the other ways in which the game's players add a deck up."""
    copies = [sum(entry.copies for entry in part.live) for part in parts]
    groups = Counter(group for card in deck.cards for group in spellings.groups(card))
    every = sum(entry.copies for entry in entries_of(parts))
    whole = {len(deck.cards), sum(copies), *sizes}
    starts = [n for n, part in enumerate(parts) if part.section or part.stated is not None]
    for before, at, end in zip([0, *starts], starts, [*starts[1:], len(parts)], strict=False):
        part, below = parts[at], sum(copies[at:end])
        has_cuts = any(e.fate is not Fate.IN for e in entries_of(parts[at:end]))
        if part.stated is None or (part.section and has_cuts and not below):
            continue
        if part.section is Section.DECK and part.stated < sum(copies) / 2:
            continue  # as in `Deck 2`
        if part.section in (None, Section.DECK):
            above = entries_of(parts[before:at])
            fits = {*whole, below, sum(copies[before:at]), sum(entry.copies for entry in above)}
            read = f"the deck as read has {len(deck.cards)} cards"
            if sum(copies) != len(deck.cards):
                read += f", of which {sum(copies)} are listed"
            if part.stated == every != sum(copies):
                read += f". With those left out it would have {every}"
        elif part.section is Section.GROUP:
            named = part.groups - {"card", "unit", "role"}
            in_deck = sum(groups[group] for group in named) if named else len(deck.cards)
            kinds = sum(len(each.live) for each in parts[at:end])
            fits = {below, in_deck, kinds, *(() if named else (*whole, groups["unit"]))}
            read = f"{below} are listed under it" if below else f"the deck as read has {in_deck}"
        else:
            continue
        if part.stated not in fits - {0} and (part.stated or below):
            yield (
                f"{part.place}: {shorten(part.text)!r} says {part.stated}, but {read}. "
                "Check the list, or mend that number."
            )
