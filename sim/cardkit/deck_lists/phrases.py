"""Reads the cards of a line, or of the part of it that follows a label."""

import itertools
import re

from sim.cardkit.deck_lists import segments, words
from sim.cardkit.deck_lists.entries import STRUCK_COUNT, Entry, Part
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.markup import STRUCK, UNSTRUCK
from sim.cardkit.deck_lists.segments import ASIDES, NAMING, Segment
from sim.cardkit.deck_lists.tokens import COUNTS, Kind, Token, Tokens, having, text_of, tokens_of
from sim.cardkit.deck_lists.words import Fate


def read_phrase(tokens: Tokens, is_labelled: bool = False) -> Part:
    """Only its `entries` and what is `skipped` are filled in."""
    part, split = Part("", ""), segments.segments_of(tokens)
    cells = [each for each in split if each.is_count() and not each.follows(Kind.DASH)]
    if len(cells) == 1 and (split[0] in cells or not split[0].having(*COUNTS)):
        _read_row(part, split, cells[0])
    elif not is_labelled and segments.is_prose(split):
        _read_prose(part, tokens)
    elif split:
        _read_list(part, segments.with_counts(split), is_labelled)
    return part


def _entry(card: Token) -> Entry:
    return Entry(card.line.spellings, card.line.place, card.name)


def _read_prose(part: Part, tokens: Tokens) -> None:
    """It puts no card in the deck, but may say that one is out."""
    if having(tokens, Kind.CARD) or not words.counts_no_card(text_of(tokens)):
        part.skipped.append(text_of(tokens))
    is_cut, line = False, tokens[0].line.text
    for n, token in enumerate(tokens):
        if token.kind is Kind.CARD:
            is_listed = is_cut and n > 1 and tokens[n - 2].kind is Kind.CARD
            is_listed = is_listed and tokens[n - 1].text.lower() in (",", "and", "&")
            before = re.split(r"[.;!]", line[max(token.start - 60, 0) : token.start])[-1]
            after = re.split(r"[.;!,]", line[token.end : token.end + 40])[0]
            is_cut = is_listed or words.says_cut(before, after)
            if is_cut and (entry := _entry(token)).is_single:
                entry.take_out(Fate.CUT, "cut")
                part.entries.append(entry)


def _read_row(part: Part, cells: list[Segment], count: Segment) -> None:
    """Of a table without a header: one card, a cell with its count, and other cells."""
    others = [cell for cell in cells if cell is not count]
    named = [c for c in others if c.is_cards()] or [c for c in others if not c.is_filler()]
    if not named or (not named[0].is_cards() and segments.is_prose(named[:1])):
        _read_prose(part, [token for cell in cells for token in cell.tokens])
        return
    _add(part, Segment(None, [*count.tokens, *named[0].tokens]), is_in_list=True)
    for entry in part.entries[:1]:
        if count.follows("&", "and", "+", "/"):
            entry.doubt = f"is {count.text} a count, or a part of a name? Write each card in full."
        for cell in others:
            if cell is not named[0]:
                entry.annotate(cell.text)


def _read_list(part: Part, split: list[Segment], is_labelled: bool) -> None:
    entries, at = part.entries, 0
    is_in_list = is_labelled or any(segment.is_cards() for segment in split)
    while at < len(split):
        segment, at = split[at], at + 1
        text, last = segment.text, entries[-1] if entries else None
        may_be_a_note = segment.is_filler() or not segment.is_cards()
        if last and may_be_a_note and (not segment.name or words.verdict(text) in words.OUT):
            last.annotate(text.strip("()[]#/ "), is_remark=text.startswith(("#", "//")))
        elif segment.is_filler():
            notes = [token.inside for token in segment.having(Kind.NOTE)]
            if last:
                for note in [text] * segment.follows(Kind.DASH) + notes:
                    last.annotate(note)
            elif notes and not segment.name:
                part.skipped.append(text)
        elif last and may_be_a_note and segment.follows(Kind.DASH):
            at = segments.end_of_tail(split, at, is_counted=bool(last.count))
            last.annotate(text_of([segment.tokens[0], split[at - 1].tokens[-1]]))
            last.is_in_words = True
        else:
            before = len(entries)
            _add(part, segment, is_in_list)
            if segment.follows(Kind.ARROW) and last and entries[before:]:
                last.take_out(Fate.MINUS, f"replaced by {entries[before].name}")
                entries[before].take_out(Fate.PLUS)
            elif segment.follows(Kind.ARROW) and entries:
                entries[-1].annotate(text)
    if entries[1:] and entries[-1].fate in words.OUT:
        _spread_verdict(entries, split[-1])
    is_a_sentence = part.skipped or any(segment.follows("and", "&", "with") for segment in split)
    for entry in entries if is_a_sentence and not is_labelled else ():
        entry.is_in_words = True


