"""Reads each line of a list as a heading, cards, a total or prose."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sim.base.errors import InputError
from sim.base.limits import MOST_LINE_CHARACTERS
from sim.base.names import shorten
from sim.cardkit.deck_lists import markup, words
from sim.cardkit.deck_lists.entries import Entry, Fate
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.phrases import PhraseReader
from sim.cardkit.deck_lists.tokens import (
    COUNTS,
    Kind,
    Token,
    count_of,
    inside,
    spaced,
    text_of,
    tokens_of,
)
from sim.cardkit.deck_lists.words import Heading, Section
from sim.cardkit.spellings import Spellings

ASIDE = (Section.SPARE, Section.CUT, Section.MINUS)
_BULLET = re.compile(r"^(?:(?:[*\u2022\u25e6\u25aa\u00b7\u2013\u2014o]|\d+\.|[a-z]\))\s+|\d+\)\s*)")
_MARK = re.compile(
    r"(?:[-*+] )?(?P<box>\[[ xX]\]|[\u2610\u2611\u2612])"
    r"|(?P<other>#+|//+|[-+] |--(?!-)|[-+](?![-+])|[;%!])"
)
_TITLE = re.compile(r"(?:deck ?)?(?:name|title)|faction|author|by|source|date|format|sep|version")
_NAMED = re.compile("deck|kingdom|army|build", re.IGNORECASE)  # a label, perhaps before its name
_TOLD = re.compile(r"(?:my|our|the) (\w+) (?:is|are) ", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\bor\b", re.IGNORECASE)
_FEWEST_IN_A_DECK = 4


@dataclass(eq=False)
class Part:
    """A line or a row, or the piece of a line from one label to the next."""

    place: str
    text: str
    heading: Heading | None = None
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    stated: int | None = None  # the number in a heading, or without one a total
    mentions: list[str] = field(default_factory=list)  # the cards in a title or a sentence
    mark: str = ""  # before it: a bullet or a sign, which only the other lines can tell
    is_after_gap: bool = False
    is_inline: bool = False  # its heading is a label, with the rest on the same line

    @property
    def is_remark(self) -> bool:
        return self.mark.startswith(("#", "//"))

    @property
    def level(self) -> int:
        """Of a heading in Markdown."""
        return self.mark.count("#")

    @property
    def live(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.fate in (Fate.IN, Fate.PLUS)]


def check_length(place: str, text: str) -> None:
    if len(text) > MOST_LINE_CHARACTERS:
        raise InputError(f"{place}: too long for a deck list. Is it the right file?")


def parts_of(place: str, text: str, spellings: Spellings[Any]) -> Iterator[Part]:
    """Of a line from `markup.mark_struck`."""
    for line in markup.plain_lines(text):
        check_length(place, line)
        mark, rest = _unmarked(line)
        told = _TOLD.match(rest)
        is_told = told and words.group_of(told[1])  # as in `My champions are`
        rest = rest[told.end() :] if told and is_told else rest
        reader = _LineReader(place, spaced(rest, spellings), spellings)
        is_a_title = markup.is_bold(text) or mark.count("#") > 1
        for part in reader.parts(is_a_title or bool(re.match(r"[=~\[]{1,}|--", line))):
            for entry in part.entries if is_told else ():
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


class _LineReader:
    def __init__(self, place: str, text: str, spellings: Spellings[Any]) -> None:
        self._place, self._text, self._spellings = place, text, spellings
        self._phrases = PhraseReader(place, text, spellings)

    def parts(self, is_a_title: bool) -> list[Part]:
        tokens = tokens_of(self._text, self._spellings)
        if all(token.kind in (Kind.DASH, Kind.COLUMN, Kind.COMMA) for token in tokens):
            return []
        if all(token.kind in (Kind.NOTE, Kind.STRUCK) for token in tokens) and not tokens[1:]:
            return self._enclosed(tokens[0])
        if part := self._heading(tokens, is_a_title):
            return [part]
        starts = [0, *self._later_labels(tokens), len(tokens)]
        return [self._labelled(tokens[a:b]) for a, b in itertools.pairwise(starts)]

    def _part(self, tokens: Sequence[Token]) -> Part:
        cards = [token.name for token in tokens if token.kind is Kind.CARD]
        for token in tokens:
            if token.kind in (Kind.NOTE, Kind.WORD):
                text = re.sub(r"['\u2019]s\b", "", inside(token))
                cards += [t.name for t in tokens_of(text, self._spellings) if t.kind is Kind.CARD]
        return Part(self._place, text_of(self._text, tokens), mentions=cards)

    def _enclosed(self, token: Token) -> list[Part]:
        """`[Sideboard]`, `~~ Cut ~~`, `[Hydrake]`, or a line that is struck out."""
        text = re.sub(r"[][(){}\x02\x03]", " ", token.text).strip()
        text = _unmarked(text)[1]
        parts = _LineReader(self._place, text, self._spellings).parts(is_a_title=True)
        for part in parts:
            if token.kind is Kind.STRUCK:
                part.skipped, part.mentions, part.stated = [], [], None
                if part.entries or not (part.heading and part.heading.is_sure):
                    part.heading = None
                for entry in part.entries:
                    entry.fate, entry.reason = Fate.ERASED, "struck out"
            elif token.text.startswith("("):
                part.is_inline = bool(part.entries)
                if part.heading and not part.heading.is_sure:
                    part.heading = None
                for entry in part.live if not part.heading else ():
                    entry.doubt = (
                        f"do the brackets take {shorten(entry.name)} out of the deck? "
                        "If so, put # before the line. If not, remove them."
                    )
        return parts

    def _is_word(self, token: Token) -> bool:
        """`Walls` is a card and a heading."""
        return token.kind is not Kind.CARD or bool(words.group_of(token.text))

    def _label(self, tokens: Sequence[Token]) -> Part:
        part = self._part(tokens)
        kinds = (Kind.WORD, Kind.CARD, Kind.FACTION)
        said = [t for t in tokens if t.kind in kinds]
        text = " ".join(
            t.text for t in said if t.kind is not Kind.FACTION or words.group_of(t.text)
        )
        part.heading = words.heading(text) if text or not said else Heading(Section.GROUP)
        for note in (inside(token) for token in tokens if token.kind is Kind.NOTE):
            if (noted := words.heading(note)).is_sure and noted.section in ASIDE:
                part.heading = part.heading._replace(section=noted.section, is_sure=True)
        counts = [whole_number(count) for count in map(count_of, tokens) if count]
        figures = [t.text.partition("/")[0] for t in tokens if t.kind is Kind.FIGURE]
        counts = counts or list(map(whole_number, figures))
        part.stated = counts[0] if len(counts) == 1 else None
        if words.is_total(text) and not any(
            t.kind is Kind.NOTE and not count_of(t) for t in tokens
        ):
            part.heading = None
        return part

    def _heading(self, tokens: Sequence[Token], is_a_title: bool) -> Part | None:
        """Or a total: a line that lists no card."""
        plain = [token for token in tokens if token.kind is not Kind.REMARK]
        if not plain or any(token.kind is Kind.STRUCK for token in plain):
            return None
        ends_in_colon = plain[-1].text.startswith(":")
        cards = [token for token in plain if token.kind is Kind.CARD]
        part = self._label(plain)
        heading = part.heading
        if words.has_a_purpose(part.text):
            return replace(part, heading=Heading(Section.SPARE), stated=None, mentions=[])
        if cards and not (ends_in_colon and part.stated is None):
            return None
        if heading is None:
            return part
        if heading.is_sure:
            self._check_columns(plain)
            holds_cards = part.mentions and heading.section not in ASIDE and not ends_in_colon
            is_a_label = any(t.kind is Kind.NOTE and self._lists_cards(t) for t in plain)
            return None if is_a_label and (holds_cards or not ends_in_colon) else part
        self._check_columns(plain)
        if cards and len(plain) == 2 and self._spellings.any_single(cards[0].name):
            return None
        has_label = any(token.kind is Kind.DASH for token in plain[1:-1])
        if ends_in_colon or (is_a_title and not has_label and not self._is_typo(plain)):
            part.heading = heading._replace(is_sure=heading.section is Section.SPARE)
            part.skipped, part.stated = [part.text], None
            return part
        is_counted = count_of(plain[0]) or count_of(plain[-1])
        if heading.section is Section.SPARE and not has_label and not is_counted:
            part.skipped, part.stated = [part.text], None
            return part
        return None

    def _is_typo(self, tokens: Sequence[Token]) -> bool:
        """A misspelt card in bold type is no heading."""
        return bool(self._phrases.read(tokens).entries)

    def _lists_cards(self, note: Token) -> bool:
        return any(token.kind is Kind.CARD for token in tokens_of(inside(note), self._spellings))

    def _check_columns(self, tokens: Sequence[Token]) -> None:
        cells = re.split(r"[\t|;,]| {3,}", text_of(self._text, tokens))
        headings = [words.heading(cell) for cell in cells if cell.strip()]
        sections = {heading.section for heading in headings if heading.is_sure}
        has_both = sections & set(ASIDE) and sections & {Section.DECK, Section.GROUP, Section.PLUS}
        if has_both and all(heading.is_sure for heading in headings):
            raise InputError(
                f"{self._place}: the deck and the cards outside it stand side by side. "
                "Put one below the other."
            )

    def _later_labels(self, tokens: Sequence[Token]) -> Iterator[int]:
        """As in `Summoner: Krusk. Champions: Silts, Biter. Cut: Tark`."""
        start = 0
        for n, token in enumerate(tokens):
            if token.text == ":" and 0 < start < n:
                heading = self._label(tokens[start:n]).heading
                if heading is None or (heading.is_sure and heading.section is not Section.NOTES):
                    yield start
            is_a_count = token.kind in (*COUNTS, Kind.NOTE) and n == start and n
            is_trailing = is_a_count and tokens[n - 1].kind is Kind.CARD
            if is_trailing or token.kind not in (Kind.WORD, Kind.NOTE, *COUNTS):
                start = n + 1

    def _labelled(self, tokens: Sequence[Token]) -> Part:
        label, rest = self._split(tokens)
        part = self._label(label) if label else self._part(tokens)
        whole = self._part(tokens)
        if label and part.heading is None:  # a total, unless it lists the cards
            if not any(token.kind is Kind.CARD for token in rest):
                return self._label(tokens)
            part.heading = Heading(Section.GROUP)
        if label and _TITLE.fullmatch(words.bare(text_of(self._text, label))):
            return whole
        if label and part.heading and part.heading.section is Section.OTHER:
            part, label, rest = whole, [], tokens
        part.mentions, part.is_inline = whole.mentions, bool(label)
        part.text += "," * whole.text.endswith(",")
        reader, section = self._phrases, part.heading.section if part.heading else None
        if label and len(rest) == 1 and rest[0].kind is Kind.NOTE and not count_of(rest[0]):
            text = rest[0].text[1:].removesuffix(")").removesuffix("]")
            reader, rest = (
                PhraseReader(self._place, text, self._spellings),
                tokens_of(text, self._spellings),
            )
        is_a_list = bool(label) and section not in (Section.NOTES, Section.CHANGES, Section.HISTORY)
        phrase = reader.read(rest, is_a_list)
        part.entries, part.skipped = phrase.entries, phrase.skipped
        if (
            section is Section.DECK
            and _NAMED.search(part.text)
            and not self._is_a_deck(part.entries)
        ):
            return whole
        if section not in ASIDE:
            self._check_alternatives(part, rest)
        return part

    def _is_a_deck(self, entries: Sequence[Entry]) -> bool:
        """And not its name, after `Deck:`."""
        known = [entry for entry in entries if self._spellings.matches(entry.name)]
        return len(known) >= _FEWEST_IN_A_DECK or any(entry.count for entry in known)

    def _split(self, tokens: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
        """A label ends at a colon, a dash or brackets, as in `3 Champions (Silts, ...)`."""
        for n, token in enumerate(tokens):
            if token.kind is Kind.STRUCK or not self._is_word(token):
                said = words.heading(text_of(self._text, tokens[:n]))
                is_a_change = said.section in (*ASIDE, Section.PLUS) and said.is_sure
                if is_a_change and self._is_a_list(tokens[n:]):  # as in `Cut 2 Scouts`
                    n -= tokens[n - 1].kind in COUNTS
                    return tokens[:n], tokens[n:]
                break
            is_a_list = token.kind is Kind.NOTE and not tokens[n + 1 :] and self._lists_cards(token)
            if not any(t.kind in (Kind.WORD, Kind.CARD) for t in tokens[:n]):
                continue
            if is_a_list:
                return tokens[:n], tokens[n:]
            if token.kind is Kind.DASH:
                is_a_card = any(t.kind is Kind.CARD for t in tokens[:n])
                if is_a_card and not any(t.kind is Kind.CARD for t in tokens[n:]):
                    break
                return tokens[:n], tokens[n + 1 :]
        return [], tokens

    def _is_a_list(self, tokens: Sequence[Token]) -> bool:
        return not any(token.kind is Kind.WORD for token in tokens)

    def _check_alternatives(self, part: Part, tokens: Sequence[Token]) -> None:
        """`Hydrake or Melek`, and `6 or 7 Scouts`."""
        others = [token for token in tokens if token.kind is Kind.WORD]
        if any(t.kind is Kind.DASH for t in tokens) or not any(t.kind is Kind.CARD for t in tokens):
            return
        if others and all(_ALTERNATIVE.fullmatch(token.text) for token in others):
            text = shorten(text_of(self._text, tokens))
            doubt = f"{text!r} leaves a choice open. Keep what the deck holds."
            part.entries, part.skipped = (
                [Entry(self._place, text, doubt=doubt, is_in_words=True)],
                [],
            )
