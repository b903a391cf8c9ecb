"""What only the other lines can tell: a bullet from a sign or a remark, and whose a count is."""

from collections import Counter
from collections.abc import Iterator

from sim.base.errors import InputError
from sim.cardkit.deck_lists.entries import Entry, Part, entries_of
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.words import OF_CHANGES, Fate, Section

_TICKED, _UNTICKED = ("[x]", "\u2611", "\u2612"), ("[ ]", "\u2610")
_PLUS, _MINUS = ("+", "+ "), ("-", "- ")
_OF_THE_DECK = (Section.DECK, Section.GROUP, Section.SET_UP)
_A_HABIT = 3  # lines with one mark


def apply_marks(parts: list[Part]) -> None:
    listed = [part for part in parts if part.entries]
    marks = Counter(part.mark for part in listed)
    signs = any(entry.fate is Fate.PLUS for entry in entries_of(parts))
    has_plus = signs or any(marks[mark] for mark in _PLUS)
    has_minus = any(marks[mark] for mark in _MINUS)
    has_ticks = any(marks[mark] for mark in _TICKED)
    are_all_headings = all(part.level > 1 for part in listed)
    for above, block in _blocks(parts):
        section = above.section if above else None
        is_alike = len({part.mark for part in block}) == 1
        is_a_list = is_alike and (section in _OF_THE_DECK or len(block) == len(listed))
        for part in block:
            mark, is_a_habit = part.mark, marks[part.mark] >= _A_HABIT
            is_a_subheading = above and 0 < above.level < part.level and section in _OF_THE_DECK
            for entry in part.entries:
                if part.is_remark:
                    if not (are_all_headings or (is_a_subheading and is_alike)):
                        entry.erase("commented out")
                elif mark in (";", "%", "!", "--"):
                    if not (is_a_list or (is_a_habit and is_alike)):
                        entry.erase("commented out")
                elif mark in _UNTICKED and has_ticks:
                    entry.doubt = (
                        f"only some boxes are ticked. Is {entry.name} in the deck? "
                        "If so, tick it. If not, put # before the line."
                    )
                elif mark in (*_PLUS, *_MINUS) and entry.fate is Fate.IN:  # unless it has a sign
                    is_plus = mark in _PLUS
                    is_mixed = has_minus if is_plus else has_plus
                    is_a_bullet = is_a_list or (not is_mixed and (is_a_habit or mark == "- "))
                    if not is_a_bullet or section in OF_CHANGES:
                        entry.take_out(Fate.PLUS if is_plus else Fate.MINUS, f"marked {mark[0]}")


def join_counts(parts: list[Part]) -> None:
    """Text copied from a page may have each count on a line of its own, above or below its card."""
    alone = [n for n, part in enumerate(parts) if part.skipped and whole_number(part.text)]
    if len(alone) < 2:
        return

    def owners(step: int) -> list[Entry]:
        near = [parts[n + step].entries if 0 <= n + step < len(parts) else [] for n in alone]
        for n, entries in zip(alone, near, strict=True):
            if len(entries) != 1 or entries[0].count:
                return []
            if entries[0].is_single and whole_number(parts[n].text) != 1:
                return []
        return [entry for (entry,) in near]

    above, below = owners(-1), owners(1)
    if above and below:
        raise InputError(
            f"{parts[alone[0]].place}: is this the count of the card above, or of the one below? "
            "Put each count on its card's line."
        )
    for n, entry in zip(alone, above or below, strict=False):
        entry.count, parts[n].skipped = str(whole_number(parts[n].text)), []


def _blocks(parts: list[Part]) -> Iterator[tuple[Part | None, list[Part]]]:
    """The lines of cards below each heading. A blank line ends them, unless the mark goes on."""
    above: Part | None = None
    block: list[Part] = []
    for part in parts:
        is_new = block and part.is_after_gap and part.entries and part.mark != block[-1].mark
        if part.section or is_new:
            yield above, block
            above, block = (part if part.section and not part.is_inline else None), []
        if part.entries:
            block.append(part)
    yield above, block
