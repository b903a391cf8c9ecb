"""What only the other lines can tell: a bullet from a sign or a remark, and whose a count is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sim.base.errors import InputError
from sim.cardkit.deck_lists.entries import Entry, Fate
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.lines import Part
from sim.cardkit.deck_lists.words import Section
from sim.cardkit.spellings import Spellings

_TICKED, _UNTICKED = ("[x]", "\u2611", "\u2612"), ("[ ]", "\u2610")
_PLUS, _MINUS = ("+", "+ "), ("-", "- ")
_OF_THE_DECK = (Section.DECK, Section.GROUP, Section.SET_UP)
_OF_CHANGES = (Section.CHANGES, Section.HISTORY)
_A_HABIT = 3  # lines with one mark


def apply_marks(parts: Sequence[Part]) -> None:
    listed = [part for part in parts if part.entries]
    marks = Counter(part.mark for part in listed)
    signs = any(entry.fate is Fate.PLUS for part in listed for entry in part.entries)
    has_plus = signs or any(marks[mark] for mark in _PLUS)
    has_minus = any(marks[mark] for mark in _MINUS)
    has_ticks = any(marks[mark] for mark in _TICKED)
    are_all_headings = all(part.level > 1 for part in listed)
    for above, block in _blocks(parts):
        section = above.heading.section if above and above.heading else None
        is_alike = len({part.mark for part in block}) == 1
        is_a_list = is_alike and (section in _OF_THE_DECK or len(block) == len(listed))
        for part in block:
            mark = part.mark
            is_a_habit = marks[mark] >= _A_HABIT
            if part.is_remark:
                is_a_subheading = above and 0 < above.level < part.level and is_alike
                if not (are_all_headings or (is_a_subheading and section in _OF_THE_DECK)):
                    _take_out(part, Fate.ERASED, "commented out")
            elif mark in _UNTICKED and has_ticks:
                for entry in part.entries:
                    entry.doubt = (
                        f"only some boxes are ticked. Is {entry.name} in the deck? "
                        "If so, tick it. If not, put # before the line."
                    )
            elif mark in _PLUS:
                if section in _OF_CHANGES or not (is_a_list or (is_a_habit and not has_minus)):
                    _take_out(part, Fate.PLUS, "")
            elif mark in _MINUS:
                is_a_bullet = is_a_list or (not has_plus and (is_a_habit or mark == "- "))
                if not is_a_bullet or section in _OF_CHANGES:
                    _take_out(part, Fate.MINUS, "marked -")
            elif mark in (";", "%", "!", "--") and not (is_a_list or (is_a_habit and is_alike)):
                _take_out(part, Fate.ERASED, "commented out")


def join_counts(parts: Sequence[Part], spellings: Spellings[Any]) -> None:
    """Text copied from a page may have each count on a line of its own, above or below its card."""
    alone = [n for n, part in enumerate(parts) if part.skipped and whole_number(part.text)]

    def owners(step: int) -> list[Entry]:
        near = [parts[n + step].entries if 0 <= n + step < len(parts) else [] for n in alone]
        for n, entries in zip(alone, near, strict=True):
            if len(entries) != 1 or entries[0].count:
                return []
            if spellings.any_single(entries[0].name) and whole_number(parts[n].text) != 1:
                return []
        return [entry for (entry,) in near]

    above, below = owners(-1), owners(1)
    if above and below and alone[1:]:
        raise InputError(
            f"{parts[alone[0]].place}: is this the count of the card above, or of the one below? "
            "Put each count on its card's line."
        )
    for n, entry in zip(alone, above or below, strict=False) if alone[1:] else ():
        entry.count, parts[n].skipped = str(whole_number(parts[n].text)), []


def _take_out(part: Part, fate: Fate, reason: str) -> None:
    """A sign gives way to one that a card has of its own."""
    is_a_sign = fate is not Fate.ERASED
    for entry in part.entries:
        if not is_a_sign:
            entry.fate, entry.reason = fate, reason
        elif entry.fate is Fate.IN:
            entry.take_out(fate, reason)


def _blocks(parts: Sequence[Part]) -> Iterator[tuple[Part | None, list[Part]]]:
    """The lines of cards below each heading. A blank line ends them, unless the mark goes on."""
    above: Part | None = None
    block: list[Part] = []
    for part in parts:
        is_new = block and part.is_after_gap and part.entries and part.mark != block[-1].mark
        if part.heading or is_new:
            yield above, block
            above, block = (part if part.heading and not part.is_inline else None), []
        if part.entries:
            block.append(part)
    yield above, block
