"""Reads each line of a list as a heading, cards, a total or prose."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from sim.base.errors import InputError
from sim.base.limits import MOST_LINE_CHARACTERS
from sim.base.names import shorten
from sim.cardkit.deck_lists import markup, words
from sim.cardkit.deck_lists.entries import Entry, Part
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.phrases import read_phrase
from sim.cardkit.deck_lists.segments import NAMING
from sim.cardkit.deck_lists.tokens import (
    COUNTS,
    SEPARATORS,
    Kind,
    Line,
    Token,
    Tokens,
    cards_in,
    having,
    spaced,
    text_of,
    tokens_of,
)
from sim.cardkit.deck_lists.words import ASIDE, OF_CHANGES, Heading, Section

_BULLET = re.compile(r"^(?:(?:[*\u2022\u25e6\u25aa\u00b7\u2013\u2014o]|\d+\.|[a-z]\))\s+|\d+\)\s*)")
_MARK = re.compile(
    r"(?:[-*+] )?(?P<box>\[[ xX]\]|[\u2610\u2611\u2612])"
    r"|(?P<other>#+|//+|[-+] |--(?!-)|[-+](?![-+])|[;%!])"
)
_TITLE = re.compile(r"(?:deck ?)?(?:name|title)|faction|author|by|source|date|format|sep|version")
_NAMED = re.compile("deck|kingdom|army|build", re.IGNORECASE)  # a label, perhaps before its name
_TOLD = re.compile(r"(?:my|our|the) (\w+) (?:is|are) ", re.IGNORECASE)
_FEWEST_IN_A_DECK = 4


def parts_of(line: Line) -> Iterator[Part]:
    """Of a line from `markup.mark_struck`."""
    for text in markup.plain_lines(line.text):
        if len(text) > MOST_LINE_CHARACTERS:
            raise InputError(f"{line.place}: too long for a deck list. Is it the right file?")
        mark, rest = _unmarked(text)
        told = _TOLD.match(rest)
        start = told.end() if told and words.group_of(told[1]) else 0  # as in `My champions are`
        is_marked = markup.WHOLLY_BOLD.fullmatch(line.text) or re.match(r"[=~\[]|--", text)
        plain = line.with_text(spaced(rest[start:], line.spellings))
        for part in _parts(plain, is_a_title=bool(is_marked) or mark.count("#") > 1):
            for entry in part.entries if start else ():
                entry.is_in_words = True
            yield replace(part, mark=mark)


def _unmarked(line: str) -> tuple[str, str]:
    line = _BULLET.sub("", line.lstrip("> "), count=1)
    found = _MARK.match(line)
    if not found or re.fullmatch(r";.*;.*", line):  # a row whose first cell is empty
        return "", line
    mark, rest = (found["box"] or found["other"]).lower(), line[found.end() :].lstrip()
    if mark.startswith(("#", "//")):
        rest = _unmarked(rest.strip("#/ "))[1]
    elif mark in ("- ", "+ ") and rest.startswith(("#", "//")):
        return _unmarked(rest)
    return mark, rest


def _parts(line: Line, is_a_title: bool) -> list[Part]:
    tokens = tokens_of(line)
    if all(token.kind in SEPARATORS for token in tokens):
        return []
    if len(tokens) == 1 and having(tokens, Kind.NOTE, Kind.STRUCK):
        return _enclosed(tokens[0])
    if part := _heading([token for token in tokens if token.kind is not Kind.REMARK], is_a_title):
        return [part]
    starts = [0, *_later_labels(tokens), len(tokens)]
    return [_labelled(tokens[start:end]) for start, end in itertools.pairwise(starts)]


def _part(tokens: Tokens) -> Part:
    line, cards = tokens[0].line, [token.name for token in having(tokens, Kind.CARD)]
    for token in having(tokens, Kind.NOTE, Kind.WORD):
        cards += cards_in(re.sub(r"['\u2019]s\b", "", token.inside), line.spellings)
    return Part(line.place, text_of(tokens), mentions=cards)


def _enclosed(token: Token) -> list[Part]:
    """`[Sideboard]`, `~~ Cut ~~`, `[Hydrake]`, or a line that is struck out."""
    text = re.sub(r"[][(){}\x02\x03]", " ", token.text).strip()
    parts = _parts(token.line.with_text(_unmarked(text)[1]), is_a_title=True)
    for part in parts:
        if token.kind is Kind.STRUCK:
            part.skipped, part.mentions, part.stated = [], [], None
            if part.entries or not part.is_sure:
                part.section, part.is_sure = None, False
            for entry in part.entries:
                entry.erase("struck out")
        elif token.text.startswith("("):
            part.is_inline = bool(part.entries)
            if not part.is_sure:
                part.section = None
                for entry in part.live:
                    entry.doubt = (
                        f"do the brackets take {shorten(entry.name)} out of the deck? "
                        "If so, put # before the line. If not, remove them."
                    )
    return parts


def _label(tokens: Tokens) -> Part:
    """A total heads no section."""
    part, said, notes = _part(tokens), having(tokens, *NAMING), having(tokens, Kind.NOTE)
    text = " ".join(t.text for t in said if t.kind is not Kind.FACTION or words.group_of(t.text))
    counts = [token.copies for token in tokens if token.copies]
    counts = counts or [token.text.partition("/")[0] for token in having(tokens, Kind.FIGURE)]
    part.stated = whole_number(counts[0]) if len(counts) == 1 else None
    if words.is_total(text) and all(note.copies for note in notes):
        return part
    heading = words.heading(text) if text or not said else Heading(Section.GROUP)
    part.section, part.groups, part.is_sure = heading
    for note in notes:
        if section := words.sure_section(note.inside, ASIDE):
            part.section, part.is_sure = section, True
    return part


def _heading(tokens: Tokens, is_a_title: bool) -> Part | None:
    """Or a total: a line that lists no card."""
    if not tokens or having(tokens, Kind.STRUCK):
        return None
    part, cards = _label(tokens), having(tokens, Kind.CARD)
    ends_in_colon = tokens[-1].text.startswith(":")
    if words.has_a_purpose(part.text) and ":" not in part.text.rstrip(": "):
        return Part(part.place, part.text, Section.SPARE, is_sure=True)
    if cards and not (ends_in_colon and part.stated is None):
        return None
    if not part.section:
        return part
    _check_columns(part)
    if part.is_sure:
        return part if ends_in_colon or not any(map(_lists_cards, tokens)) else None
    if cards and len(tokens) == 2 and cards[0].line.spellings.any_single(cards[0].name):
        return None
    has_label, is_spare = having(tokens[1:-1], Kind.DASH), part.section is Section.SPARE
    # A misspelt card in bold type is no heading.
    if ends_in_colon or (is_a_title and not has_label and not read_phrase(tokens).entries):
        part.is_sure = is_spare
    elif not is_spare or has_label or tokens[0].copies or tokens[-1].copies:
        return None
    return replace(part, skipped=[part.text], stated=None)


def _lists_cards(token: Token) -> bool:
    return token.kind is Kind.NOTE and bool(cards_in(token.inside, token.line.spellings))


def _check_columns(part: Part) -> None:
    cells = filter(str.strip, re.split(r"[\t|;,]| {3,}", part.text))
    sections = {words.sure_section(cell) for cell in cells}
    has_deck = sections & {Section.DECK, Section.GROUP, Section.PLUS}
    if has_deck and not sections.isdisjoint(ASIDE) and None not in sections:
        raise InputError(
            f"{part.place}: the deck and the cards outside it stand side by side. "
            "Put one below the other."
        )


def _later_labels(tokens: Tokens) -> Iterator[int]:
    """As in `Summoner: Krusk. Champions: Silts, Biter. Cut: Tark`."""
    start = 0
    for n, token in enumerate(tokens):
        if token.text == ":" and 0 < start < n:
            label = _label(tokens[start:n])
            if not label.section or (label.is_sure and label.section is not Section.NOTES):
                yield start
        is_trailing = 0 < n == start and tokens[n - 1].kind is Kind.CARD
        if token.kind is not Kind.WORD and (is_trailing or token.kind not in (Kind.NOTE, *COUNTS)):
            start = n + 1


def _labelled(tokens: Tokens) -> Part:
    label, rest = _split(tokens)
    whole = _part(tokens)
    part = _label(label) if label else whole
    if label and not part.section:  # a total, unless it lists the cards
        if not having(rest, Kind.CARD):
            return _label(tokens)
        part.section, part.is_sure = Section.GROUP, True
    if label and _TITLE.fullmatch(words.bare(part.text)):
        return whole
    if part.section is Section.OTHER:
        part, label, rest = whole, [], tokens
    part.mentions, part.is_inline = whole.mentions, bool(label)
    part.text += "," * whole.text.endswith(",")
    if label and len(rest) == 1 and rest[0].kind is Kind.NOTE and not rest[0].copies:
        listed = rest[0].text[1:].removesuffix(")").removesuffix("]")
        rest = tokens_of(rest[0].line.with_text(listed))
    phrase = read_phrase(rest, part.section not in (None, Section.NOTES, *OF_CHANGES))
    part.entries, part.skipped = phrase.entries, phrase.skipped
    known = [entry for entry in part.entries if entry.cards]
    is_a_deck = len(known) >= _FEWEST_IN_A_DECK or any(entry.count for entry in known)
    if part.section is Section.DECK and _NAMED.search(part.text) and not is_a_deck:
        return whole  # its name, after `Deck:`
    if part.section not in ASIDE and _is_a_choice(rest):
        text = shorten(text_of(rest))
        doubt = f"{text!r} leaves a choice open. Keep what the deck holds."
        entry = Entry(rest[0].line.spellings, part.place, text, doubt=doubt, is_in_words=True)
        part.entries, part.skipped = [entry], []
    return part


def _split(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """A label ends at a colon, a dash or brackets, as in `3 Champions (Silts, ...)`."""
    for n, token in enumerate(tokens):
        label, rest = tokens[:n], tokens[n:]
        is_a_card = token.kind is Kind.CARD and not words.group_of(token.text)  # `Walls` heads too
        if is_a_card or token.kind is Kind.STRUCK:
            is_a_change = words.sure_section(text_of(label), (*ASIDE, Section.PLUS))
            if is_a_change and not having(rest, Kind.WORD):  # as in `Cut 2 Scouts`
                n -= label[-1].kind in COUNTS
                return tokens[:n], tokens[n:]
            break
        if not having(label, Kind.WORD, Kind.CARD):
            continue
        if not rest[1:] and _lists_cards(token):
            return label, rest
        if token.kind is Kind.DASH:
            if having(label, Kind.CARD) and not having(rest, Kind.CARD):
                break
            return label, rest[1:]
    return [], tokens


def _is_a_choice(tokens: Tokens) -> bool:
    """`Hydrake or Melek`, and `6 or 7 Scouts`."""
    others = {token.text.lower() for token in having(tokens, Kind.WORD, Kind.DASH)}
    return others == {"or"} and bool(having(tokens, Kind.CARD))