def _spread_verdict(entries: list[Entry], last: Segment) -> None:
    """A word at a line's end may be about all its cards."""
    *others, final = entries
    for entry in (entry for entry in others if not entry.has_note):
        if words.is_of_several(final.reason):
            entry.take_out(final.fate, final.reason)
        elif not last.having(Kind.CARD):
            entry.doubt = (
                f"is only {final.name} {final.reason}, or {entry.name} too? "
                "Put the cards that are out on a line of their own."
            )


def _add(part: Part, segment: Segment, is_in_list: bool) -> None:
    name = segment.name
    if segment.is_cards():
        for tokens in _one_card_each(segment.tokens):
            part.entries += _entries(tokens)
        return
    is_a_sum = words.counts_no_card(name) and not segment.having(Kind.CARD)
    is_counted = segment.is_counted() and not is_a_sum
    if name and segment.is_short() and (is_counted or segment.is_misspelt()):
        first = segment.having(*NAMING)[0]
        card = first._replace(kind=Kind.CARD, name=name)
        kept = (t for t in segment.tokens if t is first or t.kind in (*COUNTS, *ASIDES))
        part.entries += _entries([card if token is first else token for token in kept])
    elif not is_a_sum:
        part.skipped.append(name if name and is_in_list else segment.text)


def _one_card_each(tokens: Tokens) -> list[list[Token]]:
    """Without line breaks, as in `7 Scout 6 Ranger` or `Scout x7 Ranger x6`."""
    plain = having(tokens, *COUNTS, Kind.CARD)
    counts_trail = not plain or (plain[-1].kind in COUNTS and plain[0].kind not in COUNTS)
    groups: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind is Kind.CARD and having(groups[-1], Kind.CARD):
            takes_count = not counts_trail and groups[-1][-1].kind in COUNTS
            groups.append([groups[-1].pop()] if takes_count else [])
        groups[-1].append(token)
    return groups


def _entries(tokens: Tokens) -> list[Entry]:
    """Of one card, and of what is struck out beside it."""
    struck, erased = having(tokens, Kind.STRUCK), []
    for token in struck:
        line = token.line.with_text(token.text.replace(STRUCK, "").replace(UNSTRUCK, ""))
        erased += read_phrase(tokens_of(line), is_labelled=True).entries
    for entry in erased:
        entry.erase("struck out")
    at = next((n for n, token in enumerate(tokens) if token.kind is Kind.CARD), None)
    if at is None:
        return erased
    entry, before = _entry(tokens[at]), [token for token in tokens[:at] if token.copies]
    if erased and tokens[at - 1].kind is not Kind.STRUCK:  # as in `2 ~~Luka~~ 5 Rusher`
        before = before[-1:]
    _set_count(entry, before, tokens[at:])
    if not entry.count and any(whole_number(token.inside) for token in struck):
        entry.doubt = STRUCK_COUNT.format(entry.name)
    for token in having(tokens, Kind.NOTE, Kind.REMARK):
        if token.inside:
            entry.annotate(token.inside, is_remark=token.kind is Kind.REMARK)
    return [*erased, entry]


def _set_count(entry: Entry, before: Tokens, from_card: Tokens) -> None:
    """In `1 Kalal (MS) 103` and `6 Scout (2)` the second number is the card's own."""
    counts, vague, typed = list(before), [], from_card[0].text
    for last, token in itertools.pairwise(from_card):
        if token.kind is Kind.HASH or (last.kind, token.kind) == (Kind.NOTE, Kind.NUMBER):
            vague.append(token)
        elif token.copies and (token.kind in COUNTS or not counts or token.is_times):
            counts.append(token)
    sure = [token for token in counts if token.is_times] or having(counts, *COUNTS) or counts[:1]
    if len({token.copies for token in sure}) > 1:
        entry.doubt = "which number is the count? Keep one, or add a header row: card, count."
    if sure:
        entry.count = sure[0].copies
    elif vague and not entry.is_single:
        entry.count, entry.number = vague[0].copies, vague[0].text
    elif (split := re.fullmatch(r"(.+) (\d+)", typed)) and entry.spellings.matches(split[1]):
        entry.doubt = (
            f"is {typed!r} one card, or {split[2]} copies of {split[1]}? "
            f"Write `1x {typed}` or `{split[2]}x {split[1]}`."
        )
    if entry.count.startswith(("-", "+")):
        sign, entry.count = entry.count[0], entry.count[1:]
        entry.take_out(Fate.MINUS if sign == "-" else Fate.PLUS, f"marked {sign}")
