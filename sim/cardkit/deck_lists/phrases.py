"""Reads the cards of a line, or of the part of it that follows a label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.entries import FATES, Entry, Fate, annotate, set_count
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.markup import STRUCK, UNSTRUCK
from sim.cardkit.deck_lists.segments import ASIDES, Chunk, ChunkReader
from sim.cardkit.deck_lists.tokens import COUNTS, Kind, Token, count_of, inside, text_of, tokens_of
from sim.cardkit.spellings import Spellings


@dataclass
class Phrase:
    """What a line, or the part after a label, holds."""

    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


class PhraseReader:
    """Of one line."""

    def __init__(self, place: str, text: str, spellings: Spellings[Any]) -> None:
        self._place, self._text, self._spellings = place, text, spellings
        self._chunks = ChunkReader(text, spellings)

    def read(self, tokens: Sequence[Token], is_labelled: bool = False) -> Phrase:
        chunks = self._chunks.split(tokens)
        if not chunks:
            return Phrase()
        cells = [c for c in chunks if self._chunks.is_count(c) and not c.follows(Kind.DASH)]
        if len(cells) == 1 and not any(c.having(*COUNTS) for c in chunks[:1] if c not in cells):
            return self._row(chunks, cells[0])
        if not is_labelled and self._chunks.is_prose(chunks):
            return self._prose(tokens)
        return self._list(chunks, is_labelled)

    def _prose(self, tokens: Sequence[Token]) -> Phrase:
        """It puts no card in the deck, but may say that one is out."""
        text = text_of(self._text, tokens)
        is_a_sum = words.counts_no_card(text) and not any(t.kind is Kind.CARD for t in tokens)
        phrase = Phrase(skipped=[] if is_a_sum else [text])
        is_cut = False
        for n, token in enumerate(tokens):
            if token.kind is Kind.CARD:
                is_listed = is_cut and n > 1 and tokens[n - 2].kind is Kind.CARD
                is_listed = is_listed and tokens[n - 1].text.lower() in (",", "and", "&")
                before = re.split(r"[.;!]", self._text[max(token.start - 60, 0) : token.start])[-1]
                after = re.split(r"[.;!,]", self._text[token.end : token.end + 40])[0]
                is_cut = is_listed or words.says_cut(before, after)
                if is_cut and self._spellings.any_single(token.name):
                    phrase.entries.append(Entry(self._place, token.name, "", Fate.CUT, "cut"))
        return phrase

    def _row(self, chunks: list[Chunk], count: Chunk) -> Phrase:
        """Of a table without a header: one card, a cell with its count, and other cells."""
        others = [chunk for chunk in chunks if chunk is not count]
        named = [chunk for chunk in others if self._chunks.is_cards(chunk)]
        named = named or [chunk for chunk in others if not self._chunks.is_filler(chunk)]
        if not named or (not self._chunks.is_cards(named[0]) and self._chunks.is_prose(named[:1])):
            return self._prose([token for chunk in chunks for token in chunk.tokens])
        phrase = Phrase()
        self._add(phrase, Chunk(None, [*count.tokens, *named[0].tokens]), is_in_list=True)
        for entry in phrase.entries[:1]:
            if count.joint and count.joint.text.lower() in ("&", "and", "+", "/"):
                number = text_of(self._text, count.tokens)
                entry.doubt = f"is {number} a count, or a part of a name? Write each card in full."
            for chunk in others:
                if chunk is not named[0]:
                    annotate(self._spellings, entry, text_of(self._text, chunk.tokens))
        return phrase

    def _list(self, chunks: list[Chunk], is_labelled: bool) -> Phrase:
        phrase, chunks = Phrase(), self._chunks.with_counts(chunks)
        entries = phrase.entries
        is_in_list = is_labelled or any(map(self._chunks.is_cards, chunks))
        at = 0
        while at < len(chunks):
            chunk, at = chunks[at], at + 1
            text = text_of(self._text, chunk.tokens)
            is_cards = self._chunks.is_cards(chunk) and not self._chunks.is_filler(chunk)
            is_a_verdict = words.verdict(text) in FATES and not is_cards
            if entries and (is_a_verdict or not self._chunks.name_in(chunk)) and not is_cards:
                annotate(
                    self._spellings,
                    entries[-1],
                    text.strip("()[]#/ "),
                    text.startswith(("#", "//")),
                )
            elif self._chunks.is_filler(chunk):
                if not entries and not self._chunks.name_in(chunk) and chunk.having(Kind.NOTE):
                    phrase.skipped.append(text)
                for entry in entries[-1:] if chunk.follows(Kind.DASH) else ():
                    annotate(self._spellings, entry, text)
                for token in chunk.having(Kind.NOTE) if entries else ():
                    annotate(self._spellings, entries[-1], inside(token))
            elif entries and chunk.follows(Kind.DASH) and not is_cards:
                end = self._chunks.end_of_tail(chunks, at, bool(entries[-1].count))
                annotate(
                    self._spellings,
                    entries[-1],
                    text_of(self._text, [chunk.tokens[0], chunks[end - 1].tokens[-1]]),
                )
                entries[-1].is_in_words, at = True, end
            else:
                before = len(entries)
                self._add(phrase, chunk, is_in_list)
                if chunk.follows(Kind.ARROW) and 0 < before < len(entries):
                    entries[before - 1].take_out(Fate.MINUS, f"replaced by {entries[before].name}")
                    entries[before].take_out(Fate.PLUS, "")
                elif chunk.follows(Kind.ARROW) and entries:
                    annotate(self._spellings, entries[-1], text)
        if entries[1:]:
            self._spread_verdict(entries, chunks[-1])
        is_a_sentence = phrase.skipped or any(
            c.joint and c.joint.text.lower() in ("and", "&", "with") for c in chunks
        )
        for entry in entries if is_a_sentence and not is_labelled else ():
            entry.is_in_words = True
        return phrase

    def _spread_verdict(self, entries: Sequence[Entry], last: Chunk) -> None:
        """A word at a line's end may be about all its cards."""
        if entries[-1].fate not in (Fate.CUT, Fate.SPARE):
            return
        *others, final = entries
        for entry in (entry for entry in others if not entry.has_note):
            if words.is_of_several(final.reason):
                entry.take_out(final.fate, final.reason)
            elif not last.having(Kind.CARD):
                entry.doubt = (
                    f"is only {final.name} {final.reason}, or {entry.name} too? "
                    "Put the cards that are out on a line of their own."
                )

    def _add(self, phrase: Phrase, chunk: Chunk, is_in_list: bool) -> None:
        if self._chunks.is_cards(chunk):
            for group in self._one_card_each(chunk.tokens):
                phrase.entries += self._entries(group)
            return
        name = self._chunks.name_in(chunk)
        is_a_sum = words.counts_no_card(name) and not chunk.having(Kind.CARD)
        is_counted = self._chunks.is_counted(chunk) and not is_a_sum
        is_short = self._chunks.is_short(chunk)
        if name and is_short and (is_counted or self._chunks.is_unknown_card(chunk)):
            first = chunk.having(Kind.WORD, Kind.CARD, Kind.FACTION)[0]
            card = first._replace(kind=Kind.CARD, name=name)
            kept = chunk.having(*COUNTS, *ASIDES)
            tokens = [card if t is first else t for t in chunk.tokens if t is first or t in kept]
            phrase.entries += self._entries(tokens)
        elif not is_a_sum:
            phrase.skipped.append(
                name if name and is_in_list else text_of(self._text, chunk.tokens)
            )

    def _one_card_each(self, tokens: Sequence[Token]) -> list[list[Token]]:
        """Without line breaks, as in `7 Scout 6 Ranger` or `Scout x7 Ranger x6`."""
        plain = [token for token in tokens if token.kind in (*COUNTS, Kind.CARD)]
        counts_trail = not plain or (plain[-1].kind in COUNTS and plain[0].kind not in COUNTS)
        groups: list[list[Token]] = [[]]
        has_card = False
        for token in tokens:
            if token.kind is Kind.CARD and has_card:
                takes_count = not counts_trail and groups[-1][-1].kind in COUNTS
                groups.append([groups[-1].pop()] if takes_count else [])
            has_card = has_card or token.kind is Kind.CARD
            groups[-1].append(token)
        return groups

    def _entries(self, tokens: Sequence[Token]) -> list[Entry]:
        """Of one card, and of what is struck out beside it."""
        struck = [token for token in tokens if token.kind is Kind.STRUCK]
        erased = [entry for token in struck for entry in self._erased(token)]
        at = next((n for n, token in enumerate(tokens) if token.kind is Kind.CARD), None)
        if at is None:
            return erased
        entry = Entry(self._place, tokens[at].name)
        before = [token for token in tokens[:at] if count_of(token)]
        if erased and tokens[at - 1].kind is not Kind.STRUCK:  # as in `2 ~~Luka~~ 5 Rusher`
            before = before[-1:]
        set_count(self._spellings, entry, before, tokens[at], tokens[at + 1 :])
        if not entry.count and any(whole_number(inside(token)) for token in struck):
            entry.doubt = f"the count of {entry.name} is struck out, but not its name. Mend either."
        for token in tokens:
            if token.kind in (Kind.NOTE, Kind.REMARK) and inside(token):
                annotate(self._spellings, entry, inside(token), token.kind is Kind.REMARK)
        return [*erased, entry]

    def _erased(self, token: Token) -> list[Entry]:
        text = token.text.replace(STRUCK, "").replace(UNSTRUCK, "")
        reader = PhraseReader(self._place, text, self._spellings)
        entries = reader.read(tokens_of(text, self._spellings), is_labelled=True).entries
        for entry in entries:
            entry.fate, entry.reason = Fate.ERASED, "struck out"
        return entries
